//! Checking many signatures, on all cores and beside other work.

use std::{sync::mpsc, thread};

use ed25519_dalek::VerifyingKey;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::{DeviceKey, Event, Malformed, Unchecked};
use crate::progress::{STRIDE, Task};

const CHECKING: &str = "Checking signatures";

/// Each device's key, decoded once. `None` for one that can sign nothing.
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

/// For `work` that keeps only one core busy. Another checks as many of the events that it is shown
/// as it has time for, so that the real check can pass those at once. It decides nothing.
pub(crate) fn preverify<T>(work: impl FnOnce(&mut dyn FnMut(&Unchecked)) -> T) -> T {
    thread::scope(|scope| {
        let (show, shown) = mpsc::sync_channel::<Unchecked>(16);
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut checker = Checker::default();
            for event in shown {
                checker.learn_key(&event);
                checker.is_signed(&event);
            }
        });
        work(&mut |event| drop(show.try_send(event.clone())))
    })
}

/// `work` hands over `total` events as it comes by them, and all cores check them meanwhile. Gives
/// its result only if they are sound; otherwise the first that is not. So it must leave nothing behind.
pub(crate) fn verify_as_read<T>(
    total: usize,
    work: impl FnOnce(&mut dyn FnMut(Vec<Unchecked>)) -> T,
) -> Result<T, Unchecked> {
    let (task, (report, forged)) = (&Task::begin(CHECKING, total), mpsc::channel());
    let done = rayon::in_place_scope(|scope| {
        let mut handed = 0;
        work(&mut |events| {
            let (start, report) = (handed, report.clone());
            handed += events.len();
            scope.spawn(move |_| {
                let checker = Checker::new(&events);
                let all = events.par_iter().with_max_len(STRIDE).enumerate();
                let all = all.inspect(|(at, _)| task.reach(start + at));
                if let Some((_, event)) = all.find_first(|(_, event)| !checker.is_signed(event)) {
                    let _ = report.send((start, event.clone()));
                }
            });
        })
    });
    forged.try_iter().min_by_key(|(start, _)| *start).map_or(Ok(done), |(_, event)| Err(event))
}

/// The same for events that are at hand, which `work` may take as sound.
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

/// Leaves out those that are not sound.
pub(crate) fn keep_verified(events: Vec<Unchecked>) -> Vec<Event> {
    let (checker, task) = (Checker::new(&events), Task::begin(CHECKING, events.len()));
    let all = events.into_par_iter().enumerate().inspect(|(at, _)| task.reach(*at));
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
        let sound = key.sign(envelope.clone()).unwrap().unchecked();
        let mut signature = *sound.signature();
        signature[40] ^= 1;
        let forged = Unchecked::new(envelope, signature).unwrap();
        preverify(|show| [&sound, &forged].into_iter().for_each(show));
        assert!(verify_all(vec![sound.clone()]).is_ok());
        assert_eq!(verify_all(vec![sound, forged.clone()]), Err(Malformed::Signature(forged.id())));
    }
}
