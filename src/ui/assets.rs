//! The style sheets and scripts that the pages load. Each host serves them beside its pages.

/// A file that a page loads.
#[derive(Clone, Copy)]
pub(crate) struct Asset {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
}

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(Asset { name: $name, text: include_str!(concat!("assets/", $name)) }),*]
    };
}

/// The style sheets, in the order in which they apply.
const STYLES: &[Asset] = assets![
    "base.css",
    "board.css",
    "description.css",
    "history.css",
    "projector.css",
    "desk.css",
    "links.css",
    "phone.css",
    "office.css",
    "editor.css"
];

/// `page.js`, and every module that it or a host's own script imports.
pub(crate) const SCRIPTS: &[Asset] = assets![
    "choices.js",
    "clock.js",
    "dom.js",
    "drafts.js",
    "drop.js",
    "focus.js",
    "follow.js",
    "guard.js",
    "live.js",
    "map.js",
    "open.js",
    "page.js",
    "picture.js",
    "projector.js",
    "replay.js",
    "share.js",
    "slip.js",
    "zoom.js",
];

/// The script that the desk's pages start with. The app has one of its own.
pub(crate) const DESK_SCRIPT: &str = include_str!("assets/desk.js");

/// All the style sheets as one.
pub(crate) fn style() -> String {
    STYLES.iter().map(|asset| asset.text).collect()
}

/// The style sheet of the desk, which also has the room's pages.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn desk_style() -> String {
    style() + include_str!("assets/room.css")
}
