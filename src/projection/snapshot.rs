//! The end of a replay: all that is needed to show the state and sign the next action.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::engine::{Engine, NoLaterEvents, PlayedAction};
use crate::{
    error::{Code, Error, Refusal, Result, Suggestion, hint},
    event::{
        Actor, Body, DeviceKey, Digest, Event, EventId, Play, SecretKey, Secrets, Step, codec,
    },
    history::{History, Roster},
    rules::{self, ActionKind, Doubt, Game, RulesetInfo},
    text::{self, Name},
};

/// The state of a campaign after some of its events.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) ledger: LedgerState,
    pub(crate) engine: Engine,
}

/// The part of the state that does not depend on the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LedgerState {
    pub(crate) campaign: EventId,
    pub(crate) title: Name,
    pub(crate) rules: Name,

    pub(crate) events: usize,
    pub(crate) heads: BTreeSet<EventId>,
    /// Each device's highest sequence number, and that event.
    pub(crate) latest: BTreeMap<DeviceKey, (u64, EventId)>,
    pub(crate) roster: Roster,
    pub(crate) seal: SealInfo,
    /// A running hash of the game actions that took effect.
    pub(crate) applied: Digest,
    /// How many conflicts are open.
    pub(crate) conflicts: usize,
    /// How many forks are open.
    pub(crate) forks: usize,
    /// The disputes on which no official has ruled, by their ids.
    pub(crate) disputes: BTreeMap<EventId, OpenDispute>,
}

/// An objection that waits for an official.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OpenDispute {
    pub(crate) objector: Actor,
    pub(crate) event: EventId,
    /// If a player objects to their own action, they ask to take it back. This is then its step.
    pub(crate) take_back: Option<Step>,
}

impl OpenDispute {
    pub(crate) fn new(objector: Actor, disputed: &Event) -> Self {
        let is_own = objector != Actor::Official && disputed.envelope().actor == objector;
        let take_back = match disputed.body() {
            Some(Body::Play(play)) if is_own => Some(play.step),
            _ => None,
        };
        Self { objector, event: disputed.id(), take_back }
    }
}

/// The last seal. The first event is seal 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SealMark")]
pub(crate) struct SealInfo {
    pub(crate) number: usize,
    pub(crate) id: EventId,
    /// How many events it covers, itself included.
    pub(crate) events: usize,
    /// The round under way when it was made.
    pub(crate) round: u32,
}

impl SealInfo {
    /// Says in a sentence how far a campaign of so many events is sealed.
    pub(crate) fn describe(&self, events: usize) -> String {
        let when = if self.round == 0 {
            "during setup".into()
        } else {
            format!("in round {}", self.round)
        };
        match (self.number, events - self.events) {
            (0, _) => "Nothing is sealed yet, so all of it is provisional.".into(),
            (number, 0) => format!("All is sealed, by seal {number} ({}).", self.id.short()),
            (number, open) => format!(
                "Sealed up to seal {number} ({}), {when}; provisional since: {}.",
                self.id.short(),
                text::count(open, "event")
            ),
        }
    }
}

impl Snapshot {
    /// The state before the first event.
    pub(super) fn new(history: &History, roster: Roster) -> Result<Self> {
        let genesis = history.genesis();
        for seal in history.seals() {
            known_rules(&genesis.rules, seal.rules_version)?;
        }
        let campaign = history.campaign();
        let rules = known_rules(&genesis.rules, genesis.rules_version)?;
        let game = (rules.start)(&genesis.settings, campaign).ok_or_else(|| {
            Error::damaged(
                "this campaign's first event holds settings that cannot be played",
                hint!["start a new one with ", Suggestion::Start(None)]
                    .on_page("start a new campaign"),
            )
            .message_on_page("this campaign's settings cannot be played")
        })?;
        let ledger = LedgerState {
            campaign,
            title: genesis.title.clone(),
            rules: genesis.rules.clone(),

            events: 0,
            heads: BTreeSet::new(),
            latest: BTreeMap::new(),
            roster,
            seal: SealInfo { number: 0, id: campaign, events: 1, round: 0 },
            applied: Digest::default(),
            conflicts: 0,
            forks: 0,
            disputes: BTreeMap::new(),
        };
        let mut engine = Engine::new(game);
        engine.upgrade(genesis.rules_version);
        Ok(Self { ledger, engine })
    }

