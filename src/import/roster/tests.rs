use super::*;

fn read_with(text: &str, choices: &[&str]) -> Result<SignUps> {
    let choices = &Vec::from_iter(choices.iter().map(|typed| ColumnChoice::read(typed).unwrap()));
    SignUps::read("f", text.as_bytes(), Reading { choices, keeps_commas: false })
}

/// The rows of a list that has no fault.
#[track_caller]
fn read(text: &str) -> Vec<RosterRow> {
    let list = read_with(text, &[]).unwrap();
    assert!(list.faults.is_empty(), "{text}: {:?}", list.faults);
    list.rows
}

fn names(rows: &[RosterRow]) -> Vec<&str> {
    rows.iter().map(|row| &*row.person.name).collect()
}

#[test]
fn lists_and_tables_read_alike() {
    let key = "ab".repeat(32);
    for text in [
        format!("Mary Ann,{key}\n\nbob,judge\n"),
        format!("Mary Ann {key}\nbob\t\tJudge\n"),
        format!(
            "sep=;\nPlayers;;\n;;\nJudge;Club;KEY;Player Name\nno;A, B;{key};Mary Ann\nYes;;;bob\n"
        ),
    ] {
        let rows = read(&text);
        let facts =
            Vec::from_iter(rows.iter().map(|row| (row.person.device.is_some(), row.person.judge)));
        assert_eq!(
            (names(&rows), facts),
            (vec!["Mary Ann", "bob"], vec![(true, false), (false, true)]),
            "{text}"
        );
    }
}

#[test]
fn the_name_is_found_under_any_usual_heading() {
    for text in [
        "Timestamp,First Name,Last Name,Email\n10:00,Kim,Vale,k@example.com\n",
        "Name (First),Name (Last)\nKim,Vale\n",
        "Surname;Name\nVale;Kim\n",
        "Full name,Surname\nKim Vale,Vale\n",
        "Timestamp,What's your name?,Discord name\n10:00,Kim Vale,kv\n",
        "Fleet name,Name (first and last) *\nIron,Kim Vale\n",
        "#,Team name,Name for the pairings\n1,North,Kim Vale\n",
    ] {
        assert_eq!(names(&read(text)), ["Kim Vale"], "{text}");
    }
}

#[test]
fn numbers_and_bullets_are_no_part_of_a_name() {
    for text in [
        "1. Ann\n2. 4-LOM\n3.\n",
        "Players:\n1. Ann\n2. 4-LOM",
        "1) Ann\n2) 4-LOM",
        "1\tAnn\n2\t4-LOM",
        "1 - Ann\n2 - 4-LOM",
        "• Ann\n- 4-LOM",
        "Ann\n4-LOM",
    ] {
        assert_eq!(names(&read(text)), ["Ann", "4-LOM"], "{text}");
    }
    let list = read_with("Saturday:\n1. Ann\n2. Bo\n", &[]).unwrap();
    assert_eq!(names(&list.rows), ["Ann", "Bo"]);
    assert_eq!(
        list.warnings[0].to_string(),
        "f line 1: \"Saturday:\" is left out, as it has no number"
    );
}

#[test]
fn an_unclear_column_is_asked_for() {
    for text in ["Zeit,Wer bist du\n10:00,Ann\n", "Badge name,Name to call\nA1,Ann\n"] {
        let error = read_with(text, &[]).err().unwrap();
        assert_eq!(error.ambiguities()[0].answers[1].value, "name=B", "{text}");
        assert_eq!(names(&read_with(text, &["name=B"]).unwrap().rows), ["Ann"]);
    }
    let sheet = "Name,Tag,Team\nAnn,Ace,North\n";
    let rows = read_with(sheet, &["name=tag", "club=none"]).unwrap().rows;
    assert_eq!((names(&rows), &rows[0].club), (vec!["Ace"], &None));
    assert!(read_with(sheet, &["club=Guild"]).is_err());
}

#[test]
fn clubs_and_pasted_lists_are_found_whatever_the_separator() {
    let list = "A, the first (44)\nB, the second (7)\nC, the third (13)";
    for separator in [",", ";", "\t"] {
        let text = [
            "Name",
            "Are you a club member?",
            "Which club do you play at?",
            "Paste it here\nAnn",
            "Yes",
            "North",
            &format!("\"{list}\"\nBo"),
            "No",
            "n/a",
            "",
        ]
        .join(separator);
        let rows = read(&text);
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| row.club.as_deref())),
            [Some("North"), None]
        );
        assert!(
            matches!(&rows[0].fleet, Some(FleetCell::List(text)) if text == list)
                && rows[1].fleet.is_none()
        );
    }
}

#[test]
fn every_bad_row_is_named() {
    let list = read_with("Name,Judge\nAnn,\n,no\nBo,perhaps\n#N/A,\nann,\n", &[]).unwrap();
    let lines = [
        "line 3: the row has no name",
        "line 4: \"perhaps\"",
        "line 5: the cell holds the error",
        "Ann (line 2) and ann (line 6)",
    ];
    assert_eq!(list.faults.len(), lines.len());
    for (fault, line) in list.faults.iter().zip(lines) {
        assert!(fault.to_string().contains(line), "{fault}");
    }
}

#[test]
fn no_name_is_dropped_or_made_up_without_a_word() {
    assert_eq!(read_with("Ann\nBo\nPlayer (TBC)\nCy\n", &[]).unwrap().warnings.len(), 2);
    assert_eq!(read_with("Name,Status\nAnn,Paid\nBo,Cancelled\n", &[]).unwrap().warnings.len(), 1);
    let list = read_with("Name,List\nAnn,\"a\nb\nc\"\nWaitlist:,\n", &[]).unwrap();
    assert_eq!(
        list.faults[0].to_string(),
        "f row 3: \"Waitlist:\" looks like a heading, and not a name"
    );
}

#[test]
fn an_open_quote_swallows_nobody() {
    let error = read_with("alice\n\"Big Al\nbob\n", &[]).err().unwrap().to_string();
    assert_eq!(error, "f: line 2: a quote opens here, and never closes");
}

#[test]
fn a_comma_in_a_bare_name_is_not_guessed_at() {
    let fault = read_with("alice\n\nSmith, John\n", &[]).unwrap().faults[0].to_string();
    assert_eq!(fault, "f line 3: \"John\" is neither a key nor the word judge");
    assert_eq!(names(&read("\"Smith, John\"\n")), ["Smith, John"]);
}
