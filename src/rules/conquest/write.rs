//! Writing an action as it would be entered.

use super::{
    Action, Settings,
    action::{Adjustment, Change, Damage},
    verbs::*,
};
use crate::{history::Roster, rules::ActionInput};

pub(super) fn write(settings: &Settings, action: &Action, roster: &Roster) -> ActionInput {
    let amount = |damage: &Damage| {
        format!("{}={}", settings.label(&damage.deck, &damage.character), damage.total)
    };
    let with_change = |input: ActionInput, change: &Change| match change {
        Change::Credits(credits) => input.with(CREDITS, credits),
        Change::Damage(damage) => input.with(SET_DAMAGE, amount(damage)),
        Change::Control(planet) => input.with(CONTROL, planet),
        Change::Release(planet) => input.with(RELEASE, planet),
        Change::Fleet(planet) => input.with(FLEET, planet),
        Change::GiveCard(card) => input.with(GIVE_CARD, card),
        Change::TakeCard(card) => input.with(TAKE_CARD, card),
    };
    match action {
        Action::Enlist { faction, decks } => {
            ENLIST.with(FACTION, faction).with_each(STARTING_DECKS, decks)
        }
        Action::First { player } => FIRST.with(FIRST_PLAYER, roster.name(*player)),
        Action::BuyCard { card } => BUY.with(WARE_KIND, "card").with(WARE, card),
        Action::BuyDeck { deck } => BUY.with(WARE_KIND, "deck").with(WARE, deck),
        Action::Ready => READY.input(),
        Action::Move { planet } => MOVE.with(PLANET, planet),
        Action::EndTurn => END_TURN.input(),
        Action::Assault { map, deck, card } => {
            ASSAULT.with(MAP, map).with(DECK, deck).with_each(CARD, card)
        }
        Action::Defend { deck, card } => DEFEND.with(DECK, deck).with_each(CARD, card),
        Action::Result(result) => RESULT
            .with(WINNER, roster.name(result.winner))
            .with_switch(SURRENDER, result.surrender.is_some())
            .with_each(TURNS, result.surrender)
            .with_each(PLAYED, &result.played)
            .with_each(DAMAGE, result.damage.iter().map(amount)),
        Action::Confirm => CONFIRM.input(),
        Action::Respawn { planet } => RESPAWN.with(PLANET, planet),
        Action::Adjust(Adjustment { player, reason, changes }) => {
            let input = ADJUST.with(PLAYER, roster.name(*player));
            changes.iter().fold(input, with_change).with_each(REASON, reason)
        }
    }
}
