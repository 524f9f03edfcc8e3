//! Scripts and configs mean the same however an editor saved them.

use serde_json::Value;

use super::{read, table, triangle};
use crate::import::TextFile;

fn curly(text: &str) -> String {
    let mut is_open = false;
    let bend = |c| match c {
        '"' => {
            is_open = !is_open;
            if is_open { '“' } else { '”' }
        }
        '\'' => '’',
        _ => c,
    };
    text.chars().map(bend).collect()
}

fn forms(text: &str) -> [(&'static str, Vec<u8>); 7] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16 LE", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("curly quotes", curly(text).into()),
        ("upper case", text.to_uppercase().into()),
        ("lower case", text.to_lowercase().into()),
    ]
}

fn outcome(config: &[u8], script: &[u8]) -> Value {
    let decode = |bytes| TextFile::read("the file", bytes).unwrap().text;
    let table = table(Some(&decode(config)), "");
    table.play(&decode(script));
    table.game()
}

#[test]
fn a_script_gives_the_same_game_in_every_form() {
    let (config, script) = (read("triangle.toml"), read("opening.txt"));
    let plain = outcome(config.as_bytes(), script.as_bytes());
    for (form, script) in forms(&script) {
        assert_eq!(outcome(config.as_bytes(), &script), plain, "{form}");
    }
}

#[test]
fn a_config_gives_the_same_game_in_every_form() {
    let (config, script) = (read("triangle.toml"), read("opening.txt"));
    // Planets are shown as the config spells them.
    let caseless = |config: &[u8]| outcome(config, script.as_bytes()).to_string().to_lowercase();
    let plain = caseless(config.as_bytes());
    for (form, config) in forms(&config) {
        assert_eq!(caseless(&config), plain, "{form}");
    }
}

#[test]
fn a_bad_line_is_named_and_nothing_is_recorded() {
    let script = read("opening.txt").replace("bob: move Kamino", "bob: move Hoth");
    let error = triangle("").refuses(&script, "conquest/no-lane");
    assert!(error.contains("line 16:"), "{error}");
}
