//! The tables of a Swiss round. `schema/tournament.md` states each step, so that anyone can repeat a draw.

use std::collections::{BTreeMap, BTreeSet};

use super::{Seating, Tournament, lookahead, matching};
use crate::{
    event::{Digest, EventId, PlayerId},
    rules::competition::Standing,
    text::fold,
};

/// One Swiss round that is being drawn.
struct Draw<'a> {
    tournament: &'a Tournament,
    seal: EventId,
    /// The players who have no earned bye, in rank order.
    playing: Vec<Standing>,
    /// The games of the earlier rounds, each with its players sorted.
    earlier: BTreeSet<Seating>,
    /// Those who have had the fewest byes, from the lowest rank up. It is empty if the players are even.
    due_a_bye: Vec<PlayerId>,
    /// Each player's club as a number, in round 1. It is empty in later rounds.
    clubs: BTreeMap<PlayerId, usize>,
}

impl Tournament {
    /// The tables of a Swiss round, for players in rank order.
    pub(super) fn swiss(&self, playing: Vec<Standing>, seal: EventId) -> Vec<Seating> {
        let plan = self.plan_for(playing.len());
        let round = self.rounds.len() + 1;
        let has_earned_bye =
            |standing: &Standing| self.earned_byes.contains(&(round as u32, standing.player));
        let (earned, playing): (Vec<_>, Vec<_>) = playing.into_iter().partition(has_earned_bye);
        let draw = Draw::new(self, playing, seal);
        let mut tables = draw.round_robin().unwrap_or_else(|| {
            let assumed_rounds = plan.suggested_rounds.max(round + 1);
            draw.avoiding_forced_rematches(
                draw.by_points(),
                plan.swiss_rounds.unwrap_or(assumed_rounds).saturating_sub(round),
            )
        });
        self.move_to_fixed_tables(&mut tables);
        tables.extend(earned.iter().map(|standing| Seating(standing.player, None)));
        tables
    }

    /// If two players with fixed tables meet, or would get the same table, the one with the lower id has theirs.
    fn move_to_fixed_tables(&self, tables: &mut [Seating]) {
        let games = tables.iter().filter(|table| !table.is_bye()).count();
        let mut settled = BTreeSet::new();
        for (&player, &number) in &self.arrangements.fixed_tables {
            let Some(from) =
                tables[..games].iter().position(|table| table.side_of(player).is_some())
            else {
                continue;
            };
            let to = usize::from(number).clamp(1, games) - 1;
            if !settled.contains(&from) && settled.insert(to) {
                tables.swap(from, to);
            }
        }
    }
}

impl<'a> Draw<'a> {
    fn new(tournament: &'a Tournament, playing: Vec<Standing>, seal: EventId) -> Self {
        let seatings =
            || tournament.rounds.iter().flat_map(|round| &round.tables).map(|table| table.seating);
        let mut byes = BTreeMap::<_, usize>::new();
        for Seating(player, _) in seatings().filter(|seating| seating.is_bye()) {
            let count = byes.entry(player).or_default();
            // Version 1 asks only whether a player has had a bye.
            *count = if tournament.version < 2 { 1 } else { *count + 1 };
        }
        let byes_of = |player: &PlayerId| byes.get(player).copied().unwrap_or(0);
        let from_below = || playing.iter().rev().map(|standing| standing.player);
        let fewest =
            from_below().map(|player| byes_of(&player)).min().filter(|_| playing.len() % 2 == 1);
        let due_a_bye = from_below().filter(|player| Some(byes_of(player)) == fewest).collect();

        let mut numbers = BTreeMap::new();
        let mut clubs = BTreeMap::new();
        for player in from_below().filter(|_| tournament.rounds.is_empty()) {
            if let Some(club) = tournament.arrangements.clubs.get(&player) {
                let next = numbers.len();
                clubs.insert(player, *numbers.entry(fold(club)).or_insert(next));
            }
        }
        let earlier = seatings().filter(|seating| !seating.is_bye()).map(Seating::sorted).collect();
        Self { tournament, seal, playing, earlier, due_a_bye, clubs }
    }

    fn have_met(&self, one: PlayerId, other: PlayerId) -> bool {
        self.earlier.contains(&Seating(one, Some(other)).sorted())
    }

    fn are_clubmates(&self, one: PlayerId, other: PlayerId) -> bool {
        self.clubs.get(&one).is_some_and(|club| self.clubs.get(&other) == Some(club))
    }

    /// How many of the tables are rematches, or games between clubmates.
    fn faults(&self, tables: &[Seating]) -> usize {
        let is_fault = |table: &&Seating| {
            table.1.is_some_and(|other| {
                self.have_met(table.0, other) || self.are_clubmates(table.0, other)
            })
        };
        tables.iter().filter(is_fault).count()
    }

    /// The players by falling points. The seal shuffles those with equal points.
    fn shuffled(&self) -> Vec<&Standing> {
        let mut players = Vec::from_iter(&self.playing);
        players.sort_by_cached_key(|standing| {
            (-standing.points, Digest::of(&[b"warlog pairing", &self.seal.0, &standing.player.0]))
        });
        players
    }

    /// The first who is due a bye has it, unless another's bye gives fewer faults.
    fn by_points(&self) -> Vec<Seating> {
        let shuffled = self.shuffled();
        let mut best: Option<(usize, Vec<Seating>)> = None;
        for bye in self.bye_candidates() {
            let others = Vec::from_iter(
                shuffled.iter().copied().filter(|standing| Some(standing.player) != bye),
            );
            let mut tables = if self.clubs.is_empty() {
                self.matched(&others)
            } else {
                self.clubs_apart(&others)
            };
            tables.extend(bye.map(|player| Seating(player, None)));
            let faults = self.faults(&tables);
            if best.as_ref().is_none_or(|(fewest, _)| faults < *fewest) {
                best = Some((faults, tables));
            }
            if faults == 0 {
                break;
            }
        }
        best.map(|(_, tables)| tables).unwrap_or_default()
    }

