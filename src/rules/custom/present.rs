//! How the campaign is shown to people.

use super::{
    Action, Custom, Effect, Violation,
    action::BattleId,
    definition::Reach,
    random_play,
    state::{Overrun, Player},
};
use crate::{
    error::Refusal,
    event::{Actor, PlayerId, Secrets, Step},
    history::Roster,
    rules::{
        Context, Description, Doubt, GameFinding, GameFindingKind, Occasion, Offer, Picture,
        Present, Rulebook, Rules, Sampler, View,
    },
};

/// How many players a simulation enrols, unless there are more teams.
const USUAL_PLAYERS: usize = 4;

impl Present for Custom {
    const TITLE: &'static str = "A campaign of your own";
    const DEMO: &'static str = include_str!("demo.txt");

    fn explain(&self, violation: Violation, roster: &Roster) -> Refusal {
        self.wording(roster).explain(violation)
    }

    fn narrate(&self, effect: &Effect, roster: &Roster) -> Option<String> {
        self.wording(roster).narrate(effect)
    }

    fn describe(&self, action: &Action, occasion: &Occasion) -> Description {
        self.wording(occasion.roster).describe(action, occasion)
    }

    fn view(&self, roster: &Roster) -> View {
        self.wording(roster).view()
    }

    fn headline(&self, roster: &Roster) -> String {
        self.wording(roster).headline()
    }

    fn picture(&self, roster: &Roster) -> Picture {
        self.wording(roster).picture()
    }

    fn rulebook(&self) -> Option<Rulebook> {
        Some(self.definition.rulebook())
    }

    /// Those in an open battle come first, and then all who could still begin one.
    fn waiting_for(&self) -> Vec<Actor> {
        if self.round == 0 || self.is_over() {
            return Vec::new();
        }
        let fighters = self.open_battles().flat_map(|battle| battle.id.players());
        let players = self.present_players().into_iter().map(|(id, _)| id);
        let is_anywhere =
            self.definition.battles.reach == Reach::Anywhere || !self.has_territories();
        let has_base =
            |player: &Player| is_anywhere || self.holdings(&player.side).next().is_some();
        let free = players.filter(|&id| {
            self.playing(id).is_ok_and(has_base) && self.check_battle_limit(id).is_ok()
        });
        let awaited = Vec::from_iter(fighters.chain(free).map(Actor::Player));
        if awaited.is_empty() { vec![Actor::Official] } else { awaited }
    }

    fn offers(&self, actor: Actor, sampler: &mut Sampler) -> Vec<Offer<Action>> {
        if sampler.is_simulated() {
            random_play::offers(self, actor, sampler)
        } else {
            self.offers_for(actor)
        }
    }

    fn player_count(&self) -> usize {
        self.definition.teams.len().max(USUAL_PLAYERS)
    }

    fn least_players(&self) -> usize {
        2
    }

    fn players(&self, step: &Step) -> Vec<PlayerId> {
        BattleId::players_at(step).into_iter().flatten().collect()
    }

    fn venue(&self, step: &Step) -> Option<String> {
        Some(format!("Battle for {}", self.battles.get(step)?.id.at.as_ref()?))
    }

    fn doubts(
        &self,
        context: &Context,
        action: &Action,
        _: &Secrets,
        roster: &Roster,
    ) -> Vec<Doubt> {
        self.wording(roster).doubts(context, action)
    }

    fn is_adjustment(&self, action: &Action) -> bool {
        matches!(action, Action::Adjust(_) | Action::Define(_) | Action::Replace(_))
    }

    fn findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let finding = |Overrun { round, player, limit, events }| {
            let message = format!(
                "{} has {} battles and claims in round {round}, and the limit is {limit}",
                roster.name(player),
                events.len()
            );
            GameFinding::open(GameFindingKind::BrokenLimit, Vec::from_iter(events), message)
        };
        self.overruns.iter().cloned().chain(self.current_overruns()).map(finding).collect()
    }
}
