//! A ranking of players across several tournaments.

mod people;

use std::{cmp::Reverse, collections::BTreeSet};

pub(crate) use people::Alias;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Audit, competition};
use crate::{
    error::{Error, Result},
    event::{DeviceKey, EventId},
    projection::{Projection, SealInfo},
    rules::competition::{GameRecord, PlayerStatus, Standing},
    text::{self, Name, count, table},
};

/// How a season is scored.
#[derive(Default)]
pub(crate) struct Scoring {
    /// The points for first place, second place and so on. With none, tournament points count.
    pub(crate) placings: Vec<u32>,
    /// How many of a player's best tournaments count. With `None`, all do.
    pub(crate) best: Option<usize>,
    pub(crate) aliases: Vec<Alias>,
}

/// A season.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Season {
    /// How it is scored, as a sentence.
    pub(crate) scoring: String,
    /// In the order in which they were started.
    pub(crate) events: Vec<SeasonEvent>,
    /// In rank order.
    pub(crate) standings: Vec<SeasonStanding>,
    /// The names that were joined, those that might be one person's, and anything else to check.
    pub(crate) notes: Vec<String>,
}

/// One tournament of a season.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SeasonEvent {
    pub(crate) campaign: EventId,
    pub(crate) title: Name,
    /// Who won, or what it waits for.
    pub(crate) outcome: String,
    pub(crate) finished: bool,
    /// How many have played in it.
    pub(crate) players: usize,
    /// Its last seal.
    pub(crate) sealed: SealInfo,
    /// How many of its signed records came after that seal.
    pub(crate) unsealed: usize,
    pub(crate) open_findings: usize,
    /// When its first event claims to have been signed.
    #[serde(skip)]
    started: i64,
    #[serde(skip)]
    entrants: Vec<Entrant>,
}

/// A player in one tournament.
struct Entrant {
    standing: Standing,
    /// Their devices that are not revoked, and serve nobody else there.
    devices: Vec<DeviceKey>,
}

/// One player's season.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SeasonStanding {
    /// Players who are level on points and margin share a rank.
    pub(crate) rank: usize,
    pub(crate) name: String,
    pub(crate) points: i64,
    /// The summed margin of victory in the tournaments that count.
    pub(crate) mov: i64,
    pub(crate) results: Vec<SeasonResult>,
}

/// What one tournament gave one player.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SeasonResult {
    /// An index into the season's `events`.
    pub(crate) event: usize,
    /// The player's name there.
    pub(crate) name: String,
    pub(crate) rank: usize,
    pub(crate) placing: String,
    pub(crate) points: i64,
    pub(crate) mov: i64,
    /// Whether it is among the player's best, which alone count.
    pub(crate) counted: bool,
    pub(crate) games: Vec<GameRecord>,
}

impl Scoring {
    /// Reads a table of placings, such as `10, 8, 6`.
    pub(crate) fn read_placings(typed: &str) -> Result<Vec<u32>> {
        let numbers = typed.split([',', ';', ' ']).filter(|word| !word.is_empty()).map(str::parse);
        numbers
            .collect::<Result<Vec<u32>, _>>()
            .ok()
            .filter(|points| !points.is_empty())
            .ok_or_else(|| {
                Error::usage(
                    "the points for placings are not whole numbers",
                    "list them from first place down, such as 10,8,6,4",
                )
            })
    }

    /// A disqualified player gets nothing.
    fn result(&self, event: usize, standing: &Standing) -> SeasonResult {
        let [points, mov] = match self.placings.get(standing.rank - 1) {
            _ if standing.status == PlayerStatus::Disqualified => [0, 0],
            _ if self.placings.is_empty() => [standing.points, standing.mov],
            points => [points.map_or(0, |&points| points.into()), standing.mov],
        };
        let Standing { name, rank, placing, .. } = standing;
        let games = standing.all_games().cloned().collect();
        SeasonResult {
            event,
            name: name.clone(),
            rank: *rank,
            placing: placing.clone(),
            points,
            mov,
            counted: true,
            games,
        }
    }

    fn describe(&self) -> String {
        let points = match &self.placings[..] {
            [] => "Tournament points".into(),
            placings => format!(
                "Points for placings ({})",
                Vec::from_iter(placings.iter().map(u32::to_string)).join(", ")
            ),
        };
        let events = self.best.map_or("every tournament".into(), |best| {
            format!("each player's best {}", count(best, "tournament"))
        });
        format!("{points} from {events}. Margin of victory breaks ties.")
    }
}

impl SeasonEvent {
    pub(crate) fn of(projection: &Projection) -> Result<Self> {
        let (snapshot, roster) = (&projection.snapshot, projection.roster());
        let competition = competition::of(snapshot).map_err(|_| {
            Error::refused(
                format!("{} is no tournament", snapshot.ledger.title),
                "a season is made of tournaments, so leave it out",
            )
        })?;
        let mut devices = BTreeSet::new();
        let all_devices = roster.people().iter().flat_map(|person| &person.devices);
        let shared = BTreeSet::from_iter(all_devices.filter(|&device| !devices.insert(device)));
        let entrant = |standing: Standing| {
            let own = roster
                .person(standing.player)
                .into_iter()
                .flat_map(|person| roster.live_devices(person));
            Entrant { devices: own.filter(|device| !shared.contains(device)).collect(), standing }
        };
        let standings = competition.standings(competition.round_count(), roster).into_iter();
        let entrants = Vec::from_iter(
            standings.filter(|standing| standing.all_games().next().is_some()).map(entrant),
        );
        let summary = Audit::of(projection, None)?.summary;
        Ok(Self {
            campaign: summary.campaign,
            title: summary.title,
            outcome: summary.outcome,
            finished: competition.has_champion(),
            players: entrants.len(),
            unsealed: summary.events - summary.sealed.events,
            sealed: summary.sealed,
            open_findings: summary.open_findings,
            started: projection.history.first().envelope().time,
            entrants,
        })
    }

