//! Runs the real binary, as people on separate devices would.

pub(crate) mod party;
pub(crate) mod served;
pub(crate) mod watch;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    rc::Rc,
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// A device with its own home. Its ledger is the folder of its name, in a scratch folder that it
/// shares with the devices made by [`Device::other`], and in which commands run.
#[derive(Clone)]
pub(crate) struct Device {
    scratch: Rc<TempDir>,
    pub(crate) name: String,
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Device {
    pub(crate) fn new(name: &str) -> Self {
        Self { scratch: Rc::new(TempDir::new().unwrap()), name: name.into() }
    }

    pub(crate) fn other(&self, name: &str) -> Self {
        Self { scratch: self.scratch.clone(), name: name.into() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub(crate) fn ledger(&self) -> PathBuf {
        self.path(&self.name)
    }

    pub(crate) fn home(&self) -> PathBuf {
        self.path(&format!("{}-home", self.name))
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// `line` is split as a shell would. It reads this device's ledger unless it starts with `-C`.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warlog"));
        command
            .current_dir(self.scratch.path())
            .env("WARLOG_HOME", self.home())
            .env_remove("WARLOG_APP")
            .env_remove("CLICOLOR_FORCE");
        if !line.starts_with("-C") {
            command.args(["-C", &self.name]);
        }
        command.args(shlex::split(line).unwrap());
        command
    }

    pub(crate) fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(line);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that is refused early may not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// Must succeed. Gives stdout.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {ran:#?}");
        ran.out
    }

    /// Must fail with `status`, an error and a hint. Gives stderr.
    #[track_caller]
    pub(crate) fn fails(&self, status: i32, line: &str) -> String {
        let ran = self.run(line);
        assert!(
            ran.status == status && ran.err.contains("Error:") && ran.err.contains("Hint:"),
            "{line}: {ran:#?}"
        );
        ran.err
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Records a script, which must be legal.
    #[track_caller]
    pub(crate) fn play(&self, script: &str) {
        let ran = self.feed("record --file -", script);
        assert_eq!(ran.status, 0, "{ran:#?}");
    }

    /// The script must be refused under the rule `code`, and change nothing. Gives stderr.
    #[track_caller]
    pub(crate) fn refuses(&self, script: &str, code: &str) -> String {
        let before = self.digest();
        let ran = self.feed("record --file -", script);
        assert!(
            ran.status == 1 && ran.err.contains(&format!("[{code}]")) && ran.err.contains("Hint:"),
            "{script}: {ran:#?}"
        );
        assert_eq!(self.digest(), before);
        ran.err
    }

    pub(crate) fn key(&self) -> String {
        self.ok("key").trim().into()
    }

    #[track_caller]
    pub(crate) fn digest(&self) -> String {
        self.json("state")["digest"].as_str().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn game(&self) -> Value {
        self.json("state")["game"].take()
    }

    /// Exports everything, and has `to` merge it or, without a ledger, join it. Gives its stdout.
    #[track_caller]
    pub(crate) fn send(&self, to: &Self) -> String {
        let file = format!("from-{}.wlb", self.name);
        self.ok(&format!("export {file} --force"));
        to.ok(&if to.ledger().exists() {
            format!("merge {file}")
        } else {
            format!("join {} {file}", to.name)
        })
    }
}
