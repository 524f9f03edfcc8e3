//! Which events a motion names, and what becomes of each.

use std::collections::HashSet;

use super::{Dispositions, RulingKind, RulingRequest, VOID, cite, replacements};
use crate::{
    error::{Code, Error, Refusal, Result, Suggestion, hint},
    event::{Actor, Body, Disposition, Replacement},
    history::Node,
    projection::Projection,
    query,
    rules::{Files, ParseContext},
    text::Line,
};

/// Never empty.
pub(super) fn targets(before: &Projection, request: &RulingRequest) -> Result<Vec<Node>> {
    let mut targets = Vec::new();
    for typed in &request.events {
        let node = query::find_event(before, typed)?;
        targets.push(node);
        if matches!(request.verb, RulingKind::Void) && query::names_a_place(typed) {
            // A place means the result itself, whoever else has stood behind it.
            targets.extend(before.same_topic(node));
        }
    }
    if matches!(request.verb, RulingKind::Undo) {
        targets.extend(before.last_action());
    }
    if targets.is_empty() {
        return Err(Error::refused(
            "there is no action to undo",
            hint![Suggestion::ShowLog, " lists what has been recorded"],
        ));
    }
    Ok(targets)
}

pub(super) fn of(
    before: &Projection,
    request: &RulingRequest,
    targets: &[Node],
    files: Files,
) -> Result<Dispositions> {
    let mut dispositions = Dispositions::new();
    for &target in targets {
        // Left alone, an identical action would simply take its place.
        let is_copy = |&other: &Node| {
            let said = |node| {
                replacements(before, node)
                    .into_iter()
                    .map(|replacement| (replacement.actor, replacement.play.action))
                    .collect::<Vec<_>>()
            };
            said(other) == said(target)
        };
        let copies =
            || before.same_topic(target).into_iter().filter(is_copy).map(|copy| (copy, VOID));
        match &request.verb {
            RulingKind::Void | RulingKind::Undo => {
                dispositions.extend(copies().chain([(target, VOID)]))
            }
            RulingKind::Amend(lines) => {
                dispositions.extend(copies());
                dispositions.insert(
                    target,
                    Disposition::Replaced(replacement(
                        before,
                        target,
                        lines,
                        &dispositions,
                        files,
                    )?),
                );
            }
            RulingKind::Uphold { .. } => {
                dispositions.extend(before.rivals(target).into_iter().map(|rival| (rival, VOID)))
            }
            RulingKind::Dismiss => {}
        }
    }
    for &target in targets {
        if matches!(request.verb, RulingKind::Uphold { .. }) && dispositions.contains_key(&target) {
            return Err(Error::refused(
                format!("{} clashes with another event that you uphold", cite(before, target)),
                "uphold one side only",
            ));
        }
    }
    for &target in targets {
        dispositions.entry(target).or_insert(Disposition::Noted);
    }
    if matches!(request.verb, RulingKind::Uphold { .. }) {
        name_forks(before, &mut dispositions);
    }
    Ok(dispositions)
}

/// Choosing a side also settles the fork that it came from. But naming two events settles their
/// clash too, so a sibling that still clashes with a named event waits for a ruling of its own.
fn name_forks(before: &Projection, dispositions: &mut Dispositions) {
    let splits = before.forks.iter().flat_map(|fork| &fork.splits);
    let touched: Vec<_> =
        splits.filter(|split| split.iter().any(|node| dispositions.contains_key(node))).collect();
    let upheld = dispositions.iter().filter(|(_, disposition)| **disposition == Disposition::Noted);
    let copies: HashSet<Node> = upheld.flat_map(|(&node, _)| before.same_topic(node)).collect();
    let (copies, others): (Vec<Node>, _) =
        touched.into_iter().flatten().partition(|node| copies.contains(node));
    for copy in copies {
        dispositions.entry(copy).or_insert(Disposition::Noted);
    }
    for sibling in others {
        let stands = |rival: &Node| dispositions.get(rival) == Some(&Disposition::Noted);
        if !dispositions.contains_key(&sibling) && !before.rivals(sibling).iter().any(stands) {
            dispositions.insert(sibling, Disposition::Noted);
        }
    }
}

/// Reads `lines` in the state just before `target`.
fn replacement(
    before: &Projection,
    target: Node,
    lines: &[Line],
    voided: &Dispositions,
    files: Files,
) -> Result<Vec<Replacement>> {
    let Some(Body::Play(amended)) = &before.timeline.entry(target).body else {
        let hint = hint!["only game actions can be amended; ", Suggestion::ShowLog, " lists them"];
        return Err(Refusal::new(
            Code::CannotReplace,
            format!("{} is not a game action", cite(before, target)),
            hint,
        )
        .into());
    };
    let event = before.graph().event(target);
    let mut snapshot = before
        .snapshot_after(before.timeline.position(target), &voided.keys().copied().collect())?;
    let mut replacements = Vec::new();
    for line in lines {
        let prepare = |actor| {
            let action = snapshot
                .engine
                .game()
                .parse(&line.words, &ParseContext { actor, roster: snapshot.roster(), files })?;
            let mut play = snapshot.engine.prepare(actor, action, snapshot.roster())?;
            // Of two identical events, it has to answer the one that the amended event had seen.
            let is_unseen =
                |id| before.graph().find(id).is_some_and(|node| !before.graph().saw(target, node));
            if play.answers.is_some_and(is_unseen) {
                play.answers = amended.answers;
            }
            Ok::<_, Refusal>(Replacement { actor, play })
        };
        let replacement = match &line.speaker {
            Some(name) => {
                snapshot.roster().find(name).and_then(|person| prepare(Actor::Player(person.id)))
            }
            // A player's action with no name is the same player's as before.
            None => prepare(Actor::Official).or_else(|why| {
                if why.code == Code::PlayersOnly {
                    prepare(event.envelope().actor)
                } else {
                    Err(why)
                }
            }),
        };
        let replacement = replacement.and_then(|replacement| {
            snapshot.play(event.id(), replacement.actor, &replacement.play).map(|_| replacement)
        });
        replacements.push(replacement.map_err(|why| {
            Error::from(why).at(format_args!("in the place of {}, `{line}`", event.id().short()))
        })?);
    }
    Ok(replacements)
}
