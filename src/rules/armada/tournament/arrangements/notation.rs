//! Reading and writing arrangements.

use super::{Arrangement, verbs::*};
use crate::{
    error::{Refusal, hint},
    event::PlayerId,
    history::Roster,
    rules::{
        ActionInput,
        armada::tournament::{Action, Tournament, Violation, read::Reader, verbs::PLAYER},
        notation::value,
    },
    text::Name,
};

impl Reader<'_> {
    /// Gives `None` for the verb of any other action.
    pub(in super::super) fn arrangement(&self) -> Result<Option<Action>, Refusal> {
        let Self { tournament, input, context } = *self;
        let player = |typed: &str| context.player(typed);
        let arrangement = match input.verb {
            PLAN => Arrangement::Plan(input.read(SWISS_ROUNDS, value::number)?),
            CLUB => Arrangement::Club(
                input.read(PLAYER, player)?,
                input.read_optional(CLUB_NAME, Name::typed)?,
            ),
            CHECK_IN => Arrangement::CheckIn {
                players: input.read_each(ARRIVALS, player)?,
                is_here: !input.has(UNDO),
            },
            FIX_TABLE => return self.fixed_table().map(Some),
            CLOCK => tournament.arrangements.start_clock(
                self.timed_round()?,
                input
                    .read_optional(MINUTES, value::number)?
                    .unwrap_or(tournament.settings.added.round_minutes),
                input.read_optional(STARTED, value::number)?,
            ),
            EXTRA_TIME => self.extra_time()?,
            LOT => Arrangement::Lot(input.read_each(LOT_ORDER, player)?),
            _ => return Ok(None),
        };
        Ok(Some(Action::Arrange(arrangement)))
    }

    /// The round that is named, or else the one under way.
    fn timed_round(&self) -> Result<u32, Refusal> {
        match (self.input.read_optional(CLOCK_ROUND, value::number)?, self.tournament.paired()) {
            (Some(round), _) | (None, round @ 1..) => Ok(round),
            (None, 0) => Err(self.no_game(0)),
        }
    }

    fn extra_time(&self) -> Result<Arrangement, Refusal> {
        let Self { tournament, input, .. } = *self;
        let (round, table): (u32, u16) =
            (self.timed_round()?, input.read(TIMED_TABLE, value::number)?);
        let game = tournament
            .round_numbered(round as usize)
            .and_then(|round| round.table(table.into()))
            .filter(|game| !game.seating.is_bye());
        let player = game.ok_or_else(|| self.no_game(table).for_field(TIMED_TABLE))?.seating.0;
        Ok(Arrangement::ExtraTime {
            round,
            table,
            player,
            minutes: input.read(EXTRA_MINUTES, value::number)?,
        })
    }

    /// A player whose game is still to be played moves at once, unless that is declined.
    fn fixed_table(&self) -> Result<Action, Refusal> {
        let Self { tournament, input, context } = *self;
        let player = input.read(PLAYER, |typed| context.player(typed))?;
        let Some(to) = input.read_optional(FIXED_TABLE, value::number)? else {
            return Ok(Action::Arrange(Arrangement::FixedTable(player, None)));
        };
        let mut fixed = tournament.arrangements.fixed_tables.iter();
        if let Some((&other, _)) = fixed.find(|&(&other, &table)| other != player && table == to) {
            let message = format!("table {to} is {}'s fixed table", context.roster.name(other));
            return Err(Refusal::new("tournament/table-taken", message, "choose another table")
                .for_field(FIXED_TABLE));
        }
        let is_game_to_come =
            |&from: &u16| tournament.unplayed_seating(from).is_ok_and(|seating| !seating.is_bye());
        let from = tournament.table_number(player).filter(is_game_to_come);
        let Some(from) = from.filter(|&from| from != to && !input.has(FROM_NEXT_ROUND)) else {
            return Ok(Action::Arrange(Arrangement::FixedTable(player, Some(to))));
        };
        match tournament.unplayed_seating(to) {
            Ok(_) => Ok(Action::MoveTable { player, from, to }),
            Err(violation) => {
                let why = if matches!(violation, Violation::HasBegun { .. }) {
                    "its game has begun"
                } else {
                    "this round has no such table"
                };
                let hint = hint!["choose another table, or add ", FROM_NEXT_ROUND]
                    .on_page("choose another table, or leave this round's tables as they are");
                Err(Refusal::new(
                    "tournament/table-taken",
                    format!("the game cannot move to table {to}: {why}"),
                    hint,
                )
                .for_field(FIXED_TABLE))
            }
        }
    }
}

impl Arrangement {
    pub(in super::super) fn write(&self, tournament: &Tournament, roster: &Roster) -> ActionInput {
        let name = |player: &PlayerId| roster.name(*player);
        let unless_current = |round: u32| (round != tournament.paired()).then_some(round);
        match self {
            Self::Plan(rounds) => PLAN.with(SWISS_ROUNDS, rounds),
            Self::Club(player, club) => CLUB.with(PLAYER, name(player)).with_each(CLUB_NAME, club),
            Self::CheckIn { players, is_here } => CHECK_IN
                .input()
                .with_switch(UNDO, !is_here)
                .with_all(ARRIVALS, players.iter().map(name)),
            Self::FixedTable(player, table) => FIX_TABLE
                .input()
                .with_switch(FROM_NEXT_ROUND, table.is_some())
                .with(PLAYER, name(player))
                .with_each(FIXED_TABLE, table),
            Self::Clock { round, minutes, started, .. } => CLOCK
                .with(MINUTES, minutes)
                .with_each(CLOCK_ROUND, unless_current(*round))
                .with_each(STARTED, started),
            Self::ExtraTime { round, table, minutes, .. } => EXTRA_TIME
                .with(TIMED_TABLE, table)
                .with(EXTRA_MINUTES, minutes)
                .with_each(CLOCK_ROUND, unless_current(*round)),
            Self::Lot(players) => LOT.input().with_each(LOT_ORDER, players.iter().map(name)),
        }
    }
}
