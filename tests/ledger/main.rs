//! The commands, keys, files and storage, as their users meet them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/party.rs"]
mod party;

mod bundles;
mod commands;
mod keys;
mod reading;
mod released_api;
mod roster;
