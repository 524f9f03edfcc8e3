//! A temporary folder of devices is laid out as a demo's, and a script's lines are run in it.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// One line of a script is a device and what it does.
pub(super) struct Step {
    pub(super) device: String,
    pub(super) command: String,
    /// A line that starts with `+` is no part of the story, and changes nothing.
    pub(super) is_aside: bool,
}

pub(super) fn script(name: &str) -> Vec<Step> {
    let text = fs::read_to_string(format!("{ROOT}/tests/snapshots/scripts/{name}.txt")).unwrap();
    let step = |line: &str| {
        let (device, command) = line.trim_start_matches('+').split_once(": ").unwrap();
        Step { device: device.into(), command: command.into(), is_aside: line.starts_with('+') }
    };
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(step).collect()
}

#[derive(PartialEq)]
pub(super) struct Ran {
    pub(super) status: u8,
    pub(super) out: String,
    pub(super) err: String,
}

pub(super) struct World {
    scratch: TempDir,
    rules: String,
}

impl World {
    pub(super) fn new(rules: &str) -> Self {
        Self { scratch: TempDir::new().unwrap(), rules: rules.into() }
    }

    pub(super) fn for_a_story(rules: &str) -> Self {
        let world = Self::new(rules);
        fs::create_dir_all(world.folder("organizer").join("shared")).unwrap();
        world
    }

    fn folder(&self, device: &str) -> PathBuf {
        let demo = self.scratch.path().join("demo");
        if device == "organizer" { demo } else { demo.join("devices").join(device) }
    }

    pub(super) fn has_ledger(&self, device: &str) -> bool {
        self.folder(device).join("ledger").is_dir()
    }

    /// The command reads the device's own ledger unless it starts with `-C`.
    pub(super) fn run(&self, device: &str, command: &str) -> Ran {
        let start = if command.starts_with("-C") { "warlog" } else { "warlog -C @ledger" };
        let words = shlex::split(&format!("{start} {command}")).unwrap();
        let words: Vec<_> = words.iter().map(|word| self.fill(device, word)).collect();
        // Each command has a seed of its own, so that a new line changes no other line's keys.
        let seed = format!("{device}: {}", command.trim_end_matches(" --json"));
        let (status, out, err) = super::run(&words, &self.folder(device).join("home"), &seed);
        Ran { status, out: self.readable(&out), err: self.readable(&err) }
    }

    pub(super) fn json(&self, device: &str, command: &str) -> Value {
        serde_json::from_str(&self.run(device, &format!("{command} --json")).out).unwrap()
    }

    /// A device without a ledger serves an empty place, and so shows the page that starts one.
    pub(super) fn fetch(&self, device: &str, address: &str, form: Option<&str>) -> (u16, String) {
        let fill = |text: &str| {
            let parts = text.split_inclusive(['=', '&']).map(|part| {
                let word = part.trim_end_matches(['=', '&']);
                self.fill(device, word) + &part[word.len()..]
            });
            parts.collect::<String>()
        };
        let folder = self.folder(device);
        let form = form.map(fill);
        let (status, page) = super::fetch(
            &folder.join("ledger"),
            &folder.join("home"),
            &fill(address),
            form.as_deref(),
        );
        (status, self.readable(page.as_bytes()))
    }

    fn readable(&self, bytes: &[u8]) -> String {
        let Ok(text) = str::from_utf8(bytes) else {
            return format!("[{} bytes, hash {}]\n", bytes.len(), blake3::hash(bytes));
        };
        let mut text = anstream::adapter::strip_str(text).to_string();
        for folder in [self.scratch.path().canonicalize().unwrap(), self.scratch.path().into()] {
            text = text.replace(folder.to_str().unwrap(), "TMP");
        }
        let text = text.replace(&format!("{ROOT}/fixtures"), "FIXTURES");
        // The padding before a command's comment depends on the length of the temporary path.
        let unpadded = |line: &str| match line.split_once("  # ") {
            Some((command, note)) if command.contains("warlog ") => {
                format!("{}  # {note}", command.trim_end())
            }
            _ => line.into(),
        };
        text.split_inclusive('\n').map(unpadded).collect()
    }

    fn fill(&self, device: &str, word: &str) -> String {
        let path = |path: PathBuf| path.to_str().unwrap().to_owned();
        match word.split_once('/').unwrap_or((word, "")) {
            ("@ledger", _) => path(self.folder(device).join("ledger")),
            ("@shared", "") => path(self.folder("organizer").join("shared")),
            ("@shared", file) => path(self.folder("organizer").join("shared").join(file)),
            ("@tmp", file) => path(self.scratch.path().join(file)),
            ("@fixtures", file) => format!("{ROOT}/fixtures/{file}"),
            ("@rules", _) => self.rules.clone(),
            ("@player", _) => match &*self.rules {
                "conquest" | "armada" => "alice".into(),
                _ => "ann".into(),
            },
            ("@key", owner) => self.run(owner, "key").out.trim().into(),
            ("@last", owner) => self.last(owner, "device", self.run(owner, "key").out.trim()),
            ("@kind", kind) => self.last(device, "kind", kind),
            ("@state", _) => self.json(device, "state")["digest"].as_str().unwrap().into(),
            _ => word.into(),
        }
    }

    /// Gives the short id of the last event in a device's log whose `field` has that value.
    fn last(&self, device: &str, field: &str, value: &str) -> String {
        let log = self.run(device, "log --json").out;
        let mut events = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        events.rfind(|event| event[field] == value).unwrap()["id"].as_str().unwrap()[..10].into()
    }
}
