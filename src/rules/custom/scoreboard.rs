//! The lines that a seal hashes. They are frozen: see `schema/custom.md`.

use super::{
    Custom,
    state::{Balances, BattleStatus, SideId},
};
use crate::event::{Digest, codec};

impl SideId {
    /// A team's name, or the id of the player who is the side.
    fn key(&self) -> String {
        match self {
            Self::Team(name) => name.to_string(),
            Self::Solo(player) => player.to_string(),
        }
    }
}

fn counters(balances: &Balances) -> String {
    let pairs = balances.iter().map(|(counter, balance)| format!("\t{counter}={}", balance.value));
    pairs.collect()
}

fn hash(value: &impl serde::Serialize) -> Digest {
    Digest::of(&[&codec::encode(value)])
}

pub(super) fn lines(campaign: &Custom) -> Vec<String> {
    let mut lines = vec![
        format!("round\t{}", campaign.round),
        format!("rules\t{}", hash(&campaign.definition)),
    ];
    lines.extend(campaign.next_definition.iter().map(|next| format!("next-rules\t{}", hash(next))));
    if let Some(winners) = &campaign.winners {
        lines.push("over".into());
        lines.extend(winners.iter().map(|side| format!("winner\t{}", side.key())));
    }
    for (id, side) in &campaign.sides {
        let status = if side.is_out { "out" } else { "in" };
        lines.push(format!("side\t{}\t{status}{}", id.key(), counters(&side.counters)));
    }
    for (territory, holder) in &campaign.control {
        lines.push(format!("control\t{territory}\t{}", holder.key()));
    }
    for (id, player) in &campaign.players {
        let status = if player.has_left { "left" } else { "in" };
        let side = player.side.key();
        lines.push(format!("player\t{id}\t{side}\t{status}{}", counters(&player.counters)));
        for (name, unit) in player.listed_units() {
            let mut line = format!("unit\t{id}\t{name}\t{}\t{}", unit.hit_points, unit.damage);
            line += &counters(&unit.counters);
            line.extend(unit.conditions.iter().flat_map(|condition| ["\t", &**condition]));
            lines.push(line);
        }
    }
    for battle in campaign.battles.values().filter(|battle| battle.status == BattleStatus::Open) {
        let [attacker, defender] = battle.id.players();
        let territory = battle.id.at.as_deref().unwrap_or_default();
        lines.push(format!("battle\t{attacker}\t{defender}\t{territory}"));
    }
    for (proposer, adjustment) in &campaign.proposals {
        lines.push(format!("proposal\t{proposer}\t{}", hash(adjustment)));
    }
    lines
}
