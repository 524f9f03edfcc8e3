//! A folder is no ledger just because something in it is called `mark`, as a ledger's own file is.

use std::fs;

use crate::common::{
    Device,
    party::{files, has},
    served::{Served, agent},
};

/// The folder `games` holds a ledger called `mark`.
fn with_a_ledger() -> Device {
    let device = Device::new("games");
    fs::create_dir(device.ledger()).unwrap();
    device.ok("init games/mark --rules conquest --title 'The Long War'");
    device
}

#[track_caller]
fn assert_is_no_ledger(device: &Device) {
    let before = files(&device.ledger());
    for command in ["repair", "state"] {
        has(&device.fails(3, command), "there is no ledger in games");
        assert!(files(&device.ledger()) == before, "{command} changed the folder");
    }
}

#[test]
fn a_folder_that_holds_a_ledger_called_mark_is_left_alone() {
    let device = with_a_ledger();
    assert_is_no_ledger(&device);
    device.ok("-C games/mark verify");
}

#[test]
fn a_folder_that_holds_a_text_file_called_mark_is_left_alone() {
    let device = Device::new("games");
    fs::create_dir(device.ledger()).unwrap();
    device.write("games/mark", "Mark brings the dice.\n");
    assert_is_no_ledger(&device);
}

#[test]
fn the_desk_lists_a_ledger_called_mark() {
    let device = with_a_ledger();
    let desk = Served::new(&device);
    let get = |page: &str| {
        let mut response = agent().get(format!("{}{page}", desk.url)).call().unwrap();
        assert_eq!(response.status(), 200, "{page}");
        response.body_mut().read_to_string().unwrap()
    };
    has(&get(""), "mark/\"");
    has(&get("mark/"), "The Long War");
}
