//! What looks like a slip in an action, although the rules allow it.

use super::{
    Action, Custom, Definition,
    action::{BattleResult, Ending},
    entry::dropped_reports,
    wording::Wording,
};
use crate::{
    event::Actor,
    rules::{ActionKind, Context, Doubt, Rules},
    text::list,
};

impl Wording<'_> {
    pub(super) fn doubts(self, context: &Context, action: &Action) -> Vec<Doubt> {
        let campaign = self.campaign;
        let mut messages = self.lost_reports(context, action);
        match (action, context.actor) {
            (Action::Repair { .. } | Action::Retire { .. }, Actor::Player(player)) => {
                messages.extend(campaign.open_battles_of(player).next().map(|battle| {
                    let battle = self.battle(&battle.id);
                    format!("a battle is open ({battle}), and its damage does not count yet")
                }));
            }
            (Action::Result(result), _) => messages.extend(campaign.narrow_draw(result)),
            (Action::Define(definition), _) => {
                messages.extend(campaign.losses_under(definition));
                messages.extend(definition.oversight().map(|(message, _)| message));
                if campaign.next_definition.is_some() {
                    messages.push("these take the place of the new rules that were waiting".into());
                }
            }
            _ => {}
        }
        let way_out = Some("if that is not meant, an official can undo it");
        messages.into_iter().map(|message| Doubt { message, way_out }).collect()
    }

    /// Says which reported results the action would throw away.
    fn lost_reports(self, context: &Context, action: &Action) -> Vec<String> {
        if context.reported_steps.is_empty() || self.campaign.kind(action) != ActionKind::Plain {
            return Vec::new();
        }
        let effects = self.campaign.decide(context, action).unwrap_or_default();
        let lost = dropped_reports(context, &effects).map(|battle| self.battle(battle));
        lost.map(|battle| {
            format!("the result of {battle} is reported but not confirmed, and will not count")
        })
        .collect()
    }
}

impl Custom {
    /// Says that different scores are a draw, if they are.
    fn narrow_draw(&self, result: &BattleResult) -> Option<String> {
        let Ending::Scores { attacker, defender } = result.ending else { return None };
        let (winner, _) = self.outcome_of(&result.battle, &result.ending).ok()?;
        let lead = attacker.abs_diff(defender);
        (lead > 0 && winner.is_none())
            .then(|| format!("a lead of {lead} is too small to win, so it is a draw"))
    }

    /// Says which counters and held territories a new definition would drop.
    fn losses_under(&self, new: &Definition) -> Option<String> {
        let counters = self.definition.counters.iter().filter(|&(name, counter)| {
            new.counters.get(name).is_none_or(|kept| kept.of != counter.of)
        });
        let territories = self.control.keys().filter(|name| new.territory(name).is_none());
        let lost = Vec::from_iter(counters.map(|(name, _)| name).chain(territories));
        (!lost.is_empty()).then(|| {
            format!("the new rules drop {}. What anyone has of these is lost, even if they were only renamed", list(lost, "and"))
        })
    }
}
