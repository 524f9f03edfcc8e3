//! Importing one game of a file to its table in the ledger.

use super::{
    Import, UndecidedTie,
    slip::{StatedResult, describe_ending},
};
use crate::{
    error::{Error, Field, Result, RulingVerb, Suggestion, hint},
    event::PlayerId,
    rules::{
        armada::tournament::{
            Action, Ending, ImportFault, PairingMethod, Seating, Side, Slip, state::Table,
        },
        competition::{
            ImportedRound, Winner,
            results::{ImportedGame, Participant},
        },
    },
    text::{Note, fold},
};

/// The ledger's table that a game is imported to.
struct ImportedTable {
    round: u32,
    table: u16,
    /// Such as "round 2, table 5: Ann against Bo".
    description: String,
}

impl Import<'_> {
    /// Imports a game to the table at `index`. `is_new` says that this import seated that table.
    pub(super) fn game(
        &mut self,
        game: &ImportedGame,
        index: usize,
        is_new: bool,
        next: &[ImportedGame],
        summary: &mut ImportedRound,
    ) -> Result<()> {
        let round = &self.tournament.rounds[summary.round as usize - 1];
        let Table { seating, slip: recorded, .. } = round.tables[index];
        let how = round.how;
        let table = u16::try_from(index + 1)
            .map_err(|_| Error::refused("the round has too many tables", "check the file"))?;
        let who = seating.describe(self.target.roster());
        let description = format!("round {}, table {table}: {who}", summary.round);
        let place = ImportedTable { round: summary.round, table, description };
        let Seating(first, Some(second)) = seating else {
            if is_new {
                summary.byes += 1
            } else {
                summary.known += 1
            }
            let is_unchecked = (is_new || how != PairingMethod::Imported) && !summary.elimination;
            return if is_unchecked { self.check_bye(game, &place) } else { Ok(()) };
        };
        let next = if summary.elimination { next } else { &[] };
        let stated = self.stated_result(game, first, summary.round, next)?;
        match (&stated, recorded) {
            (None, None) => summary.unfinished += 1,
            (None, Some(_)) => summary.known += 1,
            (Some(stated), None) => {
                self.score(stated, [first, second], game, &place)?;
                summary.results += 1;
            }
            (Some(stated), Some(recorded)) => {
                self.compare(stated, &recorded, [first, second], &place, summary.elimination)?;
                summary.known += 1;
            }
        }
        if !game.doubts.is_empty() && (is_new || recorded.is_none()) {
            let message = format!("{}: {}", place.description, game.doubts.join("; "));
            self.flag(ImportFault::Mismatch, &message)?;
        }
        Ok(())
    }

    pub(super) fn flag(&mut self, kind: ImportFault, message: &str) -> Result<()> {
        let note = Note::typed(&message.chars().take(2000).collect::<String>())?;
        if self.flagged.insert(note.to_string()) {
            self.play(&Action::Flag { kind, note })?;
        }
        Ok(())
    }

    fn check_bye(&mut self, game: &ImportedGame, place: &ImportedTable) -> Result<()> {
        let due = self.tournament.settings.bye().points;
        match game.first.points.filter(|&points| points != u16::from(due)) {
            Some(points) => self.flag(
                ImportFault::Misscored,
                &format!("{}, which is worth {due}, but was scored {points}", place.description),
            ),
            None => Ok(()),
        }
    }

    /// What the file says of a game, or `None` if it is not over. `first` is listed first at its table.
    fn stated_result(
        &mut self,
        game: &ImportedGame,
        first: PlayerId,
        round: u32,
        next: &[ImportedGame],
    ) -> Result<Option<StatedResult>> {
        let Some(second) = &game.second else { return Ok(None) };
        let is_swapped = self.players.get(&fold(&game.first.name)) != Some(&first);
        let sides = if is_swapped { [second, &game.first] } else { [&game.first, second] };
        let Some(([a, b], ending)) = self.scores_and_ending(game, sides)? else { return Ok(None) };
        let mut named = None;
        for (index, winner) in
            self.winners.iter().enumerate().filter(|(_, winner)| winner.round == round)
        {
            let Some(seat) = game.seat_of(&winner.name) else { continue };
            if named.replace(seat).is_some_and(|other| other != seat) {
                return Err(Error::refused(
                    format!("{} names both players", Field::IMPORTED_WINNER),
                    "leave out the loser",
                )
                .message_on_page("both players of a game are chosen as its winner"));
            }
            self.used_winners.insert(index);
        }
        let plays_on = |name: &str| next.iter().any(|later| later.seat_of(name).is_some());
        let through = match [plays_on(&game.first.name), plays_on(&second.name)] {
            [one, other] if one != other && a == b => Some(usize::from(other)),
            _ => None,
        };
        let seat = named.or(game.winner).or(through);
        let [Ok(p), Ok(q)] = sides.map(|side| side.points.map(u8::try_from).transpose()) else {
            return Err(Error::refused(
                "no game is worth that many tournament points",
                "check that the scores and the tournament points are in the right columns",
            ));
        };
        let winner = seat.map(|seat| Side::BOTH[seat ^ usize::from(is_swapped)]);
        let stated = StatedResult { scores: [a, b], points: [p, q], winner, ending };
        if let Some(ending @ (Ending::Concession | Ending::NoShow)) =
            ending.filter(|_| stated.slip(&self.tournament).is_none())
        {
            let message = format!("it is a {}, but does not say who won", ending.words());
            return Err(Error::refused(
                message,
                "add a column titled Winner, with the winner's name",
            ));
        }
        Ok(Some(stated))
    }

    /// A game with no scores is over only if the file's words or points say that it was not played out.
    fn scores_and_ending(
        &self,
        game: &ImportedGame,
        sides: [&Participant; 2],
    ) -> Result<Option<([u16; 2], Option<Ending>)>> {
        let settings = &self.tournament.settings;
        let points = sides.map(|side| side.points);
        let is_for = |slip| points == settings.points(&slip).map(|due| Some(due.into()));
        let is_walkover = Side::BOTH.into_iter().any(|winner| is_for(Slip::no_show(winner)));
        Ok(match (sides.map(|side| side.score), game.ending) {
            (_, Some(ending)) if !ending.has_scores() => Some(([0; 2], Some(ending))),
            ([Some(a), Some(b)], ending) => Some(([a, b], ending)),
            ([None, None], ending) if is_walkover || ending == Some(Ending::Concession) => {
                Some(([0; 2], Some(Ending::Concession)))
            }
            ([None, None], _)
                if game.winner.is_some() || points.iter().flatten().any(|&points| points > 0) =>
            {
                let hint = "fill in both scores; for a game that was not played out, write concession or no-show in a column titled Ending";
                return Err(Error::refused(
                    "the game has a winner or tournament points, but no scores",
                    hint,
                ));
            }
            _ => None,
        })
    }

    fn score(
        &mut self,
        stated: &StatedResult,
        players: [PlayerId; 2],
        game: &ImportedGame,
        place: &ImportedTable,
    ) -> Result<()> {
        let ImportedTable { round, table, description } = place;
        if *round < self.tournament.paired() {
            return Err(Error::refused(
                format!("{description} has no result in the ledger, and a later round has begun"),
                hint![
                    "import the whole file into a new ledger: ",
                    Suggestion::Start(Some("tournament"))
                ]
                .on_page("import the whole file into a new tournament"),
            )
            .message_on_page(format!(
                "{description} has no result here, and a later round has begun"
            )));
        }
        let Some(slip) = stated.slip(&self.tournament) else {
            self.ties.push(UndecidedTie {
                description: format!("{}: {description}, {} each", game.place, stated.scores[0]),
                candidates: players.map(|player| Winner { round: *round, name: self.name(player) }),
            });
            return Ok(());
        };
        if describe_ending(&slip).is_some() {
            let reading =
                format!("round {round}, table {table}: {}", self.describe(&slip, players));
            self.imported.readings.push(reading);
        }
        self.play(&Action::Result { table: *table, slip })
    }

    fn compare(
        &mut self,
        stated: &StatedResult,
        recorded: &Slip,
        players: [PlayerId; 2],
        ImportedTable { round, table, description }: &ImportedTable,
        elimination: bool,
    ) -> Result<()> {
        let [a, b] = stated.scores;
        if !stated.could_be(recorded, &self.tournament) {
            let read = stated.slip(&self.tournament).map(|slip| self.describe(&slip, players));
            let details = vec![
                format!("the ledger: {}", self.describe(recorded, players)),
                format!("the file: {}", read.unwrap_or_else(|| format!("{a} each"))),
            ];
            let amend = RulingVerb::Amend(Some(format!("result {table} {a} {b}")));
            let amend = Suggestion::ruling(amend, [format!("round:{round}/table:{table}")]);
            let hint = hint!["correct the file, or the ledger with ", amend]
                .on_page(hint!["correct the file, or correct the result on ", Suggestion::amend()]);
            let message = format!("{description} has another result in the ledger");
            return Err(Error::refused(message, hint)
                .message_on_page(format!("{description} has another result here"))
                .with_details(details));
        }
        // The audit checks only the points that came with the slip, and these came later.
        let [x, y] = self.tournament.settings.points(recorded);
        let claimed = Some([stated.points[0].unwrap_or(x), stated.points[1].unwrap_or(y)]);
        match self.tournament.describe_wrong_points(Slip { claimed, ..*recorded }) {
            Some(fault) if !elimination && claimed != recorded.claimed => {
                self.flag(ImportFault::Misscored, &format!("{description} {fault}"))
            }
            _ => Ok(()),
        }
    }

    fn describe(&self, slip: &Slip, players: [PlayerId; 2]) -> String {
        let names = players.map(|player| self.name(player));
        if !slip.ending.has_scores() {
            return slip.sentence(&names);
        }
        let [winner, loser] = slip.winner_and_loser().map(|side| &names[side]);
        let [won, lost] = slip.scores_winner_first();
        let how = describe_ending(slip).map(|how| format!(", {how}")).unwrap_or_default();
        format!("{winner} beats {loser} {won} to {lost}{how}")
    }
}
