//! Assaults and space battles: the decks that fight, and the result.

use super::{
    Effect, Phase, Side, Transition, Violation,
    action::{Damage, DuelResult},
    effect::PaymentReason,
    state::{Assault, Character, Duellist, Loadout, OwnedDeck, Victory},
};
use crate::{event::EventId, text::Name};

impl Transition {
    pub(super) fn assault(
        &mut self,
        side: Side,
        map: &Name,
        deck: &Name,
        card: Option<&Name>,
        event: EventId,
    ) -> Result<(), Violation> {
        let (Phase::Arrived, Some(planet)) = (&self.phase, self.seat(side).fleet.clone()) else {
            return Err(Violation::NotNow);
        };
        self.check_is_mover(side)?;
        let in_space = self.fleets_meet();
        let takes_any_map = self.settings.any_era && !in_space;
        if !takes_any_map && !self.maps().contains(map) {
            return Err(Violation::WrongMap(map.clone()));
        }
        let loadout = self.check_loadout(side, deck, card)?;
        let assault = Assault { event, planet, map: map.clone(), loadout, in_space };
        self.push(Effect::Phase(Phase::Defend(assault)));
        Ok(())
    }

    pub(super) fn defend(
        &mut self,
        side: Side,
        deck: &Name,
        card: Option<&Name>,
    ) -> Result<(), Violation> {
        match &self.phase {
            Phase::Defend(assault) if side != self.mover => {
                let loadout = self.check_loadout(side, deck, card)?;
                self.push(Effect::Phase(Phase::Duel(assault.clone(), loadout)));
                Ok(())
            }
            _ => Err(Violation::NotNow),
        }
    }

    fn check_loadout(
        &self,
        side: Side,
        deck: &Name,
        card: Option<&Name>,
    ) -> Result<Loadout, Violation> {
        let seat = self.seat(side);
        if !seat.decks_in_play().any(|in_play| in_play == deck) {
            return Err(Violation::DeckNotInPlay { side, deck: deck.clone() });
        }
        match card {
            Some(card) if !seat.cards.contains(card) => {
                Err(Violation::CardNotHeld { side, card: card.clone() })
            }
            _ => Ok(Loadout { deck: deck.clone(), card: card.cloned() }),
        }
    }

    pub(super) fn end_duel(&mut self, result: &DuelResult) -> Result<(), Violation> {
        let (Phase::Duel(assault, _), Some(duellists)) = (&self.phase, self.duellists()) else {
            return Err(Violation::NotNow);
        };
        let assault = assault.clone();
        let winner = self.side_of(result.winner)?;
        let is_fighting =
            |deck: &Name| duellists.iter().any(|duellist| duellist.deck.name == *deck);
        if let Some(damage) = result.damage.iter().find(|damage| !is_fighting(&damage.deck)) {
            return Err(Violation::NotInDuel(damage.character.clone()));
        }
        let is_chosen = |card| duellists.iter().any(|duellist| duellist.card == Some(card));
        if let Some(card) = result.played.iter().find(|card| !is_chosen(card)) {
            return Err(Violation::CardNotChosen(card.clone()));
        }
        let before =
            duellists.map(|Duellist { side, deck, card }| (side, deck.clone(), card.cloned()));
        // Two reports of a surrender agree whatever count of turns each gives.
        self.push(Effect::DuelWon { side: winner, by_surrender: result.surrender.is_some() });
        let mut fallen = Vec::new();
        for (side, deck, card) in before {
            self.apply_damage(side, &deck, &result.damage)?;
            let after = self.seat(side).deck(&deck.name);
            let survives = |vital: &Character| {
                let character = after.and_then(|deck| deck.character(&vital.name));
                character.is_some_and(|character| character.hit_points_left() > 0)
            };
            if !deck.vital_characters().any(survives) {
                fallen.push(side);
            }
            if let Some(card) = card.filter(|card| result.played.contains(card)) {
                self.push(Effect::CardReturned { side, card });
            }
        }
        self.check_defeat(winner, &fallen, result.surrender)?;
        self.pay_out(winner, &assault.planet);
        self.take_planet_or_fleet(winner, &assault);
        self.continue_after_duel(winner);
        Ok(())
    }

