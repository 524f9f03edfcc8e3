//! Each action of the campaign as a sentence.

use super::{
    Action, Corellian, Effect, News,
    action::{Adjustment, BattleReport, Management, Opening, SitePlan},
    settings::SPECIAL_ASSAULTS,
    state::{Assault, Phase},
    words::{describe_site, site_word, team_name},
};
use crate::{
    event::Actor,
    rules::{
        Description, Occasion,
        armada::{
            describe::admiral,
            game::{FleetId, OrderKind, UnitId},
        },
    },
    text::{count, full_list},
};

pub(super) fn describe(campaign: &Corellian, action: &Action, occasion: &Occasion) -> Description {
    let who = occasion.who();
    let name = |fleet: &FleetId| fleet.name(occasion.roster);
    let place = |battle: &u8| campaign.battle_place(*battle, occasion);
    Description::new(match action {
        Action::Fleet { entry, extra, admiral } => {
            return entry
                .describe(occasion)
                .with_each("Fleet number", (*extra > 0).then(|| u32::from(*extra) + 1))
                .with_each("Role", admiral.then_some("Grand Admiral"));
        }
        Action::Withdraw { fleet } => format!("{who} withdrew {}", fleet_phrase(*fleet, occasion)),
        Action::Admiral { step_down } => admiral(*step_down, occasion),
        Action::Site { location, plan } => format!("{who} placed {} at {location}", plan.phrase()),
        Action::AllOut => format!("{who} declared the All-Out Offensive"),
        Action::Decline => format!("{who} passed up {}", campaign.declined(action, occasion)),
        Action::Diplomat { location } => format!("{who} placed a Diplomat token at {location}"),
        Action::Assault { fleet, location, special: false } => {
            format!("{} assaulted {location}", name(fleet))
        }
        Action::Assault { fleet, location, special: true } => {
            let team = campaign.team_of(fleet.player);
            let kind = team.map_or("special assault", |team| SPECIAL_ASSAULTS[team]);
            format!("{} assaulted {location} in a {kind}", name(fleet))
        }
        Action::Defend { fleet, opening } => {
            let sentence = match campaign.assault_met_by(*fleet, occasion) {
                Some(assault) => format!("{} defended {}", name(fleet), assault.location),
                None => format!("{} met the assault", name(fleet)),
            };
            return Description::new(sentence)
                .with_each("Revealed", opening.iter().map(Opening::phrase));
        }
        Action::Objective { battle, objective } => {
            format!("{who} chose the objective {objective} {}", place(battle))
        }
        Action::Spend { battle, token, count: spent } => {
            let tokens = count((*spent).into(), &format!("{token} token"));
            format!("{who} spent {tokens} {}", place(battle))
        }
        Action::Result { battle, report } => {
            let win = campaign.win(action, occasion);
            let what = win.unwrap_or_else(|| format!("{who} reported the result"));
            return report.add_to(Description::new(format!("{what} {}", place(battle))), occasion);
        }
        Action::Confirm { battle } => format!("{who} confirmed the result {}", place(battle)),
        Action::Manage(management) => return management.describe(campaign, occasion),
        Action::Retire { entry, extra } => {
            let old = fleet_phrase(FleetId { player: entry.player, extra: *extra }, occasion);
            let sentence = format!("{who} retired {old} for {}", entry.fleet.summary());
            return entry.add_to(Description::new(sentence));
        }
        Action::Give { from, to, resources } => {
            format!(
                "{} gave {} to {}",
                name(from),
                count((*resources).into(), "resource"),
                name(to)
            )
        }
        Action::Close => format!("{who} ended the phase without waiting"),
        Action::Reveal { only, openings } => match (only, &openings[..]) {
            (Some(location), []) => format!("{who} revealed the site at {location}"),
            (None, []) => format!("{who} revealed every secret site"),
            _ => format!("{who} revealed {}", full_list(openings.iter().map(Opening::phrase))),
        },
        Action::Order(order) => {
            let is_result = matches!(order.kind, OrderKind::Result(_));
            let win = is_result.then(|| campaign.win(action, occasion)).flatten();
            return order.describe(win, occasion);
        }
        Action::Adjust { change, reason } => {
            return Description::new(format!("{who} {}", change.phrase(occasion)))
                .with_each("Reason", reason);
        }
        Action::Replace(succession) => return succession.describe(occasion),
        Action::Share(_) => {
            format!("{who} passed the Rebels' secrets on to the devices that lacked them")
        }
    })
}

/// Such as "their fleet" or "the fleet of Ann 2".
fn fleet_phrase(fleet: FleetId, occasion: &Occasion) -> String {
    if fleet.extra == 0 && occasion.actor == Actor::Player(fleet.player) {
        "their fleet".into()
    } else {
        format!("the fleet of {}", fleet.name(occasion.roster))
    }
}

impl Corellian {
    /// The assaults of the action's turn. Those of earlier turns are forgotten.
    fn assaults_of_turn(&self, occasion: &Occasion) -> &[Assault] {
        if occasion.step.0.first() == Some(&self.turn) { &self.this_turn.assaults } else { &[] }
    }

    /// Such as "at Corellia", or "in battle 2 of turn 1" if the location is not known.
    fn battle_place(&self, number: u8, occasion: &Occasion) -> String {
        let index = usize::from(number).checked_sub(1);
        match index.and_then(|index| self.assaults_of_turn(occasion).get(index)) {
            Some(assault) => format!("at {}", assault.location),
            None => format!("in battle {number} of turn {}", occasion.step.0.first().unwrap_or(&0)),
        }
    }

