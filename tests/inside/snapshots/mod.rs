//! What the commands print and the desk shows is compared with the files in `tests/snapshots/`.
//!
//! `WARLOG_UPDATE=1 cargo test --lib snapshots` writes them anew. `tests/snapshots/README.md`
//! explains the scripts and the files. Only [`run`] and [`fetch`] know the crate's insides.

mod commands;
mod desk;
mod transcript;
mod world;

use std::path::Path;

use crate::{
    cli,
    native::{Computer, Home, system::fixed},
    ui::{Desk, Fields, Reply, Request},
};

/// The clock stands at 2026-01-01T12:00:00Z.
const TIME: i64 = 1_767_268_800;

/// Runs a command line, and gives its exit status, standard output and standard error.
fn run(words: &[String], home: &Path, seed: &str) -> (u8, Vec<u8>, Vec<u8>) {
    let arguments = words.iter().map(Into::into).collect();
    let mut out = Vec::new();
    let mut err = Vec::new();
    let status =
        fixed::with(TIME, seed, || cli::run(arguments, Ok(Home::at(home)), &mut out, &mut err));
    (status, out, err)
}

/// Gets a page, or posts a form and gets the page that it leads to. Gives the status and the page.
fn fetch(root: &Path, home: &Path, address: &str, form: Option<&str>) -> (u16, String) {
    let host =
        Computer { root: root.into(), home: Home::at(home), app: None, memory: Default::default() };
    fixed::with(TIME, address, || follow(&Desk::new(Box::new(host)).unwrap(), address, form))
}

fn follow(desk: &Desk, address: &str, form: Option<&str>) -> (u16, String) {
    let ask = |address: &str, form: Option<&str>| {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        desk.handle(Request {
            path: path.trim_start_matches("./").split('/').map(Into::into).collect(),
            query: Fields::decode(query.as_bytes()),
            form: form.map(|form| Fields::decode(form.as_bytes())),
        })
    };
    let reply = match ask(address, form) {
        Reply::SeeOther(address) => ask(&address, None),
        reply => reply,
    };
    match reply {
        Reply::Page(page) | Reply::Text(_, page) => (200, page),
        Reply::Failure(status, page) => (status, page),
        Reply::SeeOther(address) => (303, address),
        Reply::Download { name, bytes } => (200, format!("{name}: {}", blake3::hash(&bytes))),
    }
}

macro_rules! games {
    ($($game:ident),+) => {$(
        mod $game {
            #[test]
            fn story() {
                super::commands::story(stringify!($game));
            }

            #[test]
            fn commands() {
                super::commands::after_the_demo(stringify!($game));
            }

            #[test]
            fn desk() {
                super::desk::pages(stringify!($game));
            }

            #[test]
            fn forms() {
                super::desk::forms(stringify!($game));
            }
        }
    )+};
}

games!(conquest, armada, corellian, tournament);
