//! The Strategy Phase: initiative, the All-Out Offensive, Diplomats and assaults.

use super::{
    Corellian, Transition,
    action::Opening,
    settings::{SPECIAL_ASSAULTS, StrategicEffect},
    state::{Assault, EMPIRE, Phase, REBELS, TurnState, team_name},
};
use crate::{
    error::Refusal,
    rules::armada::{
        game::{Battle, FleetId, Format, Side},
        refuse,
    },
    text::{self, Name},
};

/// What the Strategy Phase waits for, once no team may declare the offensive any more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NextChoice {
    Diplomat(Side),
    Assault(Side),
    Defence(Side),
}

impl Corellian {
    /// The team with fewer campaign points; the Rebels on a tie.
    pub(super) fn initiative(&self) -> Side {
        self.this_turn.initiative.unwrap_or(if self.points[EMPIRE] < self.points[REBELS] {
            EMPIRE
        } else {
            REBELS
        })
    }

    pub(super) fn next_choice(&self) -> NextChoice {
        let (initiative, this_turn) = (self.initiative(), &self.this_turn);
        let placing = this_turn.diplomats.last().map_or(initiative, |(last, _)| *last).other();
        if let Some(team) =
            [placing, placing.other()].into_iter().find(|&team| this_turn.diplomats_left[team] > 0)
        {
            return NextChoice::Diplomat(team);
        }
        match this_turn.assaults.last() {
            Some(assault) if assault.fight.is_none() => NextChoice::Defence(assault.team.other()),
            Some(assault) if self.settings.figures.alternate_assaults => {
                NextChoice::Assault(assault.team.other())
            }
            _ => NextChoice::Assault(initiative),
        }
    }

    pub(super) fn offensive_threshold(&self) -> u32 {
        self.target().saturating_sub(self.settings.figures.all_out_margin)
    }

    /// The site under the assault that waits for its defender, if it is secret.
    pub(super) fn assaulted_secret(&self) -> Option<&Name> {
        let assault = self
            .this_turn
            .assaults
            .last()
            .filter(|assault| self.phase == Phase::Strategy && assault.fight.is_none())?;
        self.site_at(&assault.location)
            .filter(|(_, site)| site.kind.is_none())
            .map(|_| &assault.location)
    }
}

