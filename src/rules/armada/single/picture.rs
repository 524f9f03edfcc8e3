//! The game, or the fleets that wait for it, to be drawn.

use super::{Armada, Registration};
use crate::{
    event::PlayerId,
    history::Roster,
    rules::{
        armada::game::{Side, figure},
        picture::{Force, Gauge, Measure, Panel, Picture},
    },
};

pub(super) fn picture(game: &Armada, roster: &Roster) -> Picture {
    // Until the game begins, a new fleet can still change who is on which side.
    let gauge = |side| {
        let battle = game.battle.as_ref()?;
        Some(Gauge { name: battle.team_name(side, roster), value: battle.score(side).total.into() })
    };
    let waiting = |(&player, registration): (&PlayerId, &Registration)| {
        let (ships, squadrons) =
            registration.fleet.units.iter().map(figure).partition(|unit| unit.is_major);

        Force {
            camp: None,
            name: roster.name(player),
            caption: if game.settings.has_teams() {
                registration.team.clone()
            } else {
                String::new()
            },
            figures: vec![(registration.fleet.cost().to_string(), "points")],
            tags: registration.admiral.then(|| "Grand Admiral".into()).into_iter().collect(),
            groups: vec![ships, squadrons],
        }
    };
    Picture {
        measure: Some(Measure { title: "Score", readings: Side::BOTH.map(gauge) }),
        panels: match game.battle() {
            Ok(battle) => battle.panels(roster),
            Err(_) => vec![Panel::Forces(game.registrations.iter().map(waiting).collect())],
        },
    }
}
