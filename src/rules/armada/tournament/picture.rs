//! The pairings, the bracket and the standings, to be drawn.

use std::cell::RefCell;

use super::{
    Ending, PlayerStatus, Side, Standing, Tournament,
    state::{self, Round},
};
use crate::{
    event::{PlayerId, codec},
    history::Roster,
    rules::picture::{Column, Contender, Match, Matches, Panel, Picture, Table},
    text::count,
};

thread_local! {
    /// The last standings, and all that they came from: a replay asks for the same after each slip.
    static LAST: RefCell<Option<(Vec<u8>, Table)>> = const { RefCell::new(None) };
}

pub(super) fn picture(event: &Tournament, roster: &Roster) -> Picture {
    let mut panels = vec![Panel::Bracket(bracket(event, roster))];
    let last = event.rounds.last();
    if let Some(round) = last.filter(|round| !round.elimination) {
        let matches = (1..).zip(&round.tables).map(|(at, own)| game(event, round, at, own, roster));
        let title = format!("Round {} pairings", event.paired());
        panels.push(Panel::Matches(Matches { title, matches: matches.collect() }));
    }
    panels.push(Panel::Table(remembered_standings(event, roster)));
    for (number, table) in (1..).zip(last.into_iter().flat_map(|round| &round.tables)) {
        if let (Some(battle), None) = (&table.battle, table.slip) {
            panels.push(Panel::Heading(format!("Table {number}. {}", battle.headline(roster))));
            panels.extend(battle.panels(roster));
        }
    }
    Picture { measure: None, panels }
}

fn game(
    event: &Tournament,
    round: &Round,
    number: usize,
    table: &state::Table,
    roster: &Roster,
) -> Match {
    let awards = match (table.slip, table.seating.1) {
        _ if round.elimination => None,
        (Some(slip), _) => Some(event.settings.awards(&slip)),
        (None, None) => Some([event.settings.bye(); 2]),
        (None, Some(_)) => None,
    };
    let contender = |(player, side): (PlayerId, Side)| Contender {
        camp: None,
        name: roster.name(player),
        detail: awards.map(|awards| count(awards[side].points.into(), "point")).unwrap_or_default(),
        score: table.slip.map(|slip| slip.scores[side].into()),
        has_won: table.winner() == Some(player),
    };
    let note = match table.slip.map(|slip| slip.ending) {
        Some(Ending::Concession) => "conceded",
        Some(Ending::MutualDestruction) => "both destroyed",
        None if table.seating.1.is_none() => "bye",
        _ => "",
    };
    Match {
        title: format!("Table {number}"),
        note: note.into(),
        contenders: table.seating.players().zip(Side::BOTH).map(contender).collect(),
        is_open: table.winner().is_none(),
    }
}

fn bracket(event: &Tournament, roster: &Roster) -> Vec<Matches> {
    let stage = |matches: Vec<Match>| {
        let title = match matches.len() {
            1 => "Final".into(),
            2 => "Semi-finals".into(),
            4 => "Quarter-finals".into(),
            games => format!("Top {}", games * 2),
        };
        Matches { title, matches }
    };
    // From the last round back, so that each game comes level with the one that it fed.
    let (mut stages, mut later) = (Vec::new(), Vec::<PlayerId>::new());
    for round in event.rounds.iter().rev().filter(|round| round.elimination) {
        let mut tables: Vec<(usize, &state::Table)> = (1..).zip(&round.tables).collect();
        tables.sort_by_cached_key(|(_, table)| {
            let fed = later.iter().position(|&player| table.seating.side_of(player).is_some());
            fed.unwrap_or(usize::MAX)
        });
        later = tables.iter().flat_map(|(_, table)| table.seating.players()).collect();
        let games = tables.into_iter().map(|(number, own)| game(event, round, number, own, roster));
        stages.insert(0, stage(games.collect()));
    }
    while let Some(games @ 2..) = stages.last().map(|last| last.matches.len()) {
        stages.push(stage((0..games.div_ceil(2)).map(|_| Match::default()).collect()));
    }
    stages
}

fn remembered_standings(event: &Tournament, roster: &Roster) -> Table {
    let is_under_way = event.rounds.last().is_some_and(|last| last.open_tables().next().is_some());
    let complete = event.rounds.len() - usize::from(is_under_way && !event.finished);
    let results = event.rounds[..complete].iter().flat_map(|round| {
        round.tables.iter().map(|table| (round.elimination, table.seating, table.slip))
    });
    let people = roster.people().iter().map(|person| (person.id, &person.name, person.judge));
    let key = codec::encode(&(
        (event.campaign, &event.settings, complete, event.rounds.len(), event.has_ended()),
        (&event.statuses, &event.adjustments),
        (results.collect::<Vec<_>>(), people.collect::<Vec<_>>()),
    ));
    LAST.with_borrow_mut(|last| match last {
        Some((known, table)) if *known == key => table.clone(),
        _ => last.insert((key, standings(event, complete, roster))).1.clone(),
    })
}

fn standings(event: &Tournament, rounds: usize, roster: &Roster) -> Table {
    let mut standings = event.standings(rounds, roster);
    let name = |own: &Standing| match own.status {
        status if status == PlayerStatus::Playing.word() => own.name.clone(),
        status => format!("{} ({status})", own.name),
    };
    if rounds == 0 {
        standings.sort_by(|a, b| a.name.cmp(&b.name));
        return Table {
            title: "Players".into(),
            columns: vec![Column::Text("Name")],
            rows: standings.iter().map(|own| vec![name(own)]).collect(),
            is_folded: false,
        };
    }
    let row = |own: &Standing| {
        let wins = own.games.iter().filter(|game| game.won).count();
        vec![
            own.rank.to_string(),
            name(own),
            own.points.to_string(),
            format!("{wins}–{}", own.games.len() - wins),
            own.mov.to_string(),
            format!("{:.2}", own.sos),
        ]
    };
    let figures = ["Points", "W–L", "MoV", "SoS"].map(Column::Number);
    Table {
        title: if event.has_ended() {
            "Final standings".into()
        } else {
            format!("Standings after round {rounds}")
        },
        columns: [Column::Number("#"), Column::Text("Player")].into_iter().chain(figures).collect(),
        rows: standings.iter().map(row).collect(),
        is_folded: false,
    }
}
