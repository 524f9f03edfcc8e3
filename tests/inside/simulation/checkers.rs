//! One function for each thing that must always hold. A failure's message starts with its name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    app::{Ruled, RulingKind, RulingRequest, Transaction},
    bundle::{self, Proof},
    error::Result,
    event::{Actor, Body, DeviceKey, Disposition, Event, EventId, PlayerId, RosterChange},
    history::{History, Node, Timeline},
    projection::{Detail, Projection, ReplayCache, ReplayMemory, Snapshot, Verdict},
    query::{Audit, FindingKind, LogLine},
    rules::{Sampler, no_files},
    testing::party::Device,
};

fn ids(history: &History) -> BTreeSet<EventId> {
    history.graph().nodes().map(|node| history.graph().id(node)).collect()
}

fn verdicts(projection: &Projection) -> Vec<(EventId, Verdict)> {
    let judgement = projection.timeline.entries.iter().zip(&projection.judgements);
    judgement
        .map(|(entry, judgement)| (projection.graph().id(entry.node), judgement.verdict))
        .collect()
}

fn log(projection: &Projection) -> String {
    let line = |entry: &crate::history::TimelineEntry| {
        let LogLine { summary, parents, device, .. } = LogLine::of(projection, entry.node);
        let refusal = summary.refusal.map(|refusal| refusal.code);
        format!(
            "{} {:?} {device:?} {parents:?} {:?} {refusal:?} {:.60} {:.60?}",
            entry.epoch, summary.id, summary.verdict, summary.action, summary.replaced_by
        )
    };
    projection.timeline.entries.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A random number for each node, above its parents'. Now and then a branch is left far behind.
pub(crate) fn random_ranks(history: &History, sampler: &mut Sampler) -> Vec<usize> {
    let (graph, mut ranks) = (history.graph(), Vec::new());
    for node in graph.nodes() {
        let parents = graph
            .event(node)
            .envelope()
            .parents()
            .map(|parent| ranks[graph.find(parent).unwrap().index()]);
        let stride = if sampler.one_in(6) { 1000 } else { 10 };
        ranks.push(parents.max().unwrap_or(0) + 1 + sampler.below(stride));
    }
    ranks
}

pub(super) fn arrival_order_is_irrelevant(projection: &Projection, sampler: &mut Sampler) {
    let (graph, ranks) = (projection.graph(), random_ranks(&projection.history, sampler));
    let mut nodes: Vec<Node> = graph.nodes().collect();
    nodes.sort_by_key(|node| ranks[node.index()]);
    let history = History::new(nodes.into_iter().map(|node| graph.event(node).clone())).unwrap();
    let again = Projection::new(Arc::new(history), Detail::Narration).unwrap();
    assert!(
        verdicts(&again) == verdicts(projection)
            && again.snapshot.save() == projection.snapshot.save(),
        "arrival_order_is_irrelevant"
    );
}

pub(super) fn replicas_agree<'a>(sealed: &Projection, devices: impl Iterator<Item = &'a Device>) {
    for device in devices {
        assert_eq!(device.project().snapshot.digest(), sealed.snapshot.digest(), "replicas_agree");
    }
}

pub(super) fn merging_is_a_union(before: &History, file: &[u8], after: &History) {
    let mut expected = ids(before);
    expected.extend(bundle::decode(file).unwrap().events.iter().map(|event| event.id()));
    assert!(ids(after) == expected, "merging_is_a_union");
}

pub(super) fn a_changed_file_is_refused(device: &Device, file: &[u8], sampler: &mut Sampler) {
    let mut changed = file[..file.len() - 32].to_vec();
    // A cheater would mend the checksum, so this changes a signature and does.
    let signatures = 64 * bundle::decode(file).unwrap().events.len();
    changed[49 + sampler.below(signatures)] ^= 1 << sampler.below(8);
    assert!(
        device.clone().merge(&crate::event::codec::append_checksum(changed)).is_err(),
        "a_changed_file_is_refused"
    );
}

