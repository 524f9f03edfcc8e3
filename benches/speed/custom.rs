//! A campaign of your own at its limits: 32 sides, 300 territories, 2,000 units and 50 rounds.

use std::{fmt::Write, fs};

use crate::{Result, lab::Lab, median, row, whole::Floor};

const SIDES: usize = 32;
const UNITS: usize = 2000;
const ROUNDS: usize = 50;
const RUNS: usize = 15;

/// Side N starts on the Nth hex of a map of 15 by 20.
fn hex(number: usize) -> String {
    format!("{}{}", (b'A' + (number % 15) as u8) as char, number / 15 + 1)
}

fn definition() -> String {
    let sides =
        (0..SIDES).map(|side| format!("{{ name = 'side{side}', holds = ['{}'] }}", hex(side)));
    format!(
        "sides = [{}]
        rank_by = ['points']
        grid = {{ columns = 15, rows = 20, yields = {{ gold = 5 }} }}
        outcomes = [{{ name = 'win', margin = 1, winner = {{ points = 2, gold = 30 }}, takes = true }}]
        counters.points = {{ of = 'side' }}
        counters.gold = {{ of = 'player', start = 1000, min = 0 }}
        counters.xp = {{ of = 'unit' }}
        battles = {{ reach = 'anywhere', per_round = 2 }}
        units = {{ currency = 'gold', repair = 1, heal = 1 }}",
        Vec::from_iter(sides).join(", ")
    )
}

/// In each round, every player attacks the next, and four units are wounded in each battle.
fn script() -> Result<String> {
    let mut script = String::new();
    for side in 0..SIDES {
        writeln!(script, "p{side}: enlist side{side}")?;
    }
    for unit in 0..UNITS {
        writeln!(script, "p{}: recruit u{unit}x --cost 10 --hp 9", unit % SIDES)?;
    }
    script += "start\n";
    for round in 0..ROUNDS {
        for side in 0..SIDES {
            let other = (side + 1) % SIDES;
            // The defender wins, so each place is fought for again by the same two players.
            let place = hex(SIDES * (1 + round % 8) + side);
            writeln!(script, "p{side}: challenge p{other} --at {place}")?;
            write!(script, "p{side}: result --at {place} --score p{side}=3 --score p{other}=7")?;
            for unit in [side, other]
                .into_iter()
                .flat_map(|first| [round, round + 1].map(|n| first + SIDES * n))
            {
                write!(script, " --damage u{unit}x=1 --gain u{unit}x:xp=1")?;
            }
            writeln!(script, "\np{other}: confirm --at {place}")?;
        }
        script += "end-round\n";
    }
    Ok(script)
}

fn start(lab: &Lab, name: &str, definition: &str, players: &str, script: &str) -> Result {
    for (file, text) in
        [("rules.toml", definition), ("players.txt", players), ("script.txt", script)]
    {
        fs::write(lab.path(file), text)?;
    }
    lab.time("home", &format!("init {name} --rules custom --config rules.toml"))?;
    lab.time("home", &format!("-C {name} roster add --file players.txt"))?;
    lab.time("home", &format!("-C {name} record --file script.txt")).map(drop)
}

pub(crate) fn at_the_limits(lab: &Lab) -> Result {
    let example = include_str!("../../fixtures/custom/border-wars.txt");
    let unfinished =
        example.trim_end().rsplit_once("end-round").map_or(example, |(start, _)| start);
    start(
        lab,
        "small",
        include_str!("../../fixtures/custom/border-wars.toml"),
        "ann\nabe\nbo\ncy",
        unfinished,
    )?;
    let players = Vec::from_iter((0..SIDES).map(|side| format!("p{side}"))).join("\n");
    start(lab, "large", &definition(), &players, &script()?)?;
    let events =
        lab.json("home", "-C large state")?["events"].as_u64().ok_or("no count of events")?;
    println!("A campaign of your own, with {events} events; the median of {RUNS} runs");

    let floor = Floor::of(events as usize);
    let mut times = [const { Vec::new() }; 4];
    for run in 0..RUNS {
        for (times, (ledger, player)) in times.iter_mut().zip([("small", "abe"), ("large", "p1")]) {
            let line = format!("-C {ledger} record --as {player} recruit new{run} --cost 1 --hp 1");
            times.push(lab.time("home", &line)?);
        }
        times[2].push(floor.time());
        times[3].push(lab.time("home", "-C large audit")?);
    }
    let [small, large, floor, audit] = times.map(median);
    row("record", large, format_args!("{:.2} x the worked example (at most 3)", large / small));
    row("audit", audit, format_args!("{:.2} x the floor (at most 1.5)", audit / floor));
    Ok(())
}
