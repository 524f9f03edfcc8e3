//! A tournament's slips, entered from the keyboard: table, Enter, score, Enter, score, Enter.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{Choice, FormField, Input},
    flash::ForField,
    form::{Form, PageContext},
    offers, record,
    request::{Fields, address},
    visit::Visit,
};
use crate::{
    error::Error,
    event::Actor,
    query::competition,
    rules::{ActionInput, Verb, competition::TableState},
    text,
};

/// This round's tables, if this device enters their slips.
fn tables(visit: &Visit) -> Vec<TableState> {
    let game = visit.snapshot.game();
    match game.competition() {
        Some(competition) if visit.may_act(Actor::Official) && !game.is_over() => {
            competition.pairings(competition.round_count(), visit.snapshot.roster())
        }
        _ => Vec::new(),
    }
}

pub(super) fn is_wanted(visit: &Visit) -> bool {
    !tables(visit).is_empty()
}

pub(super) fn replaces(visit: &Visit, verb: Verb) -> bool {
    let competition = visit.snapshot.game().competition();
    competition.is_some_and(|competition| competition.slip_notation().verb == verb)
        && is_wanted(visit)
}

pub(super) fn entry(visit: &Visit, context: &PageContext) -> Markup {
    let tables = tables(visit);
    let Some(round) = tables.first().map(|table| table.round) else { return html! {} };
    let games = || tables.iter().filter(|table| table.players.len() == 2);
    let open: Vec<_> =
        games().filter(|table| table.scores.is_none()).map(|table| table.table).collect();
    // The page's script puts in the names, once it knows the table.
    let side = |name, label| {
        FormField::new(
            name,
            label,
            Input::One(vec![
                Choice::new("0", "The first player"),
                Choice::new("1", "The second player"),
            ]),
        )
        .extra()
    };
    let fields = [
        FormField::new("table", "Table", Input::Number)
            .required()
            .value(open.first().map(ToString::to_string).unwrap_or_default()),
        FormField::new("score-0", "First player's score", Input::Number).required(),
        FormField::new("score-1", "Second player's score", Input::Number).required(),
        side("winner", "Winner, if the scores are equal"),
        side("wiped", "Lost every ship"),
        side("concede", "Conceded"),
    ];
    let seats: serde_json::Map<_, _> =
        games().map(|table| (table.table.to_string(), table.players.clone().into())).collect();
    html! {
        section #slip.card.stack.tight data-seats=(serde_json::Value::from(seats)) {
            h3 { "Round " (round) ": " @if open.is_empty() { "every slip is in" } @else { (text::count(open.len(), "slip")) " to come" } }
            p.soft.small { "Type the table and the two scores, with Enter after each. To correct a slip, enter it again." }
            (Form::new("slip", "Enter the slip").ask(fields).draw(context))
            (reported(visit, &tables, context))
            p.small { "Print the " a href="pairings" { "pairings" } " or the " a href="slips" { "slips" } "." }
        }
    }
}

/// A button for each player's report, which makes it count as an official's entry.
fn reported(visit: &Visit, tables: &[TableState], context: &PageContext) -> Markup {
    let game = visit.snapshot.game();
    let roster = visit.snapshot.roster();
    let claims = visit.snapshot.engine.pending().flat_map(|(_, tally)| tally.claims.values());
    let button = |input: ActionInput| {
        let [number, first, second] =
            &input.values(game.competition()?.slip_notation().numbers)[..]
        else {
            return None;
        };
        let players = &tables.iter().find(|table| table.table.to_string() == *number)?.players;
        let label = html! {
            strong { "Enter table " (number) " as reported" }
            small { (players.first()?) " " (first) ", " (players.get(1)?) " " (second) " " (input.flag_words().join(" ")) }
        };
        Some(offers::exactly(&input.words(), None, label, context))
    };
    let buttons = claims.filter_map(|claim| button(game.write(&claim.action, roster)?));
    html! { @for button in buttons { (button) } }
}

pub(super) fn enter(visit: &mut Visit, form: &Fields) -> Handled {
    let number = |field: &str| {
        let typed = form.text(field).trim();
        let unclear = |_| {
            Error::usage(
                format!("\"{typed}\" is not a whole number from 0 to 65535"),
                "type the digits on the slip",
            )
        };
        typed.parse::<u16>().map_err(unclear).for_field(field)
    };
    let [table, first, second] = [number("table")?, number("score-0")?, number("score-1")?];
    let seated = tables(visit).into_iter().find(|state| state.table == usize::from(table));
    let competition = competition::of(&visit.snapshot).for_field("table")?;
    let notation = competition.slip_notation();
    let mut input = notation.verb.input().with_all(notation.numbers, [table, first, second]);
    for param in [notation.winner, notation.wiped, notation.concede] {
        let side: Option<usize> = form.text(param.name).parse().ok();
        input = input.with_each(param, side.and_then(|side| seated.as_ref()?.players.get(side)));
    }
    if let Ok(winner) = form.text("winner").parse() {
        let ended_early = form.has("wiped") || form.has("concede");
        competition.check_winner([first, second], winner, ended_early).for_field("winner")?;
    }
    let seated = match seated {
        Some(state @ TableState { scores: Some(_), .. })
            if visit.is_unchanged_since(form.text("state")) =>
        {
            let place = format!("round:{}/table:{table}", state.round);
            let with = text::join(&input.words());
            let row = state.row();
            let message = html! {
                p {
                    "Table " (table) " has a result already: " (row[1..3].join(" against "))
                    ", " (row[3]) ". To correct it, say why."
                }
            };
            return Ok(Outcome::Done(
                address("ruling", &[("verb", "amend"), ("events", &place), ("with", &with)]),
                message,
            ));
        }
        other => other,
    };
    let is_open = seated.is_some_and(|table| table.players.len() == 2 && table.scores.is_none());
    record::sign(visit, form, &input, |error| {
        let names_a_winner = error.field() == Some(notation.winner.into()) || form.has("winner");
        Some(
            if !is_open {
                "table"
            } else if names_a_winner {
                "winner"
            } else {
                "score-1"
            }
            .into(),
        )
    })
}
