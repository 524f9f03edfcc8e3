//! Pages for a browser. They show what the ledger computes, and hold no rule.
//!
//! Markup is made only by maud, which escapes users' text. Scripts move that markup about.

mod board;
mod desk;
mod findings;
mod lanes;
mod parts;
mod replay;
mod report;
mod shell;

pub(crate) use desk::Server;
#[cfg(all(test, unix))]
pub(crate) use desk::fetch;
pub(crate) use report::report;
