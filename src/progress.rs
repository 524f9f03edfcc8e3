//! Reports how far long work has got. Nobody has to be watching, and no result depends on it.

use std::sync::{Mutex, OnceLock, PoisonError};

/// How many items a task handles between two reports.
pub(crate) const STRIDE: usize = 512;

/// How far one task has got.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) label: &'static str,
    pub(crate) done: usize,
    /// How many items there are, or 0 if that is not known.
    pub(crate) total: usize,
}

/// A function that is called with the oldest task under way, or with `None` once there is none.
type Watcher = fn(Option<Progress>);

static WATCHER: OnceLock<Watcher> = OnceLock::new();
static UNDER_WAY: Mutex<Vec<Progress>> = Mutex::new(Vec::new());

pub(crate) fn watch(watcher: Watcher) {
    let _ = WATCHER.set(watcher);
}

pub(crate) fn is_watched() -> bool {
    WATCHER.get().is_some()
}

/// A piece of work under way, identified by its label. It ends when it is dropped.
pub(crate) struct Task(&'static str);

impl Task {
    pub(crate) fn begin(label: &'static str, total: usize) -> Self {
        change(|tasks| tasks.push(Progress { label, done: 0, total }));
        Self(label)
    }

    pub(crate) fn advance(&self, items: usize) {
        change(|tasks| {
            tasks.iter_mut().filter(|task| task.label == self.0).for_each(|task| task.done += items)
        });
    }

    /// Notes that a loop has reached the item with this index.
    pub(crate) fn reach(&self, item: usize) {
        if item % STRIDE == STRIDE - 1 {
            self.advance(STRIDE);
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        change(|tasks| tasks.retain(|task| task.label != self.0));
    }
}

fn change(work: impl FnOnce(&mut Vec<Progress>)) {
    if let Some(watcher) = WATCHER.get() {
        let mut tasks = UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut tasks);
        watcher(tasks.first().copied());
    }
}
