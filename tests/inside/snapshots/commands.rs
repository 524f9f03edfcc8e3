//! Each command runs in two like folders: in one as text, and in the other with `--json`.

use super::{
    transcript::Transcript,
    world::{Ran, Step, World, script},
};

/// These are the most bytes that are shown of a command's text and of its JSON.
const OF_A_COMMAND: [usize; 2] = [800, 200];
const OF_NEXT: [usize; 2] = [280, 90];

fn both(worlds: &[World; 2], step: &Step, most: [usize; 2], transcript: &mut Transcript) {
    let Step { device, command, .. } = step;
    let text = worlds[0].run(device, command);
    let json = worlds[1].run(device, &format!("{command} --json"));
    transcript.line(&format!("\n{device}$ {command} => {}", text.status));
    streams(&text, most[0], transcript);
    if json == text {
        transcript.line("--json => the same");
    } else {
        transcript.line(&format!("--json => {}", json.status));
        streams(&Ran { out: json.out.replace("},{\"", "},\n{\""), ..json }, most[1], transcript);
    }
}

fn streams(ran: &Ran, most: usize, transcript: &mut Transcript) {
    if ran.out.contains("Usage: ") && ran.out.contains("--help") {
        transcript.output(&unwrapped(&ran.out), most);
    } else {
        transcript.output(&ran.out, most);
    }
    let err: String = ran.err.lines().map(|line| format!("2> {line}\n")).collect();
    transcript.output(&err, OF_A_COMMAND[0]);
}

/// Help is wrapped to the terminal's width, so its words are laid out again in one fixed way.
fn unwrapped(help: &str) -> String {
    let words: Vec<&str> = help.split_whitespace().collect();
    words.chunks(16).map(|line| line.join(" ") + "\n").collect()
}

/// Pins each line of a demo's story, the mistakes made on the way, and `next` after each step.
pub(super) fn story(rules: &str) {
    let worlds = [World::for_a_story(rules), World::for_a_story(rules)];
    let mut story = Transcript::default();
    let mut next = Transcript::default();
    for step in script(&format!("{rules}-story")) {
        both(&worlds, &step, OF_A_COMMAND, &mut story);
        if !step.is_aside {
            next.line(format!("\n# {:.70}", step.command).trim_end());
            both(&worlds, &Step { command: "next".into(), ..step }, OF_NEXT, &mut next);
        }
    }
    story.check(&format!("{rules}/story"));
    next.check(&format!("{rules}/next"));
}

fn scripts(rules: &str, names: &[&str], file: &str) {
    let worlds = [World::new(rules), World::new(rules)];
    let mut transcript = Transcript::default();
    for step in names.iter().flat_map(|name| script(name)) {
        both(&worlds, &step, OF_A_COMMAND, &mut transcript);
    }
    transcript.check(file);
}

pub(super) fn after_the_demo(rules: &str) {
    scripts(rules, &["commands"], &format!("{rules}/commands"));
}

#[test]
fn general() {
    scripts("conquest", &["general"], "general");
}

#[test]
fn every_command_is_in_a_script() {
    let help = World::new("conquest").run("organizer", "--help").out;
    let list = help.split_once("Commands:\n").unwrap().1.split_once("Options:").unwrap().0;
    let lines = list.lines().filter(|line| !line.starts_with("   "));
    let names: Vec<_> = lines.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() >= 30, "{names:?}");
    let steps: Vec<_> = ["commands", "general"].into_iter().flat_map(script).collect();
    for name in names.into_iter().filter(|name| *name != "serve") {
        assert!(steps.iter().any(|step| step.command.split(' ').next() == Some(name)), "{name}");
    }
}
