//! A card's facts given by hand, `NAME=word,word`, and written back in that form.

use super::{
    Catalogue, Category, Faction, MAX_UNIQUE_NAMES, Size,
    catalogue::respell,
    entry::{CardFacts, CardType, CatalogueEntry, slot_named},
    identify::PrintedName,
};
use crate::{
    error::Refusal,
    text::{Name, plain},
};

const HINT: &str = "write NAME=WORDS, such as \"Mystery Ship=ship,medium,flotilla\", \
    \"Someone=commander,unique\", \"Somebody=squadron,ace,unique\" or \"New Plan=assault,15\"";

/// One fact about a card, given by hand.
enum Trait {
    CardType(CardType),
    Size(Size),
    Flotilla,
    Ace,
    Slot(Name),
    Category(Category),
    Faction(Faction),
    /// A unique name. `None` stands for the card's own name.
    Unique(Option<Name>),
    Points(u16),
    /// `as:NAME` or `unknown`. The other words are then all of the card's facts.
    KnownAs(Option<Name>),
}

impl Trait {
    fn read(word: &str, catalogue: &Catalogue) -> Option<Self> {
        if let Some((key, value)) = word.split_once(':') {
            let value = Name::typed(&unescape(value)).ok()?;
            return match &*key.to_lowercase() {
                "as" => Some(Self::KnownAs(Some(value))),
                "unique" => Some(Self::Unique(Some(value))),
                "slot" => slot_named(&value).map(Self::Slot),
                _ => None,
            };
        }
        let is_slot = |slot: &Name| {
            catalogue.entries.iter().any(|entry| entry.facts.slot.as_ref() == Some(slot))
        };
        match &*word.to_lowercase() {
            "flotilla" => Some(Self::Flotilla),
            "ace" => Some(Self::Ace),
            "unique" => Some(Self::Unique(None)),
            "unknown" => Some(Self::KnownAs(None)),
            _ => (CardType::from_word(word).map(Self::CardType))
                .or_else(|| Size::from_word(word).map(Self::Size))
                .or_else(|| Category::from_word(word).map(Self::Category))
                .or_else(|| Faction::from_word(word).map(Self::Faction))
                .or_else(|| word.parse().ok().map(Self::Points))
                .or_else(|| slot_named(word).filter(is_slot).map(Self::Slot)),
        }
    }

    /// The only type of card that can have it.
    fn card_type(&self) -> Option<CardType> {
        match self {
            Self::CardType(card_type) => Some(*card_type),
            Self::Size(_) | Self::Flotilla => Some(CardType::Ship),
            Self::Ace => Some(CardType::Squadron),
            Self::Slot(_) => Some(CardType::Upgrade),
            Self::Category(_) => Some(CardType::Objective),
            _ => None,
        }
    }
}

pub(super) fn read(typed: &str, catalogue: &Catalogue) -> Result<CatalogueEntry, Refusal> {
    let refuse = |what: String| {
        let typed: String = plain(typed).chars().take(100).collect();
        Refusal::new("fleet/bad-trait", format!("\"{typed}\" {what}"), HINT)
    };
    let (name, words) = typed.rsplit_once('=').ok_or_else(|| refuse("gives no traits".into()))?;
    let name = Name::typed(name)?;
    let mut traits = Vec::new();
    for word in words.split(',').map(str::trim).filter(|word| !word.is_empty()) {
        let unknown = || refuse(format!("holds \"{}\", which is no trait", plain(word)));
        traits.push(Trait::read(word, catalogue).ok_or_else(unknown)?);
    }
    let mut card_types: Vec<CardType> = traits.iter().filter_map(Trait::card_type).collect();
    card_types.dedup();
    let [card_type] = card_types[..] else {
        return Err(refuse("must describe one ship, squadron, upgrade or objective".into()));
    };
    let is_complete = traits.iter().any(|given| matches!(given, Trait::KnownAs(_)));
    let mut entry = CatalogueEntry::new(card_type, name);
    if let Some(known) = known(&entry, &traits, catalogue).filter(|_| !is_complete) {
        entry.facts = known.facts.clone();
        entry.points = known.points.filter(|_| card_type == CardType::Objective);
    }
    if traits.iter().any(|given| matches!(given, Trait::Faction(_))) {
        entry.facts.factions.clear();
    }
    for given in traits {
        let facts = &mut entry.facts;
        match given {
            Trait::CardType(_) => {}
            Trait::Size(size) => facts.size = Some(size),
            Trait::Flotilla => facts.flotilla = true,
            Trait::Ace => facts.ace = true,
            Trait::Slot(slot) => facts.slot = Some(slot),
            Trait::Category(category) => facts.category = Some(category),
            Trait::Faction(faction) => facts.factions.push(faction),
            Trait::Points(points) => entry.points = Some(points),
            Trait::KnownAs(name) => facts.known_as = name,
            Trait::Unique(name) => {
                let card_name = facts.known_as.as_ref().unwrap_or(&entry.name);
                let mut name = name.unwrap_or_else(|| card_name.clone());
                if !is_complete {
                    respell(&mut name, &catalogue.entries);
                }
                if !facts.unique.contains(&name) {
                    facts.unique.push(name);
                }
            }
        }
    }
    entry.facts.factions.sort();
    entry.facts.factions.dedup();
    if entry.facts.unique.len() > MAX_UNIQUE_NAMES {
        return Err(refuse(format!("has over {MAX_UNIQUE_NAMES} unique names")));
    }
    Ok(entry)
}

/// The one card that the traits single out: `Darth Vader=officer` stays Imperial and unique.
fn known<'a>(
    entry: &CatalogueEntry,
    traits: &[Trait],
    catalogue: &'a Catalogue,
) -> Option<&'a CatalogueEntry> {
    let mut found = PrintedName::of(&entry.name).candidates(catalogue, entry.card_type, None);
    found.retain(|known| {
        traits.iter().all(|given| match given {
            Trait::Slot(slot) => known.facts.slot.as_ref() == Some(slot),
            Trait::Faction(faction) => known.serves(*faction),
            _ => true,
        })
    });
    found.pop().filter(|last| found.iter().all(|other| other.facts == last.facts))
}

/// The traits that give a card exactly these facts, whatever the catalogue holds.
pub(super) fn write(
    name: &Name,
    card_type: CardType,
    facts: &CardFacts,
    points: Option<u16>,
) -> String {
    let mut words = vec![card_type.word().to_owned()];
    words.extend(facts.size.map(|size| size.word().into()));
    words.extend(facts.flotilla.then(|| "flotilla".into()));
    words.extend(facts.ace.then(|| "ace".into()));
    words.extend(facts.slot.iter().map(|slot| format!("slot:{}", escape(slot))));
    words.extend(facts.category.map(|category| category.word().into()));
    words.extend(facts.factions.iter().map(|faction| faction.word().into()));
    words.extend(facts.unique.iter().map(|unique| format!("unique:{}", escape(unique))));
    words.extend(points.map(|points| points.to_string()));
    words.push(
        facts.known_as.as_ref().map_or("unknown".into(), |name| format!("as:{}", escape(name))),
    );
    format!("{name}={}", words.join(","))
}

fn escape(name: &str) -> String {
    name.replace('%', "%25").replace(',', "%2C").replace('=', "%3D")
}

fn unescape(word: &str) -> String {
    word.replace("%3D", "=").replace("%2C", ",").replace("%25", "%")
}
