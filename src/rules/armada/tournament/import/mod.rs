//! Records results from elsewhere, adding only what the ledger lacks.

mod entrants;
mod game;
mod slip;
mod totals;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Action, PairingMethod, Seating, Tournament};
use crate::{
    error::{Ambiguity, Answer, Code, Error, Field, Refusal, Result, Suggestion, hint},
    event::{PlayerId, codec},
    rules::{
        Rules,
        competition::{
            ImportTarget, Imported, ImportedRound, Winner,
            results::{ImportedGame, Results, Source, Stage},
        },
    },
    text::{self, Name, argument, fold},
};

/// An import that is under way.
struct Import<'a> {
    target: &'a mut dyn ImportTarget,
    /// A copy of the target's tournament, which follows each action that is recorded.
    tournament: Tournament,
    /// The players by folded name. A prefix is never a match, because it could be a newcomer.
    players: HashMap<String, PlayerId>,
    /// How the file first writes each folded name.
    spellings: BTreeMap<String, Name>,
    winners: &'a [Winner],
    /// The indexes of those in `winners` that named a game.
    used_winners: BTreeSet<usize>,
    ties: Vec<UndecidedTie>,
    /// The findings' messages, so that none is flagged twice.
    flagged: BTreeSet<String>,
    imported: Imported,
}

/// A tied game that nothing decides.
struct UndecidedTie {
    description: String,
    /// Each of its players, as its winner.
    candidates: [Winner; 2],
}

impl UndecidedTie {
    fn ambiguity(&self) -> Ambiguity {
        let answer =
            |winner: &Winner| Answer { value: winner.to_string(), label: winner.name.clone() };
        Ambiguity {
            field: Field::IMPORTED_WINNER,
            question: format!("Who won as second player? ({})", self.description),
            answers: self.candidates.iter().map(answer).collect(),
        }
    }
}

/// Records in `target`, which holds `tournament`, whatever of `results` it lacks.
pub(super) fn import(
    tournament: &Tournament,
    results: &Results,
    winners: &[Winner],
    target: &mut dyn ImportTarget,
) -> Result<Imported> {
    let roster = target.roster();
    let findings = tournament.list_findings(roster);
    let mut import = Import {
        tournament: tournament.clone(),
        players: roster.people().iter().map(|person| (fold(&person.name), person.id)).collect(),
        spellings: BTreeMap::new(),
        flagged: findings.into_iter().map(|finding| finding.message).collect(),
        target,
        winners,
        used_winners: BTreeSet::new(),
        ties: Vec::new(),
        imported: Imported::default(),
    };
    for entrant in &results.entrants {
        import.enrol(&entrant.name)?;
    }
    let amended = totals::with_concessions(tournament, results);
    let rounds = amended.as_ref().unwrap_or(&results.rounds);
    for (index, (stage, games)) in rounds.iter().enumerate() {
        let next = rounds.get(index + 1).map_or(&[][..], |(_, games)| games);
        import.round(stage, games, next)?;
    }
    results.entrants.iter().try_for_each(|entrant| import.note_entrant(entrant))?;
    import.check_totals(results)?;
    if rounds.last().is_some_and(|(stage, _)| *stage == Stage::top(2)) {
        import.end_after_the_final()?;
    }
    if let Source::Warlog { is_finished } = results.source {
        import.keep_order_of_level_players(&results.entrants)?;
        if is_finished && !import.tournament.is_over() && import.ties.is_empty() {
            import.play(&Action::Finish)?;
        }
    }
    import.warn_of_loose_matches();
    import.finish()
}

fn two_spellings(one: &Name, other: &Name) -> Error {
    let message = format!("the file has both {one} and {other}");
    let hint = "for one person, write the name alike everywhere; for two, add an initial or a club to one name";
    Refusal::new(Code::NameTaken, message, hint).into()
}

