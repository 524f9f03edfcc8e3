//! Pages for a browser. They show what the ledger computes, and hold no rule.
//!
//! Markup is made only by maud, which escapes users' text. Scripts move that markup about.

mod board;
mod findings;
mod lanes;
mod parts;
mod replay;
mod report;
mod serve;
mod shell;

pub(crate) use report::report;
pub(crate) use serve::Server;
#[cfg(all(test, unix))]
pub(crate) use serve::fetch;
