//! Actions as text, in both directions.

use clap::{Args, Subcommand};

use super::{Action, Ending, Fault, How, Seating, Side, Slip, Status, Tournament, spell::LISTED};
use crate::{
    error::Refusal,
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        Context, Reading,
        armada::{
            entry::EntryArgs,
            game::{self, Move, Report, ReportArgs},
            players_only, refuse,
        },
        syntax,
    },
    text::{self, Note},
};

#[derive(Subcommand)]
enum Typed {
    /// Seal what has been played, and begin the next round (the organizer)
    Pair {
        /// Two players, to pair by hand; the audit shows it
        #[arg(long, num_args = 2, value_names = ["NAME", "NAME"], allow_hyphen_values = true)]
        table: Vec<String>,
        /// A player with a bye, when pairing by hand
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        bye: Vec<String>,
        /// These tables are a round of the cut
        #[arg(long)]
        elimination: bool,
        /// As the log shows it: another program paired them
        #[arg(long)]
        imported: bool,
    },
    /// Seal what has been played, and begin the elimination rounds with the best 2, 4, 8... (the organizer)
    Cut { size: u16 },
    /// Seat a late arrival in this round: against the player with the bye, or another late arrival
    Seat {
        #[arg(allow_hyphen_values = true)]
        name: String,
        #[arg(allow_hyphen_values = true)]
        opponent: Option<String>,
        /// Give a bye instead
        #[arg(long, conflicts_with = "opponent")]
        bye: bool,
    },
    /// Enter a slip: `result TABLE SCORE SCORE`, `result NAME=SCORE NAME=SCORE`, or the units lost
    Result(ResultArgs),
    /// Agree with your opponent's report
    Confirm { table: Option<u16> },
    /// Enter a player's list, which is optional
    Fleet(EntryArgs),
    /// Leave the tournament, from the next round on
    Drop(Who),
    /// Be paired again, or play although a judge
    Rejoin(Who),
    /// Remove a player, who then ranks last (officials only)
    Disqualify(Who),
    /// Give an earned bye (officials only)
    Bye {
        #[arg(allow_hyphen_values = true)]
        name: String,
        /// The round [default: the next]
        #[arg(long, value_name = "N")]
        round: Option<u32>,
    },
    /// Change a player's totals, as a penalty (officials only)
    Adjust {
        #[command(flatten)]
        who: Who,
        /// Tournament points to give or, with a minus, take
        #[arg(
            long,
            value_name = "N",
            allow_negative_numbers = true,
            required_unless_present = "margin"
        )]
        points: Option<i16>,
        /// Margin of victory to give or take
        #[arg(long, alias = "mov", value_name = "N", allow_negative_numbers = true)]
        margin: Option<i16>,
    },
    /// Note a fault in another program's results, for the audit (officials only)
    Flag {
        kind: Fault,
        #[arg(allow_hyphen_values = true)]
        note: String,
    },
    /// End the tournament without a cut (officials only)
    Finish,
}

