//! A bundle inside a web page, as a link that downloads it.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::Unreadable;

/// Users' text cannot imitate this: in a page, its `<` is always escaped.
const START: &str = "<a href=\"data:application/x-warlog;base64,";

/// The link's opening tag.
pub(crate) fn to_link(bundle: &[u8]) -> String {
    format!("{START}{}\" download=\"campaign.wlb\">", STANDARD.encode(bundle))
}

/// `None` if the text is no such page.
pub(crate) fn from_page(text: &str) -> Option<Result<Vec<u8>, Unreadable>> {
    let (_, rest) = text.split_once(START)?;
    // With a second one, a reader could be shown one campaign and have another checked.
    if rest.contains(START) {
        return Some(Err(Unreadable::Contents));
    }
    let packed = rest.split('"').next().unwrap_or_default().split_whitespace().collect::<String>();
    Some(STANDARD.decode(packed).map_err(|_| Unreadable::Checksum))
}
