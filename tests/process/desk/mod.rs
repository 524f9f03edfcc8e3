//! The desk and the report, without a browser.

mod corrections;
mod filling;
mod forms;
mod gate;
mod links;
mod no_terminal;
mod organizer;
mod report;
mod room;
mod room_joins;
mod signing;
mod words;

use crate::common::served::{Served, agent};

impl Served {
    #[track_caller]
    fn get(&self, page: &str) -> String {
        let mut response = agent().get(format!("{}{page}", self.url)).call().unwrap();
        let text = response.body_mut().read_to_string().unwrap();
        assert_eq!(response.status(), 200, "{page}: {text}");
        text
    }

    /// Sends a form of the page `from`, and gives the page that it leads to.
    fn send(&self, from: &str, verb: &str, fields: &[(&str, &str)]) -> String {
        let marks = ["state", "number"].map(|name| {
            let rest = from.split_once(&format!("name=\"{name}\" value=\"")).unwrap().1;
            (name, rest.split_once('"').unwrap().0)
        });
        let form = marks.into_iter().chain(fields.iter().copied());
        let response = agent().post(format!("{}{verb}", self.url)).send_form(form);
        response.unwrap().body_mut().read_to_string().unwrap()
    }

    /// Presses the button for that action.
    fn press(&self, from: &str, player: &str, line: &str) -> String {
        self.send(from, "record", &[("as", player), ("line", line)])
    }
}
