//! Makes a ruling from an official's request, and tries it out before it is stored.

mod dispositions;

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Command, Recorded, Session, Transaction};
use crate::{
    error::{Code, Error, Field, Hint, Refusal, Result, RulingVerb, Suggestion, hint},
    event::{Actor, Body, Disposition, EventId, PlayerId, Replacement, Ruling},
    history::Node,
    projection::{Projection, ReplayCache, Verdict},
    query::{self, Diff, Difference, EventSummary, VerdictChange},
    rules::{ActionInput, Files},
    text::{self, Line, Note},
};

/// How many events one ruling may name. With the longest reason and the most parents, it still
/// fits.
const NAMES_PER_EVENT: usize = 600;

pub(crate) enum RulingKind {
    Void,
    Amend(Vec<Line>),
    /// Puts one action in the place of a move or a whole result, and voids all else that carried it.
    Correct(ActionInput),
    Uphold {
        keep_rivals: bool,
    },
    Dismiss,
    /// Voids the last game action that stands.
    Undo,
    /// Voids an action as its player's opponent, in answer to the dispute `request`.
    Grant {
        granter: PlayerId,
        request: EventId,
    },
}

impl RulingKind {
    /// In whose name the ruling is made.
    fn actor(&self) -> Actor {
        match self {
            Self::Grant { granter, .. } => Actor::Player(*granter),
            _ => Actor::Official,
        }
    }
}

/// The ruling that is asked for.
pub(crate) struct RulingRequest {
    pub(crate) kind: RulingKind,
    /// The ids or places of the events, as they were typed.
    pub(crate) events: Vec<String>,
    pub(crate) reason: Note,
    /// Later play may be set aside.
    pub(crate) cascade: bool,
}

/// What a ruling did, or would do.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Ruled {
    /// The ruling's event.
    pub(crate) id: EventId,
    /// The events that it names.
    pub(crate) events: Vec<EventId>,
    /// Every verdict that it changed.
    pub(crate) changes: Vec<VerdictChange>,
    /// The later play that it set aside.
    #[serde(rename = "fallen")]
    pub(crate) cascaded: Vec<EventId>,
    /// What `--keep-rivals` entered again.
    pub(crate) entered_again: Vec<Recorded>,
    /// How the state differs.
    pub(crate) differences: Vec<Difference>,
    /// A conflict or a fork is still open.
    pub(crate) contested: bool,
}

type Dispositions = BTreeMap<Node, Disposition>;
const VOID: Disposition = Disposition::Replaced(Vec::new());

/// A ruling that is signed, and has yet to be tried out.
struct SignedRuling {
    id: EventId,
    /// The events that the request is about.
    targets: Vec<Node>,
    dispositions: Dispositions,
}

/// Corrects the record in the open.
pub(crate) struct MakeRuling<'a> {
    pub(crate) request: RulingRequest,
    pub(crate) files: Files<'a>,
}

impl Command for MakeRuling<'_> {
    type Outcome = Ruled;

    fn sign(self, transaction: &mut Transaction, session: &Session) -> Result<Ruled> {
        if let RulingKind::Amend(lines) = &self.request.kind
            && lines.iter().all(|line| line.words.is_empty())
        {
            return Err(Error::usage(
                "nothing takes its place",
                hint!["write an action, or void the event instead"]
                    .on_page("fill in what should count, or cancel it instead"),
            ));
        }
        let in_tail = |cache| transaction.rule_in_tail(&cache, &self.request, self.files);
        if let Some(ruled) = session.cache().and_then(in_tail) {
            return ruled;
        }
        let before = transaction.start_from_replay(session)?;
        transaction.rule(&before, &self.request, self.files)
    }
}

impl Transaction {
    /// Signs a ruling. `before` is the projection that this transaction started from.
    pub(crate) fn rule(
        &mut self,
        before: &Projection,
        request: &RulingRequest,
        files: Files,
    ) -> Result<Ruled> {
        let signed = self.sign_request(before, request, files)?;
        let after = self.replay(&before.history)?;
        self.check_and_report(before, after, request, signed)
    }

    /// Rules without reading the log, or gives the refusal that a full replay would give. It is `None`,
    /// and the transaction is unchanged, if the cache's tail lacks anything that the ruling needs.
    pub(crate) fn rule_in_tail(
        &mut self,
        cache: &ReplayCache,
        request: &RulingRequest,
        files: Files,
    ) -> Option<Result<Ruled>> {
        let before = cache.project(&[])?;
        let targets = dispositions::targets(&before, request).ok()?;
        if !request.events.iter().all(|typed| query::is_in_tail(&before, typed))
            || !targets.iter().all(|&target| before.holds_all_about(target))
        {
            return None;
        }
        let mut trial = self.clone();
        let signed = match trial.sign_request(&before, request, files) {
            Ok(signed) => signed,
            Err(error) => return Some(Err(error)),
        };
        let after = cache.project(trial.signed())?;
        *self = trial;
        Some(self.check_and_report(&before, after, request, signed))
    }

