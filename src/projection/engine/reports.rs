//! Reports and confirmations: a result counts once both sides stand behind it, or an official does.

use super::{
    Application, Engine, EpochView, NoLaterEvents, PlayedAction, Story, tell, wrong_answer,
};
use crate::{
    error::{Code, Refusal, Suggestion, hint},
    event::{Actor, Digest, EventId, Play, Step},
    history::Roster,
    projection::tally::{Count, Tally},
    rules::ActionKind,
    text,
};

impl Engine {
    /// Ties a confirmation to its report, and checks that either would be heard now.
    pub(super) fn stamp_voice(
        &self,
        (actor, kind): (Actor, ActionKind),
        mut play: Play,
        roster: &Roster,
    ) -> Result<Play, Refusal> {
        let tally = self.tally(&play.step).filter(|tally| tally.is_open());
        if tally.is_some_and(Tally::is_disputed)
            && (actor != Actor::Official || kind == ActionKind::Confirm)
        {
            return Err(disputed());
        }
        if kind == ActionKind::Confirm {
            play.answers = Some(report_to_confirm(tally, actor, roster)?);
        }
        let tally =
            self.tally(&play.step).cloned().map_or_else(|| self.new_tally(&play.step), Ok)?;
        self.hear(
            &tally,
            PlayedAction { event: EventId::default(), actor, play: &play },
            roster,
            &NoLaterEvents,
        )?;
        Ok(play)
    }

    fn new_tally(&self, step: &Step) -> Result<Tally, Refusal> {
        self.game.sides(step).map(Tally::new).ok_or_else(nothing_to_confirm)
    }

    pub(super) fn take_voice(
        &mut self,
        voice: PlayedAction,
        roster: &Roster,
        later: &dyn EpochView,
        story: Story,
    ) -> Result<Application, Refusal> {
        let step = &voice.play.step;
        let mut tally = match self.index.tallies.remove(step) {
            Some(tally) => tally,
            None => self.check_step(voice).and_then(|_| self.new_tally(step))?,
        };
        let application = self.add_voice(&mut tally, voice, roster, later, story);
        if !tally.claims.is_empty() {
            self.index.tallies.insert(step.clone(), tally);
        }
        application
    }

    fn add_voice(
        &mut self,
        tally: &mut Tally,
        voice: PlayedAction,
        roster: &Roster,
        later: &dyn EpochView,
        mut story: Story,
    ) -> Result<Application, Refusal> {
        let (claim, action) = self.hear(tally, voice, roster, later)?;
        let had_agreement = tally.has_agreement();
        tally.word(claim, &action);
        tally.back(claim, voice.actor, voice.event);
        let (winner, action) = match voice.actor {
            _ if !tally.is_open() => {
                tell(&mut story, || "agrees with the result, which counts already".into());
                return Ok(Application::Duplicate);
            }
            Actor::Official => (claim, action),
            Actor::Player(_) => {
                let now_agreed = tally.has_agreement() && !had_agreement;
                match now_agreed
                    .then(|| self.hear_the_rest(tally, &voice.play.step, roster, later))
                    .flatten()
                {
                    Some(verdict) => verdict,
                    None => {
                        tell(&mut story, || waiting_for(tally, voice.actor, roster));
                        return Ok(Application::Pending);
                    }
                }
            }
        };
        if winner != claim {
            tell(&mut story, || {
                "an official entered this result differently, and that entry counts".into()
            });
        }
        self.game.play(&self.context(voice.actor, voice.event, roster), &action, story)?;
        tally.word(winner, &action);
        tally.counted = Some(Count { claim: winner, overruled: had_agreement });
        Ok(Application::Applied)
    }

