//! The `tournament` ruleset: Swiss rounds of Armada, and an optional elimination cut.

mod action;
mod arrangements;
mod bracket;
mod closed_lists;
mod competition;
mod decide;
mod describe;
mod doubts;
mod draw;
mod findings;
#[cfg(test)]
mod golden;
mod import;
mod lookahead;
mod matching;
mod notation;
mod offers;
mod picture;
mod present;
mod read;
mod read_slip;
mod reseat;
mod settings;
mod standings;
mod state;
mod swiss;
mod verbs;
mod violation;

use action::{Action, ImportFault, PairingMethod, Seating, Slip};
use arrangements::Arrangement;
use settings::{Settings, StoredSettings};
pub(crate) use state::Tournament;
use state::{Effect, Round};
use violation::Violation;

use super::game::Side;
use crate::{
    error::Result,
    event::{Actor, EventId, PlayerId, Step},
    rules::{
        ActionKind, ConflictKey, Context, Rules,
        competition::{Ending, PlayerStatus},
    },
};

impl Rules for Tournament {
    const NAME: &'static str = "tournament";
    const LATEST_VERSION: u32 = 2;
    type Settings = StoredSettings;
    type Action = Action;
    type Effect = Effect;
    type Violation = Violation;

    fn start(StoredSettings(settings): StoredSettings, campaign: EventId) -> Option<Self> {
        settings.check().ok().map(|()| Self::new(settings, campaign))
    }

    fn upgrade(&mut self, version: u32) {
        self.version = version;
    }

    fn first_version(action: &Action) -> u32 {
        match action {
            Action::PairAgainstRanking { .. }
            | Action::PairAgain { .. }
            | Action::LetStand { .. }
            | Action::Arrange(_)
            | Action::Swap(_)
            | Action::MoveTable { .. }
            | Action::ClosedFleet(_)
            | Action::OpenLists(_) => 2,
            Action::Result { slip, .. } if !slip.ending.has_scores() => 2,
            _ => 1,
        }
    }

    fn decide(&self, context: &Context, action: &Action) -> Result<Vec<Effect>, Violation> {
        self.decide_action(context, action)
    }

    fn apply(&mut self, effect: &Effect) {
        let tables = self.rounds.last_mut().map(|round| &mut round.tables);
        match (effect, tables) {
            (Effect::Paired(round), _) => self.rounds.push(round.clone()),
            (Effect::Seated(index, table), Some(tables)) => match tables.get_mut(*index) {
                Some(old) => old.clone_from(table),
                None => tables.push(table.clone()),
            },
            (Effect::Scored { table, slip, event }, Some(tables)) => {
                tables[*table].slip = Some(*slip);
                tables[*table].scored_by = Some(*event);
            }
            (Effect::Played(table, battle), Some(tables)) => {
                tables[*table].battle = Some(battle.clone());
            }
            (Effect::Listed(player, fleet, admission), _) => {
                self.fleets.insert(*player, (fleet.clone(), admission.clone()));
                self.closed_lists.remove(player);
                self.bad_lists.remove(player);
            }
            (Effect::ListClosed(held), _) => {
                self.closed_lists.insert(held.list.player, held.clone());
                self.bad_lists.remove(&held.list.player);
            }
            (Effect::ListRefused(player, event, fault), _) => {
                self.closed_lists.remove(player);
                self.bad_lists.insert(*player, (*event, fault.clone()));
            }
            (Effect::ListsOpened, _) => self.were_lists_opened = true,
            (Effect::Arranged(arrangement), _) => self.arrangements.apply(arrangement),
            (Effect::Swapped(event, players), _) => {
                if let Some(round) = self.rounds.last_mut() {
                    round.swaps.push((*event, *players));
                }
            }
            (Effect::SetStatus(player, status), _) => {
                self.statuses.insert(*player, *status);
            }
            (Effect::EarnedBye { player, round }, _) => {
                self.earned_byes.insert((*round, *player));
            }
            (Effect::Adjusted { player, points, margin }, _) => {
                let sum = self.adjustments.entry(*player).or_default();
                *sum = [sum[0] + i64::from(*points), sum[1] + i64::from(*margin)];
            }
            (Effect::Flagged(event, fault, note), _) => {
                self.flags.insert(*event, (*fault, note.clone()));
            }
            (Effect::Finished, _) => self.finished = true,
            (Effect::Annulled(first), _) => {
                self.rounds[*first as usize - 1..]
                    .iter_mut()
                    .for_each(|round| round.is_annulled = true);
            }
            (Effect::LetStand(round, due), _) => {
                self.accepted_rounds.insert((*round, due.clone()));
            }
            (Effect::GameNews(..) | Effect::EntryNews(_), _) | (_, None) => {}
        }
    }

    /// A step is the round, then the table, then the step of its game. An action with no step holds
    /// whenever it arrives.
    fn step(&self, _: Actor, action: &Action) -> Step {
        let round = self.paired();
        Step(match action {
            Action::Pair { .. }
            | Action::PairAgainstRanking { .. }
            | Action::PairAgain { .. }
            | Action::Draw { .. }
            | Action::Seat(_)
            | Action::Swap(_)
            | Action::MoveTable { .. }
            | Action::Finish => {
                vec![round]
            }
            Action::Result { table, .. } | Action::Confirm { table } => {
                vec![round, (*table).into()]
            }
            Action::Order { table, order } => {
                let within =
                    self.battle_at(*table).map(|battle| battle.step(order)).unwrap_or_default();
                [vec![round, (*table).into()], within].concat()
            }
            _ => Vec::new(),
        })
    }

