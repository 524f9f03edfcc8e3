//! The desk's stories, played in the app with the host out of reach. These run in every engine.

use super::phone;
use crate::{driver::Browser, host::WebHost, links, organizer, play, regional};

pub(super) fn offline(story: fn(&Browser)) {
    let host = WebHost::new();
    let browser = phone(&host);
    host.go_offline();
    browser.reload();
    story(&browser);
    browser.finish();
}

#[test]
fn three_phones_join_and_play_by_link() {
    let host = WebHost::new();
    let [ann, bob, watcher] = [(); 3].map(|()| phone(&host));
    host.go_offline();
    links::join_and_play(&ann, &bob, &watcher);

    // Opened afresh, the app shows the game that was last played.
    let headline = "document.querySelector('.headline').textContent";
    bob.go("about:blank");
    bob.go(&host.url);
    bob.find("h1", "Club night");
    assert_eq!(bob.eval(headline), ann.eval(headline));
    for browser in [ann, bob, watcher] {
        browser.finish();
    }
}

#[test]
fn a_tournament_is_run_and_corrected() {
    offline(organizer::run_and_correct_a_tournament);
}

#[test]
fn a_campaign_is_designed_and_played() {
    offline(crate::own_rules::design_and_play);
}

#[test]
fn a_tournament_is_run_from_a_sheet_to_a_season() {
    offline(regional::run_from_a_sheet_to_a_season);
}

#[test]
fn a_galaxy_is_pasted_and_the_key_is_replaced() {
    offline(organizer::paste_a_galaxy_and_replace_the_key);
}

#[test]
fn conquest_is_played() {
    offline(play::play_conquest);
}

#[test]
fn armada_is_played() {
    offline(play::play_armada);
}

#[test]
fn the_corellian_conflict_is_played() {
    offline(play::play_corellian);
}

#[test]
fn a_tournament_is_played() {
    offline(play::play_a_tournament);
}
