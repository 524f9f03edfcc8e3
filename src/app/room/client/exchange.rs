//! Making the next request, and taking its reply.

use std::collections::HashSet;

use super::{CallStage, Client, Progress, State};
use crate::{
    app::{Session, room::Members},
    bundle::{
        self, Bundle, ShortId,
        room::{
            Call, Cursor, Garbled, Held, JoinStatus, News, Rejection, Status, SyncReply,
            SyncRequest,
        },
    },
    error::Result,
    event::{Event, EventId},
    import::NamedBundle,
};

/// How long the phone waits after a reply that it cannot use, or that refused its events.
const RETRY_MILLISECONDS: u32 = 4000;
/// The longest pause that a room can ask for.
const MAX_PAUSE_MILLISECONDS: u32 = 60_000;

/// How the last attempt to reach the room went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Contact {
    /// No attempt has ended yet.
    #[default]
    Connecting,
    InTouch,
    Unreachable,
    /// The room has too much to do, and has asked the phone to wait.
    Busy,
    /// The room has another link now.
    LinkInvalid,
    /// The room and this app speak different versions of the protocol.
    Outdated,
    /// The room has named another campaign than the one that the phone got from it.
    OtherCampaign,
    /// The reply was damaged or forged, or does not fit the phone's copy. None of it was kept.
    Unsound,
}

/// What a reply means for the next request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Next {
    pub(crate) contact: Contact,
    /// How long to wait before it, unless the person does something meanwhile.
    pub(crate) pause_milliseconds: u32,
}

impl Next {
    const AT_ONCE: Self = Self { contact: Contact::InTouch, pause_milliseconds: 0 };

    pub(crate) fn after_trouble(contact: Contact) -> Self {
        Self { contact, pause_milliseconds: RETRY_MILLISECONDS }
    }
}

impl Client {
    /// The next request. `copy` is the phone's copy of the room's campaign, if it has one.
    pub(crate) fn request(&self, copy: Option<&Session>, contact: Contact) -> Result<SyncRequest> {
        let mut request = SyncRequest::default();
        request.campaign = self.state.campaign;
        let Some(copy) = copy else { return Ok(request) };
        let members = Members::of(copy.snapshot()?.roster());
        match self.progress(copy)? {
            Some(progress) => {
                request.held = Held::UpTo(progress.cursor);
                request.set_events(&self.sendable(copy, &members)?);
            }
            None => request.held = Held::Events(copy.request()?.held),
        }
        let key = self.public_key();
        if key.is_some_and(|key| members.is_in_good_standing(key)) {
            request.called_at = self.waiting_call();
            request.answered = self.state.answered.clone();
        } else if key.is_some_and(|key| members.membership(key).is_none()) {
            request.join = self.join_to_send().cloned();
        }
        // The room may delay its reply only if the page has nothing to learn from it.
        let is_listed = |at| self.open_calls().iter().any(|call| call.at == at);
        let may_wait = contact == Contact::InTouch
            && matches!(request.held, Held::UpTo(_))
            && request.called_at.is_none_or(is_listed)
            && request.answered.is_empty();
        request.status = self.state.status.as_ref().filter(|_| may_wait).map(Status::digest);
        Ok(request)
    }

    /// The undelivered events that devices in good standing signed or built on.
    fn sendable(&self, copy: &Session, members: &Members) -> Result<Vec<Event>> {
        let mut events = self.undelivered(copy)?;
        let built_on = members.vouch_for(&events);
        events.retain(|event| built_on.contains(&event.id().into()));
        Ok(events)
    }

    /// Takes the reply to `request`. It may come late or twice. If the phone has no `copy` yet,
    /// `join` makes one, and must check the bundles as [`Session::join`] does.
    pub(crate) fn take_reply(
        &mut self,
        request: &SyncRequest,
        reply: &[u8],
        copy: Option<Session>,
        join: impl FnOnce(&[NamedBundle]) -> Result<Session>,
    ) -> Result<Next> {
        let (reply, bundles) = match SyncReply::decode(reply) {
            Ok(decoded) => decoded,
            Err(Garbled::Protocol) => return Ok(Next::after_trouble(Contact::Outdated)),
            Err(_) => return Ok(Next::after_trouble(Contact::Unsound)),
        };
        let progress = copy.as_ref().map(|copy| self.progress(copy)).transpose()?.flatten();
        let is_current = match (&request.held, progress) {
            (Held::UpTo(cursor), Some(progress)) => *cursor == progress.cursor,
            (Held::UpTo(cursor), None) => *cursor == Cursor::default(),
            (Held::Events(_), progress) => copy.is_some() && progress.is_none(),
        };
        // Another reply has been taken since this request was made, so this one may leave a gap.
        if !is_current || request.campaign != self.state.campaign {
            return Ok(Next::AT_ONCE);
        }
        let news = match reply {
            SyncReply::News(news) => news,
            SyncReply::OutOfStep { campaign } => return self.start_over(request, campaign, copy),
        };
        let progress = progress.cloned();
        let arrived = bundles.iter().flat_map(|bundle| &bundle.events);
        let mut held: HashSet<ShortId> = arrived.map(|event| event.id().into()).collect();
        let Some(copy) = self.keep(bundles, copy, join) else {
            self.change(|state| state.progress = None)?;
            return Ok(Next::after_trouble(Contact::Unsound));
        };
        let log = copy.history()?.graph();
        held.extend(&news.stored);
        if let Held::Events(_) = request.held {
            let heads = news.heads.as_deref().unwrap_or_default();
            let own: HashSet<ShortId> = log.events().map(|event| event.id().into()).collect();
            if heads.is_empty() || !heads.iter().all(|head| own.contains(head)) {
                return Ok(Next::after_trouble(Contact::Unsound));
            }
            held = bundle::with_ancestors(log.events(), heads.iter().copied());
        }
        let mut outbox: Vec<EventId> = match &progress {
            Some(progress) => progress.undelivered(log).map(|event| event.id()).collect(),
            None => log.events().map(|event| event.id()).collect(),
        };
        outbox.retain(|&id| !held.contains(&id.into()));
        let progress = Progress::new(news.cursor, log, outbox);
        self.take_news(request, news, &copy, progress)
    }

