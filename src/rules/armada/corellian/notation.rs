//! How actions are entered, and what the forms offer. See also `read.rs` and `write.rs`.

use super::{
    Action, BATTLES, Corellian, MANAGEMENT, OFFENSIVE, Settings, Violation,
    read::Reader,
    readings::Reading,
    settings,
    state::{Assault, CampaignFleet, EMPIRE, Phase, REBELS},
    verbs::*,
    words::team_word,
    write,
};
use crate::{
    error::{Refusal, Result, Suggestion, hint},
    event::{Actor, Secrets, Step},
    history::Roster,
    rules::{
        ActionInput, Candidate, Config, Context, MainSetting, Notation, Param, ParseContext,
        Prompt, Question, Remarks, Verb,
        armada::{
            fleet_notation,
            game::{self, Battle, FleetId, Side},
        },
        notation,
    },
    text::{Name, capitalised},
};

impl Notation for Corellian {
    const MAIN_SETTINGS: &[MainSetting] = &[
        MainSetting {
            key: "fleets_per_team",
            question: "Players",
            usual: "Four or six, whoever joins",
            others: &[("2", "Four: two against two"), ("3", "Six: three against three")],
        },
        MainSetting {
            key: "secrets",
            question: "Rebel bases and outposts",
            usual: "Secret from the Empire",
            others: &[("false", "Open for all to see")],
        },
        game::RESERVES,
    ];

    fn configure(configs: &[Config]) -> Result<Settings> {
        Settings::configure(configs)
    }

    fn remarks(settings: &Settings) -> Remarks {
        Remarks {
            reading: Some((settings.game.describe_reserves(), game::RESERVES.key)),
            warning: None,
        }
    }

    fn config_schema() -> schemars::Schema {
        schemars::schema_for!(settings::CorellianConfig)
    }

    #[cfg(test)]
    fn state_schema() -> schemars::Schema {
        crate::rules::output_schema::<super::json::CorellianState>()
    }

    fn verbs(&self) -> Vec<Verb> {
        use game::verbs::{BONUS, COIN, DECLARE, FIRST, FLIP, PASS, TOKENS};
        game::verbs::after(CAMPAIGN, &[COIN, FLIP, FIRST, DECLARE, TOKENS, BONUS, PASS])
    }

    /// Reads words with a game's verbs during the offensive, and with the campaign's otherwise.
    fn parse_words(&self, words: &[String]) -> Result<ActionInput, Refusal> {
        let is_order =
            self.offensive.is_some() && notation::find_verb(AT_ANY_TIME, words).is_none();
        notation::parse(if is_order { game::verbs::ALL } else { CAMPAIGN }, words)
    }

    fn read(&self, input: &ActionInput, context: &ParseContext) -> Result<Action, Refusal> {
        Reader { campaign: self, input, context }.action()
    }

    fn complete(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
        _: &Roster,
    ) -> Result<Action, Violation> {
        self.check_scrapped_names(context, &action)?;
        self.fill_in(context, action, secrets)
    }

    fn write(&self, action: &Action, roster: &Roster) -> ActionInput {
        write::write(self, action, roster)
    }

    fn blank(&self, action: &Action, _: &Roster) -> Option<ActionInput> {
        match action {
            Action::Result { battle, .. } => {
                Some(RESULT.with(BATTLE, battle).with(OBJECTIVE_PLAYED, "NAME").with(LOST, "UNIT"))
            }
            Action::Order(order) => game::blank(order),
            _ => None,
        }
    }

    /// Under version 1, a secret opens only at the location for which it was made.
    fn check_correction(&self, old: &Action, new: &Action) -> Result<(), Refusal> {
        let (Action::Site { location: from, plan: old }, Action::Site { location: to, plan: new }) =
            (old, new)
        else {
            return Ok(());
        };
        if self.secrets_can_move() || from == to || old != new || new.kind().is_some() {
            return Ok(());
        }
        let message = format!(
            "the correction keeps the secret that was made for {from}, which nobody could open at {to}"
        );
        let hint = hint!["write ", BASE, " or ", OUTPOST, " in the place of ", HIDDEN, "; or first move the campaign on with ", Suggestion::Upgrade]
            .on_page(hint!["say whether it is a base or an outpost, or first move the campaign on to the latest rules in ", Suggestion::Upgrade]);
        Err(Refusal::new("corellian/cannot-open", message, hint).for_field(LOCATION))
    }

    fn place(&self, step: &Step) -> String {
        match &step.0[..] {
            [] => "any time".into(),
            [0, ..] => "setup".into(),
            [turn, BATTLES, battle] => format!("round:{turn}/battle:{battle}"),
            [turn, MANAGEMENT, ..] => format!("round:{turn}/management"),
            [_, OFFENSIVE, rest @ ..] => format!("offensive/{}", Battle::place(rest)),
            [turn, ..] => format!("round:{turn}/strategy"),
        }
    }

