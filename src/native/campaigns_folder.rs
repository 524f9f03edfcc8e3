//! The folder for the campaigns that `serve --open` keeps when `-C` is not given.

use std::path::PathBuf;

use super::disk::{self, Access};
use crate::error::{Error, Result};

const NAME: &str = "warlog-campaigns";

/// This file also keeps the folder from being empty. The desk starts a campaign in an empty folder
/// itself, and not in a folder inside it, which would leave no place for a second campaign.
const NOTE_NAME: &str = "About this folder.txt";
const NOTE: &str = "\
warlog keeps each of your campaigns in a folder here. Start warlog to open them.

To back a campaign up, choose Share and then Save a copy.
Do not put this folder into OneDrive, iCloud Drive or Dropbox, or on a network drive.
Your key is not in here. Your recovery sheet is its backup.
";

/// Makes the folder if there is none, and gives its path.
///
/// It is in the user's home folder and not in Documents, which OneDrive and iCloud often take over.
/// They lock files and take them off the disk, and a database does not survive that.
pub(crate) fn campaigns_folder() -> Result<PathBuf> {
    let home = std::env::home_dir()
        .ok_or_else(|| Error::usage("this user has no home folder", "name a folder with -C DIR"))?;
    let folder = home.join(NAME);
    disk::create_folder(&folder, Access::Usual)
        .map_err(|cause| Error::io("create", &folder, &cause))?;
    if !folder.join(NOTE_NAME).exists() {
        disk::write(&folder.join(NOTE_NAME), NOTE.as_bytes(), Access::Usual)?;
    }
    Ok(folder)
}
