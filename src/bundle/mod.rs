//! The exchange file: deterministic, compressed, and checked whole before anything is used.
//!
//! `schema/wire-format.md` gives the bytes.

mod ancestors;
mod armour;
mod binary;
mod link;
mod page;
mod proof;
pub(crate) mod room;
mod rows;
mod unreadable;

pub(crate) use ancestors::with_ancestors;
pub(crate) use armour::to_text;
use binary::Allowance;
pub(crate) use binary::{
    MAX_FILE_BYTES, Size, claimed_campaign, encode, is_binary, may_unpack_together, weight,
};
pub(crate) use link::{Answer, Invitation, Link, Message, Request, ShortId, has_link, news_link};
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

/// Reads the binary bundles that `whole` was cut into. Together they may unpack to as much as a file
/// of that size.
fn decode_all(whole: &[u8], parts: &[Vec<u8>]) -> Result<Vec<Bundle>, Unreadable> {
    let mut allowance = Allowance::of(whole);
    parts.iter().map(|bytes| binary::decode(bytes, &mut allowance, &mut |_| {})).collect()
}

/// Reads the bundle in a binary file or a report, or all the bundles in a text's lines and links.
/// It calls `on_event` for each event as it is unpacked.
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
    let all = page::from_page(&text).map_or_else(|| all_in(&text), |one| Ok(vec![one?]))?;
    all.iter().map(|bytes| decode(bytes)).collect()
}

/// The bytes of every bundle in a text. It is refused if there is none.
fn all_in(text: &str) -> Result<Vec<Vec<u8>>, Unreadable> {
    let mut bundles = Vec::new();
    let mut why_none = Unreadable::NotABundle;
    for link in Link::find_all(text)? {
        match link {
            Link::News(bundle) => bundles.push(bundle),
            Link::Message(message) => why_none = message.why_not_news(),
        }
    }
    match armour::from_text(text) {
        Ok(more) => bundles.extend(more),
        Err(Unreadable::NotABundle) => {}
        Err(unreadable) => return Err(unreadable),
    }
    if bundles.is_empty() { Err(why_none) } else { Ok(bundles) }
}

/// The messages among a text's links. A binary bundle or a report has none.
pub(crate) fn messages(file: &[u8]) -> Result<Vec<Message>, Unreadable> {
    if is_binary(file) {
        return Ok(Vec::new());
    }
    let text = crate::text::decode_ascii(file);
    if page::from_page(&text).is_some() { Ok(Vec::new()) } else { Message::find_all(&text) }
}

/// Whether a character is one that wrapping or quoting puts into a text.
fn is_noise(c: char) -> bool {
    c.is_whitespace() || matches!(c, '>' | '\u{ad}' | '\u{200b}'..='\u{200f}')
}
