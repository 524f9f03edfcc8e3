//! What a ruleset wants drawn. It knows no markup: `web/board` does the drawing.

/// The board at one moment.
#[derive(Default)]
pub(crate) struct Picture {
    /// What the chart over time plots.
    pub(crate) measure: Option<Measure>,
}

/// One figure for each side, such as its credits.
pub(crate) struct Measure {
    pub(crate) title: &'static str,
    pub(crate) readings: [Option<Gauge>; 2],
}

pub(crate) struct Gauge {
    pub(crate) name: String,
    pub(crate) value: i64,
}
