//! The players' pages in the copy of the app that a room serves.

mod calls;
mod code;
mod delivery;
mod entrance;
mod exchange;
mod join;
mod leave;
mod record;
mod table;
mod waiting;

pub(super) use calls::{answer_call, call_judge, cancel_call};
pub(super) use code::{read_page, show_page};
pub(super) use delivery::strip;
pub(super) use entrance::page as entrance_page;
pub(super) use join::{ask_to_join, page as who_page, renew_key, watch};
pub(super) use leave::page as leave_page;
use maud::{Markup, html};

use super::{Host, form::PageContext, request::Reply, visit::Visit};
use crate::{
    app::room::{Client, Contact},
    error::{Error, Result},
    event::Actor,
    history::Person,
};

/// The room that served this app.
#[derive(Clone)]
pub(crate) struct ServingRoom {
    /// The room's link, with its secret.
    pub(crate) address: String,
    pub(crate) contact: Contact,
}

impl ServingRoom {
    pub(crate) fn client(&self, host: &dyn Host) -> Client {
        Client::open(host.device(), &self.address)
    }
}

/// This device in the room, on a page of the room's campaign.
pub(super) struct Phone<'a> {
    visit: &'a Visit<'a>,
    room: ServingRoom,
    client: Client,
}

impl<'a> Phone<'a> {
    /// It is `None` in any other copy of the app, and in any other campaign.
    pub(super) fn of(visit: &'a Visit<'a>) -> Option<Self> {
        let room = visit.host.serving_room()?;
        let client = room.client(visit.host);
        let is_rooms = client.campaign() == Some(visit.snapshot.ledger.campaign);
        is_rooms.then_some(Self { visit, room, client })
    }

    /// The same, for a page or a form that only the room's campaign has.
    fn needed(visit: &'a Visit<'a>) -> Result<Self> {
        Self::of(visit).ok_or_else(not_in_a_room)
    }

    /// The person whose device this is, if it is in good standing.
    fn person(&self) -> Option<&'a Person> {
        self.visit.own_players().next()
    }

    fn is_official(&self) -> bool {
        self.visit.may_act(Actor::Official)
    }

    /// Whether this is a player's phone in a game with tables. Its forms come without the board,
    /// which changes with every other table's result.
    pub(super) fn is_at_a_table(&self) -> bool {
        self.visit.snapshot.game().competition().is_some() && !self.is_official()
    }

    fn is_revoked(&self) -> bool {
        let key = self.visit.session.public_key().ok().flatten();
        key.is_some_and(|key| self.visit.snapshot.roster().revocation(key).is_some())
    }

    /// The page that this phone has in the place of the usual play page, if it has one.
    pub(super) fn play_page(&self, context: &PageContext) -> Result<Option<Reply>> {
        let content = match self.person() {
            _ if self.is_official() => return Ok(None),
            Some(person) if table::is_wanted(self.visit, context) => {
                table::content(self, person, context)?
            }
            Some(_) => return Ok(None),
            None if self.is_revoked() => join::revoked(self, context),
            None => match self.client.join() {
                Some(request) => waiting::card(self, request, context),
                None if self.client.is_watching() => return Ok(None),
                None => join::who(self, context),
            },
        };
        Ok(Some(super::frame::page(self.visit, context, content)))
    }

    /// What a room adds to the top of the usual play page.
    pub(super) fn above_play(&self, context: &PageContext) -> Markup {
        html! {
            (leave::prompt(self.visit))
            @if self.is_official() { (calls::open_calls(self, context)) }
            @else if self.person().is_none() {
                p.notice.good { "You are watching. " a href="who" { "Join as a player or a judge" } }
            }
        }
    }

    /// What a room adds under a player's actions.
    pub(super) fn below_actions(&self, context: &PageContext) -> Markup {
        html! {
            @if self.person().is_some() && !self.is_official() {
                (calls::own_call(self, context))
                p.soft.small {
                    "If a phone at your table has no network, " a href="show-code" { "show a code" }
                    " or " a href="read-code" { "read theirs" } "."
                }
            }
            p.soft.small.wide-only { a href="leave" { "Take it with you" } ": save the campaign and your key." }
        }
    }
}

fn not_in_a_room() -> Error {
    Error::refused("that works only in a room", "scan the organizer's code, and try again")
}
