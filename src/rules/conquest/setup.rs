//! Factions, starting decks, and who goes first.

use super::{Draft, Effect, Illegal, Phase, Side, effect::Why};
use crate::{
    event::{Actor, PlayerId},
    text::Name,
};

impl Draft {
    pub(super) fn enlist(
        &mut self,
        actor: Actor,
        faction: &Name,
        decks: &[Name],
    ) -> Result<(), Illegal> {
        let Actor::Player(player) = actor else { return Err(Illegal::PlayersOnly) };
        if let Ok(side) = self.side_of(player) {
            return Err(Illegal::AlreadyEnlisted(side));
        }
        let start = Side::BOTH
            .into_iter()
            .zip(self.settings.starts())
            .find(|(_, (name, _))| *name == faction);
        let (side, home) = start
            .map(|(side, (_, home))| (side, home.clone()))
            .ok_or(Illegal::Unknown(faction.clone()))?;
        if self.seat(side).player.is_some() {
            return Err(Illegal::FactionTaken(side));
        }
        let is_repeated = |at: usize| decks[..at].contains(&decks[at]);
        if decks.len() != self.settings.starting_decks as usize || (0..decks.len()).any(is_repeated)
        {
            return Err(Illegal::DeckCount(side));
        }
        self.push(Effect::Enlisted { side, player });
        for deck in decks {
            self.open_deck(side, deck)?;
            self.push(Effect::DeckGained { side, deck: deck.clone() });
        }
        self.pay(side, self.settings.starting_credits.into(), Why::Start);
        self.push(Effect::Fleet { side, to: Some(home.clone()) });
        self.push(Effect::Control { planet: home, side: Some(side) });
        Ok(())
    }

    pub(super) fn choose_first(&mut self, player: PlayerId) -> Result<(), Illegal> {
        if self.phase != Phase::Setup || self.seats.iter().any(|seat| seat.player.is_none()) {
            return Err(Illegal::NotNow);
        }
        self.push(Effect::Turn { round: 1, turn: 1, mover: self.side_of(player)? });
        Ok(())
    }
}