#[derive(Args)]
struct Who {
    /// The player [default: the one who acts]
    #[arg(allow_hyphen_values = true)]
    name: Option<String>,
    /// Why, for the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

#[derive(Args)]
struct ResultArgs {
    /// The table and its two scores, in the order of the pairing; or NAME=SCORE twice
    #[arg(value_name = "SLIP")]
    slip: Vec<String>,
    #[command(flatten)]
    report: ReportArgs,
    /// The tournament points that another program gave, in the order of the pairing
    #[arg(long, num_args = 2, value_names = ["N", "N"])]
    claimed: Vec<u8>,
}

/// The verbs of a game, after the tournament's own.
pub(super) fn grammar() -> clap::Command {
    let unused = ["declare", "place-token", "target", "move-token", "hold", "place", "lend"];
    syntax::with_more::<Typed, game::Typed>(&unused)
}

pub(super) fn parse(
    event: &Tournament,
    words: &[String],
    reading: &Reading,
) -> Result<Action, Refusal> {
    let player = |name: &str| reading.roster.find(name).map(|person| person.id);
    let who = |Who { name, reason }| {
        let player = match (name, reading.actor) {
            (Some(name), _) => player(&name)?,
            (None, Actor::Player(own)) => own,
            (None, Actor::Official) => {
                return refuse(
                    Refusal::SYNTAX,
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
                    Refusal::SYNTAX,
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
                how: if imported { How::Imported } else { How::ByHand },
                elimination: elimination || is_in_cut,
            }
        }
        Typed::Cut { size } => Action::Draw { cut: Some(size) },
        Typed::Seat { name, opponent, bye } => {
            let mut byes = event
                .rounds
                .last()
                .into_iter()
                .flat_map(|round| &round.tables)
                .map(|table| table.seating);
            let idle = byes.rfind(|seating| {
                seating.1.is_none()
                    && !bye
                    && !event.earned_byes.contains(&(event.paired(), seating.0))
            });
            let opponent =
                opponent.as_deref().map(player).transpose()?.or(idle.map(|seating| seating.0));
            if opponent.is_none() && !bye {
                return refuse(
                    "tournament/no-opponent",
                    "nobody has a bye this round",
                    "name another late arrival too, or add --bye, or leave them to the next round",
                );
            }
            Action::Seat(Seating(player(&name)?, opponent))
        }
        Typed::Result(args) => result(event, &args, reading)?,
        Typed::Confirm { table } => {
            Action::Confirm { table: table.map_or_else(|| own_table(event, reading), Ok)? }
        }
        Typed::Fleet(entry) => Action::Fleet(entry.read(reading)?),
        Typed::Drop(typed) => status(typed, Status::Dropped)?,
        Typed::Rejoin(typed) => status(typed, Status::Playing)?,
        Typed::Disqualify(typed) => status(typed, Status::Disqualified)?,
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

fn table_of(event: &Tournament, player: PlayerId, roster: &Roster) -> Result<u16, Refusal> {
    match event.rounds.last().and_then(|round| round.table_of(player)) {
        Some(at) => Ok(at as u16 + 1),
        None => refuse(
            "tournament/no-such-table",
            format!("{} has no table this round", roster.name(player)),
            "`warlog pairings` lists the tables",
        ),
    }
}

fn own_table(event: &Tournament, reading: &Reading) -> Result<u16, Refusal> {
    let Actor::Player(player) = reading.actor else { return players_only() };
    table_of(event, player, reading.roster)
}

/// A player's move at their own table. An official's names the table last: `--table N`.
fn order(event: &Tournament, words: &[String], reading: &Reading) -> Result<Action, Refusal> {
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

fn result(event: &Tournament, args: &ResultArgs, reading: &Reading) -> Result<Action, Refusal> {
    let roster = reading.roster;
    let unclear = || {
        Refusal::new(
            Refusal::SYNTAX,
            "a slip is a table and two scores",
            "write `result 3 214 114` in the order of the pairing, or `result alice=214 bob=114`",
        )
    };
    let number = |typed: &String| typed.parse::<u16>().map_err(|_| unclear());
    let named = |typed: &String| {
        syntax::amount(typed)
            .ok()
            .and_then(|(name, score)| Some((name, u16::try_from(score).ok()?)))
            .ok_or_else(unclear)
    };
    let (table, pair) = match &args.slip[..] {
        [] => (None, None),
        [table] => (Some(number(table)?), None),
        [a, b] => (None, Some([a, b])),
        [table, a, b] => (Some(number(table)?), Some([a, b])),
        _ => return Err(unclear()),
    };
    let by_name = pair.filter(|pair| table.is_none() || pair[0].contains('=')).map(|pair| {
        pair.iter()
            .map(|typed| named(typed).and_then(|(name, score)| Ok((roster.find(&name)?.id, score))))
            .collect::<Result<Vec<_>, _>>()
    });
    let by_name = by_name.transpose()?.unwrap_or_default();
    let table = table.map_or_else(
        || {
            by_name.first().map_or_else(
                || own_table(event, reading),
                |(player, _)| table_of(event, *player, roster),
            )
        },
        Ok,
    )?;
    let Some(seating @ Seating(first, Some(second))) =
        event.table(table).map(|table| table.seating)
    else {
        return Err(event.no_game(table));
    };
    let has_record = event.table(table).is_some_and(|table| table.battle.is_some());
    // The two at the table come first, so that a short name is enough.
    let player = |typed: &str| {
        let names = [first, second].map(|player| roster.name(player));
        let by_place = LISTED.iter().position(|place| typed.eq_ignore_ascii_case(place));
        match by_place.or(text::pick("player", typed, names).ok()) {
            Some(at) => Ok([first, second][at]),
            None => roster.find(typed).map(|person| person.id),
        }
    };
    let mut report = args.report.read_totals(&player)?;
    report.scores.extend(match pair {
        Some([a, b]) if by_name.is_empty() => vec![(first, number(a)?), (second, number(b)?)],
        _ => by_name,
    });
    let is_worked_out = args.report.names_units()
        || !(report.tokens.is_empty() && report.bonus.is_empty())
        || (has_record && report.scores.is_empty());
    let report =
        if is_worked_out { worked_out(event, table, args, report, reading)? } else { report };
    let slip = Slip {
        claimed: args.claimed[..].try_into().ok(),
        ..slip(event, seating, &report, roster)?
    };
    Ok(Action::Result { table, slip })
}

/// Takes the scores, and who has no ships, from the game's record and the units named.
fn worked_out(
    event: &Tournament,
    table: u16,
    args: &ResultArgs,
    stated: Report,
    reading: &Reading,
) -> Result<Report, Refusal> {
    let mut battle = event.battle_at(table, Some(reading.roster))?;
    // Without a record of who was second, the slip's winner breaks a tie.
    let named = Side::BOTH.into_iter().find(|&side| stated.winner == Some(battle.admirals()[side]));
    battle.tie_winner = battle.tie_winner.or(named);
    let report = battle.add_units(
        &args.report,
        Report { winner: None, ..stated.clone() },
        reading.roster,
    )?;
    let context =
        Context { actor: Actor::Official, event: Default::default(), roster: reading.roster };
    let (battle, _) = battle.play(&context, &Move::Result(report).into()).map_err(|refusal| {
        if refusal.code == "armada/tie-needs-first" {
            who_won(battle.admirals(), reading.roster)
        } else {
            refusal
        }
    })?;
    let (Some(outcome), players) = (battle.outcome(), battle.admirals()) else {
        return Err(event.no_game(table));
    };
    let second = battle.first.map(|first| players[first.other()]);
    let is_mutual = outcome.wiped_out == [true; 2];
    Ok(Report {
        scores: Side::BOTH
            .map(|side| (players[side], u16::try_from(outcome.scores[side]).unwrap_or(u16::MAX)))
            .into(),
        wiped: Side::BOTH
            .into_iter()
            .filter(|&side| outcome.wiped_out[side])
            .map(|side| players[side])
            .collect(),
        winner: stated.winner.or(if is_mutual { second } else { Some(players[outcome.winner]) }),
        conceded: stated.conceded,
        ..Report::default()
    })
}

fn slip(
    event: &Tournament,
    seating: Seating,
    report: &Report,
    roster: &Roster,
) -> Result<Slip, Refusal> {
    let side = |player: &PlayerId| {
        let message = format!(
            "{} is not at this table: it is {}",
            roster.name(*player),
            event.tell_seating(seating, roster)
        );
        seating.side_of(*player).ok_or_else(|| {
            Refusal::new("tournament/wrong-table", message, "`warlog pairings` lists the tables")
        })
    };
    let (mut scores, mut wiped) = ([None; 2], [false; 2]);
    for (player, score) in &report.scores {
        scores[side(player)?] = Some(*score);
    }
    for player in &report.wiped {
        wiped[side(player)?] = true;
    }
    let (conceded, named) = (
        report.conceded.as_ref().map(side).transpose()?,
        report.winner.as_ref().map(side).transpose()?,
    );
    let mut scores = match scores {
        [Some(a), Some(b)] => [a, b],
        [None, None] if conceded.is_some() => [0, 0],
        _ => {
            return refuse(
                Refusal::SYNTAX,
                "a slip needs both players' scores",
                "write `result 3 214 114` in the order of the pairing, or `result alice=214 bob=114`",
            );
        }
    };
    let forced = conceded
        .or(Side::BOTH.into_iter().find(|&side| wiped[side] && !wiped[side.other()]))
        .map(Side::other);
    let ending = if conceded.is_some() {
        Ending::Concession
    } else if wiped == [true; 2] {
        Ending::MutualDestruction
    } else {
        Ending::Played
    };
    let ahead = Side::BOTH
        .into_iter()
        .find(|&side| scores[side] > scores[side.other()] && ending == Ending::Played);
    let winner = match (forced, named) {
        (Some(forced), Some(named)) if forced != named => {
            return refuse(
                "tournament/wrong-winner",
                "a player who conceded or has no ships cannot be the winner",
                "leave out --winner",
            );
        }
        _ => forced.or(named).or(ahead).ok_or_else(|| who_won(seating.players(), roster))?,
    };
    if ending == Ending::Played && wiped[winner.other()] {
        // A wiped-out fleet counts in full.
        scores[winner] =
            scores[winner].max(u16::try_from(event.settings.limits.points).unwrap_or(u16::MAX));
    }
    Ok(Slip { scores, winner, ending, claimed: None })
}

fn who_won(players: impl IntoIterator<Item = PlayerId>, roster: &Roster) -> Refusal {
    let flag = |player| format!("--winner {}", text::quote(&roster.name(player)));
    Refusal::new(
        "tournament/who-won",
        "the second player wins this game, and the slip does not say who that was",
        format!("add {}", text::list(players.into_iter().map(flag), "or")),
    )
}
