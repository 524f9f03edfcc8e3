//! Seeded choices for simulated play.

/// The default, which `next` uses, always takes the first choice.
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

    /// From 0 up to, but not including, `n`; 0 if there is no such number.
    pub(crate) fn below(&mut self, n: usize) -> usize {
        self.rng.as_mut().filter(|_| n > 0).map_or(0, |rng| rng.u64(..n as u64) as usize)
    }

    /// Never, for people.
    pub(crate) fn one_in(&mut self, n: usize) -> bool {
        self.below(n) + 1 == n
    }

    /// Always, for people: it is for options that would cut a simulated game short.
    pub(crate) fn seldom(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 0..items.len() {
            items.swap(at, at + self.below(items.len() - at));
        }
    }
}
