//! The rules that only the signing device enforces.
//!
//! Each depends on battles elsewhere, of which a device may not have heard. If a replay enforced
//! them, battles at different territories could not be merged in any order.

use super::{Action, Custom, Effect, Violation, action::BattleId, state::BattleStatus};
use crate::{
    event::{Actor, PlayerId},
    rules::Context,
    text::Name,
};

/// The battles that the effects call off, although a report of their result waits for an answer.
pub(super) fn dropped_reports<'a>(
    context: &Context,
    effects: &'a [Effect],
) -> impl Iterator<Item = &'a BattleId> {
    effects.iter().filter_map(|effect| match effect {
        Effect::Closed { battle, status: BattleStatus::CalledOff } => {
            context.reported_steps.contains(&&battle.step()).then_some(battle)
        }
        _ => None,
    })
}

impl Custom {
    /// `action` has passed the other rules.
    pub(super) fn check_on_entry(&self, actor: Actor, action: &Action) -> Result<(), Violation> {
        match (actor, action) {
            (_, Action::Start) if self.contenders().len() < 2 => Err(Violation::TooFewSides),
            (Actor::Player(player), Action::Enlist { team: None, home: None }) => {
                let needs_home = !self.players.contains_key(&player)
                    && (self.definition.is_lost_with_the_home() || self.homes().next().is_some());
                if needs_home { Err(Violation::NeedsHome) } else { Ok(()) }
            }
            (Actor::Player(player), Action::Challenge { defender, at }) => {
                self.check_battle_limit(*defender)?;
                self.check_can_attack(player, at.as_ref())
            }
            (Actor::Player(player), Action::Claim { at }) => {
                self.check_can_attack(player, Some(at))
            }
            (_, Action::Result(result)) => {
                let battle = self.battles.get(&result.battle.step());
                if battle.is_none_or(|battle| battle.status != BattleStatus::Open) {
                    return Ok(());
                }
                result.units.keys().try_for_each(|unit| self.ready_unit(unit).map(drop))
            }
            _ => Ok(()),
        }
    }

    fn check_can_attack(&self, player: PlayerId, at: Option<&Name>) -> Result<(), Violation> {
        self.check_battle_limit(player)?;
        let side = &self.enlisted(player)?.side;
        match at.filter(|territory| !self.reaches_now(side, territory)) {
            Some(territory) => {
                Err(Violation::OutOfReach { territory: territory.clone(), side: side.clone() })
            }
            None => Ok(()),
        }
    }

    /// Refuses a player who has reached the limit on battles in a round.
    pub(super) fn check_battle_limit(&self, player: PlayerId) -> Result<(), Violation> {
        let limit = self.definition.battles.per_round as usize;
        if limit > 0 && self.enlisted(player)?.engagements.len() >= limit {
            return Err(Violation::BattleLimit(player));
        }
        Ok(())
    }

    /// The territories that a new player could pick as a home.
    pub(super) fn homes(&self) -> impl Iterator<Item = &Name> {
        self.definition.territory_names().filter(|name| self.check_is_unheld(name).is_ok())
    }
}
