//! Works out how a game ended from what a file says of it.

use crate::rules::armada::tournament::{Ending, Side, Slip, Tournament};

/// What a file says of a finished game, in the order of the table's players.
pub(super) struct StatedResult {
    pub(super) scores: [u16; 2],
    pub(super) points: [Option<u8>; 2],
    pub(super) winner: Option<Side>,
    /// How it ended, if the file says so in words.
    pub(super) ending: Option<Ending>,
}

impl StatedResult {
    /// The slip that fits what is stated, or `None` for a tie that nothing decides.
    pub(super) fn slip(&self, tournament: &Tournament) -> Option<Slip> {
        let mut slip = self.implied(tournament).or_else(|| {
            let winner = self.winner.or(ahead(self.scores)).or(self.ahead_on_points())?;
            self.ending.is_none().then(|| self.ended(winner, Ending::Played))
        })?;
        let due = tournament.settings.points(&slip);
        slip.claimed = (self.points != [None; 2])
            .then(|| Side::BOTH.map(|side| self.points[side].unwrap_or(due[side])));
        Some(slip)
    }

    /// Whether a recorded slip could be this game's. A file may say less than the ledger does.
    pub(super) fn could_be(&self, recorded: &Slip, tournament: &Tournament) -> bool {
        let implied = self.implied(tournament);
        let gives_same_points = self.points == tournament.settings.points(recorded).map(Some);
        self.scores == recorded.scores
            && self.winner.is_none_or(|winner| winner == recorded.winner)
            && (gives_same_points
                || implied.is_none_or(|implied| {
                    (implied.winner, implied.ending) == (recorded.winner, recorded.ending)
                }))
    }

    fn ended(&self, winner: Side, ending: Ending) -> Slip {
        Slip { scores: self.scores, winner, ending, claimed: None }
    }

    fn ahead_on_points(&self) -> Option<Side> {
        ahead([self.points[0]?, self.points[1]?])
    }

    /// The ending that the file's words show, or else its points.
    fn implied(&self, tournament: &Tournament) -> Option<Slip> {
        let looks_like_double_loss = self.scores == [0; 2]
            && self.points == [Some(tournament.settings.added.double_loss_points); 2];
        let winner = self.winner.or(self.ahead_on_points());
        match self.ending {
            Some(Ending::DoubleLoss) => Some(Slip::DOUBLE_LOSS),
            Some(Ending::NoShow) => winner.map(Slip::no_show),
            Some(ending) => winner.map(|winner| self.ended(winner, ending)),
            None if looks_like_double_loss && winner.is_none() => Some(Slip::DOUBLE_LOSS),
            None => self.implied_by_points(tournament),
        }
    }

    /// The ending that the file's points show. Points that show none are a mistake in scoring.
    fn implied_by_points(&self, tournament: &Tournament) -> Option<Slip> {
        let points = [self.points[0]?, self.points[1]?];
        let winner = ahead(points).filter(|&side| self.winner.is_none_or(|said| said == side))?;
        let [winning, losing] = [winner, winner.other()].map(|side| self.scores[side]);
        let due = |ending| tournament.settings.points(&self.ended(winner, ending));
        // A wiped-out fleet counts as the largest margin.
        let fleet = tournament.settings.figures.margin_cap;
        // A win from behind takes every ship, and squadrons and flotillas are not the whole fleet.
        let could_win = winning >= losing || winning >= fleet / 3;
        let is_concession = points[winner.other()] == due(Ending::Concession)[winner.other()]
            && points[winner] >= tournament.settings.bye().points;
        let ending = if could_win && points == due(Ending::Played) {
            Ending::Played
        } else if is_concession {
            Ending::Concession
        } else if winning.min(losing) >= fleet && points == due(Ending::MutualDestruction) {
            Ending::MutualDestruction
        } else {
            return None;
        };
        Some(self.ended(winner, ending))
    }
}

fn ahead<T: Ord>([first, second]: [T; 2]) -> Option<Side> {
    (first != second).then(|| Side::BOTH[usize::from(second > first)])
}

/// How a result came about, if the scores alone do not say.
pub(super) fn describe_ending(slip: &Slip) -> Option<&'static str> {
    let [winning, losing] = slip.scores_winner_first();
    match slip.ending {
        Ending::Concession => Some("by concession"),
        Ending::NoShow => Some("by a no-show"),
        Ending::DoubleLoss => Some("as a double loss"),
        Ending::MutualDestruction => Some("with both fleets destroyed"),
        Ending::Played if winning < losing => Some("from behind"),
        Ending::Played => (winning == losing).then_some("on a tie"),
    }
}
