//! Checking many signatures, on all cores and beside other work.

use std::{sync::mpsc, thread};

use ed25519_dalek::VerifyingKey;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::{DeviceKey, Event, Malformed, Unchecked};
use crate::progress::{STRIDE, Task};

const CHECKING: &str = "Checking signatures";

/// Each device's key, decoded once. It is `None` for a key that can sign nothing.
#[derive(Default)]
struct Checker(HashMap<DeviceKey, Option<VerifyingKey>>);

impl Checker {
    fn new(events: &[Unchecked]) -> Self {
        let mut checker = Self::default();
        events.iter().for_each(|event| checker.learn_key(event));
        checker
    }

    fn learn_key(&mut self, event: &Unchecked) {
        self.0.entry(event.envelope().device).or_insert_with_key(DeviceKey::verifier);
    }

    fn is_signed(&self, event: &Unchecked) -> bool {
        let key = self.0.get(&event.envelope().device).and_then(Option::as_ref);
        key.is_some_and(|key| event.is_signed_by(key))
    }
}

/// Runs `work` while a second thread checks as many as it can of the events that `work` submits.
/// The real check then skips those that passed. This only saves time, and refuses nothing.
pub(crate) fn preverify<T>(work: impl FnOnce(&mut dyn FnMut(&Unchecked)) -> T) -> T {
    thread::scope(|scope| {
        let (submit, submitted) = mpsc::sync_channel::<Unchecked>(16);
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut checker = Checker::default();
            for event in submitted {
                checker.learn_key(&event);
                checker.is_signed(&event);
            }
        });
        work(&mut |event| drop(submit.try_send(event.clone())))
    })
}

/// Verifies events on all cores while `work` reads and submits them, `total` in all. On a bad
/// signature, it drops the result of `work` and gives the first such event. So `work` must have no
/// side effects.
pub(crate) fn verify_as_read<T>(
    total: usize,
    work: impl FnOnce(&mut dyn FnMut(Vec<Unchecked>)) -> T,
) -> Result<T, Unchecked> {
    let task = &Task::begin(CHECKING, total);
    let (sender, forged) = mpsc::channel();
    let result = rayon::in_place_scope(|scope| {
        let mut submitted = 0;
        work(&mut |events| {
            let start = submitted;
            let sender = sender.clone();
            submitted += events.len();
            scope.spawn(move |_| {
                let checker = Checker::new(&events);
                let all = events.par_iter().with_max_len(STRIDE).enumerate();
                let all = all.inspect(|(index, _)| task.reach(start + index));
                if let Some((_, event)) = all.find_first(|(_, event)| !checker.is_signed(event)) {
                    let _ = sender.send((start, event.clone()));
                }
            });
        })
    });
    forged.try_iter().min_by_key(|(start, _)| *start).map_or(Ok(result), |(_, event)| Err(event))
}

/// Like [`verify_as_read`], for events that have all been read. `work` may treat them as verified.
pub(crate) fn verify_during<T>(
    events: Vec<Unchecked>,
    work: impl FnOnce(Vec<Event>) -> T,
) -> Result<T, Unchecked> {
    verify_as_read(events.len(), |check| {
        check(events.clone());
        work(events.into_iter().map(Unchecked::assume_verified).collect())
    })
}

pub(crate) fn verify_all(events: Vec<Unchecked>) -> Result<Vec<Event>, Malformed> {
    verify_during(events, |events| events).map_err(|forged| Malformed::Signature(forged.id()))
}

/// The events whose signatures are valid.
pub(crate) fn keep_verified(events: Vec<Unchecked>) -> Vec<Event> {
    let checker = Checker::new(&events);
    let task = Task::begin(CHECKING, events.len());
    let all = events.into_par_iter().enumerate().inspect(|(index, _)| task.reach(*index));
    all.filter_map(|(_, event)| checker.is_signed(&event).then(|| event.assume_verified()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Envelope, SecretKey};

    #[test]
    fn a_head_start_lets_no_forgery_through() {
        let key = SecretKey::from_seed(&[1; 32]);
        let envelope = Envelope::sample(&key, 0);
        let valid = key.sign(envelope.clone()).unwrap().unchecked();
        let mut signature = *valid.signature();
        signature[40] ^= 1;
        let forged = Unchecked::new(envelope, signature).unwrap();
        preverify(|submit| [&valid, &forged].into_iter().for_each(submit));
        assert!(verify_all(vec![valid.clone()]).is_ok());
        assert_eq!(verify_all(vec![valid, forged.clone()]), Err(Malformed::Signature(forged.id())));
    }
}
