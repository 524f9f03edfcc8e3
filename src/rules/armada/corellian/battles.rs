//! The Battle Phase. Each battle reads and changes only its own two fleets, so battles never clash.

use std::sync::Arc;

use super::{
    Corellian, Transition,
    action::{BattleReport, SiteKind, Token},
    settings::BASE_DEFENSES,
    state::{Assault, EMPIRE, Phase, REBELS, team_name},
};
use crate::{
    error::Refusal,
    rules::armada::{
        fleet::{Objective, Unit, Upgrade},
        game::{Battle, FleetId, OrderKind, Report, Side, UnitId},
        refuse,
    },
    text::{self, Name},
};

impl Corellian {
    /// A battle of this turn that has no result yet.
    pub(super) fn open_battle(&self, number: u8) -> Option<(&Assault, &Battle)> {
        let assault = self
            .this_turn
            .assaults
            .get(usize::from(number).checked_sub(1)?)
            .filter(|assault| assault.winner.is_none())?;
        assault
            .fight
            .as_ref()
            .filter(|_| self.phase == Phase::Battles)
            .map(|(_, battle)| (assault, battle))
    }

    pub(super) fn open_battles(&self) -> impl Iterator<Item = (u8, &Assault, &Battle)> {
        (1..=self.this_turn.assaults.len() as u8).filter_map(|number| {
            self.open_battle(number).map(|(assault, battle)| (number, assault, battle))
        })
    }

    /// Only the chosen one, once there is one.
    pub(super) fn objectives_left(&self, assault: &Assault, battle: &Battle) -> Vec<Objective> {
        battle.objective.clone().map_or_else(|| self.objectives(assault).1, |chosen| vec![chosen])
    }

    /// Who picks the objective, and from which.
    pub(super) fn objectives(&self, assault: &Assault) -> (Side, Vec<Objective>) {
        let own = |name: &str| self.settings.objective(name).cloned();
        if self
            .site_at(&assault.location)
            .is_some_and(|(_, site)| site.kind == Some(SiteKind::Base))
        {
            return (assault.team.other(), BASE_DEFENSES.into_iter().filter_map(own).collect());
        }
        let Some(location) = self.settings.location(&assault.location) else {
            return (assault.team, Vec::new());
        };
        let defender = assault
            .fleet(assault.team.other())
            .and_then(|id| self.fleets.get(&id))
            .filter(|_| location.defender_objectives > 0);
        let brought = defender.into_iter().flat_map(|force| force.fleet.objectives.clone());
        (
            assault.team,
            location.objectives.iter().filter_map(|name| own(name)).chain(brought).collect(),
        )
    }
}

