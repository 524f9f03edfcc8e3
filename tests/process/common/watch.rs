//! Runs commands that might hang or crash, and looks at what they leave.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{Read, Seek},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::common::{Device, Ran, party::text};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);
/// Wine 8 fails with this code in about one of some thousands of starts, before the program runs.
const WINE_START_ERROR: i32 = 1359;
/// Legal at any time.
pub(crate) const ADJUST: &str = "adjust alice --credits 1";

pub(crate) type Ids = BTreeSet<String>;

pub(crate) fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

pub(crate) fn random() -> fastrand::Rng {
    fastrand::Rng::with_seed(setting("WARLOG_SEED", 1))
}

pub(crate) struct Running {
    child: Child,
    /// Files, since a full pipe would stop the command.
    outputs: [File; 2],
    line: String,
    started: Instant,
}

impl Running {
    pub(crate) fn start(mut command: Command) -> Self {
        let outputs = [(); 2].map(|()| tempfile::tempfile().unwrap());
        let [out, err] = outputs.each_ref().map(|file| file.try_clone().unwrap());
        command.stdin(Stdio::null()).stdout(out).stderr(err);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut started = command.spawn();
        if started.as_ref().is_err_and(|cause| cause.raw_os_error() == Some(WINE_START_ERROR)) {
            started = command.spawn();
        }
        let child = started.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        Self { child, outputs, line: format!("{command:?}"), started: Instant::now() }
    }

    /// False if the command ends first.
    pub(crate) fn wait_until(&mut self, mut is_time: impl FnMut() -> bool) -> bool {
        while self.child.try_wait().unwrap().is_none() {
            if is_time() {
                return true;
            } else if self.started.elapsed() > PATIENCE {
                if cfg!(unix) {
                    let group = format!("kill -KILL -- -{}", self.child.id());
                    Command::new("bash").args(["-c", &group]).status().unwrap();
                }
                let _ = self.child.kill();
                panic!("it hangs: {}", self.line);
            }
            sleep(Duration::from_micros(200));
        }
        false
    }

    /// The status is -1 if the signal came in time.
    pub(crate) fn kill(mut self) -> Ran {
        self.child.kill().unwrap();
        let ran = self.collect();
        // Windows gives a killed program the status 1, which warlog never gives without a message.
        let was_killed = cfg!(windows) && ran.status == 1 && ran.err.is_empty();
        if was_killed { Ran { status: -1, ..ran } } else { ran }
    }

    /// It must end by itself, with one of warlog's statuses.
    #[track_caller]
    pub(crate) fn finish(mut self) -> Ran {
        self.wait_until(|| {
            sleep(Duration::from_millis(1));
            false
        });
        let (line, ran) = (self.line.clone(), self.collect());
        let is_orderly = (0..=3).contains(&ran.status) && !ran.err.contains("panicked");
        assert!(is_orderly, "{line}: {ran:#?}");
        ran
    }

    fn collect(mut self) -> Ran {
        let status = self.child.wait().unwrap().code().unwrap_or(-1);
        let [out, err] = self.outputs.map(|mut file| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        Ran { status, out, err }
    }
}

impl Device {
    #[track_caller]
    pub(crate) fn watch(&self, line: &str) -> Ran {
        Running::start(self.command(line)).finish()
    }

    /// Runs `line` as the last arguments of `wrapper`.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub(crate) fn watch_under(&self, wrapper: &[&str], line: &str) -> Ran {
        let (inner, mut command) = (self.command(line), Command::new(wrapper[0]));
        command.args(&wrapper[1..]).arg(inner.get_program()).args(inner.get_args());
        command.current_dir(self.path("")).env("WARLOG_HOME", self.home());
        Running::start(command).finish()
    }

    /// Of every event. It reads the whole log.
    #[track_caller]
    pub(crate) fn ids(&self) -> Ids {
        let ran = self.watch("log --json");
        assert_eq!(ran.status, 0, "{}", ran.err);
        let id = |line| text(&serde_json::from_str::<serde_json::Value>(line).unwrap()["id"]);
        ran.out.lines().map(id).collect()
    }

    /// Damages the database, and leaves the bytes of its events.
    pub(crate) fn lose_snapshot(&self) {
        for entry in fs::read_dir(self.ledger().join("db")).unwrap().flatten() {
            if entry.file_name().to_string_lossy().starts_with("snap.") {
                fs::remove_file(entry.path()).unwrap();
            }
        }
    }

    #[track_caller]
    pub(crate) fn signs_without_forking(&self) {
        self.record(ADJUST);
        assert!(self.findings("fork").is_empty());
    }
}

/// A script of so many events that the store writes it ahead of its last batch, and into blobs.
pub(crate) fn bulky_script(events: usize) -> String {
    let line = |at| format!("{ADJUST} --reason {}\n", "\u{1f680}".repeat([1400, 2000][at % 2]));
    (0..events).map(line).collect()
}
