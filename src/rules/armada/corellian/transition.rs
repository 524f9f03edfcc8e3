//! Carrying out one action: which rule handles it, and the checks that many rules share.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use super::{Action, Corellian, News, Violation, action::Adjustment, state::Phase};
use crate::{
    event::{Actor, PlayerId},
    rules::{
        Context,
        armada::game::{Battle, FleetId, Order, Side},
    },
    text::Name,
};

/// A copy of the campaign that one action is changing. It is dropped if a rule refuses.
pub(super) struct Transition<'a> {
    pub(super) campaign: Corellian,
    pub(super) context: &'a Context<'a>,
    /// Whether a Rebel plan may be open. It may if the campaign has no secrets, or if a device is
    /// trying out its own plan before hiding it.
    pub(super) allows_open_plans: bool,
    pub(super) news: Vec<News>,
}

impl<'a> Transition<'a> {
    pub(super) fn new(campaign: Corellian, context: &'a Context<'a>) -> Self {
        let allows_open_plans = !campaign.settings.figures.secrets;
        Self { campaign, context, allows_open_plans, news: Vec::new() }
    }

    /// A transition in which the signing device tries out an action whose plan is not hidden yet.
    pub(super) fn trial(campaign: Corellian, context: &'a Context<'a>) -> Self {
        Self { allows_open_plans: true, ..Self::new(campaign, context) }
    }

    pub(super) fn carry_out(&mut self, action: &Action) -> Result<(), Violation> {
        let is_about_secrets = matches!(
            action,
            Action::Reveal { .. }
                | Action::Share(_)
                | Action::Adjust { change: Adjustment::Site { .. }, .. }
        );
        if self.winner.is_some() && !is_about_secrets {
            return Err(Violation::CampaignOver);
        }
        match action {
            Action::Fleet { entry, extra, admiral } => self.enter_fleet(entry, *extra, *admiral),
            Action::Withdraw { fleet } => self.withdraw(*fleet),
            Action::Admiral { step_down } => self.name_admiral(*step_down),
            Action::Site { location, plan } => self.place_site(location, plan),
            Action::AllOut => self.declare_offensive(),
            Action::Decline => self.decline(),
            Action::Diplomat { location } => self.place_diplomat(location),
            Action::Assault { fleet, location, special } => {
                self.assault(*fleet, location, *special)
            }
            Action::Defend { fleet, opening } => self.defend(*fleet, opening.as_ref()),
            Action::Objective { battle, objective } => self.choose_objective(*battle, objective),
            Action::Spend { battle, token, count } => self.spend_tokens(*battle, *token, *count),
            Action::Result { battle, report } => self.end_battle(*battle, report),
            Action::Confirm { .. } => Err(Violation::NotNow),
            Action::Manage(management) => self.manage(management),
            Action::Retire { entry, extra } => self.retire(entry, *extra),
            Action::Give { from, to, resources } => self.give(*from, *to, (*resources).into()),
            Action::Close => self.close_phase(),
            Action::Reveal { only, openings } => self.reveal(only.as_ref(), openings),
            Action::Order(order) => self.play_offensive(order),
            Action::Adjust { change, .. } => self.adjust(change),
            Action::Replace(succession) => self.replace(*succession),
            Action::Share(boxes) => self.share_secrets(boxes),
        }
    }

    pub(super) fn announce(&mut self, news: News) {
        self.news.push(news);
    }

    pub(super) fn check_phase(&self, phase: Phase) -> Result<(), Violation> {
        if self.phase == phase { Ok(()) } else { Err(Violation::NotNow) }
    }

    /// The acting player, and their team.
    pub(super) fn player(&self) -> Result<(PlayerId, Side), Violation> {
        let Actor::Player(player) = self.context.actor else { return Err(Violation::PlayersOnly) };
        let team = self.team_of(player).ok_or(Violation::PlayerHasNoFleet(player))?;
        Ok((player, team))
    }

    /// Checks that the acting player is in the team whose turn it is.
    pub(super) fn check_turn_of(&self, due: Side) -> Result<(), Violation> {
        let (_, team) = self.player()?;
        if team == due { Ok(()) } else { Err(Violation::NotYourTurn(due)) }
    }

    /// Checks that the fleet is the acting player's, and gives its team.
    pub(super) fn check_owns(&self, id: FleetId) -> Result<Side, Violation> {
        let team = self.fleet(id)?.team;
        let (player, _) = self.player()?;
        if player == id.player { Ok(team) } else { Err(Violation::NotYourFleet(id)) }
    }

    pub(super) fn check_on_map(&self, location: &Name) -> Result<(), Violation> {
        match self.settings.location(location) {
            Some(_) => Ok(()),
            None => Err(Violation::UnknownLocation(location.clone())),
        }
    }

    pub(super) fn check_unoccupied(&self, location: &Name) -> Result<(), Violation> {
        self.check_on_map(location)?;
        match self.holder(location) {
            None => Ok(()),
            Some(holder) => Err(Violation::Occupied { location: location.clone(), holder }),
        }
    }

    /// Carries out an order in one of the campaign's battles, and gives the battle after it.
    pub(super) fn play_battle(
        &mut self,
        battle: &Battle,
        order: &Order,
    ) -> Result<Battle, Violation> {
        let (battle, news) = battle.play(self.context, order).map_err(Violation::Order)?;
        let after = Arc::new(battle.clone());
        self.news.extend(news.into_iter().map(|news| News::Battle(news, after.clone())));
        Ok(battle)
    }

    fn play_offensive(&mut self, order: &Order) -> Result<(), Violation> {
        let offensive = self.offensive.take().ok_or(Violation::NotNow)?;
        let offensive = self.play_battle(&offensive, order)?;
        if let Some(outcome) = offensive.outcome() {
            self.winner = Some(outcome.winner);
            self.announce(News::WonByOffensive(outcome.winner));
        }
        self.offensive = Some(offensive);
        Ok(())
    }

    /// Lets an official end a phase that waits for someone who will not come.
    fn close_phase(&mut self) -> Result<(), Violation> {
        if self.context.actor != Actor::Official {
            return Err(Violation::OnlyOfficialsClose);
        }
        self.announce(News::PhaseClosed);
        match self.phase {
            Phase::Strategy => self.begin_battles(),
            Phase::Battles => self.begin_management(),
            Phase::Management => {
                // Being late should not cost a fleet the repairs that need no choice.
                for id in self.fleets.keys().copied().collect::<Vec<_>>() {
                    self.repair_for_free(id)?;
                }
                self.begin_turn();
            }
            Phase::Registration | Phase::Sites | Phase::Offensive => return Err(Violation::NotNow),
        }
        Ok(())
    }
}

impl Deref for Transition<'_> {
    type Target = Corellian;

    fn deref(&self) -> &Corellian {
        &self.campaign
    }
}

impl DerefMut for Transition<'_> {
    fn deref_mut(&mut self) -> &mut Corellian {
        &mut self.campaign
    }
}
