//! A bundle inside a web page, as a link that downloads it.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::Unreadable;

/// How the link begins. Users' text cannot imitate it, because a page always escapes their `<`.
const START: &str = "<a href=\"data:application/x-warlog;base64,";

/// The link's opening tag.
pub(crate) fn to_link(bundle: &[u8]) -> String {
    format!("{START}{}\" download=\"campaign.wlb\">", STANDARD.encode(bundle))
}

/// The bundle in a page, or `None` if the text has no such link.
pub(crate) fn from_page(text: &str) -> Option<Result<Vec<u8>, Unreadable>> {
    let (_, rest) = text.split_once(START)?;
    // With a second one, a reader could be shown one campaign and have another checked.
    if rest.contains(START) {
        return Some(Err(Unreadable::Contents));
    }
    let packed = rest.split('"').next().unwrap_or_default().split_whitespace().collect::<String>();
    Some(STANDARD.decode(packed).map_err(|_| Unreadable::Checksum))
}
