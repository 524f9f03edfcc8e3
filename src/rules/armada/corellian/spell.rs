//! The campaign's actions as text.

use super::{
    Action, Corellian,
    action::{Adjustment, BattleReport, Management, Opening, SitePlan, Token},
    state::team_word,
    syntax::spell_secret,
};
use crate::{
    history::Roster,
    rules::{
        armada::game::{self, FleetId, unit_names},
        syntax::Words,
    },
};

pub(super) fn spell(campaign: &Corellian, action: &Action, roster: &Roster) -> Words {
    let of = |words: Words, fleet: &FleetId| words.flag("fleet", [fleet.name(roster)]);
    match action {
        Action::Fleet { entry, extra, admiral } => {
            let number = Some(u32::from(*extra) + 1).filter(|&number| number > 1);
            entry.spell(
                Words::new("fleet").flag("number", number).switch("grand-admiral", *admiral),
                roster,
            )
        }
        Action::Withdraw { fleet } => of(Words::new("withdraw"), fleet),
        Action::Admiral { step_down } => {
            Words::new("grand-admiral").switch("step-down", *step_down)
        }
        Action::Site { location, plan: SitePlan::Open(kind) } => {
            Words::new("site").word(location).switch(kind.word(), true)
        }
        Action::Site { location, plan: SitePlan::Hidden(secret) } => {
            Words::new("site").word(location).flag("hidden", [spell_secret(secret)])
        }
        Action::AllOut => Words::new("all-out"),
        Action::Decline => Words::new("decline"),
        Action::Diplomat { location } => Words::new("diplomat").word(location),
        Action::Assault { fleet, location, special } => {
            of(Words::new("assault").word(location).switch("special", *special), fleet)
        }
        Action::Defend { fleet, opening } => {
            of(Words::new("defend"), fleet).flag("opening", opening.iter().map(Opening::spell))
        }
        Action::Objective { battle, objective } => {
            Words::new("objective").word(objective).flag("at", [battle])
        }
        Action::Spend { battle, token, count } => {
            Words::new(if *token == Token::Spynet { "spynet" } else { "spacers" })
                .word(count)
                .flag("at", [battle])
        }
        Action::Result { battle, account } => {
            account.spell(Words::new("result").flag("at", [battle]), roster)
        }
        Action::Confirm { battle } => Words::new("confirm").flag("at", [battle]),
        Action::Manage(management) => management.spell(roster),
        Action::Retire { entry, extra } => entry.spell(
            of(Words::new("retire"), &FleetId { player: entry.player, extra: *extra }),
            roster,
        ),
        Action::Give { from, to, resources } => {
            of(Words::new("give").word(to.name(roster)).word(resources), from)
        }
        Action::Close => Words::new("close"),
        Action::Reveal { only: Some(location), openings } if openings.is_empty() => {
            Words::new("reveal").word(location)
        }
        Action::Reveal { openings, .. } => Words::new("reveal")
            .switch("all", openings.is_empty())
            .flag("opening", openings.iter().map(Opening::spell)),
        Action::Order(order) => game::spell(order, campaign.offensive.as_ref(), roster),
        Action::Adjust { change, reason } => {
            change.spell(Words::new("adjust"), roster).flag("reason", reason)
        }
    }
}

impl Opening {
    fn spell(&self) -> String {
        format!("{}={}={}", self.location, self.kind.word(), self.salt)
    }
}

impl BattleReport {
    fn spell(&self, words: Words, roster: &Roster) -> Words {
        let retreat = |(ship, round): &(game::UnitId, Option<u8>)| {
            unit_names(std::slice::from_ref(ship), None, roster).concat()
                + &round.map(|round| format!("={round}")).unwrap_or_default()
        };
        self.report
            .spell(words.flag("objective", &self.objective), None, roster)
            .flag("retreated", self.retreated.iter().map(retreat))
            .flag("veteran", unit_names(&self.veterans, None, roster))
            .flag("stations", Some(self.stations).filter(|&stations| stations > 0))
    }
}

impl Management {
    /// With the shortest verb that says it all.
    fn spell(&self, roster: &Roster) -> Words {
        let (kind, hidden) = match &self.build {
            Some(SitePlan::Open(kind)) => (Some(kind.word()), None),
            Some(SitePlan::Hidden(secret)) => (None, Some(spell_secret(secret))),
            None => (None, None),
        };
        let refits =
            *self != Self { build: self.build.clone(), done: self.done, ..Self::of(self.fleet) };
        let start = |verb| Words::new(verb).flag("fleet", [self.fleet.name(roster)]);
        match (refits, self.build.is_some(), self.done) {
            (false, false, true) => start("done"),
            (false, true, false) => {
                kind.into_iter().fold(start("build"), Words::word).flag("hidden", hidden)
            }
            _ => {
                let words = start("refit")
                    .switch("more", !self.done)
                    .flag("repair", &self.repair)
                    .flag("flagship", &self.flagship);
                let words = words
                    .switch("scrap", self.scrap)
                    .flag("discard", &self.discard)
                    .flag("build", kind)
                    .flag("hidden", hidden);
                self.list.iter().fold(words, |words, entry| entry.spell(words, roster))
            }
        }
    }
}

impl Adjustment {
    fn spell(&self, words: Words, roster: &Roster) -> Words {
        match self {
            Self::Points { team, points } => {
                words.flag("team", [team_word(*team)]).flag("points", [points])
            }
            Self::Resources { fleet, resources } => {
                words.flag("fleet", [fleet.name(roster)]).flag("resources", [resources])
            }
            Self::Scar { unit, scarred } => words.flag(
                if *scarred { "scar" } else { "unscar" },
                unit_names(std::slice::from_ref(unit), None, roster),
            ),
            Self::Site { location, kind } => {
                words.flag("site", [location]).flag("is", [kind.word()])
            }
        }
    }
}
