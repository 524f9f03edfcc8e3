//! Phones in a room, on an origin that is not a secure context, as on a hall's Wi-Fi.

use serde_json::json;

use crate::{
    common::{Device, served::Served},
    driver::Browser,
    engine::INSECURE_HOST,
    host::WebHost,
    play::{paste, press, sign_form},
};

const DELIVERED: &str = "All that you signed has reached the organizer";
const UNDELIVERED: &str = "only on this phone";

/// The organizer's laptop, with the room open and the desk on its screen.
struct Laptop {
    device: Device,
    served: Served,
    desk: Browser,
}

impl Laptop {
    fn open(device: Device) -> Self {
        let served = Served::with_room(&device);
        let desk = Browser::open(&format!("{}room", served.url));
        Self { device, served, desk }
    }

    fn link(&self) -> String {
        self.served.link().replace("127.0.0.1", INSECURE_HOST)
    }

    /// A new phone that has scanned the code on the wall.
    fn phone(&self) -> Browser {
        let phone = Browser::phone(&self.link());
        assert_eq!(phone.eval("isSecureContext"), false);
        phone.find("h2", "Who are you?");
        phone
    }

    /// Waits until the desk shows the number that each phone shows, and presses a button there.
    fn decide(&self, phones: &[&Browser], button: &str) {
        for phone in phones {
            phone.find(".short-code", "");
            let number = phone.eval("document.querySelector('.short-code').textContent");
            self.desk.find("#joins", number.as_str().unwrap());
        }
        self.desk.follow("#joins button", button);
    }

    fn invitation_for(&self, name: &str) -> String {
        self.desk.visit(&format!("player?name={name}"));
        let link = self.desk.eval("document.querySelector('.room-link textarea').value");
        self.desk.visit("room");
        link.as_str().unwrap().replace("127.0.0.1", INSECURE_HOST)
    }

    /// Kills the program, lets `meanwhile` happen, and starts it as the organizer would.
    fn restart(self, meanwhile: impl FnOnce()) -> Self {
        let Self { device, served, desk } = self;
        let link = served.link().to_owned();
        drop(served);
        meanwhile();
        let served = Served::start(device.command("serve --json --room 127.0.0.1")).unwrap();
        assert_eq!(served.link(), link);
        Self { device, served, desk }
    }
}

