//! What a form does, and when it does nothing.

use std::fs;

use crate::common::{
    Device, fixture,
    party::{BUY, DUEL, SETUP, has, laptop, party},
    served::Served,
};

#[test]
fn commands_work_beside_the_desk() {
    let device = laptop(SETUP);
    let desk = Served::new(&device);
    let pulse = desk.get("pulse");
    has(&desk.get(""), "turn to move");
    device.play("alice: move Bespin");
    has(&desk.get(""), "alice may assault Bespin");
    assert_ne!(desk.get("pulse"), pulse);
}

#[test]
fn a_double_click_records_once() {
    let device = laptop(SETUP);
    let desk = Served::new(&device);
    let (page, before) = (desk.get(""), device.log("").len());
    let click = || desk.press(&page, "", "adjust alice --credits 100");
    std::thread::scope(|scope| {
        for answer in [scope.spawn(click), scope.spawn(click)] {
            has(&answer.join().unwrap(), "Recorded");
        }
    });
    assert_eq!(device.log("").len(), before + 1);
    assert_eq!(device.player("alice")["credits"], 300);
    // From a new page, the same is meant again.
    desk.press(&desk.get(""), "", "adjust alice --credits 100");
    assert_eq!(device.player("alice")["credits"], 400);
}

#[test]
fn a_form_for_an_earlier_step_is_refused_though_it_would_be_legal() {
    let device = laptop(SETUP);
    let desk = Served::new(&device);
    let old = desk.get("");
    device.play("alice: move Bespin\nalice: end-turn");
    let before = device.digest();
    has(&desk.press(&old, "bob", BUY), "desk/stale-form");
    assert_eq!(device.digest(), before);
    has(&desk.press(&desk.get(""), "bob", BUY), "Recorded");
}

#[test]
fn a_slip_is_not_made_stale_by_another_table_but_by_the_next_round() {
    let device = tournament();
    let desk = Served::new(&device);
    let page = desk.get("");
    let slip = |table| {
        desk.send(&page, "slip", &[("table", table), ("score-0", "200"), ("score-1", "100")])
    };
    device.play("result 1 10 300");
    has(&slip("2"), "Recorded");
    device.play("pair");
    has(&slip("1"), "desk/stale-form");
}

#[test]
fn a_seal_covers_only_what_its_page_showed() {
    let device = laptop(SETUP);
    let desk = Served::new(&device);
    let page = desk.get("audit");
    device.play("alice: move Bespin");
    has(&desk.send(&page, "seal", &[]), "desk/stale-form");
    has(&desk.send(&desk.get("audit"), "seal", &[]), "Seal 1 covers");
}

#[test]
fn a_player_cannot_act_for_another() {
    let [_, _, bob] = party("");
    let (desk, before) = (Served::new(&bob), bob.digest());
    has(&desk.press(&desk.get(""), "alice", "move Bespin"), "may not act for alice");
    assert_eq!(bob.digest(), before);
}

/// Both fleets are in.
fn armada() -> Device {
    let armada = Device::new("armada");
    armada.ok("init armada --rules armada");
    for name in ["alice", "bob"] {
        armada.ok(&format!("roster add {name}"));
        armada.write("list.txt", fs::read(fixture(&format!("armada/{name}.txt"))).unwrap());
        armada.ok(&format!("record --as {name} fleet list.txt"));
    }
    armada
}

#[test]
fn a_refusal_is_shown_beside_the_field_to_change() {
    let enlist = [("as", "alice"), (".faction", "rebels"), ("--deck", "Yoda")];
    let stands = [("as", "alice"), ("--winner", "alice"), ("--damage=Han Solo", "3")];
    for (device, verb, typed, code, field) in [
        (
            laptop("bob: enlist empire --deck Vader --deck Boba --deck Maul"),
            "enlist",
            &enlist[..],
            "conquest/deck-count",
            "--deck",
        ),
        (laptop(&format!("{SETUP}{DUEL}")), "result", &stands, "conquest/loser-stands", "--damage"),
    ] {
        let desk = Served::new(&device);
        let form = [
            ("form", "action"),
            ("page", "action"),
            ("verb", verb),
            ("query=verb", verb),
            ("query=as", "alice"),
        ];
        let page = desk.send(&desk.get(""), "record", &[&form, typed].concat());
        let before = page.split_once(code).unwrap_or_else(|| panic!("{page}")).0;
        let notes = before.rsplit_once("<div id=\"").unwrap().1;
        assert!(notes.starts_with(&format!("action-{field}-notes")), "{code}: {notes}");
    }
}

