//! Records results from elsewhere, adding only what the ledger lacks.

mod game;

mod slip;

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Command, Session, Transaction};
use crate::{
    error::{Error, Field, Result, Suggestion, hint},
    event::{Actor, PlayerId, codec},
    history::History,
    import::{
        Enrolment,
        results::{ImportedGame, Results, Stage},
    },
    query::Audit,
    rules::armada::tournament::{Action, PairingMethod, Seating, Tournament},
    text::{self, Name, fold, quote},
};

/// What an import added.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Imported {
    /// Those who were not on the roster.
    pub(crate) players: Vec<Name>,
    /// The file's rounds.
    pub(crate) rounds: Vec<ImportedRound>,
    /// Each new result that its scores alone do not explain, such as a concession.
    pub(crate) readings: Vec<String>,
    /// How many events were recorded.
    pub(crate) events: usize,
    /// In the whole audit, afterwards.
    pub(crate) open_findings: usize,
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct ImportedRound {
    pub(crate) round: u32,
    pub(crate) elimination: bool,
    /// New results.
    pub(crate) results: usize,
    /// New byes.
    pub(crate) byes: usize,
    /// Results and byes that the ledger had.
    pub(crate) known: usize,
    /// Games that have no result, in the file or the ledger.
    pub(crate) unfinished: usize,
}

/// The organizer's word on who won a game.
#[derive(Clone)]
pub(crate) struct Winner {
    pub(crate) round: u32,
    pub(crate) name: String,
}

struct Import<'a> {
    transaction: &'a mut Transaction,
    /// For its settings: the rounds move on.
    rules: Tournament,
    /// By folded name. A prefix is never a match: it could be a newcomer.
    players: HashMap<String, PlayerId>,
    winners: &'a [Winner],
    /// The positions of those in `winners` that named a game.
    used: BTreeSet<usize>,
    /// Each tie that nothing decides, and a flag that would.
    ties: Vec<(String, String)>,
    /// The findings' messages, so that none is flagged twice.
    remarked: BTreeSet<String>,
    done: Imported,
}

/// Records a tournament, or some of its results, from another program's file.
pub(crate) struct ImportResults<'a> {
    /// How messages name the file.
    pub(crate) file_name: &'a str,
    pub(crate) results: &'a Results,
    /// Who won the games that the file leaves undecided.
    pub(crate) winners: &'a [Winner],
}

impl Command for ImportResults<'_> {
    type Outcome = Imported;

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<Imported> {
        let history = session.history()?;
        transaction
            .import(self.results, self.winners, history)
            .map_err(|error| error.at(self.file_name))
    }
}

impl Transaction {
    /// `history` is the one that this desk started from.
    fn import(
        &mut self,
        results: &Results,
        winners: &[Winner],
        history: &History,
    ) -> Result<Imported> {
        let roster = self.snapshot.roster();
        let remarks = self.snapshot.game().findings(roster);
        let mut import = Import {
            rules: self.tournament()?.clone(),
            players: roster.people().iter().map(|one| (fold(&one.name), one.id)).collect(),
            remarked: remarks.into_iter().map(|remark| remark.message).collect(),
            transaction: self,
            winners,
            used: BTreeSet::new(),
            ties: Vec::new(),
            done: Imported::default(),
        };
        for name in &results.players {
            import.enrol(name)?;
        }
        for (at, (stage, games)) in results.rounds.iter().enumerate() {
            let next = results.rounds.get(at + 1).map_or(&[][..], |(_, games)| games);
            import.round(stage, games, next)?;
        }
        let done = import.finish()?;
        let audit = Audit::of(&self.replay(history)?, None)?;
        Ok(Imported { open_findings: audit.summary.open_findings, ..done })
    }

    fn tournament(&self) -> Result<&Tournament> {
        self.snapshot.game().as_any().downcast_ref().ok_or_else(|| {
            Error::refused(
                format!("results go into a tournament, and this is {}", self.snapshot.ledger.rules),
                hint!["start one with ", Suggestion::Start(Some("tournament"))],
            )
        })
    }
}

