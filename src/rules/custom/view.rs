//! The state as tables and facts.

use super::{
    state::{Player, SideId, Unit},
    wording::{Wording, figures},
};
use crate::{
    event::PlayerId,
    rules::{Section, View, picture::phrase},
    text::{Name, count, full_list, list},
};

impl<'a> Wording<'a> {
    pub(super) fn headline(self) -> String {
        let campaign = self.campaign;
        if let Some(winners) = &campaign.winners {
            return format!("After round {}: {}", campaign.round, self.ending(winners));
        }
        if campaign.round == 0 {
            let enlisted = count(campaign.present_players().len(), "player");
            return format!("Setup: {enlisted} enlisted");
        }
        let of = match campaign.definition.rounds {
            0 => String::new(),
            last => format!(" of {last}"),
        };
        let battles = match campaign.open_battles.len() {
            0 => "no battle".into(),
            open => count(open, "battle"),
        };
        format!("Round {}{of}: {battles} open", campaign.round)
    }

    /// The sides from the best to the worst, with those that are out last.
    pub(super) fn ranked_sides(self) -> Vec<&'a SideId> {
        let campaign = self.campaign;
        let standings = campaign.standings();
        let mut sides = campaign.sides_in_order();
        sides.sort_by_cached_key(|&side| {
            std::cmp::Reverse((
                campaign.has_won(side),
                !campaign.is_out(side),
                standings.rank(side),
            ))
        });
        sides
    }

    pub(super) fn view(self) -> View {
        let campaign = self.campaign;
        let section = |title: &str, rows| Section { title: title.into(), rows };
        let battles = campaign.open_battles().map(|battle| vec![self.battle(&battle.id)]);
        let mut sections = vec![
            section("Sides", self.side_rows()),
            section("Open battles", battles.collect()),
            section("Proposals", self.proposal_rows()),
            section("Territories", self.territory_rows()),
        ];
        sections.retain(|section| !section.rows.is_empty());
        let players = campaign.present_players().into_iter();
        let players = players.filter(|(_, one)| !one.counters.is_empty() || !one.units.is_empty());
        sections.extend(players.map(|(id, player)| self.player_section(id, player)));
        View {
            headline: self.headline(),
            sections,
            facts: self.facts(),
            lists: Vec::new(),
            json: serde_json::to_value(self.json()).unwrap_or_default(),
        }
    }

    fn side_rows(self) -> Vec<Vec<String>> {
        let campaign = self.campaign;
        let members = campaign.members();
        let row = |side: &SideId| {
            let counters =
                campaign.sides.get(side).into_iter().flat_map(|side| figures(&side.counters));
            let held = campaign
                .has_territories()
                .then(|| format!("holds {}", campaign.holdings(side).count()));
            let players =
                members.get(side).into_iter().flatten().map(|&player| self.player(player));
            let status = match (campaign.is_out(side), campaign.has_teams()) {
                (true, _) => "out".into(),
                (false, true) => format!("players: {}", list(players, "and")),
                (false, false) if members.contains_key(side) => String::new(),
                (false, false) => "has left".into(),
            };
            [self.side(side)].into_iter().chain(counters).chain(held).chain([status]).collect()
        };
        self.ranked_sides().into_iter().map(row).collect()
    }

    /// Each open proposal's proposer, and all that it says.
    pub(super) fn proposal_rows(self) -> Vec<Vec<String>> {
        let row = |(&proposer, adjustment)| {
            let whole = self.adjustment("A change".into(), adjustment);
            let details = whole
                .details
                .iter()
                .map(|part| format!("{}: {}", part.label, full_list(&part.items)));
            vec![
                self.player(proposer),
                phrase([whole.sentence.clone()].into_iter().chain(details), ". "),
            ]
        };
        self.campaign.proposals.iter().map(row).collect()
    }

    /// Each territory's name, holder, yields and neighbours.
    pub(super) fn territory_rows(self) -> Vec<Vec<String>> {
        let campaign = self.campaign;
        let rows = campaign.definition.territories.iter().map(|territory| {
            let holder = campaign.control.get(&territory.name);
            let neighbours = campaign.neighbours_of(&territory.name).into_iter().flatten();
            let links = Some(phrase(neighbours, ", ")).filter(|links| !links.is_empty());
            vec![
                territory.name.to_string(),
                holder.map_or("-".into(), |side| self.side(side)),
                territory.yields_in_words().unwrap_or_default(),
                links.map(|links| format!("linked to {links}")).unwrap_or_default(),
            ]
        });
        rows.collect()
    }

    fn player_section(self, id: PlayerId, player: &Player) -> Section {
        let team = if self.campaign.has_teams() {
            format!(" ({})", self.side(&player.side))
        } else {
            String::new()
        };
        let title =
            phrase([self.player(id) + &team, phrase(figures(&player.counters), ", ")], ": ");
        let row = |(name, unit): (&Name, &Unit)| {
            let rest = [phrase(figures(&unit.counters), ", "), phrase(&unit.conditions, ", ")];
            [name.to_string(), self.health(unit)].into_iter().chain(rest).collect()
        };
        Section { title, rows: player.listed_units().map(row).collect() }
    }

    fn health(self, unit: &Unit) -> String {
        match (unit.is_destroyed(), self.campaign.comeback(unit)) {
            (true, Some(_)) => "destroyed until the round ends".into(),
            (true, None) => "destroyed".into(),
            (false, _) => format!("{} of {} damage", unit.damage, unit.hit_points),
        }
    }

    fn facts(self) -> Vec<(String, String)> {
        let campaign = self.campaign;
        let mut facts =
            vec![("round".into(), campaign.round.to_string()), ("now".into(), self.headline())];
        for territory in &campaign.definition.territories {
            let holder = campaign.control.get(&territory.name);
            let holder = holder.map_or("nobody".into(), |side| self.side(side));
            facts.push((format!("control of {}", territory.name), holder));
        }
        let sides = campaign.sides.iter().map(|(id, side)| (self.side(id), &side.counters));
        let players =
            campaign.players.iter().map(|(&id, player)| (self.player(id), &player.counters));
        for (owner, counters) in sides.chain(players) {
            let counters = counters.iter();
            facts.extend(
                counters.map(|(name, balance)| {
                    (format!("{owner}'s {name}"), balance.value.to_string())
                }),
            );
        }
        for (id, player) in campaign.present_players() {
            let owner = self.player(id);
            facts.push((format!("side of {owner}"), self.side(&player.side)));
            for (name, unit) in player.listed_units() {
                let conditions = unit.conditions.iter().map(ToString::to_string);
                let state = [self.health(unit)]
                    .into_iter()
                    .chain(figures(&unit.counters))
                    .chain(conditions);
                facts.push((format!("{owner}'s unit {name}"), phrase(state, ", ")));
            }
        }
        facts
    }
}
