//! Each way to break a rule: its code, its wording, and the legal choices.

use super::{Conquest, Side, action::Damage, view::describe_wait};
use crate::{
    error::{Code, Refusal},
    event::PlayerId,
    history::Roster,
    text::{Name, list, quote},
};

#[derive(Debug)]
pub(crate) enum Violation {
    GameOver,
    NotNow,
    NotYourTurn(Side),
    PlayersOnly,
    OfficialsOnly,
    NotEnlisted(PlayerId),
    Unknown(Name),

    AlreadyEnlisted(Side),
    FactionTaken(Side),
    DeckCount(Side),
    WrongFaction { side: Side, deck: Name },
    DeckTaken { side: Side, owner: Side, deck: Name },

    ShopClosed,
    SaidReady(Side),
    MoverIsReady,
    NotReady,
    CardTaken { holder: Side, card: Name },
    CannotAfford { side: Side, item: Name, price: u32 },

    NoLane { from: Name, to: Name },
    Occupied(Name),
    MustMove,
    MustAssault,
    CannotRespawn { side: Side, planet: Name },

    WrongMap(Name),
    DeckNotInPlay { side: Side, deck: Name },
    CardNotHeld { side: Side, card: Name },
    CardNotChosen(Name),
    NotInDuel(Name),
    NamedTwice(Damage),
    TooMuchDamage { hit: Damage, hit_points: u32 },
    StaysDestroyed(Damage),
    EarlySurrender { turns: u32 },
    LoserStands(Side),
    WinnerFell(Side),

    AdjustsMidTurn,
    AdjustsLastDeck,
    AdjustsOntoEnemy(Name),
    NotTheirs(Side, Name),
}