#[test]
fn a_choice_is_never_filled_in_beforehand() {
    let duel = laptop(&format!("{SETUP}{DUEL}"));
    let half = laptop("alice: enlist rebels --deck Luke --deck Han --deck Yoda");
    for (device, form, field) in [
        (armada(), "result", "--lost"),
        (duel, "result", "--winner"),
        (half, "enlist&as=bob", "--deck"),
    ] {
        let page = Served::new(&device)
            .get(&format!("action?verb={form}"))
            .replace("\"empire\" checked", "");
        has(&page, &format!("name=\"{field}\""));
        assert!(!page.contains(" checked") && !page.contains(" selected"), "{page}");
    }
}

#[test]
fn a_form_cannot_read_this_computers_files() {
    let device = Device::new("org");
    device.ok("init org --rules armada");
    device.ok("roster add alice");
    device.write("list.txt", fs::read(fixture("armada/alice.txt")).unwrap());
    let desk = Served::new(&device);
    has(&desk.press(&desk.get("players"), "alice", "fleet list.txt"), "action/no-file");
}

#[test]
fn every_page_and_form_opens_in_every_game() {
    for rules in
        ["conquest", "armada", "corellian", "tournament", "custom", "custom --set template=war"]
    {
        let device = Device::new("maker");
        device.ok(&format!("simulate sim --rules {rules} --seed 3 --events 40"));
        fs::rename(device.path("sim/ledger"), device.ledger()).unwrap();
        let _ = fs::remove_dir_all(device.home());
        fs::rename(device.path("sim/home"), device.home()).unwrap();
        let desk = Served::new(&device);
        for page in ["history", "audit", "players", "exchange", "projector"] {
            has(&desk.get(page), "</html>");
        }
        let menu = desk.get("action");
        let verbs = menu.split("./action?verb=").skip(1);
        let verbs: Vec<_> = verbs.map(|rest| rest.split_once('"').unwrap().0).collect();
        assert!(verbs.contains(&"adjust") && !verbs.contains(&"move"), "{verbs:?}");
        for verb in verbs.into_iter().chain(["result"]) {
            let form = desk.get(&format!("action?verb={verb}"));
            has(&form, "data-form=\"action\"");
            for worked_out in ["--hidden", "--opening", "--imported", "--claimed", "--cards"] {
                assert!(!form.contains(&format!("name=\"{worked_out}\"")), "{rules} {verb}");
            }
        }
    }
}

pub(super) fn tournament() -> Device {
    let device = Device::new("org");
    device.ok("init org --rules tournament");
    assert_eq!(device.feed("roster add --file -", "ann\nben\ncat\ndan\n").status, 0);
    device.play("pair --table ann ben --table cat dan");
    device
}

#[test]
fn a_slip_cannot_name_the_loser_as_its_winner() {
    let device = tournament();
    let (desk, before) = (Served::new(&device), device.digest());
    let slip =
        [("form", "slip"), ("table", "1"), ("score-0", "100"), ("score-1", "50"), ("winner", "1")];
    has(&desk.send(&desk.get(""), "slip", &slip), "has the lower score");
    assert_eq!(device.digest(), before);
}

#[test]
fn an_official_enters_a_report_exactly_as_it_was_made() {
    let device = tournament();
    device.play("ann: result 1 50 220\nben: result 1 220 50");
    let desk = Served::new(&device);
    has(&desk.get(""), "ben beat ann 220 to 50");
    let audit = desk.get("audit");
    let link = audit.split_once("if ann is right").unwrap().0.rsplit_once("href=\"./").unwrap().1;
    let page = desk.get(&link.split_once('"').unwrap().0.replace("&amp;", "&"));
    has(&page, "ben beat ann 220 to 50");
    has(&page, "Sign as an official");
}

#[test]
fn handing_over_takes_a_second_step() {
    let [organizer, alice, _] = party("");
    let (desk, key) = (Served::new(&organizer), alice.key());
    has(&desk.send(&desk.get("audit"), "seal", &[("hand-over", &key)]), "tick this box");
    has(
        &desk.send(&desk.get("audit"), "seal", &[("hand-over", &key), ("sure", "yes")]),
        "The organizer is now",
    );
}
