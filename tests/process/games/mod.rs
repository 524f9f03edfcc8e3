//! What the commands print and read for each game. The rules themselves are tested in
//! `tests/inside/rules`.

mod armada;
mod conquest;
mod corellian;
mod custom;
mod sheets;
mod tournament;

use std::fs;

use crate::common::{Device, fixture};

/// One laptop for the people in `names`, with the files of `fixtures/RULES` at hand, if there are
/// any. `flags` are for `init`.
#[track_caller]
fn campaign(rules: &str, flags: &str, names: &str) -> Device {
    let laptop = Device::new("laptop");
    for entry in fs::read_dir(fixture(rules)).into_iter().flatten().map(Result::unwrap) {
        fs::copy(entry.path(), laptop.path("").join(entry.file_name())).unwrap();
    }
    laptop.ok(&format!("init laptop --rules {rules} {flags}"));
    let ran = laptop.feed("roster add --file -", names.replace(' ', "\n"));
    assert_eq!(ran.status, 0, "{ran:#?}");
    laptop
}

/// The commands that `next` prints, without the program's name.
fn next_commands(device: &Device) -> Vec<String> {
    let page = device.ok("next");
    page.lines().filter_map(|line| line.trim().strip_prefix("warlog ")).map(String::from).collect()
}

#[track_caller]
fn dry_run(device: &Device, command: &str) {
    assert!(command.contains(" record "), "{command}");
    device.ok(&command.replacen(" record ", " record --dry-run ", 1));
}