    fn prompt(&self, question: &Question, roster: &Roster) -> Option<Prompt> {
        if let Some(offensive) = &self.offensive
            && !AT_ANY_TIME.contains(&question.verb)
        {
            if NOT_IN_OFFENSIVE.contains(&question.param) {
                return Some(Prompt::NOTHING);
            }
            return offensive.prompt(question, roster);
        }
        if question.verb.params.contains(&BATTLE) {
            return in_battle(self, question, roster);
        }
        if [ADJUST, SETTING, REPLACE].contains(&question.verb) && question.param != LOST_SITE {
            return for_official(self, question.param, roster);
        }
        let is_actors = |fleet: &FleetId| question.actor == Actor::Player(fleet.player);
        let actors_fleets = || self.fleets.iter().filter(|(fleet, _)| is_actors(fleet));
        let team = actors_fleets().next().map(|(_, fleet)| fleet.team);
        let holder = |location: &Name| self.holder(location);
        let fits_verb = |location: &&Name| match question.verb {
            SITE => holder(location).is_none() && **location != self.settings.capital,
            DIPLOMAT => self.is_untouched(location) && holder(location).is_none(),
            _ => {
                self.is_untouched(location)
                    && holder(location).is_none_or(|holder| Some(holder) != team)
            }
        };
        Some(match question.param {
            HIDDEN | OPENING | OPENINGS => Prompt::NOTHING,
            BASE | OUTPOST if team == Some(EMPIRE) => Prompt::NOTHING,
            LOCATION => {
                let locations = self.settings.locations.iter().map(|location| &location.name);
                Prompt::choices(locations.filter(fits_verb))
            }
            REVEALED_SITE | LOST_SITE => {
                Prompt::choices(self.secret_sites().map(|(location, _)| location))
            }
            RECIPIENT => {
                let teammates = self.fleets.iter().filter(|(_, fleet)| Some(fleet.team) == team);
                Prompt::choices(teammates.map(|(fleet, _)| fleet.name(roster)))
            }
            FLEET if actors_fleets().count() == 1 => Prompt::NOTHING,
            FLEET => Prompt::choices(actors_fleets().map(|(fleet, _)| fleet.name(roster))),
            BUILD_FIRST if !self.this_turn.builders.keys().any(is_actors) => Prompt::NOTHING,
            BUILD_FIRST | SITE_KIND if team == Some(EMPIRE) => {
                Prompt::Choices(vec![Candidate::new("base", "Base")])
            }
            REPAIR => Prompt::choices(actors_fleets().flat_map(|(_, fleet)| &fleet.scarred)),
            FLAGSHIP => {
                let ships = actors_fleets().flat_map(|(_, fleet)| fleet.list.ships());
                Prompt::choices(ships.map(|ship| &ship.label))
            }
            DISCARD => {
                let stored = actors_fleets().flat_map(|(_, fleet)| &fleet.stored);
                Prompt::choices(stored.map(|upgrade| upgrade.card.identity()))
            }
            _ => return fleet_notation::prompt(question, roster),
        })
    }

    fn guidance(&self, question: &Question, roster: &Roster) -> Option<String> {
        if question.param == OBJECTIVE_PLAYED {
            return Some("The report needs it.".into());
        }
        if question.verb != REFIT {
            let has_fleet = |player| self.team_of(player).is_some();
            return fleet_notation::guidance(question, roster, &self.settings.limits, has_fleet);
        }
        let fleets =
            self.fleets.keys().filter(|fleet| question.actor == Actor::Player(fleet.player));
        let budgets = fleets.map(|&fleet| {
            format!(
                "{} has at most {} resources to spend.",
                fleet.name(roster),
                self.resources(fleet).most
            )
        });
        (question.param == LIST).then(|| Vec::from_iter(budgets).join(" "))
    }

    fn other_verbs(&self, actor: Actor) -> Vec<Verb> {
        let mut verbs =
            self.offensive.as_ref().map(|battle| battle.other_verbs(actor)).unwrap_or_default();
        let Actor::Player(player) = actor else {
            verbs.extend((self.phase == Phase::Registration).then_some(ENTER_FLEET));
            verbs.push(ADJUST);
            verbs.extend(self.offensive.is_none().then_some(SETTING));
            verbs.extend((self.phase != Phase::Registration).then_some(REPLACE));
            verbs.extend(self.secret_sites().next().map(|_| SHARE));
            return verbs;
        };
        let team = self.team_of(player);
        let is_fighting = self.open_battles().any(|(.., battle)| battle.side_of(player).is_some());
        let is_managing = self
            .fleets
            .keys()
            .any(|fleet| fleet.player == player && !self.this_turn.done.contains(fleet));
        verbs.extend(match self.phase {
            _ if self.offensive.is_some() || self.winner.is_some() => vec![],
            Phase::Registration if team.is_some() => vec![ENTER_FLEET, WITHDRAW, GRAND_ADMIRAL],
            Phase::Registration => vec![ENTER_FLEET],
            Phase::Battles if is_fighting => vec![OBJECTIVE],
            Phase::Management if is_managing && self.settings.figures.gifts => {
                vec![REFIT, RETIRE, GIVE]
            }
            Phase::Management if is_managing => vec![REFIT, RETIRE],
            _ => vec![],
        });
        if team == Some(REBELS) && self.secret_sites().next().is_some() {
            verbs.extend([REVEAL, SHARE]);
        }
        verbs
    }
}

