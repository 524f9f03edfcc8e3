//! Reports and confirmations: a result counts once both sides stand behind it, or an official does.

use super::{
    Application, Engine, EpochView, Narration, NoLaterEvents, PlayedAction, narrate, wrong_answer,
};
use crate::{
    error::{Code, Refusal, Suggestion, hint},
    event::{Actor, Digest, EventId, Play, Step},
    history::Roster,
    projection::tally::{CountedClaim, Tally},
    rules::ActionKind,
    text,
};

impl Engine {
    /// Binds a confirmation to its report, and checks that a report or confirmation would be
    /// accepted now.
    pub(super) fn prepare_report(
        &self,
        actor: Actor,
        kind: ActionKind,
        mut play: Play,
        roster: &Roster,
    ) -> Result<Play, Refusal> {
        let tally = self.tally(&play.step).filter(|tally| tally.is_open());
        let may_settle =
            kind != ActionKind::Confirm && (actor == Actor::Official || self.has_revisions());
        if tally.is_some_and(Tally::is_disputed) && !may_settle {
            return Err(disputed(self.has_revisions()));
        }
        if kind == ActionKind::Confirm {
            play.answers = Some(report_to_confirm(tally, actor, roster)?);
        }
        let tally =
            self.tally(&play.step).cloned().map_or_else(|| self.new_tally(&play.step), Ok)?;
        let report = PlayedAction::new(EventId::default(), actor, &play, roster);
        let (_, action) = self.resolve_claim(&tally, report, roster, &NoLaterEvents)?;
        play.repeat = self.next_revision(&tally, actor, Some(&action))?;
        Ok(play)
    }

    fn new_tally(&self, step: &Step) -> Result<Tally, Refusal> {
        self.game.sides(step).map(Tally::new).ok_or_else(nothing_to_confirm)
    }

    /// Plays a report or a confirmation.
    pub(super) fn apply_report(
        &mut self,
        report: PlayedAction,
        roster: &Roster,
        epoch: &dyn EpochView,
        narration: Narration,
    ) -> Result<Application, Refusal> {
        let step = &report.play.step;
        let mut tally = match self.index.tallies.remove(step) {
            Some(tally) => tally,
            None => self.check_step(report).and_then(|_| self.new_tally(step))?,
        };
        let application = if report.is_retraction {
            self.retract(&mut tally, report, roster, epoch, narration)
        } else {
            self.add_report(&mut tally, report, roster, epoch, narration)
        };
        if !tally.claims.is_empty() || tally.is_revised() {
            self.index.tallies.insert(step.clone(), tally);
        }
        application
    }

    fn add_report(
        &mut self,
        tally: &mut Tally,
        report: PlayedAction,
        roster: &Roster,
        epoch: &dyn EpochView,
        mut narration: Narration,
    ) -> Result<Application, Refusal> {
        let (claim, action) = self.resolve_claim(tally, report, roster, epoch)?;
        let revision = self.revision(report)?;
        let had_reported = revision > 0 && tally.has_reported(report.actor);
        if tally.is_open() && tally.revise(report.actor, revision) && had_reported {
            narrate(&mut narration, || "it replaces the same player's earlier report".into());
        }
        let had_agreement = tally.has_agreement();
        tally.add_report(claim, &action, report, revision);
        let (winner, action) = match report.actor {
            _ if !tally.is_open() => {
                narrate(&mut narration, || "agrees with the result, which counts already".into());
                return Ok(Application::Duplicate);
            }
            Actor::Official => (claim, action),
            Actor::Player(_) => {
                let is_newly_agreed = tally.has_agreement() && !had_agreement;
                let look_ahead = || self.look_ahead(tally, &report.play.step, roster, epoch);
                let Some(decided) = is_newly_agreed.then(look_ahead).flatten() else {
                    narrate(&mut narration, || self.describe_wait(tally, report.actor, roster));
                    return Ok(Application::Pending);
                };
                decided
            }
        };
        if winner != claim {
            narrate(&mut narration, || {
                "an official entered this result differently, and that entry counts".into()
            });
        }
        self.game.play(&self.context_of(report, roster), &action, narration)?;
        tally.add_claim(winner, &action);
        tally.counted = Some(CountedClaim { claim: winner, overruled: had_agreement });
        Ok(Application::Applied)
    }

    /// Finds the claim that a report or confirmation stands behind. Gives its hash and its action.
    fn resolve_claim(
        &self,
        tally: &Tally,
        report: PlayedAction,
        roster: &Roster,
        epoch: &dyn EpochView,
    ) -> Result<(Digest, Vec<u8>), Refusal> {
        let PlayedAction { actor, play, .. } = report;
        if actor != Actor::Official {
            check_is_a_side(tally, actor, roster)?;
        }
        let kind = self.game.kind(&play.action)?;
        let (known, action) = match kind {
            ActionKind::Confirm => {
                let claim = report.answers(epoch)?.and_then(|report| tally.claim_of(report));
                (claim, claim.and_then(|claim| tally.action_of(claim)).ok_or_else(wrong_answer)?)
            }
            _ => {
                let answers = self.answered_by(report, epoch)?;
                if tally.is_open() && self.check_step(report)? != answers {
                    return Err(wrong_answer());
                }
                (tally.claim_of_action(&play.action), &play.action)
            }
        };
        let claim = match tally.counted {
            Some(count) if known == Some(count.claim) => count.claim,
            Some(_) => return Err(counts_already()),
            None => {
                if kind == ActionKind::Confirm {
                    self.check_step(report)?;
                }
                let context = self.context_of(report, roster);
                let agreement_hash = self.game.agreement_hash(&context, action)?;
                known.unwrap_or(agreement_hash)
            }
        };
        Ok((claim, action.clone()))
    }

