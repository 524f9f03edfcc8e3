//! Text for a terminal. Its colours are stripped if it is printed to anything else.

use std::{fmt::Display, io::Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::{
    projection::Verdict,
    query::EventSummary,
    text::{self, plain},
};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub(super) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A command's output, built line by line.
#[derive(Default)]
pub(super) struct Page(String);

impl Page {
    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn line(&mut self, text: impl Display) {
        self.0 += &format!("{text}\n");
    }

    /// Adds a bold line, after an empty one unless it is the first.
    pub(super) fn heading(&mut self, text: impl Display) {
        self.gap();
        self.line(paint(BOLD, text));
    }

    pub(super) fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub(super) fn indented<T: Display>(
        &mut self,
        depth: usize,
        lines: impl IntoIterator<Item = T>,
    ) {
        for line in lines {
            self.line(format_args!("{:depth$}{line}", ""));
        }
    }

    /// Aligned columns. A row's last cell may be as long as it likes.
    pub(super) fn table<R: AsRef<[String]>>(
        &mut self,
        depth: usize,
        rows: impl IntoIterator<Item = R>,
    ) {
        let rows: Vec<R> = rows.into_iter().collect();
        let mut widths: Vec<usize> = Vec::new();
        for row in &rows {
            for (column, cell) in row.as_ref().iter().enumerate().rev().skip(1) {
                widths.resize(widths.len().max(column + 1), 0);
                widths[column] = widths[column].max(cell.width());
            }
        }
        let pad = |(column, cell): (usize, &String)| match widths.get(column) {
            Some(0) | None => cell.clone(),
            Some(width) => format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width()) + 2)),
        };
        for row in &rows {
            let line: String = row.as_ref().iter().enumerate().map(pad).collect();
            self.indented(depth, [line.trim_end()]);
        }
    }

    /// An event's id and text, and anything unusual about it.
    pub(super) fn event(&mut self, depth: usize, summary: &EventSummary) {
        let behalf = if summary.on_behalf {
            paint(DIM, format_args!("  (signed by {})", summary.signer))
        } else {
            String::new()
        };
        let verdict = if summary.verdict == Verdict::Applied {
            String::new()
        } else {
            format!("  {}", paint(WARNING, format_args!("[{}]", summary.verdict.word())))
        };
        self.event_with_note(depth, summary, &format!("{verdict}{behalf}"));
    }

    /// An event's id and text followed by `note`, and below them what became of it.
    pub(super) fn event_with_note(&mut self, depth: usize, summary: &EventSummary, note: &str) {
        let id = paint(DIM, summary.id.short());
        self.indented(depth, [format!("{id}  {}{note}", text::abridged(&summary.action))]);
        self.indented(depth + 12, disposition(summary));
    }

    /// The first few of many events.
    pub(super) fn events<'a>(
        &mut self,
        depth: usize,
        summaries: impl ExactSizeIterator<Item = &'a EventSummary>,
    ) {
        const MAX_SHOWN: usize = 12;
        let more = summaries.len().saturating_sub(MAX_SHOWN);
        summaries.take(MAX_SHOWN).for_each(|summary| self.event(depth, summary));
        self.and_others(depth, more);
    }

    /// Says how many were left out of a list, if any were.
    pub(super) fn and_others(&mut self, depth: usize, count: usize) {
        if count > 0 {
            self.indented(depth, [format!("and {}", text::count(count, "other"))]);
        }
    }
}

/// What replaced an event, and why it was refused.
pub(super) fn disposition(summary: &EventSummary) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(ruling) = summary.ruled_by.map(|ruling| ruling.short()) {
        if summary.replaced_by.is_empty() {
            lines.push(format!("by ruling {ruling}"));
        }
        for action in &summary.replaced_by {
            lines.push(format!("ruling {ruling} made it: {action}"));
        }
    }
    if let Some(refusal) = &summary.refusal {
        lines.push(format!("{} [{}]", refusal.message, refusal.code));
    }
    lines
}

/// Prints help, or clap's complaint in the form of every other error. Gives the exit status.
pub(super) fn print_usage(usage: &clap::Error, out: &mut dyn Write, err: &mut dyn Write) -> u8 {
    if !usage.use_stderr() {
        let _ = write!(out, "{}", usage.render().ansi()).and_then(|()| out.flush());
        return 0;
    }
    let text: String = usage.to_string().lines().map(|line| plain(line) + "\n").collect();
    let _ = match text.strip_prefix("error:") {
        Some(text) => {
            let text =
                text.trim_end().trim_end_matches("For more information, try '--help'.").trim_end();
            writeln!(
                err,
                "{}{text}\n{} add --help for the flags, with examples",
                paint(BAD, "Error:"),
                paint(WARNING, "Hint:")
            )
        }
        None => write!(err, "{text}"),
    };
    2
}
