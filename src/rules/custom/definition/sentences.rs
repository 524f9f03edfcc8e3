//! A definition told back in plain sentences.

use super::{
    Amounts, Counter, Criterion, Definition, Outcome, OwnerKind, Reach, Territory, UnitRules,
    Victory,
};
use crate::{
    rules::Chapter,
    text::{Name, count, full_list, with_full_stop},
};

impl Definition {
    /// The rules under their headings. They leave out only the territories' positions.
    pub(in crate::rules::custom) fn chapters(&self) -> Vec<Chapter> {
        let counters = self.counters.iter().map(|(name, counter)| counter.sentence(name));
        let chapters = [
            ("About", Vec::from_iter(self.about.iter().map(ToString::to_string))),
            ("Sides", self.side_sentences()),
            ("Winning", self.victory_sentences()),
            ("Counters", counters.collect()),
            ("Battles", self.battle_sentences()),
            ("Units", self.units.as_ref().map(UnitRules::sentences).unwrap_or_default()),
            ("Territories", self.territory_sentences()),
        ];
        let chapters = chapters.into_iter().filter(|(_, sentences)| !sentences.is_empty());
        let chapter = |(title, sentences): (_, Vec<String>)| Chapter {
            title,
            sentences: sentences.iter().map(|sentence| with_full_stop(sentence)).collect(),
        };
        chapters.map(chapter).collect()
    }

    /// The sentences of these rules that `other` does not have.
    pub(in crate::rules::custom) fn sentences_missing_from(&self, other: &Self) -> Vec<String> {
        let sentences =
            |rules: &Self| rules.chapters().into_iter().flat_map(|chapter| chapter.sentences);
        let known: std::collections::BTreeSet<String> = sentences(other).collect();
        sentences(self).filter(|sentence| !known.contains(sentence)).collect()
    }

    /// What is probably not meant, although it can be played.
    pub(in crate::rules::custom) fn oversight(&self) -> Option<(String, &'static str)> {
        let is_bottomless = |(name, counter): &(&Name, &Counter)| {
            counter.min.is_none() && (counter.spend || self.currency() == Some(name))
        };
        if let Some((name, _)) = self.counters.iter().find(is_bottomless) {
            let message = format!("{name} has no least value, so it can be spent without end");
            return Some((message, "give it a min of 0, unless debts are meant"));
        }
        for victory in &self.victory {
            if let Victory::Counter { counter, reach } = victory
                && let Some(Counter { of: OwnerKind::Side, max: Some(max), .. }) =
                    self.counters.get(counter)
                && max < reach
            {
                let message = format!("{counter} stops at {max}, so no side can reach {reach}");
                return Some((message, "ask for less, or raise the counter's max"));
            }
        }
        let is_adjacent = self.battles.reach == Reach::Adjacent && !self.territories.is_empty();
        if let Some(team) = self.teams.iter().find(|team| is_adjacent && team.holds.is_empty()) {
            let message = format!("{} starts with no territory, so it cannot attack", team.name);
            return Some((message, "give it a home, or allow battles anywhere"));
        }
        if self.rounds > 0 && self.rank_by.is_empty() {
            let message = "nothing ranks the sides, so after the last round they all share the win";
            return Some((message.into(), "say what ranks them"));
        }
        (is_adjacent && !self.has_links()).then(|| {
            let message = "no territories are linked, so nobody can reach one to attack it";
            (message.into(), "link some, or allow battles anywhere")
        })
    }

    fn side_sentences(&self) -> Vec<String> {
        if self.teams.is_empty() {
            let home = if self.territories.is_empty() { "" } else { ", and picks an unheld home" };
            return vec![format!("Each player is a side of their own{home}")];
        }
        let teams = full_list(self.teams.iter().map(|team| &team.name));
        let holdings = self.teams.iter().filter_map(|team| {
            let (home, others) = team.holds.split_first()?;
            let also = if others.is_empty() {
                String::new()
            } else {
                format!(", and also holds {}", full_list(others))
            };
            Some(format!("{} starts from its home, {home}{also}", team.name))
        });
        [format!("The sides are {teams}")].into_iter().chain(holdings).collect()
    }

