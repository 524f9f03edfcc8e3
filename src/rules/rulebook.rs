//! The rules of a campaign that has its own, for its players to read.

/// A campaign's rules in words, and as a file.
pub(crate) struct Rulebook {
    pub(crate) chapters: Vec<Chapter>,
    /// A config from which another campaign can be started with the same rules.
    pub(crate) file: String,
}

/// Some whole sentences under a heading.
pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    pub(crate) sentences: Vec<String>,
}