    /// For an even number of players the one candidate is nobody.
    fn bye_candidates(&self) -> Vec<Option<PlayerId>> {
        let Some(&lowest) = self.due_a_bye.first() else { return vec![None] };
        let Some((largest, _)) = self.largest_club(self.due_a_bye.iter().copied()) else {
            return self.due_a_bye.iter().copied().map(Some).collect();
        };
        // In round 1, only a bye in the largest club can save a game between clubmates.
        vec![
            Some(lowest),
            self.due_a_bye.iter().copied().find(|player| self.clubs.get(player) == Some(&largest)),
        ]
    }

    /// The club that has most of these players, and how many.
    fn largest_club(&self, players: impl Iterator<Item = PlayerId>) -> Option<(usize, usize)> {
        let mut sizes = BTreeMap::new();
        players
            .filter_map(|player| self.clubs.get(&player))
            .for_each(|&club| *sizes.entry(club).or_insert(0) += 1);
        sizes.into_iter().max_by_key(|&(_, size)| size)
    }

    fn matched(&self, players: &[&Standing]) -> Vec<Seating> {
        let points = Vec::from_iter(players.iter().map(|standing| standing.points));
        let pairs =
            matching::pair(&points, &|a, b| self.have_met(players[a].player, players[b].player));
        pairs
            .into_iter()
            .map(|(a, b)| Seating(players[a].player, Some(players[b].player)))
            .collect()
    }

    /// Each player in turn takes the next of another club. A club that has half of those who are left
    /// must be at every table.
    fn clubs_apart(&self, players: &[&Standing]) -> Vec<Seating> {
        let mut left = Vec::from_iter(players.iter().map(|standing| standing.player));
        let mut tables = Vec::new();
        while let [first, ref others @ ..] = left[..]
            && !others.is_empty()
        {
            let crowded =
                self.largest_club(left.iter().copied()).filter(|&(_, size)| 2 * size >= left.len());
            let fits = |&other: &PlayerId| {
                let has_member = |(club, _)| {
                    [first, other].iter().any(|player| self.clubs.get(player) == Some(&club))
                };
                !self.are_clubmates(first, other) && crowded.is_none_or(has_member)
            };
            let second = left.remove(1 + others.iter().position(fits).unwrap_or(0));
            tables.push(Seating(left.remove(0), Some(second)));
        }
        tables
    }

    /// The players, and then `None` for the bye if they are odd.
    fn with_bye(&self, players: impl Iterator<Item = PlayerId>) -> Vec<Option<PlayerId>> {
        players.map(Some).chain((!self.due_a_bye.is_empty()).then_some(None)).collect()
    }

    /// Whether two of [`Self::with_bye`] may be paired.
    fn may_meet(&self, one: Option<PlayerId>, other: Option<PlayerId>) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => !self.have_met(one, other),
            _ => one.or(other).is_some_and(|player| self.due_a_bye.contains(&player)),
        }
    }

    /// `tables`, or others if those would force a rematch within `later_rounds`.
    fn avoiding_forced_rematches(&self, tables: Vec<Seating>, later_rounds: usize) -> Vec<Seating> {
        let order = self.with_bye(self.shuffled().iter().map(|standing| standing.player));
        let has_rematch = tables.iter().any(|table| !self.may_meet(Some(table.0), table.1));
        if self.tournament.version < 2 || order.len() > lookahead::MAX_PLAYERS || has_rematch {
            return tables;
        }
        let index = |player| order.iter().position(|&other| other == player);
        let preferred = Vec::from_iter(
            tables.iter().filter_map(|table| index(Some(table.0)).zip(index(table.1))),
        );
        let may_meet = |a: usize, b: usize| self.may_meet(order[a], order[b]);
        let better = lookahead::better_pairs(
            &preferred,
            &may_meet,
            !self.due_a_bye.is_empty(),
            later_rounds,
        );
        better.map_or(tables, |pairs| seatings(&order, pairs))
    }

    /// This round of a round robin, by the circle method: one place stays, and the others go round. It is
    /// `None` if a player's coming or going has made that a rematch.
    fn round_robin(&self) -> Option<Vec<Seating>> {
        if !self.tournament.settings.added.round_robin {
            return None;
        }
        let mut players = Vec::from_iter(self.playing.iter().map(|standing| standing.player));
        players.sort_by_cached_key(|&player| self.tournament.tie_break_hash(player));
        let order = self.with_bye(players.into_iter());
        let circle = order.len().checked_sub(1)?;
        let turn = self.tournament.rounds.len().checked_rem(circle)?;
        let across = (1..order.len() / 2)
            .map(|step| ((turn + step) % circle, (turn + circle - step) % circle));
        let pairs = Vec::from_iter(across.chain([(turn, circle)]));
        pairs
            .iter()
            .all(|&(a, b)| self.may_meet(order[a], order[b]))
            .then(|| seatings(&order, pairs))
    }
}

/// The tables for pairs of indexes into `order`, by their earlier index and with the bye last.
fn seatings(order: &[Option<PlayerId>], pairs: Vec<(usize, usize)>) -> Vec<Seating> {
    let mut pairs = Vec::from_iter(pairs.into_iter().map(|(a, b)| (a.min(b), a.max(b))));
    pairs.sort_by_key(|&(a, b)| (order[b].is_none(), a));
    pairs.into_iter().filter_map(|(a, b)| Some(Seating(order[a]?, order[b]))).collect()
}