impl Import<'_> {
    fn play(&mut self, action: &Action) -> Result<()> {
        self.target.record(codec::encode(action))?;
        self.imported.events += 1;
        let decided = self.tournament.decide(&self.target.context(), action);
        let effects = decided
            .map_err(|violation| violation.explain(&self.tournament, self.target.roster()))?;
        effects.iter().for_each(|effect| self.tournament.apply(effect));
        Ok(())
    }

    fn name(&self, player: PlayerId) -> String {
        self.target.roster().name(player)
    }

    /// The player with this name, who is added to the roster if need be.
    fn enrol(&mut self, name: &Name) -> Result<PlayerId> {
        let first_spelling = self.spellings.entry(fold(name)).or_insert_with(|| name.clone());
        if !text::is_same_name(first_spelling, name) {
            return Err(two_spellings(first_spelling, name));
        }
        if let Some(&player) = self.players.get(&fold(name)) {
            return Ok(player);
        }
        let player = self.target.add_player(name)?;
        self.players.insert(fold(name), player);
        self.imported.players.push(name.clone());
        self.imported.events += 1;
        Ok(player)
    }

    /// An imported round with one table may be part of a larger one, so only the file's name for the
    /// round says that it was the final.
    fn end_after_the_final(&mut self) -> Result<()> {
        let last = self.tournament.rounds.last();
        let is_decided = last.is_some_and(|last| last.is_final() && last.is_complete());
        if is_decided && !self.tournament.is_over() { self.play(&Action::Finish) } else { Ok(()) }
    }

    /// Says whose results were given to a player whom the roster spells otherwise.
    fn warn_of_loose_matches(&mut self) {
        for (folded, in_file) in &self.spellings {
            let Some(known) =
                self.players.get(folded).map(|&player| self.target.roster().name(player))
            else {
                continue;
            };
            if !text::is_same_name(in_file, &known) {
                self.target.warn(Error::refused(
                    format!("the file's {in_file} is taken to be {known}, who is on the roster"),
                    "if that is someone else, add an initial or a club to the name in the file",
                ));
            }
        }
    }

    fn seating(&mut self, game: &ImportedGame) -> Result<Seating> {
        let first = self.enrol(&game.first.name)?;
        Ok(Seating(first, game.second.as_ref().map(|side| self.enrol(&side.name)).transpose()?))
    }

    /// Imports a round. `next` is the file's next, which shows who came through an elimination game.
    fn round(
        &mut self,
        stage: &Stage,
        games: &[ImportedGame],
        next: &[ImportedGame],
    ) -> Result<()> {
        let seatings = games
            .iter()
            .map(|game| self.seating(game).map_err(|error| error.at(&game.place)))
            .collect::<Result<Vec<_>>>()?;
        let round = self.number(stage, &seatings)?;
        let is_new = round > self.tournament.paired();
        if is_new {
            let elimination = stage.is_cut();
            let tables = seatings.clone();
            self.play(&Action::Pair { tables, how: PairingMethod::Imported, elimination })?;
        }
        let elimination = self.tournament.rounds[round as usize - 1].elimination;
        let mut summary = ImportedRound { round, elimination, ..ImportedRound::default() };
        let mut taken = BTreeSet::new();
        for (game, &seating) in games.iter().zip(&seatings) {
            let at_game = |error: Error| error.at(&game.place);
            let (table, is_added) = self.table(round, seating, &taken).map_err(at_game)?;
            taken.insert(table);
            self.game(game, table, is_new || is_added, next, &mut summary).map_err(at_game)?;
        }
        self.imported.rounds.push(summary);
        Ok(())
    }

    /// The number of a file's round: one that the ledger has, or the one after its last.
    fn number(&self, stage: &Stage, seatings: &[Seating]) -> Result<u32> {
        let next = self.tournament.paired() + 1;
        match *stage {
            Stage::Current => Ok(self.tournament.paired().max(1)),
            Stage::Numbered(number) if number <= next => Ok(number),
            Stage::Numbered(number) => Err(Error::refused(
                format!("it has round {number}, but neither it nor the ledger has round {next}"),
                "import the earlier rounds first, or number the rounds from 1",
            )
            .message_on_page(format!(
                "it has round {number}, but neither it nor this tournament has round {next}"
            ))),
            Stage::Cut(_) => {
                let last = self.imported.rounds.last().map_or(0, |done| done.round);
                let mut later = (1..).zip(&self.tournament.rounds).skip(last as usize);
                let known = later.find(|(_, round)| {
                    let is_in_file =
                        |seated| seatings.iter().any(|&seating| are_same(seating, seated));
                    round.elimination && round.tables.iter().any(|table| is_in_file(table.seating))
                });
                Ok(known.map_or(next, |(number, _)| number))
            }
        }
    }

    /// The index of these players' table, and whether it had to be added.
    fn table(
        &mut self,
        number: u32,
        seating: Seating,
        taken: &BTreeSet<usize>,
    ) -> Result<(usize, bool)> {
        let round = &self.tournament.rounds[number as usize - 1];
        let tables = || round.tables.iter().map(|table| table.seating).enumerate();
        if let Some((index, _)) =
            tables().find(|&(index, seated)| are_same(seated, seating) && !taken.contains(&index))
        {
            return Ok((index, false));
        }
        let roster = self.target.roster();
        let their_tables: Vec<String> = tables()
            .filter(|(_, seated)| seating.players().any(|player| seated.side_of(player).is_some()))
            .map(|(index, seated)| format!("table {}: {}", index + 1, seated.describe(roster)))
            .collect();
        // A file that is imported as the round goes on may gain tables.
        let may_grow = round.how == PairingMethod::Imported
            && number == self.tournament.paired()
            && !round.elimination;
        if may_grow && their_tables.is_empty() {
            let index = round.tables.len();
            return self.play(&Action::Seat(seating)).map(|()| (index, true));
        }
        let further =
            if tables().any(|(_, seated)| are_same(seated, seating)) { " second" } else { "" };
        let who = seating.describe(roster);
        Err(Error::refused(
            format!("round {number} has no{further} table for \"{who}\""),
            hint![
                "spell the names as ",
                Suggestion::ShowRoster,
                " does; for another round, give the file a Round column"
            ],
        )
        .with_details(their_tables))
    }

    fn finish(self) -> Result<Imported> {
        if let Some(unused) =
            (0..self.winners.len()).find(|index| !self.used_winners.contains(index))
        {
            let Winner { round, name } = &self.winners[unused];
            return Err(Error::refused(
                format!(
                    "{} names {name}, who has no finished game in round {round}",
                    Field::IMPORTED_WINNER
                ),
                "give the round's number, and the whole name as the file spells it",
            )
            .message_on_page(format!("{name} has no finished game in round {round}")));
        }
        let Some(tie) = self.ties.first() else { return Ok(self.imported) };
        Err(Error::refused(
            format!("it does not say who won {}", text::count(self.ties.len(), "tied game")),
            hint![
                "the second player wins a tie: name each, as in ",
                Field::IMPORTED_WINNER,
                " ",
                argument(&tie.candidates[1].to_string())
            ]
            .on_page("the second player wins a tie, so choose who that was"),
        )
        .with_ambiguities(self.ties.iter().map(UndecidedTie::ambiguity))
        .with_details(self.ties.into_iter().map(|tie| tie.description)))
    }
}

fn are_same(one: Seating, other: Seating) -> bool {
    one.sorted() == other.sorted()
}
