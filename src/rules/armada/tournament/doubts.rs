//! What looks like a slip in an action that the rules allow.

use std::collections::BTreeSet;

use super::{Action, Ending, PairingMethod, PlayerStatus, Seating, Slip, Tournament, state::Round};
use crate::{
    event::{EventId, PlayerId},
    history::Roster,
    rules::Doubt,
    text,
};

impl Tournament {
    pub(super) fn list_doubts(
        &self,
        action: &Action,
        seal: EventId,
        roster: &Roster,
    ) -> Vec<Doubt> {
        let messages = match action {
            Action::Fleet(entry) => {
                let mut doubts = entry.doubts(&self.settings.limits);
                doubts.extend(entry.changed_costs().filter(|_| self.settings.added.current_costs));
                return doubts;
            }
            Action::Draw { cut: None } if self.rounds.iter().all(|round| !round.elimination) => {
                return self.doubts_of_draw(seal, roster);
            }
            Action::Swap(seats) => Vec::from_iter(self.rematches_after_swap(*seats, roster)),
            Action::OpenLists(_) if self.rounds.is_empty() => {
                vec!["No round is paired yet, and every player can now read what is opened".into()]
            }
            Action::Result { slip, .. } => self.doubts_of_slip(slip),
            Action::Pair { tables, how: PairingMethod::ByHand, elimination: false } => {
                return Vec::from_iter(self.left_out(tables, roster));
            }
            Action::PairAgainstRanking { due, .. } => {
                let names = text::list(due.iter().map(|&player| roster.name(player)), "and");
                vec![format!("By the results, this round is for {names}")]
            }
            Action::Adjust { .. } if self.rounds.iter().any(|round| round.elimination) => {
                let message =
                    "The cut is made already, and an adjustment does not change who is in it"
                        .into();
                return vec![Doubt {
                    message,
                    way_out: Some("if a result was wrong, correct that result instead"),
                }];
            }
            _ => Vec::new(),
        };
        messages.into_iter().map(Doubt::new).collect()
    }

    fn doubts_of_draw(&self, seal: EventId, roster: &Roster) -> Vec<Doubt> {
        let playing = self.playing(roster);
        let mut doubts = Vec::new();
        if let Some(planned) = self.completed_plan() {
            doubts.push(Doubt {
                message: format!(
                    "This is round {}, and the plan has {}",
                    self.paired() + 1,
                    text::count(planned, "Swiss round")
                ),
                way_out: Some(
                    "if the Swiss rounds are over, make the cut or finish the tournament instead",
                ),
            });
        }
        let mut add = |names: Option<String>, what: &str, way_out| {
            doubts.extend(names.map(|names| Doubt {
                message: format!("{what}: {names}"),
                way_out: Some(way_out),
            }));
        };
        add(
            self.not_checked_in(roster),
            "Not checked in, and so not paired",
            "seat anyone who has come after all, and drop the others",
        );
        add(
            self.without_lists(roster).filter(|_| self.rounds.is_empty()),
            "No list yet",
            "an official can enter a list later",
        );
        add(
            self.missed_last_round(roster),
            "Paired, although they did not come to the last round",
            "drop anyone who has left before you pair",
        );
        // A rematch cannot be forced until someone has met half of the field, so before that no trial is drawn.
        if 2 * (self.rounds.len() + 1) >= playing.len() {
            let rematches = self.rematches(&self.swiss(playing, seal)).count();
            doubts.extend((rematches > 0).then(|| Doubt {
                message: format!("No pairing of this round avoids a rematch: it has {rematches}"),
                way_out: Some(
                    "the audit notes that; a cut, or the end of the tournament, needs none",
                ),
            }));
        }
        doubts
    }

    /// Names those who would be paired if they were checked in.
    pub(super) fn not_checked_in(&self, roster: &Roster) -> Option<String> {
        let seated = BTreeSet::from_iter(self.rounds.iter().flat_map(Round::players));
        self.names_of(roster, |player| {
            !self.arrangements.may_be_paired(player) && !seated.contains(&player)
        })
    }

