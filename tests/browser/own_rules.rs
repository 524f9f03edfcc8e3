//! A campaign of your own, from a template to a confirmed battle, on pages alone.

use crate::{
    driver::Browser,
    organizer::{on_a_desk, pick},
    regional::review_and_sign,
};

#[test]
fn a_campaign_is_designed_and_played() {
    on_a_desk(design_and_play);
}

fn design(browser: &Browser) {
    browser.follow("a", "A campaign of your own");
    browser.check_screen("templates");
    browser.follow("a", "War of two teams");
    browser.fill("[name='answer=name-0']", "<b>Red</b>");
    browser.check_screen("editor-sides");
    browser.follow("button", "Next: Counters");
    browser.check_screen("editor-counters");
    browser.follow("button", "Next: Map");
    browser.follow(".spot", "Pinewood");
    browser.follow(".spot[value='-1,2']", "+");
    browser.fill("[name='answer=name']", "Cave");
    browser.check_screen("editor-map");
    browser.follow("button", "Check and start");
    browser.find("li", "The sides are <b>Red</b> and Dominion.");
    browser.find("li", "is linked to Highcastle, Quarry, Old Bridge, Market and Cave");
    browser.check_screen("editor-check");
    browser.fill("[name=title]", "Valley");
    browser.fill("[name=me]", "Ann");
    browser.follow("form[action=init] button", "Start");
    browser.follow("button", "Show my secret sheet");
    browser.follow("button", "Done");
    browser.click("summary", "Add many");
    browser.fill("form[action=add-many] textarea", "Bo");
    browser.follow("button", "Add them all");
}

pub(crate) fn design_and_play(browser: &Browser) {
    design(browser);
    for (player, side) in [("Ann", "<b>Red</b>"), ("Bo", "Dominion")] {
        browser.visit(&format!("./?as={player}"));
        browser.follow("button", side);
    }
    browser.visit("action?as=Bo&verb=recruit");
    browser.fill("[name='.unit']", "Guard");
    browser.fill("[name=--cost]", "70");
    browser.fill("[name=--hp]", "5");
    review_and_sign(browser, "Review", "-70 supply, now 30");
    browser.visit("action?verb=start");
    review_and_sign(browser, "Review", "started the campaign");

    browser.visit("./?as=Ann");
    browser.tap(".site[data-name=Market] .world");
    review_and_sign(browser, "Review", "Ann challenged Bo for Market");
    browser.visit("./?as=Ann");
    pick(browser, "[data-seat=Ann] [name=--winner]", "Ann");
    browser.fill("[data-seat=Ann] [name='--damage=Bo/Guard']", "2");
    browser.check_screen("custom-report");
    review_and_sign(browser, "Review", "now 2 of 5");
    browser.visit("./?as=Bo");
    browser.follow("button", "Confirm this report");
    browser.find("#told", "<b>Red</b> takes Market");
    browser.check_screen("custom-board");
    browser.follow("a", "The rules of this campaign");
    browser.find("li", "A side wins if it has 20 points");
}
