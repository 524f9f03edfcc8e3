//! Each side's credits or points, event by event.

use maud::{Markup, html};

use crate::{projection::Projection, rules::picture::Measure};

/// The drawing is stretched to fit, so its text is outside it.
const HEIGHT: f64 = 100.0;
const MAX_GRID_LINES: usize = 40;

#[derive(Default)]
pub(super) struct Chart {
    title: &'static str,
    lines: [Line; 2],
}

#[derive(Default)]
struct Line {
    name: String,
    /// The steps at which the value changed, with the new value.
    changes: Vec<(usize, i64)>,
}

impl Chart {
    pub(super) fn note(&mut self, step: usize, measure: Option<Measure>) {
        let Some(measure) = measure else { return };
        self.title = measure.title;
        for (line, gauge) in self.lines.iter_mut().zip(measure.readings) {
            let Some(gauge) = gauge else { continue };
            if line.changes.last().is_none_or(|&(_, last)| last != gauge.value) {
                line.changes.push((step, gauge.value));
            }
            line.name = gauge.name;
        }
    }

    pub(super) fn draw(&self, projection: &Projection) -> Markup {
        let values = || self.lines.iter().flat_map(|line| &line.changes).map(|&(_, value)| value);
        let Some(most) = values().max() else { return html! {} };
        let (least, most) = (values().min().unwrap_or(0).min(0), most.max(1));
        let last = projection.judgements.len().max(2) - 1;
        let y = |value: i64| HEIGHT * (most as f64 - value as f64) / (most as f64 - least as f64);
        let path = |line: &Line| {
            let steps = line.changes.iter().enumerate().map(|(at, &(step, value))| match at {
                0 => format!("M{step} {:.1}", y(value)),
                _ => format!("H{step}V{:.1}", y(value)),
            });
            steps.chain([format!("H{last}")]).collect::<String>()
        };
        let ends = Some(&projection.round_ends).filter(|ends| ends.len() <= MAX_GRID_LINES);
        let grid: String =
            ends.into_iter().flatten().map(|end| format!("M{end} 0V{HEIGHT}")).collect();
        let lines = || (0..).zip(&self.lines).filter(|(_, line)| !line.changes.is_empty());
        html! {
            figure.card.chart {
                figcaption { h3 { (self.title) " over time" } }
                div.axis.soft.small { span { (most) } span { (least) } }
                svg viewBox=(format!("0 0 {last} {HEIGHT}")) preserveAspectRatio="none" role="img" aria-label=(format!("{} at each step", self.title)) {
                    path.grid d=(format!("M0 0H{last}M0 {HEIGHT}H{last}{grid}")) {}
                    @for (side, line) in lines() { path class=(format!("series-{side}")) d=(path(line)) {} }
                    path.cursor d=(format!("M{last} 0V{HEIGHT}")) {}
                }
                p.key {
                    @for (side, line) in lines() {
                        span {
                            svg viewBox="0 0 24 24" aria-hidden="true" { path class=(format!("series-{side}")) d="M0 12H24" {} }
                            (line.name) @if let Some((_, value)) = line.changes.last() { ": " (value) " at the end" }
                        }
                    }
                }
            }
        }
    }
}
