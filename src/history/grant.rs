//! The one ruling that a player may make: granting another player's request to take an action back.
//!
//! The request is a dispute of one's own action. The grant names the request, which closes it, and
//! voids the action. If that is a report, it also voids the same player's other reports of that
//! result, since one of them would take its place.

use super::{Graph, Node, Roster, ValidSeal};
use crate::{
    error::{Code, Refusal},
    event::{Actor, Body, Disposition, PlayerId, Ruling, Step},
};

/// A player's ruling that voids an action at the request of that action's player.
pub(crate) struct Grant {
    /// The ruling's own event.
    pub(crate) node: Node,
    pub(crate) granter: PlayerId,
    pub(crate) asker: PlayerId,
    /// The event of the action that is taken back.
    pub(crate) action: Node,
    /// That event, and the asker's other events at its step which are voided with it.
    pub(crate) voided: Vec<Node>,
    pub(crate) step: Step,
    request: Node,
}

impl Grant {
    /// It is `None` if the ruling is an official's, or does anything else.
    pub(super) fn read(graph: &Graph, node: Node, ruling: &Ruling) -> Option<Self> {
        let Actor::Player(granter) = graph.envelope(node).actor else { return None };
        let (mut noted, mut voided) = (Vec::new(), Vec::new());
        for (event, disposition) in &ruling.names {
            match disposition {
                Disposition::Noted => noted.push(graph.find(*event)?),
                Disposition::Replaced(replacements) if replacements.is_empty() => {
                    voided.push(graph.find(*event)?)
                }
                Disposition::Replaced(_) => return None,
            }
        }
        let [request] = noted[..] else { return None };
        let Actor::Player(asker) = graph.envelope(request).actor else { return None };
        let Body::Dispute { event: disputed, .. } = graph.event(request).body()? else {
            return None;
        };
        let action = graph.find(disputed).filter(|action| voided.contains(action))?;
        let step_of = |node| match graph.event(node).body()? {
            Body::Play(play) if graph.envelope(node).actor == Actor::Player(asker) => {
                Some(play.step)
            }
            _ => None,
        };
        let step = step_of(action)?;
        let is_asked =
            |&node: &Node| step_of(node).as_ref() == Some(&step) && graph.saw(request, node);
        voided.iter().all(is_asked).then_some(Self {
            node,
            granter,
            asker,
            action,
            voided,
            step,
            request,
        })
    }

    /// Checks all of a player's ruling that can be checked without knowing the game.
    pub(super) fn check(
        roster: &Roster,
        graph: &Graph,
        last_seal: ValidSeal,
        node: Node,
        ruling: &Ruling,
    ) -> Result<(), Refusal> {
        let is_signed_for_asker = |grant: &Self| {
            let device = graph.envelope(grant.request).device;
            // A request stands if the revocation of its device had seen it, as any event does.
            let revocation = roster.revocation(device).and_then(|id| graph.find(id));
            revocation.is_none_or(|revocation| graph.saw(revocation, grant.request))
                && roster.check_may_act(device, Actor::Player(grant.asker)).is_ok()
        };
        match Self::read(graph, node, ruling).filter(is_signed_for_asker) {
            None => Err(Self::refusal(
                "a player can only take back an action at its own player's request",
            )),
            Some(grant) if grant.voided.iter().any(|&node| graph.saw(last_seal.node, node)) => {
                Err(Self::refusal("that action is sealed"))
            }
            Some(_) => Ok(()),
        }
    }

    pub(crate) fn refusal(why: impl Into<String>) -> Refusal {
        Refusal::new(Code::CannotGrant, why, "leave the request to the organizer or a judge")
    }
}
