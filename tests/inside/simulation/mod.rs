//! Honest and cheating devices play a campaign, and separate checkers watch.
//!
//! A seed reproduces a whole run: `WARLOG_RULES=conquest WARLOG_SEEDS=17..18 cargo test simulation`.
//! `tests/sabotage.sh` breaks the code on purpose, to show that each checker can fail.

mod cheats;
mod checkers;
mod floods;
mod freed_names;
mod honest;
mod revivals;
mod second_thoughts;
mod strangers;

use std::{collections::BTreeMap, sync::Arc};

pub(super) use checkers::random_ranks;
use rayon::prelude::*;

use super::party::{self, Device};
use crate::{
    bundle,
    event::{Actor, DeviceKey, EventId, SecretKey},
    history::History,
    import::Enrolment,
    projection::{Projection, ReplayCache, ReplayMemory},
    rules::{self, Sampler},
    text::Name,
};

struct Game {
    rules: &'static str,
    /// The seeds take turns at these.
    settings: &'static [&'static [&'static str]],
    /// The most actions that are played in peace first: about a whole game's.
    head_start: usize,
    /// How many `cargo test` plays.
    seeds: u64,
}

const GAMES: &[Game] = &[
    Game {
        rules: "conquest",
        settings: &[
            &[],
            &["mode=full", "space_battles=true", "loss_penalty=300", "starting_credits=2000"],
            &["require_ready=true", "neutral_planets=claim", "any_era=true", "starting_decks=1"],
        ],
        head_start: 60,
        seeds: 200,
    },
    Game {
        rules: "armada",
        settings: &[
            &[],
            &["format=sector-fleet", "points=300"],
            &["format=all-out", "points=300"],
            &["format=all-out", "fleets_per_side=3", "points=250"],
        ],
        head_start: 160,
        seeds: 40,
    },
    Game {
        rules: "corellian",
        settings: &[
            &["points=250"],
            &["fleets_per_team=3", "points=250", "target_six_fleets=6"],
            &["secrets=false", "points=250", "rebel_outposts=3", "imperial_bases=4"],
        ],
        head_start: 160,
        seeds: 30,
    },
    Game {
        rules: "tournament",
        settings: &[&["points=250"], &["format=sector-fleet", "points=300"]],
        head_start: 120,
        seeds: 30,
    },
    Game {
        rules: "custom",
        settings: &[
            &["template=war", "rounds=3", "battles.per_round=2"],
            &["template=hex", "grid={columns=3,rows=3}"],
            &[
                "template=gangs",
                "rounds=2",
                "counters.credits={of='side',start=50,min=0,max=90,spend=true}",
            ],
            &[
                "rounds=2",
                "counters.points={of='side',min=0}",
                "outcomes=[{name='win',margin=1,winner={points=2},loser={points=-1}}]",
            ],
        ],
        head_start: 60,
        seeds: 32,
    },
];
const TURNS: usize = 110;

struct Member {
    device: Device,
    cheats: bool,
    offline: bool,
    /// What its home remembers signing last. A restored backup does not take this back.
    last_signed: Option<EventId>,
    /// As the ledger's cache holds it.
    cache: Option<Vec<u8>>,
    /// The whole cache, with its tail. To save time, only the first member keeps one.
    tail: Option<ReplayCache>,
    /// As a desk or the app keeps it between requests.
    replays: ReplayMemory,
    backups: Vec<Arc<History>>,
}

struct World {
    sampler: Sampler,
    members: Vec<Member>,
    /// Files on their way, with their recipients.
    post: Vec<(usize, Vec<u8>)>,
    /// How often each thing happened, to show that the run is not idle.
    happened: BTreeMap<&'static str, usize>,
}

impl World {
    fn new(rules: &str, settings: &[&str], seed: u64) -> Self {
        let mut sampler = Sampler::seeded(seed);
        // One run in five starts under version 1, and may be upgraded on the way. A campaign of
        // your own never starts there.
        let (old, count) = (party::version_1(rules), 3 + sampler.below(3));
        let starts_old = seed % 5 == 4 && rules != "custom";
        let rules = if starts_old { &old } else { rules::pick(rules).unwrap() };
        let mut devices = party::devices_under(rules, settings, seed, count);
        let key = SecretKey::from_seed(&[7; 32]);
        let judge = Enrolment {
            name: Name::typed("judge").unwrap(),
            device: Some(key.public()),
            judge: true,
        };
        devices[0].sign(|transaction| transaction.enrol(judge)).unwrap();
        let history = devices[0].history.clone();
        devices.insert(1, Device { key, history: history.clone() });
        let has_cheaters = !sampler.one_in(4);
        let member = |(at, device): (usize, Device)| Member {
            device: Device { history: history.clone(), ..device },
            cheats: has_cheaters && at > 1 && sampler.one_in(2),
            offline: false,
            last_signed: None,
            cache: None,
            tail: None,
            replays: ReplayMemory::default(),
            backups: vec![history.clone()],
        };
        let mut members: Vec<Member> = devices.into_iter().enumerate().map(member).collect();
        members[0].last_signed = members[0].device.project().snapshot.ledger.heads.first().copied();
        Self { sampler, members, post: Vec::new(), happened: BTreeMap::new() }
    }