pub(super) fn every_verdict_has_a_reason(projection: &Projection) {
    for (entry, judgement) in projection.timeline.entries.iter().zip(&projection.judgements) {
        let is_explained = match (judgement.verdict, &judgement.refusal) {
            (Verdict::Applied, refusal) => refusal.is_none(),
            (Verdict::SetAside, why) => why.as_ref().is_some_and(|why| {
                why.code.as_str().contains('/') && !why.message.is_empty() && !why.hint.is_empty()
            }),
            (Verdict::Voided | Verdict::Amended, _) => {
                projection.timeline.rulings.replacement(entry.node).is_some()
            }
        };
        assert!(is_explained, "every_verdict_has_a_reason: {:?}", judgement.refusal);
    }
}

/// Worked out from the bodies alone, knowing that only the first organizer and the judge are officials.
pub(super) fn only_the_authorised_take_effect(projection: &Projection) {
    let (graph, roster) = (projection.graph(), projection.roster());
    let officials =
        [projection.history.seals()[0].organizer, roster.find("judge").unwrap().devices[0]];
    let applied = || {
        projection
            .timeline
            .entries
            .iter()
            .filter(|entry| projection.judgement(entry.node).verdict == Verdict::Applied)
    };
    let revocations: Vec<_> = applied()
        .filter_map(|entry| match entry.body {
            Some(Body::Roster(RosterChange::Revoke { device })) => Some((device, entry.node)),
            _ => None,
        })
        .collect();
    for entry in applied() {
        let envelope = graph.event(entry.node).envelope();
        let is_allowed = match &entry.body {
            Some(Body::Link) => true,
            Some(Body::Play(_) | Body::Dispute { .. } | Body::Retraction(_))
                if roster.is_device_of(envelope.device, envelope.actor) =>
            {
                true
            }
            Some(Body::Ruling(ruling)) if roster.is_device_of(envelope.device, envelope.actor) => {
                // A player's ruling names only one other player's actions, and that player's request.
                let actors = Vec::from_iter(
                    ruling
                        .names
                        .iter()
                        .map(|(id, _)| graph.envelope(graph.find(*id).unwrap()).actor),
                );
                actors.len() >= 2
                    && actors.iter().all(|&actor| actor == actors[0] && actor != envelope.actor)
            }
            Some(_) => officials.contains(&envelope.device),
            None => false,
        };
        let is_revoked = revocations
            .iter()
            .any(|&(device, by)| device == envelope.device && !graph.saw(by, entry.node));
        assert!(is_allowed && !is_revoked, "only_the_authorised_take_effect: {:?}", entry.body);
    }
}

/// Each seal's outcome is what it was when signed, unless an official's ruling reached back.
pub(super) fn sealed_outcomes_hold(projection: &Projection) {
    let (graph, timeline) = (projection.graph(), &projection.timeline);
    let mut reached = Vec::new();
    for entry in &timeline.entries {
        if let Some(Body::Ruling(ruling)) = entry.allowed() {
            let replaced =
                ruling.names.iter().filter(|(_, disposition)| *disposition != Disposition::Noted);
            reached.extend(
                replaced.map(|(id, _)| timeline.entry(graph.find(*id).unwrap()).epoch..entry.epoch),
            );
        }
    }
    for (number, seal) in projection.history.seals().iter().enumerate().skip(1) {
        let Some(Body::Seal(signed)) = &timeline.entry(seal.node).body else { unreachable!() };
        let is_corrected = reached.iter().any(|epochs| epochs.contains(&number));
        assert!(
            is_corrected || projection.seal_outcomes[number - 1] == signed.outcome,
            "sealed_outcomes_hold: seal {number}"
        );
    }
    let findings = Audit::of(projection, None).unwrap().findings;
    assert!(
        findings.iter().all(|finding| finding.kind != FindingKind::WrongSeal),
        "sealed_outcomes_hold: an honest seal is called wrong"
    );
}

