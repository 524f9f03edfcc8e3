//! What an audit of the results points out.

use std::collections::BTreeMap;

use super::{PairingMethod, Seating, Tournament};
use crate::{
    history::Roster,
    rules::{GameFinding, armada::finding},
};

impl Tournament {
    pub(super) fn list_findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let mut findings: Vec<GameFinding> = self
            .flags
            .iter()
            .map(|(&event, (kind, note))| finding(kind.word(), vec![event], note.to_string()))
            .collect();
        let mut earlier = BTreeMap::new();
        for (number, round) in (1..).zip(&self.rounds) {
            if round.how == PairingMethod::ByHand {
                findings.push(GameFinding::note(
                    "paired-by-hand",
                    vec![round.event],
                    format!("round {number} was paired by hand"),
                ));
            }
            let mut seated = BTreeMap::new();
            for (at, table) in (1..).zip(&round.tables) {
                let (Seating(first, second), place) =
                    (table.seating, format!("round {number}, table {at}"));
                let (who, event) = (
                    self.describe_seating(table.seating, roster),
                    table.scored_by.unwrap_or(table.seated_by),
                );
                for player in table.seating.players() {
                    let message = |other| {
                        format!(
                            "{} plays twice in round {number}, at tables {other} and {at}",
                            roster.name(player)
                        )
                    };
                    findings.extend(
                        seated
                            .insert(player, at)
                            .map(|other| finding("twice-in-round", vec![event], message(other))),
                    );
                }
                let key = second
                    .map_or((first, None), |second| (first.min(second), Some(first.max(second))));
                if let Some(before) = earlier
                    .insert(key, number)
                    .filter(|&before| before != number && !round.elimination)
                {
                    let kind = if second.is_some() { "rematch" } else { "double-bye" };
                    // The draw gives either only when it cannot be avoided, and an official gives an earned bye.
                    let message = format!("{place}: {who}, as in round {before}");
                    findings.push(GameFinding {
                        kind,
                        open: round.how == PairingMethod::Imported,
                        events: vec![event],
                        message,
                    });
                }
                if let Some(slip) = table.slip {
                    let ([a, b], [x, y]) =
                        (slip.scores, self.settings.awards(&slip).map(|award| award.points));
                    let message = |[p, q]: [u8; 2]| {
                        format!(
                            "{place}: {who} ended {a} to {b}, which is worth {x}-{y}, but was scored {p}-{q}"
                        )
                    };
                    findings.extend(
                        slip.claimed
                            .filter(|claimed| *claimed != [x, y] && !round.elimination)
                            .map(|claimed| finding("misscored", vec![event], message(claimed))),
                    );
                }
                findings.extend(table.battle.iter().filter_map(|battle| battle.findings(roster)));
            }
        }
        findings.extend(self.fleets.iter().flat_map(|(&player, (fleet, admission))| {
            admission.findings(&roster.name(player), fleet)
        }));
        findings
    }
}
