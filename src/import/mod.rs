//! Users' files, as they really save them.

mod named;
pub(crate) mod results;
mod roster;

use std::path::Path;

pub(crate) use named::NamedFiles;
pub(crate) use roster::{Listed, read_roster};

use crate::{
    bundle::{self, Unreadable},
    disk,
    error::{Error, Hint, Result, Suggestion, hint},
    ledger::{Ledger, NamedBundle},
    text,
};

const MAX_TEXT_BYTES: u64 = 64 << 20;

/// How messages name a file.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { text::plain(path.display()) }
}

/// A text file in any common encoding, or standard input for `-`.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    text_of(path, &disk::read(path, MAX_TEXT_BYTES)?)
}

fn text_of(path: &Path, bytes: &[u8]) -> Result<String> {
    let refuse =
        |what, hint: Hint| Err(Error::refused(format!("{} is {what}", name_of(path)), hint));
    let text = text::decode(bytes);
    if !bytes.is_empty() && bundle::is_binary(bytes) {
        refuse("a bundle, not text", hint!["add its events with ", Suggestion::Merge])
    } else if text.contains('\0') || text.starts_with("{\\rtf") {
        refuse("not plain text", "save it as plain text (.txt or .csv), and try again".into())
    } else {
        Ok(text)
    }
}

/// A ledger's folder, or a bundle to read.
pub(crate) fn open_ledger(path: &Path) -> Result<Ledger> {
    let is_bundle = path.is_file()
        || path == Path::new("-")
        || (!path.is_dir() && path.extension().is_some_and(|end| end == "wlb" || end == "html"));
    if is_bundle {
        Ok(Ledger::of_bundle(path, read_bundles(&[path])?))
    } else {
        Ledger::open_folder(path)
    }
}

pub(crate) fn read_bundles(paths: &[impl AsRef<Path>]) -> Result<Vec<NamedBundle>> {
    let read = |path: &Path| Ok((name_of(path), disk::read(path, bundle::MAX_FILE_BYTES)?));
    bundles_in_files(paths.iter().map(|path| read(path.as_ref())))
}

/// The bundles in named files, binary or text. The messages of one text may be in several files.
pub(crate) fn bundles_in_files<B: AsRef<[u8]>>(
    files: impl Iterator<Item = Result<(String, B)>>,
) -> Result<Vec<NamedBundle>> {
    let (mut bundles, mut partial, mut messages) = (Vec::new(), Vec::new(), String::new());
    for file in files {
        let (name, bytes) = file?;
        let bytes = bytes.as_ref();
        match NamedBundle::read(&name, bytes) {
            Ok(whole) => bundles.extend(whole),
            Err(error) if bundle::is_binary(bytes) => return Err(error),
            Err(error) => {
                let text = text::decode(bytes);
                if !matches!(bundle::from_text(&text), Err(Unreadable::MissingLines(_))) {
                    return Err(error);
                }
                partial.push(name);
                messages += &text;
            }
        }
    }
    if !partial.is_empty() {
        bundles.extend(NamedBundle::read(&text::list(partial, "and"), messages.as_bytes())?);
    }
    Ok(bundles)
}
