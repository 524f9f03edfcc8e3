//! What an audit of the results points out.

use std::collections::BTreeMap;

use super::{
    ImportFault, PairingMethod, Slip, Tournament,
    bracket::WrongRound,
    verbs::{BRACKET_ROUND, LET_STAND, PAIR_AGAIN},
};
use crate::{
    history::Roster,
    rules::{GameFinding, GameFindingKind as Kind, Verb},
};

impl Tournament {
    pub(super) fn list_findings(&self, roster: &Roster) -> Vec<GameFinding> {
        let mut findings = Vec::new();
        for (&event, (fault, note)) in &self.flags {
            let kind = match fault {
                ImportFault::Mismatch => Kind::Mismatch,
                ImportFault::Misscored => Kind::Misscored,
            };
            findings.push(GameFinding::open(kind, vec![event], note.to_string()));
        }
        let mut last_met = BTreeMap::new();
        for (number, round) in (1..).zip(&self.rounds) {
            if round.how == PairingMethod::ByHand {
                let message = format!("round {number} was paired by hand");
                findings.push(GameFinding::note(Kind::PairedByHand, vec![round.event], message));
            }
            for (event, players) in &round.swaps {
                let [one, other] = players.map(|player| roster.name(player));
                let message = format!("in round {number}, an official swapped {one} and {other}");
                findings.push(GameFinding::note(Kind::PairedByHand, vec![*event], message));
            }
            let mut seated_at = BTreeMap::new();
            for (table_number, table) in (1..).zip(&round.tables) {
                let events = || vec![table.scored_by.unwrap_or(table.seated_by)];
                let who = table.seating.describe(roster);
                let game = format!("round {number}, table {table_number}: {who}");
                for player in table.seating.players() {
                    if let Some(other) = seated_at.insert(player, table_number) {
                        let message = format!(
                            "{} plays twice in round {number}, at tables {other} and {table_number}",
                            roster.name(player)
                        );
                        findings.push(GameFinding::open(Kind::TwiceInRound, events(), message));
                    }
                }
                for &absentee in &table.absentees {
                    let message = format!(
                        "{game}, although {} had left the tournament",
                        roster.name(absentee)
                    );
                    findings.push(GameFinding::note(
                        Kind::DroppedPlayer,
                        vec![table.seated_by],
                        message,
                    ));
                }
                if let Some(before) = last_met.insert(table.seating.sorted(), number)
                    && before != number
                    && !round.elimination
                {
                    findings.push(GameFinding {
                        kind: if table.seating.is_bye() { Kind::DoubleBye } else { Kind::Rematch },
                        // A draw gives either only if it must, and an official gives an earned bye.
                        open: round.how == PairingMethod::Imported,
                        events: events(),
                        message: format!("{game}, as in round {before}"),
                        page_message: None,
                        remedies: Vec::new(),
                    });
                }
                if !round.elimination
                    && let Some(fault) =
                        table.slip.and_then(|slip| self.describe_wrong_points(slip))
                {
                    let message = format!("{game} {fault}");
                    findings.push(GameFinding::open(Kind::Misscored, events(), message));
                }
                findings.extend(table.battle.iter().flat_map(|battle| battle.findings(roster)));
            }
        }
        findings.extend(self.wrong_rounds().map(|wrong| self.wrong_bracket_finding(wrong, roster)));
        findings.extend(self.closed_list_findings(roster));
        for (&player, (fleet, admission)) in &self.fleets {
            findings.extend(admission.findings(&roster.name(player), fleet));
        }
        findings
    }

    pub(super) fn wrong_bracket_finding(&self, wrong: WrongRound, roster: &Roster) -> GameFinding {
        let finding = |consequence| {
            let message = format!("{}. {consequence}", wrong.describe(roster));
            GameFinding::open(Kind::WrongBracket, vec![wrong.round.event], message)
        };
        if !self.enforces_bracket() {
            return finding("Under version 2 of the rules, an official can pair it again");
        }
        let suggest = |verb: Verb| verb.with(BRACKET_ROUND, wrong.number).suggestion(None);
        let again = suggest(PAIR_AGAIN).in_order_to("pair that round again");
        let stand = suggest(LET_STAND).in_order_to("let the games stand as they were played");
        let remedies = (!self.finished).then_some(again).into_iter().chain([stand]).collect();
        GameFinding { remedies, ..finding("There is no champion until an official decides") }
    }

    /// Says how another program's points for a game differ from what it is worth, if they do.
    pub(super) fn describe_wrong_points(&self, slip: Slip) -> Option<String> {
        let [a, b] = slip.scores;
        let [x, y] = self.settings.points(&slip);
        let [p, q] = slip.claimed.filter(|&claimed| claimed != [x, y])?;
        Some(format!("ended {a} to {b}, which is worth {x}-{y}, but was scored {p}-{q}"))
    }
}
