//! The sides, the map and each player's units, to be drawn.

use super::{
    Definition,
    definition::{Criterion, Territory, Victory},
    state::{self, BattleStatus, Player, SideId, Venue},
    wording::{Wording, figures},
};
use crate::{
    event::PlayerId,
    rules::picture::{
        Camp, Column, Contender, DataTable, Force, Gauge, Layout, Map, Match, Matches, Measure,
        Panel, Picture, Score, Site, Symbol, Unit, UnitTag, phrase,
    },
    text::{Name, capitalised},
};

/// With more sides than this, the map comes before their scores.
const FEW_SIDES: usize = 4;
/// Positions that would spread a map over more cells than this are ignored.
const MAX_CELLS_ACROSS: f32 = 120.0;

impl Wording<'_> {
    pub(super) fn picture(self) -> Picture {
        let campaign = self.campaign;
        let mut panels = vec![Panel::Scores(self.scores())];
        if let Some(map) = self.map() {
            panels.insert(usize::from(campaign.sides.len() <= FEW_SIDES), Panel::Map(map));
        }
        let mut players = campaign.present_players();
        players.retain(|(_, player)| {
            !player.counters.is_empty() || campaign.definition.units.is_some()
        });
        players.sort_by_key(|(_, player)| self.camp(&player.side).0);
        let proposals = DataTable {
            title: "Proposals that wait for an answer".into(),
            columns: ["By", "What"].map(Column::Text).into(),
            rows: self.proposal_rows(),
            is_folded: false,
        };
        panels.extend([
            Panel::Matches(self.matches()),
            Panel::Table(proposals),
            Panel::Forces(players.into_iter().map(|(id, player)| self.force(id, player)).collect()),
            Panel::Table(self.territories()),
        ]);
        Picture { measure: self.measure(), panels }
    }

    fn camp(self, side: &SideId) -> Camp {
        Camp(self.campaign.sides.get(side).map_or(0, |side| side.number))
    }

    fn measure(self) -> Option<Measure> {
        let criterion = self.campaign.definition.main_criterion()?;
        let standings = self.campaign.standings();
        let gauge = |side| Gauge {
            camp: self.camp(side),
            name: self.side(side),
            value: standings.score(side, &criterion),
        };
        let readings = self.campaign.sides.keys().map(gauge).collect();
        Some(Measure { title: capitalised(criterion.name()), readings })
    }

    fn scores(self) -> Vec<Score> {
        let campaign = self.campaign;
        let definition = &campaign.definition;
        let Some(main) = definition.main_criterion() else { return Vec::new() };
        let standings = campaign.standings();
        let score = |side: &SideId| {
            let counters =
                campaign.sides.get(side).into_iter().flat_map(|side| side.counters.keys());
            let others = counters.cloned().map(Criterion::Counter);
            let others = others.chain(campaign.has_territories().then_some(Criterion::Territories));
            let tags = others.filter(|other| *other != main);
            let tags =
                tags.map(|other| format!("{}: {}", other.name(), standings.score(side, &other)));
            let members = standings.members.get(side).filter(|_| campaign.has_teams());
            Score {
                camp: self.camp(side),
                name: self.side(side),
                value: standings.score(side, &main),
                unit: main.name().into(),
                goal: definition.goal_for(&main),
                tags: campaign.is_out(side).then(|| "out".into()).into_iter().chain(tags).collect(),
                note: phrase(
                    members.into_iter().flatten().map(|&player| self.player(player)),
                    ", ",
                ),
                has_won: campaign.has_won(side),
            }
        };
        self.ranked_sides().into_iter().map(score).collect()
    }

    /// A pool of territories with neither links nor positions has no map.
    pub(super) fn map(self) -> Option<Map> {
        let campaign = self.campaign;
        let territories = &campaign.definition.territories;
        let lanes = campaign.definition.lanes();
        let layout = match campaign.definition.places() {
            Some(places) => Layout::Fixed(places),
            None if lanes.is_empty() => return None,
            None => Layout::ByLanes,
        };
        let mut regions: Vec<String> = Vec::new();
        let mut sites = Vec::new();
        for territory in territories {
            let region = territory.region.as_deref().map(|region| {
                regions.iter().position(|known| known == region).unwrap_or_else(|| {
                    regions.push(region.into());
                    regions.len() - 1
                })
            });
            sites.push(Site { region, ..self.site(territory) });
        }
        let sides = campaign.sides_in_order().into_iter();
        let legend = sides.map(|side| (Symbol::Minor(self.camp(side)), self.side(side)));
        let battle = (Symbol::Battle, "battle".into());
        let legend = legend.chain([battle]).collect();
        let key = "A filled shape is a home.";
        Some(Map { title: "The map", sites, lanes, layout, regions, legend, key })
    }

    fn site(self, territory: &Territory) -> Site {
        let campaign = self.campaign;
        let name = &territory.name;
        let holder = campaign.control.get(name);
        let battle = campaign.open_battle_at(&Venue::Territory(name.clone()));
        let control = holder.map(|side| {
            let is_home =
                campaign.sides.get(side).is_some_and(|side| side.home.as_ref() == Some(name));
            if is_home { Symbol::Major(self.camp(side)) } else { Symbol::Minor(self.camp(side)) }
        });
        let facts = [
            Some(self.holder(name)),
            battle.map(|battle| self.battle(&battle.id)),
            territory.yields_in_words().map(|yields| format!("yields {yields}")),
            Some(phrase(&territory.tags, ", ")),
            territory.note.as_ref().map(ToString::to_string),
        ];
        Site {
            name: name.to_string(),
            caption: holder.map(|side| self.side(side)).unwrap_or_default(),
            description: phrase(facts.into_iter().flatten(), "; "),
            region: None,
            symbols: battle.map(|_| Symbol::Battle).into_iter().chain(control).collect(),
        }
    }

    fn matches(self) -> Matches {
        let campaign = self.campaign;
        let mut matches = Vec::new();
        for state::Battle { id, status, .. } in campaign.battles.values() {
            let (winner, note) = match status {
                BattleStatus::CalledOff => continue,
                BattleStatus::Open => (None, String::new()),
                BattleStatus::Fought { winner, outcome } => (*winner, outcome.to_string()),
            };
            let contender = |player, detail: &str| Contender {
                camp: campaign.enlisted(player).ok().map(|player| self.camp(&player.side)),
                name: self.player(player),
                detail: detail.into(),
                score: None,
                has_won: winner == Some(player),
            };
            matches.push(Match {
                title: id.at.as_deref().unwrap_or("Battle").into(),
                note,
                contenders: vec![
                    contender(id.attacker, "attacks"),
                    contender(id.defender, "defends"),
                ],
                is_open: *status == BattleStatus::Open,
            });
        }
        matches.sort_by_key(|battle| !battle.is_open);
        Matches { title: "Battles of this round".into(), matches }
    }

    fn force(self, id: PlayerId, player: &Player) -> Force {
        let unit = |(name, unit): (&Name, &state::Unit)| {
            let fate = match (unit.is_destroyed(), self.campaign.comeback(unit)) {
                (true, Some(_)) => vec![UnitTag::Destroyed, UnitTag::Idle("back next round")],
                (true, None) => vec![UnitTag::Destroyed],
                (false, _) => Vec::new(),
            };
            let conditions =
                unit.conditions.iter().map(|name| UnitTag::Condition(name.to_string()));
            Unit {
                name: name.to_string(),
                detail: phrase(figures(&unit.counters), ", "),
                health: Some([unit.hit_points - unit.damage, unit.hit_points]),
                tags: fate.into_iter().chain(conditions).collect(),
                ..Unit::default()
            }
        };
        let counters = player.counters.iter();
        Force {
            camp: Some(self.camp(&player.side)),
            name: self.player(id),
            caption: if self.campaign.has_teams() {
                self.side(&player.side)
            } else {
                String::new()
            },
            figures: counters
                .map(|(name, balance)| (balance.value.to_string(), name.to_string()))
                .collect(),
            tags: Vec::new(),
            groups: vec![player.listed_units().map(unit).collect()],
        }
    }

    fn territories(self) -> DataTable {
        let definition = &self.campaign.definition;
        let mut rows = self.territory_rows();
        for (row, territory) in rows.iter_mut().zip(&definition.territories) {
            let note = territory.note.as_deref().unwrap_or_default();
            let links = row.pop().unwrap_or_default();
            row.push(phrase([&*links, &phrase(&territory.tags, ", "), note], "; "));
        }
        DataTable {
            title: "Territories".into(),
            columns: ["Territory", "Held by", "Yields", "Notes"].map(Column::Text).into(),
            rows,
            is_folded: definition
                .territories
                .iter()
                .any(|one| one.position.is_some() || !one.links.is_empty()),
        }
    }
}

