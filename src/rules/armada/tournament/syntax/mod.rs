//! Reading the tournament's actions from text.

mod grammar;
mod slip;

use grammar::{Typed, Who};

use super::{Action, PairingMethod, PlayerStatus, Seating, Tournament};
use crate::{
    error::{Code, Refusal},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        ParseContext,
        armada::{game, players_only, refuse},
        syntax,
    },
    text::Note,
};

/// The verbs of a game, after the tournament's own.
pub(super) fn grammar() -> clap::Command {
    let unused = ["declare", "place-token", "target", "move-token", "hold", "place", "lend"];
    syntax::with_more::<Typed, game::Typed>(&unused)
}

pub(super) fn parse(
    event: &Tournament,
    words: &[String],
    reading: &ParseContext,
) -> Result<Action, Refusal> {
    let player = |name: &str| reading.roster.find(name).map(|person| person.id);
    let who = |Who { name, reason }| {
        let player = match (name, reading.actor) {
            (Some(name), _) => player(&name)?,
            (None, Actor::Player(own)) => own,
            (None, Actor::Official) => {
                return refuse(
                    Code::Syntax,
                    "no player is named",
                    "write the player's name after the action",
                );
            }
        };
        Ok((player, reason.as_deref().map(Note::typed).transpose()?))
    };
    let status = |typed, status| {
        who(typed).map(|(player, reason)| Action::Status { player, status, reason })
    };
    if syntax::has_verb::<game::Typed>(words) && !syntax::has_verb::<Typed>(words) {
        return order(event, words, reading);
    }
    Ok(match syntax::parse(words)? {
        Typed::Pair { table, bye, elimination, imported } if table.is_empty() && bye.is_empty() => {
            if elimination || imported {
                return refuse(
                    Code::Syntax,
                    "--elimination and --imported describe tables, and none is named",
                    "name each with --table NAME NAME, or draw the cut with `warlog record cut SIZE`",
                );
            }
            Action::Draw { cut: None }
        }
        Typed::Pair { table, bye, elimination, imported } => {
            let games = table.chunks(2).map(|pair| {
                Ok(Seating(player(&pair[0])?, pair.get(1).map(|name| player(name)).transpose()?))
            });
            let tables = games
                .chain(bye.iter().map(|name| Ok(Seating(player(name)?, None))))
                .collect::<Result<_, Refusal>>()?;
            // Swiss rounds do not resume after the cut.
            let is_in_cut = !imported && event.rounds.last().is_some_and(|last| last.elimination);
            Action::Pair {
                tables,
                how: if imported { PairingMethod::Imported } else { PairingMethod::ByHand },
                elimination: elimination || is_in_cut,
            }
        }
        Typed::Cut { size } => Action::Draw { cut: Some(size) },
        Typed::Seat { name, opponent, bye } => {
            let idle = idle_player(event).filter(|_| !bye);
            let opponent = opponent.as_deref().map(player).transpose()?.or(idle);
            if opponent.is_none() && !bye {
                return refuse(
                    "tournament/no-opponent",
                    "nobody has a bye this round",
                    "name another late arrival too, or add --bye, or leave them to the next round",
                );
            }
            Action::Seat(Seating(player(&name)?, opponent))
        }
        Typed::Result(args) => slip::result(event, &args, reading)?,
        Typed::Confirm { table } => {
            Action::Confirm { table: table.map_or_else(|| own_table(event, reading), Ok)? }
        }
        Typed::Fleet(entry) => Action::Fleet(entry.read(reading)?),
        Typed::Drop(typed) => status(typed, PlayerStatus::Dropped)?,
        Typed::Rejoin(typed) => status(typed, PlayerStatus::Playing)?,
        Typed::Disqualify(typed) => status(typed, PlayerStatus::Disqualified)?,
        Typed::Bye { round: Some(round), .. } if round <= event.paired() => {
            return refuse(
                "tournament/round-paired",
                format!("round {round} is paired already"),
                "for this round use `warlog record seat NAME --bye`; for an earlier one, adjust",
            );
        }
        Typed::Bye { name, round } => {
            Action::EarnedBye { player: player(&name)?, round: round.unwrap_or(event.paired() + 1) }
        }
        Typed::Adjust { who: typed, points, margin } => {
            who(typed).map(|(player, reason)| Action::Adjust {
                player,
                points: points.unwrap_or(0),
                margin: margin.unwrap_or(0),
                reason,
            })?
        }
        Typed::Flag { kind, note } => Action::Flag { kind, note: Note::typed(&note)? },
        Typed::Finish => Action::Finish,
    })
}

/// The last with a bye this round that was not earned.
fn idle_player(event: &Tournament) -> Option<PlayerId> {
    let seatings = event.rounds.last()?.tables.iter().map(|table| table.seating);
    let mut byes = seatings.filter(|seating| seating.1.is_none()).map(|seating| seating.0);
    byes.rfind(|&player| !event.earned_byes.contains(&(event.paired(), player)))
}

fn table_of(event: &Tournament, player: PlayerId, roster: &Roster) -> Result<u16, Refusal> {
    match event.table_number(player) {
        Some(table) => Ok(table),
        None => refuse(
            "tournament/no-such-table",
            format!("{} has no table this round", roster.name(player)),
            "`warlog pairings` lists the tables",
        ),
    }
}

fn own_table(event: &Tournament, reading: &ParseContext) -> Result<u16, Refusal> {
    let Actor::Player(player) = reading.actor else { return players_only() };
    table_of(event, player, reading.roster)
}

/// A player's move at their own table. An official's names the table last: `--table N`.
fn order(event: &Tournament, words: &[String], reading: &ParseContext) -> Result<Action, Refusal> {
    let (table, words) = match words {
        [words @ .., flag, number] if flag == "--table" => {
            (number.parse().map_err(|_| event.no_game(0))?, words)
        }
        _ => (own_table(event, reading)?, words),
    };
    Ok(Action::Order {
        table,
        order: event
            .battle_at(table, Some(reading.roster))?
            .parse(syntax::parse(words)?, reading)?,
    })
}
