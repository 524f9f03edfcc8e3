//! The bundles in users' files.

use crate::{
    bundle::{self, Bundle, Unreadable},
    error::{Error, Result},
    event, text,
};

/// A bundle, with the name that its user knows it by.
pub(crate) struct NamedBundle {
    pub(crate) name: String,
    pub(crate) bundle: Bundle,
}

impl NamedBundle {
    /// Reads the bundle in a binary file or a report, or all those in a text.
    pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        Self::try_read(name, bytes).map_err(|unreadable| Error::from(unreadable).at(name))
    }

    /// Does what [`Self::read`] does, for a caller that needs to know what was wrong.
    pub(crate) fn try_read(name: &str, bytes: &[u8]) -> Result<Vec<Self>, Unreadable> {
        if bytes.is_empty() {
            return Err(Unreadable::Empty);
        }
        let bundles = event::preverify(|show| bundle::read(bytes, show))?;
        Ok(bundles.into_iter().map(|bundle| Self { name: name.into(), bundle }).collect())
    }
}

/// Reads the bundles in named files, binary or text. The messages of one text may be in several files.
pub(crate) fn bundles_in_files<B: AsRef<[u8]>>(
    files: impl Iterator<Item = Result<(String, B)>>,
) -> Result<Vec<NamedBundle>> {
    let mut bundles = Vec::new();
    let mut partial_names = Vec::new();
    let mut messages = String::new();
    for file in files {
        let (name, bytes) = file?;
        match NamedBundle::try_read(&name, bytes.as_ref()) {
            Ok(whole) => bundles.extend(whole),
            Err(Unreadable::MissingLines(_)) => {
                partial_names.push(name);
                messages += &text::decode_ascii(bytes.as_ref());
            }
            Err(unreadable) => return Err(Error::from(unreadable).at(name)),
        }
    }
    if !partial_names.is_empty() {
        bundles.extend(NamedBundle::read(&text::list(partial_names, "and"), messages.as_bytes())?);
    }
    Ok(bundles)
}
