//! What looks like a slip in an action that the rules allow.

use std::collections::BTreeSet;

use super::{Action, Ending, PairingMethod, PlayerStatus, Seating, Slip, Tournament};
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
            Action::Fleet(entry) => return entry.doubts(&self.settings.limits),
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
        if let Some(planned) = self
            .plan_for(playing.len())
            .swiss_rounds
            .filter(|&planned| self.rounds.len() >= planned)
        {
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
        let listed = BTreeSet::from_iter(playing.iter().map(|standing| standing.player));
        let absent = self.names_of_others(&listed, roster);
        doubts.extend(absent.map(|names| Doubt {
            message: format!("Not checked in, and so not paired: {names}"),
            way_out: Some("seat anyone who has come after all, and drop the others"),
        }));
        // Nobody has met half of the field before this many rounds, and until then a rematch can be avoided.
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
        too_high.chain(from_behind).collect()
    }

    /// Whether the winner is behind, and has less than the score that wiping out a fleet gives.
    pub(super) fn is_unexplained_win(&self, slip: &Slip) -> bool {
        let [won, lost] = [slip.winner, slip.winner.other()].map(|side| slip.scores[side]);
        slip.ending == Ending::Played && won < lost && u32::from(won) < self.settings.limits.points
    }

    /// Names the players who are playing and have none of these tables.
    fn left_out(&self, tables: &[Seating], roster: &Roster) -> Option<Doubt> {
        let seated = BTreeSet::from_iter(tables.iter().flat_map(|seating| seating.players()));
        self.names_of_others(&seated, roster).map(|names| Doubt {
            message: format!("This round has no table for {names}"),
            way_out: Some("seat them as late arrivals, or drop them"),
        })
    }

    /// Names the players who have not left and are not among `players`, if there are any.
    fn names_of_others(&self, players: &BTreeSet<PlayerId>, roster: &Roster) -> Option<String> {
        let others = Vec::from_iter(roster.people().iter().filter(|person| {
            self.status(person.id, roster) == Some(PlayerStatus::Playing)
                && !players.contains(&person.id)
        }));
        (!others.is_empty()).then(|| text::list(others.iter().map(|person| &person.name), "and"))
    }
}
