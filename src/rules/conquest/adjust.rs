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
            // Any other change could invalidate a battle that is under way.
            _ if !matches!(self.phase, Phase::Setup | Phase::Move { .. }) => {
                return Err(Violation::AdjustsMidTurn);
            }
            Change::Damage(damage) => return self.set_damage(side, damage),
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

    /// Sets a character's damage. Unlike a duel's result, this may bring back a destroyed one.
    fn set_damage(&mut self, side: Side, damage: &Damage) -> Result<(), Violation> {
        let deck = self.seat(side).deck(&damage.deck);
        let Some(character) = deck.and_then(|deck| deck.character(&damage.character)) else {
            return Err(Violation::NotTheirs(side, damage.character.clone()));
        };
        let hit_points = character.hit_points;
        if damage.total > hit_points {
            return Err(Violation::TooMuchDamage { damage: damage.clone(), hit_points });
        }
        if damage.total != character.damage {
            self.push(Effect::Damaged { side, damage: damage.clone() });
            self.note_if_lost(side, &damage.deck);
        }
        Ok(())
    }
}
