//! An official's penalties and house rules.

use super::{
    Effect, Phase, Side, Transition, Violation,
    action::{Adjustment, Change, Damage},
    effect::PaymentReason,
};
use crate::{event::Actor, text::Name};

impl Transition {
    pub(super) fn adjust(
        &mut self,
        actor: Actor,
        adjustment: &Adjustment,
    ) -> Result<(), Violation> {
        if actor != Actor::Official {
            return Err(Violation::OfficialsOnly);
        }
        let side = self.side_of(adjustment.player)?;
        self.push(Effect::Adjusted { side, reason: adjustment.reason.clone() });
        for change in &adjustment.changes {
            self.change(side, change)?;
        }
        if self.seat(side).decks_in_play().next().is_none() {
            return Err(Violation::AdjustsLastDeck);
        }
        Ok(())
    }

    fn change(&mut self, side: Side, change: &Change) -> Result<(), Violation> {
        let planet = |name: &Name| {
            self.settings.planet(name).map(|_| name.clone()).ok_or(Violation::Unknown(name.clone()))
        };
        let effect = match change {
            Change::Credits(amount) => {
                self.pay(side, (*amount).into(), PaymentReason::Adjusted);
                return Ok(());
            }
            // The rest would pull the ground from under a battle.
            _ if !matches!(self.phase, Phase::Setup | Phase::Move { .. }) => {
                return Err(Violation::AdjustsMidTurn);
            }
            Change::Damage(hit) => return self.set_damage(side, hit),
            Change::Control(name) if self.owner(name) == Some(side) => return Ok(()),
            Change::Control(name) => Effect::Control { planet: planet(name)?, side: Some(side) },
            Change::Release(name) if self.owner(name) != Some(side) => {
                return Err(Violation::NotTheirs(side, name.clone()));
            }
            Change::Release(name) => Effect::Control { planet: name.clone(), side: None },
            Change::Fleet(name) if self.is_at(side.other(), name) => {
                return Err(Violation::AdjustsOntoEnemy(name.clone()));
            }
            Change::Fleet(name) => Effect::Fleet { side, to: Some(planet(name)?) },
            Change::GiveCard(card) => match self.card_holder(card) {
                Some(holder) => return Err(Violation::CardTaken { holder, card: card.clone() }),
                None if self.settings.card(card).is_none() => {
                    return Err(Violation::Unknown(card.clone()));
                }
                None => Effect::CardGained { side, card: card.clone() },
            },
            Change::TakeCard(card) if self.card_holder(card) != Some(side) => {
                return Err(Violation::NotTheirs(side, card.clone()));
            }
            Change::TakeCard(card) => Effect::CardReturned { side, card: card.clone() },
        };
        self.push(effect);
        Ok(())
    }

    /// Unlike a result, this may bring back the destroyed.
    fn set_damage(&mut self, side: Side, hit: &Damage) -> Result<(), Violation> {
        match self.seat(side).squad(&hit.deck).and_then(|squad| squad.character(&hit.character)) {
            None => Err(Violation::NotTheirs(side, hit.character.clone())),
            Some(character) if hit.total > character.hit_points => {
                Err(Violation::TooMuchDamage { hit: hit.clone(), hit_points: character.hit_points })
            }
            Some(character) if hit.total == character.damage => Ok(()),
            Some(_) => {
                self.push(Effect::Damaged { side, damage: hit.clone() });
                if !self.seat(side).decks_in_play().any(|deck| *deck == hit.deck) {
                    self.push(Effect::DeckLost { side, deck: hit.deck.clone() });
                }
                Ok(())
            }
        }
    }
}