/// An action that was late as some seal's author knew it stays so, or the audit or a ruling names it.
pub(super) fn no_late_action_is_revived_in_silence(projection: &Projection) {
    let graph = projection.graph();
    let findings = Audit::of(projection, None).unwrap().findings;
    let reported = findings.iter().filter(|finding| finding.kind == FindingKind::Revived);
    let reported = BTreeSet::from_iter(reported.flat_map(|finding| &finding.events));
    let rulings = projection.timeline.allowed_rulings().map(|(node, _)| node);
    // Each ruling's author knew which actions were late before that ruling.
    for ruling in rulings.filter(|&ruling| projection.timeline.entry(ruling).epoch > 1) {
        let known = Arc::new(projection.history.known_before(ruling).unwrap());
        let known = Projection::new(known, Detail::Verdicts).unwrap();
        for (entry, then) in known.judged() {
            let id = known.graph().id(entry.node);
            let now = projection.judgement(graph.find(id).unwrap());
            let was_late = matches!(entry.body, Some(Body::Play(_)))
                && then.refusal.as_ref().is_some_and(|why| why.code.as_str() == "ledger/late");
            let is_revived = was_late && now.verdict == Verdict::Applied && now.is_needed;
            // One ruling can make an action late that was in time, and the next can put that right.
            let was_in_time = || {
                let seal = known.history.seals()[entry.epoch - 1].node;
                let sealed = Arc::new(known.history.known_before(seal).unwrap());
                let sealed = Projection::new(sealed, Detail::Verdicts).unwrap();
                matches!(&entry.body, Some(Body::Play(play)) if !sealed.snapshot.game().has_passed(&play.step))
            };
            // An action is ordinary play if its author knew of the seal, and of a ruling that reopened its step.
            let followed_a_ruling = || {
                let seen = Arc::new(known.history.known_before(entry.node).unwrap());
                let seen = Projection::new(seen, Detail::Verdicts).unwrap();
                seen.history.seals().len() == entry.epoch
                    && matches!(&entry.body, Some(Body::Play(play)) if !seen.snapshot.game().has_passed(&play.step))
            };
            assert!(
                !is_revived || reported.contains(&id) || was_in_time() || followed_a_ruling(),
                "no_late_action_is_revived_in_silence: {id}\n{}",
                log(projection)
            );
        }
    }
}

/// The events that a seal covers in `before`, and that have another verdict in `after`.
pub(super) fn altered_sealed_verdicts(before: &Projection, after: &Projection) -> Vec<EventId> {
    let now: BTreeMap<_, _> = verdicts(after).into_iter().collect();
    let sealed = before.judged().filter(|(entry, _)| entry.epoch < before.history.seals().len());
    let then = sealed.map(|(entry, judgement)| (before.graph().id(entry.node), judgement.verdict));
    then.filter(|(id, verdict)| now[id] != *verdict).map(|(id, _)| id).collect()
}

/// `after` is `before` with one roster change. In version 1 this holds only if the change enrols
/// nobody whom a sealed action names.
pub(super) fn a_roster_change_alters_no_sealed_verdict(before: &Projection, after: &Projection) {
    let is_named = |player: PlayerId| {
        let entries = before.timeline.entries.iter();
        entries.filter(|entry| entry.epoch < before.history.seals().len()).any(|entry| {
            let Some(Body::Play(play)) = &entry.body else { return false };
            before.graph().envelope(entry.node).actor == Actor::Player(player)
                || play.action.windows(player.0.len()).any(|bytes| bytes == player.0)
        })
    };
    let people = after.roster().people().iter().map(|person| person.id);
    let is_of_version_1 = before.snapshot.engine.version() == 1;
    if is_of_version_1
        && people.filter(|&player| before.roster().person(player).is_none()).any(is_named)
    {
        return;
    }
    let altered = altered_sealed_verdicts(before, after);
    assert!(
        altered.is_empty(),
        "a_roster_change_alters_no_sealed_verdict: {altered:?}\n{}\n\n{}",
        log(before),
        log(after)
    );
}

