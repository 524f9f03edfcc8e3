//! What the forms offer for each parameter.

use super::{Conquest, Side, state::Duellist, verbs::*};
use crate::{
    history::Roster,
    rules::{Amount, Prompt, Question},
};

pub(super) fn prompt(game: &Conquest, question: &Question, roster: &Roster) -> Option<Prompt> {
    let settings = &game.settings;
    let side = game.acting_side(question.actor).ok();
    let vacant = Side::BOTH.into_iter().filter(|&side| game.seat(side).player.is_none());
    let duellists = game.duellists().into_iter().flatten();
    let cards_for_sale = game.cards_for_sale().map(|card| &card.name);
    Some(match question.param {
        FACTION => Prompt::choices(vacant.map(|side| &game.seat(side).faction)),
        STARTING_DECKS => Prompt::choices(vacant.flat_map(|side| game.available_decks(side))),
        FIRST_PLAYER | PLAYER | WINNER => {
            Prompt::choices(game.seats.iter().filter_map(|seat| Some(roster.name(seat.player?))))
        }
        WARE => Prompt::choices(cards_for_sale.chain(game.available_decks(side?))),
        PLANET if question.verb == RESPAWN => Prompt::choices(game.respawn_planets(side?)),
        PLANET if side == Some(game.mover) => Prompt::choices(game.destinations()),
        MAP if !settings.any_era => Prompt::choices(game.maps()),
        DECK => Prompt::choices(game.seat(side?).decks_in_play()),
        CARD => Prompt::choices(&game.seat(side?).cards),
        PLAYED => Prompt::choices(duellists.filter_map(|duellist| duellist.card)),
        DAMAGE => {
            let mut amounts = Vec::new();
            for Duellist { deck, .. } in duellists {
                let living =
                    deck.characters.iter().filter(|character| character.hit_points_left() > 0);
                amounts.extend(living.map(|character| Amount {
                    name: settings.label(&deck.name, &character.name),
                    note: format!("{} of {} so far", character.damage, character.hit_points),
                }));
            }
            Prompt::Amounts(amounts)
        }
        CONTROL | RELEASE | FLEET => {
            Prompt::choices(settings.planets.iter().map(|planet| &planet.name))
        }
        GIVE_CARD => Prompt::choices(cards_for_sale),
        TAKE_CARD => Prompt::choices(game.seats.iter().flat_map(|seat| &seat.cards)),
        _ => return None,
    })
}