    pub(crate) fn rules(&self) -> Result<&'static RulesetInfo> {
        known_rules(&self.ledger.rules, self.engine.version())
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.engine.game()
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.ledger.roster
    }

    /// Whether the action reports or confirms a result.
    pub(crate) fn is_about_a_result(&self, play: &Play) -> bool {
        self.game().kind(&play.action).is_ok_and(|kind| kind != ActionKind::Plain)
    }

    /// Whether the action confirms a report.
    pub(crate) fn is_confirmation(&self, play: &Play) -> bool {
        self.game().kind(&play.action) == Ok(ActionKind::Confirm)
    }

    /// Updates the counts and heads for an event that comes after all so far.
    pub(crate) fn advance(&mut self, event: &Event) {
        let envelope = event.envelope();
        let ledger = &mut self.ledger;
        ledger.events += 1;
        for parent in envelope.parents() {
            ledger.heads.remove(&parent);
        }
        ledger.heads.insert(event.id());
        let newest = (envelope.seq, event.id());
        let latest = ledger.latest.entry(envelope.device).or_insert(newest);
        *latest = newest.max(*latest);
    }

    /// Plays an authorised action that has seen every other event, and so can change no earlier
    /// verdict. Gives the narration of what it did.
    pub(crate) fn play(
        &mut self,
        event: EventId,
        actor: Actor,
        play: &Play,
    ) -> Result<Vec<String>, Refusal> {
        self.apply(PlayedAction::new(event, actor, play, self.roster()))
    }

    /// Like [`Self::play`], for a retraction.
    pub(crate) fn retract(
        &mut self,
        event: EventId,
        actor: Actor,
        play: &Play,
    ) -> Result<Vec<String>, Refusal> {
        self.apply(PlayedAction {
            is_retraction: true,
            ..PlayedAction::new(event, actor, play, self.roster())
        })
    }

    fn apply(&mut self, action: PlayedAction) -> Result<Vec<String>, Refusal> {
        let mut narration = Vec::new();
        let kind = self.game().kind(&action.play.action)?;
        self.engine.apply(
            action,
            kind,
            &self.ledger.roster,
            &NoLaterEvents,
            Some(&mut narration),
        )?;
        self.ledger.applied = self.ledger.applied.then(action.event);
        Ok(narration)
    }

    /// The hash of the outcome, which a seal carries. See `schema/wire-format.md`.
    pub(crate) fn outcome(&self) -> Digest {
        let mut lines = self.engine.game().scoreboard();
        lines.sort();
        let scoreboard: String = lines.into_iter().map(|line| line + "\n").collect();
        Digest::of(&[b"warlog outcome", &self.ledger.applied.0, scoreboard.as_bytes()])
    }

    /// A hash that is equal exactly when two replicas hold the same events and outcome.
    pub(crate) fn digest(&self) -> Digest {
        Digest::of(&[b"warlog state", &self.heads_digest().0, &self.outcome().0])
    }

    /// A hash of the heads, which identifies the set of events.
    fn heads_digest(&self) -> Digest {
        self.ledger.heads.iter().fold(Digest::default(), |digest, &head| digest.then(head))
    }

    /// The secrets of the device with this key.
    pub(crate) fn secrets<'a>(&self, key: &'a SecretKey) -> Secrets<'a> {
        Secrets::new(key, self.ledger.campaign, self.ledger.seal.id, self.heads_digest())
    }

    /// What would look like a slip if the device with this key signed the action now.
    pub(crate) fn doubts(&self, actor: Actor, action: &[u8], key: &SecretKey) -> Vec<Doubt> {
        let reported = self.engine.reported_steps();
        let context =
            self.engine.context(actor, EventId::default(), self.roster()).with_reports(&reported);
        self.game().doubts(&context, action, &self.secrets(key))
    }

    /// Whether this warlog has a later version of the campaign's rules.
    pub(crate) fn can_upgrade(&self) -> bool {
        self.engine.version() < self.game().latest_version()
    }

    pub(crate) fn is_contested(&self) -> bool {
        self.ledger.conflicts + self.ledger.forks > 0
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        codec::encode(&(&self.ledger, self.engine.save()))
    }

    pub(crate) fn resume(saved: &[u8]) -> Option<Self> {
        let (ledger, engine): (LedgerState, Vec<u8>) = codec::decode(saved)?;
        let engine = Engine::resume(rules::named(&ledger.rules)?, &engine)?;
        Some(Self { ledger, engine })
    }
}

fn known_rules(name: &str, version: u32) -> Result<&'static RulesetInfo> {
    rules::find(name, version).ok_or_else(|| {
        let message = format!("this campaign is played under {name} version {version}, which this warlog does not have");
        Refusal::new(Code::Upgrade, message, hint!["upgrade warlog; until then verify, export and merge still work"].on_page("upgrade warlog; until then the campaign can still be passed on")).into()
    })
}
