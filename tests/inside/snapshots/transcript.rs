//! A snapshot's text is kept short. Whatever is left out of an output is pinned by a hash.

use std::collections::HashSet;

use crate::testing::generated::check;

/// This many lines in a row are left out if the file already shows them.
const REPEAT: usize = 3;

#[derive(Default)]
pub(super) struct Transcript {
    text: String,
    shown: HashSet<String>,
}

impl Transcript {
    pub(super) fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    /// Adds about `most` bytes of an output, without the lines that the file already shows.
    pub(super) fn output(&mut self, output: &str, most: usize) {
        let lines: Vec<&str> = output.lines().collect();
        let mut is_repeat = vec![false; lines.len()];
        for (at, window) in lines.windows(REPEAT).enumerate() {
            if self.shown.contains(&window.join("\n")) {
                is_repeat[at..at + REPEAT].fill(true);
            }
        }
        let end = self.text.len() + most;
        let mut at = 0;
        while at < lines.len() && self.text.len() < end {
            let repeats = is_repeat[at..].iter().take_while(|&&is_repeat| is_repeat).count();
            let repeated = lines[at..at + repeats].join("\n");
            if repeated.len() > 60 {
                self.line(&format!("[{repeats} lines as above, {}]", hash(&repeated)));
                at += repeats;
                continue;
            }
            let line = short_hex(lines[at]);
            let kept = line.floor_char_boundary(most);
            if kept < line.len() {
                self.line(&format!("{}[cut, {}]", &line[..kept], hash(lines[at])));
            } else {
                self.line(&line);
            }
            at += 1;
        }
        self.shown.extend(lines[..at].windows(REPEAT).map(|window| window.join("\n")));
        if at < lines.len() {
            let rest = hash(&lines[at..].join("\n"));
            self.line(&format!("[{} more lines, {rest}]", lines.len() - at));
        }
        if !output.is_empty() && !output.ends_with('\n') {
            self.line("[no newline]");
        }
    }

    pub(super) fn check(&self, name: &str) {
        check(&format!("tests/snapshots/{name}.txt"), self.text.trim_start());
    }
}

pub(super) fn hash(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..8].into()
}

/// An id or a key keeps its first digits, and anything longer is hashed.
fn short_hex(line: &str) -> String {
    let shorten = |part: &str| {
        let digits = part.trim_end_matches(|c: char| !c.is_ascii_hexdigit());
        let rest = &part[digits.len()..];
        match digits.len() {
            ..64 => part.into(),
            64 => format!("{}~{rest}", &digits[..10]),
            length => format!("[{length} digits, {}]{rest}", hash(digits)),
        }
    };
    line.split_inclusive(|c: char| !c.is_ascii_hexdigit()).map(shorten).collect()
}
