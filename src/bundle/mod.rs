//! The exchange file: deterministic, compressed, and checked whole before anything is used.
//!
//! `schema/wire-format.md` gives the bytes.

mod armour;
mod binary;
mod page;
mod proof;
mod rows;
mod unreadable;

pub(crate) use armour::{from_text, to_text};
use binary::Allowance;
pub(crate) use binary::{MAX_FILE_BYTES, encode, is_binary};
pub(crate) use page::to_link;
pub(crate) use proof::Proof;
pub(crate) use unreadable::Unreadable;

use crate::event::{EventId, Unchecked};

/// A bundle's contents. The signatures are not checked yet.
pub(crate) struct Bundle {
    pub(crate) campaign: EventId,
    /// Parents come first, unless they are not in the bundle.
    pub(crate) events: Vec<Unchecked>,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Bundle, Unreadable> {
    binary::decode(bytes, &mut Allowance::of(bytes), &mut |_| {})
}

/// Reads the bundle in a binary file or a report, or all the bundles in a text. It calls `on_event`
/// for each event as it is unpacked.
pub(crate) fn read(
    file: &[u8],
    on_event: &mut dyn FnMut(&Unchecked),
) -> Result<Vec<Bundle>, Unreadable> {
    let mut allowance = Allowance::of(file);
    let mut decode = |bytes: &[u8]| binary::decode(bytes, &mut allowance, on_event);
    if is_binary(file) {
        return Ok(vec![decode(file)?]);
    }
    let text = crate::text::decode_ascii(file);
    let all = page::from_page(&text).map_or_else(|| from_text(&text), |one| Ok(vec![one?]))?;
    all.iter().map(|bytes| decode(bytes)).collect()
}
