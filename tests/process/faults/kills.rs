//! Kills at random moments after a command has started to write.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant, SystemTime},
};

use crate::common::{Device, Ran, party::*, watch::*};

/// Kills one kind of command, and learns how long its work takes.
#[derive(Default)]
struct Killer {
    work: Option<Duration>,
    killed: u64,
    /// Of those, how many came after the events were stored.
    stored: u64,
    too_late: u64,
}

impl Killer {
    /// The random wait starts when `has_begun`. The first run is only timed.
    fn run(
        &mut self,
        random: &mut fastrand::Rng,
        device: &Device,
        line: &str,
        has_begun: impl FnMut() -> bool,
    ) -> Ran {
        let wait = self.work.map_or(Duration::MAX, |work| work.mul_f64(random.f64()));
        let mut running = Running::start(device.command(line));
        running.wait_until(has_begun);
        let begun = Instant::now();
        running.wait_until(|| begun.elapsed() >= wait);
        let (took, ran) = (begun.elapsed(), running.kill());
        if ran.status == -1 {
            self.killed += 1;
            self.work = self.work.map(|work| work.mul_f64(1.02));
        } else {
            assert_eq!(ran.status, 0, "{line}: {ran:#?}");
            self.too_late += 1;
            self.work = Some(took);
        }
        ran
    }

    fn tell(&self, what: &str) {
        let Self { killed, stored, too_late, .. } = self;
        println!(
            "{what}: {killed} killed at work, {stored} of them once stored; {too_late} finished"
        );
    }
}

/// Whether anything was written there since this call.
fn first_write(ledger: &Path) -> impl FnMut() -> bool + use<> {
    let paths = ["", "db", "db/db"].map(|name| ledger.join(name));
    let stamps = move || -> [Option<SystemTime>; 3] {
        paths.each_ref().map(|path| fs::metadata(path).and_then(|file| file.modified()).ok())
    };
    let before = stamps();
    move || stamps() != before
}

/// Commands, and how many events each signs. The merge follows on directly, so it works from the cache.
const ROUND: [(&str, usize); 7] = [
    ("merge 0.wlb", 0),
    ("sync shared", 0),
    ("record adjust alice --credits 1", 1),
    ("record --file script.txt", 40),
    ("state", 0),
    ("seal", 1),
    ("repair", 0),
];

/// Rounds start from one small ledger, so that a kill costs the same however many there are.
fn kill_in_rounds(kills: u64, mut random: fastrand::Rng) {
    let [start, ..] = party("");
    let judge = start.enrol("judge", "judy --judge");
    start.write("script.txt", format!("{ADJUST}\n").repeat(40));
    let sent = [0, 1].map(|number| {
        judge.play(&"adjust bob --credits 1\n".repeat(3));
        judge.ok(&format!("export {number}.wlb"));
        judge.ids()
    });
    let (first, mut killers) = (start.ids(), ROUND.map(|_| Killer::default()));
    while killers.iter().map(|killer| killer.killed).sum::<u64>() < kills {
        let (org, mut held) = (start.twin("victim"), first.clone());
        let _ = fs::remove_dir_all(org.path("shared"));
        fs::create_dir(org.path("shared")).unwrap();
        org.write("shared/1.wlb", org.read("1.wlb"));
        for (&(line, signs), killer) in ROUND.iter().zip(&mut killers) {
            let brings = match line {
                "merge 0.wlb" => sent[0].difference(&held).count(),
                "sync shared" => sent[1].difference(&held).count(),
                _ => signs,
            };
            if line == "repair" {
                fs::remove_file(org.ledger().join("mark")).unwrap();
            }
            let ran = killer.run(&mut random, &org, line, first_write(&org.ledger()));
            if line == "repair" {
                org.ok("repair");
            }
            let now = org.ids();
            let is_acknowledged = ran.status == 0 || !ran.out.is_empty();
            let added = now.len() - held.len();
            assert!(now.is_superset(&held), "{line} lost an event");
            assert!(
                added == brings || (added == 0 && !is_acknowledged),
                "{line}: {added}, {ran:#?}"
            );
            killer.stored += u64::from(ran.status == -1 && added > 0);
            held = now;
            if brings > signs {
                // Play that has not seen the judge's would clash with it.
                org.ok(&format!("roster add newcomer{}", held.len()));
                if added == 0 {
                    org.ok(line);
                }
                held = org.ids();
            } else {
                held.insert(org.record(ADJUST));
            }
        }
        assert_eq!(org.json("sync shared")["skipped"], serde_json::json!([]));
        assert!(org.is_settled());
    }
    ROUND.iter().zip(&killers).for_each(|((line, _), killer)| killer.tell(line));
}

/// In two halves, for two cores.
#[test]
fn killed_commands_lose_nothing_and_leave_no_part() {
    let (kills, mut random) = (setting("WARLOG_KILLS", 300), random());
    std::thread::scope(|scope| {
        for random in [random.fork(), random.fork()] {
            scope.spawn(move || kill_in_rounds(kills.div_ceil(2), random));
        }
    });
}

/// Kills `line` once the database has grown by a batch, and then has a repair sift what is left.
fn kill_between_batches(start: &Device, line: &str, brings: u64) {
    let events = |device: &Device| device.json("state")["events"].as_u64().unwrap();
    let (before, mut random) = (events(start), random());
    let mut killer = Killer { work: Some(Duration::from_millis(30)), ..Killer::default() };
    while killer.killed < 2 + setting("WARLOG_KILLS", 300) / 500 {
        let victim = start.twin("victim");
        let size = || fs::metadata(victim.ledger().join("db/db")).unwrap().len();
        let ran = killer.run(&mut random, &victim, line, || size() > 2 << 20);
        let added = events(&victim) - before;
        assert!(added == brings || (added == 0 && ran.out.is_empty()), "{added}, {ran:#?}");
        killer.stored += u64::from(ran.status == -1 && added > 0);
        victim.record(ADJUST);
        victim.lose_snapshot();
        assert_eq!(victim.json("repair")["events"], before + added + 1);
        victim.signs_without_forking();
    }
    killer.tell(line);
}

#[test]
fn a_merge_of_several_batches_is_all_or_nothing() {
    let [org, ..] = party("");
    let judge = org.enrol("judge", "judy --judge");
    // Batches go by bytes: these weigh as much as 25,000 ordinary events.
    judge.play(&bulky_script(700));
    judge.ok("export big.wlb");
    kill_between_batches(&org, "merge big.wlb", 700);
}

#[test]
fn a_script_of_several_batches_is_all_or_nothing() {
    let laptop = laptop(SETUP);
    laptop.write("big.txt", bulky_script(700));
    kill_between_batches(&laptop, "record --file big.txt", 700);
}
