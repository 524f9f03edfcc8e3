use crate::common::{Device, party::*};

#[test]
fn the_summary_comes_first_and_names_settings_that_differ() {
    let org = Device::new("org");
    org.ok("init org --rules conquest --set space_battles=true");
    let seal = org.sign("seal");
    let words = org.ok("audit");
    for wanted in ["outcome", &org.key(), &seal[..10], "space_battles", "results"] {
        has(&words, wanted);
    }
    assert_eq!(org.audit()["summary"]["settings"].as_object().unwrap().len(), 1);
}

#[test]
fn results_that_an_official_signed_do_not_count_as_the_players_own() {
    let [org, ..] = party(&format!("{DUEL}alice: {ALICE_WINS}\nbob: confirm"));
    let summary = &org.audit()["summary"];
    assert_eq!([&summary["results"], &summary["results_signed_by_players"]], [1, 0]);
}

#[test]
fn a_bare_bundle_is_audited_with_no_key_and_nothing_is_written() {
    let (org, _) = super::conflicts::fork();
    org.ok("export all.wlb");
    let (stranger, before) = (org.other("stranger"), files(&org.path("")));
    let ran = stranger.run("audit all.wlb --json");
    assert!(files(&org.path("")) == before && !stranger.home().exists());
    assert_eq!((ran.status, ran.out), (1, org.run("audit --json").out));
}

#[test]
fn expect_catches_a_bundle_that_is_cut_short_or_made_up() {
    let laptop = laptop(SETUP);
    laptop.ok("export short.wlb");
    let seal = laptop.sign("seal");
    let action = laptop.record("--as alice move Bespin");
    laptop.ok("export whole.wlb");
    let other = start(laptop.other("other"));
    other.ok("seal");
    other.ok("export made-up.wlb");
    let status = |file, id: &str| laptop.run(&format!("audit {file}.wlb --expect {id}")).status;
    assert_eq!([status("whole", &seal), status("whole", &seal[..10])], [0, 0]);
    assert_eq!([status("short", &seal), status("made-up", &seal)], [1, 1]);
    assert_eq!(status("whole", &action), 1);
    for vague in ["''", "seal:1", &seal[..1]] {
        assert_ne!(status("whole", vague), 0, "{vague}");
    }
}

#[test]
fn a_conflict_shows_both_sides_and_the_state_that_each_would_give() {
    let (org, ids) = super::conflicts::conflict();
    let words = org.run("audit").out;
    let row = |a: &str, b: &str| words.lines().any(|line| line.contains(a) && line.contains(b));
    assert!(row("Geonosis", "Hoth") && row(&ids[0][..10], &ids[1][..10]), "{words}");
    has(&words, "seen");
    has(&words, "built on");
}

mod pasted {
    use super::*;
    use crate::disputes::conflicts::{CROSSROADS, conflict, fork};

    /// Pastes each suggestion into a copy of the organizer, and expects fewer open findings.
    fn every_suggestion_helps(org: &Device) {
        let (words, open) = (org.twin("twin").run("audit").out, org.open().len());
        let is_whole = |line: &&str| !line.contains("EVENT") && !line.contains("LINE");
        let lines = words.lines().filter(|line| line.trim_start().starts_with("warlog "));
        let lines: Vec<_> =
            lines.filter(is_whole).filter(|line| !line.contains("--proof")).collect();
        assert!(!lines.is_empty(), "{words}");
        for line in lines {
            let twin = org.twin("twin");
            twin.paste(line);
            let only_looks = [" show ", " replay", " state "].iter().any(|it| line.contains(it));
            assert!(only_looks || twin.open().len() < open, "{line}\n{words}");
        }
    }

    #[test]
    fn the_commands_for_a_conflict_settle_it() {
        every_suggestion_helps(&conflict().0);
    }

    #[test]
    fn the_commands_for_diverged_branches_settle_them() {
        let [org, alice, _] = party(CROSSROADS);
        alice.play("alice: move Geonosis\nalice: end-turn");
        org.play("alice: move Hoth\nbob: move Coruscant");
        alice.send(&org);
        every_suggestion_helps(&org);
    }

    #[test]
    fn the_commands_for_a_fork_settle_it() {
        every_suggestion_helps(&fork().0);
    }

    #[test]
    fn the_commands_for_differing_reports_settle_them() {
        let reports = format!("{SETUP}{DUEL}alice: {ALICE_WINS}\nbob: {BOB_WINS}");
        every_suggestion_helps(&laptop(&reports));
    }

    #[test]
    fn the_commands_for_a_dispute_settle_it() {
        let laptop = laptop(&format!("{SETUP}{DUEL}alice: {ALICE_WINS}\nbob: confirm"));
        laptop.ok("dispute round:1/turn:1 --as bob --reason 'Boba lived'");
        every_suggestion_helps(&laptop);
    }
}
