//! Pieces that several pages show.

use maud::{Markup, html};

pub(super) use super::desk::reason;
use super::{board, description, pending};
use crate::{
    event::Actor,
    history::Roster,
    projection::Snapshot,
    query::{self, Difference},
    rules::{Picture, competition::GameRecord},
};

/// A game action that is about to be entered, whole and in words.
pub(super) fn whole_action(snapshot: &Snapshot, actor: Actor, action: &[u8]) -> Markup {
    description::whole(&query::describe_next(snapshot, actor, action))
}

/// Whether the text starts with a person's name, whose first letter must not be made a capital.
pub(super) fn starts_with_name(text: &str, roster: &Roster) -> bool {
    let mut rests = roster.people().iter().filter_map(|person| text.strip_prefix(&*person.name));
    rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Such as "Round 2". What comes before the first round is the setup.
pub(super) fn round_name(round: u32) -> String {
    if round == 0 { "Setup".into() } else { format!("Round {round}") }
}

pub(super) fn effects(lines: &[impl std::fmt::Display]) -> Markup {
    html! { @if !lines.is_empty() { ul.effects { @for line in lines { li { (line) } } } } }
}

pub(super) fn differences(differences: &[Difference]) -> Markup {
    let value = |value: &Option<String>| value.clone().unwrap_or("–".into());
    html! {
        @if differences.is_empty() { p.soft { "The state of the game is the same before and after." } }
        @else {
            table.differences {
                thead { tr { th { "In the game" } th { "Before" } th { "After" } } }
                tbody {
                    @for Difference { what, before, after } in differences {
                        tr { th scope="row" { (what) } td { del { (value(before)) } } td { ins { (value(after)) } } }
                    }
                }
            }
        }
    }
}

pub(super) fn picture(snapshot: &Snapshot) -> Picture {
    snapshot.game().picture(snapshot.roster())
}

/// The headline and a line for each waiting result, over the board.
pub(super) fn scene(snapshot: &Snapshot, picture: &Picture) -> Markup {
    html! {
        h2.headline { (snapshot.game().headline(snapshot.roster())) }
        (pending::in_brief(snapshot))
        (board::draw(picture))
    }
}

/// One player's games in a tournament.
pub(super) fn games<'a>(games: impl IntoIterator<Item = &'a GameRecord>) -> Markup {
    html! {
        table {
            thead { tr { th { "Round" } th { "Opponent" } th { "Result" } th.number { "Points" } } }
            tbody { @for game in games { tr {
                @for cell in game.row() { td { (cell) } }
                td.number { @if game.points > 0 { (game.points) } }
            } } }
        }
    }
}
