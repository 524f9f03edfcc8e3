//! The start, the end of a round, and victory.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Custom, Decision, Definition, Effect, Violation,
    action::UnitId,
    definition::{Criterion, OwnerKind, Victory},
    state::{Account, Owner, SideId},
};
use crate::{event::PlayerId, text::Name};

/// A campaign, and the effects that have been made on it so far.
struct RoundEnd {
    campaign: Custom,
    effects: Vec<Effect>,
}

impl RoundEnd {
    fn then(&mut self, stage: impl FnOnce(&Custom) -> Vec<Effect>) {
        for effect in stage(&self.campaign) {
            self.campaign.make(&effect);
            self.effects.push(effect);
        }
    }
}

impl Custom {
    pub(super) fn check_has_started(&self) -> Result<(), Violation> {
        if self.round == 0 { Err(Violation::NotStarted) } else { Ok(()) }
    }

    pub(super) fn begin(&self) -> Decision {
        if self.round > 0 { Err(Violation::Started) } else { Ok(vec![Effect::RoundBegun]) }
    }

    pub(super) fn end_round(&self, is_last: bool) -> Decision {
        self.check_has_started()?;
        let mut end = RoundEnd { campaign: self.clone(), effects: Vec::new() };
        end.then(Self::yields);
        // No later stage depends on the units, and making these effects would copy all of them.
        end.effects.extend(self.recovery());
        end.then(Self::eliminations);
        // New rules that put the last round later keep the campaign going.
        let mut definitions = [&self.definition].into_iter().chain(&self.next_definition);
        let is_last = is_last || definitions.all(|rules| (1..=self.round).contains(&rules.rounds));
        let winners = end.campaign.winners(&self.contenders(), is_last);
        end.then(|campaign| campaign.battles_left_open(winners.is_some()));
        end.effects.push(winners.map_or(Effect::RoundBegun, |winners| Effect::Ended { winners }));
        Ok(end.effects)
    }

    /// No team can be dropped, and a campaign cannot switch between teams and solo sides.
    pub(super) fn define(&self, definition: &Arc<Definition>) -> Decision {
        definition.check().map_err(|_| Violation::BadDefinition)?;
        let is_kept = |name: &Name| definition.teams.iter().any(|team| team.name == *name);
        if self.has_teams() == definition.teams.is_empty()
            || !self.definition.teams.iter().all(|team| is_kept(&team.name))
        {
            return Err(Violation::SidesChanged);
        }
        if definition == self.latest_definition() {
            return Err(Violation::NoChange);
        }
        Ok(vec![Effect::Defined(definition.clone())])
    }

    fn yields(&self) -> Vec<Effect> {
        let mut totals: BTreeMap<(&SideId, &Name), i64> = BTreeMap::new();
        for territory in &self.definition.territories {
            let Some(holder) = self.control.get(&territory.name) else { continue };
            for (counter, &amount) in &territory.yields {
                *totals.entry((holder, counter)).or_default() += i64::from(amount);
            }
        }
        let members = self.members();
        let mut effects = Vec::new();
        for ((side, counter), total) in totals {
            let owners = self.owners_of(counter, side, members.get(side));
            let count = owners.len() as i64;
            for (index, owner) in (0..).zip(owners) {
                let extra = if index < (total % count).abs() { total.signum() } else { 0 };
                let account = Account { owner, counter: counter.clone() };
                effects.push(Effect::Added { account, amount: total / count + extra });
            }
        }
        effects
    }

    /// Who in a side has the counter: the side itself, or each of its `members`.
    fn owners_of(
        &self,
        counter: &Name,
        side: &SideId,
        members: Option<&Vec<PlayerId>>,
    ) -> Vec<Owner> {
        match self.counter(counter).map(|counter| counter.of) {
            Ok(OwnerKind::Player) => {
                members.into_iter().flatten().copied().map(Owner::Player).collect()
            }
            _ => vec![Owner::Side(side.clone())],
        }
    }

    fn recovery(&self) -> Vec<Effect> {
        let comebacks = self.players.iter().flat_map(|(&owner, player)| {
            player.units.iter().filter_map(move |(name, unit)| {
                let condition = self.comeback(unit)?.clone();
                Some(Effect::CameBack { unit: UnitId { owner, name: name.clone() }, condition })
            })
        });
        comebacks.chain([Effect::Rested]).collect()
    }

