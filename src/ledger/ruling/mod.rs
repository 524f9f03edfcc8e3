//! From an official's words to a ruling, tried out before it is kept.

mod fates;

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Desk, Recorded};
use crate::{
    audit::{self, Brief, Change, Diff, Difference},
    error::{Error, Refusal, Result},
    event::{Actor, Body, Deed, EventId, Fate, Ruling},
    history::Node,
    projection::{Detail, Projection, Verdict},
    rules::Files,
    text::{self, Line, Note},
};

/// With the longest reason and the most parents, this many still fit one event.
const NAMES_PER_EVENT: usize = 600;

pub(crate) enum Verb {
    Void,
    Amend(Vec<Line>),
    Uphold {
        keep_rivals: bool,
    },
    Dismiss,
    /// Voids the last game action that stands.
    Undo,
}

pub(crate) struct Motion {
    pub(crate) verb: Verb,
    /// As typed.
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
    pub(crate) changes: Vec<Change>,
    /// The later play among those that fell with it.
    pub(crate) fallen: Vec<EventId>,
    /// What `--keep-rivals` entered again.
    pub(crate) entered_again: Vec<Recorded>,
    /// How the state differs.
    pub(crate) differences: Vec<Difference>,
    /// A conflict or a fork is still open.
    pub(crate) contested: bool,
}

type Fates = BTreeMap<Node, Fate>;
const VOID: Fate = Fate::Replaced(Vec::new());

impl Desk {
    /// `before` is the projection that this desk started from.
    pub(crate) fn rule(
        &mut self,
        before: &Projection,
        motion: &Motion,
        files: Files,
    ) -> Result<Ruled> {
        self.check_may_act(Actor::Official)?;
        let targets = fates::targets(before, motion)?;
        let fates = fates::of(before, motion, &targets, files)?;
        let id = self.sign_rulings(before, &motion.reason, targets[0], &fates)?;
        let after = self.replay(&before.history, Detail::Verdicts)?;
        check_applies(&after, &motion.verb, &targets, audit::find_event(&after, &id.to_string())?)?;

        let changes = audit::changes(before, &after);
        let fallen = fallen(before, &fates, &changes);
        self.tip = after.tip;
        let entered_again = match motion.verb {
            Verb::Uphold { keep_rivals: true } => self.enter_again(before, &fates, &fallen)?,
            _ => Vec::new(),
        };
        if !fallen.is_empty() && !motion.cascade {
            return Err(needs_cascade(before, &fallen));
        }
        let ids = |nodes: &mut dyn Iterator<Item = &Node>| {
            nodes.map(|&node| before.graph().id(node)).collect()
        };
        Ok(Ruled {
            id,
            events: ids(&mut fates.keys()),
            changes,
            fallen: ids(&mut fallen.iter()),
            entered_again,
            differences: Diff::between(&before.tip, &self.tip).changes,
            contested: self.tip.is_contested(),
        })
    }

    /// One event, unless there are too many names. Then each names `anchor`, which ties them together.
    fn sign_rulings(
        &mut self,
        before: &Projection,
        reason: &Note,
        anchor: Node,
        fates: &Fates,
    ) -> Result<EventId> {
        let graph = before.graph();
        let all: Vec<_> =
            fates.iter().map(|(&node, fate)| (graph.id(node), fate.clone())).collect();
        let mut last = EventId::default();
        for some in all.chunks(NAMES_PER_EVENT) {
            let mut names: BTreeMap<_, _> = some.iter().cloned().collect();
            names.entry(graph.id(anchor)).or_insert(Fate::Noted);
            last = self.sign_official(&Body::Ruling(Ruling {
                reason: reason.clone(),
                names: names.into_iter().collect(),
            }))?;
        }
        Ok(last)
    }

