//! The campaign, step by step.

use schemars::JsonSchema;
use serde::Serialize;

use super::EventSummary;
use crate::{
    error::{Error, Result},
    event::Body,
    projection::Projection,
};

/// The output of `replay`.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Story {
    pub(crate) steps: Vec<Scene>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Scene {
    #[serde(flatten)]
    pub(crate) summary: EventSummary,
    /// The round under way just before it; 0 is the setup.
    pub(crate) round: u32,
    /// Every change that it made, with its reason.
    pub(crate) effects: Vec<String>,
}

impl Story {
    /// `projection` tells stories. One round's story includes what was later said about it.
    pub(crate) fn of(projection: &Projection, round: Option<u32>) -> Result<Self> {
        let now = projection.snapshot.game().round();
        if let Some(round) = round.filter(|&round| round > now) {
            return Err(Error::refused(
                format!("round {round} has not begun"),
                format!("the game is in round {now}; round 0 is the setup"),
            ));
        }
        let is_in_round = |id| {
            projection
                .graph()
                .find(id)
                .is_some_and(|node| Some(projection.judgement(node).round) == round)
        };
        let mut steps = Vec::new();
        for (entry, judgement) in projection.timeline.entries.iter().zip(&projection.judgements) {
            let is_about_round = match &entry.body {
                Some(Body::Link) => continue,
                Some(Body::Dispute { event, .. }) => is_in_round(*event),
                Some(Body::Ruling(ruling)) => {
                    ruling.names.iter().any(|(event, _)| is_in_round(*event))
                }
                _ => false,
            };
            if is_about_round || round.is_none_or(|round| round == judgement.round) {
                steps.push(Scene {
                    summary: EventSummary::of(projection, entry.node),
                    round: judgement.round,
                    effects: judgement.story.clone(),
                });
            }
        }
        Ok(Self { steps })
    }
}
