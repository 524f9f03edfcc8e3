//! Two other signed logs. Neither is a dependency: one is a crate of its own, the other a program.

use std::{fs, path::Path, process::Command, time::Instant};

use crate::{EVENTS, Result, lab::Lab, median, row};

const COMMITS: usize = 1000;
const RUNS: usize = 3;

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn verify(lab: &Lab, events: usize) -> Result<f64> {
    let line = format!("verify {}", lab.game(events, "")?.bundle());
    let seconds = median((0..RUNS).map(|_| lab.time("home", &line)).collect::<Result<_>>()?);
    row(&format!("warlog verify, {events} events"), seconds, "");
    Ok(seconds)
}

pub(crate) fn side_by_side(lab: &Lab) -> Result {
    println!("Peers");
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/p2panda/Cargo.toml");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--locked", "--manifest-path"]).arg(manifest);
    cargo.arg("--target-dir").arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("p2panda"));
    let (printed, ours) = (output(cargo.arg(EVENTS.to_string()))?, verify(lab, EVENTS)?);
    let ways = [
        ("p2panda-core 0.6, in order", " (at least 1.5)"),
        ("p2panda-core 0.6, spread over all cores", ""),
    ];
    for ((way, target), seconds) in ways.into_iter().zip(printed.split_whitespace()) {
        let seconds: f64 = seconds.parse()?;
        row(way, seconds, format_args!("warlog is {:.2} x as fast{target}", seconds / ours));
    }
    let (theirs, ours) = (git(lab)?, verify(lab, COMMITS)?);
    row(
        "git log, 1000 SSH-signed commits",
        theirs,
        format_args!("warlog is {:.0} x as fast (at least 100)", theirs / ours),
    );
    Ok(())
}

fn git(lab: &Lab) -> Result<f64> {
    let folder = lab.path("git");
    fs::create_dir(&folder)?;
    output(
        Command::new("ssh-keygen")
            .current_dir(&folder)
            .args(["-q", "-t", "ed25519", "-N", "", "-f", "key"]),
    )?;
    fs::write(
        folder.join("signers"),
        format!("* {}", fs::read_to_string(folder.join("key.pub"))?),
    )?;
    let settings = "[user]\nname = player\nemail = player@example.invalid\nsigningKey = key\n\
        [gpg]\nformat = ssh\n[gpg \"ssh\"]\nallowedSignersFile = signers\n";
    fs::write(folder.join("settings"), settings)?;
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.current_dir(&folder).env("GIT_CONFIG_GLOBAL", folder.join("settings"));
        output(git.env("GIT_CONFIG_NOSYSTEM", "1").args(line.split(' ')))
    };
    git("init")?;
    for number in 0..COMMITS {
        git(&format!("commit -S --allow-empty -m move-{number}"))?;
    }
    let start = Instant::now();
    assert_eq!(git("log --format=%G?")?, "G\n".repeat(COMMITS));
    Ok(start.elapsed().as_secs_f64())
}
