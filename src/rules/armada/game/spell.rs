//! A game's actions as text.

use super::{Battle, Order, OrderKind, Report, UnitId};
use crate::{event::PlayerId, history::Roster, rules::syntax::Words};

/// Without the battle at hand, every unit takes its owner's name.
pub(crate) fn spell(order: &Order, battle: Option<&Battle>, roster: &Roster) -> Words {
    let names = |units: &[UnitId]| unit_names(units, battle, roster);
    let with =
        |verb, units: &[UnitId]| names(units).into_iter().fold(Words::new(verb), Words::word);
    let words = match &order.kind {
        OrderKind::Coin { winner } => Words::new("coin").word(roster.name(*winner)),
        OrderKind::Flip(pledge) => Words::new("flip")
            .flag("pledge", pledge.map(|pledge| format!("{}.{}", pledge.nonce, pledge.hash))),
        OrderKind::Reveal(secret) => Words::new("reveal").flag("secret", secret),
        OrderKind::First { player } => Words::new("first").word(roster.name(*player)),
        OrderKind::Declare => Words::new("declare"),
        OrderKind::Objective(objective) => Words::new("objective").word(&objective.name),
        OrderKind::Obstacle { kind, at } => Words::new("obstacle").word(kind.word()).flag("at", at),
        OrderKind::PlaceToken { at } => Words::new("place-token").flag("at", at),
        OrderKind::Reserve { units } => with("reserve", units),
        OrderKind::Deploy { units, at } => with("deploy", units).flag("at", at),
        OrderKind::Target { opponent } => Words::new("target").word(opponent.name(roster)),
        OrderKind::Reinforce { units, token, at, overlaps } => with("reinforce", units)
            .flag("token", token)
            .flag("at", at)
            .flag("overlaps", names(overlaps)),
        OrderKind::MoveToken { token, to } => Words::new("move-token").word(token).flag("to", to),
        OrderKind::Hold => Words::new("hold"),
        OrderKind::Place { units } => with("place", units),
        OrderKind::Activate { units, overrule } => {
            with("activate", units).switch("overrule", *overrule)
        }
        OrderKind::Pass => Words::new("pass"),
        OrderKind::Command { units } => with("command", units),
        OrderKind::Resolve { card, when, on } => {
            Words::new("resolve").word(card).flag("when", when).flag("on", names(on))
        }
        OrderKind::Destroy { units } => with("destroy", units),
        OrderKind::Cripple { ship, repaired } => {
            with("cripple", std::slice::from_ref(ship)).switch("repaired", *repaired)
        }
        OrderKind::Tokens { player, change } => {
            Words::new("tokens").word(roster.name(*player)).word(change)
        }
        OrderKind::Bonus { player, change } => {
            Words::new("bonus").word(roster.name(*player)).word(change)
        }
        OrderKind::Skip { whole_setup } => Words::new("skip").switch("setup", *whole_setup),
        OrderKind::EndRound => Words::new("end-round"),
        OrderKind::Result(report) => report.spell(Words::new("result"), battle, roster),
        OrderKind::Confirm => Words::new("confirm"),
    };
    words.flag("effect", &order.card)
}

pub(crate) fn unit_names(
    units: &[UnitId],
    battle: Option<&Battle>,
    roster: &Roster,
) -> Vec<String> {
    let name = |id: &UnitId| match battle.and_then(|battle| Some((battle, battle.find(id)?))) {
        Some((battle, piece)) => battle.unit_name(piece, roster),
        None => format!("{}/{}", id.fleet.name(roster), id.label),
    };
    units.iter().map(name).collect()
}

impl Report {
    pub(crate) fn spell(&self, words: Words, battle: Option<&Battle>, roster: &Roster) -> Words {
        let name = |player: &PlayerId| roster.name(*player);
        let totals = |totals: &[(PlayerId, u16)]| {
            totals
                .iter()
                .map(|(player, total)| format!("{}={total}", name(player)))
                .collect::<Vec<_>>()
        };
        let lost = unit_names(&self.lost, battle, roster);
        lost.iter()
            .fold(words.switch("lost", !lost.is_empty()), Words::word)
            .flag("crippled", unit_names(&self.crippled, battle, roster))
            .flag("wiped", self.wiped.iter().map(name))
            .flag("tokens", totals(&self.tokens))
            .flag("bonus", totals(&self.bonus))
            .flag("score", totals(&self.scores))
            .flag("concede", self.conceded.iter().map(name))
            .flag("winner", self.winner.iter().map(name))
    }
}