/// Answers for a verb that is about one battle, which is the offer's or else the actor's.
fn in_battle(game: &Corellian, question: &Question, roster: &Roster) -> Option<Prompt> {
    let offered = question.offer.and_then(|offer| offer.text(BATTLE));
    let is_meant =
        |(number, assault, battle): &(u8, &Assault, &Battle)| match (&offered, question.actor) {
            (Some(offered), _) => *offered == number.to_string() || *offered == *assault.location,
            (None, Actor::Player(player)) => battle.side_of(player).is_some(),
            (None, Actor::Official) => true,
        };
    let meant: Vec<_> = game.open_battles().filter(is_meant).collect();
    if question.param == BATTLE {
        return Some(match offered {
            Some(offered) => {
                let location = meant.first().map_or(&*offered, |(_, assault, _)| &assault.location);
                Prompt::Choices(vec![Candidate::new(&*offered, location)])
            }
            None => Prompt::choices(meant.iter().map(|(_, assault, _)| &assault.location)),
        });
    }
    let [(_, assault, battle)] = meant[..] else { return None };
    Some(match question.param {
        OBJECTIVE_PLAYED if battle.objective.is_some() => Prompt::NOTHING,
        OBJECTIVE_PLAYED | OBJECTIVE_NAME => {
            Prompt::choices(game.objectives(assault).iter().map(|objective| &objective.name))
        }
        RETREATED => battle.prompt_ships(roster),
        VETERANS => battle.prompt_units(roster, |_| true),
        WINNER => Prompt::NOTHING,
        STATIONS if !assault.special || assault.team != EMPIRE => Prompt::NOTHING,
        _ => return battle.prompt(question, roster),
    })
}

/// Answers for an official's adjustment, change of a setting, or replacement of a player.
fn for_official(game: &Corellian, param: Param, roster: &Roster) -> Option<Prompt> {
    let units = |labels: &dyn Fn(&CampaignFleet) -> Vec<&Name>| {
        let of_fleet = |(id, fleet): (&FleetId, _)| {
            let owner = id.name(roster);
            labels(fleet).into_iter().map(move |label| {
                Candidate::new(format!("{owner}/{label}"), &**label).under(&owner)
            })
        };
        Prompt::Choices(game.fleets.iter().flat_map(of_fleet).collect())
    };
    let units_without = |marked: fn(&CampaignFleet, &Name) -> bool| {
        units(&|fleet| {
            fleet
                .list
                .units
                .iter()
                .map(|unit| &unit.label)
                .filter(|label| !marked(fleet, label))
                .collect()
        })
    };
    let fleets = || game.fleets.keys().map(|fleet| fleet.name(roster));
    let people = || roster.people().iter();
    Some(match param {
        TEAM => Prompt::choices(Side::BOTH.map(team_word)),
        ADJUSTED_FLEET => Prompt::choices(fleets()),
        SCAR => units_without(|fleet, label| fleet.scarred.contains(label)),
        UNSCAR => units(&|fleet| fleet.scarred.iter().collect()),
        VETERAN => units_without(|fleet, label| fleet.veterans.contains(label)),
        NO_VETERAN => units(&|fleet| fleet.veterans.iter().collect()),
        ELIMINATE => units_without(|_, _| false),
        RESTORE => units(&|fleet| fleet.eliminated.iter().map(|lost| &lost.unit.label).collect()),
        REFIT_POINTS if game.phase == Phase::Management => Prompt::amounts(fleets()),
        REFIT_POINTS => Prompt::NOTHING,
        RAZE => Prompt::choices(game.standing_sites().map(|(id, _)| &id.location)),
        IMPERIAL_BASE | REBEL_BASE | REBEL_OUTPOST => {
            Prompt::choices(game.settings.locations.iter().map(|location| &location.name))
        }
        SETTING_KEY => {
            let choice = |key: &str| Candidate::new(key, capitalised(&key.replace('_', " ")));
            Prompt::Choices(Reading::keys().into_iter().map(choice).collect())
        }
        LEAVER => Prompt::choices(
            people().filter(|person| game.team_of(person.id).is_some()).map(|person| &person.name),
        ),
        NEWCOMER => Prompt::choices(people().map(|person| &person.name)),
        _ => return None,
    })
}
