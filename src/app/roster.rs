//! The organizer's changes to the roster.

use std::collections::BTreeSet;

use super::{Command, Session, Transaction};
use crate::{
    error::{Code, Error, Refusal, Result, Suggestion, hint},
    event::{Actor, Body, DeviceKey, Digest, EventId, PlayerId, RosterChange},
    history::{Person, Roster},
    import::Enrolment,
    query::{self, EventSummary},
    text::{self, Name, fold},
};

/// Fewer digits could be a player's name.
const MIN_KEY_PREFIX: usize = 6;

/// Changes a player's name everywhere, the past included.
pub(crate) struct Rename<'a> {
    pub(crate) old: &'a str,
    pub(crate) new: Name,
}

/// Stops trusting a device, which is named by its key or its owner.
pub(crate) struct Revoke<'a>(pub(crate) &'a str);

/// Takes someone off the roster who has taken no part in the game.
pub(crate) struct Remove<'a>(pub(crate) &'a str);

impl Command for Enrolment {
    /// The new event's id, or `None` if the roster says so already.
    type Outcome = Option<EventId>;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<Option<EventId>> {
        transaction.enrol(self)
    }
}

impl Command for Rename<'_> {
    type Outcome = EventId;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<EventId> {
        transaction.check_is_organizer()?;
        let player = transaction.snapshot.roster().find(self.old)?.id;
        if let Some(other) = transaction.namesake(&self.new).filter(|other| other.id != player) {
            return Err(Roster::name_taken(&other.name).into());
        }
        transaction.warn_of_spelling(&self.new);
        transaction.change_roster(RosterChange::Rename { player, name: self.new })
    }
}

impl Command for Revoke<'_> {
    /// The new event's id, or `None` if the device is revoked already.
    type Outcome = Option<EventId>;

    fn sign(self, transaction: &mut Transaction, _: &Session) -> Result<Option<EventId>> {
        transaction.revoke(self.0)
    }
}

impl Command for Remove<'_> {
    /// The new event's id, and the person's name.
    type Outcome = (EventId, Name);

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<(EventId, Name)> {
        let before = transaction.start_from_replay(session)?;
        transaction.check_is_organizer()?;
        if before.snapshot.engine.version() < 2 {
            return Err(Refusal::old_rules().into());
        }
        let person = before.roster().find(self.0)?;
        if !text::is_same_name(self.0, &person.name) {
            let message = format!("nobody on the roster is called exactly {}", self.0);
            let hint = format!("to remove {0}, write {0}", person.name);
            return Err(Refusal::new(Code::UnknownName, message, hint).into());
        }
        if let Some(node) = query::first_part_of(&before, person.id) {
            return Err(in_use(&person.name, &EventSummary::of(&before, node)).into());
        }
        let id = transaction.change_roster(RosterChange::Remove { player: person.id })?;
        Ok((id, person.name.clone()))
    }
}

impl Transaction {
    /// Gives the new event's id, or `None` if the roster says so already.
    pub(crate) fn enrol(
        &mut self,
        Enrolment { name, device, judge }: Enrolment,
    ) -> Result<Option<EventId>> {
        self.check_is_organizer()?;
        let known = self.namesake(&name);
        if let Some(device) = device {
            self.warn_of_other_owners(device, &name, known.as_ref());
        }
        let Some(known) = known else {
            self.warn_of_spelling(&name);
            let player = self.new_player_id(&name);
            return self.change_roster(RosterChange::Add { player, name, device, judge }).map(Some);
        };
        if !text::is_same_name(&name, &known.name) {
            return Err(too_alike(&name, &known.name).into());
        }
        if let Some(device) = device {
            self.snapshot.roster().check_not_revoked(device)?;
        }
        let has_device = device.is_none_or(|device| known.devices.contains(&device));
        if has_device && (known.judge || !judge) {
            return Ok(None);
        }
        let change = RosterChange::Add { player: known.id, name: known.name, device, judge };
        self.change_roster(change).map(Some)
    }

    /// Gives the new event's id, or `None` if the device is revoked already.
    pub(crate) fn revoke(&mut self, typed: &str) -> Result<Option<EventId>> {
        self.check_is_organizer()?;
        let device = self.find_device(typed)?;
        if self.snapshot.roster().revocation(device).is_some() {
            return Ok(None);
        }
        self.change_roster(RosterChange::Revoke { device }).map(Some)
    }

    fn warn_of_spelling(&mut self, name: &Name) {
        if let Some(how) = text::misleading_spelling(name) {
            let hint = "if that is not meant, rename the player and type the name afresh";
            self.warnings.push(Error::refused(format!("the name {name} {how}"), hint));
        }
    }