    /// Reads the epoch's later reports to find what counts now that the players agree: an
    /// official's entry, or else their claim if nobody reported otherwise. A report whose author
    /// had seen them agree is ignored. Nothing counts yet if a side has a newer revision.
    fn look_ahead(
        &self,
        tally: &Tally,
        step: &Step,
        roster: &Roster,
        epoch: &dyn EpochView,
    ) -> Option<(Digest, Vec<u8>)> {
        let mut whole = tally.clone();
        let mut official_entry = None;
        for report in epoch.reports(step) {
            if whole.agreement_among(|earlier| epoch.saw(report.event, earlier)) {
                continue;
            }
            let Ok(revision) = self.revision(report) else { continue };
            let is_newer = revision > whole.revision_of(report.actor);
            if report.is_retraction {
                if is_newer && self.check_retraction(&whole, report, roster, epoch).is_ok() {
                    return None;
                }
                continue;
            }
            let Ok((claim, action)) = self.resolve_claim(&whole, report, roster, epoch) else {
                continue;
            };
            if is_newer {
                return None;
            } else if report.actor == Actor::Official {
                official_entry.get_or_insert((claim, action));
            } else {
                whole.add_report(claim, &action, report, revision);
            }
        }
        if official_entry.is_some() || whole.is_disputed() {
            return official_entry;
        }
        whole.claims.pop_first().map(|(hash, claim)| (hash, claim.action))
    }

    fn describe_wait(&self, tally: &Tally, reporter: Actor, roster: &Roster) -> String {
        if !tally.is_disputed() && !tally.has_agreement() {
            return awaited_confirmation(tally, reporter, roster);
        }
        let way_out = if self.has_revisions() {
            "a player changes their report, or an official enters it"
        } else {
            "an official has to enter it"
        };
        format!("the reports differ, so the result is disputed: {way_out}")
    }
}

fn awaited_confirmation(tally: &Tally, reporter: Actor, roster: &Roster) -> String {
    let others = tally.sides.into_iter().filter(|&player| Actor::Player(player) != reporter);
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
    let tally = tally.filter(|tally| !tally.claims.is_empty()).ok_or_else(nothing_to_confirm)?;
    let others = tally.claims.values().flat_map(|claim| claim.backers.iter().enumerate());
    let mut reports = others
        .filter(|(side, _)| tally.side_of(actor) != Some(*side))
        .flat_map(|(_, events)| events);
    reports.next().copied().ok_or_else(|| {
        Refusal::new(
            Code::OwnReport,
            "a player cannot confirm their own report",
            awaited_confirmation(tally, actor, roster),
        )
    })
}

pub(super) fn check_is_a_side(tally: &Tally, actor: Actor, roster: &Roster) -> Result<(), Refusal> {
    if tally.side_of(actor).is_some() {
        return Ok(());
    }
    let name = roster.actor_name(actor).unwrap_or("an official".into());
    let sides = text::list(tally.sides.map(|player| roster.name(player)), "or");
    let hint = format!("{sides} reports it, or an official enters it");
    Err(Refusal::new(Code::NotASide, format!("{name} is not a side of this result"), hint))
}

pub(super) fn counts_already() -> Refusal {
    let hint = hint![
        "an official can change it with ",
        Suggestion::amend(),
        "; a player can object with ",
        Suggestion::Dispute
    ]
    .on_page(hint![
        "on ",
        Suggestion::amend(),
        " an official can correct it, and a player can dispute it"
    ]);
    Refusal::new(Code::CountsAlready, "another version of this result counts already", hint)
}

fn nothing_to_confirm() -> Refusal {
    let hint = hint![
        "merge the other player's file if they have reported; ",
        Suggestion::ShowNext,
        " says what is awaited"
    ]
    .on_page(hint![
        "if the other player has reported, take in what they sent on ",
        Suggestion::Merge
    ]);
    Refusal::new(Code::NothingToConfirm, "no report is waiting to be confirmed", hint)
}

fn disputed(has_revisions: bool) -> Refusal {
    let hint = hint![
        "an official enters the right result with ",
        Suggestion::Record,
        ", naming no player"
    ]
    .on_page(hint!["an official enters the right result on ", Suggestion::Record]);
    if has_revisions {
        let hint = hint![
            "if yours is wrong, report again, or withdraw it with ",
            Suggestion::TakeBack,
            " and then confirm; otherwise ",
            hint.clone()
        ]
        .on_page(hint!["if yours is wrong, change it or withdraw it; otherwise ", hint]);
        return Refusal::new(
            Code::Disputed,
            "the reports differ, so neither can be confirmed",
            hint,
        );
    }
    Refusal::new(
        Code::Disputed,
        "the reports differ, and only an official's own entry settles that",
        hint,
    )
}
