//! Whether a definition can be played. A replay asks this too, so names are compared exactly, and
//! what passes must never change.

use std::collections::BTreeSet;

use super::{
    Amounts, Criterion, Definition, MAX_BYTES, MAX_ENTRIES, MAX_SIDES, MAX_TERRITORIES, OwnerKind,
    Victory,
};
use crate::{
    event::codec,
    rules::{config::Flaw, did_you_mean},
    text::Name,
};

impl Definition {
    pub(in crate::rules::custom) fn check(&self) -> Result<(), Flaw> {
        self.check_sizes()?;
        self.check_counters()?;
        let territories = self.check_territories()?;
        self.check_teams(&territories)?;
        self.check_outcomes()?;
        self.check_units()?;
        for (index, victory) in self.victory.iter().enumerate() {
            self.check_victory(victory).map_err(|flaw| flaw.in_item(index))?;
        }
        self.rank_by.iter().try_for_each(|criterion| match criterion {
            Criterion::Counter(counter) => {
                self.check_is_scored("rank_by", counter).map_err(|flaw| flaw.under(counter))
            }
            Criterion::Territories => Ok(()),
        })
    }

    pub(super) fn check_sizes(&self) -> Result<(), Flaw> {
        for (key, what, count, most) in [
            ("sides", "sides", self.teams.len(), MAX_SIDES),
            ("territories", "territories", self.territories.len(), MAX_TERRITORIES),
            ("counters", "counters", self.counters.len(), MAX_ENTRIES),
            ("outcomes", "outcomes", self.outcomes.len(), MAX_ENTRIES),
            ("units", "conditions", self.conditions().len(), MAX_ENTRIES),
            ("victory", "ways to win", self.victory.len(), MAX_ENTRIES),
            ("rank_by", "things to rank by", self.rank_by.len(), MAX_ENTRIES),
        ] {
            if count > most {
                let message = format!("there are {count} {what}, and the limit is {most}");
                return Err(Flaw::new(key, message, "leave some out"));
            }
        }
        let bytes = codec::encode(self).len();
        if bytes > MAX_BYTES {
            let message = format!("the rules take {bytes} bytes, and the limit is {MAX_BYTES}");
            let hint = "shorten the notes and names, or leave out some links";
            return Err(Flaw::new("territories", message, hint));
        }
        Ok(())
    }

    fn check_counters(&self) -> Result<(), Flaw> {
        for (name, counter) in &self.counters {
            let flaw = |message, hint| Err(Flaw::new("counters", message, hint).under(name));
            if name.contains([':', '=']) || name.eq_ignore_ascii_case(Criterion::TERRITORIES) {
                let hint = "choose a name other than territories, with no colon or equals sign";
                return flaw(format!("a counter cannot be called {name}"), hint);
            }
            let start = counter.start;
            if counter.min.is_some_and(|min| start < min) {
                let message = format!("{name} starts at {start}, which is below its least value");
                return flaw(message, "raise its start, or lower its min");
            }
            if counter.max.is_some_and(|max| start > max) {
                let message =
                    format!("{name} starts at {start}, which is above its greatest value");
                return flaw(message, "lower its start, or raise its max");
            }
        }
        Ok(())
    }

    /// Gives the territories' names.
    fn check_territories(&self) -> Result<BTreeSet<&Name>, Flaw> {
        const KEY: &str = "territories";
        let names = distinct(KEY, self.territory_names())?;
        for territory in &self.territories {
            let name = &territory.name;
            for link in &territory.links {
                let located = |flaw: Flaw| flaw.under(link).under("links").under(name);
                check_is_among(KEY, "territory", link, &names).map_err(located)?;
                if link == name {
                    let message = format!("{name} is linked to itself");
                    return Err(located(Flaw::new(KEY, message, "remove that link")));
                }
            }
            self.check_amounts(KEY, &territory.yields)
                .map_err(|flaw| flaw.under("yields").under(name))?;
        }
        Ok(names)
    }

    fn check_teams(&self, territories: &BTreeSet<&Name>) -> Result<(), Flaw> {
        const KEY: &str = "sides";
        if self.teams.len() == 1 {
            let hint = "add another, or list none to make each player a side";
            return Err(Flaw::new(KEY, "there is only one side", hint));
        }
        distinct(KEY, self.teams.iter().map(|team| &team.name))?;
        let mut held = BTreeSet::new();
        for team in &self.teams {
            for place in &team.holds {
                let located = |flaw: Flaw| flaw.under(place).under("holds").under(&team.name);
                check_is_among(KEY, "territory", place, territories).map_err(located)?;
                if !held.insert(place) {
                    let message = format!("{place} is held twice at the start");
                    return Err(located(Flaw::new(KEY, message, "give it to one side only")));
                }
            }
            if team.holds.is_empty() && self.is_lost_with_the_home() {
                let message = format!("{} has no home, so it would be out at once", team.name);
                let hint = "give it a territory to start with";
                return Err(Flaw::new(KEY, message, hint).under(&team.name));
            }
        }
        Ok(())
    }

