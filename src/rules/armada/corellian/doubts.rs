//! What looks like a slip in an action that the rules allow, and what only the signing device checks.

use super::{
    Action, Corellian, Transition, Violation,
    action::{Management, SitePlan},
    resources::Bound,
    state::{EMPIRE, REBELS},
};
use crate::{
    event::{Actor, Secrets},
    history::Roster,
    rules::{Context, Doubt},
    text::{count, list},
};

impl Corellian {
    pub(super) fn list_doubts(
        &self,
        context: &Context,
        action: &Action,
        secrets: &Secrets,
        roster: &Roster,
    ) -> Vec<Doubt> {
        let unused = match action {
            Action::Manage(management) if management.done => {
                self.unused_refit_points(context, management, roster)
            }
            _ => None,
        };
        let exposed = self.secret_on_imperial_device(context, action, secrets, roster);
        let unchecked = self.unchecked_spending(context, action, secrets, roster);
        [unused.map(Doubt::new), exposed, unchecked].into_iter().flatten().collect()
    }

    /// Refuses a name that the other team has scrapped this turn, which a replay does not check.
    pub(super) fn check_scrapped_names(
        &self,
        context: &Context,
        action: &Action,
    ) -> Result<(), Violation> {
        let buys = matches!(
            action,
            Action::Retire { .. } | Action::Manage(Management { list: Some(_), .. })
        );
        if !buys || self.this_turn.scrapped_names.is_empty() {
            return Ok(());
        }
        let mut trial = Transition::trial(self.clone(), context);
        trial.destroyed_names.extend(self.this_turn.scrapped_names.iter().cloned());
        match trial.carry_out(action) {
            Err(violation @ Violation::NameLost(_)) => Err(violation),
            _ => Ok(()),
        }
    }

    fn secret_on_imperial_device(
        &self,
        context: &Context,
        action: &Action,
        secrets: &Secrets,
        roster: &Roster,
    ) -> Option<Doubt> {
        let player = match (action, context.actor) {
            (Action::Site { plan: SitePlan::Open(_), .. }, Actor::Player(player)) => player,
            (Action::Manage(Management { build: Some(SitePlan::Open(_)), fleet, .. }), _) => {
                fleet.player
            }
            _ => return None,
        };
        let imperial =
            roster.owners(secrets.device()).find(|owner| self.team_of(owner.id) == Some(EMPIRE))?;
        (self.settings.figures.secrets && self.team_of(player) == Some(REBELS)).then(|| Doubt {
            message: format!("This device is {}'s, who plays the Empire, and it can always read this Rebel secret", imperial.name),
            way_out: Some("to keep a site secret, record it on a Rebel's device"),
        })
    }

    /// Says so if a fleet spends resources that it may not have, by secrets which this device cannot read.
    fn unchecked_spending(
        &self,
        context: &Context,
        action: &Action,
        secrets: &Secrets,
        roster: &Roster,
    ) -> Option<Doubt> {
        let (&Action::Manage(Management { fleet, .. }) | &Action::Give { from: fleet, .. }) =
            action
        else {
            return None;
        };
        self.secret_sites().next().filter(|_| self.team_of(fleet.player) == Some(REBELS))?;
        let known = self.with_secrets_open(secrets);
        let least = |campaign: &Self| {
            campaign.balances(fleet, Bound::Least).last().map_or(0, |(balance, _)| balance)
        };
        let (least_before, range) = (least(&known), known.resources(fleet));
        let mut trial = Transition::trial(known, context);
        trial.carry_out(action).ok()?;
        (least(&trial) < least_before.min(0)).then(|| Doubt {
            message: format!(
                "This device cannot read every Rebel secret, so it cannot check that {} has enough: the fleet has {range} resources",
                fleet.name(roster)
            ),
            way_out: Some("a teammate can check, and can pass the secrets on to this device"),
        })
    }

    /// Says so if a fleet would end its turn with both refit points and scars.
    fn unused_refit_points(
        &self,
        context: &Context,
        management: &Management,
        roster: &Roster,
    ) -> Option<String> {
        let mut trial = Transition::trial(self.clone(), context);
        trial.manage(&Management { done: false, ..management.clone() }).ok()?;
        let fleet = trial.campaign.fleets.get(&management.fleet)?;
        let scarred = fleet.list.units.iter().filter(|unit| fleet.scarred.contains(&unit.label));
        let repairs =
            Vec::from_iter(scarred.map(|unit| (&unit.label, self.settings.scar_cost(unit))));
        // Points that cover every scar are spent by themselves.
        let total: u32 = repairs.iter().map(|(_, cost)| cost).sum();
        (1..total).contains(&fleet.refit_points).then(|| {
            format!(
                "{} leaves {} unused, and those are lost with the turn. A repair would cost {}",
                management.fleet.name(roster),
                count(fleet.refit_points as usize, "refit point"),
                list(repairs.iter().map(|(label, cost)| format!("{cost} for {label}")), "or")
            )
        })
    }
}
