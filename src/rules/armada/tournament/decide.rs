//! The tournament's rules. No verdict depends on the standings, so a correction voids no later action.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Action, Effect, PairingMethod, PlayerStatus, Seating, Tournament, Violation,
    standings::MAX_ROUNDS,
    state::{Round, Table},
    violation::Duty,
};
use crate::{
    event::{Actor, PlayerId},
    rules::{
        Context, Rules,
        armada::{
            admission::{EntryViolation, FleetEntry, Objection},
            game::{Battle, FleetId, Format, Order, OrderKind},
        },
    },
};

pub(super) type Decision = Result<Vec<Effect>, Violation>;

pub(super) fn check_official(context: &Context, duty: Duty) -> Result<(), Violation> {
    if context.actor == Actor::Official { Ok(()) } else { Err(Violation::OfficialsOnly(duty)) }
}

pub(super) fn check_member(context: &Context, player: PlayerId) -> Result<(), Violation> {
    if context.is_member(player) { Ok(()) } else { Err(Violation::UnknownPlayer(player)) }
}

fn begin(round: Round, seatings: &[Seating], tables: Vec<Table>) -> Vec<Effect> {
    let round = Round { as_paired: seatings.into(), ..round };
    let seated = tables.into_iter().enumerate().map(|(index, table)| Effect::Seated(index, table));
    [Effect::Paired(round)].into_iter().chain(seated).collect()
}

impl Tournament {
    pub(super) fn decide_action(&self, context: &Context, action: &Action) -> Decision {
        match *action {
            Action::Pair { ref tables, how, elimination } => {
                self.pair(context, tables, Round::new(context.event, how, elimination), None)
            }
            Action::PairAgainstRanking { ref tables, ref due } => self.pair(
                context,
                tables,
                Round::new(context.event, PairingMethod::ByHand, true),
                Some(due),
            ),
            Action::PairAgain { round, ref tables } => self.pair_again(context, round, tables),
            Action::LetStand { round, ref due } => {
                check_official(context, Duty::LetStand)?;
                if due.is_empty() {
                    return Err(Violation::BracketIsRight);
                }
                Ok(vec![Effect::LetStand(round, due.clone())])
            }
            Action::Draw { .. } => Err(Violation::NotDrawn),
            Action::Seat(seating) => self.seat(context, seating),
            Action::Result { table, slip } => {
                self.open_game(table)?;
                if !slip.is_well_formed() {
                    return Err(Violation::ScoresWithoutGame);
                }
                let table = usize::from(table) - 1;
                Ok(vec![Effect::Scored { table, slip, event: context.event }])
            }
            Action::Confirm { table } => self.open_game(table).map(|_| Vec::new()),
            Action::Order { table, ref order } => self.play(context, table, order),
            Action::Fleet(ref entry) => self.enter_fleet(context, entry),
            Action::Status { player, status, .. } => self.set_status(context, player, status),
            Action::EarnedBye { player, round } => {
                check_official(context, Duty::GiveBye)?;
                check_member(context, player)?;
                Ok(vec![Effect::EarnedBye { player, round }])
            }
            Action::Adjust { player, points, margin, .. } => {
                check_official(context, Duty::Adjust)?;
                check_member(context, player)?;
                Ok(vec![Effect::Adjusted { player, points, margin }])
            }
            Action::Flag { kind, ref note } => {
                check_official(context, Duty::Flag)?;
                Ok(vec![Effect::Flagged(context.event, kind, note.clone())])
            }
            Action::Arrange(ref arrangement) => arrangement.decide(context),
            Action::Swap(seats) => self.swap(context, seats),
            Action::MoveTable { player, from, to } => self.move_table(context, player, [from, to]),
            Action::ClosedFleet(ref list) => self.hold_list(context, list),
            Action::OpenLists(ref keys) => self.open_lists(context, keys),
            Action::Finish => {
                check_official(context, Duty::Finish)?;
                self.check_is_between_rounds()?;
                Ok(vec![Effect::Finished])
            }
        }
    }

