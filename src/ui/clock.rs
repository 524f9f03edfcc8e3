//! A round's clock. The page holds only when time is up, and `clock.js` counts down to that.

use maud::{Markup, html};

use crate::{projection::Snapshot, text};

/// The clock of the whole hall, with every table that has extra time.
pub(super) fn of_hall(snapshot: &Snapshot) -> Markup {
    let Some(clock) = snapshot.game().competition().and_then(|competition| competition.clock())
    else {
        return html! {};
    };
    html! {
        p.clock {
            (countdown(clock.ends_at))
            @for &table in clock.extra_minutes.keys() { " " small { "Table " (table) ": " (countdown(clock.ends_at_table(table))) } }
        }
    }
}

/// The clock of one table, with its extra time.
pub(super) fn of_table(snapshot: &Snapshot, table: usize) -> Markup {
    let Some(clock) = snapshot.game().competition().and_then(|competition| competition.clock())
    else {
        return html! {};
    };
    html! {
        p.clock {
            (countdown(clock.ends_at_table(table)))
            @if let Some(minutes) = clock.extra_minutes.get(&table) { " " small { (format!("with {minutes:+} min for your table")) } }
        }
    }
}

fn countdown(ends_at: i64) -> Markup {
    html! { span role="timer" data-ends-at=(ends_at) { "Until " (text::time_in_words(ends_at)) } }
}
