//! What a player with a changed program can sign.

use super::World;
use crate::{
    app::random_action,
    event::{Actor, Body, Disposition, Envelope, Play, RosterChange, Ruling, Seal, codec},
    projection::Snapshot,
    testing::party::{Device, reason},
};

impl World {
    /// It never asks whether it has been revoked.
    pub(super) fn cheat(&mut self, at: usize) {
        let now = self.snapshot(at);
        let own = self.members[at].device.clone();
        let old = Device {
            history: self.sampler.pick(&self.members[at].backups).unwrap().clone(),
            ..own.clone()
        };
        let then = old.project().snapshot;
        let player = now
            .roster()
            .owners(own.key.public())
            .next()
            .map(|person| Actor::Player(person.id))
            .unwrap();
        let (what, envelopes) = match self.sampler.below(7) {
            0 => {
                // Its own chain is kept, and everything else that it saw since is left out.
                let mut snapshot = then.clone();
                snapshot.ledger.latest = now.ledger.latest.clone();
                (
                    "cheats: backdating",
                    self.action(&then, player)
                        .map(|play| vec![signed(&own, &snapshot, player, play)]),
                )
            }
            1 => (
                "cheats: two histories",
                self.action(&then, player).map(|play| vec![signed(&own, &then, player, play)]),
            ),
            2 => {
                let tries = |play: Play| {
                    (0..4)
                        .map(|time| Envelope { time, ..signed(&own, &now, player, play.clone()) })
                        .collect()
                };
                ("cheats: retrying for a better id", self.action(&now, player).map(tries))
            }
            3 => (
                "cheats: acting early",
                self.action(&now, player).map(|play| vec![signed(&own, &then, player, play)]),
            ),
            4 => (
                "cheats: illegal actions",
                self.illegal(&now, player)
                    .map(|(actor, play)| vec![signed(&own, &now, actor, play)]),
            ),
            5 => {
                let noise =
                    (0..self.sampler.below(12)).map(|_| self.sampler.below(8) as u8).collect();
                ("cheats: unreadable events", Some(vec![own.envelope(&now, player, noise)]))
            }
            _ => (
                "cheats: playing the official",
                Some(vec![own.envelope(
                    &now,
                    Actor::Official,
                    codec::encode(&self.usurp(&own, &now)),
                )]),
            ),
        };
        let Some(envelopes) = envelopes else { return };
        let mut events: Vec<_> =
            envelopes.into_iter().map(|envelope| own.key.sign(envelope).unwrap()).collect();
        events.sort_by_key(|event| event.id());
        // Of several tries it keeps the best, and now and then lets a second slip out.
        events.truncate(1 + usize::from(self.sampler.one_in(3)));
        let member = &mut self.members[at];
        member.device.merge(&old.export()).unwrap();
        member.device.keep(events);
        member.cache = None;
        self.note(what);
        if self.sampler.one_in(3) {
            self.note("cheats: withholding");
        } else {
            self.share(at);
        }
    }

    fn action(&mut self, snapshot: &Snapshot, actor: Actor) -> Option<Play> {
        let (_, action) = random_action(snapshot, vec![actor], &mut self.sampler)?;
        snapshot.engine.prepare(actor, action, snapshot.roster()).ok()
    }

    /// Someone else's action, under either name, perhaps with a byte or its step changed.
    fn illegal(&mut self, snapshot: &Snapshot, own: Actor) -> Option<(Actor, Play)> {
        let anyone =
            self.sampler.pick(snapshot.roster().people()).map(|person| Actor::Player(person.id))?;
        let mut play = self.action(snapshot, anyone).or_else(|| self.action(snapshot, own))?;
        match self.sampler.below(4) {
            0 => play.step.0.iter_mut().take(1).for_each(|part| *part += 1),
            1 => play.repeat += 1,
            2 => {
                let at = self.sampler.below(play.action.len());
                play.action[at] = self.sampler.below(256) as u8;
            }
            _ => {}
        }
        Some((*self.sampler.pick(&[own, own, anyone, Actor::Official])?, play))
    }

    fn usurp(&mut self, own: &Device, snapshot: &Snapshot) -> Body {
        let (ledger_state, key) = (&snapshot.ledger, own.key.public());
        match self.sampler.below(3) {
            0 => Body::Seal(Box::new(Seal {
                previous: ledger_state.seal.id,
                organizer: key,
                rules_version: 1,
                outcome: snapshot.outcome(),
            })),
            1 => Body::Ruling(Ruling {
                reason: reason(),
                names: ledger_state
                    .heads
                    .iter()
                    .map(|&head| (head, Disposition::Replaced(Vec::new())))
                    .collect(),
            }),
            _ => {
                let person = snapshot.roster().owners(key).next().unwrap();
                Body::Roster(RosterChange::Add {
                    player: person.id,
                    name: person.name.clone(),
                    device: Some(key),
                    judge: true,
                })
            }
        }
    }
}

fn signed(device: &Device, snapshot: &Snapshot, actor: Actor, play: Play) -> Envelope {
    device.envelope(snapshot, actor, codec::encode(&Body::Play(play)))
}
