//! Recording a slip, at a table that the players' phones may have reported meanwhile.

use maud::{Markup, html};

use super::{fields, reported_tables, tables};
use crate::{
    app::{RecordInput, Write},
    error::Error,
    event::{Actor, Digest, codec},
    query::{self, competition},
    rules::competition::{PaperSlip, SlipEnding, TableState},
    text,
    ui::{
        desk::{
            Handled, Outcome,
            flash::{FieldError, ForField},
            request::{Fields, address},
            ruling,
            visit::Visit,
        },
        parts,
    },
};

/// The field that holds the [`seating`] for which the form was made.
pub(super) const SEATING: &str = "seating";

/// The box that says that a slip is right although it looks wrong.
pub(super) const SURE: &str = "sure";

/// A hash of the round, and of who sits where. While it stays the same, a slip means what it meant.
pub(super) fn seating(tables: &[TableState]) -> String {
    let seats = Vec::from_iter(tables.iter().map(|table| (table.round, &table.players)));
    Digest::of(&[&codec::encode(&seats)]).to_string()
}

pub(in crate::ui::desk) fn enter(visit: &mut Visit, form: &Fields) -> Handled {
    let number = fields::number(form, "table")?;
    let competition = competition::of(&visit.snapshot)?;
    let slip = fields::slip(number, form)?;
    let input = competition.slip_input(slip).for_field("winner")?;
    let command = RecordInput { speaker: None, input: &input };
    let tables = tables(visit);
    let state = form.text("state");
    let is_current = form.text(SEATING) == seating(&tables) || visit.is_unchanged_since(state);
    if is_current {
        let is_game =
            |table: &&TableState| table.table == usize::from(number) && table.players.len() == 2;
        let Some(table) = tables.iter().find(is_game) else { return no_game(number) };
        if table.has_result() {
            // The rules complete a slip, as when they score a fleet that was wiped out.
            let action = command.read(&visit.snapshot, Actor::Official).ok();
            let slip = action.and_then(|action| competition.slip(&action)).unwrap_or(slip);
            return Ok(if says_the_same(slip, table) {
                repeated(table)
            } else {
                to_correction(table, form)
            });
        }
    }
    check_doubts(visit, form, &command)?;
    let overruled = overruled_reports(visit, number, &command);
    let recorded = if is_current {
        visit.execute(command)?
    } else {
        visit.execute_as_seen(command, state, Write::Keep)?
    };
    let message = html! {
        p { "Recorded: " strong { (text::with_full_stop(&recorded.sentence)) } }
        (parts::effects(&recorded.effects))
        (overruled)
    };
    Ok(Outcome::Done(address("", &[]), message))
}

/// Sends a slip that looks wrong back once, with a box to tick if it is right.
fn check_doubts(visit: &Visit, form: &Fields, slip: &RecordInput) -> Result<(), FieldError> {
    let Ok(action) = slip.read(&visit.snapshot, Actor::Official) else { return Ok(()) };
    match visit.session.doubts(&visit.snapshot, Actor::Official, &action)?.first() {
        Some(doubt) if !form.has(SURE) => {
            let hint = "correct the slip, or tick this box and send it again";
            Err(Error::refused(doubt.message.clone(), hint)).for_field(SURE)
        }
        _ => Ok(()),
    }
}

fn no_game(table: u16) -> Handled {
    let message = format!("this round has no game at table {table}");
    Err(Error::refused(message, "check the table and the round on the slip")).for_field("table")
}

/// Mentions the table's waiting reports that say something else than the slip.
fn overruled_reports(visit: &Visit, table: u16, slip: &RecordInput) -> Markup {
    let snapshot = &visit.snapshot;
    let action = slip.read(snapshot, Actor::Official).unwrap_or_default();
    html! {
        @for (_, step, tally) in reported_tables(visit).filter(|&(other, ..)| other == usize::from(table)) {
            @let sentence = |action| query::describe_action(snapshot, Actor::Official, step, action).sentence;
            @for claim in tally.claims.values().filter(|claim| sentence(&claim.action) != sentence(&action)) {
                p {
                    strong { "A player had reported something else: " } (text::with_full_stop(&sentence(&claim.action)))
                    " Your slip is what counts."
                }
            }
        }
    }
}

fn says_the_same(slip: PaperSlip, table: &TableState) -> bool {
    let PaperSlip { scores, ending, winner, .. } = slip;
    if !ending.has_scores() {
        return table.scores.is_none()
            && table.winner.as_ref() == ending.winner().and_then(|seat| table.players.get(seat));
    }
    let winner = ending.winner().or(winner).unwrap_or(usize::from(scores[1] > scores[0]));
    // Only its margin shows that a recorded game ended with both fleets destroyed.
    let is_level = ending == SlipEnding::BothWipedOut || scores[0] == scores[1];
    table.scores == Some(scores)
        && table.winner.as_ref() == table.players.get(winner)
        && table.concession == matches!(ending, SlipEnding::Conceded(_))
        && (ending.winner().is_some() || is_level == (table.margin == Some(0)))
}

fn repeated(table: &TableState) -> Outcome {
    let message = html! {
        p {
            "Table " (table.table) " has this result already: "
            strong { (table.result_in_words().unwrap_or_default()) } ". The slip agrees, so there is nothing to enter."
        }
    };
    Outcome::Done(address("", &[]), message)
}

/// The address of the page that corrects a table's result, with these values filled in.
pub(in crate::ui::desk) fn correction_address(
    table: &TableState,
    typed: &[(&str, &str)],
) -> String {
    let place = format!("round:{}/table:{}", table.round, table.table);
    ruling::address_with(ruling::Verb::Amend, &place, typed)
}

/// Leads to the correction of a table's result, filled in with what was just typed.
fn to_correction(table: &TableState, form: &Fields) -> Outcome {
    let typed = fields::NAMES.map(|name| (name, form.text(name)));
    let number = table.table;
    let message = html! {
        p {
            "Nothing is recorded yet: table " (number) " already has a result in " strong { "round " (table.round) }
            ", and your slip differs from it. It says that " (table.result_in_words().unwrap_or_default()) ". "
            "Correct it below, or " a href="./" { "leave it as it is" } ". If your slip is from an earlier round, "
            a href=(address("results", &[("only", "results"), ("place", &format!("table {number}"))])) { "find it there" } "."
        }
    };
    Outcome::Done(correction_address(table, &typed), message)
}
