//! The pairings, the bracket and the standings, to be drawn.

use std::cell::RefCell;

use super::{
    Ending, Side, Slip, Tournament,
    bracket::stage_name,
    state::{self, Round},
};
use crate::{
    event::{PlayerId, codec},
    history::Roster,
    rules::{
        competition::Standing,
        picture::{Column, Contender, DataTable, Match, Matches, Panel, Picture},
    },
    text::count,
};

thread_local! {
    /// The last standings, and all that they came from: a replay asks for the same after each slip.
    static LAST: RefCell<Option<(Vec<u8>, DataTable)>> = const { RefCell::new(None) };
}

pub(super) fn picture(tournament: &Tournament, roster: &Roster) -> Picture {
    let mut panels = vec![Panel::Bracket(bracket(tournament, roster))];
    let last = tournament.rounds.last();
    if let Some(round) = last.filter(|round| !round.elimination) {
        let matches = (1..)
            .zip(&round.tables)
            .map(|(number, table)| game(tournament, round, number, table, roster));
        let title = format!("Round {} pairings", tournament.paired());
        panels.push(Panel::Matches(Matches { title, matches: matches.collect() }));
    }
    panels.push(Panel::Table(remembered_standings(tournament, roster)));
    for (number, battle) in tournament.open_battles() {
        panels.push(Panel::Heading(format!("Table {number}. {}", battle.headline(roster))));
        panels.extend(battle.panels(roster));
    }
    Picture { measure: None, panels }
}

fn game(
    tournament: &Tournament,
    round: &Round,
    number: usize,
    table: &state::Table,
    roster: &Roster,
) -> Match {
    let awards = tournament.awards_at(table).filter(|_| !round.elimination);
    let contender = |(player, side): (PlayerId, Side)| Contender {
        camp: None,
        name: roster.name(player),
        detail: awards.map(|awards| count(awards[side].points.into(), "point")).unwrap_or_default(),
        score: table.slip.and_then(Slip::real_scores).map(|scores| scores[side].into()),
        has_won: table.winner() == Some(player),
    };
    let note = match table.slip.map(|slip| slip.ending) {
        Some(Ending::Concession) => "conceded",
        Some(ending) => ending.words(),
        None if table.seating.is_bye() => "bye",
        None => "",
    };
    Match {
        title: format!("Table {number}"),
        note: note.into(),
        contenders: table.seating.players().zip(Side::BOTH).map(contender).collect(),
        is_open: table.is_open(),
    }
}

fn bracket(tournament: &Tournament, roster: &Roster) -> Vec<Matches> {
    let stage = |matches: Vec<Match>| Matches { title: stage_name(matches.len()), matches };
    // From the last round back, so that each game comes level with the one that it fed.
    let mut stages = Vec::new();
    let mut later: Vec<PlayerId> = Vec::new();
    for round in
        tournament.rounds.iter().rev().filter(|round| round.elimination && !round.is_annulled)
    {
        let mut tables: Vec<(usize, &state::Table)> = (1..).zip(&round.tables).collect();
        tables.sort_by_cached_key(|(_, table)| {
            let fed = later.iter().position(|&player| table.seating.side_of(player).is_some());
            fed.unwrap_or(usize::MAX)
        });
        later = tables.iter().flat_map(|(_, table)| table.seating.players()).collect();
        let games = tables
            .into_iter()
            .map(|(number, table)| game(tournament, round, number, table, roster));
        stages.insert(0, Matches { title: round.stage_name(), matches: games.collect() });
    }
    while let Some(games @ 2..) = stages.last().map(|last| last.matches.len()) {
        stages.push(stage((0..games.div_ceil(2)).map(|_| Match::default()).collect()));
    }
    stages
}

fn remembered_standings(tournament: &Tournament, roster: &Roster) -> DataTable {
    let is_under_way = tournament.rounds.last().is_some_and(|last| !last.is_complete());
    let complete = tournament.rounds.len() - usize::from(is_under_way && !tournament.finished);
    let results = tournament.rounds[..complete].iter().flat_map(|round| {
        round
            .tables
            .iter()
            .map(|table| (round.elimination, round.is_annulled, table.seating, table.slip))
    });
    let people = roster.people().iter().map(|person| (person.id, &person.name, person.judge));
    let key = codec::encode(&(
        (
            tournament.campaign,
            &tournament.settings,
            complete,
            tournament.rounds.len(),
            tournament.has_champion(),
        ),
        (&tournament.statuses, &tournament.adjustments, &tournament.arrangements),
        (results.collect::<Vec<_>>(), people.collect::<Vec<_>>()),
    ));
    LAST.with_borrow_mut(|last| match last {
        Some((known, table)) if *known == key => table.clone(),
        _ => last.insert((key, standings(tournament, complete, roster))).1.clone(),
    })
}

fn standings(tournament: &Tournament, rounds: usize, roster: &Roster) -> DataTable {
    let mut standings = tournament.rank(rounds, roster);
    let name = Standing::name_with_marks;
    if rounds == 0 {
        standings.sort_by(|a, b| a.name.cmp(&b.name));
        return DataTable {
            title: "Players".into(),
            columns: vec![Column::Text("Name")],
            rows: standings.iter().map(|standing| vec![name(standing)]).collect(),
            is_folded: false,
        };
    }
    let row = |standing: &Standing| {
        vec![
            standing.rank.to_string(),
            name(standing),
            standing.points.to_string(),
            format!("{}–{}", standing.wins, standing.losses),
            standing.mov.to_string(),
            format!("{:.2}", standing.sos),
        ]
    };
    let figures = ["Points", "W–L", "MoV", "SoS"].map(Column::Number);
    DataTable {
        title: if tournament.has_champion() {
            "Final standings".into()
        } else {
            format!("Standings after round {rounds}")
        },
        columns: [Column::Number("#"), Column::Text("Player")].into_iter().chain(figures).collect(),
        rows: standings.iter().map(row).collect(),
        is_folded: false,
    }
}
