//! What a device signs.

use serde::{Deserialize, Serialize};

use super::{DeviceKey, EventId, PlayerId, codec};

/// The start of every event's signed bytes. Its last byte is the format version.
pub(crate) const EVENT_TAG: &[u8] = b"warlog\x01";
pub(crate) const MAX_EVENT_BYTES: usize = 64 << 10;
pub(crate) const MAX_PARENTS: usize = 1024;

/// In whose name an event is made, whichever device signed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Actor {
    Official,
    Player(PlayerId),
}

/// The signed part of an event: its author, its parents and its body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Envelope {
    /// The first event's id; zeros in that event.
    pub(crate) campaign: EventId,
    pub(crate) device: DeviceKey,
    /// How many events this device signed before.
    pub(crate) seq: u64,
    /// The last event that this device signed before.
    pub(crate) previous: Option<EventId>,
    /// The other heads that the device had seen, ascending.
    pub(crate) others: Vec<EventId>,
    /// When the device claims to have signed, in Unix seconds. No verdict depends on it.
    pub(crate) time: i64,
    pub(crate) actor: Actor,
    /// The encoded body. It stays bytes here, so that a program can relay bodies that it cannot
    /// read.
    #[serde(with = "serde_bytes")]
    pub(crate) body: Vec<u8>,
}

/// Why bytes are no event at all. A file that holds such bytes is refused whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Malformed {
    #[error("an event is not in a format that this warlog knows")]
    Encoding,
    #[error("an event is larger than the limit of 64 KiB")]
    TooLarge,
    #[error("an event has more than the limit of 1,024 parents")]
    TooManyParents,
    #[error("an event lists its parents twice or out of order")]
    Parents,
    #[error("an event's sequence number does not follow its device's previous event")]
    Sequence,
    #[error("the signature of event {} is wrong", .0.short())]
    Signature(EventId),
}

impl Envelope {
    pub(crate) fn signed_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(160 + 32 * self.others.len() + self.body.len());
        bytes.extend(EVENT_TAG);
        codec::encode_after(bytes, self)
    }

    pub(crate) fn from_signed_bytes(bytes: &[u8]) -> Result<Self, Malformed> {
        bytes.strip_prefix(EVENT_TAG).and_then(codec::decode).ok_or(Malformed::Encoding)
    }

    /// A well-formed envelope that belongs to no campaign.
    #[cfg(test)]
    pub(crate) fn sample(key: &super::SecretKey, time: i64) -> Self {
        Self {
            campaign: EventId::default(),
            device: key.public(),
            seq: 0,
            previous: None,
            others: Vec::new(),
            time,
            actor: Actor::Official,
            body: Vec::new(),
        }
    }

    pub(crate) fn parents(&self) -> impl Iterator<Item = EventId> {
        self.previous.iter().chain(&self.others).copied()
    }

    /// Checks all that can be checked without other events. `bytes` are its signed bytes.
    pub(super) fn check(&self, bytes: &[u8]) -> Result<(), Malformed> {
        let repeats_previous = self.previous.is_some_and(|id| self.others.contains(&id));
        if self.parents().count() > MAX_PARENTS {
            Err(Malformed::TooManyParents)
        } else if bytes.len() > MAX_EVENT_BYTES {
            Err(Malformed::TooLarge)
        } else if repeats_previous || !self.others.is_sorted_by(|a, b| a < b) {
            Err(Malformed::Parents)
        } else if (self.seq == 0) != self.previous.is_none() {
            Err(Malformed::Sequence)
        } else {
            Ok(())
        }
    }
}
