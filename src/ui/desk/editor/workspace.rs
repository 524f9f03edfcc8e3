//! Rules that are being edited. They are kept in the page's address, so that a reload loses nothing
//! and going back undoes a change.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use crate::{
    error::{Error, Result},
    event::Digest,
    rules::{
        self, Config, RulesetInfo,
        editor::{Cursor, Editor},
    },
    ui::desk::request::{Fields, address},
};

/// The most that an address may unpack to.
const MAX_FILE_BYTES: u64 = 1 << 20;
/// The desk's server refuses an address of 64 KiB.
const MAX_PACKED_LENGTH: usize = 60_000;

pub(in crate::ui::desk) struct Workspace {
    pub(super) rules: &'static RulesetInfo,
    pub(super) editor: &'static Editor,
    /// The text of the config file.
    pub(super) file: String,
    pub(super) cursor: Cursor,
    /// Whether the rules are to replace those of a campaign, and not to start one.
    pub(in crate::ui::desk) is_for_running_campaign: bool,
}

fn broken_address() -> Error {
    Error::refused(
        "this address does not hold a campaign's rules",
        "go back, and choose a template",
    )
}

impl Workspace {
    pub(in crate::ui::desk) fn new(rules: &'static RulesetInfo, file: String) -> Result<Self> {
        let editor = rules.editor.ok_or_else(broken_address)?;
        let cursor = Cursor { step: 0, selected: None };
        Ok(Self { rules, editor, file, cursor, is_for_running_campaign: false })
    }

    /// Reads the query of an [`Self::address`].
    pub(super) fn at(query: &Fields) -> Result<Self> {
        let packed = URL_SAFE_NO_PAD.decode(query.text("draft")).map_err(|_| broken_address())?;
        let mut file = String::new();
        let unpacked = GzDecoder::new(&packed[..]).take(MAX_FILE_BYTES).read_to_string(&mut file);
        unpacked.map_err(|_| broken_address())?;
        let workspace = Self::new(rules::pick(query.text("rules"))?, file)?;
        let step = query.text("step").parse().unwrap_or(0).min(workspace.editor.steps.len());
        let cursor = Cursor { step, selected: query.text("chosen").parse().ok() };
        Ok(Self { cursor, is_for_running_campaign: query.has("running"), ..workspace })
    }

    pub(in crate::ui::desk) fn address(&self) -> Result<String> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(self.file.as_bytes()).and_then(|()| encoder.finish());
        let packed = packed.ok().map(|packed| URL_SAFE_NO_PAD.encode(packed));
        let packed =
            packed.filter(|packed| packed.len() <= MAX_PACKED_LENGTH).ok_or_else(|| {
                Error::refused("these rules are too long to edit on a page", "shorten their notes")
            })?;
        let Cursor { step, selected } = self.cursor;
        Ok(address(
            "editor",
            &[
                ("rules", self.rules.name),
                ("step", &step.to_string()),
                ("chosen", &selected.map(|index| index.to_string()).unwrap_or_default()),
                ("running", if self.is_for_running_campaign { "yes" } else { "" }),
                ("draft", &packed),
            ],
        ))
    }

    pub(super) fn config(&self) -> Config {
        Config::file("the rules", &self.file)
    }

    /// It changes with the questions, so that what was typed never comes back under other ones.
    pub(super) fn form_id(&self) -> String {
        let Cursor { step, selected } = self.cursor;
        let cursor = format!("{step} {selected:?}");
        format!("editor-{}", Digest::of(&[cursor.as_bytes(), self.file.as_bytes()]).short())
    }
}
