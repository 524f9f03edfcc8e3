//! The system's clock and randomness. A test inside the crate can fix both for its own thread.

use std::time::{Duration, UNIX_EPOCH};

use crate::error::{Error, Result};

/// Gives the seconds since 1970.
pub(crate) fn now() -> i64 {
    #[cfg(test)]
    if let Some(time) = fixed::now() {
        return time;
    }
    let seconds = |time: Duration| i64::try_from(time.as_secs()).unwrap_or(i64::MAX);
    UNIX_EPOCH.elapsed().map_or_else(|early| -seconds(early.duration()), seconds)
}

/// Refuses a clock that is before 1970, at which sled would panic.
pub(crate) fn check_clock() -> Result<()> {
    UNIX_EPOCH.elapsed().map(drop).map_err(|_| {
        Error::refused(
            "this computer's clock says that it is before 1970, and the ledger cannot be opened then",
            "set the date, and try again; nothing is wrong with the ledger",
        )
    })
}

pub(crate) fn random<const N: usize>() -> Result<[u8; N]> {
    #[cfg(test)]
    if let Some(bytes) = fixed::random() {
        return Ok(bytes);
    }
    let mut bytes = [0; N];
    let filled = getrandom::fill(&mut bytes);
    filled.map(|()| bytes).map_err(|cause| {
        Error::damaged(format!("this system gives no randomness: {cause}"), "try again")
    })
}

#[cfg(test)]
pub(crate) mod fixed {
    use std::cell::{Cell, RefCell};

    thread_local! {
        static TIME: Cell<Option<i64>> = const { Cell::new(None) };
        static BYTES: RefCell<Option<blake3::OutputReader>> = const { RefCell::new(None) };
    }

    /// While `work` runs, this thread's clock stands at `time` and its randomness follows `seed`.
    #[cfg_attr(not(unix), expect(dead_code, reason = "the snapshot tests run only on Unix"))]
    pub(crate) fn with<T>(time: i64, seed: &str, work: impl FnOnce() -> T) -> T {
        let stream = blake3::Hasher::new().update(seed.as_bytes()).finalize_xof();
        let time_before = TIME.replace(Some(time));
        let bytes_before = BYTES.replace(Some(stream));
        let done = work();
        TIME.set(time_before);
        BYTES.set(bytes_before);
        done
    }

    pub(super) fn now() -> Option<i64> {
        TIME.get()
    }

    pub(super) fn random<const N: usize>() -> Option<[u8; N]> {
        BYTES.with_borrow_mut(|stream| {
            let mut bytes = [0; N];
            stream.as_mut()?.fill(&mut bytes);
            Some(bytes)
        })
    }
}
