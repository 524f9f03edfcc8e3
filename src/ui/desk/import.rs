//! A tournament's results from another program's file: asked about, previewed, and then signed.

use maud::{Markup, html};

use super::{
    Handled, Outcome,
    field::{Choice, FormField, Input},
    flash::{FieldError, Flash, FlashContent, ForField},
    form::{Form, PageContext},
    frame,
    request::{Fields, Reply, address},
    visit::Visit,
};
use crate::{
    app::{ImportResults, Write},
    error::{Ambiguity, Error, Field, Result},
    event::Actor,
    import::results::read_results,
    query::competition,
    rules::competition::{Imported, TableState, Winner},
    text::{self, count},
};

const PREVIEW: &str = "preview-import";
/// How many of the standings a preview shows.
const LEADERS: usize = 8;

pub(super) fn page(visit: &Visit, context: &PageContext) -> Result<Reply> {
    competition::of(&visit.snapshot)?;
    let flash = context.flash().filter(|_| context.typed(PREVIEW).is_some());
    let content = match flash.map(|flash| (flash, &flash.content)) {
        _ if !visit.may_act(Actor::Official) => {
            html! { p.card { "Only the organizer or a judge can import results." } }
        }
        Some((flash, FlashContent::Preview(preview))) => review(context, flash, preview),
        Some((flash, FlashContent::Refused(FieldError { error, .. })))
            if !error.ambiguities().is_empty() =>
        {
            questions(context, flash, error.ambiguities())
        }
        _ => file_card(context),
    };
    Ok(frame::page(visit, context, content))
}

fn file_card(context: &PageContext) -> Markup {
    let fields = [
        FormField::new("files", "File", Input::Files)
            .help("A spreadsheet (xlsx or CSV), a Cryodex export or a T4 report"),
        FormField::new("text", "Or paste the rows", Input::Lines(4))
            .help("With their headings, such as Round, Player 1, Score 1, Player 2, Score 2"),
    ];
    html! {
        section #actions.card.stack.tight.narrow.drop tabindex="-1" {
            h2 { "Import results" }
            p {
                "Bring in a whole tournament, or this round's results. New players are added, and "
                "what is here already is skipped. You see it all before anything is recorded."
            }
            (Form::new(PREVIEW, "Review").ask(fields).draw(context))
        }
    }
}

/// The form that follows the one in `flash`, with its file and the answers so far.
fn continuing(form: Form, flash: &Flash) -> Form {
    let upload = flash.typed.get("upload").map_or_else(|| flash.number.to_string(), String::from);
    let fields = [Field::IMPORTED_EVENT, Field::IMPORTED_WINNER].into_iter();
    let answers = fields.flat_map(|field| answers(&flash.typed, field).map(move |a| (field, a)));
    answers.fold(form.hide("upload", upload), |form, (field, answer)| form.hide(field.0, answer))
}

/// The answers for `field`: those carried over, and those just chosen.
fn answers(form: &Fields, field: Field) -> impl Iterator<Item = &str> {
    form.all(field.0).chain(form.keyed(field.0).map(|(_, answer)| answer))
}

fn questions(context: &PageContext, flash: &Flash, ambiguities: &[Ambiguity]) -> Markup {
    let field = |(index, ambiguity): (usize, &Ambiguity)| {
        let choices = ambiguity.answers.iter().map(|one| Choice::new(&one.value, &one.label));
        let name = format!("{}={}-{index}", ambiguity.field.0, flash.number);
        FormField::new(name, &ambiguity.question, Input::One(choices.collect())).required()
    };
    let form = continuing(Form::new(PREVIEW, "Review"), flash);
    html! {
        section #actions.card.stack.tight.narrow tabindex="-1" {
            h2 { "Import results" }
            (form.ask(ambiguities.iter().enumerate().map(field)).draw(context))
            p { a href="import" { "Choose another file" } }
        }
    }
}

fn review(context: &PageContext, flash: &Flash, preview: &Markup) -> Markup {
    let sign = continuing(Form::new("import", "Record these results"), flash)
        .hide("previewed", flash.typed.text("state"));
    html! {
        section #preview.card.stack.tight.narrow tabindex="-1" {
            h2 { "Check, then sign" }
            (preview)
            p.soft.small { "Nothing is recorded yet." }
            (sign.draw(context))
            p { a href="import" { "Choose another file" } }
        }
    }
}

/// The name and the bytes of the one file or pasted text.
fn upload(form: &Fields) -> Result<(String, &[u8])> {
    match (&form.files[..], form.get("text")) {
        ([(name, bytes)], None) => Ok((text::plain(name), bytes)),
        ([], Some(text)) => Ok(("the pasted rows".into(), text.as_bytes())),
        ([], None) => Err(Error::usage("no file is chosen", "pick one, or paste its rows")),
        _ => Err(Error::usage(
            "there is more than one file, or a file and pasted rows",
            "import one at a time",
        )),
    }
}

