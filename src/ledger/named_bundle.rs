//! A bundle, with the name that its user knows it by.

use crate::{
    bundle::{self, Bundle},
    error::{Error, Result},
    event,
};

pub(crate) struct NamedBundle {
    pub(crate) name: String,
    pub(crate) bundle: Bundle,
}

impl NamedBundle {
    /// The bundle in a binary file, or in a report, or all those in a text.
    pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        if bytes.is_empty() {
            let hint = "copy it again, or ask its sender to export it again";
            return Err(Error::damaged("it is empty", hint).at(name));
        }
        let bundles = event::preverify(|show| bundle::read(bytes, show))
            .map_err(|unreadable| Error::from(unreadable).at(name))?;
        Ok(bundles.into_iter().map(|bundle| Self { name: name.into(), bundle }).collect())
    }
}
