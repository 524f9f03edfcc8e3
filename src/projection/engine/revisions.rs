//! A player's second thoughts about a result, from version 2 of the rules.
//!
//! Each of a player's reports has a revision, which is stored as `Play::repeat`. Only the reports with
//! that player's highest revision count, whatever the order of the events. A retraction has a higher
//! revision too, and puts no report in the place of the earlier ones.

use super::{
    Application, Engine, EpochView, Narration, PlayedAction, narrate,
    reports::{check_is_a_side, counts_already},
    wrong_answer,
};
use crate::{
    error::{Code, Refusal},
    event::{Actor, Play, Step},
    history::Roster,
    projection::tally::Tally,
};

/// Each revision may cost a pass over the result's other reports, so their number is limited.
const MAX_REVISION: u32 = 20;

impl Engine {
    /// Whether players can replace and withdraw their reports, and grant each other take-backs.
    pub(crate) fn has_revisions(&self) -> bool {
        self.version >= 2
    }

    pub(in crate::projection) fn revision(&self, report: PlayedAction) -> Result<u32, Refusal> {
        if !self.has_revisions() || report.actor == Actor::Official {
            return Ok(0);
        }
        check_revision(report.play.repeat)
    }

    /// The revision for the actor's next report of `action`, or for a retraction if that is `None`.
    /// It rises if the actor has reported anything else.
    pub(super) fn next_revision(
        &self,
        tally: &Tally,
        actor: Actor,
        action: Option<&[u8]>,
    ) -> Result<u32, Refusal> {
        let has_other_claim =
            tally.claims_of(actor).any(|(_, held)| Some(&held.action[..]) != action);
        let is_change = self.has_revisions() && tally.is_open() && has_other_claim;
        check_revision(tally.revision_of(actor) + u32::from(is_change))
    }

    /// The retraction of the actor's report at `step`, if one is waiting there.
    pub(crate) fn prepare_retraction(
        &self,
        actor: Actor,
        step: &Step,
    ) -> Result<Option<Play>, Refusal> {
        let Some((_, tally)) = self.pending().find(|(pending, _)| *pending == step) else {
            return Ok(None);
        };
        let Some((_, claim)) = tally.claims_of(actor).next() else { return Ok(None) };
        if !self.has_revisions() {
            return Err(Refusal::old_rules());
        }
        let (_, answers) = self.game.target(actor, &claim.action)?;
        let repeat = self.next_revision(tally, actor, None)?;
        Ok(Some(Play { step: step.clone(), repeat, answers, action: claim.action.clone() }))
    }

    pub(super) fn check_retraction(
        &self,
        tally: &Tally,
        retraction: PlayedAction,
        roster: &Roster,
        epoch: &dyn EpochView,
    ) -> Result<(), Refusal> {
        check_is_a_side(tally, retraction.actor, roster)?;
        if !tally.is_open() {
            return Err(counts_already());
        }
        let answers = self.answered_by(retraction, epoch)?;
        if self.check_step(retraction)? == answers { Ok(()) } else { Err(wrong_answer()) }
    }

    pub(super) fn retract(
        &self,
        tally: &mut Tally,
        retraction: PlayedAction,
        roster: &Roster,
        epoch: &dyn EpochView,
        mut narration: Narration,
    ) -> Result<Application, Refusal> {
        self.check_retraction(tally, retraction, roster, epoch)?;
        tally.revise(retraction.actor, self.revision(retraction)?);
        narrate(&mut narration, || "the report is withdrawn".into());
        Ok(Application::Pending)
    }
}

fn check_revision(revision: u32) -> Result<u32, Refusal> {
    if revision <= MAX_REVISION {
        return Ok(revision);
    }
    let message =
        format!("a player can change their report of one result at most {MAX_REVISION} times");
    Err(Refusal::new(Code::TooManyRevisions, message, "ask an official to enter the result"))
}
