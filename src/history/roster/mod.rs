//! The people of a campaign, their devices, and what each device may sign.

mod changes;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Hint, Refusal, Suggestion, hint},
    event::{Actor, DeviceKey, EventId, PlayerId},
    text::{self, Name},
};

/// Someone on the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    pub(crate) judge: bool,
    pub(crate) devices: Vec<DeviceKey>,
    /// How many people were enrolled before this one, including any who have been removed since.
    pub(crate) number: usize,
    enrolled_in_epoch: usize,
}

/// The most that a device may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Organizer,
    Judge,
    Player,
}

/// The people of a campaign, and its organizer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Roster {
    organizer: DeviceKey,
    /// The last epoch whose changes it has.
    epoch: usize,
    people: Vec<Person>,
    positions: BTreeMap<PlayerId, usize>,
    /// The people who were taken off the roster, each with the epoch in which that was done.
    removed: BTreeMap<PlayerId, (Person, usize)>,
    /// A short hash of every name that is or was in use, which spares most searches for a name.
    name_hashes: BTreeSet<[u8; 4]>,
    judges: BTreeSet<DeviceKey>,
    /// Each revoked key, with the event that revoked it.
    revoked: BTreeMap<DeviceKey, EventId>,
}

impl Roster {
    pub(crate) fn new(organizer: DeviceKey) -> Self {
        Self {
            organizer,
            epoch: 1,
            people: Vec::new(),
            positions: BTreeMap::new(),
            removed: BTreeMap::new(),
            name_hashes: BTreeSet::new(),
            judges: BTreeSet::new(),
            revoked: BTreeMap::new(),
        }
    }

    pub(crate) fn organizer(&self) -> DeviceKey {
        self.organizer
    }

    pub(crate) fn epoch(&self) -> usize {
        self.epoch
    }

    pub(super) fn begin_epoch(&mut self, epoch: usize, organizer: DeviceKey) {
        self.epoch = epoch;
        self.organizer = organizer;
    }

    /// Everyone, in order of enrolment.
    pub(crate) fn people(&self) -> &[Person] {
        &self.people
    }

    pub(crate) fn person(&self, id: PlayerId) -> Option<&Person> {
        self.positions.get(&id).map(|&index| &self.people[index])
    }

    /// The person with this id, if they were on the roster in `epoch`.
    pub(crate) fn person_in(&self, epoch: usize, id: PlayerId) -> Option<&Person> {
        let removed_later = || self.removed.get(&id).filter(|(_, removal)| epoch < *removal);
        let person = self.person(id).or_else(|| removed_later().map(|(person, _)| person));
        person.filter(|person| person.enrolled_in_epoch <= epoch)
    }

    /// The person with this id, even if they have been removed.
    pub(crate) fn ever_enrolled(&self, id: PlayerId) -> Option<&Person> {
        self.person(id).or_else(|| self.removed.get(&id).map(|(person, _)| person))
    }

