//! The places where one part of a definition names another.

use super::{Amounts, Criterion, Definition, Victory};
use crate::text::Name;

/// What a name in a definition can stand for.
#[derive(Clone, Copy)]
pub(in crate::rules::custom) enum NameKind {
    Counter,
    Territory,
    Condition,
    Tag,
}

impl Definition {
    /// Changes every mention of a name of this kind, but not the entry that it names. Where
    /// `renamed` gives `None`, the mention is removed.
    pub(in crate::rules::custom) fn rename_mentions(
        &mut self,
        kind: NameKind,
        renamed: &dyn Fn(&Name) -> Option<Name>,
    ) {
        let rename = |name: &mut Name| renamed(name).map(|new| *name = new).is_some();
        match kind {
            NameKind::Counter => {
                let yields = self.territories.iter_mut().map(|territory| &mut territory.yields);
                let rewards = self.outcomes.iter_mut().flat_map(|outcome| {
                    [&mut outcome.winner, &mut outcome.loser, &mut outcome.both]
                });
                for amounts in yields.chain(rewards) {
                    let entries = amounts.iter();
                    *amounts = entries
                        .filter_map(|(counter, &amount)| Some((renamed(counter)?, amount)))
                        .collect::<Amounts>();
                }
                if let Some(units) = &mut self.units {
                    units.currency = units.currency.as_ref().and_then(renamed);
                }
                self.rank_by.retain_mut(|criterion| match criterion {
                    Criterion::Counter(counter) => rename(counter),
                    Criterion::Territories => true,
                });
                self.victory.retain_mut(|victory| match victory {
                    Victory::Counter { counter, .. } => rename(counter),
                    _ => true,
                });
            }
            NameKind::Territory => {
                let links = self.territories.iter_mut().map(|territory| &mut territory.links);
                for names in links.chain(self.teams.iter_mut().map(|team| &mut team.holds)) {
                    names.retain_mut(rename);
                }
            }
            NameKind::Condition => {
                if let Some(units) = &mut self.units {
                    units.returns_with = units.returns_with.as_ref().and_then(renamed);
                }
            }
            NameKind::Tag => {
                for territory in &mut self.territories {
                    territory.tags.retain_mut(rename);
                }
                self.victory.retain_mut(|victory| match victory {
                    Victory::Territories { tag: Some(tag), .. }
                    | Victory::Percent { tag: Some(tag), .. } => rename(tag),
                    _ => true,
                });
            }
        }
    }
}
