//! Which rulings are in force, and what they put in the place of each event.

use std::collections::HashMap;

use super::{Graph, Node, Roster, Timeline, ValidSeal};
use crate::{
    error::{Code, Hint, Refusal, Suggestion, hint},
    event::{Body, Disposition, EventId, Replacement, Ruling},
};

/// The rulings in force, by the events that they name.
#[derive(Clone, Default)]
pub(crate) struct Rulings {
    /// The newest replacement of each event, with its ruling.
    replacements: HashMap<Node, (Node, Vec<Replacement>)>,
    /// The rulings in force that name each event, newest first.
    naming: HashMap<Node, Vec<Node>>,
}

impl Rulings {
    /// Collects the rulings from the last to the first, since one can void only an earlier one.
    /// The players' grants come after all others, so that none of them overrides an official.
    pub(super) fn gather(graph: &Graph, timeline: &Timeline) -> Self {
        let mut rulings = Self::default();
        let mut allowed = Vec::from_iter(timeline.allowed_rulings().rev());
        allowed.sort_by_cached_key(|&(node, _)| timeline.grant(graph, node).is_some());
        for (node, ruling) in allowed {
            if rulings.replacements.contains_key(&node) {
                continue;
            }
            for (id, disposition) in &ruling.names {
                let Some(named) = graph.find(*id) else { continue };
                rulings.naming.entry(named).or_default().push(node);
                if let Disposition::Replaced(replacements) = disposition {
                    let newest = rulings.replacements.entry(named);
                    newest.or_insert_with(|| (node, replacements.clone()));
                }
            }
        }
        rulings
    }

    /// The ruling that replaced `node`, and with what.
    pub(crate) fn replacement(&self, node: Node) -> Option<(Node, &[Replacement])> {
        self.replacements.get(&node).map(|(by, replacements)| (*by, &replacements[..]))
    }

    /// The ruling that voided or amended `node`.
    pub(crate) fn replaced_by(&self, node: Node) -> Option<Node> {
        self.replacement(node).map(|(ruling, _)| ruling)
    }

    /// The rulings in force that name `node`, newest first, and any grants last.
    pub(crate) fn naming(&self, node: Node) -> &[Node] {
        self.naming.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Whether a ruling names the dispute, or names the disputed event after seeing the dispute.
    pub(crate) fn settle(&self, graph: &Graph, dispute: Node, disputed: Node) -> bool {
        !self.naming(dispute).is_empty()
            || self.naming(disputed).iter().any(|&ruling| graph.saw(ruling, dispute))
    }

    /// Whether one ruling names both events.
    pub(crate) fn name_both(&self, a: Node, b: Node) -> bool {
        self.naming(a).iter().any(|ruling| self.naming(b).contains(ruling))
    }
}

/// The event `id`, which the author of `by` must have seen.
pub(super) fn seen(graph: &Graph, by: Node, id: EventId) -> Result<Node, Refusal> {
    graph.find(id).filter(|&node| graph.saw(by, node)).ok_or_else(|| {
        let message = format!("it names event {}, which its author had not seen", id.short());
        Refusal::new(
            Code::UnseenEvent,
            message,
            hint!["merge the file that holds the event, and enter it again"]
                .on_page("take in the news from the other devices, and enter it again"),
        )
        .message_on_page("it is about something that its author had not seen")
    })
}

/// Checks that the ruling at `node` names only events that it may, and replaces only what it can.
pub(super) fn check(
    roster: &Roster,
    graph: &Graph,
    opening: ValidSeal,
    node: Node,
    ruling: &Ruling,
) -> Result<(), Refusal> {
    let refuse = |message: String, hint: Hint| {
        Err(Refusal::new(Code::CannotReplace, message, hint).message_on_page(
            "a ruling can only change moves and results, each once, and take back other rulings",
        ))
    };
    if !ruling.names.is_sorted_by(|a, b| a.0 < b.0) {
        return refuse(
            "it names an event twice or out of order".into(),
            hint!["enter it again with ", Suggestion::Rule].on_page("make the ruling again"),
        );
    }
    for (id, disposition) in &ruling.names {
        let named = seen(graph, node, *id)?;
        let Disposition::Replaced(replacements) = disposition else { continue };
        match graph.event(named).body() {
            Some(Body::Play(_)) => {}
            Some(Body::Ruling(_)) if replacements.is_empty() => {}
            Some(Body::Retraction(_)) if replacements.is_empty() && opening.rules_version >= 2 => {}
            _ => {
                return refuse(
                    format!("{} is not a game action, so it cannot be replaced", id.short()),
                    hint![
                        "close its finding with ",
                        Suggestion::dismiss(),
                        ", or change the roster with ",
                        Suggestion::ShowRoster
                    ]
                    .on_page(hint![
                        "leave it as it is in ",
                        Suggestion::dismiss(),
                        ", or make the change on ",
                        Suggestion::ShowRoster
                    ]),
                );
            }
        }
        for replacement in replacements {
            roster.check_may_act(roster.organizer(), replacement.actor)?;
        }
    }
    Ok(())
}
