//! Who is first, and the objective.

use super::{
    Battle, Format, News, Order, OrderKind, Side, Stage, Transition, Violation, battle::Flip,
    order::Commitment,
};
use crate::{
    event::{Actor, Digest, PlayerId, Secrets},
    rules::armada::fleet::Objective,
};

/// The hash that commits a player to a secret. It covers the player, so that copying the
/// opponent's gains nothing.
fn hash_secret(player: PlayerId, secret: &Digest) -> Digest {
    Digest::of(&[b"warlog flip", &player.0, &secret.0])
}

impl Commitment {
    fn is_to(&self, player: PlayerId, secret: &Digest) -> bool {
        self.hash == hash_secret(player, secret)
    }
}

impl Transition {
    fn check_needs_coin(&self) -> Result<(), Violation> {
        match (self.stage, self.chooser) {
            (Stage::Coin, _) => Ok(()),
            (Stage::Initiative, Some(side)) if self.cost(side) < self.cost(side.other()) => {
                Err(Violation::NoTie { cheaper: side })
            }
            _ => Err(Violation::NotNow),
        }
    }

    pub(super) fn toss_coin(&mut self, winner: PlayerId) -> Result<(), Violation> {
        self.check_needs_coin()?;
        self.win_toss(self.side_of_player(winner)?);
        Ok(())
    }

    fn win_toss(&mut self, side: Side) {
        self.news.push(News::WonToss(side));
        self.chooser = Some(side);
        self.stage = Stage::Initiative;
        self.next_turn();
    }

    pub(super) fn commit(&mut self, commitment: Option<Commitment>) -> Result<(), Violation> {
        self.check_needs_coin()?;
        let side = self.acting_admiral()?;
        let (None, Some(commitment)) = (self.flips[side], commitment) else {
            return Err(Violation::NotNow);
        };
        self.flips[side] = Some(Flip { event: self.event, commitment, secret: None });
        self.news.push(News::Committed(side));
        if self.flips.iter().all(Option::is_some) {
            self.next_turn();
        }
        Ok(())
    }

    pub(super) fn reveal(&mut self, secret: Option<Digest>) -> Result<(), Violation> {
        self.check_needs_coin()?;
        let side = self.acting_admiral()?;
        let (Some(flip @ Flip { secret: None, .. }), Some(opposing)) =
            (self.flips[side], self.flips[side.other()])
        else {
            return Err(Violation::NotNow);
        };
        let secret = secret
            .filter(|secret| flip.commitment.is_to(self.admirals()[side], secret))
            .ok_or(Violation::FalseReveal)?;
        self.flips[side] = Some(Flip { secret: Some(secret), ..flip });
        self.news.push(News::Revealed(side));
        if let Some(other) = opposing.secret {
            self.win_toss(if (secret.0[0] ^ other.0[0]) & 1 == 0 { Side::A } else { Side::B });
        }
        Ok(())
    }

    pub(super) fn choose_first(&mut self, player: PlayerId) -> Result<(), Violation> {
        let (Stage::Initiative, Some(chooser)) = (self.stage, self.chooser) else {
            return Err(Violation::NotNow);
        };
        if self.acting_side()? != chooser {
            return Err(Violation::NotTheChooser { chooser });
        }
        self.acting_admiral()?;
        self.take_initiative(self.side_of_player(player)?);
        Ok(())
    }

    pub(super) fn declare(&mut self) -> Result<(), Violation> {
        self.check_stage(Stage::Declaration)?;
        self.take_initiative(self.acting_admiral()?);
        Ok(())
    }

    fn take_initiative(&mut self, first: Side) {
        self.give_initiative(first);
        self.news.push(News::BecameFirst(first));
        for side in Side::BOTH {
            if let tokens @ 1.. = self.totals[side].pass_tokens {
                self.news.push(News::GotPassTokens(side, tokens));
            }
        }
    }

    pub(super) fn choose_objective(&mut self, objective: &Objective) -> Result<(), Violation> {
        if self.format == Format::AllOut {
            return Err(Violation::ObjectiveInAllOut);
        }
        self.check_stage(Stage::Objective)?;
        if self.acting_side()? != self.first_side() {
            return Err(Violation::FirstPlayerChooses);
        }
        self.acting_admiral()?;
        let offered = self.offered_objectives();
        if !offered.is_empty() && !offered.contains(objective) {
            return Err(Violation::NotOffered(objective.name.clone()));
        }
        self.news.push(News::ChoseObjective(objective.name.clone()));
        self.objective = Some(objective.clone());
        self.enter(Stage::Obstacles);
        Ok(())
    }
}

impl Battle {
    /// Makes `first` the first player. A campaign calls this, as its own rules say who that is.
    pub(crate) fn give_initiative(&mut self, first: Side) {
        self.first = Some(first);
        self.tie_winner = Some(first.other());
        if self.format == Format::AllOut {
            return self.enter(Stage::Obstacles);
        }
        if self.rules.pass_tokens {
            let ships = Side::BOTH
                .map(|side| self.pieces_of(side).filter(|&piece| self.is_ship(piece)).count());
            for side in Side::BOTH {
                self.totals[side].pass_tokens =
                    ships[side.other()].saturating_sub(ships[side] + usize::from(side == first));
            }
        }
        self.enter(Stage::Objective);
    }

    /// The objectives to choose from: the second player's, or for a team its Grand Admiral's.
    pub(super) fn offered_objectives(&self) -> &[Objective] {
        &self.admiral(self.first_side().other()).fleet.objectives
    }

    pub(super) fn has_revealed(&self, side: Side) -> bool {
        self.flips[side].is_some_and(|flip| flip.secret.is_some())
    }

    /// Fills in a flip's commitment, or a reveal's secret.
    pub(crate) fn complete(&self, actor: Actor, order: Order, secrets: &Secrets) -> Order {
        let Actor::Player(player) = actor else { return order };
        let kind = match order.kind {
            OrderKind::Flip(None) => {
                let nonce = secrets.fresh_secret(&player.0);
                let hash = hash_secret(player, &secrets.stable_secret(&nonce.0));
                OrderKind::Flip(Some(Commitment { nonce, hash }))
            }
            OrderKind::Reveal(None) => OrderKind::Reveal(self.committed_secret(player, secrets)),
            other => other,
        };
        Order { kind, ..order }
    }

    /// The secret that `player` committed to, if this device made it. One that does not match is
    /// never given, because it could be another game's.
    fn committed_secret(&self, player: PlayerId, secrets: &Secrets) -> Option<Digest> {
        let commitment = self.flips[self.side_of(player)?]?.commitment;
        let secret = secrets.stable_secret(&commitment.nonce.0);
        commitment.is_to(player, &secret).then_some(secret)
    }
}