    /// Warns if a device that `name` is about to get is someone else's. `known` is that person, if
    /// they are on the roster. The organizer's device may sign for anyone already.
    fn warn_of_other_owners(&mut self, device: DeviceKey, name: &Name, known: Option<&Person>) {
        let roster = self.snapshot.roster();
        let is_new = known.is_none_or(|person| !person.devices.contains(&device));
        if is_new && device != roster.organizer() && roster.owners(device).next().is_some() {
            let message = format!(
                "that key is {} already, which now signs for {name} too",
                roster.describe(device)
            );
            let hint =
                "that is right if they share a device; if not, revoke it and enrol both anew";
            self.warnings.push(Error::refused(message, hint));
        }
    }

    fn change_roster(&mut self, change: RosterChange) -> Result<EventId> {
        let id = self.sign_for_replay(Actor::Official, &Body::Roster(change.clone()))?;
        self.snapshot.ledger.roster.change(&change, id)?;
        match (change, &mut self.folded_names) {
            (RosterChange::Add { player, name, .. }, Some(names)) => {
                _ = names.entry(fold(&name)).or_insert(player)
            }
            (RosterChange::Rename { .. } | RosterChange::Remove { .. }, names) => *names = None,
            _ => {}
        }
        Ok(id)
    }

    /// The person whose name differs from `name` at most in case, accents and spacing.
    pub(super) fn namesake(&mut self, name: &Name) -> Option<Person> {
        let roster = self.snapshot.roster();
        let of_roster =
            || roster.people().iter().rev().map(|one| (fold(&one.name), one.id)).collect();
        let id = self.folded_names.get_or_insert_with(of_roster).get(&fold(name))?;
        roster.person(*id).cloned()
    }

    /// An unused id that follows from the name. An organizer who restores a backup and adds someone
    /// again therefore gets the same person.
    fn new_player_id(&self, name: &Name) -> PlayerId {
        let mut hash = Digest::of(&[fold(name).as_bytes()]);
        loop {
            let id = PlayerId(std::array::from_fn(|index| hash.0[index]));
            if self.snapshot.roster().ever_enrolled(id).is_none() {
                return id;
            }
            hash = Digest::of(&[&hash.0]);
        }
    }

    /// Finds a device of this campaign by its key, the start of its key, or its owner's name.
    pub(super) fn find_device(&self, typed: &str) -> Result<DeviceKey> {
        let roster = self.snapshot.roster();
        let digits = typed.trim().to_lowercase();
        let is_key =
            digits.len() >= MIN_KEY_PREFIX && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        // A name such as Deedee is made of hex digits too.
        let is_name =
            roster.people().iter().any(|person| text::is_same_name(&person.name, &digits));
        let found: BTreeSet<DeviceKey> = if is_key && !is_name {
            let enrolled = roster.people().iter().flat_map(|person| &person.devices);
            let known = enrolled.chain(self.snapshot.ledger.latest.keys()).copied();
            known.filter(|key| key.to_string().starts_with(&digits)).collect()
        } else {
            roster.live_devices(roster.find(typed)?).collect()
        };
        match found.first() {
            Some(&only) if found.len() == 1 => Ok(only),
            Some(_) => Err(Error::refused(
                format!("more than one device matches {typed}"),
                format!("give its key: {}", text::list(found, "or")),
            )),
            None => {
                let add = Suggestion::AddDevice { name: "NAME".into(), key: "KEY".into() };
                Err(Error::refused(
                    format!("no device on the roster matches {typed}"),
                    hint![Suggestion::ShowRoster, " lists the keys; ", add, " adds one"]
                        .on_page(hint![Suggestion::ShowRoster, " lists the devices"]),
                )
                .message_on_page("that device is not in this campaign"))
            }
        }
    }
}

/// The refusal to enrol under a name that could be a known person's or a newcomer's.
fn too_alike(typed: &Name, known: &Name) -> Refusal {
    let message = format!("{typed} is written almost like {known}, who is on the roster");
    let hint = format!(
        "for the same person, write {known}; for someone else, add an initial or a club to the name"
    );
    Refusal::new(Code::NameTaken, message, hint)
}

fn in_use(name: &Name, part: &EventSummary) -> Refusal {
    let message = format!("{name} has a part in the game: {}", part.description.sentence);
    let hint = "a player who leaves is dropped or replaced in the game, and keeps their place in its history";
    Refusal::new(Code::InUse, message, hint)
}
