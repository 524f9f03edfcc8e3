//! Arrangements in words, and the plan and the clock that they come to.

use super::{Arrangement, Arrangements, ClockStart};
use crate::{
    event::PlayerId,
    history::Roster,
    rules::{
        Description, Occasion, Rules,
        armada::tournament::{Tournament, state::Table},
        competition::{Plan, RoundClock},
    },
    text::{self, count},
};

/// No fewer Swiss rounds than this are suggested, if there are players enough.
const FEWEST_SUGGESTED: usize = 3;

impl Arrangement {
    pub(in super::super) fn describe(&self, occasion: &Occasion) -> Description {
        let who = occasion.who();
        let name = |player: &PlayerId| occasion.name(*player);
        let several = |players: &[PlayerId], sentence: &dyn Fn(String) -> String| match players {
            [only] => Description::new(sentence(name(only))),
            _ => Description::new(sentence(count(players.len(), "player")))
                .with_each("Players", players.iter().map(name)),
        };
        Description::new(match self {
            Self::Plan(rounds) => {
                format!("{who} planned {}", count((*rounds).into(), "Swiss round"))
            }
            Self::Club(player, Some(club)) => {
                format!("{who} noted that {} plays for {club}", name(player))
            }
            Self::Club(player, None) => {
                format!("{who} noted that {} plays for no club", name(player))
            }
            Self::CheckIn { players, is_here: true } => {
                return several(players, &|whom| format!("{who} checked {whom} in"));
            }
            Self::CheckIn { players, is_here: false } => {
                return several(players, &|whom| format!("{who} took back the check-in of {whom}"));
            }
            Self::FixedTable(player, Some(table)) => {
                format!("{who} gave {} table {table} in the Swiss rounds to come", name(player))
            }
            Self::FixedTable(player, None) => {
                format!("{who} let {} sit at any table", name(player))
            }
            Self::Clock { round, minutes: 0, .. } => {
                format!("{who} took away the clock of round {round}")
            }
            Self::Clock { round, minutes, started, .. } => {
                let sentence = format!(
                    "{who} started the clock of round {round}, with {}",
                    count((*minutes).into(), "minute")
                );
                return Description::new(sentence)
                    .with_each("Started", started.map(text::time_in_words));
            }
            Self::ExtraTime { round, table, minutes, .. } => format!(
                "{who} changed the time of table {table} in round {round} by {}",
                text::signed_count((*minutes).into(), "minute")
            ),
            Self::Lot(players) => {
                return several(players, &|whom| {
                    format!("{who} kept the imported order of {whom} who are level")
                });
            }
        })
    }

    /// What it changes, if its own words do not say all.
    pub(in super::super) fn narrate(
        &self,
        tournament: &Tournament,
        roster: &Roster,
    ) -> Option<String> {
        match self {
            Self::CheckIn { .. } => {
                let mut after = Arrangements {
                    checked_in: tournament.arrangements.checked_in.clone(),
                    ..Arrangements::default()
                };
                after.apply(self);
                Some(match after.checked_in.len() {
                    0 => "nobody is checked in, so everyone is paired".into(),
                    here => format!(
                        "checked in so far: {here} of {}",
                        roster
                            .people()
                            .iter()
                            .filter(|person| tournament.status(person.id, roster).is_some())
                            .count()
                    ),
                })
            }
            Self::FixedTable(player, Some(table)) => Some(format!(
                "{} sits at table {table} in the Swiss rounds, or at the last if there are fewer",
                roster.name(*player)
            )),
            _ => None,
        }
    }
}

impl Tournament {
    /// The number of Swiss rounds that an official has chosen.
    pub(in super::super) fn chosen_rounds(&self) -> Option<usize> {
        Some(self.arrangements.swiss_rounds.unwrap_or(self.settings.added.swiss_rounds).into())
            .filter(|&rounds| rounds > 0)
    }

    /// The suggestion is the fewest rounds that leave at most one player unbeaten.
    pub(in super::super) fn plan_for(&self, turnout: usize) -> Plan {
        let to_meet_everyone = turnout.next_multiple_of(2).saturating_sub(1);
        let halvings = turnout.next_power_of_two().ilog2() as usize;
        Plan {
            swiss_rounds: self.chosen_rounds().or(self
                .settings
                .added
                .round_robin
                .then_some(to_meet_everyone)),
            suggested_rounds: halvings.max(FEWEST_SUGGESTED).min(to_meet_everyone),
            turnout,
        }
    }

    /// The planned number of Swiss rounds, if that many have been paired.
    pub(in super::super) fn completed_plan(&self) -> Option<usize> {
        let last = self.rounds.last().filter(|round| !round.elimination)?;
        let turnout = last.players().filter(|&player| !self.has_left(player)).count();
        self.plan_for(turnout).swiss_rounds.filter(|&planned| self.rounds.len() >= planned)
    }

    pub(in super::super) fn round_clock(&self) -> Option<RoundClock> {
        let number = self.paired();
        let round = self.rounds.last().filter(|round| !round.is_complete() && !self.is_over())?;
        let &ClockStart { started, minutes, .. } =
            self.arrangements.clocks.get(&number).filter(|start| start.minutes > 0)?;
        let extra_of = |(table_number, table): (usize, &Table)| {
            let minutes = table
                .seating
                .players()
                .filter_map(|player| self.arrangements.extra_minutes.get(&(number, player)))
                .sum();
            (minutes != 0).then_some((table_number, minutes))
        };
        Some(RoundClock {
            ends_at: started.saturating_add(60 * i64::from(minutes)),
            extra_minutes: round.open_tables().filter_map(extra_of).collect(),
        })
    }
}