    fn sign_request(
        &mut self,
        before: &Projection,
        request: &RulingRequest,
        files: Files,
    ) -> Result<SignedRuling> {
        self.check_may_act(request.kind.actor())?;
        let targets = dispositions::targets(before, request)?;
        let dispositions = dispositions::of(before, request, &targets, files, &self.key)?;
        let id = self.sign_rulings(before, request, targets[0], &dispositions)?;
        Ok(SignedRuling { id, targets, dispositions })
    }

    /// Refuses a ruling that does not do what was asked, or else says what it changed.
    fn check_and_report(
        &mut self,
        before: &Projection,
        after: Projection,
        request: &RulingRequest,
        SignedRuling { id, targets, dispositions }: SignedRuling,
    ) -> Result<Ruled> {
        let ruling = query::node_of(&after, id)?;
        check_applies(&after, &request.kind, &targets, ruling)?;

        let changes = query::changes(before, &after);
        let cascaded = cascaded(before, &dispositions, &changes);
        self.snapshot = after.snapshot;
        let entered_again = match request.kind {
            RulingKind::Uphold { keep_rivals: true } => {
                self.enter_again(before, &dispositions, &cascaded)?
            }
            _ => Vec::new(),
        };
        if !cascaded.is_empty() && !request.cascade {
            return Err(needs_cascade(before, &cascaded));
        }
        let id_of = |&node: &Node| before.graph().id(node);
        let mut named = Vec::from_iter(dispositions.keys().copied());
        named.sort_by_key(|&node| before.timeline.position(node));
        Ok(Ruled {
            id,
            events: named.iter().map(id_of).collect(),
            changes,
            cascaded: cascaded.iter().map(id_of).collect(),
            entered_again,
            differences: Diff::between(&before.snapshot, &self.snapshot).changes,
            contested: self.snapshot.is_contested(),
        })
    }

    /// Signs one ruling, or several if it names too many events. Each of them names `anchor`, which
    /// ties them together.
    fn sign_rulings(
        &mut self,
        before: &Projection,
        request: &RulingRequest,
        anchor: Node,
        dispositions: &Dispositions,
    ) -> Result<EventId> {
        let graph = before.graph();
        let all: Vec<_> = dispositions
            .iter()
            .map(|(&node, disposition)| (graph.id(node), disposition.clone()))
            .collect();
        let mut last = EventId::default();
        for chunk in all.chunks(NAMES_PER_EVENT) {
            let mut names: BTreeMap<_, _> = chunk.iter().cloned().collect();
            names.entry(graph.id(anchor)).or_insert(Disposition::Noted);
            last = self.sign_for_replay(
                request.kind.actor(),
                &Body::Ruling(Ruling {
                    reason: request.reason.clone(),
                    names: names.into_iter().collect(),
                }),
            )?;
        }
        Ok(last)
    }

    /// Records the voided rivals again after the upheld action. Each of them must be legal there,
    /// while `cascaded` play that is not is left out.
    fn enter_again(
        &mut self,
        before: &Projection,
        dispositions: &Dispositions,
        cascaded: &[Node],
    ) -> Result<Vec<Recorded>> {
        let mut nodes: Vec<Node> = dispositions
            .iter()
            .filter(|(_, disposition)| **disposition == VOID)
            .map(|(&node, _)| node)
            .chain(cascaded.iter().copied())
            .collect();
        nodes.sort_by_key(|&node| before.timeline.position(node));
        let mut entered = Vec::new();
        let mut seen = Vec::new();
        for node in nodes {
            for Replacement { actor, play } in actions_of(before, node) {
                let identity = (actor, play.step, play.repeat, play.action.clone());
                if seen.contains(&identity) {
                    continue;
                }
                match self.play(actor, play.action) {
                    Ok(recorded) => entered.push(recorded),
                    Err(_) if cascaded.contains(&node) => {}
                    Err(error) => {
                        let place =
                            format!("{} cannot follow the upheld action", cite(before, node));
                        let on_page =
                            format!("“{}” cannot follow what is kept", quote(before, node));
                        return Err(error.at_either(place, on_page).with_hint(
                            hint![
                                "leave out ",
                                Field::KEEP_RIVALS,
                                " to void it, or uphold it instead"
                            ]
                            .on_page("do not play the others again, or keep another one"),
                        ));
                    }
                }
                seen.push(identity);
            }
        }
        Ok(entered)
    }
}

