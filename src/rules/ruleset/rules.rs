//! The part of a ruleset that decides verdicts. It is all that a replay needs.

use serde::{Serialize, de::DeserializeOwned};

use super::ConflictKey;
use crate::{
    event::{Actor, DeviceKey, EventId, PlayerId, Step},
    history::Roster,
};

/// A game's rules, implemented on its state. They see ids, and never names or prose.
///
/// A released version never changes a verdict. To change one, raise [`Self::LATEST_VERSION`] and
/// make the rule ask [`Context::version`].
pub(crate) trait Rules: Clone + Serialize + DeserializeOwned + Send + 'static {
    /// The name that a first event holds.
    const NAME: &'static str;
    /// The version that new campaigns start at. Every earlier one can still be played.
    const LATEST_VERSION: u32 = 1;
    /// Whether reports with the same effects agree. That needs effects which do not depend on what
    /// happens meanwhile at other tables. If this is false, only identical reports agree.
    const AGREE_BY_EFFECTS: bool = true;

    /// The settings that the first event holds. This is a wire type.
    type Settings: Serialize + DeserializeOwned;
    /// What a player or an official can record. This is a wire type.
    type Action: Serialize + DeserializeOwned;
    /// One change to the state, with its reason.
    type Effect: Serialize;
    /// A broken rule. It is an enum with one variant for each rule that can be broken.
    type Violation;

    /// The state before any action, at version 1. Gives `None` for settings that cannot be played.
    fn start(settings: Self::Settings, campaign: EventId) -> Option<Self>;
    /// Carries the state over to `version` from the one before it.
    fn upgrade(&mut self, _version: u32) {}

    /// The first version of the rules that has the action. Earlier ones set it aside.
    fn first_version(_action: &Self::Action) -> u32 {
        1
    }
    /// Checks an action against the rules, and gives what it does. This runs on every replay.
    fn decide(
        &self,
        context: &Context,
        action: &Self::Action,
    ) -> Result<Vec<Self::Effect>, Self::Violation>;
    /// Makes one change that [`Self::decide`] gave.
    fn apply(&mut self, effect: &Self::Effect);

    /// How the action takes effect. Of the state, it may depend only on the settings and version.
    fn kind(&self, action: &Self::Action) -> ActionKind;
    /// What the action depends on. Two actions whose keys do not conflict must give the same verdicts
    /// and state in either order. The keys may depend on the state before the action, but must then
    /// conflict with every action that could make them too few.
    fn conflict_keys(&self, actor: Actor, step: &Step, action: &Self::Action) -> Vec<ConflictKey>;

    /// The step that the action is meant for, if it is entered now.
    fn step(&self, actor: Actor, action: &Self::Action) -> Step;
    /// The event that the action answers, if it is entered now.
    fn answers(&self, _action: &Self::Action) -> Option<EventId> {
        None
    }
    /// Whether the game has left `step` behind. Once this is true of a step, it stays true.
    fn has_passed(&self, step: &Step) -> bool;
    /// Who speaks for each side of the result that is awaited at `step`.
    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]>;

    /// Whether two players are against each other at `step`, so that one may grant the other a take-back.
    fn are_opponents(&self, step: &Step, [one, other]: [PlayerId; 2]) -> bool {
        self.sides(step).is_some_and(|sides| sides == [one, other] || sides == [other, one])
    }

    /// Whether the state holds a player who is not on the roster, so that enrolling them would change it.
    fn has_unenrolled_player(&self) -> bool {
        false
    }

    /// The round under way, or 0 before the first.
    fn round(&self) -> u32;
    fn is_over(&self) -> bool;
    /// The lines that a seal hashes, as `schema/` defines them for each game.
    fn scoreboard(&self) -> Vec<String>;
}

/// What the rules know of an action besides the action itself.
pub(crate) struct Context<'a> {
    pub(crate) actor: Actor,
    /// The event that carries the action.
    pub(crate) event: EventId,
    /// The version of the rules in force.
    pub(crate) version: u32,
    /// The seconds since 1970 on the device that is about to sign. A replay has `None`, so no verdict
    /// can depend on it.
    pub(crate) now: Option<i64>,
    /// The steps whose reports wait for an answer on that device. A replay has none.
    pub(crate) reported_steps: &'a [&'a Step],
    /// The epoch whose members the action may name.
    epoch: usize,
    /// It is hidden from the rules, because names change and verdicts must not.
    pub(super) roster: &'a Roster,
}

impl<'a> Context<'a> {
    pub(crate) fn new(actor: Actor, event: EventId, version: u32, roster: &'a Roster) -> Self {
        Self {
            actor,
            event,
            version,
            now: None,
            reported_steps: &[],
            epoch: roster.epoch(),
            roster,
        }
    }

    /// The same context, on a device whose clock shows `now`.
    pub(crate) fn at_time(self, now: i64) -> Self {
        Self { now: Some(now), ..self }
    }

    /// The same context, on a device that has unanswered reports for these steps.
    pub(crate) fn with_reports(self, reported_steps: &'a [&'a Step]) -> Self {
        Self { reported_steps, ..self }
    }

    /// The context in which to judge what `actor` recorded in an earlier event, and is revealed only now.
    pub(crate) fn of_earlier(&self, actor: Actor, event: EventId) -> Self {
        Self { actor, event, ..*self }
    }

    /// The same context, with the members of an earlier epoch.
    pub(crate) fn in_epoch(self, epoch: usize) -> Self {
        Self { epoch, ..self }
    }

    pub(crate) fn is_member(&self, player: PlayerId) -> bool {
        self.roster_position(player).is_some()
    }

    /// How many people were enrolled before `player`.
    pub(crate) fn roster_position(&self, player: PlayerId) -> Option<usize> {
        self.roster.person_in(self.epoch, player).map(|person| person.number)
    }

    /// The player's devices that are not revoked now. No verdict may depend on them.
    pub(crate) fn devices_of(&self, player: PlayerId) -> impl Iterator<Item = DeviceKey> {
        self.roster.person(player).into_iter().flat_map(|person| self.roster.live_devices(person))
    }

    /// The organizer's and the judges' devices that are not revoked now. No verdict may depend on them.
    pub(crate) fn official_devices(&self) -> impl Iterator<Item = DeviceKey> {
        let judges = self.roster.people().iter().filter(|person| person.judge);
        judges.flat_map(|judge| self.roster.live_devices(judge)).chain([self.roster.organizer()])
    }
}

/// How an action takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
    /// It takes effect at once.
    Plain,
    /// It takes effect once both sides stand behind it, or an official enters it. Its effects may
    /// not depend on its actor or event, and must make its step refuse further reports.
    Report,
    /// It is a report of a roll or a coin, which the audit does not count among the results.
    Toss,
    /// It stands behind the report that it answers. The rules never decide it.
    Confirm,
}
