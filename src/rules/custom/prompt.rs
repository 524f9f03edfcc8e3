//! What the forms offer.

use super::{
    action::{BattleId, UnitId},
    definition::OwnerKind,
    state::{Player, Unit},
    verbs::*,
    wording::Wording,
};
use crate::{
    event::{Actor, PlayerId},
    rules::{Candidate, Param, Prompt, Question},
    text::Name,
};

/// A form lists at most this many units. With more, their names are typed.
const MAX_LISTED_UNITS: usize = 200;

/// A unit that a form asks about.
struct Listed<'a> {
    /// How an action names it.
    value: String,
    name: &'a Name,
    unit: &'a Unit,
    owner: String,
}

impl<'a> Wording<'a> {
    pub(super) fn prompt(self, question: &Question) -> Option<Prompt> {
        if [RESULT, CONFIRM, DECLINE, WITHDRAW].iter().any(|verb| verb.name == question.verb.name) {
            return self.battle_prompt(question);
        }
        if [PROPOSE, ADJUST].iter().any(|verb| verb.name == question.verb.name) {
            return self.adjustment_prompt(question);
        }
        let Self { campaign, roster } = self;
        let definition = &campaign.definition;
        let present = || campaign.present_players().into_iter().map(|(id, _)| id);
        let param = question.param;
        if param == LEAVER || (param == WHO_LEAVES && question.actor == Actor::Official) {
            return Some(self.players(campaign.players.keys().copied()));
        } else if param == NEWCOMER {
            let people = roster.people().iter().map(|person| person.id);
            return Some(self.players(people.filter(|id| !campaign.players.contains_key(id))));
        } else if param == PROPOSER {
            return Some(self.players(campaign.proposals.keys().copied()));
        } else if param == SIDE {
            return Some(Prompt::choices(definition.teams.iter().map(|team| &team.name)));
        } else if param == HOME {
            return Some(Prompt::choices(campaign.homes().filter(|_| !campaign.has_teams())));
        }
        let Actor::Player(id) = question.actor else { return None };
        let player = campaign.enlisted(id).ok()?;
        let is_spendable = |kind| definition.counters_of(kind).any(|(_, counter)| counter.spend);
        Some(match param {
            WHO_LEAVES => Prompt::NOTHING,
            DEFENDER => Prompt::Choices(self.opponents(id)),
            STAKE => Prompt::Choices(self.targets_for(player)),
            PLACE => Prompt::choices(campaign.claims_of(&player.side)),
            RECEIVER => self.players(present().filter(|&other| other != id)),
            COST if definition.units.as_ref()?.currency.is_none() => Prompt::NOTHING,
            UNIT | RETIRED_UNIT => {
                let is_repair = question.verb.name == REPAIR.name;
                let units = player.listed_units();
                let units =
                    units.filter(|(_, unit)| !is_repair || (unit.is_ready() && unit.damage > 0));
                let choice =
                    |(name, unit): (&Name, &Unit)| Candidate::from(&**name).noting(damage(unit));
                Prompt::Choices(units.map(choice).collect())
            }
            SPENDER if !is_spendable(OwnerKind::Unit) => Prompt::NOTHING,
            SPENDER => Prompt::choices(player.ready_units().map(|(name, _)| name)),
            COUNTER => {
                let is_gift = question.verb.name == GIVE.name;
                let counters = definition.counters.iter().filter(|(_, counter)| {
                    counter.spend && !(is_gift && counter.of == OwnerKind::Unit)
                });
                let choice = |(name, _): (&Name, _)| {
                    let own = campaign.account_of(id, name).map(|account| campaign.value(&account));
                    Candidate::from(&**name)
                        .noting(own.map(|has| format!("you have {has}")).unwrap_or_default())
                };
                Prompt::Choices(counters.map(choice).collect())
            }
            _ => return None,
        })
    }

    pub(super) fn guidance(self, question: &Question) -> Option<String> {
        let Actor::Player(player) = question.actor else { return None };
        let units = self.campaign.definition.units.as_ref()?;
        let currency = units.currency.as_ref()?;
        let has = self.campaign.value(&self.campaign.account_of(player, currency).ok()?);
        match question.param {
            COST => Some(format!("You have {has} {currency}.")),
            POINTS => {
                Some(format!("Each point costs {} {currency}, and you have {has}.", units.repair?))
            }
            _ => None,
        }
    }

    fn players(self, players: impl IntoIterator<Item = PlayerId>) -> Prompt {
        Prompt::choices(players.into_iter().map(|player| self.player(player)))
    }

    fn opponents(self, player: PlayerId) -> Vec<Candidate> {
        let choice = |opponent| {
            let side = self.campaign.enlisted(opponent).ok().filter(|_| self.campaign.has_teams());
            let side = side.map(|opponent| self.side(&opponent.side)).unwrap_or_default();
            Candidate::from(self.player(opponent)).under(side)
        };
        self.campaign.opponents_of(player).into_iter().map(choice).collect()
    }

    fn targets_for(self, player: &Player) -> Vec<Candidate> {
        let choice =
            |territory: &Name| Candidate::from(&**territory).noting(self.holder(territory));
        self.campaign.targets_of(&player.side).into_iter().map(choice).collect()
    }