    /// Sets a deck's damage to the reported totals. A total may fall, but a destroyed character
    /// stays so.
    fn apply_damage(
        &mut self,
        side: Side,
        deck: &OwnedDeck,
        totals: &[Damage],
    ) -> Result<(), Violation> {
        let totals = || totals.iter().filter(|damage| damage.deck == deck.name);
        if let Some(damage) = totals().find(|damage| deck.character(&damage.character).is_none()) {
            return Err(Violation::NotInDuel(damage.character.clone()));
        }
        for character in &deck.characters {
            let mut given = totals().filter(|damage| damage.character == character.name);
            let Some(damage) = given.next() else { continue };
            let hit_points = character.hit_points;
            if given.any(|again| again != damage) {
                return Err(Violation::NamedTwice(damage.clone()));
            } else if damage.total > hit_points {
                return Err(Violation::TooMuchDamage { damage: damage.clone(), hit_points });
            } else if damage.total != character.damage && character.hit_points_left() == 0 {
                return Err(Violation::StaysDestroyed(damage.clone()));
            } else if damage.total != character.damage {
                self.push(Effect::Damaged { side, damage: damage.clone() });
            }
        }
        self.note_if_lost(side, &deck.name);
        Ok(())
    }

    pub(super) fn note_if_lost(&mut self, side: Side, deck: &Name) {
        if !self.seat(side).decks_in_play().any(|in_play| in_play == deck) {
            self.push(Effect::DeckLost { side, deck: deck.clone() });
        }
    }

    /// Checks that the loser has fallen, or has surrendered to a side that has not.
    fn check_defeat(
        &self,
        winner: Side,
        fallen: &[Side],
        surrender: Option<u32>,
    ) -> Result<(), Violation> {
        match surrender {
            Some(turns) if turns < self.settings.surrender_turns => {
                Err(Violation::EarlySurrender { turns })
            }
            _ if fallen.contains(&winner.other()) => Ok(()),
            _ if fallen.contains(&winner) => Err(Violation::WinnerFell(winner)),
            Some(_) => Ok(()),
            None => Err(Violation::LoserStands(winner.other())),
        }
    }

    fn pay_out(&mut self, winner: Side, planet: &Name) {
        let consolation = match self.settings.loss_penalty {
            Some(penalty) => -i64::from(penalty),
            None => self.settings.loss_credits.into(),
        };
        self.pay(winner, self.settings.win_credits.into(), PaymentReason::Won(planet.clone()));
        self.pay(winner.other(), consolation, PaymentReason::Lost(planet.clone()));
    }

    /// Destroys the loser's fleet, or gives the planet to an attacker who won.
    fn take_planet_or_fleet(&mut self, winner: Side, assault: &Assault) {
        let planet = assault.planet.clone();
        if assault.in_space || winner != self.mover {
            self.push(Effect::Fleet { side: winner.other(), to: None });
        } else if self.settings.permanent_control && self.owner(&planet).is_some() {
            self.push(Effect::ControlKept { planet });
        } else {
            self.push(Effect::Control { planet, side: Some(winner) });
        }
    }

    /// Ends the game or the turn, or waits for a destroyed fleet to be placed. If neither side has
    /// a deck left, the duel's winner wins the game.
    fn continue_after_duel(&mut self, winner: Side) {
        let loser = winner.other();
        let has_no_deck = |&side: &Side| self.seat(side).decks_in_play().next().is_none();
        if let Some(beaten) = [loser, winner].into_iter().find(has_no_deck) {
            self.push(Effect::Phase(Phase::Over { winner: beaten.other(), by: Victory::Decks }));
        } else if self.seat(loser).fleet.is_some() {
            self.end_turn();
        } else if self.respawn_planets(loser).is_empty() {
            self.push(Effect::Phase(Phase::Over { winner, by: Victory::Fleet }));
        } else {
            self.push(Effect::Phase(Phase::Respawn(loser)));
        }
    }
}
