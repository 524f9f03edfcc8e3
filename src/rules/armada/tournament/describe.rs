//! Each action of a tournament as a sentence.

use super::{
    Action, Ending, PairingMethod, PlayerStatus, Seating, Slip, Tournament, action::ImportFault,
};
use crate::{
    event::{Actor, PlayerId},
    rules::{
        Description, Occasion, Present,
        armada::{describe::win, game::Side},
    },
};

pub(super) fn describe(
    tournament: &Tournament,
    action: &Action,
    occasion: &Occasion,
) -> Description {
    let who = occasion.who();
    let name = |player: &PlayerId| occasion.name(*player);
    let round = occasion.step.0.first().copied().unwrap_or_default();
    let next_round = round.saturating_add(1);
    let with_tables = |sentence: String, tables: &[Seating]| {
        let tables = (1..).zip(tables).map(|(number, seating): (usize, _)| {
            (format!("Table {number}"), seating.describe(occasion.roster))
        });
        Description::new(sentence).with_pairs(tables)
    };
    match action {
        Action::Pair { tables, how, elimination } => {
            let how = match how {
                PairingMethod::Drawn => "",
                PairingMethod::ByHand => " by hand",
                PairingMethod::Imported => " by another program",
            };
            let cut = if *elimination { ", an elimination round," } else { "" };
            with_tables(format!("Round {next_round}{cut} was paired{how}"), tables)
        }
        Action::PairAgainstRanking { tables, due } => with_tables(
            format!("Round {next_round}, an elimination round, was paired by hand"),
            tables,
        )
        .with_each("Due in it by the results", due.iter().map(name)),
        Action::PairAgain { round, tables } => with_tables(
            format!("{who} annulled the games from round {round} on, and paired that round again"),
            tables,
        ),
        Action::LetStand { round, due } => {
            Description::new(format!("{who} let round {round} stand as it was played"))
                .with_each("Due in it by the results", due.iter().map(name))
        }
        Action::Draw { cut: None } => Description::new(format!("{who} paired round {next_round}")),
        Action::Draw { cut: Some(size) } => {
            Description::new(format!("{who} began the elimination rounds with the best {size}"))
        }
        Action::Seat(Seating(first, Some(second))) => Description::new(format!(
            "{who} seated {} against {} in round {round}",
            name(first),
            name(second)
        )),
        Action::Seat(Seating(only, None)) => {
            Description::new(format!("{who} seated {} with a bye in round {round}", name(only)))
        }
        Action::Result { table, slip } => slip
            .describe(seat_names(tournament, occasion))
            .with("Game", format!("round {round}, table {table}")),
        Action::Confirm { table } => {
            Description::new(format!("{who} confirmed the report from table {table}"))
        }
        Action::Order { table, order } => order.describe(None, occasion).with("Table", table),
        Action::Fleet(entry) => entry.describe(occasion),
        Action::Status { player, status, reason } => {
            let name = name(player);
            let is_own = occasion.actor == Actor::Player(*player);
            let sentence = match status {
                PlayerStatus::Playing if is_own => format!("{name} rejoined the tournament"),
                PlayerStatus::Playing => format!("{who} put {name} back in the tournament"),
                PlayerStatus::Dropped if is_own => format!("{name} dropped out"),
                PlayerStatus::Dropped => format!("{who} dropped {name} from the tournament"),
                PlayerStatus::Disqualified => format!("{who} disqualified {name}"),
            };
            Description::new(sentence).with_each("Reason", reason)
        }
        Action::EarnedBye { player, round } => {
            Description::new(format!("{who} gave {} a bye in round {round}", name(player)))
        }
        Action::Adjust { player, points, margin, reason } => {
            let change = |change: &i16| (*change != 0).then(|| format!("{change:+}"));
            Description::new(format!("{who} adjusted {}'s totals", name(player)))
                .with_each("Tournament points", change(points))
                .with_each("Margin of victory", change(margin))
                .with_each("Reason", reason)
        }
        Action::Flag { kind, note } => {
            let fault = match kind {
                ImportFault::Mismatch => "two imported rows that disagree",
                ImportFault::Misscored => "an imported game that was scored wrongly",
            };
            Description::new(format!("{who} noted {fault}")).with("Note", note)
        }
        Action::Finish => Description::new(format!("{who} ended the tournament")),
        Action::Arrange(arrangement) => arrangement.describe(occasion),
        Action::Swap([(one, first), (other, second)]) => Description::new(format!(
            "{who} swapped {} of table {first} and {} of table {second} in round {round}",
            name(one),
            name(other)
        )),
        Action::MoveTable { player, from, to } => Description::new(format!(
            "{who} gave {} table {to} in the Swiss rounds, and moved their game there from table {from}",
            name(player)
        )),
        Action::ClosedFleet(list) if occasion.actor == Actor::Player(list.player) => {
            Description::new(format!("{who} entered a closed list"))
        }
        Action::ClosedFleet(list) => {
            Description::new(format!("{who} entered a closed list for {}", name(&list.player)))
        }
        Action::OpenLists(keys) => Description::new(format!("{who} opened closed lists"))
            .with_each("Whose", keys.iter().map(|(player, _)| name(player))),
    }
}

/// The two players at the action's table. If that table is unknown, they are called by their seats.
fn seat_names(tournament: &Tournament, occasion: &Occasion) -> [String; 2] {
    match tournament.players(occasion.step)[..] {
        [first, second] => [first, second].map(|player| occasion.name(player)),
        _ => ["The player listed first", "The player listed second"].map(String::from),
    }
}

impl Slip {
    fn describe(&self, names: [String; 2]) -> Description {
        let claimed = self
            .claimed
            .iter()
            .flat_map(|points| Side::BOTH.map(|side| format!("{} {}", names[side], points[side])));
        Description::new(self.sentence(&names)).with_each("Points from the other program", claimed)
    }

    pub(super) fn sentence(&self, names: &[String; 2]) -> String {
        let [winner, loser] = self.winner_and_loser().map(|side| names[side].clone());
        let [won, lost] = self.scores_winner_first().map(u32::from);
        let how = match self.ending {
            Ending::NoShow => return format!("{winner} beat {loser}, who did not come"),
            Ending::DoubleLoss => return format!("{winner} and {loser} both lost"),
            Ending::Concession => " by concession",
            Ending::MutualDestruction => " as second player, with both fleets destroyed",
            Ending::Played if won < lost => " by destroying every ship",
            Ending::Played if won == lost => " as second player",
            Ending::Played => "",
        };
        win([winner, loser], [won, lost]) + how
    }
}
