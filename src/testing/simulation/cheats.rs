//! What a player with a changed program can sign.

use super::World;
use crate::{
    event::{Actor, Body, Envelope, Fate, Play, RosterChange, Ruling, Seal, codec},
    ledger::random_action,
    projection::Tip,
    testing::party::{Device, reason},
};

impl World {
    /// It never asks whether it has been revoked.
    pub(super) fn cheat(&mut self, at: usize) {
        let now = self.tip(at);
        let own = self.members[at].device.clone();
        let old = Device {
            history: self.luck.pick(&self.members[at].backups).unwrap().clone(),
            ..own.clone()
        };
        let then = old.project().tip;
        let player = now
            .roster()
            .owners(own.key.public())
            .next()
            .map(|person| Actor::Player(person.id))
            .unwrap();
        let (what, envelopes) = match self.luck.below(7) {
            0 => {
                // Its own chain is kept, and everything else that it saw since is left out.
                let mut tip = then.clone();
                tip.standing.latest = now.standing.latest.clone();
                (
                    "cheats: backdating",
                    self.action(&then, player).map(|play| vec![signed(&own, &tip, player, play)]),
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
                let noise = (0..self.luck.below(12)).map(|_| self.luck.below(8) as u8).collect();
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
        events.truncate(1 + usize::from(self.luck.one_in(3)));
        let member = &mut self.members[at];
        member.device.merge(&old.export()).unwrap();
        member.device.keep(events);
        member.cache = None;
        self.note(what);
        if self.luck.one_in(3) {
            self.note("cheats: withholding");
        } else {
            self.share(at);
        }
    }

    fn action(&mut self, tip: &Tip, actor: Actor) -> Option<Play> {
        let (_, action) = random_action(tip, vec![actor], &mut self.luck)?;
        tip.table.stamp(actor, action, tip.roster()).ok()
    }

    /// Someone else's action, under either name, perhaps with a byte or its step changed.
    fn illegal(&mut self, tip: &Tip, own: Actor) -> Option<(Actor, Play)> {
        let anyone =
            self.luck.pick(tip.roster().people()).map(|person| Actor::Player(person.id))?;
        let mut play = self.action(tip, anyone).or_else(|| self.action(tip, own))?;
        match self.luck.below(4) {
            0 => play.step.0.iter_mut().take(1).for_each(|part| *part += 1),
            1 => play.repeat += 1,
            2 => {
                let at = self.luck.below(play.action.len());
                play.action[at] = self.luck.below(256) as u8;
            }
            _ => {}
        }
        Some((*self.luck.pick(&[own, own, anyone, Actor::Official])?, play))
    }

    fn usurp(&mut self, own: &Device, tip: &Tip) -> Body {
        let (standing, key) = (&tip.standing, own.key.public());
        match self.luck.below(3) {
            0 => Body::Seal(Box::new(Seal {
                previous: standing.seal.id,
                organizer: key,
                rules_version: standing.rules_version,
                outcome: tip.outcome(),
            })),
            1 => Body::Ruling(Ruling {
                reason: reason(),
                names: standing
                    .heads
                    .iter()
                    .map(|&head| (head, Fate::Replaced(Vec::new())))
                    .collect(),
            }),
            _ => {
                let person = tip.roster().owners(key).next().unwrap();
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

fn signed(device: &Device, tip: &Tip, actor: Actor, play: Play) -> Envelope {
    device.envelope(tip, actor, codec::encode(&Body::Play(play)))
}
