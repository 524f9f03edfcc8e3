//! The campaign while an action is carried out on it.

use std::ops::{Deref, DerefMut};

use super::{
    Action, Corellian,
    action::Adjustment,
    resources::{self, ResourceEntry},
    state::{CampaignFleet, Phase, team_name},
};
use crate::{
    error::Refusal,
    event::{Actor, PlayerId},
    rules::{
        Context,
        armada::{
            game::{FleetId, Order, Side},
            officials_only, players_only, refuse,
        },
    },
    text::Name,
};

pub(super) struct Transition<'a> {
    pub(super) campaign: Corellian,
    pub(super) context: &'a Context<'a>,
    /// Plans may be open: the campaign has no secrets, or a device is trying its own out.
    pub(super) in_the_open: bool,
    pub(super) news: Vec<String>,
}

impl<'a> Transition<'a> {
    pub(super) fn new(campaign: Corellian, context: &'a Context<'a>) -> Self {
        Self {
            in_the_open: !campaign.settings.figures.secrets,
            campaign,
            context,
            news: Vec::new(),
        }
    }

    pub(super) fn carry_out(&mut self, action: &Action) -> Result<(), Refusal> {
        if self.winner.is_some()
            && !matches!(
                action,
                Action::Reveal { .. } | Action::Adjust { change: Adjustment::Site { .. }, .. }
            )
        {
            let hint = "an official can correct it with `warlog undo` or `warlog rule amend`";
            return refuse(
                "corellian/campaign-over",
                format!("the campaign is over: {}", self.awaited(self.context.roster)),
                hint,
            );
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
            Action::Result { battle, account } => self.end_battle(*battle, account),
            Action::Confirm { .. } => self.not_now(),
            Action::Manage(management) => self.manage(management),
            Action::Retire { entry, extra } => self.retire(entry, *extra),
            Action::Give { from, to, resources } => self.give(*from, *to, (*resources).into()),
            Action::Close => self.close(),
            Action::Reveal { only, openings } => self.reveal(only.as_ref(), openings),
            Action::Order(order) => self.fight_on(order),
            Action::Adjust { change, .. } => self.adjust(change),
        }
    }

    pub(super) fn tell(&mut self, news: String) {
        self.news.push(news);
    }

    pub(super) fn name(&self, fleet: FleetId) -> String {
        fleet.name(self.context.roster)
    }

    pub(super) fn next_hint(&self) -> String {
        format!("{}; `warlog next` prints the legal actions", self.awaited(self.context.roster))
    }

    pub(super) fn not_now<T>(&self) -> Result<T, Refusal> {
        refuse(
            "corellian/not-now",
            "that cannot be done at this point of the campaign",
            self.next_hint(),
        )
    }

    pub(super) fn expect(&self, phase: Phase) -> Result<(), Refusal> {
        if self.phase == phase { Ok(()) } else { self.not_now() }
    }

    /// The acting player, and their team.
    pub(super) fn player(&self) -> Result<(PlayerId, Side), Refusal> {
        let Actor::Player(player) = self.context.actor else { return players_only() };
        match self.team_of(player) {
            Some(team) => Ok((player, team)),
            None => refuse(
                "corellian/no-fleet",
                format!("{} has no fleet in this campaign", self.context.roster.name(player)),
                self.next_hint(),
            ),
        }
    }

    pub(super) fn expect_team(&self, due: Side) -> Result<(), Refusal> {
        if self.player()?.1 == due {
            return Ok(());
        }
        refuse(
            "corellian/not-your-turn",
            format!("that is for {} now", team_name(due)),
            self.next_hint(),
        )
    }

    fn no_such_fleet(&self, fleet: FleetId) -> Refusal {
        Refusal::new(
            "corellian/no-fleet",
            format!("there is no fleet of {}", self.name(fleet)),
            "`warlog state` lists the fleets",
        )
    }

    pub(super) fn force(&self, fleet: FleetId) -> Result<&CampaignFleet, Refusal> {
        self.fleets.get(&fleet).ok_or_else(|| self.no_such_fleet(fleet))
    }

    pub(super) fn force_mut(&mut self, fleet: FleetId) -> Result<&mut CampaignFleet, Refusal> {
        let missing = self.no_such_fleet(fleet);
        self.fleets.get_mut(&fleet).ok_or(missing)
    }

