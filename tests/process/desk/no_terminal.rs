//! What an organizer does who has only the launcher and the pages.

use std::{fs, io::Cursor};

use super::filling::held;
use crate::common::{
    Device,
    party::*,
    served::{Served, agent},
};

/// Starts the desk as the launcher does, with a browser that only notes its address in `opened`.
#[cfg(target_os = "linux")]
fn launch(device: &Device) -> (Served, String) {
    use std::{os::unix::fs::PermissionsExt, process::Command, thread::sleep, time::Duration};

    device.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    fs::set_permissions(device.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    device.write("opened", "");
    let mut command = Command::new(env!("CARGO_BIN_EXE_warlog"));
    command.args(["serve", "--open", "--json"]).current_dir(device.path("")).env_clear();
    command.env("HOME", device.home()).env("PATH", device.path(""));
    let desk = Served::start(command).unwrap();
    let opened = (0..6000).find_map(|_| {
        sleep(Duration::from_millis(10));
        Some(String::from_utf8(device.read("opened")).unwrap().strip_suffix('\n')?.to_owned())
    });
    (desk, opened.expect("no browser was started"))
}

#[cfg(target_os = "linux")]
#[test]
fn the_launcher_opens_the_usual_folder_with_an_address_that_works_once() {
    let device = Device::new("org");
    let (desk, opened) = launch(&device);
    assert!(opened != desk.url && opened.contains(desk.host()), "{opened}");
    has(
        &agent().get(&opened).call().unwrap().body_mut().read_to_string().unwrap(),
        "Start a campaign",
    );
    assert_eq!(agent().get(&opened).call().unwrap().status(), 403);

    for title in ["Spring", "Autumn"] {
        desk.fill(&desk.get("?rules=tournament"), "init", &[("title", title)]);
    }
    drop(desk);
    let lobby = launch(&device).0.get("");
    has(&lobby, "./spring/");
    has(&lobby, "./autumn/");
    device.ok("-C org-home/warlog-campaigns/spring verify");
}

#[test]
fn no_title_gives_a_name_that_windows_keeps_for_a_device() {
    let device = Device::new("shelf");
    fs::create_dir(device.ledger()).unwrap();
    device.write("shelf/notes.txt", "");
    let desk = Served::new(&device);
    for (title, name) in [("Con", "con_"), ("aux!", "aux_"), ("COM¹", "com1_"), ("Con 2", "con-2")]
    {
        desk.fill(&desk.get("?rules=conquest"), "init", &[("title", title)]);
        device.ok(&format!("-C shelf/{name} verify"));
        let saved = agent().get(format!("{}{name}/export", desk.url)).call().unwrap();
        let header = saved.headers()["content-disposition"].to_str().unwrap();
        let file = percent_encoding::percent_decode_str(header).decode_utf8_lossy();
        assert!(file.ends_with(&format!("'{name}.wlb")), "{file}");
    }
}

#[test]
fn the_desk_saves_the_app_and_then_makes_links_to_it() {
    let device = laptop(SETUP);
    let desk = Served::new(&device);
    let mut saved = agent().get(format!("{}app-archive", desk.url)).call().unwrap();
    let archive = zip::ZipArchive::new(Cursor::new(saved.body_mut().read_to_vec().unwrap()));
    archive.unwrap().extract(device.path("unpacked")).unwrap();
    device.ok("app written");
    let contents = |folder| Vec::from_iter(files(&device.path(folder)).into_values());
    assert!(contents("unpacked") == contents("written"));

    let choose = |address| desk.fill(&desk.get("exchange"), "app-address", &[("address", address)]);
    has(&choose("javascript:alert(1)"), "not a web address");
    choose(" https://club.example/warlog/#/old ");
    has(&Served::new(&device).get("invite"), "https://club.example/warlog/#wlink1");
    choose("");
    assert!(!desk.get("invite").contains("club.example"));
}

/// Sends the repair page's form with another device's copy.
fn repair_with(desk: &Served, copy: &[u8]) -> String {
    let start = |name: &str| format!("--EDGE\r\nContent-Disposition: form-data; name=\"{name}\"");
    let fields =
        held(&desk.get("rescue"), "repair").into_iter().filter(|(name, _)| name != "files");
    let mut form = String::from_iter(
        fields.map(|(name, value)| format!("{}\r\n\r\n{value}\r\n", start(&name))),
    );
    form += &format!("{}; filename=\"copy.wlb\"\r\n\r\n", start("files"));
    let request = agent().post(format!("{}repair", desk.url));
    let response = request
        .header("Content-Type", "multipart/form-data; boundary=EDGE")
        .send(&[form.as_bytes(), copy, b"\r\n--EDGE--\r\n"].concat());
    response.unwrap().body_mut().read_to_string().unwrap()
}

#[test]
fn the_desk_repairs_a_damaged_ledger_from_its_own_files() {
    let device = laptop(SETUP);
    let (desk, digest) = (Served::new(&device), device.digest());
    device.lose_snapshot();
    let failure = agent().get(&desk.url).call().unwrap().body_mut().read_to_string().unwrap();
    has(&failure, "href=\"./rescue\"");
    let page = desk.get("rescue");
    has(&page, "All 6 entries of the log can still be read");
    has(&desk.fill(&page, "repair", &[]), "The campaign is repaired");
    assert_eq!(device.digest(), digest);
    has(&desk.get("rescue"), "is sound");
}

#[test]
fn what_a_repair_cannot_find_comes_from_a_copy_or_is_given_up() {
    let whole = laptop(SETUP);
    whole.ok("seal");
    whole.record("--as alice move Bespin");
    whole.ok("export whole.wlb");
    let half_repaired = |name| {
        let device = whole.twin(name);
        let desk = Served::new(&device);
        fs::remove_dir_all(device.ledger().join("db")).unwrap();
        fs::remove_file(device.ledger().join("cache")).unwrap();
        has(&desk.fill(&desk.get("rescue"), "repair", &[]), "A part of the campaign is missing");
        has(&desk.get(""), "lacks at least 1 signed record");
        (device, desk)
    };

    let (device, desk) = half_repaired("with-copy");
    has(&repair_with(&desk, b"a shopping list"), "holds no link or campaign");
    has(&repair_with(&desk, &whole.read("whole.wlb")), "The campaign is repaired");
    assert_eq!(device.digest(), whole.digest());

    let (device, desk) = half_repaired("without");
    has(
        &desk.fill(&desk.get("rescue"), "repair", &[("give-up", "yes")]),
        "The campaign is repaired",
    );
    has(&desk.press(&desk.get(""), "alice", "move Bespin"), "Recorded");
    assert!(device.is_settled());
}

#[test]
fn an_old_copy_signs_again_only_once_the_lost_play_is_given_up() {
    let device = laptop(SETUP);
    copy(&device.ledger(), &device.path("old"));
    device.record("--as alice move Bespin");
    copy(&device.path("old"), &device.ledger());
    let desk = Served::new(&device);
    let play = || desk.press(&desk.get(""), "", "adjust bob --credits 1");
    has(&play(), "href=\"./rescue\"");
    desk.fill(&desk.get("rescue"), "repair", &[]);
    has(&play(), "ledger/would-fork");
    desk.fill(&desk.get("rescue"), "repair", &[("give-up", "yes")]);
    has(&play(), "Recorded");
}
