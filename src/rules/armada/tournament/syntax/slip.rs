//! Reading a result slip, from two scores or from the units lost.

use super::{grammar::ResultArgs, own_table, table_of};
use crate::{
    error::{Code, Refusal},
    event::{Actor, PlayerId},
    history::Roster,
    rules::{
        Context, ParseContext,
        armada::{
            game::{OrderKind, Report},
            refuse,
            tournament::{Action, Ending, Seating, Side, Slip, Tournament, spell::LISTED},
        },
        syntax,
    },
    text,
};

const SLIP_HINT: &str =
    "write `result 3 214 114` in the order of the pairing, or `result alice=214 bob=114`";

pub(super) fn result(
    event: &Tournament,
    args: &ResultArgs,
    reading: &ParseContext,
) -> Result<Action, Refusal> {
    let roster = reading.roster;
    let unclear = || Refusal::new(Code::Syntax, "a slip is a table and two scores", SLIP_HINT);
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
    let table = match (table, by_name.first()) {
        (Some(table), _) => table,
        (None, Some(&(player, _))) => table_of(event, player, roster)?,
        (None, None) => own_table(event, reading)?,
    };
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
    reading: &ParseContext,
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
    let context = Context::new(Actor::Official, Default::default(), 1, reading.roster);
    let (battle, _) =
        battle.play(&context, &OrderKind::Result(report).into()).map_err(|refused| {
            if refused.is_undecided_tie() {
                who_won(battle.admirals(), reading.roster)
            } else {
                refused.explain(reading.roster)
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
            event.describe_seating(seating, roster)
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
            return refuse(Code::Syntax, "a slip needs both players' scores", SLIP_HINT);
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
