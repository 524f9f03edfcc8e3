//! One game of a file, onto its table.

use super::{
    Import, ImportedRound,
    slip::{Facts, oddity},
};
use crate::{
    error::{Error, Field, Result, RulingVerb, Suggestion, hint},
    event::PlayerId,
    import::results::ImportedGame,
    rules::armada::tournament::{Action, ImportFault, PairingMethod, Seating, Side, Slip},
    text::{Note, fold},
};

/// A table of the ledger.
struct Place {
    round: u32,
    table: u16,
    /// "round 2, table 5: A against B"
    told: String,
}

impl Import<'_> {
    /// `is_new` if this import seated the table at position `at`.
    pub(super) fn game(
        &mut self,
        game: &ImportedGame,
        at: usize,
        is_new: bool,
        next: &[ImportedGame],
        sum: &mut ImportedRound,
    ) -> Result<()> {
        let event = self.transaction.tournament()?;
        let round = &event.rounds[sum.round as usize - 1];
        let (seating, recorded, how) = (round.tables[at].seating, round.tables[at].slip, round.how);
        let table = u16::try_from(at + 1)
            .map_err(|_| Error::refused("the round has too many tables", "check the file"))?;
        let who = event.describe_seating(seating, self.transaction.snapshot.roster());
        let told = format!("round {}, table {table}: {who}", sum.round);
        let place = Place { round: sum.round, table, told };
        let Seating(first, Some(second)) = seating else {
            *(if is_new { &mut sum.byes } else { &mut sum.known }) += 1;
            let is_unchecked = (is_new || how != PairingMethod::Imported) && !sum.elimination;
            return if is_unchecked { self.check_bye(game, &place) } else { Ok(()) };
        };
        let next = if sum.elimination { next } else { &[] };
        let facts = self.facts(game, first, sum.round, next)?;
        match (&facts, recorded) {
            (None, None) => sum.unfinished += 1,
            (None, Some(_)) => sum.known += 1,
            (Some(facts), None) => {
                self.score(facts, [first, second], game, &place)?;
                sum.results += 1;
            }
            (Some(facts), Some(recorded)) => {
                self.compare(facts, &recorded, [first, second], &place, sum.elimination)?;
                sum.known += 1;
            }
        }
        if !game.doubts.is_empty() && (is_new || recorded.is_none()) {
            self.flag(
                ImportFault::Mismatch,
                &format!("{}: {}", place.told, game.doubts.join("; ")),
            )?;
        }
        Ok(())
    }

    fn flag(&mut self, kind: ImportFault, message: &str) -> Result<()> {
        let note = Note::typed(&message.chars().take(2000).collect::<String>())?;
        if self.remarked.insert(note.to_string()) {
            self.play(&Action::Flag { kind, note })?;
        }
        Ok(())
    }

    fn check_bye(&mut self, game: &ImportedGame, place: &Place) -> Result<()> {
        let due = self.rules.settings.bye().points;
        match game.first.points.filter(|&points| points != u16::from(due)) {
            Some(points) => self.flag(
                ImportFault::Misscored,
                &format!("{}, which is worth {due}, but was scored {points}", place.told),
            ),
            None => Ok(()),
        }
    }

    /// `None` if the game is not over. `first` is the table's first player.
    fn facts(
        &mut self,
        game: &ImportedGame,
        first: PlayerId,
        round: u32,
        next: &[ImportedGame],
    ) -> Result<Option<Facts>> {
        let Some(second) = &game.second else { return Ok(None) };
        let is_swapped = self.players.get(&fold(&game.first.name)) != Some(&first);
        let sides = if is_swapped { [second, &game.first] } else { [&game.first, second] };
        let [Some(a), Some(b)] = sides.map(|side| side.score) else { return Ok(None) };
        let mut named = None;
        for (at, winner) in self.winners.iter().enumerate().filter(|(_, one)| one.round == round) {
            let Some(seat) = game.seat_of(&winner.name) else { continue };
            if named.replace(seat).is_some_and(|other| other != seat) {
                return Err(Error::refused(
                    format!("{} names both players", Field::IMPORTED_WINNER),
                    "leave out the loser",
                ));
            }
            self.used.insert(at);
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
        Ok(Some(Facts { scores: [a, b], points: [p, q], winner }))
    }

    fn score(
        &mut self,
        facts: &Facts,
        players: [PlayerId; 2],
        game: &ImportedGame,
        place: &Place,
    ) -> Result<()> {
        let Place { round, table, told } = place;
        if *round < self.transaction.tournament()?.paired() {
            return Err(Error::refused(
                format!("{told} has no result in the ledger, and a later round has begun"),
                hint![
                    "import the whole file into a new ledger: ",
                    Suggestion::Start(Some("tournament"))
                ],
            ));
        }
        let Some(slip) = facts.slip(&self.rules) else {
            let tie = format!("{}: {told}, {} each", game.place, facts.scores[0]);
            self.ties.push((tie, format!("{round}:{}", self.name(players[1]))));
            return Ok(());
        };
        if oddity(&slip).is_some() {
            let reading = format!("round {round}, table {table}: {}", self.tell(&slip, players));
            self.done.readings.push(reading);
        }
        self.play(&Action::Result { table: *table, slip })
    }

    fn compare(
        &mut self,
        facts: &Facts,
        recorded: &Slip,
        players: [PlayerId; 2],
        Place { round, table, told }: &Place,
        elimination: bool,
    ) -> Result<()> {
        let [a, b] = facts.scores;
        if !facts.allow(recorded, &self.rules) {
            let read = facts.slip(&self.rules).map(|slip| self.tell(&slip, players));
            let details = vec![
                format!("the ledger: {}", self.tell(recorded, players)),
                format!("the file: {}", read.unwrap_or_else(|| format!("{a} each"))),
            ];
            let amend = RulingVerb::Amend(Some(format!("result {table} {a} {b}")));
            let amend = Suggestion::ruling(amend, [format!("round:{round}/table:{table}")]);
            let hint = hint!["correct the file, or the ledger with ", amend];
            let message = format!("{told} has another result in the ledger");
            return Err(Error::refused(message, hint).with_details(details));
        }
        // The audit checks only the points that came with the slip, and these came later.
        let [x, y] = self.rules.settings.awards(recorded).map(|award| award.points);
        let [p, q] = [facts.points[0].unwrap_or(x), facts.points[1].unwrap_or(y)];
        if elimination || [p, q] == [x, y] || recorded.claimed == Some([p, q]) {
            return Ok(());
        }
        let message =
            format!("{told} ended {a} to {b}, which is worth {x}-{y}, but was scored {p}-{q}");
        self.flag(ImportFault::Misscored, &message)
    }

    fn tell(&self, slip: &Slip, players: [PlayerId; 2]) -> String {
        let sides = [slip.winner, slip.winner.other()];
        let [winner, loser] = sides.map(|side| self.name(players[side]));
        let [own, other] = sides.map(|side| slip.scores[side]);
        let how = oddity(slip).map(|how| format!(", {how}")).unwrap_or_default();
        format!("{winner} beats {loser} {own} to {other}{how}")
    }
}