    fn victory_sentences(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.victory.iter().map(|way| self.way_to_win(way)));
        sentences.push(match self.rounds {
            0 => {
                "There is no last round, and an official may end the campaign with any round".into()
            }
            last => format!("The campaign ends after round {last} at the latest"),
        });
        let criteria = Vec::from_iter(self.rank_by.iter().map(Criterion::name)).join(", then by ");
        sentences.push(if criteria.is_empty() {
            "Nothing ranks the sides, so a win can be shared".into()
        } else {
            format!("Sides are ranked by {criteria}, and a tie that remains is shared")
        });
        sentences
    }

    fn way_to_win(&self, victory: &Victory) -> String {
        let goal = match (victory, self.territories_to_win(victory)) {
            (Victory::Counter { counter, reach }, _) => {
                let is_summed = !self.teams.is_empty()
                    && self.counters.get(counter).is_some_and(|one| one.of == OwnerKind::Player);
                let among = if is_summed { " among its players" } else { "" };
                format!("has {reach} {counter}{among}")
            }
            (_, Some((count, tag))) => {
                let tagged = tag.map(|tag| format!(" that are tagged {tag}")).unwrap_or_default();
                format!("holds {count} of the {} territories{tagged}", self.tagged(tag).count())
            }
            (_, None) => {
                return "A side that does not hold its home at the end of a round is out, \
                    and the last side left wins"
                    .into();
            }
        };
        format!("A side wins if it {goal} at the end of a round")
    }

    fn battle_sentences(&self) -> Vec<String> {
        let has_map = !self.territories.is_empty();
        let mut sentences = vec![String::from(match self.battles.reach {
            _ if !has_map => "A player may challenge anyone of another side",
            Reach::Anywhere => "A player may fight for any territory that their side does not hold",
            Reach::Adjacent => {
                "A player may fight for a territory that is linked to one of their side's"
            }
        })];
        let may_claim = self.battles.claim && has_map;
        if may_claim {
            sentences.push("An unheld territory within reach can be claimed with no battle".into());
        }
        if self.battles.per_round > 0 {
            let most = count(self.battles.per_round as usize, "battle");
            let claims = if may_claim { ", and a claim counts as one" } else { "" };
            sentences.push(format!(
                "A player has at most {most} in a round, attacking or defending{claims}"
            ));
        }
        let mut outcomes = Vec::from_iter(&self.outcomes);
        outcomes.sort_by_key(|outcome| outcome.margin);
        sentences.extend(outcomes.iter().map(|outcome| outcome.sentence(has_map)));
        if self.outcome_for(0).is_none() {
            sentences.push("There are no draws".into());
        }
        sentences
    }

    fn territory_sentences(&self) -> Vec<String> {
        let is_shared = |counter| {
            self.counters.get(counter).is_some_and(|counter| counter.of == OwnerKind::Player)
        };
        let mut yields = self.territories.iter().flat_map(|territory| territory.yields.keys());
        let split = (!self.teams.is_empty() && yields.any(is_shared)).then(|| {
            "What a side's territories yield for players is split evenly among them".to_owned()
        });
        let mut neighbours = vec![Vec::new(); self.territories.len()];
        for [a, b] in self.lanes() {
            neighbours[a].push(self.territories[b].name.clone());
            neighbours[b].push(self.territories[a].name.clone());
        }
        let territories = self.territories.iter().zip(&neighbours);
        split.into_iter().chain(territories.map(|(one, linked)| one.sentence(linked))).collect()
    }
}

/// Such as "30 gold and 2 points".
pub(super) fn amounts_in_words(amounts: &Amounts) -> String {
    full_list(amounts.iter().map(|(counter, amount)| format!("{amount} {counter}")))
}

impl Counter {
    fn sentence(&self, name: &Name) -> String {
        let owner = match self.of {
            OwnerKind::Side => "side",
            OwnerKind::Player => "player",
            OwnerKind::Unit => "unit",
        };
        let mut facts = vec![format!("starts at {}", self.start)];
        facts.extend(self.min.map(|min| format!("never falls below {min}")));
        facts.extend(self.max.map(|max| format!("never rises above {max}")));
        facts.extend(self.spend.then(|| "can be spent".into()));
        format!("Each {owner} has a count of {name}, which {}", full_list(facts))
    }
}

impl Outcome {
    fn sentence(&self, has_map: bool) -> String {
        let gives = |who: &str, amounts: &Amounts| {
            (!amounts.is_empty()).then(|| format!("{who} {}", amounts_in_words(amounts)))
        };
        let effects = [
            gives("the winner gets", &self.winner),
            gives("the loser gets", &self.loser),
            gives("both players get", &self.both),
            (self.takes && has_map).then(|| "the winner's side takes the territory".into()),
        ];
        let effects = Vec::from_iter(effects.into_iter().flatten()).join("; ");
        let effects = if effects.is_empty() { "nobody gets anything" } else { &effects };
        match self.margin {
            0 => format!("With no winner, it is “{}”: {effects}", self.name),
            margin => format!("With a lead of {margin} or more, it is “{}”: {effects}", self.name),
        }
    }
}

impl UnitRules {
    fn sentences(&self) -> Vec<String> {
        let recruiting = match &self.currency {
            Some(currency) => format!("Players recruit units with {currency}"),
            None => "Players recruit units for nothing".into(),
        };
        let repairs = match (self.repair, &self.currency) {
            (None, _) => "Damage lasts from battle to battle, and cannot be repaired".into(),
            (Some(price @ 1..), Some(currency)) => {
                format!("Damage lasts, and repairing a point of it costs {price} {currency}")
            }
            (Some(_), _) => "Damage lasts until it is repaired, which is free".into(),
        };
        let destruction = match &self.returns_with {
            Some(condition) => format!(
                "A destroyed unit comes back at the end of the round as {condition}, \
                 and is gone if it was {condition} already"
            ),
            None => "A unit whose damage reaches its hit points is destroyed for good".into(),
        };
        let healing = (self.heal > 0)
            .then(|| format!("Each unit heals {} damage at the end of a round", self.heal));
        let conditions = (!self.conditions.is_empty())
            .then(|| format!("A unit's possible conditions are {}", full_list(&self.conditions)));
        [recruiting, repairs, destruction].into_iter().chain(healing).chain(conditions).collect()
    }
}

impl Territory {
    pub(in crate::rules::custom) fn yields_in_words(&self) -> Option<String> {
        (!self.yields.is_empty()).then(|| amounts_in_words(&self.yields))
    }

    fn sentence(&self, neighbours: &[Name]) -> String {
        let listed = |what: &str, names: &[Name]| {
            (!names.is_empty()).then(|| format!("{what} {}", full_list(names)))
        };
        let facts = [
            self.region.as_ref().map(|region| format!("lies in {region}")),
            self.yields_in_words().map(|yields| format!("yields {yields} each round")),
            listed("is tagged", &self.tags),
            listed("is linked to", neighbours),
        ];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join("; ");
        let facts = if facts.is_empty() { "is a territory" } else { &facts };
        let note = self.note.as_ref().map(|note| format!(". {note}")).unwrap_or_default();
        format!("{} {facts}{note}", self.name)
    }
}
