//! Writing the tournament's actions as they would be entered.

use super::{Action, Ending, PairingMethod, PlayerStatus, Seating, Slip, verbs::*};
use crate::{
    event::PlayerId,
    history::Roster,
    rules::{ActionInput, armada::game},
};

pub(super) fn write(action: &Action, roster: &Roster) -> ActionInput {
    let name = |player: &PlayerId| roster.name(*player);
    match action {
        Action::Pair { tables, how, elimination } => {
            let input = PAIR
                .input()
                .with_switch(ELIMINATION, *elimination)
                .with_switch(IMPORTED, *how == PairingMethod::Imported);
            tables.iter().fold(input, |input, Seating(first, second)| match second {
                Some(second) => input.with_all(TABLES, [name(first), name(second)]),
                None => input.with(BYES, name(first)),
            })
        }
        Action::Draw { cut: None } => PAIR.input(),
        Action::Draw { cut: Some(size) } => CUT.with(CUT_SIZE, size),
        Action::Seat(Seating(first, second)) => SEAT
            .input()
            .with_switch(WITH_BYE, second.is_none())
            .with(PLAYER, name(first))
            .with_each(OPPONENT, second.iter().map(name)),
        Action::Result { table, slip } => slip.write(*table),
        Action::Confirm { table } => CONFIRM.with(TABLE, table),
        Action::Order { table, order } => game::write(order, None, roster).with(AT_TABLE, table),
        Action::Fleet(entry) => entry.write(FLEET.input(), roster),
        Action::Status { player, status, reason } => {
            let verb = match status {
                PlayerStatus::Playing => REJOIN,
                PlayerStatus::Dropped => DROP,
                PlayerStatus::Disqualified => DISQUALIFY,
            };
            verb.input().with_each(REASON, reason).with(SUBJECT, name(player))
        }
        Action::EarnedBye { player, round } => BYE.with(ROUND, round).with(PLAYER, name(player)),
        Action::Adjust { player, points, margin, reason } => ADJUST
            .with(POINTS, points)
            .with(MARGIN, margin)
            .with_each(REASON, reason)
            .with(SUBJECT, name(player)),
        Action::Flag { kind, note } => FLAG.with(FAULT, kind.word()).with(NOTE, note),
        Action::Finish => FINISH.input(),
    }
}

impl Slip {
    /// The action does not hold the players, so they are called by their seats.
    fn write(&self, table: u16) -> ActionInput {
        let winner = self.winner;
        let input = RESULT.with(SLIP, table).with_all(SLIP, self.scores);
        let input = match self.ending {
            Ending::Concession => input.with(CONCEDE, SEAT_WORDS[winner.other()]),
            Ending::MutualDestruction => {
                input.with_each(WIPED, SEAT_WORDS).with(WINNER, SEAT_WORDS[winner])
            }
            Ending::Played if self.scores[winner] > self.scores[winner.other()] => input,
            Ending::Played => input.with(WINNER, SEAT_WORDS[winner]),
        };
        input.with_all(CLAIMED, self.claimed.into_iter().flatten())
    }
}