    /// A fleet is its own player's business. Gives its team.
    pub(super) fn own(&self, fleet: FleetId) -> Result<Side, Refusal> {
        let team = self.force(fleet)?.team;
        if self.player()?.0 != fleet.player {
            return refuse(
                "corellian/not-your-fleet",
                format!("that is the fleet of {}", self.name(fleet)),
                "its player records this",
            );
        }
        Ok(team)
    }

    pub(super) fn check_exists(&self, location: &Name) -> Result<(), Refusal> {
        match self.settings.location(location) {
            Some(_) => Ok(()),
            None => refuse(
                "corellian/unknown-location",
                format!("the map has no {location}"),
                "`warlog state` lists the locations",
            ),
        }
    }

    pub(super) fn check_unoccupied(&self, location: &Name) -> Result<(), Refusal> {
        self.check_exists(location)?;
        match self.site_at(location) {
            None => Ok(()),
            Some((_, site)) => refuse(
                "corellian/occupied",
                format!("{location} is held by {}", team_name(site.team)),
                "choose an unoccupied location; `warlog state` shows the map",
            ),
        }
    }

    fn fight_on(&mut self, order: &Order) -> Result<(), Refusal> {
        let Some(offensive) = &self.offensive else { return self.not_now() };
        let (offensive, news) = offensive
            .play(self.context, order)
            .map_err(|refused| refused.explain(self.context.roster))?;
        self.news.extend(news.iter().map(|news| news.describe(&offensive, self.context.roster)));
        if let Some(outcome) = offensive.outcome() {
            self.win(outcome.winner, "the All-Out Offensive");
        }
        self.offensive = Some(offensive);
        Ok(())
    }

    pub(super) fn win(&mut self, team: Side, by: &str) {
        self.winner = Some(team);
        self.tell(format!("the campaign goes to {}, by {by}", team_name(team)));
    }

    /// For a phase that waits for someone who will not come.
    fn close(&mut self) -> Result<(), Refusal> {
        if self.context.actor != Actor::Official {
            return officials_only("close a phase");
        }
        self.tell("an official closes the phase".into());
        match self.phase {
            Phase::Strategy => self.begin_battles(),
            Phase::Battles => self.begin_management(),
            Phase::Management => {
                // Being late should not cost a fleet the repairs that need no choice.
                let fleets: Vec<FleetId> = self.fleets.keys().copied().collect();
                fleets.into_iter().try_for_each(|fleet| self.repair_for_free(fleet))?;
                self.begin_turn();
            }
            _ => return self.not_now(),
        }
        Ok(())
    }

    fn adjust(&mut self, change: &Adjustment) -> Result<(), Refusal> {
        if self.context.actor != Actor::Official {
            return officials_only("adjust");
        } else if self.phase == Phase::Registration {
            return self.not_now();
        }
        let news = match change {
            Adjustment::Points { team, points } => {
                self.points[*team] = self.points[*team].saturating_add_signed((*points).into());
                format!(
                    "{} {points:+} campaign points (now {})",
                    team_name(*team),
                    self.points[*team]
                )
            }
            Adjustment::Resources { fleet, resources } => {
                let amount = i64::from(*resources);
                self.force_mut(*fleet)?.resource_entries.push(if amount < 0 {
                    ResourceEntry::Fine(-amount)
                } else {
                    ResourceEntry::Gain(amount)
                });
                format!(
                    "{} {resources:+} resources (now {})",
                    self.name(*fleet),
                    resources::range(self.resource_range(*fleet))
                )
            }
            Adjustment::Scar { unit, scarred } => {
                self.unit(unit.fleet, &unit.label)?;
                let scars = &mut self.force_mut(unit.fleet)?.scarred;
                _ = if *scarred {
                    scars.insert(unit.label.clone())
                } else {
                    scars.remove(&unit.label)
                };
                format!(
                    "{}/{} is {}scarred",
                    self.name(unit.fleet),
                    unit.label,
                    if *scarred { "" } else { "not " }
                )
            }
            Adjustment::Site { location, kind } => {
                self.secret_site(location)?.kind = Some(*kind);
                format!("the site at {location} is taken to be a Rebel {}", kind.word())
            }
        };
        self.tell(format!("by an official's adjustment, {news}"));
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
