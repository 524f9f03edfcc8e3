//! The text of a key file and of its backup.

use std::collections::BTreeMap;

use zeroize::Zeroizing;

use super::recovery_code;
use crate::{
    error::{Error, Result, Suggestion, hint},
    event::{DeviceKey, EventId, SecretKey},
};

const HEADING: &str = "warlog key 1";
/// A backup has one short line for each campaign, so it is never larger.
const MAX_BYTES: usize = 64 << 10;

/// A device's key, with what it has signed.
pub(crate) struct KeyBackup {
    pub(crate) key: SecretKey,
    /// In a backup, the last event signed in each campaign.
    pub(crate) signed: BTreeMap<EventId, EventId>,
}

impl KeyBackup {
    pub(crate) fn encode(&self) -> Zeroizing<String> {
        let secret = Zeroizing::new(hex::encode(self.key.seed()));
        let signed: String = self
            .signed
            .iter()
            .map(|(campaign, event)| format!("signed {campaign} {event}\n"))
            .collect();
        let warning = "# Keep this private: whoever has it can sign as you.";
        Zeroizing::new(format!(
            "{HEADING}\n{warning}\npublic {}\nsecret {}\n{signed}",
            self.key.public(),
            *secret
        ))
    }

    /// Reads a key file or a recovery code. It gives `None` for text that is neither.
    pub(crate) fn read(text: &str) -> Result<Option<Self>> {
        if text.lines().any(is_heading) {
            return Self::decode(text).map(Some);
        }
        Ok(recovery_code::decode(text)?.map(|key| Self { key, signed: BTreeMap::new() }))
    }

    /// Whether the bytes are a key file or a recovery code.
    pub(crate) fn is_in(bytes: &[u8]) -> bool {
        bytes.len() <= MAX_BYTES
            && Self::read(&String::from_utf8_lossy(bytes)).is_ok_and(|backup| backup.is_some())
    }

    /// The refusal of text that holds no key.
    pub(crate) fn unknown() -> Error {
        let hint = hint![
            "give the file that ",
            Suggestion::BackUpKey,
            " wrote; if a newer warlog wrote it, upgrade"
        ]
        .on_page("give a recovery sheet or a saved key; if a newer warlog made it, upgrade");
        Error::damaged("it is not a warlog key", hint)
    }

    /// Reads a key file. The public key serves as the secret's checksum.
    pub(crate) fn decode(text: &str) -> Result<Self> {
        let text = Zeroizing::new(text.to_lowercase());
        let mut lines = text.lines();
        if !lines.any(is_heading) {
            return Err(Self::unknown());
        }
        let damaged = || {
            Error::damaged("the key in it is changed or cut off", "use another copy of the backup")
        };
        let mut public = None;
        let mut key = None;
        let mut signed = BTreeMap::new();
        for line in lines {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["public", hex] => public = DeviceKey::from_hex(hex),
                ["secret", hex] => {
                    let seed = hex::FromHex::from_hex(hex).ok();
                    key = seed.map(|seed| SecretKey::from_seed(&Zeroizing::new(seed)));
                }
                ["signed", campaign, event] => {
                    let campaign = EventId::from_hex(campaign).ok_or_else(damaged)?;
                    signed.insert(campaign, EventId::from_hex(event).ok_or_else(damaged)?);
                }
                ["signed", ..] => return Err(damaged()),
                _ => {}
            }
        }
        key.filter(|key| Some(key.public()) == public)
            .map(|key| Self { key, signed })
            .ok_or_else(damaged)
    }
}

fn is_heading(line: &str) -> bool {
    line.split_whitespace().map(str::to_lowercase).eq(HEADING.split(' '))
}
