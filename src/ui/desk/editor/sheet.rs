//! One step's questions, and its map to tap on.

use maud::{Markup, html};

use crate::{
    rules::editor::{Canvas, Entry, EntryKind, Press, Sheet, Spot},
    ui::{
        board,
        desk::{
            field::{FormField, Input},
            form::PageContext,
            request::Fields,
        },
    },
};

/// What the name of each entry's field starts with.
pub(super) const ANSWER: &str = "answer";
/// The names of the buttons that are part of a sheet.
const SPOT: &str = "spot";
const GROUP_BUTTON: &str = "group";
/// The pixels for one unit of a canvas. A spot takes up two units each way.
const UNIT: i32 = 36;
/// The size of a spot's button, in pixels.
const BUTTON: [i32; 2] = [64, 48];

pub(super) fn pressed(form: &Fields) -> Option<Press> {
    if form.has(GROUP_BUTTON) {
        return Some(Press::GroupButton);
    }
    let (x, y) = form.text(SPOT).split_once(',')?;
    Some(Press::Spot([x.parse().ok()?, y.parse().ok()?]))
}

pub(super) fn draw(sheet: &Sheet, form: &str, context: &PageContext) -> Markup {
    let typed = context.typed(form);
    html! {
        p.soft { (sheet.note) }
        @if let Some(canvas) = &sheet.canvas { (draw_canvas(canvas)) }
        @for group in &sheet.groups {
            fieldset.card.entries {
                legend { (group.title) }
                @for entry in &group.entries { (field(entry).draw(form, typed, None)) }
                @if let Some(text) = group.button { button name=(GROUP_BUTTON) value="yes" { (text) } }
            }
        }
    }
}

fn field(entry: &Entry) -> FormField {
    let input = match &entry.kind {
        EntryKind::Text => Input::Text(Vec::new()),
        EntryKind::Prose => Input::Lines(3),
        EntryKind::Number => Input::Number,
        EntryKind::Switch => Input::Switch,
        EntryKind::Choice(choices) => Input::One(choices.clone()),
    };
    let field = FormField::new(format!("{ANSWER}={}", entry.key), &entry.label, input);
    FormField { values: entry.value.iter().cloned().collect(), ..field }
}

/// Each spot is a button of the form, so a tap also sends what was typed.
fn draw_canvas(canvas: &Canvas) -> Markup {
    let along = |axis: usize| canvas.spots.iter().map(move |spot| i32::from(spot.place[axis]));
    let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let pixel = |axis: usize, at: i32| (at - least[axis] + 1) * UNIT;
    let centre = |spot: &Spot| [0, 1].map(|axis| pixel(axis, spot.place[axis].into()));
    let [width, height] = [0, 1].map(|axis| pixel(axis, along(axis).max().unwrap_or(0)) + UNIT);
    let lanes = canvas
        .lanes
        .iter()
        .filter_map(|&[a, b]| Some([centre(canvas.spots.get(a)?), centre(canvas.spots.get(b)?)]));
    html! {
        div.card.canvas { svg width=(width) height=(height) role="group" aria-label="The map" {
            @for [[x1, y1], [x2, y2]] in lanes { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} }
            @for spot in &canvas.spots {
                @let [x, y] = centre(spot);
                foreignObject x=(x - BUTTON[0] / 2) y=(y - BUTTON[1] / 2) width=(BUTTON[0]) height=(BUTTON[1]) {
                    (draw_spot(spot))
                }
            }
        } }
    }
}

fn draw_spot(spot: &Spot) -> Markup {
    let [x, y] = spot.place;
    let value = format!("{x},{y}");
    html! {
        @match &spot.name {
            Some(name) => {
                button.spot.(spot.camp.map_or("no-camp".into(), board::camp_class)) name=(SPOT) value=(value)
                    aria-pressed=(spot.is_selected) { (name) }
            }
            None => {
                button.spot.free name=(SPOT) value=(value) aria-label={ "Add one at " (value) } { "+" }
            }
        }
    }
}
