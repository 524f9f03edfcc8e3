//! Keeps a Swiss round from forcing a rematch in a later one. That can happen only in a small field:
//! six players who have been paired across two groups of three can no longer all meet someone new.

/// The largest field that is searched, the bye included.
pub(super) const MAX_PLAYERS: usize = u64::BITS as usize;
/// A search gives up after this many steps. It counts steps and not time, so every device draws the same.
const MAX_STEPS: usize = 200_000;

/// A set of players, as one bit for each index.
type Players = u64;
type Pair = (usize, usize);

/// Gives other pairs than `preferred`, if only those leave `later_rounds` more rounds free of rematches.
/// If no pairs do, it keeps as many rounds free as it can. The indexes are in rank order, and their
/// number is even. With `has_bye`, the last stands for the bye.
pub(super) fn better_pairs(
    preferred: &[Pair],
    may_meet: &dyn Fn(usize, usize) -> bool,
    has_bye: bool,
    later_rounds: usize,
) -> Option<Vec<Pair>> {
    let players = 2 * preferred.len();
    let opponents_of =
        |a| (0..players).filter(|&b| a != b && may_meet(a, b)).fold(0, |set, b| set | 1 << b);
    let opponents: Vec<Players> = (0..players).map(opponents_of).collect();
    let fewest = opponents.iter().map(|set| set.count_ones() as usize).min()?;
    let everyone = Players::MAX >> (MAX_PLAYERS - players);
    let search = || Search {
        opponents: opponents.clone(),
        everyone,
        has_bye,
        steps: 0,
        first_round: Vec::new(),
    };
    for later in (1..=later_rounds.min(fewest.saturating_sub(1))).rev() {
        // By Dirac's theorem, a round can be paired while each player may still meet half of the field.
        if fewest - later >= players / 2 {
            return None;
        }
        let mut with_preferred = search();
        preferred.iter().for_each(|&pair| with_preferred.toggle(pair));
        if with_preferred.can_pair(0, later) {
            return None;
        }
        let mut afresh = search();
        if afresh.pair_first_round(everyone, later) {
            return Some(afresh.first_round);
        }
    }
    None
}

/// A depth-first search for rounds without a rematch.
struct Search {
    /// Whom each player may still meet.
    opponents: Vec<Players>,
    everyone: Players,
    has_bye: bool,
    steps: usize,
    first_round: Vec<Pair>,
}

fn members(set: Players) -> impl DoubleEndedIterator<Item = usize> {
    (0..MAX_PLAYERS).filter(move |index| set >> index & 1 == 1)
}

fn without(set: Players, (a, b): Pair) -> Players {
    set & !(1 << a | 1 << b)
}

impl Search {
    /// Marks two players as having met, or takes that mark away again.
    fn toggle(&mut self, (a, b): Pair) {
        self.opponents[a] ^= 1 << b;
        self.opponents[b] ^= 1 << a;
    }

    /// Seats the `unseated` so that `later` rounds can follow. The bye chooses first, and then each player
    /// from the top. Each takes the nearest opponent in rank who works.
    fn pair_first_round(&mut self, unseated: Players, later: usize) -> bool {
        let bye = members(self.everyone)
            .next_back()
            .filter(|_| self.has_bye && unseated == self.everyone);
        let Some(player) = bye.or(members(unseated).next()) else { return self.can_pair(0, later) };
        let mut candidates = Vec::from_iter(members(self.opponents[player] & unseated));
        candidates.sort_by_key(|opponent| opponent.abs_diff(player));
        candidates.into_iter().any(|opponent| {
            let pair = (player.min(opponent), player.max(opponent));
            let works = self
                .try_with(pair, |search| search.pair_first_round(without(unseated, pair), later));
            self.first_round.extend(works.then_some(pair));
            works
        })
    }

    /// Whether the `unseated` can be seated, and then `later` whole rounds.
    fn can_pair(&mut self, unseated: Players, later: usize) -> bool {
        let choices = |player: usize| self.opponents[player] & unseated;
        let Some(player) = members(unseated).min_by_key(|&player| choices(player).count_ones())
        else {
            return later == 0 || self.can_pair(self.everyone, later - 1);
        };
        members(choices(player)).any(|opponent| {
            let pair = (player, opponent);
            self.try_with(pair, |search| search.can_pair(without(unseated, pair), later))
        })
    }

    fn try_with(&mut self, pair: Pair, go_on: impl FnOnce(&mut Self) -> bool) -> bool {
        self.steps += 1;
        self.toggle(pair);
        let works = self.steps <= MAX_STEPS && go_on(self);
        self.toggle(pair);
        works
    }
}
