//! Answers to people's questions about a projection. These types are the JSON output: keys may be
//! added, never renamed or removed.

mod changes;
pub(crate) mod competition;
mod conflict;
mod correction;
mod decision;
mod describe;
mod devices;
mod diff;
mod finding;
mod log;
mod next;
mod notes;
mod open;
mod past;
mod point;
mod replay;
mod results;
mod revived;
mod seals;
pub(crate) mod season;
mod sentences;
mod state;
mod summary;
mod take_backs;
mod verified;

pub(crate) use changes::{VerdictChange, changes};
pub(crate) use conflict::ConflictSide;
pub(crate) use correction::{Correction, Treatment};
pub(crate) use decision::decision;
pub(crate) use describe::{EventSummary, script_line};
pub(crate) use devices::DeviceUse;
pub(crate) use diff::{Diff, Difference};
pub(crate) use finding::{Finding, FindingKind};
pub(crate) use log::{EventDetail, EventKind, LogLine};
pub(crate) use next::{actors, advice, needs_players};
pub(crate) use past::{
    PastAction, Substitute, current_play, first_part_of, is_counted_result, lead, replacement,
    summaries_in_context, with_carriers,
};
pub(crate) use point::{Perspective, Point, find_event, is_in_tail, names_a_place, node_of};
pub(crate) use replay::ReplayReport;
pub(crate) use results::{Found, Only, ResultRow, RowStanding, Search, search};
pub(crate) use sentences::{
    chat_line, describe_action, describe_event, describe_next, describe_node, describe_play,
};
pub(crate) use state::{PendingResult, StateReport, pending};
pub(crate) use summary::{Audit, AuditSummary};
pub(crate) use take_backs::{
    can_withdraw, confirmations_of, is_sealed, last_action_of, own_other_reports, take_backs_for,
};
pub(crate) use verified::Verified;