    pub(crate) fn owners(&self, device: DeviceKey) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(move |person| person.devices.contains(&device))
    }

    /// Every device that a person has or has had.
    pub(crate) fn enrolled_devices(&self) -> hashbrown::HashSet<DeviceKey> {
        let everyone = self.people.iter().chain(self.removed.values().map(|(person, _)| person));
        everyone.flat_map(|person| person.devices.iter().copied()).collect()
    }

    /// The person whose name someone typed.
    pub(crate) fn find(&self, typed: &str) -> Result<&Person, Refusal> {
        match text::pick("player", typed, self.people.iter().map(|person| &person.name)) {
            Ok(index) => Ok(&self.people[index]),
            Err(mut refusal) if refusal.code == Code::UnknownName => {
                let add = how_to_add(typed);
                refusal.hint =
                    if self.people.is_empty() { add } else { hint![refusal.hint, "; ", add] };
                Err(refusal)
            }
            Err(refusal) => Err(refusal),
        }
    }

    pub(crate) fn name(&self, id: PlayerId) -> String {
        let name = self.ever_enrolled(id).map(|person| person.name.to_string());
        name.unwrap_or_else(|| format!("unknown player {}", id.short()))
    }

    /// The name of the acting player, or `None` for an official.
    pub(crate) fn actor_name(&self, actor: Actor) -> Option<String> {
        match actor {
            Actor::Official => None,
            Actor::Player(id) => Some(self.name(id)),
        }
    }

    /// Names a device for people, such as "alice's device".
    pub(crate) fn describe(&self, device: DeviceKey) -> String {
        let owners: Vec<_> = self.owners(device).map(|person| &person.name).collect();
        match (owners.is_empty(), device == self.organizer) {
            (true, true) => "the organizer's device".into(),
            (true, false) => format!("device {}", device.short()),
            (false, _) => format!("{}'s device", text::list(owners, "and")),
        }
    }

    /// Names a device as [`Self::describe`] does, but never by its key.
    pub(crate) fn device_in_words(&self, device: DeviceKey) -> String {
        let is_known = device == self.organizer || self.owners(device).next().is_some();
        if is_known { self.describe(device) } else { "a device that is nobody's".into() }
    }

    pub(crate) fn role(&self, device: DeviceKey) -> Role {
        if device == self.organizer {
            Role::Organizer
        } else if self.judges.contains(&device) {
            Role::Judge
        } else {
            Role::Player
        }
    }

    /// The event that revoked `device`. The organizer is never locked out.
    pub(crate) fn revocation(&self, device: DeviceKey) -> Option<EventId> {
        self.revoked.get(&device).copied().filter(|_| device != self.organizer)
    }

    /// Whether `device` belongs to the player who acts.
    pub(crate) fn is_device_of(&self, device: DeviceKey, actor: Actor) -> bool {
        matches!(actor, Actor::Player(id) if self.person(id).is_some_and(|person| person.devices.contains(&device)))
    }

    pub(crate) fn check_not_revoked(&self, device: DeviceKey) -> Result<(), Refusal> {
        if self.revocation(device).is_none() {
            return Ok(());
        }
        Err(Refusal::new(
            Code::Revoked,
            format!("the organizer has revoked {} ({})", self.describe(device), device.short()),
            "that is for good: use another device, or ask an official to record it; the organizer can enrol a new key",
        ).message_on_page(format!("the organizer no longer trusts {}", self.device_in_words(device))))
    }

    /// The actor with a typed name. With no name it is the officials.
    pub(crate) fn actor(&self, name: Option<&str>) -> Result<Actor, Refusal> {
        name.map_or(Ok(Actor::Official), |name| Ok(Actor::Player(self.find(name)?.id)))
    }

    /// The devices of `person` that are not revoked.
    pub(crate) fn live_devices(&self, person: &Person) -> impl Iterator<Item = DeviceKey> {
        person.devices.iter().copied().filter(|&device| self.revocation(device).is_none())
    }

    /// Whether `device` is in good standing and may sign as `actor`.
    pub(crate) fn may_act(&self, device: DeviceKey, actor: Actor) -> bool {
        self.revocation(device).is_none() && self.check_may_act(device, actor).is_ok()
    }

    /// Refuses unless `device` has the authority to sign as `actor`. It does not look at revocations.
    pub(crate) fn check_may_act(&self, device: DeviceKey, actor: Actor) -> Result<(), Refusal> {
        let is_official = self.role(device) != Role::Player;
        let signer = || self.describe(device);
        match actor {
            Actor::Official if is_official => Ok(()),
            Actor::Official => Err(Refusal::new(
                Code::OfficialsOnly,
                format!("only the organizer or a judge may do that, and {} is neither", signer()),
                hint!["ask ", self.officials(), "; a player may object with ", Suggestion::Dispute].on_page(hint!["ask ", self.officials(), "; a player can raise a dispute from ", Suggestion::Dispute]),
            ).message_on_page("only the organizer or a judge may do that")),
            Actor::Player(id) if self.person(id).is_none() => Err(self.unknown_player(id)),
            Actor::Player(_) if is_official || self.is_device_of(device, actor) => Ok(()),
            Actor::Player(id) => Err(Refusal::new(
                Code::NotYourPlayer,
                format!("{} may not act for {}", signer(), self.name(id)),
                hint![
                    "record it on their device or an official's, or ask the organizer to run ",
                    Suggestion::AddDevice { name: self.name(id), key: device.to_string() }
                ].on_page("record it on their device or an official's, or ask the organizer for an invitation in that name"),
            ).message_on_page(format!("{} may not act for {}", self.device_in_words(device), self.name(id)))),
        }
    }

    /// The refusal of something that names a player who is not on the roster.
    pub(crate) fn unknown_player(&self, id: PlayerId) -> Refusal {
        Refusal::new(
            Code::UnknownPlayer,
            format!("{} is not on the roster", self.name(id)),
            how_to_add("NAME"),
        )
        .message_on_page("that player is not in this campaign")
    }

    pub(crate) fn check_is_organizer(&self, device: DeviceKey) -> Result<(), Refusal> {
        if device == self.organizer {
            return Ok(());
        }
        let ask = format!("ask {}", self.the_organizer());
        // An organizer who has lost the key has a new one, which is nobody's.
        let hint = match self.owners(device).next() {
            Some(_) => ask.into(),
            None => hint![
                ask.clone(),
                "; if that is you, put your own key back with ",
                Suggestion::RestoreKey
            ]
            .on_page(hint![
                ask,
                "; if that is you, restore your key on ",
                Suggestion::RestoreKey
            ]),
        };
        Err(Refusal::new(
            Code::OrganizerOnly,
            format!(
                "only the organizer may seal or change the roster, and {} is not",
                self.describe(device)
            ),
            hint,
        )
        .message_on_page("only the organizer may seal or change the players"))
    }

    /// Names the organizer for people, such as "the organizer (alice, key 3f9a0c11d2)".
    pub(crate) fn the_organizer(&self) -> String {
        let owners: String =
            self.owners(self.organizer).map(|person| format!("{}, ", person.name)).collect();
        format!("the organizer ({owners}key {})", self.organizer.short())
    }

    fn officials(&self) -> String {
        let judges = self.people.iter().filter(|person| person.judge);
        let judges = judges.map(|person| format!("judge {}", person.name));
        text::list([self.the_organizer()].into_iter().chain(judges), "or")
    }
}

/// The hint that says how a player with this name gets onto the roster.
fn how_to_add(name: &str) -> Hint {
    hint!["the organizer adds a player with ", Suggestion::AddPlayer(name.into())]
        .on_page(hint!["the organizer adds a player on ", Suggestion::ShowRoster])
}
