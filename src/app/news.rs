//! Choosing what to send to the other devices, and knowing what has not been sent.

use std::collections::{BTreeSet, HashSet};

use super::{Memo, Merged, Session, Write};
use crate::{
    bundle::{self, Request, ShortId, with_ancestors},
    error::{Error, Result},
    event::{Body, DeviceKey, Event, EventId},
    history::{Node, Roster},
    import::NamedBundle,
    projection::{ReplayCache, Snapshot},
    query, text,
};

/// The longest message that Discord takes. Other chats take more.
const MAX_MESSAGE_CHARS: usize = 2000;
/// The signatures of more events than this are longer than a message.
const MAX_EVENTS_IN_MESSAGE: usize = MAX_MESSAGE_CHARS / 88;
const MAX_LINE_BYTES: usize = 300;
/// A ruling that takes more to tell is only mentioned.
const MAX_DECISION_BYTES: usize = 220;
const MAX_SENTENCES: usize = 3;
/// A request names this many of the newest events, and ever fewer of the older ones.
const NEWEST_IN_REQUEST: usize = 12;
const MAX_DEVICES_IN_REQUEST: usize = 64;

/// Whom events are sent to.
pub(crate) enum Audience {
    /// Someone who has nothing yet.
    Newcomer,
    /// These devices, which hold at least what their own events show.
    Devices(Vec<DeviceKey>),
    /// The device that made this request.
    Asker(Request),
}

/// A line for a chat, with the link that goes after it.
pub(crate) struct ChatMessage {
    pub(crate) line: String,
    pub(crate) link: String,
}

impl ChatMessage {
    pub(crate) fn text(&self) -> String {
        format!("{}\n{}", self.line, self.link)
    }

    pub(crate) fn fits_a_chat(&self) -> bool {
        self.text().encode_utf16().count() <= MAX_MESSAGE_CHARS
    }
}

/// What became of bundles that were given to a session.
pub(crate) enum Arrival {
    Merged(Box<Merged>),
    /// They build on events that are not here, so nothing was changed. The error says which.
    Gap(Error),
}

impl Session {
    /// Does what [`Self::merge`] does, and tells a gap from any other refusal.
    pub(crate) fn take_in(&mut self, bundles: &[NamedBundle], write: Write) -> Result<Arrival> {
        match self.merge(bundles, write) {
            Ok(merged) => Ok(Arrival::Merged(Box::new(merged))),
            // After a failed write the store cannot be read, and the write's own error says the most.
            Err(error) if self.has_gap_before(bundles).unwrap_or(false) => Ok(Arrival::Gap(error)),
            Err(error) => Err(error),
        }
    }

    fn has_gap_before(&self, bundles: &[NamedBundle]) -> Result<bool> {
        let history = self.history()?;
        let events = || bundles.iter().flat_map(|file| &file.bundle.events);
        let given: HashSet<EventId> = events().map(|event| event.id()).collect();
        let is_missing = |id| !given.contains(&id) && history.graph().find(id).is_none();
        Ok(bundles.iter().all(|file| file.bundle.campaign == history.campaign())
            && events().any(|event| event.envelope().parents().any(is_missing)))
    }

    /// The request for whatever this device lacks. It names older events too, because the device
    /// that answers may not have the newest.
    pub(crate) fn request(&self) -> Result<Request> {
        let history = self.history()?;
        let graph = history.graph();
        let is_sampled = |node: &Node| {
            let age = graph.len() - node.index();
            age <= NEWEST_IN_REQUEST || age.is_power_of_two()
        };
        let mut nodes: BTreeSet<Node> = graph.nodes().filter(is_sampled).collect();
        let heads: BTreeSet<Node> = graph.chain_heads().collect();
        nodes.extend(heads.into_iter().rev().take(MAX_DEVICES_IN_REQUEST));
        let held = nodes.into_iter().map(|node| graph.id(node).into()).collect();
        Ok(Request { campaign: history.campaign(), held })
    }

    /// The events that an audience is not known to hold, parents first.
    pub(crate) fn lacked_by(&self, audience: &Audience) -> Result<Vec<Event>> {
        let history = self.history()?;
        let request = match audience {
            Audience::Newcomer => return Ok(history.unseen_by(&[])),
            Audience::Devices(devices) => return Ok(history.unseen_by(devices)),
            Audience::Asker(request) => request,
        };
        if request.campaign != history.campaign() {
            return Err(Error::refused(
                "that request is about another campaign",
                "open it in its own campaign",
            ));
        }
        let graph = history.graph();
        let held = with_ancestors(graph.events(), request.held.iter().copied());
        Ok(graph.events().filter(|event| !held.contains(&event.id().into())).cloned().collect())
    }

    /// The devices in good standing, other than this one.
    pub(crate) fn other_devices(&self, roster: &Roster) -> Vec<DeviceKey> {
        let own = self.public_key().ok().flatten();
        let players = roster.people().iter().flat_map(|person| roster.live_devices(person));
        let all: BTreeSet<DeviceKey> = players.chain([roster.organizer()]).collect();
        all.into_iter().filter(|&device| Some(device) != own).collect()
    }

    /// This device's last event, if nothing shows that a copy of it is anywhere else. It does not
    /// read the log.
    pub(crate) fn unsent(&self, snapshot: &Snapshot) -> Option<EventId> {
        let &(_, last) = snapshot.ledger.latest.get(&self.public_key().ok()??)?;
        // Only another device's event can have followed this device's last.
        let is_unseen = snapshot.ledger.heads.contains(&last);
        let is_kept_elsewhere = self.is_in_shared_folder || !self.is_writable();
        (is_unseen && !is_kept_elsewhere && self.last_sent(snapshot) != Some(last)).then_some(last)
    }

