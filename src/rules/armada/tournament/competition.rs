//! The tournament as a [`Competition`], which is how hosts see its pairings and standings.

use std::cmp::Ordering;

use super::{
    Action, Arrangement, Ending, Seating, Side, Slip, Tournament, import,
    state::Table,
    verbs::{self, SEAT_NAMES},
};
use crate::{
    error::{Error, Result},
    event::{EventId, PlayerId, Step, codec},
    history::Roster,
    rules::{
        ActionInput, Verb,
        competition::{
            Competition, ImportTarget, Imported, PaperSlip, Plan, RecordedDraw, RoundClock,
            SlipEnding, Standing, TableState, Winner, results::Results,
        },
    },
    text::Name,
};

impl Competition for Tournament {
    fn round_count(&self) -> usize {
        self.rounds.len()
    }

    fn pairings(&self, number: usize, roster: &Roster) -> Vec<TableState> {
        let Some(round) = self.round_numbered(number) else { return Vec::new() };
        let state = |(table_number, table): (usize, &Table)| {
            let awards = self.awards_at(table).into_iter().flatten();
            let awards: Vec<_> = awards.take(table.seating.players().count()).collect();
            TableState {
                round: number,
                table: table_number,
                elimination: round.elimination,
                annulled: round.is_annulled,
                players: table.seating.players().map(|player| roster.name(player)).collect(),
                scores: table.slip.and_then(Slip::real_scores),
                ending: table.slip.map(|slip| slip.ending),
                winner: table.winner().map(|player| roster.name(player)),
                concession: table.slip.is_some_and(|slip| slip.ending == Ending::Concession),
                points: awards
                    .iter()
                    .filter(|_| !round.elimination)
                    .map(|award| award.points)
                    .collect(),
                margin: awards.iter().map(|award| award.margin).max(),
            }
        };
        (1..).zip(&round.tables).map(state).collect()
    }

    fn standings(&self, rounds: usize, roster: &Roster) -> Vec<Standing> {
        self.rank(rounds, roster)
    }

    fn has_champion(&self) -> bool {
        Self::has_champion(self)
    }

    fn wrong_bracket(&self, roster: &Roster) -> Option<String> {
        self.wrong_rounds().next().map(|wrong| self.wrong_bracket_finding(wrong, roster).message)
    }

    fn is_plan_done(&self) -> bool {
        self.completed_plan().is_some()
    }

    fn plan(&self, roster: &Roster) -> Plan {
        self.plan_for(self.playing(roster).len())
    }

    fn clock(&self) -> Option<RoundClock> {
        self.round_clock()
    }

    fn is_checked_in(&self, player: PlayerId) -> bool {
        self.arrangements.is_checked_in(player)
            || self.rounds.iter().any(|round| round.table_of(player).is_some())
    }

    fn check_in(&self, players: Vec<PlayerId>, is_here: bool) -> Vec<u8> {
        codec::encode(&Action::Arrange(Arrangement::CheckIn { players, is_here }))
    }

    fn note_club(&self, player: PlayerId, club: &Name) -> Option<Vec<u8>> {
        let is_new = self.arrangements.clubs.get(&player) != Some(club);
        is_new
            .then(|| codec::encode(&Action::Arrange(Arrangement::Club(player, Some(club.clone())))))
    }

    fn recorded_draw(&self, number: usize) -> Option<RecordedDraw> {
        let round = self.round_numbered(number)?;
        Some(RecordedDraw {
            event: round.event,
            elimination: round.elimination,
            tables: players_at(&round.as_paired),
        })
    }

