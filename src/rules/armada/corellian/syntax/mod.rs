//! Reading the campaign's actions from text.

mod grammar;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use grammar::{AdjustArgs, At, PlanArgs, RefitArgs, ResultArgs, Typed, Which};

use super::{
    Action, Corellian,
    action::{Adjustment, BattleReport, Management, Opening, SiteKind, SitePlan, Token},
    state::{CampaignFleet, EMPIRE, team_word},
};
use crate::{
    error::{Code, Refusal},
    event::{Actor, Digest, codec},
    rules::{
        Context, ParseContext,
        armada::{
            entry::FleetEntry,
            game::{self, Battle, FleetId, Side, UnitId},
            not_as_logged, pick_name, players_only, refuse,
        },
        syntax,
    },
    text::{self, Name, Note},
};

/// The offensive's verbs, after the campaign's own.
pub(super) fn grammar() -> clap::Command {
    syntax::with_more::<Typed, game::Typed>(&[
        "coin", "flip", "first", "declare", "tokens", "bonus", "pass",
    ])
}

pub(super) fn parse(
    campaign: &Corellian,
    words: &[String],
    reading: &ParseContext,
) -> Result<Action, Refusal> {
    let is_own_verb =
        words.first().is_some_and(|verb| ["reveal", "adjust"].contains(&&*verb.to_lowercase()));
    if let Some(offensive) = campaign.offensive.as_ref().filter(|_| !is_own_verb) {
        return offensive.parse(syntax::parse(words)?, reading).map(Action::Order);
    }
    let read = Reader { campaign, reading };
    let idle = |id: FleetId| {
        campaign.team_of(id.player).is_some_and(|team| campaign.idle_fleets(team).contains(&id))
    };
    let managing = |id: FleetId| !campaign.this_turn.done.contains(&id);
    Ok(match syntax::parse(words)? {
        Typed::Fleet { entry, number, grand_admiral } => {
            Action::Fleet { entry: entry.read(reading)?, extra: number - 1, admiral: grand_admiral }
        }
        Typed::Withdraw(which) => Action::Withdraw { fleet: read.fleet(&which, |_| true)? },
        Typed::GrandAdmiral { step_down } => Action::Admiral { step_down },
        Typed::Site { location, plan } => {
            Action::Site { location: read.location(&location.join(" "))?, plan: read.plan(&plan)? }
        }
        Typed::AllOut => Action::AllOut,
        Typed::Decline => Action::Decline,
        Typed::Diplomat { location } => {
            Action::Diplomat { location: read.location(&location.join(" "))? }
        }
        Typed::Assault { location, special, which } => Action::Assault {
            fleet: read.fleet(&which, idle)?,
            location: read.location(&location.join(" "))?,
            special,
        },
        Typed::Defend { which, opening } => Action::Defend {
            fleet: read.fleet(&which, idle)?,
            opening: opening.map(|typed| read.opening(&typed)).transpose()?,
        },
        Typed::Objective { name, at } => {
            let (battle, _) = read.battle(&at)?;
            Action::Objective { battle, objective: read.objective(battle, &name.join(" "))? }
        }
        Typed::Spynet { count, at } => read.spend(Token::Spynet, count, &at)?,
        Typed::Spacers { count, at } => read.spend(Token::Spacers, count, &at)?,
        Typed::Result(args) => read.result(&args)?,
        Typed::Confirm(at) => Action::Confirm { battle: read.battle(&at)?.0 },
        Typed::Build { kind, hidden, which } => {
            let fleet = read.fleet(&which, |id| campaign.this_turn.builders.contains_key(&id))?;
            Action::Manage(Management {
                build: Some(read.plan(&PlanArgs::of(kind, hidden))?),
                ..Management::of(fleet)
            })
        }
        Typed::Refit(args) => {
            Action::Manage(read.refit(read.fleet(&args.which, managing)?, &args)?)
        }
        Typed::Done(which) => Action::Manage(Management {
            done: true,
            ..Management::of(read.fleet(&which, managing)?)
        }),
        Typed::Retire { entry, which } => {
            let fleet = read.fleet(&which, managing)?;
            Action::Retire { entry: entry.read_for(fleet.player, reading)?, extra: fleet.extra }
        }
        Typed::Give { to, resources, which } => Action::Give {
            from: read.fleet(&which, managing)?,
            to: read.named_fleet(&to)?,
            resources,
        },
        Typed::Close => Action::Close,
        Typed::Reveal { location, opening, .. } => Action::Reveal {
            only: (!location.is_empty()).then(|| read.location(&location.join(" "))).transpose()?,
            openings: opening.iter().map(|typed| read.opening(typed)).collect::<Result<_, _>>()?,
        },
        Typed::Adjust(args) => Action::Adjust {
            change: read.change(&args)?,
            reason: args.reason.as_deref().map(Note::typed).transpose()?,
        },
    })
}

pub(super) fn spell_secret(secret: &super::action::SiteSecret) -> String {
    STANDARD_NO_PAD.encode(codec::encode(secret))
}

struct Reader<'a> {
    campaign: &'a Corellian,
    reading: &'a ParseContext<'a>,
}

