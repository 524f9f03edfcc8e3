//! A player's ways out of a slip: withdrawing a report, and taking an action back by consent.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Command, Ruled, RulingKind, RulingRequest, Session, Transaction};
use crate::{
    error::{Code, Error, Field, Refusal, Result, RulingVerb, Suggestion, hint},
    event::{Actor, Body, EventId, Step},
    projection::{OpenDispute, Snapshot},
    query::{self, EventSummary},
    rules::no_files,
    text::{self, Note},
};

/// Withdraws a player's report that does not count yet, or else asks for their action back.
pub(crate) struct TakeBack<'a> {
    /// The player's name. `None` leaves that to the device.
    pub(crate) actor: Option<&'a str>,
    /// The id of the action. `None` means the player's last.
    pub(crate) event: Option<&'a str>,
    pub(crate) reason: Note,
}

/// What [`TakeBack`] did.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TakenBack {
    /// The event that was signed.
    pub(crate) id: EventId,
    pub(crate) action: EventSummary,
    /// True for a report that is withdrawn. Otherwise the action stands until the request is granted.
    pub(crate) withdrawn: bool,
}

/// Grants a request to take an action back, as that player's opponent or as an official.
pub(crate) struct GrantTakeBack<'a> {
    /// The name of the player who grants it. `None` leaves that to the device.
    pub(crate) actor: Option<&'a str>,
    /// The id of the request, or the start of it. It may be empty if only one is open.
    pub(crate) request: &'a str,
}

impl Command for TakeBack<'_> {
    type Outcome = TakenBack;

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<TakenBack> {
        let before = transaction.start_from_replay(session)?;
        let actor = transaction.actor(self.actor)?;
        transaction.check_may_act(actor)?;
        let last = query::last_action_of(&before, actor);
        let node = match self.event {
            _ if actor == Actor::Official => return Err(no_player().into()),
            Some(typed) => query::find_event(&before, typed)?,
            None => last.ok_or_else(nothing_to_take_back)?,
        };
        let event = before.graph().event(node);
        let Some(Body::Play(play)) = event.body().filter(|_| event.envelope().actor == actor)
        else {
            return Err(nothing_to_take_back());
        };
        let action = EventSummary::of(&before, node);
        if query::can_withdraw(&before.snapshot, actor, event.id()) {
            let id = transaction.retract(actor, &play.step)?;
            return Ok(TakenBack { id, action, withdrawn: true });
        }
        if query::is_sealed(&before, node) {
            let message = format!(
                "“{}” is sealed, so only an official can change it",
                action.description.sentence
            );
            let hint = hint!["if it is wrong, object with ", Suggestion::Dispute]
                .on_page(hint!["if it is wrong, dispute it on ", Suggestion::Dispute]);
            return Err(Error::refused(message, hint));
        }
        let mut disputes = before.snapshot.ledger.disputes.values();
        if disputes.any(|open| open.objector == actor && open.event == event.id()) {
            let message = format!("“{}” has been asked back already", action.description.sentence);
            return Err(Error::refused(
                message,
                "wait for the opponent or an official to grant that",
            ));
        }
        let id = transaction.dispute(self.actor, event, self.reason)?;
        Ok(TakenBack { id, action, withdrawn: false })
    }
}

impl Command for GrantTakeBack<'_> {
    type Outcome = Ruled;

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<Ruled> {
        let before = transaction.start_from_replay(session)?;
        let actor = transaction.actor(self.actor)?;
        let mut requests = Vec::from_iter(query::take_backs_for(&before.snapshot, actor));
        requests.retain(|(id, _)| id.to_string().starts_with(self.request));
        let [(request, dispute)] = requests[..] else {
            return Err(not_one_request(&before.snapshot, &requests));
        };
        let asker = before.roster().actor_name(dispute.objector).unwrap_or_default();
        let kind = match actor {
            Actor::Official => RulingKind::Void,
            Actor::Player(_) if !before.snapshot.engine.has_revisions() => {
                return Err(Refusal::old_rules().into());
            }
            Actor::Player(granter) => RulingKind::Grant { granter, request },
        };
        let node = query::node_of(&before, dispute.event)?;
        let request = query::node_of(&before, request)?;
        let mut events = [vec![node], query::own_other_reports(&before, node, request)].concat();
        if actor == Actor::Official {
            let confirmations =
                events.iter().flat_map(|&node| query::confirmations_of(&before, node));
            events.extend(Vec::from_iter(confirmations));
        }
        let ruling = RulingRequest {
            kind,
            events: events.into_iter().map(|node| before.graph().id(node).to_string()).collect(),
            reason: Note::typed(&format!("{asker} asked to take it back"))?,
            // A player cannot void a confirmation, so it has to be set aside with its report. Replay
            // refuses a player's grant that would set anything else aside.
            cascade: actor != Actor::Official,
        };
        transaction.rule(&before, &ruling, &no_files).map_err(|error| match error.typed_code() {
            Some(Code::NeedsCascade) => {
                let void = Suggestion::ruling(RulingVerb::Void, [dispute.event.short()]);
                let on_page =
                    hint!["to undo that play too, cancel the action on ", Suggestion::amend()];
                error.with_hint(
                    hint!["to undo that play too, add ", Field::CASCADE, " to ", void]
                        .on_page(on_page),
                )
            }
            _ => error,
        })
    }
}

impl Transaction {
    /// Withdraws the actor's report that is waiting at `step`.
    pub(crate) fn retract(&mut self, actor: Actor, step: &Step) -> Result<EventId> {
        let play = self
            .snapshot
            .engine
            .prepare_retraction(actor, step)?
            .ok_or_else(nothing_to_take_back)?;
        let id = self.sign(actor, &Body::Retraction(play.clone()))?.id();
        self.snapshot.retract(id, actor, &play)?;
        Ok(id)
    }
}

fn no_player() -> Refusal {
    let hint = hint![
        "say whose with ",
        Field::ACTOR,
        " NAME; an official needs nobody's consent for ",
        Suggestion::Undo
    ]
    .on_page(hint!["an official cancels an action on ", Suggestion::Undo]);
    Refusal::new(Code::PlayersOnly, "a take-back is a player's, and no player is named", hint)
}

fn nothing_to_take_back() -> Error {
    Error::refused(
        "that player has no action to take back",
        hint![Suggestion::ShowLog, " lists what has been recorded"],
    )
}

fn not_one_request(snapshot: &Snapshot, requests: &[(EventId, &OpenDispute)]) -> Error {
    if requests.is_empty() {
        return Error::refused(
            "no opponent's request to take an action back is waiting here",
            hint!["if one was made, take it in with ", Suggestion::Merge]
                .on_page(hint!["if one was made, take it in on ", Suggestion::Merge]),
        );
    }
    let choices = requests.iter().map(|(id, dispute)| {
        format!(
            "{} for {}'s",
            id.short(),
            snapshot.roster().actor_name(dispute.objector).unwrap_or_default()
        )
    });
    Error::refused(
        "more than one request is waiting",
        format!("add its id: {}", text::list(choices, "or")),
    )
}