pub(super) fn every_allowed_order_gives_one_game(projection: &Projection, sampler: &mut Sampler) {
    let game = |projection: &Projection| {
        let view = projection.snapshot.game().view(projection.roster());
        let pending: Vec<_> = projection
            .snapshot
            .engine
            .pending()
            .map(|(step, tally)| (step.clone(), tally.is_disputed()))
            .collect();
        (
            projection.snapshot.game().scoreboard().into_iter().collect::<BTreeSet<_>>(),
            view.headline,
            pending,
        )
    };
    for _ in 0..3 {
        let ranks = random_ranks(&projection.history, sampler);
        let timeline = Timeline::ranked(&projection.history, |node| ranks[node.index()]);
        let other =
            Projection::with_timeline(timeline, projection.history.clone(), Detail::Verdicts)
                .unwrap();
        assert!(
            game(&other) == game(projection)
                || projection.timeline.last_epoch_of_version_1 > 0
                    && super::freed_names::explain_the_difference(projection, &other),
            "every_allowed_order_gives_one_game\n{}\n\n{}",
            log(projection),
            log(&other)
        );
    }
}

/// `projection` is what an honest organizer has just sealed. These organizers dismiss no clash.
pub(super) fn order_decided_nothing_sealed(projection: &Projection, sampler: &mut Sampler) {
    assert!(projection.conflicts.is_empty(), "order_decided_nothing_sealed");
    if !projection.order_matters() {
        every_allowed_order_gives_one_game(projection, sampler);
    }
}

pub(super) fn every_fork_is_proved(projection: &Projection) {
    let graph = projection.graph();
    let mut numbers: BTreeMap<_, usize> = BTreeMap::new();
    for envelope in graph.nodes().map(|node| graph.event(node).envelope()) {
        *numbers.entry((envelope.device, envelope.seq)).or_default() += 1;
    }
    let forked: BTreeSet<_> = numbers
        .into_iter()
        .filter(|(_, times)| *times > 1)
        .map(|((device, _), _)| device)
        .collect();
    let proof = |fork: &crate::history::Fork| {
        Proof::encode([[0, 1].map(|at| graph.event(fork.splits[0][at]))])
    };
    let proved: Vec<_> = projection
        .forks
        .iter()
        .map(|fork| Proof::check(&proof(fork)).unwrap()[0][0].envelope().device)
        .collect();
    assert!(proved.iter().eq(&forked), "every_fork_is_proved");
}

pub(super) fn no_honest_device_is_forked(projection: &Projection, honest: &[DeviceKey]) {
    assert!(
        projection.forks.iter().all(|fork| !honest.contains(&fork.device)),
        "no_honest_device_is_forked"
    );
}

pub(super) fn the_cache_equals_a_full_replay(cached: &Snapshot, device: &Device) {
    assert!(cached.save() == device.project().snapshot.save(), "the_cache_equals_a_full_replay");
}

/// False if the device's history needed a full replay.
pub(super) fn a_checkpoint_equals_a_full_replay(memory: &ReplayMemory, device: &Device) -> bool {
    let full = device.project();
    let Some(quick) = memory.snapshot_of(&device.history) else {
        memory.remember(&full);
        return false;
    };
    assert!(
        quick.save() == full.snapshot.save(),
        "a_checkpoint_equals_a_full_replay\n{}",
        log(&full)
    );
    true
}

/// Takes `cache` on by the events that `device` has gained. It is `None` if they need a full replay.
pub(super) fn a_tail_equals_a_full_replay(
    cache: &ReplayCache,
    device: &Device,
) -> Option<ReplayCache> {
    let gained = device.history.graph().events().skip(cache.snapshot.ledger.events);
    let news = Vec::from_iter(gained.cloned());
    let has_own_parent = |event: &Event| {
        event.envelope().parents().any(|parent| news.iter().any(|other| other.id() == parent))
    };
    let backwards = Vec::from_iter(news.iter().rev().cloned());
    assert!(
        !news.iter().any(has_own_parent) || cache.project(&backwards).is_none(),
        "a_tail_equals_a_full_replay: it takes a child before its parent"
    );
    let (tail, full) = (cache.project(&news)?, device.project());
    let verdicts = |projection: &Projection| {
        let last = projection.judged().rev().take(tail.judgements.len());
        let plays = last.filter(|(entry, _)| !matches!(entry.body, Some(Body::Roster(_))));
        Vec::from_iter(plays.map(|(entry, judgement)| {
            (projection.graph().id(entry.node), judgement.verdict, judgement.stands())
        }))
    };
    assert!(
        tail.snapshot.save() == full.snapshot.save() && verdicts(&tail) == verdicts(&full),
        "a_tail_equals_a_full_replay\n{}",
        log(&full)
    );
    ReplayCache::resume(&ReplayCache::of(&tail).save())
}

