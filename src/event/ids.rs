//! Hashes and keys: raw bytes on the wire, hex everywhere else.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

macro_rules! hex_id {
    ($(#[$doc:meta])* $name:ident, $length:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
        #[schemars(with = "String")]
        pub(crate) struct $name(pub(crate) [u8; $length]);

        impl $name {
            pub(crate) fn from_hex(text: &str) -> Option<Self> {
                hex::FromHex::from_hex(text.trim()).ok().map(Self)
            }

            /// The first ten digits, which are enough for people to tell ids apart.
            pub(crate) fn short(&self) -> String {
                hex::encode(&self.0[..5])
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&hex::encode(self.0))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.short())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { to.collect_str(self) } else { self.0.serialize(to) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if from.is_human_readable() {
                    Self::from_hex(&String::deserialize(from)?).ok_or_else(|| de::Error::custom("not hex"))
                } else {
                    Deserialize::deserialize(from).map(Self)
                }
            }
        }
    };
}

hex_id!(
    /// BLAKE3 of an event's signed bytes. The first event's id is also the campaign's.
    EventId, 32
);
hex_id!(
    /// A device's Ed25519 public key.
    DeviceKey, 32
);
hex_id!(
    /// A person's id, which stays the same when they are renamed.
    PlayerId, 8
);
hex_id!(
    /// A BLAKE3 hash of something other than an event.
    Digest, 32
);

impl Digest {
    /// The hash of `parts`, one after another.
    pub(crate) fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }

    /// Extends a running hash of ids.
    pub(crate) fn then(self, id: EventId) -> Self {
        Self(blake3::hash([self.0, id.0].as_flattened()).into())
    }
}
