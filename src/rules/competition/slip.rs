//! A result as a paper slip has it.

/// One table's result. A seat is 0 or 1, in the order of the pairing.
#[derive(Clone, Copy)]
pub(crate) struct PaperSlip {
    pub(crate) table: u16,
    pub(crate) scores: [u16; 2],
    pub(crate) ending: SlipEnding,
    /// The winner's seat, where neither the scores nor the ending decide.
    pub(crate) winner: Option<usize>,
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SlipEnding {
    Played,
    /// The player in this seat conceded.
    Conceded(usize),
    /// The player in this seat lost every ship.
    WipedOut(usize),
    BothWipedOut,
    /// The player in this seat did not come.
    NoShow(usize),
    DoubleLoss,
}

impl SlipEnding {
    /// The seat of the player who wins by this ending, whatever the scores.
    pub(crate) fn winner(self) -> Option<usize> {
        match self {
            Self::Conceded(loser) | Self::WipedOut(loser) | Self::NoShow(loser) => Some(1 - loser),
            Self::Played | Self::BothWipedOut | Self::DoubleLoss => None,
        }
    }

    pub(crate) fn has_scores(self) -> bool {
        !matches!(self, Self::NoShow(_) | Self::DoubleLoss)
    }
}