/// Imports in the state that the digest `seen` names, and describes what came of it.
fn execute(
    visit: &mut Visit,
    form: &Fields,
    seen: &str,
    write: Write,
) -> Result<(Imported, Markup)> {
    let too_old = || Error::refused("that took too long", "pick the file again");
    let earlier = form
        .get("upload")
        .map(|number| visit.flashes.and_then(|flashes| flashes.get(number)).ok_or_else(too_old));
    let earlier = earlier.transpose()?;
    let (name, bytes) = upload(earlier.as_ref().map_or(form, |flash| &flash.typed))?;
    let (results, warnings) =
        read_results(&name, bytes, answers(form, Field::IMPORTED_EVENT).next())?;
    let winners: Vec<_> = answers(form, Field::IMPORTED_WINNER).filter_map(Winner::read).collect();
    let findings = |visit: &Visit| -> Vec<String> {
        let findings = visit.snapshot.game().findings(visit.snapshot.roster());
        findings.into_iter().map(|finding| finding.message).collect()
    };
    let known = findings(visit);
    let import = ImportResults { file_name: &name, results: &results, winners: &winners };
    let imported = visit.execute_as_seen(import, seen, write)?;
    let mut doubts = findings(visit);
    doubts.retain(|doubt| !known.contains(doubt));
    let summary = html! {
        @for warning in &warnings { div.notice { (frame::error_message(warning)) } }
        (summary(&imported, &doubts))
    };
    Ok((imported, summary))
}

fn summary(imported: &Imported, doubts: &[String]) -> Markup {
    html! {
        @if !imported.players.is_empty() {
            p { (count(imported.players.len(), "new player")) ": " (text::with_full_stop(&text::list(&imported.players, "and"))) }
        }
        ul { @for round in &imported.rounds { li { (round.describe()) } } }
        @if !imported.readings.is_empty() {
            h3 { "Not decided by the scores alone" }
            ul { @for reading in &imported.readings { li { (text::with_full_stop(reading)) } } }
        }
        @if !doubts.is_empty() {
            div.notice.stack.tight {
                h3 { "Check these" }
                ul { @for doubt in doubts { li { (text::with_full_stop(doubt)) } } }
                p.small { "The audit keeps them for an official to look at." }
            }
        }
    }
}

fn game(table: &TableState) -> String {
    match (&table.players[..], table.scores, &table.winner) {
        ([first, second], Some([a, b]), Some(winner)) => {
            format!("{first} {a}, {second} {b}: {winner} wins")
        }
        ([first, second], ..) => table
            .result_in_words()
            .unwrap_or_else(|| format!("{first} against {second}: no result")),
        (alone, ..) => format!("{} has a bye", alone.concat()),
    }
}

pub(super) fn preview(visit: &mut Visit, form: &Fields) -> Handled {
    let (imported, summary) = match execute(visit, form, form.text("state"), Write::DryRun) {
        Err(error) if !error.ambiguities().is_empty() => {
            return Err(error.with_details(Vec::<String>::new()).into());
        }
        other => other.for_field(if form.has("text") { "text" } else { "files" })?,
    };
    if imported.events == 0 {
        let message = html! { p { "Nothing is new: all of it is recorded already." } };
        return Ok(Outcome::Done(address("import", &[]), message));
    }
    let competition = competition::of(&visit.snapshot)?;
    let standings = competition.standings(competition.round_count(), visit.snapshot.roster());
    Ok(Outcome::Preview(html! {
        (summary)
        details.extras {
            summary { "Every game of these rounds" }
            @for round in &imported.rounds {
                h4 { "Round " (round.round) }
                ul { @for table in competition.pairings(round.round as usize, visit.snapshot.roster()) { li { (game(&table)) } } }
            }
        }
        h3 { "The lead afterwards" }
        table {
            thead { tr { th.number { "Place" } th { "Player" } th.number { "Points" } } }
            tbody {
                @for standing in standings.iter().take(LEADERS) {
                    tr { td.number { (standing.rank) } th scope="row" { (standing.name) } td.number { (standing.points) } }
                }
            }
        }
    }))
}

pub(super) fn import(visit: &mut Visit, form: &Fields) -> Handled {
    let (_, summary) = execute(visit, form, form.text("previewed"), Write::Keep)?;
    Ok(Outcome::Done(address("", &[]), html! { p { strong { "Imported." } } (summary) }))
}
