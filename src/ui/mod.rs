//! Pages for a browser. They show what the ledger computes, and hold no rule.
//!
//! Markup is made only by maud, which escapes users' text. Scripts move that markup about.

pub(crate) mod assets;
mod board;
mod clock;
mod description;
mod desk;
mod events;
mod findings;
mod lanes;
mod parts;
mod pending;
mod qr;
mod replay;
mod report;
mod season;
mod shell;
mod standings_picture;

#[cfg(target_arch = "wasm32")]
pub(crate) use desk::ServingRoom;
#[cfg(test)]
pub(crate) use desk::plain_error;
pub(crate) use desk::{
    Desk, Fields, Host, HostKind, MAX_UPLOAD_BYTES, NewDestination, Reply, Request, bare_failure,
    decode_segment, segment, too_large,
};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desk::{LastOpening, Network, OpenRoom, Rooms};
pub(crate) use report::report;
pub(crate) use season::season_page;
pub(crate) use standings_picture::standings_picture;
