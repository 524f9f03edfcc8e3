//! Changing the tables of a Swiss round without pairing it again.

use super::{
    Arrangement, Effect, Seating, Tournament, Violation,
    decide::{Decision, check_official},
    state::Table,
    violation::Duty,
};
use crate::{event::PlayerId, rules::Context};

impl Tournament {
    pub(super) fn swap(&self, context: &Context, seats: [(PlayerId, u16); 2]) -> Decision {
        check_official(context, Duty::Seat)?;
        let [(one, first), (other, second)] = seats;
        let seatings = [self.unplayed_seating(first)?, self.unplayed_seating(second)?];
        for ((player, table), seating) in seats.into_iter().zip(seatings) {
            seating.side_of(player).ok_or(Violation::NotAtTable { player, table })?;
        }
        if seatings[0].players().any(|player| seatings[1].side_of(player).is_some()) {
            return Err(Violation::SameTable);
        }
        let swapped = |player| {
            if player == one {
                other
            } else if player == other {
                one
            } else {
                player
            }
        };
        let [at_first, at_second] =
            seatings.map(|Seating(left, right)| Seating(swapped(left), right.map(swapped)));
        Ok(vec![
            Effect::Swapped(context.event, [one, other]),
            self.seated_anew(context, first, at_first),
            self.seated_anew(context, second, at_second),
        ])
    }

    /// The game that was at the table `to` goes to the table `from`.
    pub(super) fn move_table(
        &self,
        context: &Context,
        player: PlayerId,
        [from, to]: [u16; 2],
    ) -> Decision {
        check_official(context, Duty::Seat)?;
        let [moved, displaced] = [self.unplayed_seating(from)?, self.unplayed_seating(to)?];
        moved.side_of(player).ok_or(Violation::NotAtTable { player, table: from })?;
        if from == to {
            return Err(Violation::SameTable);
        }
        Ok(vec![
            Effect::Arranged(Arrangement::FixedTable(player, Some(to))),
            self.seated_anew(context, to, moved),
            self.seated_anew(context, from, displaced),
        ])
    }

    /// Who sits at a table of the Swiss round under way. Nothing may have been recorded of its game.
    pub(super) fn unplayed_seating(&self, number: u16) -> Result<Seating, Violation> {
        self.check_is_running()?;
        if self.rounds.last().is_none_or(|round| round.elimination) {
            return Err(Violation::NoSwissRound);
        }
        let table = self.table(number).ok_or(Violation::NoGame { table: number })?;
        if table.slip.is_some() || table.battle.is_some() {
            return Err(Violation::HasBegun { table: number });
        }
        Ok(table.seating)
    }

    /// `number` must be that of a table.
    fn seated_anew(&self, context: &Context, number: u16, seating: Seating) -> Effect {
        // Someone who has dropped since the pairing was no absentee then, and does not become one by being moved.
        let absentees = self.tables().iter().flat_map(|table| &table.absentees).copied();
        let absentees = absentees.filter(|&player| seating.side_of(player).is_some()).collect();
        Effect::Seated(
            usize::from(number) - 1,
            Table { absentees, ..Table::new(seating, context.event) },
        )
    }
}