    /// A table's step lasts as long as its round, so that the same slip again is only a duplicate.
    fn has_passed(&self, step: &Step) -> bool {
        match &step.0[..] {
            [] => false,
            [round, ..] if *round != self.paired() || self.finished => {
                *round < self.paired() || self.finished
            }
            [_, table, within @ ..] if !within.is_empty() => {
                let table = u16::try_from(*table).ok().and_then(|table| self.table(table));
                table.is_some_and(|table| {
                    table.slip.is_some()
                        || table.battle.as_ref().is_some_and(|battle| battle.has_passed(within))
                })
            }
            _ => false,
        }
    }

    /// Whatever happens at a table answers the event that seated it, and so cannot come before that.
    fn answers(&self, action: &Action) -> Option<EventId> {
        match action {
            Action::Result { table, .. } | Action::Order { table, .. } => {
                self.table(*table).map(|table| table.seated_by)
            }
            _ => None,
        }
    }

    fn kind(&self, action: &Action) -> ActionKind {
        match action {
            Action::Result { .. } => ActionKind::Report,
            Action::Confirm { .. } => ActionKind::Confirm,
            Action::Order { order, .. } if order.action_kind() == ActionKind::Toss => {
                ActionKind::Toss
            }
            _ => ActionKind::Plain,
        }
    }

    fn sides(&self, step: &Step) -> Option<[PlayerId; 2]> {
        let Seating(first, second) = self.table(u16::try_from(*step.0.get(1)?).ok()?)?.seating;
        Some([first, second?])
    }

    fn are_opponents(&self, step: &Step, [one, other]: [PlayerId; 2]) -> bool {
        self.table_of_step(step)
            .is_some_and(|table| table.seating.sorted() == Seating(one, Some(other)).sorted())
    }

    fn conflict_keys(&self, actor: Actor, step: &Step, action: &Action) -> Vec<ConflictKey> {
        let round = step.0.first().copied().unwrap_or(0);
        let in_round = ConflictKey::among("rounds", round);
        let game = |table: &u16| format!("table {round} {table}");
        let list = |player: &PlayerId| format!("list {player}");
        let reseating = |tables: [&u16; 2]| {
            let mut keys = vec![in_round.clone(), ConflictKey::exclusive("seating")];
            keys.extend(tables.map(|table| ConflictKey::exclusive(game(table))));
            keys
        };

        match action {
            Action::Pair { .. }
            | Action::PairAgainstRanking { .. }
            | Action::PairAgain { .. }
            | Action::Draw { .. }
            | Action::Finish => {
                vec![ConflictKey::exclusive("rounds")]
            }
            Action::Seat(_) => vec![in_round, ConflictKey::exclusive("seating")],
            Action::Result { table, .. } | Action::Confirm { table } => {
                vec![in_round, ConflictKey::exclusive(game(table))]
            }
            Action::Order { table, order } => {
                let mut keys = order.conflict_keys(&game(table), actor, step);
                keys.extend([in_round, ConflictKey::among("lists", 1)]);
                keys
            }
            Action::Swap([(_, one), (_, other)]) => reseating([one, other]),
            Action::MoveTable { player, from, to } => {
                [reseating([from, to]), Arrangement::FixedTable(*player, None).conflict_keys()]
                    .concat()
            }
            Action::Arrange(arrangement) => arrangement.conflict_keys(),
            Action::Fleet(entry) => {
                vec![ConflictKey::among("lists", 0), ConflictKey::exclusive(list(&entry.player))]
            }
            Action::ClosedFleet(closed) => {
                vec![
                    in_round,
                    ConflictKey::among("opening", 0),
                    ConflictKey::exclusive(list(&closed.player)),
                ]
            }
            Action::OpenLists(keys) => {
                let lists = keys.iter().map(|(player, _)| ConflictKey::shared(list(player)));
                lists
                    .chain([ConflictKey::among("lists", 0), ConflictKey::among("opening", 1)])
                    .collect()
            }
            Action::Status { player, .. } => {
                vec![ConflictKey::exclusive(format!("status {player}"))]
            }
            Action::EarnedBye { .. }
            | Action::Adjust { .. }
            | Action::Flag { .. }
            | Action::LetStand { .. } => Vec::new(),
        }
    }

    /// A round has ended once all its results are in.
    fn round(&self) -> u32 {
        let is_complete = self.rounds.last().is_some_and(Round::is_complete);
        self.paired() + u32::from(is_complete && !self.is_over())
    }

    /// Whether an official has finished the tournament, or the final of the cut is decided.
    fn is_over(&self) -> bool {
        let is_decided_final = |round: &Round| {
            round.is_final() && round.how != PairingMethod::Imported && round.is_complete()
        };
        self.finished || self.rounds.last().is_some_and(is_decided_final)
    }

    /// These lines are frozen: see `schema/tournament.md`.
    fn scoreboard(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.finished.then(|| "finished".into()));
        for (round_number, round) in (1..).zip(&self.rounds) {
            lines.extend(round.is_annulled.then(|| format!("annulled\t{round_number}")));
            for (number, table) in (1..).zip(&round.tables) {
                for (player, side) in table.seating.players().zip(Side::BOTH) {
                    let mut line = format!("seat\t{round_number}\t{number}\t{player}");
                    if let Some(awards) = self.awards_at(table) {
                        let won = u8::from(table.winner() == Some(player));
                        line +=
                            &format!("\t{won}\t{}\t{}", awards[side].points, awards[side].margin);
                    }
                    lines.push(line);
                }
            }
        }
        for (player, status) in &self.statuses {
            lines.push(format!("status\t{player}\t{}", status.word()));
        }
        for (player, [points, margin]) in &self.adjustments {
            lines.push(format!("adjusted\t{player}\t{points}\t{margin}"));
        }
        lines
    }
}