impl Import<'_> {
    fn play(&mut self, action: &Action) -> Result<()> {
        self.done.events += 1;
        self.transaction.play(Actor::Official, codec::encode(action)).map(drop)
    }

    fn name(&self, player: PlayerId) -> String {
        self.transaction.snapshot.roster().name(player).to_string()
    }

    fn enrol(&mut self, name: &Name) -> Result<PlayerId> {
        if let Some(&player) = self.players.get(&fold(name)) {
            return Ok(player);
        }
        self.transaction.enrol(Enrolment { name: name.clone(), device: None, judge: false })?;
        let player = self.transaction.snapshot.roster().find(name)?.id;
        self.players.insert(fold(name), player);
        self.done.players.push(name.clone());
        self.done.events += 1;
        Ok(player)
    }

    fn seating(&mut self, game: &ImportedGame) -> Result<Seating> {
        let first = self.enrol(&game.first.name)?;
        Ok(Seating(first, game.second.as_ref().map(|side| self.enrol(&side.name)).transpose()?))
    }

    /// `next` is the file's next round, which shows who came through an elimination game.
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
        let is_new = round > self.transaction.tournament()?.paired();
        if is_new {
            let elimination = matches!(stage, Stage::Cut(_));
            self.play(&Action::Pair {
                tables: seatings.clone(),
                how: PairingMethod::Imported,
                elimination,
            })?;
        }
        let elimination = self.transaction.tournament()?.rounds[round as usize - 1].elimination;
        let mut sum = ImportedRound { round, elimination, ..ImportedRound::default() };
        let mut taken = BTreeSet::new();
        for (game, &seating) in games.iter().zip(&seatings) {
            let at_game = |error: Error| error.at(&game.place);
            let (table, is_added) = self.table(round, seating, &taken).map_err(at_game)?;
            taken.insert(table);
            self.game(game, table, is_new || is_added, next, &mut sum).map_err(at_game)?;
        }
        self.done.rounds.push(sum);
        Ok(())
    }

    /// A round that the ledger has, or the one after its last.
    fn number(&self, stage: &Stage, seatings: &[Seating]) -> Result<u32> {
        let event = self.transaction.tournament()?;
        let next = event.paired() + 1;
        match *stage {
            Stage::Current => Ok(event.paired().max(1)),
            Stage::Numbered(number) if number <= next => Ok(number),
            Stage::Numbered(number) => Err(Error::refused(
                format!("it has round {number}, but neither it nor the ledger has round {next}"),
                "import the earlier rounds first, or number the rounds from 1",
            )),
            Stage::Cut(_) => {
                let last = self.done.rounds.last().map_or(0, |done| done.round);
                let mut later = (1..).zip(&event.rounds).skip(last as usize);
                let known = later.find(|(_, round)| {
                    let is_in_file = |seated| seatings.iter().any(|&one| are_same(one, seated));
                    round.elimination && round.tables.iter().any(|table| is_in_file(table.seating))
                });
                Ok(known.map_or(next, |(number, _)| number))
            }
        }
    }

    /// The position of these players' table, and whether it had to be added.
    fn table(
        &mut self,
        number: u32,
        seating: Seating,
        taken: &BTreeSet<usize>,
    ) -> Result<(usize, bool)> {
        let event = self.transaction.tournament()?;
        let round = &event.rounds[number as usize - 1];
        let tables = || round.tables.iter().map(|table| table.seating).enumerate();
        if let Some((at, _)) =
            tables().find(|&(at, seated)| are_same(seated, seating) && !taken.contains(&at))
        {
            return Ok((at, false));
        }
        let roster = self.transaction.snapshot.roster();
        let theirs: Vec<String> = tables()
            .filter(|(_, seated)| seating.players().any(|one| seated.side_of(one).is_some()))
            .map(|(at, seated)| {
                format!("table {}: {}", at + 1, event.describe_seating(seated, roster))
            })
            .collect();
        // A file that is imported as the round goes on may gain tables.
        let may_grow =
            round.how == PairingMethod::Imported && number == event.paired() && !round.elimination;
        if may_grow && theirs.is_empty() {
            let at = round.tables.len();
            return self.play(&Action::Seat(seating)).map(|()| (at, true));
        }
        let further = if tables().any(|(_, one)| are_same(one, seating)) { " second" } else { "" };
        let who = event.describe_seating(seating, roster);
        Err(Error::refused(
            format!("round {number} has no{further} table for \"{who}\""),
            hint![
                "spell the names as ",
                Suggestion::ShowRoster,
                " does; for another round, give the file a Round column"
            ],
        )
        .with_details(theirs))
    }

    fn finish(self) -> Result<Imported> {
        if let Some(unused) = (0..self.winners.len()).find(|at| !self.used.contains(at)) {
            let Winner { round, name } = &self.winners[unused];
            return Err(Error::refused(
                format!(
                    "{} names {name}, who has no finished game in round {round}",
                    Field::IMPORTED_WINNER
                ),
                "give the round's number, and the whole name as the file spells it",
            ));
        }
        let Some((_, flag)) = self.ties.first() else { return Ok(self.done) };
        Err(Error::refused(
            format!("it does not say who won {}", text::count(self.ties.len(), "tied game")),
            hint![
                "the second player wins a tie: name each, as in ",
                Field::IMPORTED_WINNER,
                " ",
                quote(flag)
            ],
        )
        .with_details(self.ties.into_iter().map(|(tie, _)| tie)))
    }
}

fn are_same(one: Seating, other: Seating) -> bool {
    one == other || (Some(one.0), one.1) == (other.1, Some(other.0))
}
