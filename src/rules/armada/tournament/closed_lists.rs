//! Lists that rivals cannot read until the first round is paired.
//!
//! Each list is encrypted for a key of its own. That key is encrypted for the owner's and the
//! officials' devices, and opening the list publishes it.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Action, Effect, Tournament, Violation,
    decide::{Decision, check_member, check_official},
    violation::Duty,
};
use crate::{
    event::{Actor, DeviceKey, Digest, EventId, PlayerId, SecretKey, Secrets, codec},
    history::{Person, Roster},
    rules::{
        Context, GameFinding, GameFindingKind,
        armada::{
            admission::{self, EntryViolation, FleetEntry, Objection},
            fleet::Fleet,
        },
    },
};

/// A list is padded to a multiple of this many bytes, so that its length tells little.
const PADDING: usize = 1024;
/// The most keys that a device puts in one action, which keeps its event within the size limit.
const MAX_KEYS: usize = 500;

/// An encrypted list. This is a wire type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ClosedList {
    pub(super) player: PlayerId,
    /// The public half of the list's key.
    pub(super) public_key: DeviceKey,
    /// The encoded [`FleetEntry`], encrypted for `public_key`.
    #[serde(with = "serde_bytes")]
    pub(super) ciphertext: Vec<u8>,
    /// The list's key, encrypted for each device that may read it.
    pub(super) boxes: Vec<(DeviceKey, Vec<u8>)>,
}

/// The seed of the key that opens one list. This is a wire type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ListKey(pub(super) Digest);

/// A closed list that waits to be opened.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HeldList {
    pub(super) list: Arc<ClosedList>,
    entered_by: Actor,
    event: EventId,
    /// The fleet, in a copy of the state that is made for a device which can read it.
    private_fleet: Option<Arc<Fleet>>,
}

/// Why a list was not taken when it was opened. Only a dishonest device enters such a list.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum BadList {
    Unreadable,
    Illegal(Vec<Objection>),
}

impl ListKey {
    fn secret_key(self) -> SecretKey {
        SecretKey::from_seed(&self.0.0)
    }
}

impl ClosedList {
    fn new(entry: &FleetEntry, context: &Context, secrets: &Secrets) -> Option<Self> {
        let mut plain = codec::encode(entry);
        plain.resize(plain.len().next_multiple_of(PADDING), 0);
        let key = ListKey(secrets.fresh_secret(&[b"list", &plain[..]].concat()));
        let public_key = key.secret_key().public();
        let readers =
            BTreeSet::from_iter(context.official_devices().chain(context.devices_of(entry.player)));
        let box_for = |device| Some((device, secrets.encrypt_for(device, &key.0.0)?));
        Some(Self {
            player: entry.player,
            public_key,
            ciphertext: secrets.encrypt_for(public_key, &plain)?,
            boxes: readers.into_iter().filter_map(box_for).collect(),
        })
    }

    fn is_opened_by(&self, key: ListKey) -> bool {
        key.secret_key().public() == self.public_key
    }

    /// The list's key, if this device has a box that holds the right one.
    fn key_for(&self, secrets: &Secrets) -> Option<ListKey> {
        let (_, sealed) = self.boxes.iter().find(|(device, _)| *device == secrets.device())?;
        let key = ListKey(Digest(secrets.decrypt(sealed)?.try_into().ok()?));
        self.is_opened_by(key).then_some(key)
    }

    /// Its entry, which must be its own player's, so that nobody can hand in a copy of a rival's.
    fn read(&self, key: ListKey) -> Option<FleetEntry> {
        let (entry, _): (FleetEntry, _) =
            codec::decode_start(&key.secret_key().decrypt(&self.ciphertext)?)?;
        (entry.player == self.player).then_some(entry)
    }
}

/// The rules.
impl Tournament {
    /// Whether a list that is entered for the player now is a closed one.
    pub(super) fn takes_closed_list(&self, player: PlayerId) -> bool {
        self.settings.added.closed_lists
            && self.rounds.is_empty()
            && !self.were_lists_opened
            && !self.fleets.contains_key(&player)
    }

    pub(super) fn hold_list(&self, context: &Context, list: &Arc<ClosedList>) -> Decision {
        check_member(context, list.player)?;
        if context.actor != Actor::Player(list.player) {
            check_official(context, Duty::EnterList)?;
        }
        if !self.takes_closed_list(list.player) {
            return Err(Violation::ListsAreLocked);
        }
        let held = HeldList {
            list: list.clone(),
            entered_by: context.actor,
            event: context.event,
            private_fleet: None,
        };
        Ok(vec![Effect::ListClosed(held)])
    }

