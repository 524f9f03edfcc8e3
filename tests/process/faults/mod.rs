//! Kills, damage, crowds and oversized files, and the repair of what they leave.
//!
//! `WARLOG_KILLS` and `WARLOG_FLIPS` (for each file) make longer runs, and `WARLOG_SEED` others.
//! With `--nocapture`, the tests print what they counted.

mod backups;
mod damage;
mod kills;
mod limits;
#[cfg(windows)]
mod open_files;
mod repair;
mod storage;