    /// Forgets what the room was known to hold. It never leaves a campaign that the phone has.
    fn start_over(
        &mut self,
        request: &SyncRequest,
        campaign: EventId,
        copy: Option<Session>,
    ) -> Result<Next> {
        let named_a_cursor =
            matches!(request.held, Held::UpTo(cursor) if cursor != Cursor::default());
        match (request.campaign == Some(campaign), copy) {
            (true, _) if named_a_cursor => self.change(|state| state.progress = None)?,
            (true, _) => return Ok(Next::after_trouble(Contact::Unsound)),
            (false, Some(_)) => return Ok(Next::after_trouble(Contact::OtherCampaign)),
            (false, None) => self
                .change(|state| *state = State { campaign: Some(campaign), ..State::default() })?,
        }
        Ok(Next::AT_ONCE)
    }

    /// Checks and stores a reply's events, and gives the copy that has them.
    fn keep(
        &self,
        bundles: Vec<Bundle>,
        copy: Option<Session>,
        join: impl FnOnce(&[NamedBundle]) -> Result<Session>,
    ) -> Option<Session> {
        if bundles.iter().any(|bundle| Some(bundle.campaign) != self.state.campaign) {
            return None;
        }
        let named = |bundle| NamedBundle { name: "the organizer's reply".into(), bundle };
        let bundles: Vec<_> = bundles.into_iter().map(named).collect();
        let Some(mut copy) = copy else { return join(&bundles).ok() };
        let is_kept = bundles.is_empty() || copy.merge_without_report(&bundles).is_ok();
        is_kept.then_some(copy)
    }

    /// Notes all that a reply says, once its events are stored.
    fn take_news(
        &mut self,
        request: &SyncRequest,
        news: News,
        copy: &Session,
        progress: Progress,
    ) -> Result<Next> {
        let snapshot = copy.snapshot()?;
        let members = Members::of(snapshot.roster());
        let sent = request.events().unwrap_or_default();
        let is_refused = sent.iter().any(|event| !news.stored.contains(&event.id().into()));
        // A room ignores the call of a device that it does not know, as after a restored backup. It
        // surely knew this one if it had all the organizer's events, which include the enrolment.
        let room_knew_this_device = matches!(request.held, Held::UpTo(_))
            && request.left_out == 0
            && sent.iter().all(|event| event.envelope().device != snapshot.roster().organizer());
        let key = self.public_key();
        let own_call = self.waiting_call().filter(|&at| request.called_at == Some(at));
        let call = key.zip(own_call).map(|(device, at)| {
            match news.status.calls.contains(&Call { device, at }) {
                true => (at, CallStage::Open),
                false if room_knew_this_device => (at, CallStage::Answered),
                false => (at, CallStage::Unsent),
            }
        });
        let is_enrolled = key.is_some_and(|key| members.membership(key).is_some());
        let is_for_this_join = is_enrolled || request.join.as_ref() == self.join_to_send();
        let pause = news.pause_milliseconds.min(MAX_PAUSE_MILLISECONDS);
        self.change(|state| {
            state.progress = (news.rejection != Some(Rejection::Gap)).then_some(progress);
            if matches!(request.held, Held::UpTo(_)) {
                state.rejection = news.rejection;
            }
            state.join.take_if(|_| is_enrolled);
            state.is_declined |= is_for_this_join && news.status.join == Some(JoinStatus::Declined);
            state.call = call.or(state.call);
            state.answered.retain(|call| !request.answered.contains(call));
            state.status = is_for_this_join.then_some(news.status);
        })?;
        let pause_milliseconds = match is_refused {
            true => pause.max(RETRY_MILLISECONDS),
            false if self.sendable(copy, &members)?.is_empty() => pause,
            false => 0,
        };
        Ok(Next { contact: Contact::InTouch, pause_milliseconds })
    }
}
