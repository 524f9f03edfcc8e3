//! Why a file is no bundle that can be used.

use crate::{error::Error, event::Malformed};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it is not a warlog bundle")]
    NotABundle,
    #[error("it is damaged or cut off: its checksum does not match")]
    Checksum,
    #[error("it is in bundle format {0}, which this warlog does not know")]
    Newer(u8),
    #[error("it holds more than the limit of 5 million events")]
    TooManyEvents,
    #[error("it unpacks to more than the limit of 1 GiB")]
    TooLarge,
    #[error("it unpacks to over 128 MiB and 16 times its own size, which is past the limit")]
    TooDense,
    #[error("it is damaged: its contents do not match its header")]
    Contents,
    #[error("its text lacks {0}")]
    MissingLines(String),
    #[error(transparent)]
    Malformed(#[from] Malformed),
}

impl From<Unreadable> for Error {
    fn from(unreadable: Unreadable) -> Self {
        let hint = match unreadable {
            Unreadable::NotABundle => {
                "give a file that `warlog export` wrote; a script goes to `warlog record --file`"
            }
            Unreadable::Newer(_) => "upgrade warlog",
            Unreadable::MissingLines(_) => "paste every message of it into one file, in any order",
            _ => "nothing was changed; copy it again, or ask its sender to export it again",
        };
        Self::damaged(unreadable.to_string(), hint)
    }
}
