//! `roster add --file`, from a sign-up form's sheet, and the standings that come of it.

use serde_json::json;

use super::{fixture, has, organizer};

fn sheet() -> String {
    std::fs::read_to_string(fixture("tournament/sign-ups.csv")).unwrap()
}

#[test]
fn a_sheet_gives_names_clubs_and_lists() {
    for file in ["tournament/sign-ups.csv", "tournament/sign-ups.xlsx"] {
        let device = organizer();
        device.write("in", std::fs::read(fixture(file)).unwrap());
        let columns = device.json("roster add --file in")["columns"].clone();
        let holds = Vec::from_iter(
            columns.as_array().unwrap().iter().map(|column| column["holds"].clone()),
        );
        assert_eq!(json!(holds), json!([null, "first-name", "last-name", "club", "fleet"]));
        device.play("pair --table alice bob\nresult 1 214 114\nfinish");
        let csv = device.ok("standings --csv").replace('"', "");
        let lines = Vec::from_iter(csv.lines());
        assert_eq!(
            lines[0],
            "\u{feff}rank,name,points,mov,sos,status,wins,losses,faction,commander,club,placing"
        );
        assert_eq!(lines[1], "1,Alice Marsh,7,100,4.00,,1,0,rebel,General Dodonna,North,Winner");
        assert_eq!(device.json("roster add --file in")["id"], json!(null));
    }
}

#[test]
fn every_bad_row_is_named_at_once_and_nobody_is_added() {
    let device = organizer();
    let bad_lists = sheet().replace("Assault:", "Notes:");
    device.write("in", format!("{bad_lists}12:00,,,North,\n12:01,erin,shah,,\n"));
    let error = device.fails(1, "roster add --file in");
    for part in [
        "has 4 bad rows",
        "(Alice Marsh)",
        "(Bob Okafor)",
        "the row has no name",
        "cannot be told apart",
    ] {
        has(&error, part);
    }
    assert_eq!(device.json("roster")["players"], json!([]));

    device.write("in", bad_lists);
    has(&device.fails(1, "roster add --file in"), "--skip-bad-lists");
    let ran = device.run("roster add --file in --skip-bad-lists");
    has(&ran.out, "Made 6 additions");
    assert_eq!(ran.err.matches("is not legal").count(), 2);
}

#[test]
fn the_chat_text_fits_one_message_and_the_picture_keeps_names_as_text() {
    let device = organizer();
    let names =
        String::from_iter((0..90).map(|number| format!("Player with a long name {number}\n")));
    assert_eq!(
        device.feed("roster add --file -", format!("{names}Zed ``` @everyone <b>&\n")).status,
        0
    );
    device.play("adjust Zed --points 1");
    let chat = device.ok("standings --chat");
    assert!(chat.chars().count() <= 2000 && chat.matches("```").count() == 2, "{chat}");
    let shown = chat.lines().filter(|line| line.trim_start().starts_with(char::is_numeric)).count();
    has(&chat, &format!("and {} more", 91 - shown));
    device.ok("standings --picture top.svg");
    has(&std::fs::read_to_string(device.path("top.svg")).unwrap(), "@everyone &lt;b&gt;&amp;");
    has(&device.fails(2, "standings --picture top.png"), "ends in .svg");
}
