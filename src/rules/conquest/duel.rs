//! Assaults and space battles: what goes in, and what comes out.

use super::{
    Effect, Phase, Side, Transition, Violation,
    action::{Damage, DuelResult},
    effect::PaymentReason,
    state::{Assault, Loadout, OwnedDeck, Victory},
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
        self.push(Effect::Phase(Phase::Defend(Assault {
            event,
            planet,
            map: map.clone(),
            loadout,
            in_space,
        })));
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
                self.push(Effect::Phase(Phase::Duel(
                    assault.clone(),
                    self.check_loadout(side, deck, card)?,
                )));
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
        if !seat.decks_in_play().any(|own| own == deck) {
            return Err(Violation::DeckNotInPlay { side, deck: deck.clone() });
        }
        match card {
            Some(card) if !seat.cards.contains(card) => {
                Err(Violation::CardNotHeld { side, card: card.clone() })
            }
            _ => Ok(Loadout { deck: deck.clone(), card: card.cloned() }),
        }
    }

    pub(super) fn end_duel(&mut self, outcome: &DuelResult) -> Result<(), Violation> {
        let (Phase::Duel(assault, _), Some(duellists)) = (&self.phase, self.duellists()) else {
            return Err(Violation::NotNow);
        };
        let assault = assault.clone();
        let duellists =
            duellists.map(|(side, loadout, squad)| (side, loadout.card.clone(), squad.clone()));
        let winner = self.side_of(outcome.winner)?;
        if let Some(stranger) = outcome
            .damage
            .iter()
            .find(|hit| duellists.iter().all(|(.., squad)| squad.deck != hit.deck))
        {
            return Err(Violation::NotInDuel(stranger.character.clone()));
        }
        if let Some(card) = outcome
            .played
            .iter()
            .find(|card| duellists.iter().all(|(_, own, _)| own.as_ref() != Some(card)))
        {
            return Err(Violation::CardNotChosen(card.clone()));
        }
        // Two reports of a surrender agree whatever count of turns each gives.
        self.push(Effect::DuelWon { side: winner, by_surrender: outcome.surrender.is_some() });
        let mut fallen = Vec::new();
        for (side, card, squad) in duellists {
            self.apply_damage(side, &squad, &outcome.damage)?;
            let stands = |name| {
                self.seat(side)
                    .squad(&squad.deck)
                    .and_then(|now| now.character(name))
                    .is_some_and(|f| f.hit_points_left() > 0)
            };
            if !squad.vital_characters().any(|character| stands(&character.name)) {
                fallen.push(side);
            }
            if let Some(card) = card.filter(|card| outcome.played.contains(card)) {
                self.push(Effect::CardReturned { side, card });
            }
        }
        self.check_defeat(winner, &fallen, outcome.surrender)?;
        self.pay_out(winner, &assault.planet);
        self.settle_ground(winner, &assault);
        self.continue_after_duel(winner);
        Ok(())
    }

    /// Damage is persistent: it may fall, but the destroyed stay destroyed.
    fn apply_damage(
        &mut self,
        side: Side,
        squad: &OwnedDeck,
        damage: &[Damage],
    ) -> Result<(), Violation> {
        let hits = || damage.iter().filter(|hit| hit.deck == squad.deck);
        if let Some(stranger) = hits().find(|hit| squad.character(&hit.character).is_none()) {
            return Err(Violation::NotInDuel(stranger.character.clone()));
        }
        for character in &squad.characters {
            let mut own = hits().filter(|hit| hit.character == character.name);
            let Some(hit) = own.next() else { continue };
            if own.any(|again| again != hit) {
                return Err(Violation::NamedTwice(hit.clone()));
            } else if hit.total > character.hit_points {
                return Err(Violation::TooMuchDamage {
                    hit: hit.clone(),
                    hit_points: character.hit_points,
                });
            } else if hit.total != character.damage && character.hit_points_left() == 0 {
                return Err(Violation::StaysDestroyed(hit.clone()));
            } else if hit.total != character.damage {
                self.push(Effect::Damaged { side, damage: hit.clone() });
            }
        }
        if !self.seat(side).decks_in_play().any(|deck| *deck == squad.deck) {
            self.push(Effect::DeckLost { side, deck: squad.deck.clone() });
        }
        Ok(())
    }

    /// A duel is lost by falling, or by a surrender to a side that has not fallen.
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

    fn settle_ground(&mut self, winner: Side, assault: &Assault) {
        let planet = assault.planet.clone();
        if assault.in_space || winner != self.mover {
            self.push(Effect::Fleet { side: winner.other(), to: None });
        } else if self.settings.permanent_control && self.owner(&planet).is_some() {
            self.push(Effect::ControlKept { planet });
        } else {
            self.push(Effect::Control { planet, side: Some(winner) });
        }
    }

    /// The loser's decks are counted first, so the duel's winner wins if both have none.
    fn continue_after_duel(&mut self, winner: Side) {
        let loser = winner.other();
        if let Some(beaten) = [loser, winner]
            .into_iter()
            .find(|&side| self.seat(side).decks_in_play().next().is_none())
        {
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