impl Definition {
    /// What the scores and the chart show.
    fn main_criterion(&self) -> Option<Criterion> {
        let counter = self.scored_counters().next().cloned().map(Criterion::Counter);
        let territories = (!self.territories.is_empty()).then_some(Criterion::Territories);
        self.rank_by.first().cloned().or(territories).or(counter)
    }

    /// The score that wins, if there is one.
    fn goal_for(&self, criterion: &Criterion) -> Option<u32> {
        self.victory.iter().find_map(|victory| match (victory, criterion) {
            (Victory::Counter { counter, reach }, Criterion::Counter(shown))
                if counter == shown =>
            {
                u32::try_from(*reach).ok()
            }
            (_, Criterion::Territories) => match self.territories_to_win(victory)? {
                (count, None) => u32::try_from(count).ok(),
                (_, Some(_)) => None,
            },
            _ => None,
        })
    }

    /// The positions, scaled so that the nearest two are one cell apart. It is `None` unless every
    /// territory has a position of its own.
    pub(super) fn places(&self) -> Option<Vec<[f32; 2]>> {
        let positions = self.territories.iter().map(|territory| territory.position);
        let places = positions.map(|position| position.map(|at| [at.x, at.y].map(f32::from)));
        let places: Vec<[f32; 2]> = places.collect::<Option<_>>()?;
        let gaps = || {
            places.iter().enumerate().flat_map(|(index, a)| {
                places[..index].iter().map(move |b| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()))
            })
        };
        let cell = gaps().reduce(f32::min)?;
        let is_usable = cell > 0.0 && gaps().all(|gap| gap <= cell * MAX_CELLS_ACROSS);
        is_usable.then(|| places.iter().map(|place| place.map(|at| at / cell)).collect())
    }
}
