//! The names and phrases that refusals, effects and views share.

use super::{
    Custom,
    action::{BattleId, Subject, UnitId},
    state::{Account, Balances, Owner, SideId},
};
use crate::{event::PlayerId, history::Roster, text::full_list};

/// A campaign, with the roster that has its players' names.
#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) campaign: &'a Custom,
    pub(super) roster: &'a Roster,
}

impl Custom {
    pub(super) fn wording<'a>(&'a self, roster: &'a Roster) -> Wording<'a> {
        Wording { campaign: self, roster }
    }

    /// The sides in the order of the definition, or else of the roster.
    pub(super) fn sides_in_order(&self) -> Vec<&SideId> {
        let mut sides = Vec::from_iter(&self.sides);
        sides.sort_by_key(|(_, side)| side.number);
        sides.into_iter().map(|(id, _)| id).collect()
    }
}

impl Wording<'_> {
    pub(super) fn player(self, player: PlayerId) -> String {
        self.roster.name(player)
    }

    pub(super) fn side(self, side: &SideId) -> String {
        match side {
            SideId::Team(name) => name.to_string(),
            SideId::Solo(player) => self.player(*player),
        }
    }

    pub(super) fn subject(self, subject: &Subject) -> String {
        match subject {
            Subject::Team(name) => name.to_string(),
            Subject::Player(player) => self.player(*player),
        }
    }

    /// Such as "ann's Pikes".
    pub(super) fn unit(self, unit: &UnitId) -> String {
        format!("{}'s {}", self.player(unit.owner), unit.name)
    }

    pub(super) fn owner(self, account: &Account) -> String {
        match &account.owner {
            Owner::Side(side) => self.side(side),
            Owner::Player(player) => self.player(*player),
            Owner::Unit(unit) => self.unit(unit),
        }
    }

    /// Such as "ann against bo at Ford".
    pub(super) fn battle(self, battle: &BattleId) -> String {
        let [attacker, defender] = battle.players().map(|player| self.player(player));
        format!("{attacker} against {defender}{}", at_territory(battle))
    }

    /// Who has won, as a sentence.
    pub(super) fn ending(self, winners: &[SideId]) -> String {
        let mut names = Vec::from_iter(winners.iter().map(|side| self.side(side)));
        names.sort();
        match &names[..] {
            [] => "nobody has won".into(),
            [only] => format!("{only} has won"),
            _ => format!("{} share the win", full_list(names)),
        }
    }
}

/// Such as " at Ford". It is empty for a battle with no territory.
pub(super) fn at_territory(battle: &BattleId) -> String {
    battle.at.as_ref().map(|territory| format!(" at {territory}")).unwrap_or_default()
}

/// Such as "85 gold" for each counter.
pub(super) fn figures(balances: &Balances) -> impl Iterator<Item = String> {
    balances.iter().map(|(counter, balance)| format!("{} {counter}", balance.value))
}
