//! What the forms offer for each argument.

use super::{Conquest, Side};
use crate::{
    history::Roster,
    rules::{Amount, Prompt, Question},
};

pub(super) fn prompt(game: &Conquest, question: &Question, roster: &Roster) -> Option<Prompt> {
    let side = game.acting_side(question.actor).ok();
    let seat = side.map(|side| game.seat(side));
    let duellists = || game.duellists().into_iter().flatten();
    let (settings, mut vacant) = (&game.settings, Side::BOTH.to_vec());
    vacant.retain(|&side| game.seat(side).player.is_none());
    Some(match (question.verb, question.argument) {
        ("enlist", "faction") => {
            Prompt::choices(vacant.iter().map(|&side| &game.seat(side).faction))
        }
        ("enlist", "deck") => {
            Prompt::choices(vacant.iter().flat_map(|&side| game.open_decks(side)))
        }
        ("first" | "adjust", "name") | (_, "winner") => {
            Prompt::choices(game.seats.iter().filter_map(|seat| Some(roster.name(seat.player?))))
        }
        ("buy", "name") => Prompt::choices(
            game.cards_for_sale().map(|card| &card.name).chain(game.open_decks(side?)),
        ),
        ("move", _) if side == Some(game.mover) => Prompt::choices(game.destinations()),
        ("respawn", _) => Prompt::choices(game.havens(side?)),
        (_, "map") if !settings.any_era => Prompt::choices(game.maps()),
        (_, "deck") => Prompt::choices(seat?.decks_in_play()),
        (_, "card") => Prompt::choices(&seat?.cards),
        (_, "played") => {
            Prompt::choices(duellists().filter_map(|(_, force, _)| force.card.as_ref()))
        }
        ("result", "damage") => {
            let amounts = duellists().flat_map(|(.., squad)| {
                squad.fighters.iter().filter(|fighter| fighter.left() > 0).map(|fighter| Amount {
                    name: settings.label(&squad.deck, &fighter.name),
                    note: format!("{} of {} so far", fighter.damage, fighter.hit_points),
                })
            });
            Prompt::Amounts(amounts.collect())
        }
        (_, "control" | "release" | "fleet") => {
            Prompt::choices(settings.planets.iter().map(|planet| &planet.name))
        }
        (_, "give-card") => Prompt::choices(game.cards_for_sale().map(|card| &card.name)),
        (_, "take-card") => Prompt::choices(game.seats.iter().flat_map(|seat| &seat.cards)),
        _ => return None,
    })
}
