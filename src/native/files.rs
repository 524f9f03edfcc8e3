//! Reading the files that a user names. The name `-` is standard input.

use std::path::{Path, PathBuf};

use super::disk;
use crate::{
    app::{KeyBackup, Session},
    bundle::{self, Message},
    error::{Error, Result},
    import::{MAX_TEXT_BYTES, NamedBundle, Received, TextFile},
    text,
};

/// How messages name a file.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else if link_in(path).is_some() {
        "the link".into()
    } else {
        text::plain(path.display())
    }
}

pub(crate) fn read_text(path: &Path) -> Result<TextFile> {
    TextFile::read(&name_of(path), &disk::read(path, MAX_TEXT_BYTES)?)
}

/// The text of a link that was given in the place of a file's name.
pub(crate) fn link_in(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| bundle::has_link(text) && !path.exists())
}

/// The bytes of a file that may hold a bundle, or of a link that was given in its place.
pub(crate) fn read_file_or_link(path: &Path) -> Result<Vec<u8>> {
    link_in(path).map_or_else(|| disk::read(path, bundle::MAX_FILE_BYTES), |link| Ok(link.into()))
}

pub(crate) fn receive(paths: &[impl AsRef<Path>]) -> Result<Received> {
    let read = |path: &Path| Ok((name_of(path), read_file_or_link(path)?));
    Received::read(paths.iter().map(|path| read(path.as_ref())), |name, why| {
        Error::from(why).at(name)
    })
}

pub(crate) fn read_bundles(paths: &[impl AsRef<Path>]) -> Result<Vec<NamedBundle>> {
    receive(paths)?.into_bundles()
}

/// The one message that `pick` takes among those in a file or link. `kind` names what it takes.
pub(crate) fn read_message<T>(
    path: &Path,
    kind: &str,
    pick: impl Fn(Message) -> Option<T>,
) -> Result<T> {
    let name = name_of(path);
    let messages = bundle::messages(&read_file_or_link(path)?);
    let messages = messages.map_err(|why| Error::from(why).at(&name))?;
    let mut found: Vec<T> = messages.into_iter().filter_map(pick).collect();
    let count = found.len();
    found.pop().filter(|_| count == 1).ok_or_else(|| {
        Error::refused(
            format!("{name} holds {}", text::count(count, kind)),
            format!("give the whole link of one {kind}"),
        )
    })
}

/// Writes a picture or a page, whose name must have this `ending`.
pub(crate) fn write_view(path: &Path, ending: &str, bytes: &[u8]) -> Result<()> {
    let name = name_of(path);
    if !name.to_lowercase().ends_with(ending) {
        return Err(Error::usage(
            format!("{name} would not open as what it is"),
            format!("give a name that ends in {ending}"),
        ));
    }
    check_holds_no_campaign_or_key(path)?;
    disk::write(path, bytes, disk::Access::Usual)
}

/// Refuses to replace a file that may be the only copy of a campaign or of a key.
pub(crate) fn check_holds_no_campaign_or_key(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let name = name_of(path);
    let bytes = disk::read(path, bundle::MAX_FILE_BYTES)?;
    let held = if NamedBundle::read(&name, &bytes).is_ok() {
        "a campaign"
    } else if KeyBackup::is_in(&bytes) {
        "a secret key"
    } else {
        return Ok(());
    };
    Err(Error::refused(format!("{name} holds {held}, which would be lost"), "choose another name"))
}

/// Refuses to replace a file that holds anything which the session's ledger does not.
pub(crate) fn check_may_replace(session: &Session, path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    session
        .check_may_replace(&path.display().to_string(), &disk::read(path, bundle::MAX_FILE_BYTES)?)
}

/// The files that these names stand for. The shells of Windows leave `*` and `?` to the program.
pub(crate) fn expand_wildcards(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let expand = |path: PathBuf| {
        let pattern = path.to_str().filter(|name| cfg!(windows) && name.contains(['*', '?']));
        let found = pattern.and_then(|pattern| glob::glob(pattern).ok());
        let found = Vec::from_iter(found.into_iter().flatten().flatten());
        if found.is_empty() { vec![path] } else { found }
    };
    paths.into_iter().flat_map(expand).collect()
}
