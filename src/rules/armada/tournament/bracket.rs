//! Who is due in each elimination round, and the rounds in which a correction has changed that.

use std::collections::BTreeSet;

use super::{Seating, Tournament, Violation, state::Round};
use crate::{event::PlayerId, history::Roster, rules::Rules, text};

/// An elimination round that seats other players than the results before it give.
#[derive(Clone, Copy)]
pub(super) struct WrongRound<'a> {
    pub(super) number: u32,
    pub(super) round: &'a Round,
    /// The players who should be in it, in the order of their ids.
    pub(super) due: &'a [PlayerId],
}

impl Tournament {
    /// The players for the elimination round that follows the first `rounds` rounds. The first is to
    /// meet the second, the third the fourth, and so on. A cut has `size` players. Someone who has
    /// left is `None`, unless they are `seated`.
    fn places(
        &self,
        rounds: usize,
        size: usize,
        seated: &BTreeSet<PlayerId>,
    ) -> Vec<Option<PlayerId>> {
        let earlier = &self.rounds[..rounds];
        let is_present = |player: &PlayerId| seated.contains(player) || !self.has_left(*player);
        if let Some(last) =
            earlier.iter().rfind(|round| !round.is_annulled).filter(|last| last.elimination)
        {
            return last.tables.iter().map(|table| table.winner().filter(is_present)).collect();
        }
        let ranked = self.rank_players(earlier, seated.iter().copied()).into_iter();
        let best =
            Vec::from_iter(ranked.map(|standing| standing.player).filter(is_present).take(size));
        seeds(size.next_power_of_two()).into_iter().map(|seed| best.get(seed).copied()).collect()
    }

    /// The players who are due in an elimination round after the first `rounds` rounds, in the order
    /// of their ids. It is `None` if those are just the players of `seatings`.
    pub(super) fn due_instead(&self, rounds: usize, seatings: &[Seating]) -> Option<Vec<PlayerId>> {
        let seated = BTreeSet::from_iter(seatings.iter().flat_map(|seating| seating.players()));
        let due =
            BTreeSet::from_iter(self.places(rounds, seated.len(), &seated).into_iter().flatten());
        (rounds > 0 && !due.is_empty() && due != seated).then(|| due.into_iter().collect())
    }

    /// The wrong rounds that no official has paired again or let stand.
    pub(super) fn wrong_rounds(&self) -> impl Iterator<Item = WrongRound<'_>> {
        (1..).zip(&self.rounds).filter(|(_, round)| !round.is_annulled).filter_map(
            |(number, round)| {
                let due = round.due_instead.as_ref()?;
                let stands = self.accepted_rounds.contains(&(number, due.clone()));
                (!stands).then_some(WrongRound { number, round, due })
            },
        )
    }

    /// The wrong round with this number.
    pub(super) fn wrong_round(&self, number: u32) -> Result<WrongRound<'_>, Violation> {
        self.wrong_rounds().find(|wrong| wrong.number == number).ok_or(Violation::BracketIsRight)
    }

    /// Whether an official must pair a wrong round again or let it stand. Version 1 allows neither.
    pub(super) fn enforces_bracket(&self) -> bool {
        self.version >= 2
    }

    /// The wrong round that keeps anyone from being champion.
    pub(super) fn blocking_round(&self) -> Option<WrongRound<'_>> {
        self.wrong_rounds().next().filter(|_| self.enforces_bracket())
    }

    pub(super) fn has_champion(&self) -> bool {
        self.is_over() && self.blocking_round().is_none()
    }

    /// The tables that the results now give for a wrong round.
    pub(super) fn draw_again(&self, number: u32) -> Result<Vec<Seating>, Violation> {
        let size = self.wrong_round(number)?.round.players().count();
        Ok(bracket(self.places(number as usize - 1, size, &BTreeSet::new()).into_iter()))
    }
}

impl WrongRound<'_> {
    /// Such as "round 5 has Ann, where the results now give Bo".
    pub(super) fn describe(self, roster: &Roster) -> String {
        let seated = BTreeSet::from_iter(self.round.players());
        let due = BTreeSet::from_iter(self.due.iter().copied());
        let [extra, missing] = [&seated - &due, &due - &seated].map(|players| {
            let names = text::list(players.iter().map(|&player| roster.name(player)), "and");
            if players.is_empty() { "nobody else".into() } else { names }
        });
        format!("round {} has {extra}, where the results now give {missing}", self.number)
    }
}

impl Round {
    /// What it is called as an elimination round. A large one is named after its players, byes included.
    pub(super) fn stage_name(&self) -> String {
        match self.tables.len() {
            games @ (1 | 2 | 4) => stage_name(games),
            _ => format!("Top {}", self.players().count()),
        }
    }
}

/// What an elimination round with this many games is called, such as "Semi-finals".
pub(super) fn stage_name(games: usize) -> String {
    match games {
        1 => "Final".into(),
        2 => "Semi-finals".into(),
        4 => "Quarter-finals".into(),
        games => format!("Top {}", games * 2),
    }
}

/// Indexes into the standings, so placed that the best meet last: 0 and 7, 3 and 4, 1 and 6, 2 and 5.
pub(super) fn seeds(size: usize) -> Vec<usize> {
    if size < 2 {
        vec![0]
    } else {
        seeds(size / 2).into_iter().flat_map(|seed| [seed, size - 1 - seed]).collect()
    }
}

/// Seats each two neighbours together. Someone whose opponent has left goes on by a bye.
pub(super) fn bracket(players: impl Iterator<Item = Option<PlayerId>>) -> Vec<Seating> {
    let table = |pair: &[Option<PlayerId>]| {
        let mut present = pair.iter().flatten().copied();
        Some(Seating(present.next()?, present.next()))
    };
    Vec::from_iter(players).chunks(2).filter_map(table).collect()
}
