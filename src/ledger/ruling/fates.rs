//! Which events a motion names, and what becomes of each.

use std::collections::HashSet;

use super::{Fates, Motion, VOID, Verb, cite, deeds};
use crate::{
    audit,
    error::{Error, Refusal, Result},
    event::{Actor, Body, Deed, Fate},
    history::Node,
    projection::Projection,
    rules::{Files, Reading},
    text::Line,
};

/// Never empty.
pub(super) fn targets(before: &Projection, motion: &Motion) -> Result<Vec<Node>> {
    let mut targets = Vec::new();
    for typed in &motion.events {
        let node = audit::find_event(before, typed)?;
        targets.push(node);
        if matches!(motion.verb, Verb::Void) && audit::names_a_place(typed) {
            // A place means the result itself, whoever else has stood behind it.
            targets.extend(before.fellows(node));
        }
    }
    if matches!(motion.verb, Verb::Undo) {
        targets.extend(before.last_action());
    }
    if targets.is_empty() {
        return Err(Error::refused(
            "there is no action to undo",
            "`warlog log` lists what has been recorded",
        ));
    }
    Ok(targets)
}

pub(super) fn of(
    before: &Projection,
    motion: &Motion,
    targets: &[Node],
    files: Files,
) -> Result<Fates> {
    let mut fates = Fates::new();
    for &target in targets {
        // Left alone, an identical action would simply take its place.
        let is_copy = |&other: &Node| {
            let said = |node| {
                deeds(before, node)
                    .into_iter()
                    .map(|deed| (deed.actor, deed.play.action))
                    .collect::<Vec<_>>()
            };
            said(other) == said(target)
        };
        let copies = || before.fellows(target).into_iter().filter(is_copy).map(|copy| (copy, VOID));
        match &motion.verb {
            Verb::Void | Verb::Undo => fates.extend(copies().chain([(target, VOID)])),
            Verb::Amend(lines) => {
                fates.extend(copies());
                fates.insert(
                    target,
                    Fate::Replaced(replacement(before, target, lines, &fates, files)?),
                );
            }
            Verb::Uphold { .. } => {
                fates.extend(before.rivals(target).into_iter().map(|rival| (rival, VOID)))
            }
            Verb::Dismiss => {}
        }
    }
    for &target in targets {
        if matches!(motion.verb, Verb::Uphold { .. }) && fates.contains_key(&target) {
            return Err(Error::refused(
                format!("{} clashes with another event that you uphold", cite(before, target)),
                "uphold one side only",
            ));
        }
    }
    for &target in targets {
        fates.entry(target).or_insert(Fate::Noted);
    }
    if matches!(motion.verb, Verb::Uphold { .. }) {
        name_forks(before, &mut fates);
    }
    Ok(fates)
}

/// Choosing a side also settles the fork that it came from. But naming two events settles their
/// clash too, so a sibling that still clashes with a named event waits for a ruling of its own.
fn name_forks(before: &Projection, fates: &mut Fates) {
    let splits = before.forks.iter().flat_map(|fork| &fork.splits);
    let touched: Vec<_> =
        splits.filter(|split| split.iter().any(|node| fates.contains_key(node))).collect();
    let upheld = fates.iter().filter(|(_, fate)| **fate == Fate::Noted);
    let copies: HashSet<Node> = upheld.flat_map(|(&node, _)| before.fellows(node)).collect();
    let (copies, others): (Vec<Node>, _) =
        touched.into_iter().flatten().partition(|node| copies.contains(node));
    for copy in copies {
        fates.entry(copy).or_insert(Fate::Noted);
    }
    for sibling in others {
        let stands = |rival: &Node| fates.get(rival) == Some(&Fate::Noted);
        if !fates.contains_key(&sibling) && !before.rivals(sibling).iter().any(stands) {
            fates.insert(sibling, Fate::Noted);
        }
    }
}

/// Reads `lines` in the state just before `target`.
fn replacement(
    before: &Projection,
    target: Node,
    lines: &[Line],
    voided: &Fates,
    files: Files,
) -> Result<Vec<Deed>> {
    let Some(Body::Play(amended)) = &before.timeline.entry(target).body else {
        let hint = "only game actions can be amended; `warlog log` lists them";
        return Err(Refusal::new(
            "ruling/cannot-replace",
            format!("{} is not a game action", cite(before, target)),
            hint,
        )
        .into());
    };
    let event = before.graph().event(target);
    let mut tip =
        before.tip_after(before.timeline.position(target), &voided.keys().copied().collect())?;
    let mut deeds = Vec::new();
    for line in lines {
        let stamp = |actor| {
            let action = tip
                .table
                .game()
                .parse(&line.words, &Reading { actor, roster: tip.roster(), files })?;
            let mut play = tip.table.stamp(actor, action, tip.roster())?;
            // Of two identical events, it has to answer the one that the amended event had seen.
            let is_unseen =
                |id| before.graph().find(id).is_some_and(|node| !before.graph().saw(target, node));
            if play.answers.is_some_and(is_unseen) {
                play.answers = amended.answers;
            }
            Ok::<_, Refusal>(Deed { actor, play })
        };
        let deed = match &line.speaker {
            Some(name) => {
                tip.roster().find(name).and_then(|person| stamp(Actor::Player(person.id)))
            }
            // A player's action with no name is the same player's as before.
            None => stamp(Actor::Official).or_else(|why| {
                if why.code == Refusal::PLAYERS_ONLY {
                    stamp(event.envelope().actor)
                } else {
                    Err(why)
                }
            }),
        };
        let deed = deed.and_then(|deed| tip.play(event.id(), deed.actor, &deed.play).map(|_| deed));
        deeds.push(deed.map_err(|why| {
            Error::from(why).at(format_args!("in the place of {}, `{line}`", event.id().short()))
        })?);
    }
    Ok(deeds)
}