    /// Notes that this device's events up to `last` have been sent or saved.
    pub(crate) fn note_sent(&self, snapshot: &Snapshot, last: EventId) -> Result<()> {
        self.device()?.set_memo(Memo::Sent(snapshot.ledger.campaign), &last.to_string())
    }

    fn last_sent(&self, snapshot: &Snapshot) -> Option<EventId> {
        EventId::from_hex(&self.device().ok()?.memo(Memo::Sent(snapshot.ledger.campaign))?)
    }

    /// One chat message with what the other devices lack. If that is too much, it has this device's
    /// unsent events and the newest others that fit, and a reader who lacks more asks for it. It is
    /// `None` if there is nothing to send, or if even the unsent events do not fit.
    pub(crate) fn news(
        &self,
        snapshot: &Snapshot,
        app: Option<&str>,
    ) -> Result<Option<ChatMessage>> {
        let recent = self.recent_events(self.unsent(snapshot))?;
        let latest = &snapshot.ledger.latest;
        let own = self.public_key().ok().flatten();
        let foreign = latest.iter().filter(|(device, _)| Some(**device) != own);
        let foreign = foreign.map(|(_, &(_, id))| id);
        let elsewhere =
            with_ancestors(&recent, foreign.chain(self.last_sent(snapshot)).map(ShortId::from));
        let is_anything_unsent = self.unsent(snapshot).is_some();
        let is_unsent = |event: &&Event| {
            is_anything_unsent
                && Some(event.envelope().device) == own
                && !elsewhere.contains(&event.id().into())
        };
        let held_by =
            |device| with_ancestors(&recent, latest.get(&device).map(|&(_, id)| id.into()));
        let held: Vec<_> = self.other_devices(snapshot.roster()).into_iter().map(held_by).collect();
        let is_lacked = |event: &&Event| held.iter().any(|ids| !ids.contains(&event.id().into()));

        // The events are in order of importance, and a message takes as many of the first as fit.
        let (mut events, others): (Vec<_>, Vec<_>) = recent.iter().rev().partition(is_unsent);
        let least = events.len().max(1);
        events.extend(others.into_iter().filter(is_lacked));
        events.truncate(MAX_EVENTS_IN_MESSAGE);
        let counts: Vec<usize> = (least..=events.len()).collect();

        let line = self.chat_line(snapshot, events.iter().copied().take(least.min(MAX_SENTENCES)));
        let message_of = |count: usize| {
            let is_chosen =
                |event: &&Event| events[..count].iter().any(|one| one.id() == event.id());
            let chosen: Vec<Event> = recent.iter().filter(is_chosen).cloned().collect();
            let bundle = bundle::encode(snapshot.ledger.campaign, &chosen).ok()?;
            let message =
                ChatMessage { line: line.clone(), link: bundle::news_link(&bundle, app)? };
            Some(message).filter(ChatMessage::fits_a_chat)
        };
        let fitting = counts.partition_point(|&count| message_of(count).is_some());
        Ok(counts[..fitting].last().and_then(|&count| message_of(count)))
    }

    /// The end of the log, parents first. It has `wanted`, and more events than a message holds if
    /// there are so many. After ordinary play the cache has them, and the log is not read.
    fn recent_events(&self, wanted: Option<EventId>) -> Result<Vec<Event>> {
        let cached = self.cache().map(ReplayCache::into_events).unwrap_or_default();
        let has_wanted = wanted.is_none_or(|id| cached.iter().any(|event| event.id() == id));
        if has_wanted && cached.len() > MAX_EVENTS_IN_MESSAGE {
            return Ok(cached);
        }
        let graph = self.history()?.graph();
        let end = wanted.and_then(|id| graph.find(id)).map_or(graph.len(), Node::index);
        Ok(graph.events().skip(end.saturating_sub(2 * MAX_EVENTS_IN_MESSAGE)).cloned().collect())
    }

    /// Tells the newest events that fit a short line, and then what the game waits for.
    fn chat_line<'a>(
        &self,
        now: &Snapshot,
        newest_first: impl Iterator<Item = &'a Event>,
    ) -> String {
        let tail = self.cache().and_then(|cache| cache.project(&[]));
        let state_before = |event: &Event| {
            let tail = tail.as_ref()?;
            let position = tail.timeline.position(tail.graph().find(event.id())?);
            tail.snapshot_after(position, &HashSet::new()).ok()
        };
        let mut told = String::new();
        let mut line = text::with_full_stop(&format!("News of {}", now.ledger.title));
        if now.is_contested() {
            // The newest action may be one that does not count.
            return format!("{line} Some play clashes, and the organizer has to decide.");
        }
        for event in newest_first {
            let before = state_before(event);
            let sentence = self.decision(now, event).unwrap_or_else(|| {
                query::describe_event(before.as_ref().unwrap_or(now), event).sentence
            });
            let sentence = text::with_full_stop(&sentence);
            // An official's result can be in the very words of the report that it settles.
            if told.starts_with(&sentence) {
                continue;
            }
            told = format!("{sentence} {told}");
            let longer = query::chat_line(told.trim_end(), now);
            if longer.len() > MAX_LINE_BYTES {
                break;
            }
            line = longer;
            // A ruling may have cancelled the actions before it.
            if matches!(event.body(), Some(Body::Ruling(_))) {
                break;
            }
        }
        line
    }

    /// What the event decided, if it is a ruling that can be told in brief.
    fn decision(&self, now: &Snapshot, event: &Event) -> Option<String> {
        let Body::Ruling(ruling) = event.body()? else { return None };
        let decision = query::decision(now, self.history().ok()?.graph(), &ruling);
        (decision.len() <= MAX_DECISION_BYTES).then_some(decision)
    }
}
