//! Reading the campaign's actions from what was entered.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Action, Corellian, Violation,
    action::{Adjustment, BattleReport, Management, Opening, SiteKind, SitePlan, Token},
    state::{CampaignFleet, EMPIRE},
    verbs::*,
};
use crate::{
    error::{Code, Hint, Refusal, hint},
    event::{Actor, Digest, codec},
    rules::{
        ActionInput, Param, ParseContext, Succession,
        armada::{
            admission::FleetEntry,
            fleet::Catalogue,
            fleet_notation::has_list,
            game::{self, Battle, FleetId, Side},
            not_as_logged, pick_name,
        },
        no_player_named,
        notation::{unknown_verb, value},
    },
    text::{self, Name, Note},
};

/// Looks up the names of one input in the campaign.
pub(super) struct Reader<'a> {
    pub(super) campaign: &'a Corellian,
    pub(super) input: &'a ActionInput,
    pub(super) context: &'a ParseContext<'a>,
}

impl Reader<'_> {
    pub(super) fn action(&self) -> Result<Action, Refusal> {
        let Self { campaign, input, context } = *self;
        if let Some(offensive) = &campaign.offensive
            && !AT_ANY_TIME.contains(&input.verb)
        {
            if let Some(param) = NOT_IN_OFFENSIVE.into_iter().find(|&param| input.has(param)) {
                let refusal = Refusal::new(
                    Code::Syntax,
                    "the All-Out Offensive has nothing of that kind",
                    hint!["leave out ", param],
                );
                return Err(refusal.for_field(param));
            }
            // A form has the campaign's `result`, `confirm` or `objective`, and means the game's.
            let mut order = input.clone();
            let namesake = game::verbs::ALL.iter().find(|verb| verb.name == input.verb.name);
            order.verb = *namesake.unwrap_or(&input.verb);
            return offensive.read(&order, context).map(Action::Order);
        }
        let is_idle = |fleet: FleetId| {
            campaign
                .team_of(fleet.player)
                .is_some_and(|team| campaign.idle_fleets(team).contains(&fleet))
        };
        let managing_fleet = || self.fleet(|fleet| !campaign.this_turn.done.contains(&fleet));
        let location = || input.read(LOCATION, |typed| self.location(typed));
        Ok(match input.verb {
            ENTER_FLEET => Action::Fleet {
                entry: FleetEntry::read(input, context)?,
                extra: input.read(FLEET_NUMBER, value::number::<u8>)?.saturating_sub(1),
                admiral: input.has(AS_GRAND_ADMIRAL),
            },
            WITHDRAW => Action::Withdraw { fleet: self.fleet(|_| true)? },
            GRAND_ADMIRAL => Action::Admiral { step_down: input.has(STEP_DOWN) },
            SITE => {
                let base = input.has(BASE).then_some(SiteKind::Base);
                let outpost = input.has(OUTPOST).then_some(SiteKind::Outpost);
                Action::Site { location: location()?, plan: self.plan(base.or(outpost), BASE)? }
            }
            ALL_OUT => Action::AllOut,
            DECLINE => Action::Decline,
            DIPLOMAT => Action::Diplomat { location: location()? },
            ASSAULT => Action::Assault {
                fleet: self.fleet(is_idle)?,
                location: location()?,
                special: input.has(SPECIAL),
            },
            DEFEND => Action::Defend {
                fleet: self.fleet(is_idle)?,
                opening: input.read_optional(OPENING, |typed| self.opening(typed))?,
            },
            OBJECTIVE => {
                let (battle, _) = self.battle()?;
                let objective =
                    input.read(OBJECTIVE_NAME, |typed| self.objective(battle, typed))?;
                Action::Objective { battle, objective }
            }
            SPYNET => self.spend(Token::Spynet)?,
            SPACERS => self.spend(Token::Spacers)?,
            RESULT => self.result()?,
            CONFIRM => Action::Confirm { battle: self.battle()?.0 },
            BUILD => {
                let fleet = self.fleet(|fleet| campaign.this_turn.builders.contains_key(&fleet))?;
                let plan = self.plan(input.read_optional(SITE_KIND, value::choice)?, SITE_KIND)?;
                Action::Manage(Management { build: Some(plan), ..Management::of(fleet) })
            }
            REFIT => Action::Manage(self.refit(managing_fleet()?)?),
            DONE => Action::Manage(Management { done: true, ..Management::of(managing_fleet()?) }),
            RETIRE => {
                let fleet = managing_fleet()?;
                Action::Retire { entry: self.list_of(fleet)?, extra: fleet.extra }
            }
            GIVE => Action::Give {
                from: managing_fleet()?,
                to: input.read(RECIPIENT, |typed| self.named_fleet(typed))?,
                resources: input.read(GIFT, value::number)?,
            },
            CLOSE => Action::Close,
            REVEAL => Action::Reveal {
                only: input.read_optional(REVEALED_SITE, |typed| self.location(typed))?,
                openings: input.read_each(OPENINGS, |typed| self.opening(typed))?,
            },
            ADJUST => Action::Adjust {
                change: self.adjustment()?,
                reason: input.read_optional(REASON, Note::typed)?,
            },
            SETTING => Action::Adjust {
                change: Adjustment::Setting(self.reading()?),
                reason: input.read_optional(REASON, Note::typed)?,
            },
            SHARE => Action::Share(input.read_optional(HIDDEN, read_hidden)?.unwrap_or_default()),
            REPLACE => Action::Replace(Succession::read(input, context)?),
            other => return Err(unknown_verb(CAMPAIGN, other.name)),
        })
    }

    fn explain(&self, violation: Violation) -> Refusal {
        violation.explain(self.campaign, self.context.roster)
    }

    fn team(&self) -> Option<Side> {
        let Actor::Player(player) = self.context.actor else { return None };
        self.campaign.team_of(player)
    }

    pub(super) fn location(&self, typed: &str) -> Result<Name, Refusal> {
        let locations = &self.campaign.settings.locations;
        let index = text::pick("location", typed, locations.iter().map(|location| &location.name))?;
        Ok(locations[index].name.clone())
    }

    pub(super) fn named_fleet(&self, typed: &str) -> Result<FleetId, Refusal> {
        let fleets: Vec<FleetId> = self.campaign.fleets.keys().copied().collect();
        let names = fleets.iter().map(|fleet| fleet.name(self.context.roster));
        Ok(fleets[text::pick("fleet", typed, names)?])
    }

    /// The fleet that is named, or else the actor's first that `fits`.
    fn fleet(&self, fits: impl Fn(FleetId) -> bool) -> Result<FleetId, Refusal> {
        if self.input.has(FLEET) {
            return self.input.read(FLEET, |typed| self.named_fleet(typed));
        }
        let Actor::Player(player) = self.context.actor else { return Err(no_player_named()) };
        let fleets = || self.campaign.fleets.keys().copied().filter(|fleet| fleet.player == player);
        Ok(fleets().find(|&fleet| fits(fleet)).or(fleets().next()).unwrap_or(FleetId::of(player)))
    }

    /// What is built. A Rebel who says nothing is asked to fill in `kind_param`.
    fn plan(&self, kind: Option<SiteKind>, kind_param: Param) -> Result<SitePlan, Refusal> {
        match (self.input.read_optional(HIDDEN, read_hidden)?, kind) {
            (Some(secret), _) => Ok(SitePlan::Hidden(secret)),
            (None, Some(kind)) => Ok(SitePlan::Open(kind)),
            _ if self.team().is_none_or(|team| team == EMPIRE) => {
                Ok(SitePlan::Open(SiteKind::Base))
            }
            _ => {
                let for_site = hint!["`site LOCATION ", BASE, "` or `", OUTPOST, "`"];
                let hint = hint!["say which: ", for_site, "; `build base` or `build outpost`"]
                    .on_page("choose which it is");
                let message = "a Rebel site is either a base or an outpost";
                Err(Refusal::new(Code::Syntax, message, hint).for_field(kind_param))
            }
        }
    }

    /// Reads `LOCATION=KIND=SALT`.
    fn opening(&self, typed: &str) -> Result<Opening, Refusal> {
        let parts: Vec<&str> = typed.rsplitn(3, '=').collect();
        let [salt, kind, location] = parts[..] else { return not_as_logged() };
        let Ok(kind) = value::choice(kind) else { return not_as_logged() };
        let Some(salt) = Digest::from_hex(salt) else { return not_as_logged() };
        Ok(Opening { location: self.location(location)?, kind, salt })
    }

    /// The open battle that is named by its location or number, or else the actor's.
    fn battle(&self) -> Result<(u8, &Battle), Refusal> {
        let mut battles: Vec<_> = self.campaign.open_battles().collect();
        if let Some(wanted) = self.input.text(BATTLE).and_then(|typed| typed.parse::<u8>().ok()) {
            battles.retain(|(number, ..)| *number == wanted);
        } else if let Some(wanted) =
            self.input.read_optional(BATTLE, |typed| self.location(typed))?
        {
            battles.retain(|(_, assault, _)| assault.location == wanted);
        } else if let Actor::Player(player) = self.context.actor {
            battles.retain(|(.., battle)| battle.side_of(player).is_some());
        }
        match battles[..] {
            [] if self.input.has(BATTLE) => Err(self.explain(Violation::NotNow).for_field(BATTLE)),
            [] => Err(self.explain(Violation::NotNow)),
            [(number, _, battle)] => Ok((number, battle)),
            _ => {
                let choices = battles.iter().map(|(number, assault, _)| {
                    hint![BATTLE, format!(" {number} for {}", assault.location)]
                });
                let hint = hint!["add ", Hint::any_of(choices)].on_page("choose the battle");
                let message = "more than one battle is open";
                Err(Refusal::new("corellian/which-battle", message, hint).for_field(BATTLE))
            }
        }
    }

    /// Reads an objective that is on offer, or else any known one, which the rules will refuse.
    fn objective(&self, battle: u8, typed: &str) -> Result<Name, Refusal> {
        let battle = self.campaign.open_battle(battle);
        let offered =
            battle.map(|(assault, _)| self.campaign.objectives(assault)).unwrap_or_default();
        match text::pick("objective here", typed, offered.iter().map(|card| &card.name)) {
            Ok(index) => Ok(offered[index].name.clone()),
            Err(miss) => Ok(Catalogue::built_in().objective(typed).map_err(|_| miss)?.name),
        }
    }

    fn spend(&self, token: Token) -> Result<Action, Refusal> {
        let (battle, _) = self.battle()?;
        let count: u8 = self.input.read(COUNT, value::number)?;
        match self.team() {
            Some(team) if self.campaign.tokens_left(team, token) < count.into() => {
                Err(self.explain(Violation::TooFewTokens { team, token }))
            }
            _ => Ok(Action::Spend { battle, token, count }),
        }
    }

    fn result(&self) -> Result<Action, Refusal> {
        let Self { input, context, .. } = *self;
        let (number, battle) = self.battle()?;
        let mut retreated = Vec::new();
        input.read_each(RETREATED, |typed| {
            let with_round = typed.rsplit_once('=');
            let (label, round) = with_round
                .and_then(|(label, round)| Some((label, Some(round.trim().parse().ok()?))))
                .unwrap_or((typed, None));
            let ships = battle.read_units(&[label.into()], Actor::Official, context.roster)?;
            retreated.extend(ships.into_iter().map(|ship| (ship, round)));
            Ok(())
        })?;
        let mut veterans = battle.read_any_units(input, VETERANS, context.roster)?;
        retreated.sort();
        veterans.sort();
        let report = BattleReport {
            objective: input
                .read_optional(OBJECTIVE_PLAYED, |typed| self.objective(number, typed))?,
            game: battle.read_report(input, context)?,
            retreated,
            veterans,
            stations: input.read(STATIONS, value::number)?,
        };
        Ok(Action::Result { battle: number, report })
    }

    /// Reads a fleet's new list. If an owner is named, it must be that fleet's.
    fn list_of(&self, fleet: FleetId) -> Result<FleetEntry, Refusal> {
        let owner = self.input.read_optional(OWNER, |typed| self.context.player(typed))?;
        if owner.is_some_and(|owner| owner != fleet.player) {
            let message =
                format!("the list is for another player than {}", fleet.name(self.context.roster));
            let hint = hint!["name the fleet with ", FLEET, ", and leave out ", OWNER];
            return Err(Refusal::new(Code::Syntax, message, hint).for_field(OWNER));
        }
        FleetEntry::read_for(fleet.player, None, self.input, self.context)
    }

    fn refit(&self, id: FleetId) -> Result<Management, Refusal> {
        let Self { campaign, input, .. } = *self;
        let Some(fleet) = campaign.fleets.get(&id) else { return Ok(Management::of(id)) };
        let mut list = None;
        if has_list(input) {
            let entry = self.list_of(id)?;
            let relabelled = fleet.relabel(Arc::unwrap_or_clone(entry.fleet));
            list = Some(FleetEntry { fleet: relabelled.into(), ..entry });
        } else if let Some(param) =
            [CARDS, TRAITS, OWNER, ALLOW, SCRAP].into_iter().find(|&param| input.has(param))
        {
            let hint = hint!["give the new list too, or leave out ", param];
            return Err(Refusal::new(
                Code::Syntax,
                "that is about a new list, and none is given",
                hint,
            )
            .for_field(param));
        }
        let units = &list.as_ref().map_or(&fleet.list, |entry| &entry.fleet).units;
        let labels: Vec<&Name> = units.iter().map(|unit| &unit.label).collect();
        let repair = input.read_all(REPAIR, |typed| match typed {
            [all] if all.eq_ignore_ascii_case("all") => {
                let scarred = labels.iter().filter(|label| fleet.scarred.contains(**label));
                Ok(scarred.map(|&label| label.clone()).collect())
            }
            _ => {
                // A label may itself hold a comma.
                let is_label = |typed: &str| labels.iter().any(|label| ***label == *typed);
                let parts = typed
                    .iter()
                    .flat_map(|typed| {
                        typed.splitn(if is_label(typed) { 1 } else { usize::MAX }, ',')
                    })
                    .map(str::trim);
                let parts = parts.filter(|part| !part.is_empty());
                parts.map(|part| unit_label(&labels, part)).collect()
            }
        })?;
        let kind = input.read_optional(BUILD_FIRST, value::choice)?;
        let builds = kind.is_some() || input.has(HIDDEN);
        Ok(Management {
            fleet: id,
            build: builds.then(|| self.plan(kind, BUILD_FIRST)).transpose()?,
            scrap: input.has(SCRAP),
            discard: input.read_each(DISCARD, |typed| owned_upgrade(fleet, typed))?,
            flagship: input.read_optional(FLAGSHIP, |typed| unit_label(&labels, typed))?,
            repair,
            done: !input.has(MORE),
            list,
        })
    }
}

pub(super) fn unit_label(labels: &[&Name], typed: &str) -> Result<Name, Refusal> {
    Ok(labels[text::pick("unit in this fleet", typed, labels)?].clone())
}

fn owned_upgrade(fleet: &CampaignFleet, typed: &str) -> Result<Name, Refusal> {
    let equipped = fleet.list.units.iter().flat_map(|unit| unit.upgrades());
    let names = fleet.stored.iter().chain(equipped).map(|upgrade| upgrade.card.identity());
    pick_name("upgrade in this fleet", typed, names).cloned()
}

/// Reads what the log shows of a secret.
fn read_hidden<T: DeserializeOwned + Serialize>(typed: &str) -> Result<T, Refusal> {
    let bytes = STANDARD_NO_PAD.decode(typed).ok();
    bytes.and_then(|bytes| codec::decode(&bytes)).map_or_else(not_as_logged, Ok)
}
