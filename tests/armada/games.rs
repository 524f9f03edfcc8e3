//! The example games in `fixtures/armada/`, whose comments have the arithmetic.

use crate::{common::fixture, read, table};

const GAMES: [(&str, &str, [u64; 2]); 4] = [
    ("result-alone.txt", "", [95, 57]),
    ("standard.txt", "", [118, 87]),
    ("sector-fleet.txt", "format=sector-fleet", [125, 116]),
    ("all-out.txt", "format=all-out", [230, 161]),
];

#[test]
fn each_game_finds_the_lists_beside_it_and_replays_from_its_log() {
    for (script, settings, scores) in GAMES {
        let (first, second) = (table(settings, &[]), table(settings, &[]));
        for table in [&first, &second] {
            table.write("alice.txt", "not the list that lies beside the script");
        }
        let path = fixture("armada").join(script);
        first.ok(&format!("record --file {}", shlex::try_quote(path.to_str().unwrap()).unwrap()));
        first.ended("alice", "score", scores);
        second.play(&first.ok("log --script"));
        // A standard game's sides are in the order of their players' ids, which each ledger makes anew.
        for admiral in ["alice", "bob"] {
            assert_eq!(second.side(admiral), first.side(admiral), "{script}");
        }
        for key in ["round", "first", "objective", "winner", "obstacles", "tokens"] {
            assert_eq!(second.game()[key], first.game()[key], "{script}");
        }
    }
}

#[test]
fn every_command_that_next_prints_is_accepted() {
    for (script, settings, _) in &GAMES[1..] {
        let (table, script) = (table(settings, &[]), read(script));
        let mut lines: Vec<_> =
            script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        lines.pop();
        let verb = |line: &str| line.split(' ').nth(1).map(String::from);
        let mut seen = std::collections::BTreeSet::new();
        for run in lines.chunk_by(|a, b| verb(a) == verb(b)) {
            table.play(&run.join("\n"));
            if !seen.insert(verb(run[0])) {
                continue;
            }
            let page = table.ok("next");
            let commands = page.lines().filter_map(|line| line.trim().strip_prefix("warlog "));
            let commands: Vec<_> = commands.filter(|it| !it.contains("fleet FILE")).collect();
            assert!(!commands.is_empty(), "{page}");
            for command in commands {
                table.ok(&command.replacen(" record ", " record --dry-run ", 1));
            }
        }
    }
}
