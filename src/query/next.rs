//! What can be done now.

use crate::{
    error::{Advice, Suggestion},
    event::Actor,
    projection::Snapshot,
};

/// Every actor of the campaign: the players in order of enrolment, and then the officials.
pub(crate) fn actors(snapshot: &Snapshot) -> impl Iterator<Item = Actor> {
    let players = snapshot.roster().people().iter().map(|person| Actor::Player(person.id));
    players.chain([Actor::Official])
}

/// Whether the game has yet to begin, and has too few players to.
pub(crate) fn needs_players(snapshot: &Snapshot) -> bool {
    let game = snapshot.game();
    game.round() == 0 && snapshot.roster().people().len() < game.least_players()
}

/// What would move things on, apart from the actions that are on offer.
pub(crate) fn advice(snapshot: &Snapshot) -> Vec<Advice> {
    let mut advice = Vec::new();
    if needs_players(snapshot) {
        advice.push(
            Suggestion::AddPlayer("NAME".into()).in_order_to("the organizer adds each player"),
        );
    }
    advice.extend(snapshot.game().advice(snapshot.roster()));
    if snapshot.is_contested() {
        advice.push(Suggestion::Audit.in_order_to("the state is contested; see why"));
    }
    advice
}
