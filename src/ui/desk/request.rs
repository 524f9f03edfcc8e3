//! Requests and replies, without HTTP.

use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use crate::{
    error::{Error, Result, Suggestion, hint},
    import::TextFile,
    text,
};

/// The hidden field that names where the text of a refused form's files comes back.
pub(super) const PASTE_INTO: &str = "paste-into";

/// A larger form is refused.
pub(crate) const MAX_UPLOAD_BYTES: usize = 64 << 20;

/// The refusal of a form that is over the limit.
pub(crate) fn too_large() -> Error {
    let message = format!("that is more than a page's limit of {} MiB", MAX_UPLOAD_BYTES >> 20);
    Error::refused(
        message,
        hint!["check that it is the right file; ", Suggestion::Merge, " takes larger ones"]
            .on_page("check that it is the right file; only the command line takes larger ones"),
    )
}

/// What a browser asks of the desk.
pub(crate) struct Request {
    /// The address's parts after the token. The last names the page, and may be empty.
    pub(crate) path: Vec<String>,
    pub(crate) query: Fields,
    /// `None` if it only asks for a page.
    pub(crate) form: Option<Fields>,
}

/// Named values, in the order that they came.
#[derive(Clone, Default, Hash)]
pub(crate) struct Fields {
    pub(crate) texts: Vec<(String, String)>,
    /// Each upload's file name and bytes.
    pub(crate) files: Vec<(String, Vec<u8>)>,
}

impl Fields {
    pub(crate) fn decode(encoded: &[u8]) -> Self {
        Self { texts: form_urlencoded::parse(encoded).into_owned().collect(), files: Vec::new() }
    }

    /// Every value of that name that is not blank.
    pub(super) fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        let matching = self.texts.iter().filter(move |(field_name, _)| field_name == name);
        matching.map(|(_, value)| value.as_str()).filter(|value| !value.trim().is_empty())
    }

    /// Every value of that name, blank or not.
    pub(super) fn with_blanks(&self, name: &str) -> Vec<&str> {
        let matching = self.texts.iter().filter(|(field_name, _)| field_name == name);
        matching.map(|(_, value)| value.trim()).collect()
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// The first value of that name, or an empty string.
    pub(super) fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// The values whose names are `name=SOMETHING`, each with its SOMETHING.
    pub(super) fn keyed<'a>(&'a self, name: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.texts.iter().filter_map(move |(field_name, value)| {
            let key = field_name.strip_prefix(name)?.strip_prefix('=')?;
            Some((key, value.trim())).filter(|(_, value)| !value.is_empty())
        })
    }

    /// What was pasted into `field`, which messages call `pasted`, and then each file, by name.
    pub(super) fn texts_with_files(
        &self,
        field: &str,
        pasted: &str,
    ) -> Result<Vec<(String, TextFile)>> {
        let pasted = self.get(field).map(|text| (pasted.to_owned(), text.as_bytes()));
        let files = self.files.iter().map(|(name, bytes)| (text::plain(name), &bytes[..]));
        let read =
            |(name, bytes): (String, _)| TextFile::read(&name, bytes).map(|file| (name, file));
        pasted.into_iter().chain(files).map(read).collect()
    }

    /// These fields, with the text of their files added to the field that [`PASTE_INTO`] names.
    pub(super) fn with_files_pasted(mut self) -> Self {
        if let Some(field) = self.get(PASTE_INTO).map(String::from) {
            let files =
                self.files.iter().filter_map(|(name, bytes)| TextFile::read(name, bytes).ok());
            self.texts.extend(files.map(|file| (field.clone(), file.text)));
        }
        self
    }

    /// The size of all names, values and files.
    pub(super) fn bytes(&self) -> usize {
        let texts = self.texts.iter().map(|(name, value)| name.len() + value.len());
        texts.chain(self.files.iter().map(|(_, bytes)| bytes.len())).sum()
    }
}

/// What the desk answers.
pub(crate) enum Reply {
    Page(String),
    /// A page that says why the wanted one cannot be shown, with its HTTP status.
    Failure(u16, String),
    /// A redirection, relative to the request's own address.
    SeeOther(String),
    /// A media type, and text.
    Text(&'static str, String),
    /// A file to save, whose name is safe for any file system.
    Download {
        name: String,
        bytes: Vec<u8>,
    },
}

/// A page's relative address. Empty values are left out.
pub(super) fn address(page: &str, query: &[(&str, &str)]) -> String {
    let mut encoded = form_urlencoded::Serializer::new(String::new());
    encoded.extend_pairs(query.iter().filter(|(_, value)| !value.is_empty()));
    let query = encoded.finish();
    format!("./{}{}{query}", segment(page), if query.is_empty() { "" } else { "?" })
}

/// A name, escaped to be one part of an address.
pub(crate) fn segment(name: &str) -> String {
    const ESCAPED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(name, ESCAPED).to_string()
}

/// Reads one part of an address.
pub(crate) fn decode_segment(part: &str) -> String {
    percent_decode_str(part).decode_utf8_lossy().into()
}

/// A title as the name of a file or folder.
pub(super) fn slug(title: &str) -> String {
    // Windows takes the superscript in `com¹` for the digit.
    let title: String = title.nfkc().collect();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
    // Windows keeps names such as `con` and `aux` for devices.
    if slug.is_empty() { "campaign".into() } else { sanitise_file_name::sanitise(&slug) }
}

/// Reads a path, which must be absolute: a page does not show which folder the server runs in.
pub(super) fn absolute_path(typed: &str) -> Result<&Path> {
    // File managers copy a path with quotes around it.
    let path = Path::new(typed.trim().trim_matches('"'));
    if !path.is_absolute() {
        let hint = "start from the top of the disk, as in /media/stick or E:\\";
        return Err(Error::usage(format!("\"{typed}\" is not a whole path"), hint));
    }
    Ok(path)
}
