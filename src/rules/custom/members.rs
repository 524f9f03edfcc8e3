//! Enlisting, leaving and being replaced.

use super::{
    Custom, Decision, Effect, Violation,
    state::{SideId, Venue},
};
use crate::{
    event::{Actor, PlayerId},
    rules::{Context, Succession},
    text::Name,
};

impl Custom {
    pub(super) fn enlist(
        &self,
        context: &Context,
        player: PlayerId,
        team: Option<&Name>,
        home: Option<&Name>,
    ) -> Decision {
        let roster_position =
            context.roster_position(player).ok_or(Violation::UnknownPlayer(player))?;
        if self.enlisted(player).is_ok_and(|known| !known.has_left) {
            return Err(Violation::AlreadyEnlisted(player));
        }
        let side = match team {
            Some(team) if self.sides.contains_key(&SideId::Team(team.clone())) => {
                SideId::Team(team.clone())
            }
            Some(team) => return Err(Violation::Unknown("side", team.clone())),
            None if self.has_teams() => return Err(Violation::NeedsSide),
            None => SideId::Solo(player),
        };
        if self.sides.get(&side).is_some_and(|side| side.is_out) {
            return Err(Violation::IsOut(side));
        }
        if let Some(home) = home {
            if self.sides.contains_key(&side) {
                return Err(Violation::HasHome(side));
            }
            self.check_is_unheld(home)?;
        }
        Ok(vec![Effect::Enlisted { player, side, roster_position, home: home.cloned() }])
    }

    /// Refuses a territory that is held or being fought over.
    pub(super) fn check_is_unheld(&self, territory: &Name) -> Result<(), Violation> {
        self.check_is_territory(territory)?;
        if let Some(holder) = self.control.get(territory) {
            return Err(Violation::Held { territory: territory.clone(), holder: holder.clone() });
        }
        self.check_no_open_battle(&Venue::Territory(territory.clone()))
    }

    pub(super) fn leave(&self, actor: Actor, player: PlayerId) -> Decision {
        if actor != Actor::Official && actor != Actor::Player(player) {
            return Err(Violation::OfficialsOnly);
        }
        if self.enlisted(player)?.has_left {
            return Err(Violation::HasLeft(player));
        }
        Ok(self.drop_commitments(player).chain([Effect::Left(player)]).collect())
    }

    pub(super) fn replace(&self, context: &Context, succession: Succession) -> Decision {
        let Succession { leaver, newcomer } = succession;
        self.enlisted(leaver)?;
        let roster_position =
            context.roster_position(newcomer).ok_or(Violation::UnknownPlayer(newcomer))?;
        if self.players.contains_key(&newcomer) {
            return Err(Violation::NewcomerPlays(newcomer));
        }
        let replaced = Effect::Replaced { succession, roster_position };
        Ok(self.drop_commitments(leaver).chain([replaced]).collect())
    }

    /// Calls off the player's open battles, and closes their proposal.
    fn drop_commitments(&self, player: PlayerId) -> impl Iterator<Item = Effect> {
        let proposal =
            self.proposals.contains_key(&player).then_some(Effect::ProposalClosed(player));
        self.open_battles_of(player).map(|battle| battle.called_off()).chain(proposal)
    }
}