    /// Rivals must all go in again. What fell with them does as far as it can.
    fn enter_again(
        &mut self,
        before: &Projection,
        fates: &Fates,
        fallen: &[Node],
    ) -> Result<Vec<Recorded>> {
        let mut nodes: Vec<Node> = fates
            .iter()
            .filter(|(_, fate)| **fate == VOID)
            .map(|(&node, _)| node)
            .chain(fallen.iter().copied())
            .collect();
        nodes.sort_by_key(|&node| before.timeline.position(node));
        let (mut entered, mut seen) = (Vec::new(), Vec::new());
        for node in nodes {
            for Deed { actor, play } in deeds(before, node) {
                let said = (actor, play.step, play.repeat, play.action);
                if seen.contains(&said) {
                    continue;
                }
                match self.play(actor, said.3.clone()) {
                    Ok(recorded) => entered.push(recorded),
                    Err(_) if fallen.contains(&node) => {}
                    Err(error) => {
                        let place =
                            format!("{} cannot follow the upheld action", cite(before, node));
                        return Err(error.at(place).with_hint(
                            "leave out --keep-rivals to void it, or uphold it instead",
                        ));
                    }
                }
                seen.push(said);
            }
        }
        Ok(entered)
    }
}

fn cite(projection: &Projection, node: Node) -> String {
    let brief = Brief::of(projection, node);
    format!("{} ({})", brief.id.short(), brief.action)
}

/// The game actions that an event stands for now.
fn deeds(projection: &Projection, node: Node) -> Vec<Deed> {
    match (projection.timeline.rulings.replacement(node), &projection.timeline.entry(node).body) {
        (Some((_, deeds)), _) => deeds.to_vec(),
        (None, Some(Body::Play(play))) => vec![Deed {
            actor: projection.graph().event(node).envelope().actor,
            play: play.clone(),
        }],
        _ => Vec::new(),
    }
}

/// A ruling that cannot apply records nothing.
fn check_applies(after: &Projection, verb: &Verb, targets: &[Node], ruling: Node) -> Result<()> {
    if let Some(refusal) = after.judgement(ruling).refusal.as_deref() {
        return Err(refusal.clone().into());
    }
    for &target in targets.iter().filter(|_| matches!(verb, Verb::Amend(_) | Verb::Uphold { .. })) {
        let judged = after.judgement(target);
        if let Some(refusal) = judged.refusal.as_deref() {
            let hint = "to make it count, put it in the place of another action with `warlog rule amend`; to close its finding, use `warlog rule dismiss`";
            return Err(Error::from(refusal.clone())
                .at(format_args!("{} would still be set aside", cite(after, target)))
                .with_hint(hint));
        }
        if let Some((ruling, _)) =
            after.timeline.rulings.replacement(target).filter(|_| judged.verdict == Verdict::Voided)
        {
            let ruling = after.graph().id(ruling).short();
            let hint = format!(
                "bring it back by voiding that ruling: `warlog rule void {ruling} --reason TEXT`"
            );
            return Err(Error::refused(
                format!("{} was voided by {ruling}", cite(after, target)),
                hint,
            ));
        }
    }
    Ok(())
}

/// The play that stood, is not named, and no longer stands. Other reports of a corrected result
/// are not later play.
fn fallen(before: &Projection, fates: &Fates, changes: &[Change]) -> Vec<Node> {
    let fell = changes
        .iter()
        .filter(|change| change.brief.refusal.is_some() && before.judgement(change.node).stands());
    let is_named = |node: &Node| fates.get(node).is_some_and(|fate| *fate != Fate::Noted);
    let mut fell: Vec<Node> =
        fell.map(|change| change.node).filter(|node| !is_named(node)).collect();
    if !fell.is_empty() {
        let amended = fates
            .iter()
            .filter(|(_, fate)| matches!(fate, Fate::Replaced(deeds) if !deeds.is_empty()));
        let outranked: HashSet<Node> =
            amended.flat_map(|(&node, _)| before.fellows(node)).collect();
        fell.retain(|node| !outranked.contains(node));
    }
    fell
}

fn needs_cascade(before: &Projection, fallen: &[Node]) -> Error {
    const MOST_LISTED: usize = 30;
    let mut lines: Vec<String> =
        fallen.iter().take(MOST_LISTED).map(|&node| cite(before, node)).collect();
    lines.extend(
        (fallen.len() > MOST_LISTED)
            .then(|| format!("and {} more, which --dry-run lists", fallen.len() - MOST_LISTED)),
    );
    let message = format!(
        "this ruling would set aside {} of later play",
        text::count(fallen.len(), "action")
    );
    let hint = "add --cascade to go ahead; or leave the past alone, and make up the difference with `warlog record adjust`";
    Error::from(Refusal::new("ruling/needs-cascade", message, hint)).with_details(lines)
}