    fn eliminations(&self) -> Vec<Effect> {
        let homeless = self.sides.iter().filter(|&(id, side)| {
            let has_home =
                side.home.as_ref().is_some_and(|home| self.control.get(home) == Some(id));
            self.definition.is_lost_with_the_home() && !side.is_out && !has_home
        });
        homeless.map(|(id, _)| Effect::Out(id.clone())).collect()
    }

    /// A battle is carried over, unless the campaign ends, a player is out, or its territory goes.
    fn battles_left_open(&self, is_over: bool) -> Vec<Effect> {
        let next = self.latest_definition();
        let fates = self.open_battles().map(|battle| {
            let id = &battle.id;
            let can_go_on = id.players().iter().all(|&player| self.playing(player).is_ok())
                && id.at.as_ref().is_none_or(|territory| next.territory(territory).is_some());
            if can_go_on && !is_over {
                Effect::CarriedOver(id.clone())
            } else {
                battle.called_off()
            }
        });
        fates.collect()
    }

    /// The sides that can still win: they have a player, and are not out.
    pub(super) fn contenders(&self) -> Vec<SideId> {
        self.members().into_keys().filter(|side| !self.is_out(side)).cloned().collect()
    }

    /// It is `None` if the campaign goes on. `before` are the contenders before this round's end,
    /// who are ranked if they have all lost their homes at once.
    fn winners(&self, before: &[SideId], is_last: bool) -> Option<Vec<SideId>> {
        let contenders = self.contenders();
        let standings = self.standings();
        let has_won = |side: &&SideId| {
            self.definition.victory.iter().any(|victory| match victory {
                Victory::LastHome => {
                    self.sides.len() > 1
                        && self.sides.values().filter(|side| !side.is_out).count() == 1
                }
                _ => standings.progress(side, victory).is_some_and(|[has, needs]| has >= needs),
            })
        };
        let mut candidates = Vec::from_iter(contenders.iter().filter(has_won));
        if contenders.is_empty() && !before.is_empty() {
            candidates.extend(before);
        } else if candidates.is_empty() && is_last {
            candidates.extend(&contenders);
        } else if candidates.is_empty() {
            return None;
        }
        let best = candidates.iter().map(|side| standings.rank(side)).max();
        let winners = candidates.into_iter().filter(|side| Some(standings.rank(side)) == best);
        Some(winners.cloned().collect())
    }

    pub(super) fn standings(&self) -> Standings<'_> {
        Standings { campaign: self, members: self.members() }
    }
}

/// How well each side is doing.
pub(super) struct Standings<'a> {
    campaign: &'a Custom,
    pub(super) members: BTreeMap<&'a SideId, Vec<PlayerId>>,
}

impl Standings<'_> {
    /// A counter of players is summed over the side's players.
    pub(super) fn score(&self, side: &SideId, criterion: &Criterion) -> i64 {
        let Criterion::Counter(counter) = criterion else {
            return self.campaign.holdings(side).count() as i64;
        };
        let owners = self.campaign.owners_of(counter, side, self.members.get(side));
        let value = |owner| self.campaign.value(&Account { owner, counter: counter.clone() });
        owners.into_iter().map(value).fold(0, i64::saturating_add)
    }

    /// The side with the greater list is ahead.
    pub(super) fn rank(&self, side: &SideId) -> Vec<i64> {
        let criteria = self.campaign.definition.rank_by.iter();
        criteria.map(|criterion| self.score(side, criterion)).collect()
    }

    /// What the side has of a way to win, and what it needs.
    fn progress(&self, side: &SideId, victory: &Victory) -> Option<[i64; 2]> {
        let Custom { definition, control, .. } = self.campaign;
        if let Victory::Counter { counter, reach } = victory {
            return Some([self.score(side, &Criterion::Counter(counter.clone())), (*reach).into()]);
        }
        let (needed, tag) = definition.territories_to_win(victory)?;
        let held = definition.tagged(tag).filter(|place| control.get(&place.name) == Some(side));
        Some([held.count() as i64, needed as i64])
    }
}
