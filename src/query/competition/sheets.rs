//! A tournament's standings and pairings, for a spreadsheet or a chat.

use crate::{
    error::{Error, Result, Suggestion, hint},
    projection::Snapshot,
    rules::competition::{PlayerStatus, Standing, TableState},
    text::table,
};

/// The most characters in one of Discord's messages.
const MAX_CHAT_LENGTH: usize = 2000;
/// A longer name pushes its figures aside, so that the other lines still fit a phone.
const MAX_NAME_WIDTH: usize = 20;
/// Between two of these, a chat shows text as it is, and mentions nobody.
const FENCE: &str = "```";

/// The standings after some round, with what is needed to post them.
pub(crate) struct StandingsSheet {
    /// The tournament's title.
    pub(crate) title: String,
    /// Such as "Final standings" or "Standings after round 2".
    pub(crate) heading: String,
    pub(crate) standings: Vec<Standing>,
}

impl StandingsSheet {
    pub(crate) fn of(snapshot: &Snapshot, round: usize) -> Result<Self> {
        let competition = super::of(snapshot)?;
        let heading = match round {
            _ if round == competition.round_count() && competition.has_champion() => {
                "Final standings".into()
            }
            0 => "Players".into(),
            _ if round > super::complete_rounds(snapshot) => {
                format!("Standings during round {round}")
            }
            _ => format!("Standings after round {round}"),
        };
        Ok(Self {
            title: snapshot.ledger.title.to_string(),
            heading,
            standings: competition.standings(round, snapshot.roster()),
        })
    }

    pub(crate) fn csv(&self) -> Vec<u8> {
        let titles = [
            &Standing::TITLES[..],
            &["status", "wins", "losses", "faction", "commander", "club", "placing"],
        ]
        .concat();
        let row = |standing: &Standing| {
            let more = [
                standing.wins.to_string(),
                standing.losses.to_string(),
                standing.faction.unwrap_or_default().into(),
                standing.commander.clone().unwrap_or_default(),
                standing.club.clone().unwrap_or_default(),
                standing.placing.clone(),
            ];
            [standing.row(), more.into()].concat()
        };
        table::to_csv(&titles, self.standings.iter().map(row))
    }

    /// One message. It has as many players from the top as fit, and counts the rest.
    pub(crate) fn chat(&self) -> String {
        let unfenced = |text: &str| text.replace('`', "'");
        let length = |text: &str| text.encode_utf16().count();
        let mut message = format!(
            "{FENCE}\n{}\n{}: points, wins-losses, margin\n",
            unfenced(&self.title),
            self.heading
        );
        let ending = |left_out| {
            if left_out == 0 { FENCE.into() } else { format!("and {left_out} more\n{FENCE}") }
        };
        let names = Vec::from_iter(
            self.standings.iter().map(|standing| unfenced(&standing.name_with_marks())),
        );
        let width =
            names.iter().map(|name| name.chars().count()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
        let mut left_out = self.standings.len();
        for (standing, name) in self.standings.iter().zip(names) {
            let Standing { rank, points, wins, losses, mov, .. } = standing;
            let line = format!("{rank:>2}. {name:width$} {points:>3}  {wins}-{losses} {mov:>4}\n");
            if length(&message) + length(&line) + length(&ending(left_out - 1)) >= MAX_CHAT_LENGTH {
                break;
            }
            message += &line;
            left_out -= 1;
        }
        message + &ending(left_out)
    }
}

/// A round's tables, which can be filled in and imported.
pub(crate) fn pairings_csv(tables: &[TableState]) -> Vec<u8> {
    let titles = [
        "Round", "Table", "Player 1", "Score 1", "Player 2", "Score 2", "Winner", "Ending", "Phase",
    ];
    let row = |table: &TableState| {
        let [first, second] =
            table.scores.map(|scores| scores.map(|score| score.to_string())).unwrap_or_default();
        vec![
            table.round.to_string(),
            table.table.to_string(),
            table.players[0].clone(),
            first,
            table.players.get(1).cloned().unwrap_or("BYE".into()),
            second,
            table.winner.clone().unwrap_or_default(),
            table.ending.map_or("", |ending| ending.words()).into(),
            if table.elimination { "elimination" } else { "swiss" }.into(),
        ]
    };
    table::to_csv(&titles, tables.iter().map(row))
}

/// The warning that a round's tables leave out something which changes the standings, if they do.
pub(crate) fn not_in_pairings(standings: &[Standing]) -> Option<Error> {
    let unsaid = Vec::from_iter(penalties(standings));
    let hint = hint![Suggestion::Export, " gives the whole record"];
    (!unsaid.is_empty()).then(|| {
        Error::refused("this file has only games, and the standings also depend on these", hint)
            .with_details(unsaid)
    })
}

/// A line for each player who is disqualified, or whose totals an official has changed.
pub(super) fn penalties(standings: &[Standing]) -> impl Iterator<Item = String> {
    standings.iter().filter_map(|standing| match standing.status {
        PlayerStatus::Disqualified => Some(format!("{} is disqualified", standing.name)),
        _ => (standing.adjustment != [0; 2])
            .then(|| format!("{}'s totals were adjusted", standing.name)),
    })
}
