//! Text for a terminal. Colour is stripped on the way out unless it is one.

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

#[derive(Default)]
pub(super) struct Page(String);

impl Page {
    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn line(&mut self, text: impl Display) {
        self.0 += &format!("{text}\n");
    }

    /// After an empty line, unless it is the first.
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
        self.indented(
            depth,
            rows.iter().map(|row| {
                row.as_ref().iter().enumerate().map(pad).collect::<String>().trim_end().to_owned()
            }),
        );
    }

    /// An event's id and text, and anything unusual about it.
    pub(super) fn event(&mut self, depth: usize, summary: &EventSummary) {
        let behalf = if summary.on_behalf {
            paint(DIM, format_args!("  (signed by {})", summary.signer))
        } else {
            String::new()
        };
        let mark = if summary.verdict == Verdict::Applied {
            String::new()
        } else {
            format!("  {}", paint(WARNING, format_args!("[{}]", summary.verdict.word())))
        };
        self.indented(
            depth,
            [format!(
                "{}  {}{mark}{behalf}",
                paint(DIM, summary.id.short()),
                text::abridged(&summary.action)
            )],
        );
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
        self.indented(depth, (more > 0).then(|| format!("and {}", text::count(more, "other"))));
    }
}

/// What replaced an event, and why it was refused.
pub(super) fn disposition(summary: &EventSummary) -> impl Iterator<Item = String> {
    let ruling = summary
        .ruled_by
        .filter(|_| summary.replaced_by.is_empty())
        .map(|ruling| format!("by ruling {}", ruling.short()));
    let by = summary.ruled_by.unwrap_or_default().short();
    let replacements =
        summary.replaced_by.iter().map(move |line| format!("ruling {by} made it: {line}"));
    ruling.into_iter().chain(replacements).chain(
        summary.refusal.iter().map(|refusal| format!("{} [{}]", refusal.message, refusal.code)),
    )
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
