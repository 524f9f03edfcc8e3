//! What a ruleset wants drawn. It knows no markup: `ui::board` does the drawing.

use super::Side;

/// The board at one moment.
#[derive(Default)]
pub(crate) struct Picture {
    /// What the chart over time plots.
    pub(crate) measure: Option<Measure>,
    /// The parts of the board, from the top down.
    pub(crate) panels: Vec<Panel>,
}

/// One figure for each side, such as its credits.
pub(crate) struct Measure {
    pub(crate) title: String,
    pub(crate) readings: Vec<Gauge>,
}

/// One side's value in a [`Measure`].
pub(crate) struct Gauge {
    pub(crate) camp: Camp,
    pub(crate) name: String,
    pub(crate) value: i64,
}

/// One part of a [`Picture`].
pub(crate) enum Panel {
    /// A title that begins a game within the game.
    Heading(String),
    Scores(Vec<Score>),
    /// Labelled values.
    Facts(Vec<(&'static str, String)>),
    Map(Map),
    PlayArea(PlayArea),
    Forces(Vec<Force>),
    Matches(Matches),
    /// The rounds in order. Each two matches feed one of the next round.
    Bracket(Vec<Matches>),
    Table(DataTable),
}

/// A side's number, from 0, which gives it its colour and shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Camp(pub(crate) usize);

impl From<Side> for Camp {
    fn from(side: Side) -> Self {
        Self(side as usize)
    }
}

/// How one side is doing.
pub(crate) struct Score {
    pub(crate) camp: Camp,
    pub(crate) name: String,
    pub(crate) value: i64,
    /// What is counted, such as "planets".
    pub(crate) unit: String,
    /// The value that wins.
    pub(crate) goal: Option<u32>,
    pub(crate) tags: Vec<String>,
    pub(crate) note: String,
    pub(crate) has_won: bool,
}

/// Sites, and the lanes between them.
pub(crate) struct Map {
    pub(crate) title: &'static str,
    pub(crate) sites: Vec<Site>,
    /// The two ends of each lane, as indexes into `sites`.
    pub(crate) lanes: Vec<[usize; 2]>,
    pub(crate) layout: Layout,
    pub(crate) regions: Vec<String>,
    pub(crate) legend: Vec<(Symbol, String)>,
    /// What the sites' captions mean.
    pub(crate) key: &'static str,
}

/// Where a map's sites are drawn. A place is measured in cells that hold one site.
pub(crate) enum Layout {
    /// The lanes decide.
    ByLanes,
    /// Each site's place. The map may be turned on its side to fit a phone.
    Turnable(Vec<[f32; 2]>),
    /// Each site's place, on a map that must look as its maker drew it.
    Fixed(Vec<[f32; 2]>),
}

/// A place on a [`Map`].
pub(crate) struct Site {
    /// Its name, as actions spell it.
    pub(crate) name: String,
    /// A few characters under the name.
    pub(crate) caption: String,
    /// Everything about it in words, for a tooltip or a screen reader.
    pub(crate) description: String,
    /// Its region, as an index into [`Map::regions`].
    pub(crate) region: Option<usize>,
    pub(crate) symbols: Vec<Symbol>,
}

/// A small shape on or beside a [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// Held in strength.
    Major(Camp),
    Minor(Camp),
    /// Held, but how is a secret.
    Hidden(Camp),
    Fleet(Camp),
    /// Closed to both sides.
    Barred,
    /// Being fought over.
    Battle,
    /// What the site gives its holder, by its initial.
    Asset(char),
}

/// A play area. Y runs away from the near edge, which is drawn at the bottom.
pub(crate) struct PlayArea {
    pub(crate) size: [u16; 2],
    /// The part of its length in which things are set up.
    pub(crate) setup: [u16; 2],
    /// Whose the near edge is, and whose the far one.
    pub(crate) edges: Option<[(Camp, String); 2]>,
    pub(crate) caption: String,
    pub(crate) markers: Vec<Marker>,
}

/// An object on a play area.
pub(crate) struct Marker {
    pub(crate) name: String,
    pub(crate) position: Option<[u16; 2]>,
    pub(crate) kind: MarkerKind,
}

#[derive(Clone, Copy)]
pub(crate) enum MarkerKind {
    /// A side's objective token, with its number.
    Token(Camp, usize),
    Rock,
    Cloud,
    Structure,
}

/// What one player has.
pub(crate) struct Force {
    pub(crate) camp: Option<Camp>,
    pub(crate) name: String,
    pub(crate) caption: String,
    /// Each value with what it counts.
    pub(crate) figures: Vec<(String, String)>,
    pub(crate) tags: Vec<String>,
    /// Units that belong together, such as a deck.
    pub(crate) groups: Vec<Vec<Unit>>,
}

/// One piece of a [`Force`].
#[derive(Default)]
pub(crate) struct Unit {
    pub(crate) name: String,
    pub(crate) detail: String,
    /// Whether it is a ship or a main character, and not an escort.
    pub(crate) is_major: bool,
    pub(crate) cost: Option<u32>,
    /// What is left, and of how much.
    pub(crate) health: Option<[u32; 2]>,
    pub(crate) tags: Vec<UnitTag>,
}

/// A tag on a [`Unit`].
#[derive(PartialEq, Eq)]
pub(crate) enum UnitTag {
    Destroyed,
    Harm(String),
    /// A state that may be good or bad.
    Condition(String),
    Honour(&'static str),
    /// It has acted, or is off the table.
    Idle(&'static str),
    Busy(&'static str),
}

/// A titled group of matches, such as one round.
pub(crate) struct Matches {
    pub(crate) title: String,
    pub(crate) matches: Vec<Match>,
}

#[derive(Default)]
pub(crate) struct Match {
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) contenders: Vec<Contender>,
    /// It is being played.
    pub(crate) is_open: bool,
}

/// One player of a [`Match`].
#[derive(Default)]
pub(crate) struct Contender {
    pub(crate) camp: Option<Camp>,
    pub(crate) name: String,
    pub(crate) detail: String,
    pub(crate) score: Option<u32>,
    pub(crate) has_won: bool,
}

#[derive(Clone)]
pub(crate) struct DataTable {
    pub(crate) title: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<String>>,
    /// It is for looking things up, and starts out closed.
    pub(crate) is_folded: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Column {
    Text(&'static str),
    Number(&'static str),
}

/// Joins the parts that are not empty.
pub(super) fn phrase<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, between: &str) -> String {
    let mut whole = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        whole.push_str(if whole.is_empty() { "" } else { between });
        whole.push_str(part.as_ref());
    }
    whole
}