    /// The claim that a report or confirmation stands behind, and its wording.
    fn hear(
        &self,
        tally: &Tally,
        voice: PlayedAction,
        roster: &Roster,
        later: &dyn EpochView,
    ) -> Result<(Digest, Vec<u8>), Refusal> {
        let PlayedAction { actor, play, .. } = voice;
        if actor != Actor::Official && tally.side_of(actor).is_none() {
            let sides = text::list(tally.sides.map(|player| roster.name(player)), "or");
            let message = format!(
                "{} is not a side of this result",
                roster.actor_name(actor).unwrap_or_default()
            );
            return Err(Refusal::new(
                Code::NotASide,
                message,
                format!("{sides} reports it, or an official enters it"),
            ));
        }
        let kind = self.game.kind(&play.action)?;
        let (known, action) = match kind {
            ActionKind::Confirm => {
                let claim = voice.answers(later)?.and_then(|report| tally.claim_of(report));
                (
                    claim,
                    &claim
                        .and_then(|claim| tally.claims.get(&claim))
                        .ok_or_else(wrong_answer)?
                        .action,
                )
            }
            _ => {
                let answers = voice.answers(later)?.map(|event| self.original(event));
                if tally.is_open() && self.check_step(voice)? != answers {
                    return Err(wrong_answer());
                }
                (tally.claim_worded(&play.action), &play.action)
            }
        };
        let claim = match tally.counted {
            Some(count) if known == Some(count.claim) => count.claim,
            Some(_) => {
                let hint = hint![
                    "an official can change it with ",
                    Suggestion::amend(),
                    "; a player can ",
                    Suggestion::Dispute,
                    " it"
                ];
                return Err(Refusal::new(
                    Code::CountsAlready,
                    "another version of this result counts already",
                    hint,
                ));
            }
            None => {
                if kind == ActionKind::Confirm {
                    self.check_step(voice)?;
                }
                let effects_hash = self
                    .game
                    .effects_hash(&self.context(voice.actor, voice.event, roster), action)?;
                known.unwrap_or(effects_hash)
            }
        };
        Ok((claim, action.clone()))
    }

    /// What counts now that the players agree: an official's entry, else their claim if nobody
    /// reported otherwise. Whoever had seen them agree spoke too late to matter here.
    fn hear_the_rest(
        &self,
        tally: &Tally,
        step: &Step,
        roster: &Roster,
        later: &dyn EpochView,
    ) -> Option<(Digest, Vec<u8>)> {
        let mut whole = tally.clone();
        for voice in later.reports(step) {
            if whole.agreement_among(|earlier| later.saw(voice.event, earlier)) {
                continue;
            }
            let Ok((claim, action)) = self.hear(&whole, voice, roster, later) else { continue };
            if voice.actor == Actor::Official {
                return Some((claim, action));
            }
            whole.word(claim, &action);
            whole.back(claim, voice.actor, voice.event);
        }
        let is_undisputed = !whole.is_disputed();
        whole
            .claims
            .pop_first()
            .filter(|_| is_undisputed)
            .map(|(effects_hash, claim)| (effects_hash, claim.action))
    }
}

fn waiting_for(tally: &Tally, speaker: Actor, roster: &Roster) -> String {
    if tally.is_disputed() || tally.has_agreement() {
        return "the reports differ, so the result is disputed: an official has to enter it".into();
    }
    let others = tally.sides.into_iter().filter(|&player| Actor::Player(player) != speaker);
    format!(
        "it counts once {} confirms",
        text::list(others.map(|player| roster.name(player)), "or")
    )
}

fn report_to_confirm(
    tally: Option<&Tally>,
    actor: Actor,
    roster: &Roster,
) -> Result<EventId, Refusal> {
    let tally = tally.ok_or_else(nothing_to_confirm)?;
    let others = tally.claims.values().flat_map(|claim| claim.backers.iter().enumerate());
    let mut reports = others
        .filter(|(side, _)| tally.side_of(actor) != Some(*side))
        .flat_map(|(_, events)| events);
    reports.next().copied().ok_or_else(|| {
        Refusal::new(
            Code::OwnReport,
            "a player cannot confirm their own report",
            waiting_for(tally, actor, roster),
        )
    })
}

fn nothing_to_confirm() -> Refusal {
    let hint = hint![
        "merge the other player's file if they have reported; ",
        Suggestion::ShowNext,
        " says what is awaited"
    ];
    Refusal::new(Code::NothingToConfirm, "no report is waiting to be confirmed", hint)
}

fn disputed() -> Refusal {
    let hint = hint![
        "an official enters the right result with ",
        Suggestion::Record,
        ", naming no player"
    ];
    Refusal::new(
        Code::Disputed,
        "the reports differ, and only an official's own entry settles that",
        hint,
    )
}
