//! A competition's pairings and standings. These types are JSON output.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::event::PlayerId;

/// Whether a player is still in the competition. This is a wire type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PlayerStatus {
    Playing,
    Dropped,
    Disqualified,
}

impl PlayerStatus {
    pub(crate) fn word(self) -> &'static str {
        ["playing", "dropped", "disqualified"][self as usize]
    }
}

/// How a game ended.
// This is a wire type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Played,
    Concession,
    MutualDestruction,
    /// The loser did not come.
    NoShow,
    /// Both players lose, as when neither came.
    DoubleLoss,
}

impl Ending {
    pub(crate) fn has_scores(self) -> bool {
        !matches!(self, Self::NoShow | Self::DoubleLoss)
    }

    /// What a sheet calls it. A game that was played to its end needs no word.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Played => "",
            Self::Concession => "concession",
            Self::MutualDestruction => "both destroyed",
            Self::NoShow => "no-show",
            Self::DoubleLoss => "double loss",
        }
    }
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct TableState {
    pub(crate) round: usize,
    pub(crate) table: usize,
    pub(crate) elimination: bool,
    /// Whether the round was paired again, so that this game does not count.
    pub(crate) annulled: bool,
    /// One name for a bye.
    pub(crate) players: Vec<String>,
    /// Null while there is no result, and for a bye, a no-show or a double loss.
    pub(crate) scores: Option<[u16; 2]>,
    pub(crate) winner: Option<String>,
    /// Null while there is no result, and for a bye.
    pub(crate) ending: Option<Ending>,
    pub(crate) concession: bool,
    /// Each player's tournament points; empty while there is no result, and in an elimination round.
    pub(crate) points: Vec<u8>,
    pub(crate) margin: Option<u16>,
}

impl TableState {
    /// Whether it is a game that has ended. A bye is no game.
    pub(crate) fn has_result(&self) -> bool {
        self.ending.is_some()
    }

    /// Such as "Ann beat Bo 214 to 114", if the table has a result.
    pub(crate) fn result_in_words(&self) -> Option<String> {
        let [first, second] = &self.players[..] else { return None };
        let seat = usize::from(self.winner.as_ref() == Some(second));
        let (winner, loser) = (&self.players[seat], &self.players[1 - seat]);
        let how = if self.concession { ", by concession" } else { "" };
        Some(match (self.ending?, self.scores) {
            (Ending::DoubleLoss, _) => format!("{first} and {second} both lost"),
            (_, None) => format!("{winner} beat {loser}, who did not come"),
            (_, Some(scores)) => {
                format!("{winner} beat {loser} {} to {}{how}", scores[seat], scores[1 - seat])
            }
        })
    }

    /// The table, both players, and the result if there is one.
    pub(crate) fn row(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if let Some(ending) = self.ending {
            parts.extend(self.scores.map(|[a, b]| format!("{a} to {b}")));
            parts.extend((ending != Ending::Played).then(|| ending.words().into()));
            parts.extend(self.winner.iter().map(|winner| format!("{winner} wins")));
        }
        if let [x, y] = self.points[..] {
            parts.push(format!("points {x}-{y}"));
        }
        let result = parts.join(", ");
        let result = if self.annulled { format!("annulled. {result}") } else { result };
        vec![
            self.table.to_string(),
            self.players[0].clone(),
            self.players.get(1).cloned().unwrap_or("(bye)".into()),
            result,
        ]
    }
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Standing {
    pub(crate) rank: usize,
    pub(crate) name: String,
    /// Tournament points from the Swiss rounds, with any adjustment.
    pub(crate) points: i64,
    /// The summed margin of victory, with any adjustment.
    pub(crate) mov: i64,
    /// Strength of schedule. The ranking uses the exact fraction.
    pub(crate) sos: f64,
    /// playing, dropped or disqualified.
    #[schemars(with = "String")]
    pub(crate) status: PlayerStatus,
    /// An official's changes to the points and the margin.
    pub(crate) adjustment: [i64; 2],
    /// The Swiss games and byes that have a result.
    pub(crate) games: Vec<GameRecord>,
    /// The same for the elimination rounds, which give no points or margin.
    pub(crate) elimination_games: Vec<GameRecord>,
    /// Of all games. A Swiss round's bye is a win.
    pub(crate) wins: usize,
    pub(crate) losses: usize,
    /// How far the player came in the elimination rounds, such as "Runner-up", or else such as "9th".
    pub(crate) placing: String,
    pub(crate) club: Option<String>,
    /// Of the player's list: rebel, empire, republic or separatist.
    pub(crate) faction: Option<&'static str>,
    pub(crate) commander: Option<String>,
    /// One for each elimination round reached, and one more for winning the last of them.
    pub(crate) elimination: usize,
    /// For people: any penalty, and how far the player came in the elimination rounds.
    pub(crate) remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) player: PlayerId,
    /// The sum of the opponents' averages, scaled to a whole number.
    #[serde(skip)]
    pub(crate) strength_sum: i128,
    /// How many averages that sum holds.
    #[serde(skip)]
    pub(crate) strength_count: i128,
}

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Game")]
pub(crate) struct GameRecord {
    pub(crate) round: usize,
    /// Null for a bye.
    pub(crate) opponent: Option<String>,
    /// This player's, then the opponent's.
    pub(crate) scores: Option<[u16; 2]>,
    pub(crate) won: bool,
    /// Null for a bye.
    pub(crate) ending: Option<Ending>,
    /// Such as "Round 2" or "Semi-finals".
    pub(crate) stage: String,
    pub(crate) points: u8,
    pub(crate) mov: u16,
    /// The opponent's points and rounds played: their part in strength of schedule.
    pub(crate) opponent_record: Option<[i64; 2]>,
    #[serde(skip)]
    pub(crate) against: Option<PlayerId>,
}

