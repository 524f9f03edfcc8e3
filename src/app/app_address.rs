//! The web address of the app, with which a link starts.

use crate::error::{Error, Result};

/// An address must leave room in a chat message for the link's data.
const MAX_BYTES: usize = 200;

/// Reads an address as it is copied from a browser. It gives `None` for an empty text.
pub(crate) fn app_address(typed: &str) -> Result<Option<String>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let address = typed.trim().split('#').next().unwrap_or_default();
    let is_address = ["https://", "http://"].iter().any(|scheme| address.starts_with(scheme))
        && address.len() <= MAX_BYTES
        && address.bytes().all(|byte| byte.is_ascii_graphic());
    if !is_address {
        return Err(Error::usage(
            "the app's address is not a web address",
            format!(
                "copy it from the browser's address bar: it starts with https://, \
                 and has no spaces and at most {MAX_BYTES} characters"
            ),
        ));
    }
    Ok(Some(address.into()))
}