    /// The open battles that a form could be about: the offer's, or else all of the actor's.
    fn battles_in(self, question: &Question) -> Vec<&'a BattleId> {
        let fits = |battle: &&BattleId| match (question.offer, question.actor) {
            (Some(offer), _) => {
                let own = self.in_battle(question.verb, battle);
                [AT, FIGHTER, AGAINST]
                    .iter()
                    .all(|&param| !offer.has(param) || offer.values(param) == own.values(param))
            }
            (None, Actor::Player(player)) => battle.players().contains(&player),
            (None, Actor::Official) => true,
        };
        self.campaign.open_battles().map(|battle| &battle.id).filter(fits).collect()
    }

    fn battle_prompt(self, question: &Question) -> Option<Prompt> {
        let definition = &self.campaign.definition;
        let battles = self.battles_in(question);
        let mut players = Vec::new();
        for player in battles.iter().flat_map(|battle| battle.players()) {
            if !players.contains(&player) {
                players.push(player);
            }
        }
        let placeless = battles.iter().filter(|battle| battle.at.is_none());
        Some(match question.param {
            AT => Prompt::choices(battles.iter().filter_map(|battle| battle.at.as_ref())),
            FIGHTER => self.players(placeless.map(|battle| battle.attacker)),
            AGAINST => self.players(placeless.map(|battle| battle.defender)),
            SCORE => Prompt::amounts(players.iter().map(|&player| self.player(player))),
            WINNER => self.players(players),
            OUTCOME if definition.wins().count() < 2 => Prompt::NOTHING,
            OUTCOME => Prompt::choices(definition.wins().map(|outcome| &outcome.name)),
            DRAW if definition.outcome_for(0).is_none() => Prompt::NOTHING,
            DRAW => return None,
            param => {
                let units = players.iter().flat_map(|&owner| self.units_of(owner));
                let ready = units.filter(|(_, listed)| listed.unit.is_ready());
                let labelled =
                    ready.map(|(id, listed)| Listed { value: self.unit_label(&id), ..listed });
                return self.unit_prompt(param, labelled.collect());
            }
        })
    }

    /// An official names the player in the same form, so the units are listed by name alone.
    fn adjustment_prompt(self, question: &Question) -> Option<Prompt> {
        let campaign = self.campaign;
        let definition = &campaign.definition;
        let present = campaign.present_players().into_iter().map(|(id, _)| id);
        Some(match question.param {
            SUBJECT | BENEFICIARY => {
                let teams = definition.teams.iter().map(|team| team.name.to_string());
                Prompt::choices(teams.chain(present.map(|player| self.player(player))))
            }
            ADD_COUNTER => {
                Prompt::Amounts(Candidate::all(definition.scored_counters().map(|name| &**name)))
            }
            CONTROL => Prompt::choices(definition.territory_names()),
            RELEASE => Prompt::choices(campaign.control.keys()),
            ADD_UNIT if definition.units.is_none() => Prompt::NOTHING,
            param => {
                let owners = present.filter(|&owner| {
                    [Actor::Official, Actor::Player(owner)].contains(&question.actor)
                });
                let units = owners.flat_map(|owner| self.units_of(owner));
                return self.unit_prompt(param, units.map(|(_, listed)| listed).collect());
            }
        })
    }

    fn units_of(self, owner: PlayerId) -> impl Iterator<Item = (UnitId, Listed<'a>)> {
        let units = self.campaign.enlisted(owner).into_iter().flat_map(Player::listed_units);
        units.map(move |(name, unit)| {
            let listed = Listed { value: name.to_string(), name, unit, owner: self.player(owner) };
            (UnitId { owner, name: name.clone() }, listed)
        })
    }

    /// Asks one parameter about each of the units.
    fn unit_prompt(self, param: Param, units: Vec<Listed>) -> Option<Prompt> {
        if units.len() > MAX_LISTED_UNITS {
            return None;
        }
        let definition = &self.campaign.definition;
        let each = |rows: &dyn Fn(&Listed) -> Vec<Candidate>| -> Vec<Candidate> {
            let owned = |one| rows(one).into_iter().map(|row: Candidate| row.under(&one.owner));
            units.iter().flat_map(owned).collect()
        };
        let conditions = |has_it: bool| {
            each(&|one| {
                let conditions = definition.conditions().iter();
                let conditions =
                    conditions.filter(|&name| one.unit.conditions.contains(name) == has_it);
                let row = |name| {
                    Candidate::new(format!("{}={name}", one.value), format!("{}: {name}", one.name))
                };
                conditions.map(row).collect()
            })
        };
        let whole =
            || each(&|one| vec![Candidate::new(&one.value, &**one.name).noting(damage(one.unit))]);
        Some(match param {
            DAMAGE | ADD_DAMAGE => Prompt::Amounts(whole()),
            GAIN | ADD_GAIN => Prompt::Amounts(each(&|one| {
                let rows = one.unit.counters.iter().map(|(counter, balance)| {
                    Candidate::new(
                        format!("{}:{counter}", one.value),
                        format!("{}: {counter}", one.name),
                    )
                    .noting(format!("{} so far", balance.value))
                });
                rows.collect()
            })),
            CONDITION | ADD_CONDITION => Prompt::Choices(conditions(false)),
            CURE => Prompt::Choices(conditions(true)),
            REMOVE_UNIT => Prompt::Choices(whole()),
            _ => return None,
        })
    }

    /// Such as "held by North".
    pub(super) fn holder(self, territory: &Name) -> String {
        let holder = self.campaign.control.get(territory);
        holder.map_or_else(|| "unheld".into(), |side| format!("held by {}", self.side(side)))
    }
}

fn damage(unit: &Unit) -> String {
    format!("{} of {} damage so far", unit.damage, unit.hit_points)
}