    /// The assault that `fleet` has met in the action's turn, or is about to meet.
    fn assault_met_by(&self, fleet: FleetId, occasion: &Occasion) -> Option<&Assault> {
        let assaults = self.assaults_of_turn(occasion);
        let is_now = occasion.step.0 == [self.turn, Phase::Strategy as u32, self.tick];
        let awaiting = assaults.last().filter(|assault| is_now && assault.defence.is_none());
        awaiting.or_else(|| assaults.iter().find(|assault| assault.defender() == Some(fleet)))
    }

    fn news_of(&self, action: &Action, occasion: &Occasion) -> impl Iterator<Item = News> {
        occasion.effects(self, action).into_iter().filter_map(|effect| match effect {
            Effect::News(news) => Some(news),
            Effect::SetState(_) => None,
        })
    }

    /// The win that a result would give, if it could be played now.
    fn win(&self, result: &Action, occasion: &Occasion) -> Option<String> {
        self.news_of(result, occasion).find_map(|news| match news {
            News::Battle(news, battle) => news.describe_win(&battle, occasion),
            _ => None,
        })
    }

    /// What a `Decline` passes up.
    fn declined(&self, decline: &Action, occasion: &Occasion) -> &'static str {
        match self.news_of(decline, occasion).next() {
            Some(News::OffensiveDeclined(_)) => "the All-Out Offensive",
            Some(News::DiplomatsDeclined(_)) => "the remaining Diplomat tokens",
            _ => "the All-Out Offensive or the remaining Diplomat tokens",
        }
    }
}

impl SitePlan {
    /// Such as "a base". The kind of a hidden site is never told.
    fn phrase(&self) -> String {
        match self.kind() {
            None => "a secret Rebel site".into(),
            kind => with_article(site_word(kind)),
        }
    }
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with('o') { "an" } else { "a" })
}

impl Opening {
    fn phrase(&self) -> String {
        format!("{} at {}", with_article(self.kind.word()), self.location)
    }
}

impl BattleReport {
    fn add_to(&self, description: Description, occasion: &Occasion) -> Description {
        let retreats = self.retreated.iter().map(|(ship, round)| {
            let when = round.map(|round| format!(" in round {round}")).unwrap_or_default();
            (ship.heading("retreats", occasion), format!("{}{when}", ship.label))
        });
        self.game
            .add_to(description.with_each("Objective", &self.objective), occasion)
            .with_pairs(retreats)
            .with_pairs(UnitId::by_owner(&self.veterans, "new veterans", occasion))
            .with_each("Stations destroyed", Some(self.stations).filter(|&stations| stations > 0))
    }
}

impl Management {
    fn describe(&self, campaign: &Corellian, occasion: &Occasion) -> Description {
        let is_this_turn = occasion.step.0.first() == Some(&campaign.turn);
        let location = campaign.this_turn.builders.get(&self.fleet).filter(|_| is_this_turn);
        let place = location.map(|location| format!(" at {location}")).unwrap_or_default();
        let mut deeds = Vec::new();
        deeds.extend(self.build.iter().map(|plan| format!("built {}{place}", plan.phrase())));
        match &self.list {
            Some(entry) => deeds.push(format!("refitted to {}", entry.fleet.summary())),
            None if self.has_refit() => deeds.push("refitted the fleet".into()),
            None => {}
        }
        deeds.extend(self.done.then(|| "finished the Management Phase".into()));
        let deeds = if deeds.is_empty() { "changed nothing".into() } else { full_list(deeds) };
        let description = Description::new(format!("{} {deeds}", self.fleet.name(occasion.roster)))
            .with_each("Repaired", &self.repair)
            .with_each("New flagship", &self.flagship)
            .with_each("Scrapped", self.scrap.then_some("whatever the list leaves out"))
            .with_each("Scrapped", &self.discard);
        self.list.iter().fold(description, |description, entry| entry.add_to(description))
    }
}

impl Adjustment {
    /// What the official did, as the rest of a sentence.
    fn phrase(&self, occasion: &Occasion) -> String {
        match self {
            Self::Points { team, points } => {
                format!("adjusted the campaign points of {} by {points:+}", team_name(*team))
            }
            Self::Resources { fleet, resources } => {
                format!("adjusted {}'s resources by {resources:+}", fleet.name(occasion.roster))
            }
            Self::Scar { unit, scarred } => {
                let did = if *scarred { "scarred" } else { "took the scar off" };
                format!("{did} {}", unit.heading(&unit.label, occasion))
            }
            Self::Site { location, kind } => {
                format!("ruled that the site at {location} is {}", with_article(kind.word()))
            }
            Self::Build { location, team, kind } => {
                format!("put {} at {location}", describe_site(*team, Some(*kind)))
            }
            Self::Raze { location } => format!("took the site at {location} off the map"),
            Self::Veteran { unit, veteran } => {
                let no = if *veteran { "a" } else { "no" };
                format!("ruled that {} is {no} veteran", unit.heading(&unit.label, occasion))
            }
            Self::Eliminate { unit } => {
                format!("eliminated {}", unit.heading(&unit.label, occasion))
            }
            Self::Restore { unit } => {
                format!("brought back {}", unit.heading(&unit.label, occasion))
            }
            Self::RefitPoints { fleet, points } => {
                format!("set {}'s refit points to {points}", fleet.name(occasion.roster))
            }
            Self::Setting(reading) => {
                format!(
                    "changed the setting “{}” to {}, from the next turn",
                    reading.key().replace('_', " "),
                    reading.value()
                )
            }
        }
    }
}
