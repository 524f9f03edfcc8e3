//! A game's actions as text.

use super::{Battle, Move, Order, Report, UnitId};
use crate::{event::PlayerId, history::Roster, rules::syntax::Words};

/// Without the battle at hand, every unit takes its owner's name.
pub(crate) fn spell(order: &Order, battle: Option<&Battle>, roster: &Roster) -> Words {
    let names = |units: &[UnitId]| unit_names(units, battle, roster);
    let with =
        |verb, units: &[UnitId]| names(units).into_iter().fold(Words::new(verb), Words::word);
    let words = match &order.what {
        Move::Coin { winner } => Words::new("coin").word(roster.name(*winner)),
        Move::Flip(pledge) => Words::new("flip")
            .flag("pledge", pledge.map(|pledge| format!("{}.{}", pledge.nonce, pledge.commitment))),
        Move::Reveal(secret) => Words::new("reveal").flag("secret", secret),
        Move::First { player } => Words::new("first").word(roster.name(*player)),
        Move::Declare => Words::new("declare"),
        Move::Objective(objective) => Words::new("objective").word(&objective.name),
        Move::Obstacle { kind, at } => Words::new("obstacle").word(kind.word()).flag("at", at),
        Move::PlaceToken { at } => Words::new("place-token").flag("at", at),
        Move::Reserve { units } => with("reserve", units),
        Move::Deploy { units, at } => with("deploy", units).flag("at", at),
        Move::Target { opponent } => Words::new("target").word(opponent.name(roster)),
        Move::Reinforce { units, token, at, overlaps } => with("reinforce", units)
            .flag("token", token)
            .flag("at", at)
            .flag("overlaps", names(overlaps)),
        Move::MoveToken { token, to } => Words::new("move-token").word(token).flag("to", to),
        Move::Hold => Words::new("hold"),
        Move::Place { units } => with("place", units),
        Move::Activate { units, overrule } => with("activate", units).switch("overrule", *overrule),
        Move::Pass => Words::new("pass"),
        Move::Command { units } => with("command", units),
        Move::Resolve { card, when, on } => {
            Words::new("resolve").word(card).flag("when", when).flag("on", names(on))
        }
        Move::Destroy { units } => with("destroy", units),
        Move::Cripple { ship, repaired } => {
            with("cripple", std::slice::from_ref(ship)).switch("repaired", *repaired)
        }
        Move::Tokens { player, change } => {
            Words::new("tokens").word(roster.name(*player)).word(change)
        }
        Move::Bonus { player, change } => {
            Words::new("bonus").word(roster.name(*player)).word(change)
        }
        Move::Skip { whole_setup } => Words::new("skip").switch("setup", *whole_setup),
        Move::EndRound => Words::new("end-round"),
        Move::Result(report) => report.spell(Words::new("result"), battle, roster),
        Move::Confirm => Words::new("confirm"),
    };
    words.flag("effect", &order.effect)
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
