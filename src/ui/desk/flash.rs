//! What the server remembers between requests. None of it is needed once it stops.

use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use maud::Markup;

use super::request::Fields;
use crate::{
    error::{Code, Error},
    event::Digest,
    projection::Snapshot,
};

const MAX_ANSWERS: usize = 64;
const MAX_ANSWER_BYTES: usize = 128 << 20;
const MAX_STATES: usize = 256;

/// What became of a form. The browser is sent on to a page that shows it, so reloading is harmless.
pub(super) struct Flash {
    pub(super) number: u64,
    pub(super) typed: Fields,
    pub(super) told: FlashContent,
}

pub(super) enum FlashContent {
    Done(Markup),
    Preview(Markup),
    Refused(FieldError),
}

/// A refusal, and the field that it is about.
pub(super) struct FieldError {
    pub(super) error: Error,
    pub(super) field: Option<String>,
}

impl<E: Into<Error>> From<E> for FieldError {
    fn from(error: E) -> Self {
        Self { error: error.into(), field: None }
    }
}

pub(super) trait ForField<T> {
    /// Shows the refusal beside that field.
    fn for_field(self, field: &str) -> Result<T, FieldError>;
}

impl<T, E: Into<Error>> ForField<T> for Result<T, E> {
    fn for_field(self, field: &str) -> Result<T, FieldError> {
        self.map_err(|error| {
            let error: Error = error.into();
            // A form that is out of date is at fault as a whole.
            let field = (error.rule() != Some(Code::StaleForm)).then(|| field.into());
            FieldError { error, field }
        })
    }
}

#[derive(Default)]
pub(super) struct FlashStore {
    count: u64,
    answers: VecDeque<Arc<Flash>>,
    /// Where each form that was carried out led. The same form again only leads there again.
    done: HashMap<u64, String>,
    hasher: RandomState,
    /// The states that pages were made for.
    states: VecDeque<(Digest, Vec<u8>)>,
}

impl FlashStore {
    /// Never the same twice.
    pub(super) fn number(&mut self) -> u64 {
        self.count += 1;
        self.count
    }

    pub(super) fn keep(&mut self, typed: Fields, told: FlashContent) -> u64 {
        let number = self.number();
        let bytes = |answers: &VecDeque<Arc<Flash>>| {
            answers.iter().map(|old| old.typed.bytes()).sum::<usize>()
        };
        while self.answers.len() >= MAX_ANSWERS || bytes(&self.answers) > MAX_ANSWER_BYTES {
            self.answers.pop_front();
        }
        self.answers.push_back(Arc::new(Flash { number, typed, told }));
        number
    }

    pub(super) fn answer(&self, number: &str) -> Option<Arc<Flash>> {
        self.answers.iter().find(|answer| number.parse() == Ok(answer.number)).cloned()
    }

    /// Each page puts a number of its own in its forms, so only a repeat has the same key.
    pub(super) fn key(&self, path: &[String], form: &Fields) -> u64 {
        self.hasher.hash_one((path, form))
    }

    pub(super) fn led_to(&self, key: u64) -> Option<String> {
        self.done.get(&key).cloned()
    }

    pub(super) fn note_done(&mut self, key: u64, address: String) {
        self.done.insert(key, address);
    }

    pub(super) fn note_state(&mut self, snapshot: &Snapshot) {
        let digest = snapshot.digest();
        if self.states.iter().all(|(known, _)| *known != digest) {
            self.states.truncate(MAX_STATES);
            self.states.push_front((digest, snapshot.save()));
        }
    }

    pub(super) fn state(&self, digest: Digest) -> Option<Snapshot> {
        self.states
            .iter()
            .find(|(known, _)| *known == digest)
            .and_then(|(_, saved)| Snapshot::resume(saved))
    }
}
