//! A whole day: 21 players, four drawn rounds, and what goes wrong on one.

use std::collections::{BTreeMap, BTreeSet};

use super::{accepted, event, numbered, text, totals};
use crate::{
    app::{MakeDispute, RulingKind},
    testing::party::reason,
    text::Line,
};

/// By turns, a table's slip, the left player's points and margin, and the right one's.
const SLIPS: [(&str, [[i64; 2]; 2]); 5] = [
    ("214 114", [[7, 100], [4, 0]]),
    ("37 400", [[1, 0], [10, 363]]),
    ("150 120", [[6, 30], [5, 0]]),
    ("20 260", [[2, 0], [9, 240]]),
    ("188 40", [[8, 148], [3, 0]]),
];

/// The day as someone with a pencil would keep it.
#[derive(Default)]
struct Paper {
    totals: BTreeMap<String, [i64; 2]>,
    met: BTreeSet<BTreeSet<String>>,
}

impl Paper {
    fn add(&mut self, name: &str, [points, margin]: [i64; 2]) {
        let sum = self.totals.entry(name.into()).or_default();
        *sum = [sum[0] + points, sum[1] + margin];
    }

    /// Gives the round's slips as a script.
    fn play(&mut self, tables: &[Vec<String>]) -> String {
        let mut script = String::new();
        for ((number, table), (slip, awards)) in (1..).zip(tables).zip(SLIPS.iter().cycle()) {
            let is_new = self.met.insert(table.iter().cloned().collect());
            assert!(is_new, "a rematch or a second bye: {table:?}");
            if let [alone] = &table[..] {
                self.add(alone, [8, 140]);
            } else {
                table.iter().zip(awards).for_each(|(name, award)| self.add(name, *award));
                script += &format!("result {number} {slip}\n");
            }
        }
        script
    }
}

#[test]
fn twenty_one_players_play_four_rounds() {
    let laptop = event("", &numbered(21).join(" "), "");
    let judge = laptop.other("judge");
    laptop.add("judy", Some(&judge), true);
    let mut paper = Paper::default();

    // A late arrival takes on the bye, and both officials enter the first slip.
    laptop.play("pair");
    assert_eq!(laptop.tables()[10].len(), 1);
    laptop.add_players("late");
    laptop.play("seat late");
    laptop.send(&judge);
    let first = laptop.tables();
    assert_eq!((first.len(), first.concat().len()), (11, 22));
    judge.play(&paper.play(&first));
    laptop.play("result 1 214 114");
    judge.send(&laptop);

    // A game is disputed, and a player leaves.
    laptop.play("pair");
    laptop.play(&paper.play(&laptop.tables()));
    let disputed = laptop.tables()[2][1].clone();
    accepted(laptop.execute(MakeDispute {
        actor: Some(&disputed),
        event: "round:2/table:3",
        reason: reason(),
    }));
    laptop.play("drop p07\npair");
    assert_eq!(laptop.open(), ["dispute"]);

    // The first slip had its scores the wrong way round.
    let third = laptop.tables();
    assert!(third.concat().len() == 21 && !third.concat().contains(&"p07".into()));
    accepted(laptop.rule(RulingKind::Dismiss, "round:2/table:3", false));
    laptop.send(&judge);
    let swapped = RulingKind::Amend(vec![Line::parse("result 1 114 214").unwrap()]);
    accepted(judge.rule(swapped, "round:1/table:1", false));
    paper.add(&first[0][0], [-3, -100]);
    paper.add(&first[0][1], [3, 100]);
    judge.play(&paper.play(&third));
    judge.send(&laptop);
    assert_eq!(laptop.tables(), third);

    laptop.play("pair");
    laptop.play(&(paper.play(&laptop.tables()) + "finish"));
    laptop.send(&judge);

    let standings = judge.standings();
    let found = standings.iter().map(|standing| (text(&standing["name"]), totals(standing)));
    assert_eq!(found.collect::<BTreeMap<_, _>>(), paper.totals);
    assert!(standings.iter().map(totals).rev().is_sorted());
    assert_eq!(judge.digest(), laptop.digest());
    assert!(judge.is_settled());
    accepted(judge.session().verify());
}
