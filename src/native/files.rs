//! Reading the files that a user names. The name `-` is standard input.

use std::path::Path;

use super::disk;
use crate::{
    app::Session,
    bundle,
    error::Result,
    import::{self, MAX_TEXT_BYTES, NamedBundle, TextFile},
    text,
};

/// How messages name a file.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { text::plain(path.display()) }
}

pub(crate) fn read_text(path: &Path) -> Result<TextFile> {
    TextFile::read(&name_of(path), &disk::read(path, MAX_TEXT_BYTES)?)
}

pub(crate) fn read_bundles(paths: &[impl AsRef<Path>]) -> Result<Vec<NamedBundle>> {
    let read = |path: &Path| Ok((name_of(path), disk::read(path, bundle::MAX_FILE_BYTES)?));
    import::bundles_in_files(paths.iter().map(|path| read(path.as_ref())))
}

/// Refuses to replace a file that holds anything which the session's ledger does not.
pub(crate) fn check_may_replace(session: &Session, path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    session
        .check_may_replace(&path.display().to_string(), &disk::read(path, bundle::MAX_FILE_BYTES)?)
}
