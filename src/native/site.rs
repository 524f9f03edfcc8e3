//! The app as the files of a static site.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use zip::{ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::disk::{self, Access};
use crate::{
    error::{Error, Result},
    ui::assets,
};

const FIRST_PAGE: &str = "index.html";
const PAGE: &str = include_str!("../browser/page/index.html");
/// The first page holds this, so that it can be told from someone else's.
const GENERATOR: &str = r#"<meta name="generator" content="warlog app">"#;
/// The first page of a room's copy holds this too. The app talks to a room only when it finds it.
const ROOM_MARK: &str = r#"<meta name="warlog-room" content="sync">"#;
/// How the name of a version's folder starts. Hex digits follow.
const FOLDER_PREFIX: &str = "app-";
const VERSION_DIGITS: usize = 12;

macro_rules! files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../browser/", $folder, "/", $name)))),*]
    };
}

/// What `scripts/wasm.sh` generates.
const BUILT_FILES: &[(&str, &[u8])] =
    files!["built": "qr.js", "unpack.js", "unpack_bg.wasm", "warlog.js", "warlog.lzma"];

const PAGE_FILES: &[(&str, &[u8])] = files![
    "page":
    "app.js",
    "database.js",
    "form.js",
    "icon-192.png",
    "icon-512.png",
    "load.js",
    "manifest.json",
    "module.js",
    "notices.js",
    "room.js",
    "route.js",
    "safety.js",
    "scan.js",
    "screen.js",
    "update.js",
];

/// One file of the site.
struct SiteFile {
    /// Its path from the site's top, with `/` between the parts.
    path: String,
    bytes: Vec<u8>,
}

/// The whole app.
pub(crate) struct Site {
    /// The folder of this version's files. Its name is a hash, so no cache can mix two versions.
    folder: String,
    /// The files, with those that name others after them.
    files: Vec<SiteFile>,
}

impl Site {
    pub(crate) fn new() -> Self {
        Self::with_page(PAGE)
    }

    /// The copy that a room serves, which keeps in step with that room.
    pub(crate) fn for_room() -> Self {
        Self::with_page(&PAGE.replace(GENERATOR, &format!("{GENERATOR}\n{ROOM_MARK}")))
    }

    fn with_page(page: &str) -> Self {
        let worker = include_str!("../browser/page/service-worker.js");
        let mut files = version_files();

        let mut hasher = blake3::Hasher::new();
        for bytes in files.iter().map(|file| &file.bytes[..]).chain([page.as_bytes()]) {
            hasher.update(bytes);
        }
        let folder = format!("{FOLDER_PREFIX}{}", &hasher.finalize().to_hex()[..VERSION_DIGITS]);
        for file in &mut files {
            file.path = format!("{folder}/{}", file.path);
        }

        // Without these, a browser would learn of each script only from the one that imports it.
        let scripts = files.iter().filter(|file| file.path.ends_with(".js"));
        let preloads: Vec<_> = scripts
            .map(|file| format!(r#"<link rel="modulepreload" href="{}">"#, file.path))
            .collect();
        let page = page.replace("FOLDER", &folder).replace("PRELOADS", &preloads.join("\n"));
        let paths: Vec<_> = files.iter().map(|file| &file.path).collect();
        let site = serde_json::json!({ "folder": folder, "files": paths, "page": page });
        let worker = worker.replace(r#"JSON.parse("SITE_JSON")"#, &site.to_string());

        files.push(SiteFile::new(FIRST_PAGE, page));
        files.push(SiteFile::new("service-worker.js", worker));
        Self { folder, files }
    }

    /// Each file's path from the site's top, and its bytes.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice()))
    }

    pub(crate) fn to_zip(&self) -> Result<Vec<u8>> {
        let pack = || -> ZipResult<Vec<u8>> {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            for (path, bytes) in self.files() {
                archive.start_file(path, SimpleFileOptions::default())?;
                archive.write_all(bytes)?;
            }
            Ok(archive.finish()?.into_inner())
        };
        pack().map_err(|cause| Error::damaged(format!("cannot pack the app: {cause}"), "try again"))
    }

    /// Writes the site into a folder, in the place of any earlier version of it.
    pub(crate) fn write(&self, top: &Path) -> Result<()> {
        self.check_replaces_only_itself(top)?;
        let folder = top.join(&self.folder);
        disk::create_folder(&folder, Access::Usual)
            .map_err(|cause| Error::io("create", top, &cause))?;
        for file in &self.files {
            disk::write(&top.join(&file.path), &file.bytes, Access::Usual)?;
        }
        for entry in disk::entries(top) {
            if entry.path() != folder && is_version_folder(&entry.path()) {
                // An old version that cannot be removed does no harm.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        Ok(())
    }

    fn check_replaces_only_itself(&self, top: &Path) -> Result<()> {
        let holds_app =
            fs::read_to_string(top.join(FIRST_PAGE)).is_ok_and(|page| page.contains(GENERATOR));
        let differs = |file: &&SiteFile| {
            let path = top.join(&file.path);
            path.exists() && !fs::read(path).is_ok_and(|bytes| bytes == file.bytes)
        };
        match self.files.iter().find(differs) {
            Some(file) if !holds_app => Err(Error::refused(
                format!("{} exists, and is not a part of the app", top.join(&file.path).display()),
                "name a new folder, which can be inside that one",
            )),
            _ => Ok(()),
        }
    }
}

impl SiteFile {
    fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

/// The files that go into a version's folder, under their bare names.
fn version_files() -> Vec<SiteFile> {
    let style = assets::style() + include_str!("../browser/page/app.css");
    let mut files = vec![SiteFile::new("app.css", style)];
    files.extend(assets::SCRIPTS.iter().map(|script| SiteFile::new(script.name, script.text)));
    files.extend(PAGE_FILES.iter().map(|&(name, bytes)| SiteFile::new(name, bytes)));
    for script in files.iter_mut().filter(|file| file.path.ends_with(".js")) {
        script.bytes = without_comments(&String::from_utf8_lossy(&script.bytes)).into();
    }
    files.extend(BUILT_FILES.iter().map(|&(name, bytes)| SiteFile::new(name, bytes)));
    files
}

/// One of our own scripts without the lines that hold only a comment, to shorten the first visit.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| {
        // A type cast is a block comment with code after it.
        let has_code = line.split_once("*/").is_some_and(|(_, after)| !after.is_empty());
        line.starts_with("//") || ((line.starts_with("/*") || line.starts_with('*')) && !has_code)
    };
    script.split_inclusive('\n').filter(|line| !is_comment(line.trim())).collect()
}

fn is_version_folder(path: &Path) -> bool {
    let version = path.file_name().and_then(|name| name.to_str()?.strip_prefix(FOLDER_PREFIX));
    version.is_some_and(|digits| digits.len() == VERSION_DIGITS)
        && path.join("warlog.lzma").is_file()
}
