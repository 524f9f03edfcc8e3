//! Buying bonus cards and decks.

use super::{Draft, Effect, Illegal, Phase, Side, effect::Why};
use crate::text::Name;

impl Draft {
    pub(super) fn buy_card(&mut self, side: Side, card: &Name) -> Result<(), Illegal> {
        self.check_shop_is_open(side)?;
        let price = self.settings.card(card).ok_or_else(|| Illegal::Unknown(card.clone()))?.price;
        if let Some(holder) = self.card_holder(card) {
            return Err(Illegal::CardTaken { holder, card: card.clone() });
        }
        self.spend(side, price, card)?;
        self.push(Effect::CardGained { side, card: card.clone() });
        Ok(())
    }

    pub(super) fn buy_deck(&mut self, side: Side, deck: &Name) -> Result<(), Illegal> {
        self.check_shop_is_open(side)?;
        self.open_deck(side, deck)?;
        self.spend(side, self.settings.deck_price, deck)?;
        self.push(Effect::DeckGained { side, deck: deck.clone() });
        Ok(())
    }

    pub(super) fn declare_ready(&mut self, side: Side) -> Result<(), Illegal> {
        match self.phase {
            Phase::Move { .. } if side == self.mover => return Err(Illegal::MoverIsReady),
            Phase::Move { ready: false } => self.push(Effect::Phase(Phase::Move { ready: true })),
            Phase::Move { ready: true } => {}
            _ => return Err(Illegal::NotNow),
        }
        Ok(())
    }

    /// Either player may buy until the mover has moved.
    fn check_shop_is_open(&self, side: Side) -> Result<(), Illegal> {
        match self.phase {
            Phase::Setup => Err(Illegal::NotNow),
            Phase::Move { ready: true } if side != self.mover => Err(Illegal::SaidReady(side)),
            Phase::Move { .. } => Ok(()),
            _ => Err(Illegal::ShopClosed),
        }
    }

    fn spend(&mut self, side: Side, price: u32, item: &Name) -> Result<(), Illegal> {
        if self.seat(side).credits < price.into() {
            return Err(Illegal::CannotAfford { side, item: item.clone(), price });
        }
        self.pay(side, -i64::from(price), Why::Bought(item.clone()));
        Ok(())
    }
}
