//! The commands, keys, files and storage, as their users meet them.

mod bundles;
mod commands;
mod keys;
mod lookalikes;
mod other_programs;
mod output;
mod reading;
mod released_api;
mod roster;
mod warnings;
