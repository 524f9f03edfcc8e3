//! Reading a definition, and writing it again.

use super::{border_wars, table};
use crate::testing::rules::{Replica, has, replica::refused};

fn file_of(config: Option<&str>, settings: &str) -> String {
    table(config, settings).snapshot().game().rulebook().unwrap().file
}

#[test]
fn a_mistake_is_refused_with_its_line_and_the_nearest_name() {
    for (right, wrong, line, said) in [
        ("links = [\"Ford\"]", "links = [\"Frod\"]", 11, "did you mean Ford?"),
        ("holds = [\"Port\"]", "holds = [\"Pot\"]", 6, "did you mean Port?"),
        ("holds = [\"Port\"]", "holds = [\"Keep\"]", 6, "Keep is held twice"),
        ("gold = 35", "glod = 35", 14, "did you mean gold?"),
        ("gold = 35", "xp = 35", 14, "a counter of each unit"),
        ("gold = 35", "gold = 9999999999", 14, "within 2 billion"),
        ("name = \"Mine\", y", "name = \"ford\", y", 14, "used twice"),
        ("loser = {", "looser = {", 18, "did you mean loser?"),
        ("margin = 5", "margin = 1", 19, "the same margin"),
        ("both = { points", "winner = { points", 17, "it is the draw"),
        ("territories = 4", "territories = 6", 21, "6 of 5 territories"),
        ("counter = \"points\", reach = 8", "counter = \"points\"", 21, "exactly one way"),
        ("start = 100", "strat = 100", 25, "did you mean start?"),
        ("start = 100", "start = -1", 25, "below its least"),
        ("{ of = \"unit\" }", "{ start = 1 }", 26, "has no of"),
        ("\"adjacent\"", "\"next\"", 29, "not one of the choices"),
        ("currency = \"gold\"", "currency = \"gould\"", 33, "did you mean gold?"),
        ("[\"points\", \"t", "[\"pionts\", \"t", 2, "did you mean points?"),
    ] {
        let said_all = refused(Replica::try_start(
            "custom",
            Some(&border_wars().replacen(right, wrong, 1)),
            "",
        ));
        has(&said_all, &format!("my.toml line {line}:"));
        has(&said_all, said);
    }
}

#[test]
fn the_line_is_that_of_the_mistake_in_a_long_entry() {
    let config = "[[territories]]\nname = \"A\"\n\n[[territories]]\nname = \"B\"\nlinks = [\n  \"A\",\n  \"C\",\n]";
    has(&refused(Replica::try_start("custom", Some(config), "")), "my.toml line 8:");
}

#[test]
fn the_limits_are_stated() {
    let named =
        |count: usize| Vec::from_iter((0..count).map(|n| format!("{{name='n{n}'}}"))).join(",");
    for (setting, limit) in [
        (format!("sides=[{}]", named(33)), "the limit is 32"),
        (format!("territories=[{}]", named(301)), "the limit is 300"),
        ("grid={columns=20,rows=4000000000}".into(), "2 to 300 territories"),
    ] {
        has(&refused(Replica::try_start("custom", None, &setting)), limit);
    }
    table(None, &format!("sides=[{}] territories=[{}]", named(32), named(300)));
}

#[test]
fn spelling_and_line_ends_make_no_difference() {
    let untidy = border_wars()
        .replace("links = [\"Ford\"", "Links = [“ford”")
        .replace("gold = 20", "GOLD = 20")
        .replace("\"player\"", "\"Player\"")
        .replace('\n', "\r\n");
    let untidy = format!("```toml\n{untidy}```");
    assert_eq!(file_of(Some(&untidy), ""), file_of(Some(&border_wars()), ""));
}

#[test]
fn a_text_of_several_lines_keeps_its_capitals() {
    has(
        &file_of(Some("about = \"\"\"\nOur \"Big\" War\nIn May\"\"\"\nRounds = 4"), ""),
        "Our \\\"Big\\\" War In May\"\nrounds = 4",
    );
}

#[test]
fn a_saved_definition_reads_back_the_same() {
    let odd = "sides = [{ name = \"A \\\"B\\\" #1\" }, { name = '<b>\\' }]\n[counters]\n\"Victory Points\" = { of = \"side\" }\n[units]";
    let templates = ["hex", "war", "gangs", "ladder", "rim"]
        .map(|key| file_of(None, &format!("template={key}")));
    for file in
        templates.into_iter().chain([file_of(Some(odd), ""), file_of(Some(&border_wars()), "")])
    {
        assert_eq!(file_of(Some(&file), ""), file);
    }
}

#[test]
fn an_empty_file_is_refused() {
    has(&refused(Replica::try_start("custom", Some("# nothing\n"), "")), "no rules in it");
}
