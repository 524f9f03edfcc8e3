//! Changing a definition through its forms.

use std::collections::BTreeMap;

use super::border_wars;
use crate::{
    rules::{
        self, Config,
        editor::{Cursor, Editor, Press, Revision},
    },
    testing::rules::has,
};

/// A definition in the editor.
struct Desk {
    file: String,
    cursor: Cursor,
}

fn editor() -> &'static Editor {
    rules::pick("custom").unwrap().editor.unwrap()
}

impl Desk {
    fn on(text: &str) -> Self {
        let file = (editor().tidy)(&Config::file("rules", text)).unwrap();
        Self { file, cursor: Cursor { step: 0, selected: None } }
    }

    /// Sends the step's form as it is shown, but for the `typed` answers.
    fn send(&mut self, step: &str, typed: &[(&str, &str)], press: Option<Press>) {
        self.cursor.step = editor().steps.iter().position(|title| *title == step).unwrap();
        let config = Config::file("rules", &self.file);
        let sheet = (editor().open)(&config, self.cursor).unwrap().sheet.unwrap();
        let entries = Vec::from_iter(sheet.groups.iter().flat_map(|group| &group.entries));
        assert!(
            typed.iter().all(|(key, _)| entries.iter().any(|entry| entry.key == *key)),
            "{typed:?}"
        );
        let shown = entries.iter().filter_map(|entry| Some((&*entry.key, entry.value.as_deref()?)));
        let mut answers = BTreeMap::from_iter(shown.chain(typed.iter().copied()));
        answers.retain(|_, value| !value.is_empty());
        let revision = Revision { cursor: self.cursor, answers, press };
        (self.file, self.cursor) = (editor().revise)(&config, &revision).unwrap();
    }

    fn tap(&mut self, place: [i16; 2], typed: &[(&str, &str)]) {
        self.send("Map", typed, Some(Press::Spot(place)));
    }

    /// The rules as they are told back. They must be playable.
    fn told(&self) -> String {
        let draft = (editor().open)(&Config::file("rules", &self.file), self.cursor).unwrap();
        assert!(draft.flaw.is_none(), "{:?}", draft.flaw);
        Vec::from_iter(draft.rulebook.chapters.into_iter().flat_map(|chapter| chapter.sentences))
            .join("\n")
    }
}

#[test]
fn passing_through_every_step_changes_no_rule() {
    for text in editor().templates.iter().map(|template| template.file).chain([&*border_wars()]) {
        let mut desk = Desk::on(text);
        let before = desk.told();
        editor().steps.iter().for_each(|step| desk.send(step, &[], None));
        assert_eq!(desk.told(), before);
    }
}

#[test]
fn a_counter_is_renamed_or_removed_everywhere() {
    let mut desk = Desk::on(&border_wars());
    desk.send("Counters", &[("name-0", "Crowns"), ("name-1", "")], None);
    let told = desk.told();
    has(&told, "Ford yields 10 Crowns each round");
    has(&told, "Players recruit units with Crowns");
    assert!(
        !told.contains("gold") && !told.contains(" points\n") && !told.contains("8 points"),
        "{told}"
    );
}

#[test]
fn a_map_is_drawn_by_tapping() {
    let mut desk = Desk::on("sides = [{ name = 'Red' }, { name = 'Blue' }]");
    desk.tap([0, 0], &[]);
    desk.tap([2, 0], &[("name", "Keep"), ("holder", "Red")]);
    desk.tap([2, 2], &[("name", "Ford")]);
    desk.tap([0, 0], &[("name", "Port"), ("holder", "Blue")]);
    has(&desk.told(), "Keep is linked to Ford and Port.\nFord is linked to Keep and Port.");
    has(&desk.told(), "Blue starts from its home, Port.");
    has(&desk.told(), "that is linked to one of their side's");

    desk.tap([0, 0], &[]);
    desk.tap([2, 2], &[]);
    desk.tap([2, 0], &[]);
    desk.send("Map", &[("name", "")], None);
    assert!(desk.told().ends_with("Keep is a territory.\nPort is a territory."), "{}", desk.told());
}

#[test]
fn a_generated_map_gives_each_team_a_home() {
    let mut desk = Desk::on(&border_wars());
    desk.send(
        "Map",
        &[("shape", "Squares"), ("columns", "3"), ("rows", "3"), ("each-0", "5")],
        Some(Press::GroupButton),
    );
    let told = desk.told();
    has(
        &told,
        "North starts from its home, A1.\nSouth starts from its home, B2.\nEast starts from its home, C3.",
    );
    has(&told, "B2 yields 5 gold each round; is linked to B1, A2, C2 and B3.");
}
