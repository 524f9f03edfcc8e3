//! Random legal play, driven by a ruleset's options alone.

use std::{collections::VecDeque, sync::Arc};

use super::{MakeSeal, NewCampaign, Transaction, transaction};
use crate::{
    error::{Error, Field, Result, hint},
    event::{Actor, Digest, Event, SecretKey},
    history::History,
    import::Enrolment,
    progress::Task,
    projection::{Detail, Projection, Snapshot},
    query,
    rules::{Config, RulesetInfo, Sampler},
    text::Name,
};

/// Times are fixed and keys come from the seed, so that one seed always gives the same events.
const START_TIME: i64 = 1_767_225_600;
/// A game that nobody wins stops here.
const MAX_GAME_EVENTS: usize = 100_000;
/// How often each actor is asked for offers before it is taken to have none.
const OFFER_SAMPLES: usize = 4;
/// How many actions may be tried in one stretch of play.
const MAX_ATTEMPTS: usize = 200;
const ACTIONS_PER_STRETCH: usize = 8;
/// How many stretches of play can be taken back to keep a game going.
const MAX_CHECKPOINTS: usize = 256;
/// How often play may be taken back without getting any further.
const MAX_RETRIES: usize = 5_000;

/// The settings of a random game.
pub(crate) struct Simulation<'a> {
    pub(crate) rules: &'a RulesetInfo,
    pub(crate) configs: &'a [Config],
    pub(crate) seed: u64,
    /// Keeps the game from ending before this many events. `None` plays to the end.
    pub(crate) events: Option<usize>,
    /// How many devices there are. One is the organizer's, and the players share the rest.
    pub(crate) devices: usize,
    /// The organizer seals once so many events are provisional.
    pub(crate) seal_every: Option<usize>,
}

/// A random legal action of one of `actors`. Officials mostly leave it to the players.
pub(crate) fn random_action(
    snapshot: &Snapshot,
    mut actors: Vec<Actor>,
    sampler: &mut Sampler,
) -> Option<(Actor, Vec<u8>)> {
    sampler.shuffle(&mut actors);
    if !sampler.one_in(8) {
        actors.sort_by_key(|&actor| actor == Actor::Official);
    }
    // A ruleset offers a simulation only some of its options each time.
    actors.repeat(OFFER_SAMPLES).into_iter().find_map(|actor| {
        let offers = snapshot.engine.legal_offers(actor, snapshot.roster(), sampler);
        sampler.pick(&offers).map(|offer| (actor, offer.action.clone()))
    })
}