    /// Names those who have no list, if others have one or lists are closed.
    pub(super) fn without_lists(&self, roster: &Roster) -> Option<String> {
        let are_wanted = self.settings.added.closed_lists || !self.fleets.is_empty();
        self.names_of(roster, |player| {
            are_wanted && !self.has_list(player) && self.arrangements.may_be_paired(player)
        })
    }

    fn missed_last_round(&self, roster: &Roster) -> Option<String> {
        let unplayed = self
            .tables()
            .iter()
            .filter(|table| table.slip.is_some_and(|slip| !slip.ending.has_scores()));
        let losers = BTreeSet::from_iter(unplayed.flat_map(|table| {
            table.seating.players().filter(|&player| table.winner() != Some(player))
        }));
        self.names_of(roster, |player| losers.contains(&player))
    }

    /// Those of `tables` whose players have met before.
    fn rematches(&self, tables: &[Seating]) -> impl Iterator<Item = Seating> {
        let earlier = BTreeSet::from_iter(
            self.rounds.iter().flat_map(|round| &round.tables).map(|table| table.seating.sorted()),
        );
        tables
            .iter()
            .copied()
            .filter(move |table| !table.is_bye() && earlier.contains(&table.sorted()))
    }

    fn rematches_after_swap(&self, seats: [(PlayerId, u16); 2], roster: &Roster) -> Option<String> {
        let [(one, first), (other, second)] = seats;
        let opponent_at =
            |table, leaver| self.table(table)?.seating.players().find(|&player| player != leaver);
        let tables =
            [Seating(other, opponent_at(first, one)), Seating(one, opponent_at(second, other))];
        let rematches = Vec::from_iter(self.rematches(&tables).map(|table| table.describe(roster)));
        (!rematches.is_empty())
            .then(|| format!("This makes a rematch: {}", text::list(rematches, "and")))
    }

    fn doubts_of_slip(&self, slip: &Slip) -> Vec<String> {
        // Objectives can take a score past the fleet's cost, but not to twice that.
        let limit = self.settings.limits.points;
        let too_high =
            slip.scores.into_iter().filter(|&score| u32::from(score) > limit.saturating_mul(2));
        let too_high = too_high
            .map(|score| format!("A score of {score} is far more than a {limit}-point game gives"));
        let from_behind = self.is_unexplained_win(slip).then(|| {
            "The winner has the lower score, which is right only if the loser has no ships left"
                .into()
        });
        let figures = &self.settings.figures;
        let mut bands = figures.winner_points.into_iter().zip(figures.loser_points);
        let typed = slip.scores_winner_first();
        let are_points = bands.any(|(won, lost)| typed == [won, lost].map(u16::from)).then(|| "These look like tournament points, and a slip takes the points that each fleet scored".into());
        let is_final = self.rounds.last().is_some_and(Round::is_final);
        let no_winner = (is_final && slip.ending == Ending::DoubleLoss)
            .then(|| "Nobody wins the final, so the Swiss rounds decide who is first".into());
        too_high.chain(from_behind).chain(are_points).chain(no_winner).collect()
    }

    /// Whether the winner is behind, and has less than the score that wiping out a fleet gives.
    pub(super) fn is_unexplained_win(&self, slip: &Slip) -> bool {
        let [won, lost] = slip.scores_winner_first();
        slip.ending == Ending::Played && won < lost && u32::from(won) < self.settings.limits.points
    }

    /// Names the players who are playing and have none of these tables.
    fn left_out(&self, tables: &[Seating], roster: &Roster) -> Option<Doubt> {
        let seated = BTreeSet::from_iter(tables.iter().flat_map(|seating| seating.players()));
        self.names_of(roster, |player| !seated.contains(&player)).map(|names| Doubt {
            message: format!("This round has no table for {names}"),
            way_out: Some("seat them as late arrivals, or drop them"),
        })
    }

    /// Names those players who have not left and for whom `is_meant` is true, if there are any.
    fn names_of(&self, roster: &Roster, is_meant: impl Fn(PlayerId) -> bool) -> Option<String> {
        let meant = Vec::from_iter(roster.people().iter().filter(|person| {
            self.status(person.id, roster) == Some(PlayerStatus::Playing) && is_meant(person.id)
        }));
        (!meant.is_empty()).then(|| text::list(meant.iter().map(|person| &person.name), "and"))
    }
}