    pub(super) fn check_is_running(&self) -> Result<(), Violation> {
        if self.is_over() { Err(Violation::Over) } else { Ok(()) }
    }

    pub(super) fn check_is_between_rounds(&self) -> Result<(), Violation> {
        self.check_is_running()?;
        if !self.rounds.last().is_none_or(Round::is_complete) {
            return Err(Violation::ResultsMissing);
        }
        Ok(())
    }

    /// Begins `round`. `known_due` is who was due in it as its official knew, if those are not its players.
    fn pair(
        &self,
        context: &Context,
        seatings: &[Seating],
        mut round: Round,
        known_due: Option<&[PlayerId]>,
    ) -> Decision {
        check_official(context, Duty::Pair)?;
        let is_imported = round.how == PairingMethod::Imported;
        if is_imported {
            self.check_is_running()?;
        } else {
            self.check_is_between_rounds()?;
        }
        let tables = self.new_tables(context, seatings, is_imported)?;
        if round.elimination && !is_imported {
            let due = self.due_instead(self.rounds.len(), seatings);
            round.due_instead = due.filter(|due| Some(&due[..]) != known_due);
        }
        Ok(begin(round, seatings, tables))
    }

    /// A game that the annulled round had too keeps its result.
    fn pair_again(&self, context: &Context, number: u32, seatings: &[Seating]) -> Decision {
        check_official(context, Duty::Pair)?;
        if self.finished {
            return Err(Violation::Over);
        }
        let old =
            self.round_numbered(number as usize).filter(|old| old.elimination && !old.is_annulled);
        let old = old.ok_or(Violation::NoEliminationRound(number))?;
        let mut tables = self.new_tables(context, seatings, false)?;
        let played =
            BTreeMap::from_iter(old.tables.iter().map(|table| (table.seating.sorted(), table)));
        for table in &mut tables {
            if let Some(same) =
                played.get(&table.seating.sorted()).filter(|same| same.slip.is_some())
            {
                *table =
                    Table { seated_by: context.event, absentees: Vec::new(), ..Table::clone(same) };
            }
        }
        let due_instead = self.due_instead(number as usize - 1, seatings);
        // The audit lists every round that is paired again, so none needs a second note.
        let round = Round { due_instead, ..Round::new(context.event, PairingMethod::Drawn, true) };
        Ok([Effect::Annulled(number)].into_iter().chain(begin(round, seatings, tables)).collect())
    }

    /// The tables of a new round. Only another program's may seat a player twice.
    fn new_tables(
        &self,
        context: &Context,
        seatings: &[Seating],
        is_imported: bool,
    ) -> Result<Vec<Table>, Violation> {
        if seatings.is_empty() || self.rounds.len() >= MAX_ROUNDS {
            return Err(Violation::EmptyOrExtraRound);
        }
        let mut seated = BTreeSet::new();
        for seating in seatings {
            for player in seating.players() {
                check_member(context, player)?;
                if (!seated.insert(player) && !is_imported) || seating.1 == Some(seating.0) {
                    return Err(Violation::SeatedTwice(player));
                }
            }
        }
        Ok(seatings.iter().map(|&seating| self.new_table(context, seating)).collect())
    }

    fn new_table(&self, context: &Context, seating: Seating) -> Table {
        let absentees = seating.players().filter(|&player| self.has_left(player)).collect();
        Table { absentees, ..Table::new(seating, context.event) }
    }

