use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use zeroize::Zeroizing;

use super::{Console, Status};
use crate::{
    app::{Device, KeyBackup, OtherKey},
    error::{Error, Result},
    event::DeviceKey,
    native::{self, files},
    text::plain,
};

/// Print this device's public key, making it if needed; back it up or restore it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog key                        send this to the organizer
  warlog key backup usb/my.key
  warlog key restore usb/my.key     on the new device
  warlog key restore -              then type a recovery sheet's four lines, and Ctrl-D
                                    (on Windows, Ctrl-Z and Enter)")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<KeyCommand>,
}

#[derive(clap::Subcommand)]
enum KeyCommand {
    /// Save the private key to a file, to keep away from this device
    Backup {
        /// Where to save it
        file: PathBuf,
    },
    /// Take the key from a backup
    Restore {
        /// A backup or a saved recovery sheet; - to type the sheet's code
        file: PathBuf,
        /// Move aside the key that this device has now
        #[arg(long)]
        replace: bool,
    },
}

/// This device's public key.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    key: DeviceKey,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let home = console.home()?;
    let (key, summary) = match args.command {
        None => {
            let key = home.ensure_key()?;
            (key, key.to_string())
        }
        Some(KeyCommand::Backup { file }) => {
            let key = home.back_up(&file)?;
            if let Some(folder) = native::shared_folder_around(&file) {
                console.warn(&Error::refused(
                    format!("{} is a folder that campaigns are synced through, so everyone who shares it can now take your key", folder.display()),
                    "move the file somewhere private at once; if others may have copied it, have this device revoked",
                ));
            }
            let summary = format!(
                "Saved key {} to {}. Keep it private: whoever has it can sign as this device.",
                key.short(),
                plain(file.display())
            );
            (key, summary)
        }
        Some(KeyCommand::Restore { file, replace }) => {
            let other = if replace { OtherKey::MoveAside } else { OtherKey::Keep };
            let backup = Zeroizing::new(files::read_text(&file)?.text);
            let key = KeyBackup::read(&backup)
                .and_then(|backup| backup.ok_or_else(KeyBackup::unknown))
                .and_then(|backup| home.restore(backup, other))
                .map_err(|error| error.at(files::name_of(&file)))?;
            let summary = format!(
                "Restored key {}. Merge everyone's newest files before you record, \
                 and stop using the old device.",
                key.short()
            );
            (key, summary)
        }
    };
    console.print(&Output { key }, |page| page.line(summary))
}