    /// A key that opens nothing is passed over, so that two devices may open a list at once.
    pub(super) fn open_lists(&self, context: &Context, keys: &[(PlayerId, ListKey)]) -> Decision {
        match keys {
            [] => return Err(Violation::NothingToOpen),
            [(player, _)] if context.actor == Actor::Player(*player) => {}
            _ => check_official(context, Duty::OpenLists)?,
        }
        let open = |&(player, key): &(PlayerId, ListKey)| {
            let held = self.closed_lists.get(&player).filter(|held| held.list.is_opened_by(key))?;
            let context = context.of_earlier(held.entered_by, held.event);
            let fault = match held
                .list
                .read(key)
                .map(|entry| self.take_fleet(&context, &entry, Vec::new()))
            {
                Some(Ok(effects)) => return Some(effects),
                Some(Err(EntryViolation::Illegal(_, objections))) => BadList::Illegal(objections),
                Some(Err(_)) | None => BadList::Unreadable,
            };
            Some(vec![Effect::ListRefused(player, held.event, fault)])
        };
        let ends_entries = (context.actor == Actor::Official).then_some(Effect::ListsOpened);
        Ok(keys.iter().filter_map(open).flatten().chain(ends_entries).collect())
    }
}

/// What a device does with its secrets.
impl Tournament {
    /// Encrypts a list, after checking it as its opening will.
    pub(super) fn close_list(
        &self,
        context: &Context,
        entry: &FleetEntry,
        secrets: &Secrets,
    ) -> Result<Action, Violation> {
        self.take_fleet(context, entry, Vec::new()).map_err(Violation::Entry)?;
        let list = ClosedList::new(entry, context, secrets).ok_or(Violation::NotEncrypted)?;
        Ok(Action::ClosedFleet(list.into()))
    }

    /// The keys that this device has of the lists that `actor` may open.
    pub(super) fn list_keys(&self, actor: Actor, secrets: &Secrets) -> Vec<(PlayerId, ListKey)> {
        let lists = self
            .closed_lists
            .iter()
            .filter(|(player, _)| [Actor::Official, Actor::Player(**player)].contains(&actor));
        lists
            .filter_map(|(&player, held)| Some((player, held.list.key_for(secrets)?)))
            .take(MAX_KEYS)
            .collect()
    }

    pub(super) fn with_lists_read(&self, secrets: &Secrets) -> Self {
        let mut private = self.clone();
        for held in private.closed_lists.values_mut() {
            let entry = held.list.key_for(secrets).and_then(|key| held.list.read(key));
            held.private_fleet =
                entry.map(|entry| entry.fleet).filter(|fleet| fleet.is_well_formed());
        }
        private
    }
}

/// What people are shown.
impl Tournament {
    pub(super) fn has_list(&self, player: PlayerId) -> bool {
        self.fleets.contains_key(&player) || self.closed_lists.contains_key(&player)
    }

    /// The player's fleet, if this copy of the state can read it.
    pub(super) fn fleet_of(&self, player: PlayerId) -> Option<&Fleet> {
        let open = self.fleets.get(&player).map(|(fleet, _)| &**fleet);
        open.or_else(|| self.closed_lists.get(&player)?.private_fleet.as_deref())
    }

    /// Each player's name and list, or in its place a sentence that says that it is closed.
    pub(super) fn lists(&self, roster: &Roster) -> Vec<(String, String)> {
        let closed = "This list is closed. Only its owner and the officials can read it before it is opened.";
        let text = |player| self.fleet_of(player).map_or_else(|| closed.into(), Fleet::to_list);
        self.fleets
            .keys()
            .chain(self.closed_lists.keys())
            .map(|&player| (roster.name(player), text(player)))
            .collect()
    }

    pub(super) fn closed_list_findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let bad = self.bad_lists.iter().map(|(&player, (event, fault))| {
            let message =
                format!("{}. An official can enter another", fault.describe(&roster.name(player)));
            GameFinding::open(GameFindingKind::BadList, vec![*event], message)
        });
        let unopened = self.closed_lists.iter().filter(|_| !self.rounds.is_empty()).map(|(&player, held)| {
            let message = format!("{}'s list is still closed, although play has begun. Their own device can open it", roster.name(player));
            GameFinding::open(GameFindingKind::ClosedSecret, vec![held.event], message)
        });
        let could_read = |person: &&Person| {
            let is_official = person.judge || person.devices.contains(&roster.organizer());
            self.settings.added.closed_lists
                && is_official
                && self.status(person.id, roster).is_some()
        };
        let readers = roster.people().iter().filter(could_read).map(|person| {
            let message = format!(
                "{} plays, and as an official can read the closed lists before they are opened",
                person.name
            );
            GameFinding::note(GameFindingKind::ClosedSecret, Vec::new(), message)
        });
        bad.chain(unopened).chain(readers).collect()
    }
}

impl BadList {
    pub(super) fn describe(&self, owner: &str) -> String {
        match self {
            Self::Unreadable => format!("{owner}'s closed list holds no fleet of theirs"),
            Self::Illegal(objections) => {
                format!("{owner}'s closed list is not legal: {}", admission::join(objections))
            }
        }
    }
}