impl Browser {
    fn set_online(&self, is_online: bool) {
        let network = json!({ "offline": !is_online, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
        self.devtools("Network.emulateNetworkConditions", network);
    }

    fn ask_to_join(&self, name: &str) {
        self.fill("[name=name]:not(button)", name);
        self.follow("button", "Ask to join");
    }

    fn type_scores(&self, scores: [(&str, u32); 2]) {
        for (name, score) in scores {
            self.fill(&format!("[name='.slip={name}']"), &score.to_string());
        }
    }

    /// Shows this phone's code, and lets the other take a photo of it.
    fn show_code_to(&self, other: &Self, scratch: &Device) {
        self.follow("#delivery a", "Show a code");
        self.check_screen("room-show-code");
        scratch.write("photo.png", self.screenshot(3));
        self.follow("a", "Back to the game");
        other.follow("#delivery a", "Read their code");
        other.check_screen("room-read-code");
        other.pick(&scratch.path("photo.png"));
    }
}

#[test]
fn phones_play_two_rounds_through_a_disagreement_and_a_lost_network() {
    let device = Device::new("org");
    device.ok("init org --rules tournament --title 'Club night'");
    assert_eq!(device.feed("roster add --file -", "Ann\nBo\nCy\nDi\n").status, 0);
    let laptop = Laptop::open(device.clone());
    let [ann, bo, jo] = [(); 3].map(|()| laptop.phone());

    join(&laptop, &ann, &bo, &jo);
    enter_a_fleet_list(&device, &ann);
    disagree_and_call_the_judge(&device, &ann, &bo, &jo);
    let laptop = laptop.restart(|| confirm_by_code(&device, &ann, &bo));
    for phone in [&ann, &bo] {
        phone.find("#delivery", DELIVERED);
    }
    assert_eq!(device.json("pairings")["tables"][0]["winner"], "Bo");
    dispute_and_leave(&laptop.device, &ann, &bo);
}

fn join(laptop: &Laptop, ann: &Browser, bo: &Browser, jo: &Browser) {
    ann.check_screen("room-who");
    ann.follow("button", "I am Ann");
    ann.find("#join-status", "Waiting for the organizer");
    ann.check_screen("room-waiting");
    bo.ask_to_join("Bo");
    jo.follow("button", "Just watch");
    jo.check_screen("room-watching");
    jo.follow("a", "Join as a player or a judge");
    jo.click("label.choice", "I am a judge");
    jo.ask_to_join("Jo");
    laptop.decide(&[ann, bo, jo], "Accept all");
    laptop.decide(&[jo], "Accept as a judge");
    ann.find(".headline", "You are in, as Ann");
    bo.find(".headline", "You are in, as Bo");
    jo.find(".turn", "Pair the first round");
}

fn enter_a_fleet_list(organizer: &Device, ann: &Browser) {
    ann.check_screen("room-joined");
    ann.follow("a", "Enter your list");
    paste(ann, "fleets/kingston.txt");
    ann.check_screen("room-fleet");
    sign_form(ann, "Ann");
    ann.find("#delivery", DELIVERED);
    assert!(organizer.log("").pop().unwrap().to_string().contains("fleet"));
}

fn disagree_and_call_the_judge(organizer: &Device, ann: &Browser, bo: &Browser, jo: &Browser) {
    organizer.play("pair --table Ann Bo --table Cy Di");
    ann.find(".turn", "You play Bo at table 1");
    organizer.play("clock 90\nextra-time 1 10");
    ann.find("#own-clock", "1:39:");
    ann.check_screen("room-table");

    // Another table's slip completes nothing at this one, and leaves what Ann is typing alone.
    ann.type_scores([("Ann", 214), ("Bo", 114)]);
    let pulse = ann.eval("document.body.dataset.pulse");
    organizer.play("result 2 300 100");
    ann.until("news", || (ann.eval("document.body.dataset.pulse") != pulse).then_some(()));
    assert_eq!(ann.eval("document.activeElement.name"), ".slip=Bo");
    assert_eq!(ann.eval("document.getElementById('changed').hidden"), true);
    sign_form(ann, "Ann beat Bo 214 to 114");
    ann.find("#delivery", DELIVERED);
    ann.check_screen("room-reported");

    bo.find(".confirmation", "Ann beat Bo 214 to 114");
    bo.check_screen("room-confirm");
    bo.click("summary", "That is not right");
    bo.type_scores([("Ann", 214), ("Bo", 141)]);
    sign_form(bo, "Ann beat Bo 214 to 141");
    ann.find(".turn", "Waiting for an official to decide");
    bo.follow("button", "Call a judge");
    bo.find("#call", "has reached the desk");
    bo.check_screen("room-differing");

    jo.find("#calls", "Table 1: Bo calls a judge");
    jo.check_screen("room-judge");
    jo.follow("#calls button", "Done");
    bo.find("#call", "A judge has answered");
    // A report that Ann has begun to change does not keep the result off her screen.
    ann.eval("document.querySelector('#actions form').dispatchEvent(new Event('input', { bubbles: true }))");
    jo.follow("button", "Accept Bo's report");
    ann.find("#result", "You beat Bo 214 to 141");
    ann.find("#standings", "Ann (you)");
    ann.check_screen("room-standings");

    // A phone that was away when the round was paired catches up by itself.
    ann.set_online(false);
    ann.find("#delivery", "cannot be reached");
    organizer.play("pair --table Ann Bo --table Cy Di");
    bo.find(".turn", "You play Ann at table 1");
    ann.set_online(true);
    ann.find(".turn", "You play Bo at table 1");
}

fn confirm_by_code(scratch: &Device, ann: &Browser, bo: &Browser) {
    ann.type_scores([("Ann", 50), ("Bo", 250)]);
    sign_form(ann, "Bo beat Ann 250 to 50");
    // The link opens from the browser's cache, and the page still knows what is not delivered.
    let address = ann.eval("location.origin + location.pathname");
    ann.go("about:blank");
    ann.go(address.as_str().unwrap());
    ann.find("#delivery", UNDELIVERED);
    ann.find("#delivery", "cannot be reached");
    ann.check_screen("room-offline");
    ann.show_code_to(bo, scratch);
    bo.find(".confirmation", "Bo beat Ann 250 to 50");
    bo.check_screen("room-code-read");
    press(bo, "Confirm");
    bo.find("#delivery", UNDELIVERED);
    bo.show_code_to(ann, scratch);
    ann.find("#result", "You lost to Bo 50 to 250");
}

fn dispute_and_leave(organizer: &Device, ann: &Browser, bo: &Browser) {
    ann.reload();
    ann.follow("#result a", "That is not right");
    ann.fill("[name=reason]", "I had 60");
    ann.follow("button", "Dispute it");
    ann.find("#delivery", DELIVERED);
    ann.visit("");
    ann.find("#open-disputes", "Your dispute waits");
    organizer.play("result 2 100 300\nfinish");
    ann.follow("a.primary", "Take it with you");
    ann.check_screen("room-leave");
    let terminal = organizer.other("ann");
    let campaign = ann.download(&terminal, || ann.click("a", "Save the campaign"));
    let sheet = ann.download(&terminal, || ann.click("button", "Save my recovery sheet"));
    terminal.ok(&format!("key restore {}", sheet.display()));
    terminal.ok(&format!("join ann {}", campaign.display()));
    assert_eq!(terminal.digest(), organizer.digest());
    assert!(organizer.ok("roster --json").contains(&terminal.key()));
    bo.find("#standings", "Final standings");
    bo.check_screen("room-over");

    let host = WebHost::new();
    ann.go(&host.url);
    ann.follow("a", "Recovery sheet");
    ann.choose_file("[data-form=restore] [type=file]", &sheet);
    ann.follow("button", "Restore");
    ann.go(&host.url);
    ann.pick(&campaign);
    ann.follow("button", "Keep it");
    ann.visit("players");
    ann.find(".people li:first-child", "this device");
}

#[test]
fn a_phone_is_declined_invited_shown_its_move_and_replaced() {
    let device = Device::new("org");
    device.ok("init org --rules conquest --title 'Club night'");
    assert_eq!(device.feed("roster add --file -", "Ann\nBob\n").status, 0);
    device.play("Ann: enlist rebels --deck Luke --deck Han --deck Yoda");
    device.play("Bob: enlist empire --deck Vader --deck Boba --deck Maul\nfirst Ann");
    let laptop = Laptop::open(device.clone());

    // An address that is copied from a friend's phone names a page that this one has yet to get.
    let bob = Browser::phone(&format!("{}#/club-night/players", laptop.link()));
    bob.follow("button", "I am Ann");
    laptop.decide(&[&bob], "Decline");
    bob.find("#join-status", "did not accept");
    bob.check_screen("room-declined");

    let invitation = laptop.invitation_for("Bob");
    bob.go(&invitation);
    bob.find("h2", "This invitation is for Bob");
    bob.check_screen("room-invited");
    bob.follow("button", "Join as Bob");
    bob.find(".turn", "Waiting for Ann");
    device.play("Ann: move Bespin\nAnn: end-turn");
    bob.find(".turn", "Your turn, Bob");
    bob.check_screen("room-my-move");
    press(&bob, "Kamino");
    bob.find("#delivery", DELIVERED);
    assert!(device.log("").pop().unwrap().to_string().contains("Kamino"));

    // A phone that was reported lost, and then found, joins again with a new key.
    device.ok("roster revoke Bob");
    bob.find("h2", "taken this phone off the list");
    bob.check_screen("room-revoked");
    bob.follow("button", "Make a new key");
    bob.go(&invitation);
    bob.find("#actions", "This invitation has been used");
    bob.follow("a", "Ask to join");
    bob.follow("button", "I am Bob");
    laptop.decide(&[&bob], "Accept");
    bob.find(".turn", "Your turn, Bob");
    bob.finish();
}

#[test]
fn a_phone_confirms_a_battle_in_a_campaign_of_your_own() {
    let organizer = Device::new("org");
    organizer.ok("init org --rules custom --set template=war");
    organizer.ok("roster add Ann");
    organizer.ok("roster add Bo");
    organizer.play("Ann: enlist League\nBo: enlist Dominion\nstart\nAnn: challenge Bo --at Market");
    organizer.play("Ann: result --score Ann=9 --score Bo=2");
    let laptop = Laptop::open(organizer);
    let bo = laptop.phone();
    bo.follow("button", "I am Bo");
    laptop.decide(&[&bo], "Accept");
    bo.find(".confirmation", "Ann beat Bo 9 to 2 at Market");
    bo.follow("button", "Confirm this report");
    bo.find("#told", "League takes Market");
    bo.until("the result on the laptop", || {
        (laptop.device.json("state")["game"]["control"]["Market"] == "League").then_some(())
    });
    bo.finish();
}
