//! Buying bonus cards and decks.

use super::{Effect, Phase, Side, Transition, Violation, effect::PaymentReason};
use crate::text::Name;

impl Transition {
    pub(super) fn buy_card(&mut self, side: Side, card: &Name) -> Result<(), Violation> {
        self.check_shop_is_open(side)?;
        let price = self.settings.card(card).ok_or_else(|| Violation::Unknown(card.clone()))?.price;
        if let Some(holder) = self.card_holder(card) {
            return Err(Violation::CardTaken { holder, card: card.clone() });
        }
        self.spend(side, price, card)?;
        self.push(Effect::CardGained { side, card: card.clone() });
        Ok(())
    }

    pub(super) fn buy_deck(&mut self, side: Side, deck: &Name) -> Result<(), Violation> {
        self.check_shop_is_open(side)?;
        self.check_available(side, deck)?;
        self.spend(side, self.settings.deck_price, deck)?;
        self.push(Effect::DeckGained { side, deck: deck.clone() });
        Ok(())
    }

    pub(super) fn declare_ready(&mut self, side: Side) -> Result<(), Violation> {
        match self.phase {
            Phase::Move { .. } if side == self.mover => return Err(Violation::MoverIsReady),
            Phase::Move { ready: false } => self.push(Effect::Phase(Phase::Move { ready: true })),
            Phase::Move { ready: true } => {}
            _ => return Err(Violation::NotNow),
        }
        Ok(())
    }

    /// Either player may buy until the mover has moved.
    fn check_shop_is_open(&self, side: Side) -> Result<(), Violation> {
        match self.phase {
            Phase::Setup => Err(Violation::NotNow),
            Phase::Move { ready: true } if side != self.mover => Err(Violation::SaidReady(side)),
            Phase::Move { .. } => Ok(()),
            _ => Err(Violation::ShopClosed),
        }
    }

    fn spend(&mut self, side: Side, price: u32, item: &Name) -> Result<(), Violation> {
        if self.seat(side).credits < price.into() {
            return Err(Violation::CannotAfford { side, item: item.clone(), price });
        }
        self.pay(side, -i64::from(price), PaymentReason::Bought(item.clone()));
        Ok(())
    }
}