    fn note(&mut self, what: &'static str) {
        *self.happened.entry(what).or_default() += 1;
    }

    fn honest_keys(&self) -> Vec<DeviceKey> {
        self.members
            .iter()
            .filter(|member| !member.cheats)
            .map(|member| member.device.key.public())
            .collect()
    }

    fn turn(&mut self) {
        let at = self.sampler.below(self.members.len());
        match self.sampler.below(40) {
            0 => self.members[at].offline = true,
            1..=3 => self.members[at].offline = false,
            4 | 5 => {
                let member = &mut self.members[at];
                member.backups.push(member.device.history.clone());
            }
            6 if self.sampler.one_in(2) => self.restore_backup(at),
            7..=9 => self.deliver_one(),
            10..=14 | 21..=30 if self.members[at].cheats => self.cheat(at),
            15..=19 => self.officiate(at % 2),
            20 => self.dispute(at),
            31..=34 => self.think_again(at),
            _ => self.play(at),
        }
    }

    fn restore_backup(&mut self, at: usize) {
        // Whatever it signed has reached someone, or the guard could never be satisfied again.
        self.mail(at, (at + 1) % self.members.len());
        let member = &mut self.members[at];
        member.device.history = self.sampler.pick(&member.backups).unwrap().clone();
        (member.cache, member.tail) = (None, None);
        self.note("backups restored");
    }

    /// Posts a whole bundle, to arrive late, out of order and perhaps twice.
    fn mail(&mut self, from: usize, to: usize) {
        self.post.push((to, self.members[from].device.export()));
    }

    fn deliver_one(&mut self) {
        let at = self.sampler.below(self.post.len());
        let Some((to, file)) = self.post.get(at).cloned() else { return };
        if !self.sampler.one_in(3) {
            self.post.remove(at);
        }
        checkers::a_changed_file_is_refused(&self.members[to].device, &file, &mut self.sampler);
        self.deliver(to, &file);
    }

    fn deliver(&mut self, to: usize, file: &[u8]) {
        let member = &mut self.members[to];
        let before = member.device.history.clone();
        if member.device.merge(file).is_ok() {
            checkers::merging_is_a_union(&before, file, &member.device.history);
        }
        if member.device.history.graph().len() == before.graph().len() {
            return;
        }
        member.cache = None;
        if checkers::a_checkpoint_equals_a_full_replay(&member.replays, &member.device) {
            self.note("replays from a checkpoint");
        }
        self.follow_tail(to);
    }

    /// Brings a member's cache up to date, by its tail if that is enough.
    fn follow_tail(&mut self, at: usize) {
        if at != 0 {
            return;
        }
        let Member { tail, device, .. } = &mut self.members[at];
        let followed =
            tail.as_ref().and_then(|cache| checkers::a_tail_equals_a_full_replay(cache, device));
        let is_followed = followed.is_some();
        *tail = followed.or_else(|| Some(ReplayCache::of(&device.project())));
        if is_followed {
            self.note("replays of a tail");
        }
    }

    /// Usually a device that is online reaches the others at once, with only what they lack.
    fn share(&mut self, from: usize) {
        let history = self.members[from].device.history.clone();
        for to in (0..self.members.len()).filter(|&to| to != from) {
            if self.members[from].offline {
                return;
            } else if self.members[to].offline || self.sampler.one_in(6) {
                self.mail(from, to);
            } else {
                let held = self.members[to].device.history.clone();
                let mut news = history.unseen_by(&[]);
                news.retain(|event| held.graph().find(event.id()).is_none());
                self.deliver(to, &bundle::encode(history.campaign(), &news).unwrap());
            }
        }
    }

    /// The players that a device may act for, and the official if it is one's.
    fn actors(&self, at: usize, snapshot: &crate::projection::Snapshot) -> Vec<Actor> {
        let (roster, device) = (snapshot.roster(), self.members[at].device.key.public());
        let players = roster
            .people()
            .iter()
            .filter(|person| !person.judge)
            .map(|person| Actor::Player(person.id));
        players
            .chain([Actor::Official])
            .filter(|&actor| roster.check_may_act(device, actor).is_ok())
            .collect()
    }

    fn check(&mut self, projection: &Projection) {
        checkers::arrival_order_is_irrelevant(projection, &mut self.sampler);
        checkers::every_verdict_has_a_reason(projection);
        checkers::only_the_authorised_take_effect(projection);
        checkers::sealed_outcomes_hold(projection);
        checkers::no_late_action_is_revived_in_silence(projection);
        checkers::every_fork_is_proved(projection);
        checkers::no_honest_device_is_forked(projection, &self.honest_keys());
        if !projection.order_matters() {
            checkers::every_allowed_order_gives_one_game(projection, &mut self.sampler);
            self.note("states checked in other orders");
        }
    }