    /// Such as "seal 3 (3f9a0c11d2)", with a remark if anything came after it.
    pub(crate) fn seal_in_words(&self) -> String {
        match (self.sealed.number, self.unsealed) {
            (0, _) => "nothing sealed".into(),
            (number, 0) => format!("seal {number} ({})", self.sealed.id.short()),
            (number, later) => {
                format!("seal {number} ({}), and {later} unsealed since", self.sealed.id.short())
            }
        }
    }

    /// Each player's name and scores, which are the same if one tournament was imported twice.
    fn games(&self) -> BTreeSet<(String, Vec<Option<[u16; 2]>>)> {
        let standings = self.entrants.iter().map(|entrant| &entrant.standing);
        standings
            .map(|standing| {
                (
                    standing.name.to_lowercase(),
                    standing.all_games().map(|game| game.scores).collect(),
                )
            })
            .collect()
    }
}

impl Season {
    pub(crate) fn of(mut events: Vec<SeasonEvent>, scoring: &Scoring) -> Result<Self> {
        events.sort_by(|a, b| {
            (a.started, &a.title, a.campaign).cmp(&(b.started, &b.title, b.campaign))
        });
        let (people, mut notes) = people::identify(&events, &scoring.aliases)?;
        let standing = |person: people::Person| {
            let result = |&(event, index): &(usize, usize)| {
                scoring.result(event, &events[event].entrants[index].standing)
            };
            SeasonStanding::new(
                person.name,
                person.entries.iter().map(result).collect(),
                scoring.best,
            )
        };
        let mut standings = Vec::from_iter(people.into_iter().map(standing));
        standings.sort_by_cached_key(|standing| {
            (Reverse((standing.points, standing.mov)), text::fold(&standing.name))
        });
        let mut rank = 1;
        for level in standings.chunk_by_mut(|a, b| (a.points, a.mov) == (b.points, b.mov)) {
            level.iter_mut().for_each(|standing| standing.rank = rank);
            rank += level.len();
        }
        notes.extend(notes_on(&events));
        Ok(Self { scoring: scoring.describe(), events, standings, notes })
    }

    /// The index of the player who is meant, by any of their names.
    pub(crate) fn find(&self, typed: &str) -> Result<usize> {
        let has_name = |standing: &SeasonStanding| {
            standing.results.iter().any(|result| text::is_same_name(&result.name, typed))
        };
        let by_start =
            || text::pick("player", typed, self.standings.iter().map(|standing| &standing.name));
        Ok(self.standings.iter().position(has_name).map_or_else(by_start, Ok)?)
    }

    /// The points from each tournament, in brackets where they do not count.
    pub(crate) fn points_by_event(&self, standing: &SeasonStanding) -> Vec<String> {
        let mut cells = vec![String::new(); self.events.len()];
        for SeasonResult { event, points, counted, .. } in &standing.results {
            cells[*event] = if *counted { points.to_string() } else { format!("[{points}]") };
        }
        cells
    }

    pub(crate) fn csv(&self) -> Vec<u8> {
        let by_event = Vec::from_iter(
            (1..)
                .zip(&self.events)
                .map(|(number, event): (usize, _)| format!("{number}: {}", event.title)),
        );
        let titles = ["rank", "name", "points", "mov", "events"]
            .into_iter()
            .chain(by_event.iter().map(String::as_str));
        let row = |standing: &SeasonStanding| {
            let SeasonStanding { rank, name, points, mov, results } = standing;
            let totals = vec![
                rank.to_string(),
                name.clone(),
                points.to_string(),
                mov.to_string(),
                results.len().to_string(),
            ];
            [totals, self.points_by_event(standing)].concat()
        };
        table::to_csv(&Vec::from_iter(titles), self.standings.iter().map(row))
    }
}

impl SeasonResult {
    /// Such as "Runner-up, 24 points".
    pub(crate) fn in_words(&self) -> String {
        format!(
            "{}, {} points{}",
            self.placing,
            self.points,
            if self.counted { "" } else { " that do not count" }
        )
    }
}

impl SeasonStanding {
    fn new(name: String, mut results: Vec<SeasonResult>, best: Option<usize>) -> Self {
        let mut best_first = Vec::from_iter(&mut results);
        best_first.sort_by_key(|result| Reverse((result.points, result.mov)));
        best_first
            .into_iter()
            .skip(best.unwrap_or(usize::MAX))
            .for_each(|result| result.counted = false);
        let counted = || results.iter().filter(|result| result.counted);
        Self {
            rank: 0,
            name,
            points: counted().map(|result| result.points).sum(),
            mov: counted().map(|result| result.mov).sum(),
            results,
        }
    }
}

fn notes_on(events: &[SeasonEvent]) -> Vec<String> {
    let mut notes = Vec::new();
    let games = Vec::from_iter(events.iter().map(SeasonEvent::games));
    for (index, event) in events.iter().enumerate() {
        if !event.finished {
            notes.push(format!("{} is not over, and counts as it stands", event.title));
        }
        if let Some(twin) =
            games[..index].iter().position(|other| !other.is_empty() && *other == games[index])
        {
            notes.push(format!("{} and {} have the same games, and both count; if they are one tournament, leave one out", events[twin].title, event.title));
        }
    }
    notes
}
