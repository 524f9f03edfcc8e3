//! The tournament as a [`Competition`], which is how hosts see its pairings and standings.

use super::{Action, Ending, Seating, Tournament, import, state::Table, verbs};
use crate::{
    error::{Error, Result},
    event::EventId,
    history::Roster,
    rules::competition::{
        Competition, ImportTarget, Imported, RecordedDraw, SlipNotation, Standing, TableState,
        Winner, results::Results,
    },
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
                players: table.seating.players().map(|player| roster.name(player)).collect(),
                scores: table.slip.map(|slip| slip.scores),
                winner: table.winner().map(|player| roster.name(player)),
                concession: table.slip.is_some_and(|slip| slip.ending == Ending::Concession),
                points: awards.iter().map(|award| award.points).collect(),
                margin: awards.iter().map(|award| award.margin).max(),
            }
        };
        (1..).zip(&round.tables).map(state).collect()
    }

    fn standings(&self, rounds: usize, roster: &Roster) -> Vec<Standing> {
        self.rank(rounds, roster)
    }

    fn recorded_draw(&self, number: usize) -> Option<RecordedDraw> {
        let round = self.round_numbered(number)?;
        let drawn = |table: &Table| {
            (table.seated_by == round.event).then(|| table.seating.players().collect())
        };
        let tables = round.tables.iter().map(drawn).collect();
        Some(RecordedDraw { event: round.event, elimination: round.elimination, tables })
    }

    fn would_draw(&self, recorded: &RecordedDraw, seal: EventId, roster: &Roster) -> bool {
        let begins_cut =
            recorded.elimination && self.rounds.last().is_none_or(|last| !last.elimination);
        let cut = begins_cut.then(|| u16::try_from(2 * recorded.tables.len()).unwrap_or(0));
        let Ok(Action::Pair { tables, .. }) = self.draw(cut, seal, roster) else { return false };
        // A late arrival's table comes after the draw, or in the place of its bye.
        let agrees = |index: usize| match (&recorded.tables[index], tables.get(index).copied()) {
            (Some(players), drawn) => {
                drawn.is_some_and(|drawn| drawn.players().eq(players.clone()))
            }
            (None, drawn) => drawn.is_none_or(Seating::is_bye),
        };
        tables.len() <= recorded.tables.len() && (0..recorded.tables.len()).all(agrees)
    }

    fn slip_notation(&self) -> SlipNotation {
        SlipNotation {
            verb: verbs::RESULT,
            numbers: verbs::SLIP,
            winner: verbs::WINNER,
            wiped: verbs::WIPED,
            concede: verbs::CONCEDE,
        }
    }

    fn check_winner(&self, scores: [u16; 2], winner: usize, ended_early: bool) -> Result<()> {
        let is_behind = scores.get(winner).is_some_and(|&score| score < scores[0].max(scores[1]));
        if is_behind && !ended_early {
            let hint =
                "check the scores; if the other player lost every ship or conceded, say that too";
            return Err(Error::refused("that player has the lower score", hint));
        }
        Ok(())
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