impl Transition<'_> {
    fn battle(&self, number: u8) -> Result<(Assault, Battle), Refusal> {
        self.open_battle(number).map_or_else(
            || self.not_now(),
            |(assault, battle)| Ok((assault.clone(), battle.clone())),
        )
    }

    fn keep(&mut self, number: u8, mut assault: Assault, battle: Battle) {
        assault.fight = assault.fight.map(|(defender, _)| (defender, battle));
        self.this_turn.assaults[usize::from(number) - 1] = assault;
    }

    fn side_in(&self, assault: &Assault) -> Result<Side, Refusal> {
        let (_, team) = self.player()?;
        assault.fleet(team).map_or_else(|| self.not_now(), |fleet| self.own(fleet))
    }

    fn set_objective(
        &self,
        assault: &Assault,
        battle: &mut Battle,
        name: &Name,
    ) -> Result<(), Refusal> {
        let offered = self.objectives_left(assault, battle);
        let Some(objective) = offered.iter().find(|objective| objective.name == *name) else {
            let hint = format!(
                "it can be {}",
                text::list(offered.iter().map(|objective| &objective.name), "or")
            );
            return refuse(
                "corellian/wrong-objective",
                format!("{name} is not the objective at {}", assault.location),
                hint,
            );
        };
        battle.objective = Some(objective.clone());
        Ok(())
    }

    pub(super) fn choose_objective(&mut self, number: u8, name: &Name) -> Result<(), Refusal> {
        let (assault, mut battle) = self.battle(number)?;
        let (chooser, _) = self.objectives(&assault);
        if self.side_in(&assault)? != chooser {
            let who = if chooser == assault.team {
                "the attacker picks the objective here"
            } else {
                "the defender of a base picks its Base Defense"
            };
            return refuse(
                "corellian/not-the-chooser",
                who,
                "the other player records it, or the report names it with --objective",
            );
        }
        self.set_objective(&assault, &mut battle, name)?;
        self.tell(format!("the objective at {} is {name}", assault.location));
        self.keep(number, assault, battle);
        Ok(())
    }

    /// The team's supply is checked when this is typed, and again when the phase ends: here it
    /// would make battles depend on each other.
    pub(super) fn spend_tokens(
        &mut self,
        number: u8,
        token: Token,
        count: u8,
    ) -> Result<(), Refusal> {
        let (mut assault, battle) = self.battle(number)?;
        let team = self.side_in(&assault)?;
        let spent = assault.spent[team][token as usize] + u32::from(count);
        if count == 0 || spent > self.this_turn.tokens[team][token as usize] {
            return Err(self.too_few_tokens(team, token));
        } else if token == Token::Spynet
            && team == assault.team
            && assault.spent[team.other()][token as usize] > 0
        {
            let message =
                "the first player spends all their Spynet tokens first, and the second has begun";
            return refuse(
                "corellian/spynet-order",
                message,
                "leave the token to a teammate's battle",
            );
        }
        assault.spent[team][token as usize] = spent;
        assault.spending.insert(self.context.event);
        self.tell(format!(
            "{} spent at {} by {}",
            text::count(count.into(), &format!("{} token", token.word())),
            assault.location,
            team_name(team)
        ));
        self.keep(number, assault, battle);
        Ok(())
    }

    pub(super) fn end_battle(&mut self, number: u8, account: &BattleReport) -> Result<(), Refusal> {
        let (mut assault, mut battle) = self.battle(number)?;
        if let Some(name) = &account.objective {
            self.set_objective(&assault, &mut battle, name)?;
        }
        let retreated = self.check_retreats(account)?;
        let report = self.full_report(&assault, &battle, account, &retreated);
        let (battle, news) = battle
            .play(self.context, &OrderKind::Result(report).into())
            .map_err(|refused| refused.explain(self.context.roster))?;
        self.news.extend(news.iter().map(|news| news.describe(&battle, self.context.roster)));
        let Some(outcome) = battle.outcome() else { return self.not_now() };
        assault.winner = Some(outcome.winner);
        assault.plunder = self.plunder(
            &assault,
            &battle,
            account.stations,
            outcome.wiped_out[assault.team.other()],
        )?;
        let destroyed: Vec<UnitId> =
            battle.lost_units().filter(|unit| !retreated.contains(unit)).collect();
        self.promote(&assault, &account.veterans, &destroyed)?;
        for unit in &retreated {
            self.tell(format!(
                "{}/{} retreated, and is not scarred",
                self.name(unit.fleet),
                unit.label
            ));
        }
        destroyed.iter().try_for_each(|unit| self.scar(unit))?;
        self.keep(number, assault, battle);
        if self.open_battles().next().is_none() {
            self.begin_management();
        }
        Ok(())
    }

    pub(super) fn unit(&self, fleet: FleetId, label: &Name) -> Result<&Unit, Refusal> {
        let missing = || {
            Refusal::new(
                "armada/unknown-unit",
                format!("the fleet of {} has no {label}", self.name(fleet)),
                "`warlog state` lists the units",
            )
        };
        self.force(fleet)?.fleet.units.iter().find(|unit| unit.label == *label).ok_or_else(missing)
    }

    fn check_retreats(&self, account: &BattleReport) -> Result<Vec<UnitId>, Refusal> {
        let [first, last] = self.settings.figures.retreat_rounds;
        let mut ships = Vec::new();
        for (unit, round) in &account.retreated {
            if !self.unit(unit.fleet, &unit.label)?.is_ship()
                || round.is_some_and(|round| !(first..=last).contains(&round.into()))
            {
                let message = format!(
                    "{} cannot have retreated: only ships do, from round {first} to round {last}",
                    unit.label
                );
                return refuse(
                    "corellian/no-retreat",
                    message,
                    "if it was destroyed, name it after --lost",
                );
            } else if account.report.lost.contains(unit) || ships.contains(unit) {
                return refuse(
                    "armada/named-twice",
                    format!("{} is named twice", unit.label),
                    "name it after either --lost or --retreated",
                );
            }
            ships.push(unit.clone());
        }
        Ok(ships)
    }

    /// A retreat scores as destroyed, and in a Hyperlane Raid a defender's gives the attacker a token.
    fn full_report(
        &self,
        assault: &Assault,
        battle: &Battle,
        account: &BattleReport,
        retreated: &[UnitId],
    ) -> Report {
        let mut report = account.report.clone();
        report.lost.extend_from_slice(retreated);
        let fled = retreated.iter().filter(|unit| unit.fleet != assault.attacker).count() as u16;
        if assault.special && assault.team == REBELS && fled > 0 {
            match report
                .tokens
                .iter_mut()
                .find(|(player, _)| battle.side_of(*player) == Some(REBELS))
            {
                Some((_, tokens)) => *tokens = tokens.saturating_add(fled),
                None => report.tokens.push((assault.attacker.player, fled)),
            }
        }
        report
    }

    /// With no defending ship left, the surviving stations count as destroyed.
    fn plunder(
        &self,
        assault: &Assault,
        battle: &Battle,
        stations: u8,
        is_undefended: bool,
    ) -> Result<u32, Refusal> {
        let figures = &self.settings.figures;
        let most = if assault.special && assault.team == EMPIRE { figures.stations } else { 0 };
        if u32::from(stations) > most {
            return refuse(
                "corellian/stations",
                format!("this battle has {}", text::count(most as usize, "station")),
                "--stations counts those destroyed in a Show of Force",
            );
        }
        Ok(match (assault.special, assault.team) {
            (false, _) => 0,
            (true, REBELS) => {
                battle.victory_tokens(REBELS).saturating_mul(figures.raid_token_reward)
            }
            (true, EMPIRE) => if is_undefended { most } else { stations.into() }
                .saturating_mul(figures.station_reward),
        })
    }

    /// A ship or unique squadron that destroyed an enemy and survived.
    fn promote(
        &mut self,
        assault: &Assault,
        veterans: &[UnitId],
        destroyed: &[UnitId],
    ) -> Result<(), Refusal> {
        for (at, id) in veterans.iter().enumerate() {
            let (unit, force) = (self.unit(id.fleet, &id.label)?, self.force(id.fleet)?);
            let kills = destroyed.iter().filter(|lost| lost.fleet != id.fleet).count();
            let cap = self.settings.figures.veteran_cap as usize;
            let why_not = match () {
                () if assault.fleet(force.team) != Some(id.fleet) => "it was not in this battle",
                () if !unit.is_ship() && unit.card.unique.is_empty() => {
                    "it is neither a ship nor a unique squadron"
                }
                () if destroyed.contains(id) => "it was destroyed",
                () if force.veterans.contains(&id.label) => "it is one already",
                () if veterans[..=at].iter().filter(|other| other.fleet == id.fleet).count()
                    > kills =>
                {
                    "the enemy lost too few units for it to have destroyed one"
                }
                () if cap > 0 && force.veterans.len() >= cap => {
                    "its fleet has as many as the campaign allows"
                }
                () => "",
            };
            if !why_not.is_empty() {
                return refuse(
                    "corellian/no-veteran",
                    format!("{} cannot become a veteran: {why_not}", id.label),
                    "leave it out of --veteran",
                );
            }
            self.force_mut(id.fleet)?.veterans.insert(id.label.clone());
            self.tell(format!("{}/{} becomes a veteran", self.name(id.fleet), id.label));
        }
        Ok(())
    }

    /// A scarred unit is eliminated with its upgrades. Only the commander survives.
    fn scar(&mut self, id: &UnitId) -> Result<(), Refusal> {
        let (mut unit, name) = (
            self.unit(id.fleet, &id.label)?.clone(),
            format!("{}/{}", self.name(id.fleet), id.label),
        );
        let force = self.force_mut(id.fleet)?;
        if force.scarred.insert(id.label.clone()) {
            self.tell(format!("{name} is scarred"));
            return Ok(());
        }
        force.scarred.remove(&id.label);
        force.veterans.remove(&id.label);
        Arc::make_mut(&mut force.fleet).units.retain(|other| other.label != id.label);
        let commanders: Vec<Upgrade> = unit.take_upgrades(|upgrade| upgrade.is("commander"));
        force.stored.extend(commanders.clone());
        let team = force.team;
        self.tell(format!("{name} was scarred, and is eliminated"));
        self.lose_names(team, unit.cards().flat_map(|card| card.unique.clone()).collect());
        self.news.extend(commanders.iter().map(|commander| {
            format!("{} survives, and needs a new flagship", commander.card.name)
        }));
        Ok(())
    }

    pub(super) fn lose_names(&mut self, team: Side, names: Vec<Name>) {
        if !names.is_empty() {
            self.tell(format!("gone for good: {}", text::list(&names, "and")));
        }
        self.gone[team].extend(names);
    }
}

impl Corellian {
    pub(super) fn too_few_tokens(&self, team: Side, token: Token) -> Refusal {
        let left = text::count(
            self.tokens_left(team, token as usize).max(0) as usize,
            &format!("{} token", token.word()),
        );
        Refusal::new(
            "corellian/no-token",
            format!("the team has {left} left this turn"),
            "it gets one each turn for each such location that it holds",
        )
    }
}