impl Transition<'_> {
    pub(super) fn begin_turn(&mut self) {
        let kept = |team, token| {
            if self.settings.figures.tokens_carry_over {
                self.tokens_left(team, token).max(0) as u32
            } else {
                0
            }
        };
        let tokens = Side::BOTH.map(|team| {
            [
                self.count_held(team, StrategicEffect::Spynet) + kept(team, 0),
                self.count_held(team, StrategicEffect::SkilledSpacers) + kept(team, 1),
            ]
        });
        self.this_turn = TurnState {
            tokens,
            diplomats_left: Side::BOTH
                .map(|team| self.count_held(team, StrategicEffect::Diplomats)),
            ..TurnState::default()
        };
        (self.campaign.turn, self.campaign.phase, self.campaign.tick) =
            (self.turn + 1, Phase::Strategy, 0);
        self.fleets.values_mut().for_each(|force| force.refit_points = 0);
        let initiative = self.initiative();
        let first = if self.settings.figures.all_out_initiative_first {
            initiative
        } else {
            initiative.other()
        };
        self.this_turn.initiative = Some(initiative);
        self.this_turn.may_declare = [first, first.other()]
            .into_iter()
            .filter(|&team| self.points[team] >= self.offensive_threshold())
            .collect();
        let why = if self.points[REBELS] == self.points[EMPIRE] {
            "the points are tied"
        } else {
            "it has fewer campaign points"
        };
        self.tell(format!(
            "turn {} begins; initiative is with {}, as {why}",
            self.turn,
            team_name(initiative)
        ));
    }

    pub(super) fn declare_offensive(&mut self) -> Result<(), Refusal> {
        let (player, team) = self.player()?;
        if self.points[team] < self.offensive_threshold() {
            let message = format!(
                "an All-Out Offensive takes {} campaign points, and this team has {}",
                self.offensive_threshold(),
                self.points[team]
            );
            return refuse("corellian/too-few-points", message, self.next_hint());
        } else if self.phase != Phase::Strategy || !self.this_turn.may_declare.contains(&team) {
            let hint = "declare it when the next turn begins, before any Diplomat or assault";
            return refuse(
                "corellian/offensive-too-late",
                "an All-Out Offensive is declared only at the start of a Strategy Phase",
                hint,
            );
        }
        self.expect_team(self.this_turn.may_declare[0])?;
        if !self.admirals_of(team).contains(&player) {
            return refuse(
                "armada/admiral-decides",
                "that is for the team's Grand Admiral",
                self.next_hint(),
            );
        }
        let teams = Side::BOTH.map(|team| {
            let mut fleets = self.fleets_of(team);
            fleets.sort_by_key(|id| !self.admirals_of(team).contains(&id.player));
            fleets.into_iter().map(|id| (id, self.fleets[&id].fleet.clone())).collect()
        });
        let mut offensive = Battle::new(self.settings.game.clone(), Format::AllOut, teams);
        offensive.give_initiative(team);
        (self.campaign.offensive, self.campaign.phase) = (Some(offensive), Phase::Offensive);
        self.tell(format!(
            "an All-Out Offensive is declared by {}: it decides the campaign",
            team_name(team)
        ));
        Ok(())
    }

    pub(super) fn decline(&mut self) -> Result<(), Refusal> {
        self.expect(Phase::Strategy)?;
        match (self.this_turn.may_declare.first().copied(), self.next_choice()) {
            (Some(team), _) => {
                self.expect_team(team)?;
                self.this_turn.may_declare.remove(0);
                self.tell(format!("no All-Out Offensive from {} this turn", team_name(team)));
            }
            (None, NextChoice::Diplomat(team)) => {
                self.expect_team(team)?;
                self.this_turn.diplomats_left[team] = 0;
                self.tell(format!("no more Diplomat tokens from {} this turn", team_name(team)));
            }
            _ => return self.not_now(),
        }
        self.tick += 1;
        Ok(())
    }

    /// A team that goes on with the turn has declined the offensive, but may not decline it for the other.
    fn go_on(&mut self, team: Side) -> Result<(), Refusal> {
        self.expect_team(team)?;
        if self.this_turn.may_declare.contains(&team.other()) {
            return refuse(
                "corellian/offensive-first",
                format!("an All-Out Offensive is still open to {}", team_name(team.other())),
                self.next_hint(),
            );
        }
        self.this_turn.may_declare.clear();
        self.tick += 1;
        Ok(())
    }

    fn check_no_diplomat(&self, location: &Name) -> Result<(), Refusal> {
        if self.has_diplomat(location) {
            return refuse(
                "corellian/diplomat-there",
                format!("{location} has a Diplomat token this turn"),
                "choose another location",
            );
        }
        Ok(())
    }

    pub(super) fn place_diplomat(&mut self, location: &Name) -> Result<(), Refusal> {
        let (Phase::Strategy, NextChoice::Diplomat(team)) = (self.phase, self.next_choice()) else {
            return self.not_now();
        };
        self.go_on(team)?;
        self.check_unoccupied(location)?;
        self.check_no_diplomat(location)?;
        self.this_turn.diplomats_left[team] -= 1;
        self.this_turn.diplomats.push((team, location.clone()));
        self.tell(format!("{location} cannot be assaulted this turn"));
        Ok(())
    }

    /// Any player may record the team's choice of fleet.
    fn check_idle(&self, team: Side, fleet: FleetId) -> Result<(), Refusal> {
        let idle = self.idle_fleets(team);
        if idle.contains(&fleet) {
            return Ok(());
        }
        let hint = format!(
            "choose {}, with --fleet NAME",
            text::list(idle.into_iter().map(|id| self.name(id)), "or")
        );
        refuse(
            "corellian/fleet-busy",
            format!(
                "the fleet of {} has its battle this turn, or is not this team's",
                self.name(fleet)
            ),
            hint,
        )
    }

    pub(super) fn assault(
        &mut self,
        attacker: FleetId,
        location: &Name,
        special: bool,
    ) -> Result<(), Refusal> {
        let (Phase::Strategy, NextChoice::Assault(team)) = (self.phase, self.next_choice()) else {
            return self.not_now();
        };
        self.go_on(team)?;
        self.check_idle(team, attacker)?;
        self.check_exists(location)?;
        self.check_no_diplomat(location)?;
        if self.site_at(location).is_some_and(|(_, site)| site.team == team) {
            return refuse(
                "corellian/own-location",
                format!("{location} is the team's own"),
                "assault an unoccupied location, or the enemy's",
            );
        } else if self.settings.figures.one_assault_per_location && self.was_assaulted(location) {
            return refuse(
                "corellian/assaulted-twice",
                format!("{location} has been assaulted this turn"),
                "choose another location",
            );
        } else if special {
            self.check_special(team, location)?;
        }
        let (fight, spent, spending, winner, plunder) = Default::default();
        self.this_turn.assaults.push(Assault {
            location: location.clone(),
            team,
            attacker,
            special,
            fight,
            spent,
            spending,
            winner,
            plunder,
        });
        let how =
            if special { format!(", as a {}", SPECIAL_ASSAULTS[team]) } else { String::new() };
        self.tell(format!("{} assaults {location}{how}", self.name(attacker)));
        if let ([only], None) = (&self.idle_fleets(team.other())[..], self.assaulted_secret()) {
            self.meet(*only);
        }
        Ok(())
    }

    fn check_special(&self, team: Side, location: &Name) -> Result<(), Refusal> {
        let (name, open) = (SPECIAL_ASSAULTS[team], &self.settings.special_locations[team]);
        if self.this_turn.assaults.iter().any(|assault| assault.special && assault.team == team) {
            return refuse(
                "corellian/one-special",
                format!("a team makes one {name} a turn"),
                "leave out --special",
            );
        } else if !open.is_empty() && !open.contains(location) {
            return refuse(
                "corellian/special-location",
                format!("a {name} cannot be made at {location}"),
                format!("choose {}", text::list(open, "or")),
            );
        }
        self.check_unoccupied(location)
    }

    pub(super) fn defend(
        &mut self,
        defender: FleetId,
        opening: Option<&Opening>,
    ) -> Result<(), Refusal> {
        let (Phase::Strategy, NextChoice::Defence(team)) = (self.phase, self.next_choice()) else {
            return self.not_now();
        };
        self.go_on(team)?;
        self.check_idle(team, defender)?;
        if let Some(location) = self.assaulted_secret().cloned() {
            self.open_site(
                opening
                    .filter(|opening| opening.location == location)
                    .ok_or_else(|| Self::cannot_open(&location))?,
            )?;
        }
        self.meet(defender);
        Ok(())
    }

    /// The attacker is first player.
    fn meet(&mut self, defender: FleetId) {
        let Some(mut assault) = self.this_turn.assaults.pop() else { return };
        let fleet = |team| if team == assault.team { assault.attacker } else { defender };
        let teams =
            Side::BOTH.map(|team| vec![(fleet(team), self.fleets[&fleet(team)].fleet.clone())]);
        let mut battle = Battle::new(self.settings.game.clone(), Format::Standard, teams);
        battle.give_initiative(assault.team);
        if assault.special {
            battle.objective = self.settings.objective(SPECIAL_ASSAULTS[assault.team]).cloned();
            // A tied Hyperlane Raid goes to the first player.
            battle.tie_winner = Some(REBELS);
        }
        self.tell(format!("{} defends {}", self.name(defender), assault.location));
        assault.fight = Some((defender, battle));
        self.this_turn.assaults.push(assault);
        if self.idle_fleets(REBELS).is_empty() {
            self.begin_battles();
        }
    }

    pub(super) fn begin_battles(&mut self) {
        self.this_turn.assaults.retain(|assault| assault.fight.is_some());
        self.this_turn.may_declare.clear();
        self.phase = Phase::Battles;
        self.tell("the Battle Phase begins".into());
        if self.this_turn.assaults.is_empty() {
            self.begin_management();
        }
    }
}