    /// Everything arrives, the organizer settles and seals, and all agree.
    fn finish(&mut self) {
        let mut files: Vec<Vec<u8>> = self.post.drain(..).map(|(_, file)| file).collect();
        files.extend(self.members.iter().map(|member| member.device.export()));
        for file in files.iter().rev() {
            self.members[0].device.merge(file).unwrap();
        }
        let all = self.members[0].device.project();
        self.check(&all);
        let organizer =
            usize::from(all.roster().organizer() != self.members[0].device.key.public());
        let mut device =
            Device { history: all.history.clone(), ..self.members[organizer].device.clone() };
        checkers::the_organizer_can_seal(&mut device, &mut self.sampler);
        let (sealed, file) = (device.project(), device.export());
        self.check(&sealed);
        for member in &mut self.members {
            member.device.merge(&file).unwrap();
        }
        checkers::replicas_agree(&sealed, self.members.iter().map(|member| &member.device));
        for (happened, what) in [
            (!all.conflicts.is_empty(), "runs that ended in conflict"),
            (!all.forks.is_empty(), "runs with a fork"),
            (
                all.judgements.iter().any(|judgement| {
                    judgement.refusal.as_ref().is_some_and(|why| why.code.as_str() == "ledger/late")
                }),
                "runs with a late event",
            ),
            (
                all.judgements.iter().any(|judgement| {
                    judgement
                        .refusal
                        .as_ref()
                        .is_some_and(|why| why.code.as_str() == "ledger/revoked")
                }),
                "runs with a revoked event",
            ),
            (!sealed.results.is_empty(), "runs with a result"),
            (all.snapshot.game().is_over(), "runs that finished the game"),
        ] {
            *self.happened.entry(what).or_default() += usize::from(happened);
        }
        *self.happened.entry("events").or_default() += sealed.graph().len();
        self.name_a_stranger(device);
    }
}

/// Gives how often each thing happened, or how to repeat a run that failed.
fn run(
    &Game { rules, settings, head_start, .. }: &Game,
    seed: u64,
) -> Result<BTreeMap<&'static str, usize>, String> {
    let attempt = std::panic::catch_unwind(|| {
        let mut world = World::new(rules, settings[seed as usize % settings.len()], seed);
        world.head_start(head_start);
        let officials = [0, 1].map(|at| world.members[at].device.clone());
        for turn in 1..=TURNS {
            world.turn();
            if turn % 30 == 0 {
                let at = world.sampler.below(world.members.len());
                world.check(&world.members[at].device.project());
            }
        }
        world.finish();
        revivals::revive_a_late_action(officials, seed);
        world.happened
    });
    attempt.map_err(|panic| {
        // What a worker thread prints may be captured by another test, so the cause is passed on.
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        format!("WARLOG_RULES={rules} WARLOG_SEEDS={seed}..{} ({cause:.200})", seed + 1)
    })
}

#[test]
fn every_ruleset_is_simulated() {
    assert!(rules::RULESETS.iter().all(|rules| GAMES.iter().any(|game| game.rules == rules.name)));
}

fn chosen_seeds() -> Option<std::ops::Range<u64>> {
    let chosen = std::env::var("WARLOG_SEEDS").ok().map(|seeds| {
        let (first, end) = seeds.split_once("..").expect("write WARLOG_SEEDS=FIRST..END");
        first.parse::<u64>().unwrap()..end.parse().unwrap()
    });
    assert!(chosen.as_ref().is_none_or(|seeds| !seeds.is_empty()), "WARLOG_SEEDS holds no seed");
    chosen
}

#[test]
fn the_promises_hold_against_cheaters() {
    let chosen = chosen_seeds();
    let only = std::env::var("WARLOG_RULES").ok();
    assert!(
        only.as_ref().is_none_or(|only| GAMES.iter().any(|game| game.rules == only)),
        "WARLOG_RULES names no ruleset"
    );
    for game @ &Game { rules, seeds, .. } in
        GAMES.iter().filter(|game| only.as_ref().is_none_or(|only| only == game.rules))
    {
        let runs: Vec<_> = chosen
            .clone()
            .unwrap_or(0..seeds)
            .into_par_iter()
            .map(|seed| run(game, seed))
            .collect();
        // Every seed is played, so that which checkers fail does not depend on the threads.
        let failures: Vec<_> = runs.iter().filter_map(|run| run.as_ref().err()).collect();
        assert!(failures.is_empty(), "{rules} failed; repeat it with one of {failures:#?}");
        let mut happened: BTreeMap<&str, usize> = BTreeMap::new();
        for (what, times) in runs.into_iter().flatten().flatten() {
            *happened.entry(what).or_default() += times;
        }
        println!("{rules}: {happened:#?}");
        if chosen.is_none() {
            assert!(
                happened.len() >= 20 && happened.values().all(|&times| times > 0),
                "{rules} is too tame: {happened:#?}"
            );
        }
    }
}

#[test]
fn the_promises_hold_against_floods() {
    chosen_seeds().unwrap_or(0..8).into_par_iter().for_each(floods::run);
}
