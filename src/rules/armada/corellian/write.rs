//! Writing the campaign's actions as they would be entered.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{
    Action, Corellian,
    action::{Adjustment, BattleReport, Management, Opening, SiteKind, SitePlan, Token},
    verbs::*,
    words::team_word,
};
use crate::{
    event::codec,
    history::Roster,
    rules::{
        ActionInput, Param,
        armada::game::{self, FleetId, UnitId},
    },
};

pub(super) fn write(campaign: &Corellian, action: &Action, roster: &Roster) -> ActionInput {
    match action {
        Action::Fleet { entry, extra, admiral } => {
            let number = Some(u32::from(*extra) + 1).filter(|&number| number > 1);
            let input = ENTER_FLEET.input().with_each(FLEET_NUMBER, number);
            entry.write(input.with_switch(AS_GRAND_ADMIRAL, *admiral), roster)
        }
        Action::Withdraw { fleet } => WITHDRAW.with(FLEET, fleet.name(roster)),
        Action::Admiral { step_down } => GRAND_ADMIRAL.input().with_switch(STEP_DOWN, *step_down),
        Action::Site { location, plan: SitePlan::Open(kind) } => SITE
            .with(LOCATION, location)
            .with_switch(BASE, *kind == SiteKind::Base)
            .with_switch(OUTPOST, *kind == SiteKind::Outpost),
        Action::Site { location, plan } => plan.write(SITE.with(LOCATION, location), SITE_KIND),
        Action::AllOut => ALL_OUT.input(),
        Action::Decline => DECLINE.input(),
        Action::Diplomat { location } => DIPLOMAT.with(LOCATION, location),
        Action::Assault { fleet, location, special } => ASSAULT
            .with(LOCATION, location)
            .with_switch(SPECIAL, *special)
            .with(FLEET, fleet.name(roster)),
        Action::Defend { fleet, opening } => DEFEND
            .with(FLEET, fleet.name(roster))
            .with_each(OPENING, opening.iter().map(Opening::write)),
        Action::Objective { battle, objective } => {
            OBJECTIVE.with(OBJECTIVE_NAME, objective).with(BATTLE, battle)
        }
        Action::Spend { battle, token, count } => {
            let verb = if *token == Token::Spynet { SPYNET } else { SPACERS };
            verb.with(COUNT, count).with(BATTLE, battle)
        }
        Action::Result { battle, report } => report.write(RESULT.with(BATTLE, battle), roster),
        Action::Confirm { battle } => CONFIRM.with(BATTLE, battle),
        Action::Manage(management) => management.write(roster),
        Action::Retire { entry, extra } => {
            let fleet = FleetId { player: entry.player, extra: *extra };
            entry.write(RETIRE.with(FLEET, fleet.name(roster)), roster)
        }
        Action::Give { from, to, resources } => GIVE
            .with(RECIPIENT, to.name(roster))
            .with(GIFT, resources)
            .with(FLEET, from.name(roster)),
        Action::Close => CLOSE.input(),
        Action::Reveal { only: Some(location), openings } if openings.is_empty() => {
            REVEAL.with(REVEALED_SITE, location)
        }
        Action::Reveal { openings, .. } => REVEAL
            .input()
            .with_switch(ALL_SITES, openings.is_empty())
            .with_each(OPENINGS, openings.iter().map(Opening::write)),
        Action::Order(order) => game::write(order, campaign.offensive.as_ref(), roster),
        Action::Adjust { change, reason } => change.write(roster).with_each(REASON, reason),
        Action::Replace(succession) => succession.write(roster),
        Action::Share(boxes) => SHARE.input().with_each(
            HIDDEN,
            (!boxes.is_empty()).then(|| STANDARD_NO_PAD.encode(codec::encode(boxes))),
        ),
    }
}

impl SitePlan {
    /// Adds the plan to `input`. An open one becomes the value of `kind_param`.
    fn write(&self, input: ActionInput, kind_param: Param) -> ActionInput {
        match self {
            Self::Open(kind) => input.with(kind_param, kind.word()),
            Self::Hidden(secret) => {
                input.with(HIDDEN, STANDARD_NO_PAD.encode(codec::encode(secret)))
            }
        }
    }
}

impl Opening {
    fn write(&self) -> String {
        format!("{}={}={}", self.location, self.kind.word(), self.salt)
    }
}

impl BattleReport {
    fn write(&self, input: ActionInput, roster: &Roster) -> ActionInput {
        let retreat = |(ship, round): &(UnitId, Option<u8>)| match round {
            Some(round) => format!("{}={round}", ship.write(None, roster)),
            None => ship.write(None, roster),
        };
        self.game
            .write(input.with_each(OBJECTIVE_PLAYED, &self.objective), None, roster)
            .with_each(RETREATED, self.retreated.iter().map(retreat))
            .with_each(VETERANS, self.veterans.iter().map(|unit| unit.write(None, roster)))
            .with_each(STATIONS, Some(self.stations).filter(|&stations| stations > 0))
    }
}

impl Management {
    /// Uses the simplest verb that says all of it.
    fn write(&self, roster: &Roster) -> ActionInput {
        let fleet = self.fleet.name(roster);
        match &self.build {
            None if !self.has_refit() && self.done => return DONE.with(FLEET, fleet),
            Some(plan) if !self.has_refit() && !self.done => {
                return plan.write(BUILD.with(FLEET, fleet), SITE_KIND);
            }
            _ => {}
        }
        let mut input = REFIT
            .with(FLEET, fleet)
            .with_switch(MORE, !self.done)
            .with_each(REPAIR, &self.repair)
            .with_each(FLAGSHIP, &self.flagship)
            .with_switch(SCRAP, self.scrap)
            .with_each(DISCARD, &self.discard);
        if let Some(plan) = &self.build {
            input = plan.write(input, BUILD_FIRST);
        }
        if let Some(entry) = &self.list {
            input = entry.write(input, roster);
        }
        input
    }
}

impl Adjustment {
    fn write(&self, roster: &Roster) -> ActionInput {
        match self {
            Self::Points { team, points } => {
                ADJUST.with(TEAM, team_word(*team)).with(POINTS, points)
            }
            Self::Resources { fleet, resources } => {
                ADJUST.with(ADJUSTED_FLEET, fleet.name(roster)).with(RESOURCES, resources)
            }
            Self::Scar { unit, scarred } => {
                ADJUST.with(if *scarred { SCAR } else { UNSCAR }, unit.write(None, roster))
            }
            Self::Site { location, kind } => {
                ADJUST.with(LOST_SITE, location).with(LOST_SITE_KIND, kind.word())
            }
            Self::Build { location, team, kind } => {
                let flag = NEW_SITES.into_iter().find(|site| (site.1, site.2) == (*team, *kind));
                ADJUST.with(flag.map_or(IMPERIAL_BASE, |(param, ..)| param), location)
            }
            Self::Raze { location } => ADJUST.with(RAZE, location),
            Self::Veteran { unit, veteran } => {
                ADJUST.with(if *veteran { VETERAN } else { NO_VETERAN }, unit.write(None, roster))
            }
            Self::Eliminate { unit } => ADJUST.with(ELIMINATE, unit.write(None, roster)),
            Self::Restore { unit } => ADJUST.with(RESTORE, unit.write(None, roster)),
            Self::RefitPoints { fleet, points } => {
                ADJUST.with(REFIT_POINTS, format!("{}={points}", fleet.name(roster)))
            }
            Self::Setting(reading) => {
                SETTING.with(SETTING_KEY, reading.key()).with(SETTING_VALUE, reading.value())
            }
        }
    }
}
