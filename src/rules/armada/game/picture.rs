//! A game's score, table and units, to be drawn.

use super::{
    Battle, Format, Side, Stage, UnitStatus, battle::Member, geometry::DEPTH, order::Obstacle,
};
use crate::{
    history::Roster,
    rules::{
        armada::fleet::Fleet,
        picture::{Force, Marker, MarkerKind, Panel, PlayArea, Score, Unit, UnitTag, phrase},
    },
};

impl Fleet {
    /// The fleet to draw, on no side yet. `tags_of` gives the tags of the unit at an index.
    pub(crate) fn picture(&self, name: String, tags_of: impl Fn(usize) -> Vec<UnitTag>) -> Force {
        let units = self.units.iter().enumerate().map(|(index, unit)| Unit {
            name: unit.label.to_string(),
            detail: phrase(unit.upgrades().iter().map(|upgrade| &upgrade.card.name), ", "),
            is_major: unit.is_ship(),
            cost: Some(unit.cost()),
            health: None,
            tags: tags_of(index),
        });
        let (ships, squadrons) = units.partition(|unit| unit.is_major);
        Force {
            camp: None,
            name,
            caption: self.commander().map(|(_, card)| card.name.to_string()).unwrap_or_default(),
            figures: vec![(self.cost().to_string(), "points".into())],
            tags: Vec::new(),
            groups: vec![ships, squadrons],
        }
    }
}

impl Battle {
    pub(crate) fn panels(&self, roster: &Roster) -> Vec<Panel> {
        let mut panels =
            vec![Panel::Scores(Side::BOTH.map(|side| self.score_card(side, roster)).into())];
        panels.extend(
            (self.format == Format::AllOut).then(|| Panel::PlayArea(self.play_area(roster))),
        );
        panels.push(Panel::Facts(self.fact_rows()));
        let forces = (0..self.members.len()).map(|member| self.force(member, roster));
        panels.push(Panel::Forces(forces.collect()));
        panels
    }

    fn score_card(&self, side: Side, roster: &Roster) -> Score {
        let score = self.score(side);
        let role = self.role(side).map(String::from);
        Score {
            camp: side.into(),
            name: self.team_name(side, roster),
            value: score.total.into(),
            unit: "points".into(),
            goal: None,
            tags: role.into_iter().chain(self.pass_tokens_left(side)).collect(),
            note: score.parts(),
            has_won: self.outcome().is_some_and(|outcome| outcome.winner == side),
        }
    }

    fn fact_rows(&self) -> Vec<(&'static str, String)> {
        let objective = match &self.objective {
            Some(objective) => ("Objective", objective.name.to_string()),
            None if self.stage == Stage::Objective => {
                let offered = self.offered_objectives().iter();
                ("Objectives on offer", phrase(offered.map(|objective| &objective.name), ", "))
            }
            None => ("Objective", String::new()),
        };
        let obstacles = phrase(self.obstacles.iter().map(|(kind, _)| kind.word()), ", ");
        let mut facts =
            vec![("Stage", self.stage_word().into()), objective, ("Obstacles", obstacles)];
        facts.retain(|(_, value)| !value.is_empty());
        facts
    }

    fn play_area(&self, roster: &Roster) -> PlayArea {
        let obstacles = self.obstacles.iter().map(|(kind, position)| Marker {
            name: kind.word().into(),
            position: position.map(Into::into),
            kind: match kind {
                Obstacle::Asteroid => MarkerKind::Rock,
                Obstacle::Debris | Obstacle::Dust => MarkerKind::Cloud,
                Obstacle::Station => MarkerKind::Structure,
            },
        });
        let tokens = (1..).zip(&self.placed_tokens).map(|(number, (side, position))| Marker {
            name: format!("token {number} of {}", self.team_name(*side, roster)),
            position: position.map(Into::into),
            kind: MarkerKind::Token((*side).into(), number),
        });
        let (start, end) = self.setup_area().into_inner();
        let edge = |side: Side| (side.into(), self.team_name(side, roster));
        PlayArea {
            size: [self.length(), DEPTH],
            setup: [start, end],
            edges: self.first.map(|first| [edge(first), edge(first.other())]),
            caption: self.describe_table(),
            markers: obstacles.chain(tokens).collect(),
        }
    }

    fn force(&self, member: usize, roster: &Roster) -> Force {
        let Member { side, fleet, target, .. } = &self.members[member];
        let aim = target.map(|target| format!("aimed at {}", self.fleet_name(target, roster)));
        let rank = self.leads_team(member).then(|| "Grand Admiral".into());
        let pieces: Vec<usize> = self.pieces_in(member).collect();
        Force {
            camp: Some((*side).into()),
            tags: rank.into_iter().chain(aim).collect(),
            ..fleet.picture(self.fleet_name(member, roster), |index| self.tags(pieces[index]))
        }
    }

    fn tags(&self, piece: usize) -> Vec<UnitTag> {
        match self.condition(piece) {
            "" => Vec::new(),
            _ if self.pieces[piece].status == UnitStatus::Destroyed => vec![UnitTag::Destroyed],
            word if self.pieces[piece].crippled => vec![UnitTag::Harm(word.into())],
            word => vec![UnitTag::Idle(word)],
        }
    }
}