impl Violation {
    /// A table with one row for each refusal, so it is long but flat.
    pub(super) fn explain(self, game: &Conquest, roster: &Roster) -> Refusal {
        let name = |side: Side| game.name(side, roster);
        let label = |hit: &Damage| game.settings.label(&hit.deck, &hit.character);
        let (mover, opponent) = (|| name(game.mover), || name(game.mover.other()));
        let next =
            || format!("{}; `warlog next` prints the legal actions", describe_wait(game, roster));
        let available_decks =
            |side| format!("the choices are {}", list(game.available_decks(side), "and"));
        let (code, message, hint) = match self {
            Self::GameOver => (
                "conquest/game-over",
                format!("the game is over: {}", describe_wait(game, roster)),
                "an official can correct a mistake with `warlog undo`; `warlog init` starts a new game".into(),
            ),
            Self::NotNow => ("conquest/not-now", "that cannot be done at this point of the game".into(), next()),
            Self::NotYourTurn(side) => {
                ("conquest/not-your-turn", format!("it is {}'s turn, not {}'s", mover(), name(side)), next())
            }
            Self::PlayersOnly => return Refusal::new(Code::PlayersOnly,
                "that is a player's action, and no player is named",
                "say whose it is: `--as NAME` after `record`, or `NAME:` at the start of a script's line",
            ),
            Self::OfficialsOnly => (
                "conquest/officials-only",
                "only an official may adjust, and not as a player".into(),
                "record it on the organizer's or a judge's device, without a player's name before it".into(),
            ),
            Self::NotEnlisted(player) => {
                ("conquest/not-enlisted", format!("{} has not enlisted in this game", roster.name(player)), next())
            }
            Self::Unknown(what) => ("conquest/unknown-name", format!("this campaign has no {what}"), next()),

            Self::AlreadyEnlisted(side) => (
                "conquest/already-enlisted",
                format!("{} already leads the {}", name(side), game.seat(side).faction),
                next(),
            ),
            Self::FactionTaken(side) => {
                ("conquest/faction-taken", format!("{} already leads the {}", name(side), game.seat(side).faction), next())
            }
            Self::DeckCount(side) => (
                "conquest/deck-count",
                format!("a player starts with exactly {} different decks", game.settings.starting_decks),
                format!("give --deck once for each; {}", available_decks(side)),
            ),
            Self::WrongFaction { side, deck } => {
                ("conquest/wrong-faction", format!("{deck} is not a deck of the {}", game.seat(side).faction), available_decks(side))
            }
            Self::DeckTaken { side, owner, deck } => {
                ("conquest/deck-taken", format!("{deck} is or was {}'s deck", name(owner)), available_decks(side))
            }

            Self::ShopClosed => (
                "conquest/shop-closed",
                format!("the shop is closed: {} has moved", mover()),
                format!("buy at the start of the next turn; {}", describe_wait(game, roster)),
            ),
            Self::SaidReady(side) => (
                "conquest/shop-closed",
                format!("{} has said ready, and is done buying for this turn", name(side)),
                "buy at the start of the next turn".into(),
            ),
            Self::MoverIsReady => {
                ("conquest/mover-ready", format!("ready is for {}, who is not moving", opponent()), next())
            }
            Self::NotReady => (
                "conquest/not-ready",
                format!("{} may still want to buy", opponent()),
                format!("wait for `warlog record --as {} ready`", quote(&opponent())),
            ),
            Self::CardTaken { holder, card } => (
                "conquest/card-taken",
                format!("{card} is out of the shop: {} holds it", name(holder)),
                format!("for sale: {}", price_list(game, u64::MAX)),
            ),
            Self::CannotAfford { side, item, price } => (
                "conquest/cannot-afford",
                format!("{item} costs {price} credits, and {} has {}", name(side), game.seat(side).credits),
                format!("win battles and hold planets to earn more; cards within reach: {}", price_list(game, game.seat(side).credits)),
            ),

            Self::NoLane { from, to } => {
                ("conquest/no-lane", format!("{}'s fleet cannot reach {to}: no lane joins it to {from}", mover()), ways(game))
            }
            Self::Occupied(planet) => ("conquest/occupied", format!("the enemy fleet is at {planet}"), ways(game)),
            Self::MustMove => ("conquest/must-move", format!("{} must move before ending the turn", mover()), ways(game)),
            Self::MustAssault => (
                "conquest/must-assault",
                format!("{} must attack: the enemy {}", mover(), if game.fleets_meet() { "fleet is here" } else { "controls this planet" }),
                format!("assault on {}; `warlog next` prints the commands", list(game.maps(), "or")),
            ),
            Self::CannotRespawn { side, planet } => (
                "conquest/no-haven",
                match game.owner(&planet) {
                    Some(owner) if owner == side => format!("the enemy fleet is at {planet}"),
                    _ => format!("{} does not control {planet}", name(side)),
                },
                format!("place the fleet on {}", list(game.respawn_planets(side), "or")),
            ),

            Self::WrongMap(map) => (
                "conquest/wrong-map",
                format!("{map} is not {}", if game.fleets_meet() { "a ship map" } else { "one of this planet's maps" }),
                format!("choose {}", list(game.maps(), "or")),
            ),
            Self::DeckNotInPlay { side, deck } => (
                "conquest/deck-not-in-play",
                match game.seat(side).squad(&deck) {
                    Some(_) => format!("the deck {deck} has been destroyed"),
                    None => format!("{deck} is not one of {}'s decks", name(side)),
                },
                format!("choose {}", list(game.seat(side).decks_in_play(), "or")),
            ),
            Self::CardNotHeld { side, card } => (
                "conquest/card-not-held",
                format!("{} does not hold {card}", name(side)),
                format!("leave out --card, or choose one that is held: {}", list(&game.seat(side).cards, "or")),
            ),
            Self::CardNotChosen(card) => {
                let chosen = game.duellists().into_iter().flatten().filter_map(|(_, force, _)| force.card.as_ref());
                let hint = format!("leave it out of --played; the cards chosen: {}", list(chosen, "and"));
                ("conquest/card-not-chosen", format!("{card} was not chosen for this duel"), hint)
            }
            Self::NotInDuel(character) => {
                let decks = game.duellists().into_iter().flatten().map(|(.., squad)| squad);
                let labels = decks.flat_map(|squad| squad.characters.iter().map(|f| game.settings.label(&squad.deck, &f.name)));
                ("conquest/not-in-duel", format!("{character} is not in this duel"), format!("it has {}", list(labels, "and")))
            }
            Self::NamedTwice(hit) => (
                "conquest/named-twice",
                format!("{} is given two amounts of damage", label(&hit)),
                "give each character's total damage once".into(),
            ),
            Self::TooMuchDamage { hit, hit_points } => (
                "conquest/too-much-damage",
                format!("{} has {hit_points} hit points, and cannot take {} damage", label(&hit), hit.total),
                format!("for a destroyed character write --damage {}", quote(&format!("{}={hit_points}", label(&hit)))),
            ),
            Self::StaysDestroyed(hit) => (
                "conquest/stays-destroyed",
                format!("{} was destroyed earlier, and cannot heal", label(&hit)),
                "leave that character out of --damage".into(),
            ),
            Self::EarlySurrender { turns } => (
                "conquest/early-surrender",
                format!("a surrender needs {} turns completed by both players, not {turns}", game.settings.surrender_turns),
                "play on, then report the turns that both completed with --turns".into(),
            ),
            Self::LoserStands(side) => (
                "conquest/loser-stands",
                format!("{} has neither fallen nor surrendered", name(side)),
                format!("add {}, or --surrender --turns N", fatal_damage(game, side)),
            ),
            Self::WinnerFell(side) => (
                "conquest/winner-fell",
                format!("{} cannot be the winner: that side fell, and the other did not", name(side)),
                format!("write --winner {}, or correct --damage", quote(&name(side.other()))),
            ),

            Self::AdjustsMidTurn => (
                "conquest/adjust-mid-turn",
                "only credits can be adjusted once the fleet has moved".into(),
                "adjust the rest at the start of the next turn".into(),
            ),
            Self::AdjustsLastDeck => (
                "conquest/adjust-last-deck",
                "an adjustment may not destroy a player's last deck".into(),
                "leave one character alive, or correct the duel with `warlog rule amend`".into(),
            ),
            Self::AdjustsOntoEnemy(planet) => {
                ("conquest/occupied", format!("the enemy fleet is at {planet}"), "give --fleet another planet".into())
            }
            Self::NotTheirs(side, what) => (
                "conquest/not-theirs",
                format!("{what} is not {}'s", name(side)),
                "`warlog state` shows who holds what".into(),
            ),
        };
        Refusal::new(code, message, hint)
    }
}

fn price_list(game: &Conquest, budget: u64) -> String {
    let cards = game.cards_for_sale().filter(|card| u64::from(card.price) <= budget);
    list(cards.map(|card| format!("{} ({})", card.name, card.price)), "and")
}

fn ways(game: &Conquest) -> String {
    match (&game.seat(game.mover).fleet, game.destinations()) {
        (Some(from), ways) if !ways.is_empty() => {
            format!("from {from} it can move to {}", list(ways, "or"))
        }
        _ => "it has no legal move, so record end-turn".into(),
    }
}

fn fatal_damage(game: &Conquest, side: Side) -> String {
    let decks = game.duellists().into_iter().flatten().filter(|(own, ..)| *own == side);
    let hits = decks
        .flat_map(|(.., squad)| squad.vital_characters().map(move |character| (squad, character)));
    let flags = hits.map(|(squad, f)| {
        format!(
            "--damage {}",
            quote(&format!("{}={}", game.settings.label(&squad.deck, &f.name), f.hit_points))
        )
    });
    flags.collect::<Vec<_>>().join(" ")
}
