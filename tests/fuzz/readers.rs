//! Feeds the reader that `WARLOG_READER` names. `run.sh` sets that.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("WARLOG_READER").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    warlog::fuzz::run(&READER, bytes);
});
