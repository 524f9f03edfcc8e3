//! Answers to people's questions about a projection. These types are the JSON output: keys may be
//! added, never renamed or removed.

mod changes;
mod conflict;
mod correction;
mod describe;
mod diff;
mod finding;
mod log;
mod next;
mod notes;
mod open;
mod point;
mod seals;
mod state;
mod story;
mod summary;
mod verified;

pub(crate) use changes::{Change, changes};
pub(crate) use conflict::Side;
pub(crate) use correction::{Correction, Treatment};
pub(crate) use describe::{EventSummary, spell, time};
pub(crate) use diff::{Diff, Difference};
pub(crate) use finding::{Finding, Kind};
pub(crate) use log::{EventDetail, LogLine};
pub(crate) use next::{actors, advice, needs_players};
pub(crate) use point::{Point, View, find_event, names_a_place};
pub(crate) use state::{Pending, StateReport, pending};
pub(crate) use story::Story;
pub(crate) use summary::{Audit, Summary};
pub(crate) use verified::Verified;
