//! Each side's credits or points, event by event.

use maud::{Markup, html};
use std::{collections::BTreeMap, ops::Range};

use crate::{
    projection::Projection,
    rules::picture::{Camp, Measure},
    ui::board::camp_class,
};

/// The height of the drawing, in its own units. It is stretched to fit, so its text is outside it.
const HEIGHT: f64 = 100.0;
const MAX_GRID_LINES: usize = 40;

#[derive(Default)]
pub(super) struct Chart {
    title: String,
    all_series: BTreeMap<Camp, Series>,
}

#[derive(Default)]
struct Series {
    name: String,
    /// The steps at which the value changed, with the new value.
    changes: Vec<(usize, i64)>,
}

impl Chart {
    pub(super) fn add_step(&mut self, step: usize, measure: Option<Measure>) {
        let Some(measure) = measure else { return };
        self.title = measure.title;
        for gauge in measure.readings {
            let series = self.all_series.entry(gauge.camp).or_default();
            if series.changes.last().is_none_or(|&(_, last)| last != gauge.value) {
                series.changes.push((step, gauge.value));
            }
            series.name = gauge.name;
        }
    }

    pub(super) fn draw(&self, projection: &Projection, part: &Range<usize>) -> Markup {
        let values =
            || self.all_series.values().flat_map(|series| &series.changes).map(|&(_, value)| value);
        let Some(most) = values().max() else { return html! {} };
        let least = values().min().unwrap_or(0).min(0);
        let most = most.max(1);
        let last = part.len().max(2) - 1;
        let y = |value: i64| HEIGHT * (most as f64 - value as f64) / (most as f64 - least as f64);
        let path = |series: &Series| {
            let steps =
                series.changes.iter().enumerate().map(|(index, &(step, value))| match index {
                    0 => format!("M{step} {:.1}", y(value)),
                    _ => format!("H{step}V{:.1}", y(value)),
                });
            steps.chain([format!("H{last}")]).collect::<String>()
        };
        let ends = projection.round_ends.iter().filter(|end| part.contains(end));
        let ends = Some(Vec::from_iter(ends.map(|end| end - part.start)))
            .filter(|ends| ends.len() <= MAX_GRID_LINES);
        let grid: String =
            ends.into_iter().flatten().map(|end| format!("M{end} 0V{HEIGHT}")).collect();
        html! {
            figure.card.chart {
                figcaption { h3 { (self.title) " over time" } }
                div.axis.soft.small { span { (most) } span { (least) } }
                svg viewBox=(format!("0 0 {last} {HEIGHT}")) preserveAspectRatio="none" role="img" aria-label=(format!("{} at each step", self.title)) {
                    path.grid d=(format!("M0 0H{last}M0 {HEIGHT}H{last}{grid}")) {}
                    @for (&camp, series) in &self.all_series { path.series.(camp_class(camp)) d=(path(series)) {} }
                    path.cursor d=(format!("M{last} 0V{HEIGHT}")) {}
                }
                p.key {
                    @for (&camp, series) in &self.all_series {
                        span {
                            svg viewBox="0 0 24 24" aria-hidden="true" { path.series.(camp_class(camp)) d="M0 12H24" {} }
                            (series.name) @if let Some((_, value)) = series.changes.last() { ": " (value) " at the end" }
                        }
                    }
                }
            }
        }
    }
}
