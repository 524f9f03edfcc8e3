//! Random legal play, driven by a ruleset's options alone.

use std::sync::Arc;

use super::{NewCampaign, Seal, Transaction, transaction};
use crate::{
    error::{Error, Field, Result, hint},
    event::{Actor, Digest, Event, SecretKey},
    history::History,
    import::Enrolment,
    progress::Task,
    projection::{Detail, Projection, Snapshot},
    rules::{Config, RulesetInfo, Sampler},
    text::Name,
};

/// Keys and times come from the seed, so that one seed always gives the same events.
const START_TIME: i64 = 1_767_225_600;
/// A game that nobody wins stops here.
const LONGEST_GAME: usize = 100_000;
const ASKINGS: usize = 4;
const MAX_ATTEMPTS: usize = 200;
const ACTIONS_PER_STRETCH: usize = 8;
/// How many stretches can be taken back to keep a game going, and how often in a row.
const MAX_STRETCHES: usize = 256;
const MAX_RETRIES: usize = 5_000;

pub(crate) struct Simulation<'a> {
    pub(crate) rules: &'a RulesetInfo,
    pub(crate) configs: &'a [Config],
    pub(crate) seed: u64,
    /// Keep the game from ending before this many; `None` plays to the end.
    pub(crate) events: Option<usize>,
    /// The organizer's, and the rest shared out among the players.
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
    actors.repeat(ASKINGS).into_iter().find_map(|actor| {
        let offers = snapshot.engine.legal_offers(actor, snapshot.roster(), sampler);
        sampler.pick(&offers).map(|offer| (actor, offer.action.clone()))
    })
}

impl Simulation<'_> {
    pub(crate) fn key(&self, device: usize) -> SecretKey {
        SecretKey::from_seed(
            &Digest::of(&[
                b"warlog simulation",
                &self.seed.to_le_bytes(),
                &(device as u64).to_le_bytes(),
            ])
            .0,
        )
    }

    /// The first event and the roster.
    pub(crate) fn opening(&self) -> Result<History> {
        let title = Name::typed(&format!("simulation {}", self.seed))?;
        let genesis = NewCampaign { title, rules: self.rules, configs: self.configs }
            .genesis(u128::from(self.seed).to_le_bytes())?;
        let history = History::new([transaction::first_event(&self.key(0), START_TIME, genesis)?])?;
        let snapshot = Projection::new(Arc::new(history.clone()), Detail::Verdicts)?.snapshot;
        let (player_count, players_devices) =
            (snapshot.game().player_count(), self.devices.saturating_sub(1));
        let mut transaction = Transaction::new(self.key(0), START_TIME, snapshot);
        for at in 0..player_count.max(players_devices) {
            let device = (players_devices > 0).then(|| self.key(1 + at % players_devices).public());
            transaction.enrol(Enrolment {
                name: Name::typed(&format!("player{}", 1 + at % player_count))?,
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
        let mut transaction = Transaction::new(
            self.key(0),
            START_TIME,
            Projection::new(Arc::new(opening.clone()), Detail::Verdicts)?.snapshot,
        );
        let (mut sampler, mut events) = (
            if self.events.is_some() {
                Sampler::seeded(self.seed).lingering()
            } else {
                Sampler::seeded(self.seed)
            },
            Vec::<Event>::new(),
        );
        let (mut stretches, mut retries, mut furthest) = (std::collections::VecDeque::new(), 0, 0);
        let goal = self.events.unwrap_or(LONGEST_GAME);
        let task = Task::begin("Playing", self.events.unwrap_or(0));
        while transaction.snapshot.ledger.events < goal {
            if stretches.len() == MAX_STRETCHES {
                stretches.pop_front();
            }
            stretches.push_back((transaction.clone(), events.len()));
            let goes_on = stretch(&mut transaction, &keys, goal, &mut sampler);
            let ledger_state = &transaction.snapshot.ledger;
            if self
                .seal_every
                .is_some_and(|most| ledger_state.events - ledger_state.seal.events >= most)
            {
                transaction.pass_to(self.key(0), START_TIME + 60 * ledger_state.events as i64);
                transaction.seal(&Seal::default())?;
            }
            events.extend(transaction.take_signed());
            if events.len() > furthest {
                task.advance(events.len() - furthest);
                (furthest, retries) = (events.len(), 0);
            }
            if goes_on {
                continue;
            } else if self.events.is_none() {
                break;
            }
            // It ended too soon: go back, further each time, and play on differently.
            retries += 1;
            stretches.truncate(stretches.len().saturating_sub(retries / 8).max(1));
            let Some((earlier, signed)) = stretches.pop_back().filter(|_| retries < MAX_RETRIES)
            else {
                let message = format!(
                    "with these settings the game always ends after about {} events",
                    furthest + opening.graph().len()
                );
                return Err(Error::refused(
                    message,
                    hint![
                        "ask for fewer with ",
                        Field::EVENT_COUNT,
                        ", or make the game longer with ",
                        Field::SETTING
                    ],
                ));
            };
            transaction = earlier;
            events.truncate(signed);
        }
        Ok(opening.with(events)?)
    }
}

/// Plays a few actions, each on one of its actor's devices. False if the game cannot go on.
fn stretch(
    transaction: &mut Transaction,
    keys: &[SecretKey],
    goal: usize,
    sampler: &mut Sampler,
) -> bool {
    let end = goal.min(transaction.snapshot.ledger.events + ACTIONS_PER_STRETCH);
    // An option may turn out to break a rule that only a device's secrets show.
    for _ in 0..MAX_ATTEMPTS {
        let roster = transaction.snapshot.roster();
        let actors = roster
            .people()
            .iter()
            .map(|person| Actor::Player(person.id))
            .chain([Actor::Official])
            .collect();
        let Some((actor, action)) = random_action(transaction.snapshot(), actors, sampler) else {
            return false;
        };
        let mut own: Vec<&SecretKey> =
            keys.iter().filter(|key| roster.is_own(key.public(), actor)).collect();
        sampler.shuffle(&mut own);
        if own.is_empty() {
            own.extend(keys.first());
        }
        for key in own {
            transaction
                .pass_to(key.clone(), START_TIME + 60 * transaction.snapshot.ledger.events as i64);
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