pub(super) fn an_action_reads_back(snapshot: &Snapshot, actor: Actor, action: &[u8]) {
    let (game, roster) = (snapshot.game(), snapshot.roster());
    let context = crate::rules::Context::new(actor, EventId::default(), 1, roster);
    let words = game.write(action, roster).unwrap().words();
    let again = game.parse(
        &words,
        &crate::rules::ParseContext { actor, roster, files: &crate::rules::no_files },
    );
    let agreement_hash = |action: &[u8]| game.agreement_hash(&context, action).ok();
    assert!(
        again.as_ref().is_ok_and(|again| agreement_hash(again) == agreement_hash(action)),
        "an_action_reads_back: {words:?} {again:?}"
    );
}

/// The sides of the first open conflict or fork.
pub(super) fn to_uphold(projection: &Projection, sampler: &mut Sampler) -> Vec<EventId> {
    let is_open = |siblings: &&Vec<Node>| {
        !crate::history::Fork::is_ruled(siblings, &projection.timeline.rulings)
    };
    let mut splits = projection
        .forks
        .iter()
        .filter(|fork| fork.open)
        .flat_map(|fork| &fork.splits)
        .filter(is_open);
    let nodes =
        projection.conflicts.first().map(|conflict| &conflict.nodes).or_else(|| splits.next());
    let mut events: Vec<_> =
        nodes.into_iter().flatten().map(|&node| projection.graph().id(node)).collect();
    sampler.shuffle(&mut events);
    events
}

/// With nothing but the commands: uphold a side of each conflict, and of each fork or dismiss it.
pub(super) fn the_organizer_can_seal(organizer: &mut Device, sampler: &mut Sampler) {
    for _ in 0..100 {
        let projection = organizer.project();
        let sides = to_uphold(&projection, sampler);
        if sides.is_empty() {
            break;
        }
        let is_fork = projection.conflicts.is_empty();
        let upheld = !is_fork
            && sides.iter().any(|&side| {
                organizer.rule(RulingKind::Uphold { keep_rivals: false }, &[side]).is_ok()
            });
        assert!(
            upheld || is_fork && organizer.rule(RulingKind::Dismiss, &sides).is_ok(),
            "the_organizer_can_seal: no ruling applies"
        );
    }
    let before = organizer.project();
    assert!(
        organizer.sign(|transaction| transaction.seal(&crate::app::MakeSeal::default())).is_ok(),
        "the_organizer_can_seal"
    );
    order_decided_nothing_sealed(&before, sampler);
}

/// False if the ruling needs a full replay.
pub(super) fn a_ruling_in_a_tail_is_the_same(
    cache: &ReplayCache,
    full: &Projection,
    device: &Device,
    request: &RulingRequest,
) -> bool {
    let transaction = || Transaction::new(device.key.clone(), 0, full.snapshot.clone());
    let Some(in_tail) = transaction().rule_in_tail(cache, request, &no_files) else { return false };
    let told = |ruled: Result<Ruled>| {
        ruled.map(|ruled| serde_json::to_string(&ruled).unwrap()).map_err(|error| error.to_string())
    };
    let in_full = transaction().rule(full, request, &no_files);
    assert_eq!(told(in_tail), told(in_full), "a_ruling_in_a_tail_is_the_same\n{}", log(full));
    true
}
