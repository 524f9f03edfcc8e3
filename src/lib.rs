//! A tabletop campaign as a signed, hash-chained, append-only log. Devices record offline, merge
//! by file, and always reach the same state.
//!
//! ```
//! use warlog::{Home, Ledger};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let folder = tempfile::tempdir()?;
//! let laptop = Home::at(folder.path().join("laptop"));
//! let phone = Home::at(folder.path().join("phone"));
//!
//! let mut ours = Ledger::init(folder.path().join("ours"), &laptop, "conquest", "mode = 'full'")?;
//! ours.add_player(&laptop, "bob", Some(&phone.public_key()?))?;
//!
//! let mut theirs = Ledger::join(folder.path().join("theirs"), &ours.export()?)?;
//! theirs.record(&phone, "bob: enlist empire --deck Vader --deck Boba --deck Maul")?;
//!
//! let refusal = theirs.record(&phone, "bob: move Kamino").unwrap_err();
//! assert_eq!(refusal.code(), Some("conquest/not-now"));
//!
//! assert_eq!(ours.merge(&theirs.export()?)?, 1);
//! assert_eq!(ours.state()?.digest(), theirs.state()?.digest());
//! # Ok(())
//! # }
//! ```

#![forbid(unsafe_code)]
#![cfg_attr(not(test), warn(clippy::unwrap_used, clippy::expect_used, clippy::panic))]
#![cfg_attr(
    target_arch = "wasm32",
    expect(
        dead_code,
        unused_imports,
        reason = "only the command line calls some of the core; the native build finds unused code"
    )
)]

mod app;
#[cfg(target_arch = "wasm32")]
mod browser;
mod bundle;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod error;
mod event;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod history;
mod import;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod progress;
mod projection;
mod query;
mod rules;
#[cfg(not(target_arch = "wasm32"))]
mod server;
mod shell;
#[cfg(test)]
#[path = "../tests/inside/mod.rs"]
mod testing;
mod text;
mod ui;

pub use error::{Error, ErrorKind};
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Home, Ledger, State};

/// The `warlog` binary's entry point. It takes over the process, so it is not for other programs.
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
