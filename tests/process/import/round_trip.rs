//! What is exported imports to the same standings.

use serde_json::{Value, json};

use super::{BY_GAME, Device, findings, fixture, has, imported, organizer, refused, standings};

/// Every kind of result, players who are level in all, a penalty, a drop, a disqualification and a cut of three.
fn eventful() -> Device {
    let device = organizer();
    assert_eq!(
        device.feed("roster add --file -", "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\n").status,
        0
    );
    device.play(
        "pair --table a b --table c d --table e f --table g h --table i j --table k l --bye m
        result 1 100 30 --concede b\nresult 2 --no-show d\nresult 3 --double-loss\nresult 4 120 120 --winner h
        result 5 400 380 --wiped i --wiped j --winner j\nresult 6 400 0\nclub a North
        adjust c --points -1 --margin -5\ndrop g\ndisqualify k",
    );
    device
}

/// All that the standings say of each player, in rank order.
fn whole_standings(device: &Device) -> Value {
    device.game()["standings"].clone()
}

#[test]
fn cryodex_json_comes_back_as_the_same_standings() {
    let device = eventful();
    for script in ["", "cut 3", "result 2 100 200\npair\nresult 1 --concede left"] {
        if !script.is_empty() {
            device.play(script);
        }
        let ran = device.run("standings --cryodex");
        for unsaid in [
            "round 1, table 1: concession",
            "table 3: double loss",
            "k is disqualified",
            "c's totals were adjusted",
        ] {
            has(&ran.err, unsaid);
        }
        let copy = imported(&ran.out);
        assert_eq!(whole_standings(&copy), whole_standings(&device), "{script}");
        assert_eq!(
            (copy.game()["winner"].clone(), findings(&copy)),
            (device.game()["winner"].clone(), Vec::new())
        );
        assert_eq!(copy.json("import in")["events"], 0);
    }
}

#[test]
fn cryodex_json_has_its_own_ranks_and_round_numbers() {
    let device = eventful();
    // a and m have 8 points and c has 7, so c is the third seed. Then c wins the final.
    device.play("cut 3\nresult 2 100 200\npair\nresult 1 100 200");
    let json: Value = serde_json::from_str(&device.run("standings --cryodex").out).unwrap();
    let player = |name: &str| {
        json["players"].as_array().unwrap().iter().find(|one| one["name"] == name).unwrap()
    };
    assert_eq!(player("c")["rank"], json!({ "swiss": 3, "elimination": 1 }));
    assert_eq!((&player("g")["dropped"], &player("h")["dropped"]), (&json!(1), &json!(null)));
    assert_eq!([1, 2].map(|round| &json["rounds"][round]["round-number"]), [3, 2]);
}

#[test]
fn a_rounds_csv_comes_back_with_its_endings() {
    let device = eventful();
    let ran = device.run("pairings --csv");
    has(&ran.err, "k is disqualified");
    let copy = imported(ran.out);
    assert_eq!(copy.json("pairings")["tables"], device.json("pairings")["tables"]);
    device.play("cut 2\nresult 1 100 200");
    copy.write("in", device.run("pairings --csv").out);
    copy.ok("import in");
    assert_eq!(copy.json("pairings")["tables"], device.json("pairings")["tables"]);
}

#[test]
fn games_that_were_not_played_out_are_read_from_points_or_words() {
    let sorted = |device: &Device| {
        let mut lines = standings(device);
        lines.sort();
        lines
    };
    let with_points =
        "Round,Player 1,Score 1,TP 1,Player 2,Score 2,TP 2\n1,Ada,0,0,Ben,0,0\n1,Cy,,8,Di,,0\n";
    let with_words = "Round,Player 1,Score 1,Player 2,Score 2,Result\n1,Ada,,Ben,,Double loss\n1,Cy,10,Di,50,Di conceded\n";
    for text in [with_points, with_words] {
        assert_eq!(sorted(&imported(text)), ["Ada 0 0", "Ben 0 0", "Cy 8 140", "Di 0 0"], "{text}");
    }
    has(
        &refused(&organizer(), with_words.replace("Di conceded", "concession"), ""),
        "does not say who won",
    );
    has(&refused(&organizer(), with_words.replace("Double loss", "Ada"), ""), "but no scores");
    let noted = imported(with_words.replace("Result", "Notes"));
    has(&findings(&noted).concat(), "says \"Di conceded\"");
}

#[test]
fn standings_under_the_games_are_not_taken_for_byes() {
    let games = format!("{BY_GAME}1,Ada,200,Ben,100\n1,Cy,,,\n");
    assert_eq!(standings(&imported(&games))[0], "Cy 8 140");
    for below in ["1,Ada,7\n", "2,Ben,4\n"] {
        has(
            &refused(&organizer(), format!("{games}{below}"), ""),
            "row 4: this row has no opponent",
        );
    }
}

#[test]
fn what_contradicts_the_scores_is_refused_or_left_open() {
    let with = |titles: &str, cells: &str| {
        format!("{},{titles}\n1,Ada,200,Ben,100,{cells}\n", BY_GAME.trim_end())
    };
    for (titles, cells) in [
        ("W/L", "L"),
        ("P1 Result,P2 Result", ",W"),
        ("Result", "0-1"),
        ("Notes", "void - replayed"),
    ] {
        has(&findings(&imported(with(titles, cells))).concat(), "only the scores were read");
    }
    for (titles, cells) in [("W/L,W/L", "W,L"), ("Notes", "no concession")] {
        assert_eq!(findings(&imported(with(titles, cells))), [""; 0]);
    }
    has(
        &refused(&organizer(), with("Winner,Ending", "Ben,Ben conceded"), ""),
        "the winner is the player who gave up",
    );
    has(&refused(&organizer(), with("Ending", "DQ"), ""), "is no ending");
}

#[test]
fn rows_that_are_no_games_invent_none_and_hide_none() {
    let games = format!("{BY_GAME}1,Anna,200,Ben,100\n2,Anna,90,Ben,100\n");
    assert_eq!(standings(&imported(format!("{games},Highest,200,Lowest,90\n"))).len(), 2);
    for (text, cause) in [
        (format!("{games}2,Lunch break,,,\n"), "does not look like a bye"),
        (format!("{games}2,Gus,,dropped,\n"), "is no player"),
        (format!("{games}2,Ben,100,Anna,90\n"), "the same game as row 3"),
        (format!("Final,Ben,300,Anna,20\n{games}"), "row 1: this looks like a game"),
        (
            "Player 1,Score 1,TP 1,Player 2,Score 2,TP 2\nA,0,0,B,0,0\nC,0,0,D,0,0\n".into(),
            "every game of this round is 0 to 0",
        ),
    ] {
        has(&refused(&organizer(), text, ""), cause);
    }
    let device = organizer();
    device.write("in", games.replacen("Anna", "Ana", 1));
    has(&device.run("import in").err, "\"Ana\" and \"Anna\" count as two players");
}

#[test]
fn what_a_workbook_does_not_show_is_pointed_out() {
    let bytes = |name| std::fs::read(fixture(&format!("results/{name}.xlsx"))).unwrap();
    has(&refused(&organizer(), bytes("hidden-sheet"), ""), "sheet \"Round 2\" is hidden");
    let device = organizer();
    device.write("in", bytes("hidden-row"));
    let warnings = device.run("import in").err;
    has(&warnings, "has hidden rows");
    has(&warnings, "has struck-through text");
}
