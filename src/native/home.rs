//! A device's home: the folder that holds its one key, and the last event that it signed in each
//! campaign. It is never part of a ledger.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
    sync::Arc,
};

use zeroize::Zeroizing;

use crate::{
    app::{Device, KeyBackup, Memo, OtherKey, Signer},
    error::{Error, Field, Result, Suggestion, hint},
    event::{DeviceKey, EventId, SecretKey},
    native::{
        disk::{self, Access},
        system,
    },
};

/// The folder that holds a device's key. One is made the first time that it is needed.
#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
}

/// The key, with the lock that keeps other programs from signing with it.
struct LockedKey {
    key: SecretKey,
    home: Home,
    _lock: File,
}

impl Home {
    /// The home in `folder`.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that `WARLOG_HOME` names, or else `warlog` in the platform's data folder.
    pub fn from_env() -> Result<Self> {
        let from_variable =
            std::env::var_os("WARLOG_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = from_variable
            .or_else(|| Some(directories::BaseDirs::new()?.data_local_dir().join("warlog")));
        folder.map(Self::at).ok_or_else(|| {
            Error::usage("there is no folder for this device's key", "set WARLOG_HOME to one")
        })
    }

    /// This device's public key in hex, for the organizer to put on the roster.
    pub fn public_key(&self) -> Result<String> {
        Ok(self.ensure_key()?.to_string())
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    fn key_path(&self) -> PathBuf {
        self.folder.join("key")
    }

    fn last_signed_path(&self, campaign: EventId) -> PathBuf {
        self.folder.join("signed").join(campaign.to_string())
    }

    /// This home, as the device that an application signs with.
    pub(crate) fn into_device(self) -> Arc<dyn Device> {
        Arc::new(self)
    }

    fn read_key(&self) -> Result<Option<SecretKey>> {
        let path = self.key_path();
        let Some(bytes) = disk::read_if_present(&path)?.map(Zeroizing::new) else {
            return Ok(None);
        };
        let file = KeyBackup::decode(&String::from_utf8_lossy(&bytes)).map_err(|error| {
            error.at(path.display()).with_hint(
                hint![
                    Suggestion::Repair,
                    " cannot mend a key: put your backup back with ",
                    Suggestion::ReplaceKey
                ]
                .on_page(hint!["restore your key on ", Suggestion::ReplaceKey]),
            )
        })?;
        Ok(Some(file.key))
    }

    fn lock(&self) -> Result<File> {
        disk::create_folder(&self.folder.join("signed"), Access::OwnerOnly)
            .map_err(|cause| Error::io("create", &self.folder, &cause))?;
        disk::lock(&self.folder.join("lock"))
    }

    /// Takes the lock and reads the key. It makes the key if there is none.
    fn lock_key(&self) -> Result<LockedKey> {
        let _lock = self.lock()?;
        let key = match self.read_key()? {
            Some(key) => key,
            None => match self.lost_key() {
                // With a new key, this device would silently lose its place on every roster.
                Some(loss) => return Err(loss),
                None => self.write_key(SecretKey::from_seed(&Zeroizing::new(system::random()?)))?,
            },
        };
        Ok(LockedKey { key, home: self.clone(), _lock })
    }

    fn has_signed(&self) -> bool {
        disk::entries(&self.folder.join("signed")).next().is_some()
    }

    /// Gives a new home a made-up key, for a simulation.
    pub(crate) fn install_key(&self, key: SecretKey) -> Result<()> {
        let _lock = self.lock()?;
        self.write_key(key).map(drop)
    }

    fn write_key(&self, key: SecretKey) -> Result<SecretKey> {
        let file = KeyBackup { key, signed: BTreeMap::new() };
        disk::write(&self.key_path(), file.encode().as_bytes(), Access::OwnerOnly)
            .map(|()| file.key)
    }

    fn remember(&self, campaign: EventId, event: EventId) -> Result<()> {
        // The id is written twice, so that a damaged one is not taken for another event's.
        let text = format!("{event}\n{event}\n");
        disk::write(&self.last_signed_path(campaign), text.as_bytes(), Access::OwnerOnly)
    }

    /// Saves the key, with what it has signed so far.
    pub(crate) fn back_up(&self, to: &Path) -> Result<DeviceKey> {
        let backup = self.key_backup()?;
        let is_ours = |old: Vec<u8>| {
            KeyBackup::decode(&String::from_utf8_lossy(&old))
                .is_ok_and(|old| old.key.public() == backup.key.public())
        };
        if disk::read_if_present(to)?.is_some_and(|old| !is_ours(old)) {
            return Err(Error::refused(
                format!("{} exists, and is not a backup of this key", to.display()),
                "choose another name",
            ));
        }
        disk::write(to, backup.encode().as_bytes(), Access::OwnerOnly)?;
        Ok(backup.key.public())
    }

    fn move_aside(&self, names: &[&str]) -> Result<()> {
        let attempt = || {
            let aside =
                tempfile::Builder::new().prefix("replaced-").tempdir_in(&self.folder)?.keep();
            names
                .iter()
                .try_for_each(|name| disk::rename(&self.folder.join(name), &aside.join(name)))?;
            disk::create_folder(&self.folder.join("signed"), Access::OwnerOnly)
        };
        attempt().map_err(|cause| Error::io("write to", &self.folder, &cause))
    }
}

impl Device for Home {
    fn key(&self) -> Result<Option<SecretKey>> {
        self.read_key()
    }

    fn lost_key(&self) -> Option<Error> {
        let message = format!("this device's key, {}, is missing", self.key_path().display());
        let hint = hint![
            Suggestion::Repair,
            " cannot mend a key: put your backup back with ",
            Suggestion::RestoreKey,
            ", or move the key's folder away to start with a new one"
        ]
        .on_page(hint!["restore your key on ", Suggestion::RestoreKey]);
        self.has_signed().then(|| Error::damaged(message, hint))
    }

    fn signer(&self) -> Result<Box<dyn Signer + '_>> {
        Ok(Box::new(self.lock_key()?))
    }

    fn key_backup(&self) -> Result<KeyBackup> {
        let signer = self.lock_key()?;
        let mut signed = BTreeMap::new();
        for entry in disk::entries(&self.folder.join("signed")) {
            if let Some(campaign) = entry.file_name().to_str().and_then(EventId::from_hex) {
                signed.extend(signer.last_signed(campaign)?.map(|event| (campaign, event)));
            }
        }
        Ok(KeyBackup { key: signer.key.clone(), signed })
    }

    fn restore(&self, KeyBackup { key, signed }: KeyBackup, other: OtherKey) -> Result<DeviceKey> {
        let _lock = self.lock()?;
        let replace = other == OtherKey::MoveAside;
        match self.read_key() {
            Ok(Some(old)) if old.public() == key.public() => {}
            Ok(None) => {}
            Ok(Some(_)) if replace => self.move_aside(&["key", "signed"])?,
            // The damaged key was most likely this one, so `signed` is newer than the backup.
            Err(_) if replace => self.move_aside(&["key"])?,
            Err(damage) => return Err(damage),
            Ok(Some(old)) => {
                let message =
                    format!("this device has another key already, {}", old.public().short());
                return Err(Error::refused(
                    message,
                    hint![
                        "add ",
                        Field::REPLACE_KEY,
                        " to move that key aside, or set WARLOG_HOME to another folder"
                    ]
                    .on_page("say that the key which this device has is to be replaced"),
                ));
            }
        }
        // The key comes last, so that it is never here without the record of what it signed.
        for (campaign, event) in signed {
            if !self.last_signed_path(campaign).exists() {
                self.remember(campaign, event)?;
            }
        }
        Ok(self.write_key(key)?.public())
    }

    fn memo(&self, memo: Memo) -> Option<String> {
        fs::read_to_string(self.folder.join("memos").join(memo.name())).ok()
    }

    fn set_memo(&self, memo: Memo, text: &str) -> Result<()> {
        let folder = self.folder.join("memos");
        disk::create_folder(&folder, Access::OwnerOnly)
            .map_err(|cause| Error::io("create", &folder, &cause))?;
        disk::write(&folder.join(memo.name()), text.as_bytes(), Access::OwnerOnly)
    }

    fn now(&self) -> i64 {
        system::now()
    }

    fn nonce(&self) -> Result<[u8; 16]> {
        system::random()
    }
}

impl Signer for LockedKey {
    fn key(&self) -> &SecretKey {
        &self.key
    }

    fn last_signed(&self, campaign: EventId) -> Result<Option<EventId>> {
        let path = self.home.last_signed_path(campaign);
        let read = |bytes: Vec<u8>| {
            let text = String::from_utf8_lossy(&bytes);
            let mut copies = text.split_whitespace().map(EventId::from_hex);
            let first = copies.next().flatten();
            first.filter(|_| copies.all(|copy| copy == first)).ok_or_else(|| {
                let message = format!(
                    "{}, this device's note of what it signed last, is damaged",
                    path.display()
                );
                Error::damaged(
                    message,
                    hint!["merge the newest files from the others, then run ", Suggestion::Repair]
                        .on_page(hint![
                            "take in the news from the other devices, and then go to ",
                            Suggestion::Repair
                        ]),
                )
            })
        };
        disk::read_if_present(&path)?.map(read).transpose()
    }

    fn remember(&mut self, campaign: EventId, event: EventId) -> Result<()> {
        self.home.remember(campaign, event)
    }
}
