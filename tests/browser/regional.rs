//! A tournament from its sign-up sheet to the posted standings and a season, on pages alone.

use crate::{
    common::fixture,
    driver::{Browser, ENTER},
    organizer::{on_a_desk, pick},
};

#[test]
fn a_tournament_is_run_from_a_sheet_to_a_season() {
    on_a_desk(run_from_a_sheet_to_a_season);
}

fn register(browser: &Browser) {
    browser.follow("a", "Armada tournament");
    browser.fill("[name=title]", "Regional");
    pick(browser, "[name='set=closed_lists']", "Closed");
    browser.follow("button", "Start");
    browser.follow("button", "Show my secret sheet");
    browser.follow("button", "Done");
    browser.click("summary", "Add many");
    browser.choose_file("form[action=add-many] [type=file]", &fixture("tournament/sign-ups.xlsx"));
    browser.follow("button", "Add them all");
    browser.find("#preview", "This adds 6 players");
    browser.find("#preview tr", "Which club do you play for?");
    browser.check_screen("sign-ups");
    browser.follow("button", "Add them and sign");
    browser.find("#told", "Fleet lists: 2 taken");

    browser.follow("a", "Check players in");
    for name in ["Alice", "Bob", "Carol"] {
        browser.click("label.choice", name);
    }
    browser.fill("[name=walk-in]", "Hal");
    browser.check_screen("check-in");
    browser.follow("button", "Save, and go to the game");
    browser.find("a.button", "4 players would be paired now");

    browser.visit("games?name=Alice");
    browser.find("pre", "This list is closed");
    browser.follow("a", "Show the closed list");
    browser.find("pre", "General Dodonna");
    browser.visit("./");
}

pub(crate) fn review_and_sign(browser: &Browser, button: &str, shown: &str) {
    browser.follow("button", button);
    browser.find("#preview", shown);
    browser.follow("#preview button", "Sign");
}

pub(crate) fn run_from_a_sheet_to_a_season(browser: &Browser) {
    register(browser);
    review_and_sign(browser, "Pair the next round", "Not checked in, and so not paired");
    review_and_sign(browser, "Start the clock", "135 minutes");
    browser.find(".clock [role=timer]", "2:14:");
    browser.check_screen("clock");
    browser.visit("projector");
    browser.find(".clock [role=timer]", " left");
    browser.visit("./");

    browser.fill("[name=score-0]", &format!("214{ENTER}114"));
    browser.follow("button", "Enter the slip");
    pick(browser, "[name=ending]", "Neither came");
    browser.find("#slip output", "both lose");
    browser.follow("button", "Enter the slip");
    browser.find("#told", "both lost");

    browser.follow("a.button", "Standings");
    browser.find("h2", "Standings after round 1");
    browser.find("a[download$='.png'][href^='data:image/png']", "Save the picture");
    browser.check_screen("standings");
    browser.follow(".standings a", "");
    browser.find("td", "won 214 to 114");
    browser.check_screen("player-games");

    browser.follow("a", "Back to the standings");
    browser.follow("a", "as a season");
    browser.choose_file("[type=file]", &fixture("formats/1/tournament/campaign.wlb"));
    browser.follow("button", "Show the standings");
    browser.find("#preview", "every signature in 2 tournaments");
    // The file that was picked stays for the next form.
    browser.click("summary", "Scoring");
    browser.fill("[name=placings]", "10, 5");
    browser.follow("button", "Show the standings");
    browser.find("#preview", "2 tournaments");
    browser.find("p", "Points for placings (10, 5)");
    browser.check_screen("season");
}