impl GameRecord {
    /// The round, the opponent and the outcome.
    pub(crate) fn row(&self) -> [String; 3] {
        [self.stage.clone(), self.opponent.clone().unwrap_or("(bye)".into()), self.outcome()]
    }

    /// Such as "won 214 to 114". It is empty for a bye.
    pub(crate) fn outcome(&self) -> String {
        let verb = if self.won { "won" } else { "lost" };
        match (self.ending, self.scores) {
            (None, _) => String::new(),
            (Some(Ending::Played), Some([own, other])) => format!("{verb} {own} to {other}"),
            (Some(ending), Some([own, other])) => {
                format!("{verb} {own} to {other} ({})", ending.words())
            }
            (Some(ending), None) => format!("{verb} ({})", ending.words()),
        }
    }
}

impl Standing {
    /// The Swiss games, and then those of the elimination rounds.
    pub(crate) fn all_games(&self) -> impl Iterator<Item = &GameRecord> {
        self.games.iter().chain(&self.elimination_games)
    }

    pub(crate) const TITLES: [&str; 5] = ["rank", "name", "points", "mov", "sos"];

    /// A cell for each of [`Self::TITLES`], and one for the status of a player who has left.
    pub(crate) fn row(&self) -> Vec<String> {
        let status = self.status_if_left().unwrap_or_default();
        vec![
            self.rank.to_string(),
            self.name.clone(),
            self.points.to_string(),
            self.mov.to_string(),
            format!("{:.2}", self.sos),
            status.into(),
        ]
    }

    /// Like [`Self::row`], with the remarks in its last cell too.
    pub(crate) fn row_with_remarks(&self) -> Vec<String> {
        let mut row = self.row();
        let remarks =
            self.status_if_left().into_iter().chain(self.remarks.iter().map(String::as_str));
        row[Self::TITLES.len()] = Vec::from_iter(remarks).join("; ");
        row
    }

    /// The word for the player's status, if they have left.
    fn status_if_left(&self) -> Option<&'static str> {
        (self.status != PlayerStatus::Playing).then(|| self.status.word())
    }

    /// The name with a few words for what its rank's figures do not show, such as "Ann (top 4, penalty)".
    pub(crate) fn name_with_marks(&self) -> String {
        let status = self.status_if_left().map(String::from);
        let cut = (self.elimination > 0 && self.status != PlayerStatus::Disqualified)
            .then(|| self.placing.to_lowercase());
        let adjusted =
            if self.adjustment.iter().any(|&change| change < 0) { "penalty" } else { "adjusted" };
        let adjusted = (self.adjustment != [0; 2]).then(|| adjusted.into());
        match &Vec::<String>::from_iter([status, cut, adjusted].into_iter().flatten())[..] {
            [] => self.name.clone(),
            marks => format!("{} ({})", self.name, marks.join(", ")),
        }
    }

    /// A sentence each on what parts the player at `index` from those just above and below.
    pub(crate) fn leads_around(standings: &[Self], index: usize) -> impl Iterator<Item = String> {
        let pairs = standings[index.saturating_sub(1)..standings.len().min(index + 2)].windows(2);
        pairs.map(|pair| {
            format!(
                "{} is ahead of {} {}.",
                pair[0].name,
                pair[1].name,
                pair[0].lead_over(&pair[1])
            )
        })
    }

    /// What puts this player before the next, such as "on margin, 340 to 212".
    pub(crate) fn lead_over(&self, next: &Self) -> String {
        if self.compare(next).is_eq() {
            "by lot, as all else is equal".into()
        } else if self.status != next.status && next.status == PlayerStatus::Disqualified {
            "by disqualification".into()
        } else if self.elimination != next.elimination {
            "by the elimination rounds".into()
        } else if self.points != next.points {
            format!("on points, {} to {}", self.points, next.points)
        } else if self.mov != next.mov {
            format!("on margin, {} to {}", self.mov, next.mov)
        } else {
            format!("on strength of schedule, {:.4} to {:.4}", self.sos, next.sos)
        }
    }

    /// Orders two players so that the better comes first.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        let key = |standing: &Self| {
            let is_ranked = standing.status != PlayerStatus::Disqualified;
            (is_ranked, standing.elimination, standing.points, standing.mov)
        };
        // Each sum is multiplied by the other's count, to compare the two means exactly.
        let strength = |a: &Self, b: &Self| a.strength_sum.saturating_mul(b.strength_count.max(1));
        key(other).cmp(&key(self)).then(strength(other, self).cmp(&strength(self, other)))
    }
}