impl Simulation<'_> {
    pub(crate) fn key(&self, device: usize) -> SecretKey {
        let device = (device as u64).to_le_bytes();
        let digest = Digest::of(&[b"warlog simulation", &self.seed.to_le_bytes(), &device]);
        SecretKey::from_seed(&digest.0)
    }

    /// The first event and the roster.
    pub(crate) fn opening(&self) -> Result<History> {
        let title = Name::typed(&format!("simulation {}", self.seed))?;
        let genesis = NewCampaign { title, rules: self.rules, configs: self.configs }
            .genesis(u128::from(self.seed).to_le_bytes())?;
        let history = History::new([transaction::first_event(&self.key(0), START_TIME, genesis)?])?;
        let snapshot = Projection::new(Arc::new(history.clone()), Detail::Verdicts)?.snapshot;
        let player_count = snapshot.game().player_count();
        let players_devices = self.devices.saturating_sub(1);
        let mut transaction = Transaction::new(self.key(0), START_TIME, snapshot);
        for index in 0..player_count.max(players_devices) {
            let device =
                (players_devices > 0).then(|| self.key(1 + index % players_devices).public());
            transaction.enrol(Enrolment {
                name: Name::typed(&format!("player{}", 1 + index % player_count))?,
                device,
                judge: false,
            })?;
        }
        Ok(history.with(transaction.take_signed())?)
    }

    pub(crate) fn history(&self) -> Result<History> {
        let opening = self.opening()?;
        let keys: Vec<SecretKey> =
            (0..self.devices.max(1)).map(|device| self.key(device)).collect();
        let snapshot = Projection::new(Arc::new(opening.clone()), Detail::Verdicts)?.snapshot;
        let mut transaction = Transaction::new(self.key(0), START_TIME, snapshot);
        let mut sampler = Sampler::seeded(self.seed);
        if self.events.is_some() {
            sampler = sampler.lingering();
        }
        let mut events: Vec<Event> = Vec::new();
        let mut checkpoints = VecDeque::new();
        let mut retries = 0;
        let mut furthest = 0;
        let goal = self.events.unwrap_or(MAX_GAME_EVENTS);
        let task = Task::begin("Playing", self.events.unwrap_or(0));
        while transaction.snapshot.ledger.events < goal {
            if checkpoints.len() == MAX_CHECKPOINTS {
                checkpoints.pop_front();
            }
            checkpoints.push_back((transaction.clone(), events.len()));
            let goes_on = play_stretch(&mut transaction, &keys, goal, &mut sampler);
            let ledger = &transaction.snapshot.ledger;
            if self
                .seal_every
                .is_some_and(|interval| ledger.events - ledger.seal.events >= interval)
            {
                transaction.pass_to(self.key(0), time_of_next_event(&transaction));
                transaction.seal(&MakeSeal::default())?;
            }
            events.extend(transaction.take_signed());
            if events.len() > furthest {
                task.advance(events.len() - furthest);
                furthest = events.len();
                retries = 0;
            }
            if goes_on {
                continue;
            } else if self.events.is_none() {
                break;
            }
            // It ended too soon: go back, further each time, and play on differently.
            retries += 1;
            checkpoints.truncate(checkpoints.len().saturating_sub(retries / 8).max(1));
            let Some((earlier, signed)) = checkpoints.pop_back().filter(|_| retries < MAX_RETRIES)
            else {
                return Err(ends_too_soon(furthest + opening.graph().len()));
            };
            transaction = earlier;
            events.truncate(signed);
        }
        Ok(opening.with(events)?)
    }
}

/// Events are a minute apart.
fn time_of_next_event(transaction: &Transaction) -> i64 {
    START_TIME + 60 * transaction.snapshot.ledger.events as i64
}

fn ends_too_soon(events: usize) -> Error {
    let message = format!("with these settings the game always ends after about {events} events");
    let hint = hint![
        "ask for fewer with ",
        Field::EVENT_COUNT,
        ", or make the game longer with ",
        Field::SETTING
    ];
    Error::refused(message, hint)
}

/// Plays a few actions, each on one of its actor's devices. False if the game cannot go on.
fn play_stretch(
    transaction: &mut Transaction,
    keys: &[SecretKey],
    goal: usize,
    sampler: &mut Sampler,
) -> bool {
    let end = goal.min(transaction.snapshot.ledger.events + ACTIONS_PER_STRETCH);
    // An option may turn out to break a rule that only a device's secrets show.
    for _ in 0..MAX_ATTEMPTS {
        let roster = transaction.snapshot.roster();
        let actors = query::actors(&transaction.snapshot).collect();
        let Some((actor, action)) = random_action(transaction.snapshot(), actors, sampler) else {
            return false;
        };
        let mut devices: Vec<&SecretKey> =
            keys.iter().filter(|key| roster.is_device_of(key.public(), actor)).collect();
        sampler.shuffle(&mut devices);
        if devices.is_empty() {
            devices.extend(keys.first());
        }
        for key in devices {
            transaction.pass_to(key.clone(), time_of_next_event(transaction));
            if transaction.play(actor, action.clone()).is_ok() {
                break;
            }
        }
        if transaction.snapshot.ledger.events == end {
            transaction.snapshot.engine.forget_passed();
            return true;
        }
    }
    false
}
