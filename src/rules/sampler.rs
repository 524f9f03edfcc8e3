//! Seeded choices for simulated play.

/// Makes the choices among possible actions. A seeded one chooses at random, for simulations. The
/// default, for people, always takes the first choice.
#[derive(Default)]
pub(crate) struct Sampler {
    rng: Option<fastrand::Rng>,
    lingers: bool,
}

impl Sampler {
    pub(crate) fn seeded(seed: u64) -> Self {
        Self { rng: Some(fastrand::Rng::with_seed(seed)), lingers: false }
    }

    /// Asks the ruleset to keep the game from ending, as far as it can.
    pub(crate) fn lingering(self) -> Self {
        Self { lingers: true, ..self }
    }

    pub(crate) fn may_end(&self) -> bool {
        !self.lingers
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.rng.is_some()
    }

    /// A number from 0 up to, but not including, `n`. It is 0 if `n` is.
    pub(crate) fn below(&mut self, n: usize) -> usize {
        self.rng.as_mut().filter(|_| n > 0).map_or(0, |rng| rng.u64(..n as u64) as usize)
    }

    /// True one time in `n` when simulated, and false for people.
    pub(crate) fn one_in(&mut self, n: usize) -> bool {
        self.below(n) + 1 == n
    }

    /// True one time in `n` when simulated, and always true for people. It is for offers that would
    /// cut a simulated game short.
    pub(crate) fn seldom(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 0..items.len() {
            items.swap(index, index + self.below(items.len() - index));
        }
    }
}