    fn check_outcomes(&self) -> Result<(), Flaw> {
        const KEY: &str = "outcomes";
        distinct(KEY, self.outcomes.iter().map(|outcome| &outcome.name))?;
        let mut margins = BTreeSet::new();
        for outcome in &self.outcomes {
            let name = &outcome.name;
            let flaw = |message, hint| Err(Flaw::new(KEY, message, hint).under(name));
            if !margins.insert(outcome.margin) {
                let message = format!("{name} has the same margin as another outcome");
                return flaw(message, "give each a margin of its own");
            }
            let has_winner =
                outcome.takes || !outcome.winner.is_empty() || !outcome.loser.is_empty();
            if outcome.margin == 0 && has_winner {
                let message = format!("{name} has margin 0, so it is the draw and has no winner");
                return flaw(message, "let it give only to both players, or make its margin 1");
            }
            for (who, amounts) in
                [("winner", &outcome.winner), ("loser", &outcome.loser), ("both", &outcome.both)]
            {
                self.check_amounts(KEY, amounts).map_err(|flaw| flaw.under(who).under(name))?;
            }
        }
        if self.narrowest_win().is_none() {
            return Err(Flaw::new(KEY, "no battle could be won", "add an outcome with margin 1"));
        }
        Ok(())
    }

    fn check_units(&self) -> Result<(), Flaw> {
        const KEY: &str = "units";
        let Some(units) = &self.units else { return Ok(()) };
        let conditions =
            distinct(KEY, &units.conditions).map_err(|flaw| flaw.under("conditions"))?;
        if let Some(condition) = conditions.iter().find(|condition| condition.contains('=')) {
            let message = format!("a condition cannot be called {condition}");
            return Err(Flaw::new(KEY, message, "leave out the equals sign").under("conditions"));
        }
        if let Some(condition) = &units.returns_with {
            check_is_among(KEY, "condition", condition, &conditions)
                .map_err(|flaw| flaw.under("returns_with"))?;
        }
        match &units.currency {
            Some(counter) => {
                self.check_is_scored(KEY, counter).map_err(|flaw| flaw.under("currency"))
            }
            None if units.repair.is_some_and(|price| price > 0) => {
                let message = "repairs have a price, but nothing pays for them";
                let hint = "choose the currency, or make the price 0";
                Err(Flaw::new(KEY, message, hint).under("repair"))
            }
            None => Ok(()),
        }
    }

    fn check_victory(&self, victory: &Victory) -> Result<(), Flaw> {
        const KEY: &str = "victory";
        if let Victory::Counter { counter, .. } = victory {
            return self.check_is_scored(KEY, counter);
        }
        if self.territories.is_empty() {
            let message = "a way to win needs territories, and there are none";
            return Err(Flaw::new(KEY, message, "add territories, or remove that way to win"));
        }
        let Some((count, tag)) = self.territories_to_win(victory) else { return Ok(()) };
        if let Some(tag) = tag {
            check_is_among(KEY, "tag", tag, &self.tags())?;
        }
        let all = self.tagged(tag).count();
        if !(1..=all).contains(&count) {
            let message = format!("a way to win asks for {count} of {all} territories");
            return Err(Flaw::new(KEY, message, format!("ask for 1 to {all} of them")));
        }
        Ok(())
    }

    fn check_amounts(&self, key: &'static str, amounts: &Amounts) -> Result<(), Flaw> {
        amounts.keys().try_for_each(|counter| {
            self.check_is_scored(key, counter).map_err(|flaw| flaw.under(counter))
        })
    }

    fn check_is_scored(&self, key: &'static str, counter: &Name) -> Result<(), Flaw> {
        check_is_among(key, "counter", counter, &self.counters.keys().collect())?;
        if self.counters[counter].of == OwnerKind::Unit {
            let message = format!("{counter} is a counter of each unit, so it cannot be used here");
            return Err(Flaw::new(key, message, "use a counter of a side or a player"));
        }
        Ok(())
    }
}

fn check_is_among(
    key: &'static str,
    kind: &str,
    name: &Name,
    known: &BTreeSet<&Name>,
) -> Result<(), Flaw> {
    if known.contains(name) {
        return Ok(());
    }
    let hint = if known.is_empty() {
        format!("add that {kind}, or leave the name out")
    } else {
        did_you_mean(kind, name, known).to_string()
    };
    Err(Flaw::new(key, format!("there is no {kind} called \"{name}\""), hint))
}

/// Gives the names as a set, unless one occurs twice.
fn distinct<'a>(
    key: &'static str,
    names: impl IntoIterator<Item = &'a Name>,
) -> Result<BTreeSet<&'a Name>, Flaw> {
    let mut seen = BTreeSet::new();
    match names.into_iter().find(|&name| !seen.insert(name)) {
        Some(name) => Err(used_twice(key, name)),
        None => Ok(seen),
    }
}

pub(super) fn used_twice(key: &'static str, name: &Name) -> Flaw {
    Flaw::new(key, format!("the name {name} is used twice"), "rename one of them").under(name)
}