impl Reader<'_> {
    /// What the rules say to an action that there is nothing to read against.
    fn not_now<T>(&self) -> Result<T, Refusal> {
        let context = Context::new(self.reading.actor, Default::default(), 1, self.reading.roster);
        super::Transition::new(self.campaign.clone(), &context).not_now()
    }

    fn team(&self) -> Option<Side> {
        let Actor::Player(player) = self.reading.actor else { return None };
        self.campaign.team_of(player)
    }

    fn location(&self, typed: &str) -> Result<Name, Refusal> {
        let locations = &self.campaign.settings.locations;
        Ok(locations
            [text::pick("location", typed, locations.iter().map(|location| &location.name))?]
        .name
        .clone())
    }

    fn named_fleet(&self, typed: &str) -> Result<FleetId, Refusal> {
        let fleets: Vec<FleetId> = self.campaign.fleets.keys().copied().collect();
        Ok(fleets[text::pick(
            "fleet",
            typed,
            fleets.iter().map(|fleet| fleet.name(self.reading.roster)),
        )?])
    }

    /// The named fleet, or the actor's first that `fits`.
    fn fleet(&self, which: &Which, fits: impl Fn(FleetId) -> bool) -> Result<FleetId, Refusal> {
        match (&which.fleet, self.reading.actor) {
            (Some(typed), _) => self.named_fleet(typed),
            (None, Actor::Official) => players_only(),
            (None, Actor::Player(player)) => {
                let own =
                    || self.campaign.fleets.keys().copied().filter(|fleet| fleet.player == player);
                Ok(own().find(|&fleet| fits(fleet)).or(own().next()).unwrap_or(FleetId::of(player)))
            }
        }
    }

    fn plan(&self, plan: &PlanArgs) -> Result<SitePlan, Refusal> {
        match (&plan.hidden, plan.kind()) {
            (Some(typed), _) => STANDARD_NO_PAD
                .decode(typed)
                .ok()
                .and_then(|bytes| codec::decode(&bytes))
                .map_or_else(not_as_logged, |secret| Ok(SitePlan::Hidden(secret))),
            (None, Some(kind)) => Ok(SitePlan::Open(kind)),
            (None, None) if self.team().is_none_or(|team| team == EMPIRE) => {
                Ok(SitePlan::Open(SiteKind::Base))
            }
            (None, None) => refuse(
                Code::Syntax,
                "a Rebel site is either a base or an outpost",
                "say which: `site LOCATION --base` or `--outpost`; `build base` or `build outpost`",
            ),
        }
    }

    /// `LOCATION=KIND=SALT`.
    fn opening(&self, typed: &str) -> Result<Opening, Refusal> {
        let parts: Vec<&str> = typed.rsplitn(3, '=').collect();
        let [salt, kind, location] = parts[..] else { return not_as_logged() };
        let (Ok(kind), Some(salt)) =
            (<SiteKind as clap::ValueEnum>::from_str(kind, true), Digest::from_hex(salt))
        else {
            return not_as_logged();
        };
        Ok(Opening { location: self.location(location)?, kind, salt })
    }

    /// The battle at a location or with a number, or else the actor's one that has no result yet.
    fn battle(&self, at: &At) -> Result<(u8, &Battle), Refusal> {
        let number = at.at.as_deref().and_then(|typed| typed.parse::<u8>().ok());
        let location = at
            .at
            .as_deref()
            .filter(|_| number.is_none())
            .map(|typed| self.location(typed))
            .transpose()?;
        let found = self.campaign.open_battles().filter(|(own, assault, battle)| {
            match (number, &location, self.reading.actor) {
                (Some(number), ..) => number == *own,
                (_, Some(location), _) => *location == assault.location,
                (.., Actor::Player(player)) => battle.side_of(player).is_some(),
                (.., Actor::Official) => true,
            }
        });
        match found.collect::<Vec<_>>()[..] {
            [] => self.not_now(),
            [(number, _, battle)] => Ok((number, battle)),
            ref several => {
                let choices = several
                    .iter()
                    .map(|(number, assault, _)| format!("--at {number} for {}", assault.location));
                refuse(
                    "corellian/which-battle",
                    "more than one battle is open",
                    format!("add {}", text::list(choices, "or")),
                )
            }
        }
    }

    /// One that is on offer, or else any known one, for the rules to refuse.
    fn objective(&self, battle: u8, typed: &str) -> Result<Name, Refusal> {
        let offered = self
            .campaign
            .open_battle(battle)
            .map(|(assault, _)| self.campaign.objectives(assault).1)
            .unwrap_or_default();
        let own =
            text::pick("objective here", typed, offered.iter().map(|objective| &objective.name))
                .map(|at| offered[at].name.clone());
        own.or_else(|miss| {
            crate::rules::armada::fleet::Catalogue::built_in()
                .objective(typed)
                .map(|objective| objective.name)
                .map_err(|_| miss)
        })
    }

    fn spend(&self, token: Token, count: u8, at: &At) -> Result<Action, Refusal> {
        let (battle, _) = self.battle(at)?;
        match self.team() {
            Some(team) if self.campaign.tokens_left(team, token as usize) < count.into() => {
                Err(self.campaign.too_few_tokens(team, token))
            }
            _ => Ok(Action::Spend { battle, token, count }),
        }
    }

    fn result(&self, args: &ResultArgs) -> Result<Action, Refusal> {
        let ((number, battle), roster) = (self.battle(&args.at)?, self.reading.roster);
        let units = |typed: &[String]| battle.read_units(typed, Actor::Official, roster);
        let mut retreated = Vec::new();
        for typed in &args.retreated {
            let (ship, round) = typed
                .rsplit_once('=')
                .and_then(|(ship, round)| Some((ship, Some(round.trim().parse().ok()?))))
                .unwrap_or((typed, None));
            retreated.extend(units(&[ship.into()])?.into_iter().map(|ship| (ship, round)));
        }
        let mut veterans = units(&args.veteran)?;
        retreated.sort();
        veterans.sort();
        let objective =
            args.objective.as_deref().map(|typed| self.objective(number, typed)).transpose()?;
        let account = BattleReport {
            objective,
            report: battle.read_report(&args.report, roster)?,
            retreated,
            veterans,
            stations: args.stations,
        };
        Ok(Action::Result { battle: number, account })
    }

    fn refit(&self, fleet: FleetId, args: &RefitArgs) -> Result<Management, Refusal> {
        let Some(force) = self.campaign.fleets.get(&fleet) else {
            return Ok(Management::of(fleet));
        };
        let relabelled = |entry: FleetEntry| FleetEntry {
            fleet: force.relabel(std::sync::Arc::unwrap_or_clone(entry.fleet)).into(),
            ..entry
        };
        let list = args
            .entry
            .has_list()
            .then(|| args.entry.read_for(fleet.player, self.reading).map(relabelled))
            .transpose()?;
        let units = &list.as_ref().map_or(&force.fleet, |entry| &entry.fleet).units;
        let label = |typed: &str| {
            text::pick("unit in this fleet", typed, units.iter().map(|unit| &unit.label))
                .map(|at| units[at].label.clone())
        };
        let scarred = units
            .iter()
            .map(|unit| unit.label.clone())
            .filter(|label| force.scarred.contains(label));
        let repair = match &args.repair[..] {
            [all] if all.eq_ignore_ascii_case("all") => scarred.collect(),
            typed => typed
                .iter()
                .flat_map(|typed| typed.split(','))
                .filter(|typed| !typed.trim().is_empty())
                .map(|typed| label(typed.trim()))
                .collect::<Result<_, _>>()?,
        };
        Ok(Management {
            fleet,
            build: (args.build.is_some() || args.hidden.is_some())
                .then(|| self.plan(&PlanArgs::of(args.build, args.hidden.clone())))
                .transpose()?,
            scrap: args.scrap,
            discard: args
                .discard
                .iter()
                .map(|typed| owned_upgrade(force, typed))
                .collect::<Result<_, _>>()?,
            flagship: args.flagship.as_deref().map(label).transpose()?,
            repair,
            done: !args.more,
            list,
        })
    }

    fn change(&self, args: &AdjustArgs) -> Result<Adjustment, Refusal> {
        let unit = |typed: &str| {
            let (fleet, label) = typed.rsplit_once('/').ok_or_else(|| {
                Refusal::new(Code::Syntax, format!("{typed} names no fleet"), "write FLEET/UNIT")
            })?;
            let (fleet, forces) = (self.named_fleet(fleet)?, &self.campaign.fleets);
            let labels: Vec<&Name> = forces
                .get(&fleet)
                .into_iter()
                .flat_map(|force| &force.fleet.units)
                .map(|unit| &unit.label)
                .collect();
            Ok::<_, Refusal>(UnitId {
                fleet,
                label: labels[text::pick("unit in this fleet", label, &labels)?].clone(),
            })
        };
        Ok(match args {
            AdjustArgs { team: Some(team), points: Some(points), .. } => Adjustment::Points {
                team: Side::BOTH[text::pick("team", team, Side::BOTH.map(team_word))?],
                points: *points,
            },
            AdjustArgs { fleet: Some(fleet), resources: Some(resources), .. } => {
                Adjustment::Resources { fleet: self.named_fleet(fleet)?, resources: *resources }
            }
            AdjustArgs { site: Some(site), is: Some(kind), .. } => {
                Adjustment::Site { location: self.location(site)?, kind: *kind }
            }
            _ => Adjustment::Scar {
                unit: unit(args.scar.as_ref().or(args.unscar.as_ref()).map_or("", |typed| typed))?,
                scarred: args.scar.is_some(),
            },
        })
    }
}

fn owned_upgrade(force: &CampaignFleet, typed: &str) -> Result<Name, Refusal> {
    let upgrades =
        force.stored.iter().chain(force.fleet.units.iter().flat_map(|unit| unit.upgrades()));
    pick_name("upgrade in this fleet", typed, upgrades.map(|upgrade| upgrade.card.identity()))
        .cloned()
}
