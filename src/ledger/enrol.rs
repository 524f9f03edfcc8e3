//! The organizer's changes to the roster.

use super::Transaction;
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{Body, DeviceKey, Digest, EventId, PlayerId, RosterChange},
    history::{Person, Roster},
    text::{self, Name, fold},
};

/// Fewer digits could be a player's name.
const SHORTEST_KEY_PREFIX: usize = 6;

/// A person to add, or a device or a judge's powers to give to a known one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Enrolment {
    pub(crate) name: Name,
    pub(crate) device: Option<DeviceKey>,
    pub(crate) judge: bool,
}

impl Enrolment {
    pub(crate) fn read_key(typed: &str) -> Result<DeviceKey> {
        DeviceKey::from_hex(typed).ok_or_else(|| {
            let typed: String = typed.chars().take(80).collect();
            Error::refused(
                format!("\"{typed}\" is not a device's key"),
                hint!["run ", Suggestion::ShowKey, " on that device, and copy all 64 digits"],
            )
        })
    }
}

impl Transaction {
    /// `None` if the roster says so already.
    pub(crate) fn enrol(
        &mut self,
        Enrolment { name, device, judge }: Enrolment,
    ) -> Result<Option<EventId>> {
        self.check_is_organizer()?;
        let (player, name) = match self.namesake(&name) {
            Some(known)
                if (known.judge || !judge)
                    && device.is_none_or(|device| known.devices.contains(&device)) =>
            {
                device.map_or(Ok(()), |device| self.snapshot.roster().check_not_revoked(device))?;
                return Ok(None);
            }
            Some(known) => (known.id, known.name.clone()),
            None => (self.new_player(&name), name),
        };
        self.change_roster(RosterChange::Add { player, name, device, judge }).map(Some)
    }

    pub(crate) fn rename(&mut self, old: &str, name: Name) -> Result<EventId> {
        self.check_is_organizer()?;
        let player = self.snapshot.roster().find(old)?.id;
        if let Some(other) = self.namesake(&name).filter(|other| other.id != player) {
            return Err(Roster::name_taken(&other.name).into());
        }
        self.change_roster(RosterChange::Rename { player, name })
    }

    /// `None` if it is revoked already.
    pub(crate) fn revoke(&mut self, typed: &str) -> Result<Option<EventId>> {
        self.check_is_organizer()?;
        let device = self.find_device(typed)?;
        if self.snapshot.roster().revocation(device).is_some() {
            return Ok(None);
        }
        self.change_roster(RosterChange::Revoke { device }).map(Some)
    }

    fn change_roster(&mut self, change: RosterChange) -> Result<EventId> {
        let id = self.sign_official(&Body::Roster(change.clone()))?;
        self.snapshot.ledger.roster.change(&change, id)?;
        Ok(id)
    }

    fn namesake(&self, name: &Name) -> Option<&Person> {
        let wanted = fold(name);
        self.snapshot.roster().people().iter().find(|person| fold(&person.name) == wanted)
    }

    /// Drawn from the name, so that an organizer who restores a backup and adds someone again
    /// gets the same person.
    fn new_player(&self, name: &Name) -> PlayerId {
        let mut hash = Digest::of(&[fold(name).as_bytes()]);
        loop {
            let id = PlayerId(std::array::from_fn(|at| hash.0[at]));
            if self.snapshot.roster().person(id).is_none() {
                return id;
            }
            hash = Digest::of(&[&hash.0]);
        }
    }

    /// A device that this campaign knows, by its key, the key's start, or its only owner's name.
    pub(super) fn find_device(&self, typed: &str) -> Result<DeviceKey> {
        let (roster, digits) = (self.snapshot.roster(), typed.trim().to_lowercase());
        let mut found: Vec<DeviceKey> = if digits.len() >= SHORTEST_KEY_PREFIX
            && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            let known = roster
                .people()
                .iter()
                .flat_map(|person| &person.devices)
                .chain(self.snapshot.ledger.latest.keys());
            known.copied().filter(|key| key.to_string().starts_with(&digits)).collect()
        } else {
            roster
                .find(typed)?
                .devices
                .iter()
                .copied()
                .filter(|&key| roster.revocation(key).is_none())
                .collect()
        };
        found.sort();
        found.dedup();
        match found[..] {
            [only] => Ok(only),
            [] => Err(Error::refused(
                format!("no device on the roster matches {typed}"),
                hint![
                    Suggestion::ShowRoster,
                    " lists the keys; ",
                    Suggestion::AddDevice { name: "NAME".into(), key: "KEY".into() },
                    " adds one"
                ],
            )),
            _ => Err(Error::refused(
                format!("more than one device matches {typed}"),
                format!("give its key: {}", text::list(found, "or")),
            )),
        }
    }
}