/// An event's short id and its text, for a message.
fn cite(projection: &Projection, node: Node) -> String {
    let summary = EventSummary::of(projection, node);
    format!("{} ({})", summary.id.short(), summary.action)
}

/// An event's sentence, for a message on a page.
fn quote(projection: &Projection, node: Node) -> String {
    EventSummary::of(projection, node).description.sentence
}

/// The game actions that an event stands for now.
fn actions_of(projection: &Projection, node: Node) -> Vec<Replacement> {
    let actions =
        projection.timeline.actions_of(projection.graph(), projection.timeline.entry(node));
    actions.into_iter().map(|(actor, play)| Replacement { actor, play: play.clone() }).collect()
}

/// Refuses a ruling that would be set aside, or whose amended or upheld events would not count.
fn check_applies(
    after: &Projection,
    kind: &RulingKind,
    targets: &[Node],
    ruling: Node,
) -> Result<()> {
    if let Some(refusal) = after.judgement(ruling).refusal.as_deref() {
        return Err(refusal.clone().into());
    }
    if !matches!(kind, RulingKind::Amend(_) | RulingKind::Correct(_) | RulingKind::Uphold { .. }) {
        return Ok(());
    }
    for &target in targets {
        let judgement = after.judgement(target);
        if let Some(refusal) = judgement.refusal.as_deref() {
            let hint = hint![
                "to make it count, put it in the place of another action with ",
                Suggestion::amend(),
                "; to close its finding, use ",
                Suggestion::dismiss()
            ]
            .on_page("change the correction so that the rules allow it, or leave it as it is");
            return Err(Error::from(refusal.clone())
                .at_either(
                    format_args!("{} would still be set aside", cite(after, target)),
                    format_args!("“{}” would still not count", quote(after, target)),
                )
                .with_hint(hint));
        }
        if judgement.verdict == Verdict::Voided
            && let Some((ruling, _)) = after.timeline.rulings.replacement(target)
        {
            let ruling = after.graph().id(ruling).short();
            let hint = hint![
                "bring it back by voiding that ruling: ",
                Suggestion::ruling(RulingVerb::Void, [ruling.clone()])
            ]
            .on_page(hint!["take that ruling back first, on ", Suggestion::amend()]);
            return Err(Error::refused(
                format!("{} was voided by {ruling}", cite(after, target)),
                hint,
            )
            .message_on_page(format!(
                "“{}” was cancelled by another ruling",
                quote(after, target)
            )));
        }
    }
    Ok(())
}

/// The later play that a ruling sets aside without naming it. Other reports of an amended result
/// are not later play.
fn cascaded(
    before: &Projection,
    dispositions: &Dispositions,
    changes: &[VerdictChange],
) -> Vec<Node> {
    let set_aside = changes.iter().filter(|change| {
        change.summary.refusal.is_some() && before.judgement(change.node).stands()
    });
    let is_replaced = |node: &Node| {
        dispositions.get(node).is_some_and(|disposition| *disposition != Disposition::Noted)
    };
    let mut set_aside: Vec<Node> =
        set_aside.map(|change| change.node).filter(|node| !is_replaced(node)).collect();
    if !set_aside.is_empty() {
        let amended = dispositions
            .iter()
            .filter(|(_, disposition)| ![Disposition::Noted, VOID].contains(disposition));
        let outranked: HashSet<Node> =
            amended.flat_map(|(&node, _)| before.same_topic(node)).collect();
        set_aside.retain(|node| !outranked.contains(node));
    }
    set_aside
}

fn needs_cascade(before: &Projection, cascaded: &[Node]) -> Error {
    const MAX_LISTED: usize = 30;
    let mut lines: Vec<Hint> =
        cascaded.iter().take(MAX_LISTED).map(|&node| cite(before, node).into()).collect();
    if cascaded.len() > MAX_LISTED {
        lines.push(hint![
            format!("and {} more, which ", cascaded.len() - MAX_LISTED),
            Field::DRY_RUN,
            " lists"
        ]);
    }
    let message = format!(
        "this ruling would set aside {} of later play",
        text::count(cascaded.len(), "action")
    );
    let hint = hint![
        "add ",
        Field::CASCADE,
        " to go ahead; or leave the past alone, and make up the difference with ",
        Suggestion::action("adjust", &[])
    ];
    Error::from(Refusal::new(Code::NeedsCascade, message, hint)).with_details(lines)
}
