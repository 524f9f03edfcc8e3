//! A campaign of your own, from the command line.

use serde_json::Value;

use super::{campaign, dry_run, next_commands};

#[test]
fn the_definition_is_told_back_and_saved() {
    let laptop = campaign("custom", "--config border-wars.toml", "ann abe bo cy");
    assert!(
        laptop
            .ok("state --rules")
            .contains("A side wins if it has 8 points at the end of a round.")
    );
    let file = laptop.ok("state --definition");
    laptop.write("saved.toml", &file);
    laptop.ok("init again --rules custom --config saved.toml");
    assert_eq!(laptop.ok("-C again state --definition"), file);
}

#[test]
fn every_command_that_next_prints_can_be_recorded() {
    let laptop = campaign("custom", "--set template=war", "ann bo");
    for script in [
        "ann: enlist League",
        "bo: enlist Dominion\nbo: recruit Guard --cost 10 --hp 3\nstart",
        "ann: challenge bo --at Market\nbo: propose --counter supply=5 --reason loot",
    ] {
        laptop.play(script);
        let commands = next_commands(&laptop);
        assert!(!commands.is_empty());
        let is_blank = |command: &&String| command.contains(" N") || command.contains("=N");
        commands
            .iter()
            .filter(|command| !is_blank(command))
            .for_each(|command| dry_run(&laptop, command));
    }
}

#[test]
fn each_template_is_simulated_to_its_end() {
    for template in ["hex", "war", "gangs", "ladder", "rim"] {
        let device = crate::common::Device::new("maker");
        device.ok(&format!("simulate sim --rules custom --set template={template} --seed 1"));
        let state: Value = serde_json::from_str(&device.ok("-C sim/ledger state --json")).unwrap();
        assert_eq!(state["game"]["over"], true, "{template}");
    }
}

#[test]
fn changing_a_template_gives_no_warning() {
    let ran = crate::common::Device::new("org")
        .run("init org --rules custom --set template=war --set rounds=2");
    assert_eq!((ran.status, &*ran.err), (0, ""));
}
