//! What honest people do, through the same desk as the commands.

use super::{World, checkers};
use crate::{
    audit::spell,
    error::Result,
    event::{Actor, Body, EventId},
    ledger::{self, Desk, Motion, Verb, random_action},
    projection::{Projection, Tip},
    testing::party::reason,
    text::Line,
};

impl World {
    pub(super) fn tip(&mut self, at: usize) -> Tip {
        let member = &mut self.members[at];
        Tip::resume(member.cache.get_or_insert_with(|| member.device.project().tip.save())).unwrap()
    }

    /// As `Ledger::sign` does it. False if it was refused.
    fn sign<T>(&mut self, at: usize, tip: Tip, work: impl FnOnce(&mut Desk) -> Result<T>) -> bool {
        let member = &mut self.members[at];
        if !member.cheats
            && ledger::check_holds(member.last_signed, &tip, || Ok(member.device.history.clone()))
                .is_err()
        {
            self.note("signatures that the guard refused");
            return false;
        }
        let Ok((_, Some(last), tip)) = member.device.at_desk(tip, work) else { return false };
        (member.last_signed, member.cache) = (Some(last), Some(tip.save()));
        if self.luck.one_in(3) {
            checkers::the_cache_equals_a_full_replay(&tip, &self.members[at].device);
        }
        self.share(at);
        true
    }

    /// Quiet play first, so that trouble meets every stage of a long game.
    pub(super) fn head_start(&mut self, most: usize) {
        let tip = self.tip(0);
        let (actors, mut luck) = (self.actors(0, &tip), std::mem::take(&mut self.luck));
        let length = if luck.one_in(3) { 0 } else { luck.below(most) };
        self.sign(0, tip, |desk| {
            for _ in 0..length {
                let Some((actor, action)) = random_action(desk.tip(), actors.clone(), &mut luck)
                else {
                    break;
                };
                // An action may need a secret that this device lacks.
                let _ = desk.play(actor, action);
            }
            Ok(())
        });
        self.luck = luck;
    }

    pub(super) fn play(&mut self, at: usize) {
        let tip = self.tip(at);
        let Some((actor, action)) = random_action(&tip, self.actors(at, &tip), &mut self.luck)
        else {
            return;
        };
        checkers::an_action_reads_back(&tip, actor, &action);
        if self.sign(at, tip, |desk| desk.play(actor, action)) {
            self.note("actions");
        }
    }

    fn some_action(&mut self, projection: &Projection) -> Option<EventId> {
        let actions = projection
            .timeline
            .entries
            .iter()
            .filter(|entry| matches!(entry.body, Some(Body::Play(_) | Body::Ruling(_))));
        let recent: Vec<_> = actions.rev().take(8).collect();
        self.luck.pick(&recent).map(|entry| projection.graph().id(entry.node))
    }

    pub(super) fn dispute(&mut self, at: usize) {
        let projection = self.members[at].device.project();
        let Some(event) = self.some_action(&projection) else { return };
        if self.sign(at, projection.tip, |desk| desk.dispute(None, event, reason())) {
            self.note("disputes");
        }
    }

    /// Member 0 or 1: the organizer and the judge, who may swap.
    pub(super) fn officiate(&mut self, at: usize) {
        let projection = self.members[at].device.project();
        let tip = projection.tip.clone();
        let (done, what) = match self.luck.below(12) {
            0 => {
                let heir = self.members[1 - at].device.key.public().to_string();
                (self.sign(at, tip, |desk| desk.seal(Some(&heir))), "hand-overs")
            }
            1 => {
                let cheaters: Vec<_> = self.members.iter().filter(|member| member.cheats).collect();
                let Some(key) =
                    self.luck.pick(&cheaters).map(|member| member.device.key.public().to_string())
                else {
                    return;
                };
                (self.sign(at, tip, |desk| desk.revoke(&key)), "revocations")
            }
            2 | 3 => {
                let Some((verb, event)) = self.correction(&projection) else { return };
                (self.rule(at, &projection, verb, event), "corrections")
            }
            // Now and then it tries to seal without looking at what is open.
            turn => {
                match checkers::to_uphold(&projection, &mut self.luck).first().filter(|_| turn > 4)
                {
                    Some(&event) => {
                        let verb = Verb::Uphold { keep_rivals: self.luck.one_in(3) };
                        (self.rule(at, &projection, verb, event), "sides upheld")
                    }
                    None => {
                        let sealed = self.sign(at, tip, |desk| desk.seal(None));
                        if sealed {
                            checkers::order_decided_nothing_sealed(&projection, &mut self.luck);
                        }
                        (sealed, "seals")
                    }
                }
            }
        };
        if done {
            self.note(what);
        }
    }

    fn rule(&mut self, at: usize, projection: &Projection, verb: Verb, event: EventId) -> bool {
        let motion = Motion {
            verb,
            events: vec![event.to_string()],
            reason: reason(),
            cascade: !self.luck.one_in(3),
        };
        self.sign(at, projection.tip.clone(), |desk| {
            desk.rule(projection, &motion, &crate::rules::no_files)
        })
    }

    /// Voids an event, or amends it to something else that was legal in its place.
    fn correction(&mut self, projection: &Projection) -> Option<(Verb, EventId)> {
        let event = self.some_action(projection)?;
        if self.luck.one_in(2) {
            return Some((Verb::Void, event));
        }
        let node = projection.graph().find(event)?;
        let then =
            projection.tip_after(projection.timeline.position(node), &Default::default()).unwrap();
        let actors = vec![projection.graph().event(node).envelope().actor, Actor::Official];
        let (actor, action) = random_action(&then, actors, &mut self.luck)?;
        Some((Verb::Amend(vec![Line::parse(&spell(&then, actor, &action)).unwrap()]), event))
    }
}
