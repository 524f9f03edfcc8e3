//! One line on the terminal that shows work which has gone on for a second.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use crate::progress::{self, Progress};

const FIRST_DRAW_DELAY: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

struct Meter {
    /// When it may next be drawn.
    due: Option<Instant>,
    /// How much of the line it has used.
    width: usize,
}

static METER: Mutex<Meter> = Mutex::new(Meter { due: None, width: 0 });

pub(super) fn install() {
    if io::stderr().is_terminal() {
        progress::watch(show);
    }
}

fn show(progress: Option<Progress>) {
    let mut meter = METER.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    let is_due = now >= *meter.due.get_or_insert(now + FIRST_DRAW_DELAY);
    let line = match progress {
        None if meter.width > 0 => String::new(),
        Some(Progress { label, total: 0, .. }) if is_due => format!("{label}..."),
        Some(Progress { label, done, total }) if is_due => {
            format!("{label}: {}%", (100 * done / total).min(100))
        }
        _ => return,
    };
    // Spaces wipe the old line on any terminal, with or without escape codes.
    let _ = write!(io::stderr(), "\r{line:width$}\r", width = meter.width);
    *meter = Meter {
        due: Some(now + if line.is_empty() { Duration::ZERO } else { REDRAW_INTERVAL }),
        width: line.len(),
    };
}
