//! Campaigns in the triangle galaxy that are ready to play, and ways to look at them.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

use crate::common::{Device, fixture};

/// Leaves alice to move from Hoth, and each player with 200 credits.
pub(crate) const SETUP: &str = r#"
alice: enlist rebels --deck "Luke Skywalker" --deck "Han Solo" --deck Yoda
bob: enlist empire --deck "Darth Vader" --deck "Boba Fett" --deck "Darth Maul"
first alice
"#;
/// Leaves the duel at Bespin waiting for its result.
pub(crate) const DUEL: &str = r#"
alice: move Bespin
alice: assault --map "Carbon-Freezing Room" --deck "Han Solo"
bob: defend --deck "Boba Fett"
"#;
pub(crate) const ALICE_WINS: &str = "result --winner alice --damage 'Boba Fett=14'";
pub(crate) const BOB_WINS: &str = "result --winner bob --damage 'Han Solo=13'";
pub(crate) const BUY: &str = "buy card 'Bacta Tank'";

/// A campaign with nobody on its roster.
pub(crate) fn start(device: Device) -> Device {
    device.write("triangle.toml", fs::read(fixture("conquest/triangle.toml")).unwrap());
    device.ok(&format!("init {} --rules conquest --config triangle.toml", device.name));
    device
}

/// One laptop for alice and bob, after `script`.
pub(crate) fn laptop(script: &str) -> Device {
    let laptop = start(Device::new("laptop"));
    assert_eq!(laptop.feed("roster add --file -", "alice\nbob\n").status, 0);
    if !script.is_empty() {
        laptop.play(script);
    }
    laptop
}

/// One laptop after two whole rounds.
pub(crate) fn opening() -> Device {
    laptop(&fs::read_to_string(fixture("conquest/opening.txt")).unwrap())
}

/// The organizer's, alice's and bob's devices, which all hold [`SETUP`] and `script`.
pub(crate) fn party(script: &str) -> [Device; 3] {
    let organizer = start(Device::new("org"));
    let (alice, bob) = (organizer.other("alice"), organizer.other("bob"));
    let roster = format!("alice,{}\nbob,{}\n", alice.key(), bob.key());
    assert_eq!(organizer.feed("roster add --file -", roster).status, 0);
    organizer.play(&format!("{SETUP}{script}"));
    organizer.ok("export start.wlb");
    alice.ok("join alice start.wlb");
    bob.ok("join bob start.wlb");
    [organizer, alice, bob]
}

/// A Corellian campaign with four names on its roster, whose lists are at hand as `NAME.txt`.
pub(crate) fn corellian() -> Device {
    let device = Device::new("org");
    device.ok("init org --rules corellian");
    for name in ["ann", "ben", "cal", "dan"] {
        device.ok(&format!("roster add {name}"));
        let list = format!("{name}.txt");
        device.write(&list, fs::read(fixture("corellian").join(&list)).unwrap());
    }
    device
}

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

#[track_caller]
pub(crate) fn has(text: &str, wanted: &str) {
    // The tests write every path with slashes.
    let is_windows_path = cfg!(windows) && text.replace('\\', "/").contains(wanted);
    assert!(text.contains(wanted) || is_windows_path, "no {wanted:?} in:\n{text}");
}

/// Every file under `folder`, with its bytes.
pub(crate) fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path));
        } else {
            found.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    found
}

/// Makes `to` a copy of `from`.
pub(crate) fn copy(from: &Path, to: &Path) {
    if to.exists() {
        fs::remove_dir_all(to).unwrap();
    }
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

impl Device {
    /// Runs a command that signs, and gives the event's id.
    #[track_caller]
    pub(crate) fn sign(&self, line: &str) -> String {
        text(&self.json(line)["id"])
    }

    #[track_caller]
    pub(crate) fn record(&self, action: &str) -> String {
        self.sign(&format!("record {action}"))
    }

    #[track_caller]
    pub(crate) fn log(&self, filters: &str) -> Vec<Value> {
        let lines = self.ok(&format!("log --json {filters}"));
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn verdict(&self, id: &str) -> String {
        text(&self.json(&format!("show {id}"))["verdict"])
    }

    #[track_caller]
    pub(crate) fn player(&self, name: &str) -> Value {
        self.game()["players"][name].take()
    }

    /// Also checks that the status is 1 exactly when a finding is open.
    #[track_caller]
    pub(crate) fn audit(&self) -> Value {
        let ran = self.run("audit --json");
        let audit: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:#?}"));
        let is_open = audit["findings"].as_array().unwrap().iter().any(|one| one["open"] == true);
        assert_eq!(ran.status, i32::from(is_open), "{ran:#?}");
        audit
    }

    #[track_caller]
    pub(crate) fn findings(&self, kind: &str) -> Vec<Value> {
        let audit = self.audit();
        let all = audit["findings"].as_array().unwrap().iter();
        all.filter(|finding| finding["kind"] == kind).cloned().collect()
    }

    /// The kinds of the open findings, sorted.
    #[track_caller]
    pub(crate) fn open(&self) -> Vec<String> {
        let audit = self.audit();
        let open = audit["findings"].as_array().unwrap().iter().filter(|one| one["open"] == true);
        let mut kinds: Vec<_> = open.map(|finding| text(&finding["kind"])).collect();
        kinds.sort();
        kinds
    }

    #[track_caller]
    pub(crate) fn is_settled(&self) -> bool {
        self.open().is_empty()
    }

    /// A second device with this one's ledger, key and memory, as a whole-disk backup gives.
    pub(crate) fn twin(&self, name: &str) -> Self {
        let twin = self.other(name);
        copy(&self.ledger(), &twin.ledger());
        copy(&self.home(), &twin.home());
        twin
    }

    /// Puts a new device on the roster, and has it join.
    pub(crate) fn enrol(&self, device: &str, name_and_flags: &str) -> Self {
        let new = self.other(device);
        self.ok(&format!("roster add {name_and_flags} --key {}", new.key()));
        self.send(&new);
        new
    }

    pub(crate) fn gather(&self, others: &[&Self]) {
        for other in others {
            other.send(self);
        }
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Runs a suggested command in the system's own shell, which must succeed.
    #[track_caller]
    pub(crate) fn paste(&self, line: &str) {
        let program = Path::new(env!("CARGO_BIN_EXE_warlog")).parent().unwrap();
        let others = env::var_os("PATH").unwrap_or_default();
        let path =
            [std::path::absolute(program).unwrap()].into_iter().chain(env::split_paths(&others));
        let output = shell_running(line)
            .env("PATH", env::join_paths(path).unwrap())
            .env("WARLOG_HOME", self.home())
            .current_dir(self.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    }
}

#[cfg(unix)]
fn shell_running(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
fn shell_running(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/d /s /c \"{line}\""));
    shell
}
