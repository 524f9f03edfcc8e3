//! Users' files, as they really save them.

mod roster;

use std::path::Path;

pub(crate) use roster::read_roster;

use crate::{
    bundle, disk,
    error::{Error, Result},
    ledger::Parcel,
    text,
};

const MAX_TEXT_BYTES: u64 = 64 << 20;

/// How messages name a file.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { text::plain(path.display()) }
}

/// A text file in any common encoding, or standard input for `-`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let bytes = disk::read(path, MAX_TEXT_BYTES)?;
    let refuse = |what, hint| Err(Error::refused(format!("{} is {what}", name_of(path)), hint));
    let text = text::decode(&bytes);
    if !bytes.is_empty() && bundle::is_binary(&bytes) {
        refuse("a bundle, not text", "add its events with `warlog merge FILE`")
    } else if text.contains('\0') || text.starts_with("{\\rtf") {
        refuse("not plain text", "save it as plain text (.txt or .csv), and try again")
    } else {
        Ok(text)
    }
}

/// The bundles in files, binary or text.
pub(crate) fn read_parcels(paths: &[impl AsRef<Path>]) -> Result<Vec<Parcel>> {
    let mut parcels = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        parcels.extend(Parcel::read(&name_of(path), &disk::read(path, bundle::MAX_FILE_BYTES)?)?);
    }
    Ok(parcels)
}