    fn would_draw(&self, recorded: &RecordedDraw, seal: EventId, roster: &Roster) -> bool {
        let begins_cut =
            recorded.elimination && self.rounds.last().is_none_or(|last| !last.elimination);
        let cut = begins_cut.then(|| u16::try_from(recorded.tables.concat().len()).unwrap_or(0));
        let drawn = match (self.blocking_round(), self.draw(cut, seal, roster)) {
            (Some(wrong), _) => self.draw_again(wrong.number).ok(),
            (None, Ok(Action::Pair { tables, .. })) => Some(tables),
            (None, _) => None,
        };
        drawn.is_some_and(|tables| players_at(&tables) == recorded.tables)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn seat_verb(&self) -> Verb {
        verbs::SEAT
    }

    fn table_at(&self, step: &Step) -> Option<usize> {
        let [_round, table] = step.0[..] else { return None };
        usize::try_from(table).ok()
    }

    fn slip_verb(&self) -> Verb {
        verbs::RESULT
    }

    fn slip(&self, action: &[u8]) -> Option<PaperSlip> {
        let Action::Result { table, slip } = codec::decode(action)? else { return None };
        let winner = usize::from(slip.winner == Side::B);
        let loser = 1 - winner;
        let (ending, is_tie) = match (slip.ending, slip.scores[winner].cmp(&slip.scores[loser])) {
            (Ending::NoShow, _) => (SlipEnding::NoShow(loser), false),
            (Ending::DoubleLoss, _) => (SlipEnding::DoubleLoss, false),
            (Ending::Concession, _) => (SlipEnding::Conceded(loser), false),
            (Ending::MutualDestruction, _) => (SlipEnding::BothWipedOut, true),
            (Ending::Played, Ordering::Less) => (SlipEnding::WipedOut(loser), false),
            (Ending::Played, order) => (SlipEnding::Played, order.is_eq()),
        };
        Some(PaperSlip { table, scores: slip.scores, ending, winner: is_tie.then_some(winner) })
    }

    fn slip_input(&self, slip: PaperSlip) -> Result<ActionInput> {
        check_winner(slip)?;
        let PaperSlip { table, scores, ending, winner } = slip;
        // Scores that were typed for a game which was not played go along, so that the rules refuse them.
        let scores = (ending.has_scores() || scores != [0; 2]).then_some(scores);
        let input = verbs::RESULT
            .with(verbs::SLIP, table)
            .with_all(verbs::SLIP, scores.into_iter().flatten())
            .with_each(verbs::WINNER, winner.map(|seat| SEAT_NAMES[seat]));
        Ok(match ending {
            SlipEnding::Played => input,
            SlipEnding::NoShow(seat) => input.with(verbs::NO_SHOW, SEAT_NAMES[seat]),
            SlipEnding::DoubleLoss => input.with_switch(verbs::DOUBLE_LOSS, true),
            SlipEnding::Conceded(seat) => input.with(verbs::CONCEDE, SEAT_NAMES[seat]),
            SlipEnding::WipedOut(seat) => input.with(verbs::WIPED, SEAT_NAMES[seat]),
            SlipEnding::BothWipedOut => input.with_each(verbs::WIPED, SEAT_NAMES),
        })
    }

    fn import(
        &self,
        results: &Results,
        winners: &[Winner],
        target: &mut dyn ImportTarget,
    ) -> Result<Imported> {
        import::import(self, results, winners, target)
    }
}

fn players_at(tables: &[Seating]) -> Vec<Vec<PlayerId>> {
    tables.iter().map(|table| table.players().collect()).collect()
}

fn check_winner(PaperSlip { scores, ending, winner, .. }: PaperSlip) -> Result<()> {
    let is_level = ending == SlipEnding::Played && scores[0] == scores[1];
    let is_tie = is_level || ending == SlipEnding::BothWipedOut;
    let (message, hint) = match (winner, ending.winner()) {
        (None, _) if is_tie => ("this is a tie", "choose who was second player, as they win it"),
        (Some(named), Some(winner)) if named != winner => {
            ("that player conceded or has no ships", "this is not a tie, so name nobody here")
        }
        (Some(named), None) if !is_tie && scores[named] < scores[1 - named] => (
            "that player has the lower score",
            "check the scores; if the other player lost every ship or conceded, say that too",
        ),
        _ => return Ok(()),
    };
    Err(Error::refused(message, hint))
}