    fn seat(&self, context: &Context, seating: Seating) -> Decision {
        check_official(context, Duty::Seat)?;
        self.check_is_running()?;
        let round =
            self.rounds.last().filter(|round| !round.elimination).ok_or(Violation::NoSwissRound)?;
        seating.players().try_for_each(|player| check_member(context, player))?;
        let taken: Vec<_> = seating.players().filter_map(|player| round.table_of(player)).collect();
        let index = match taken[..] {
            [] if seating.1 != Some(seating.0) => round.tables.len(),
            [index] if round.tables[index].seating.is_bye() && !seating.is_bye() => index,
            _ => return Err(Violation::AlreadySeated),
        };
        Ok(vec![Effect::Seated(index, self.new_table(context, seating))])
    }

    /// The table with this number, and its players. It must have two, and no result.
    fn open_game(&self, number: u16) -> Result<(&Table, [PlayerId; 2]), Violation> {
        self.check_is_running()?;
        match self.table(number) {
            Some(Table { slip: Some(_), .. }) => Err(Violation::HasResult { table: number }),
            Some(table @ Table { seating: Seating(first, Some(second)), .. }) => {
                Ok((table, [*first, *second]))
            }
            _ => Err(Violation::NoGame { table: number }),
        }
    }

    /// The game at a table, as far as it is recorded.
    pub(super) fn battle_at(&self, number: u16) -> Result<Battle, Violation> {
        let (table, [first, second]) = self.open_game(number)?;
        if let Some(battle) = &table.battle {
            return Ok(Battle::clone(battle));
        }
        let team = |player| match self.fleets.get(&player) {
            Some((fleet, _)) => Ok(vec![(FleetId::of(player), fleet.clone())]),
            None => Err(Violation::NoList(player)),
        };
        Ok(Battle::new(self.settings.game.clone(), Format::Standard, [team(first)?, team(second)?]))
    }

    fn play(&self, context: &Context, table: u16, order: &Order) -> Decision {
        if matches!(order.kind, OrderKind::Result(_) | OrderKind::Confirm) {
            return Err(Violation::EndsBySlip);
        }
        let (battle, news) =
            self.battle_at(table)?.play(context, order).map_err(Violation::Order)?;
        let index = usize::from(table) - 1;
        let mut effects = vec![Effect::Played(index, Box::new(battle))];
        effects.extend(news.into_iter().map(|news| Effect::GameNews(index, news)));
        Ok(effects)
    }

    fn enter_fleet(&self, context: &Context, entry: &FleetEntry) -> Decision {
        check_member(context, entry.player)?;
        let are_closed = self.settings.added.closed_lists;
        if are_closed && context.actor != Actor::Official {
            return Err(Violation::ListsAreLocked);
        }
        let is_replacement = self.fleets.contains_key(&entry.player);
        if is_replacement {
            check_official(context, Duty::ReplaceList)?;
        }
        let objections =
            Vec::from_iter((are_closed && is_replacement).then_some(Objection::WasOpened));
        self.take_fleet(context, entry, objections).map_err(Violation::Entry)
    }

    /// Checks a list against the limits. `objections` are those that the caller has found.
    pub(super) fn take_fleet(
        &self,
        context: &Context,
        entry: &FleetEntry,
        objections: Vec<Objection>,
    ) -> Result<Vec<Effect>, EntryViolation> {
        let admission = entry.admit(context, &self.settings.limits, objections)?;
        let mut effects = vec![Effect::Listed(entry.player, entry.fleet.clone(), admission)];
        effects.extend(entry.news(FleetId::of(entry.player)).into_iter().map(Effect::EntryNews));
        Ok(effects)
    }

    /// Changes a player's status, which counts from the next pairing on.
    fn set_status(&self, context: &Context, player: PlayerId, status: PlayerStatus) -> Decision {
        check_member(context, player)?;
        let concerns_disqualification = status == PlayerStatus::Disqualified
            || self.statuses.get(&player) == Some(&PlayerStatus::Disqualified);
        if concerns_disqualification || context.actor != Actor::Player(player) {
            check_official(context, Duty::SetStatus)?;
        }
        Ok(vec![Effect::SetStatus(player, status)])
    }
}
