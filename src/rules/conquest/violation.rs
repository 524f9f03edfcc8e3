//! Each way to break a rule, with its code, its message and the legal choices.

use super::{Conquest, Side, action::Damage, present::describe_wait, state::OwnedDeck, verbs::*};
use crate::{
    error::{Field, Hint, Refusal, Suggestion, hint},
    event::PlayerId,
    history::Roster,
    rules::{Param, legal_actions, no_player_named, record_as_official},
    text::{Name, argument, list},
};

/// A broken rule.
#[derive(Debug)]
pub(crate) enum Violation {
    GameOver,
    NotNow,
    NotYourTurn(Side),
    PlayersOnly,
    OfficialsOnly,
    NotEnlisted(PlayerId),
    Unknown(Name),

    UnknownPlayer(PlayerId),
    NewcomerPlays(Side),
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
    TooMuchDamage { damage: Damage, hit_points: u32 },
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
    /// The input that is at fault, if there is a single one.
    fn param(&self) -> Option<Param> {
        use Violation::*;
        Some(match self {
            NewcomerPlays(_) => NEWCOMER,
            FactionTaken(_) => FACTION,
            DeckCount(_) | WrongFaction { .. } | DeckTaken { .. } => STARTING_DECKS,
            DeckNotInPlay { .. } => DECK,
            NoLane { .. } | Occupied(_) | CannotRespawn { .. } => PLANET,
            CannotAfford { .. } => WARE,
            WrongMap(_) => MAP,
            CardNotHeld { .. } => CARD,
            CardNotChosen(_) => PLAYED,
            NotInDuel(_)
            | NamedTwice(_)
            | TooMuchDamage { .. }
            | StaysDestroyed(_)
            | LoserStands(_) => DAMAGE,
            AdjustsLastDeck => SET_DAMAGE,
            EarlySurrender { .. } => TURNS,
            WinnerFell(_) => WINNER,
            AdjustsOntoEnemy(_) => FLEET,
            _ => return None,
        })
    }

    /// Puts the violation into words. This has one arm for each, so it is long but flat.
    pub(super) fn explain(self, game: &Conquest, roster: &Roster) -> Refusal {
        let name = |side: Side| game.name(side, roster);
        let label = |damage: &Damage| game.settings.label(&damage.deck, &damage.character);
        let [mover, opponent] = [game.mover, game.mover.other()].map(name);
        let wait = || describe_wait(game, roster);
        let next = || hint![wait(), "; ", legal_actions()];
        let available_decks =
            |side| format!("the choices are {}", list(game.available_decks(side), "and"));
        let field = self.param().map(Field::from);
        let refusal = match self {
            Self::GameOver => Refusal::new(
                "conquest/game-over",
                format!("the game is over: {}", wait()),
                hint![
                    "an official can correct a mistake with ",
                    Suggestion::Undo,
                    "; ",
                    Suggestion::Start(None),
                    " starts a new game"
                ]
                .on_page(hint!["an official can correct a mistake on ", Suggestion::Undo]),
            ),
            Self::NotNow => Refusal::new(
                "conquest/not-now",
                "that cannot be done at this point of the game",
                next(),
            ),
            Self::NotYourTurn(side) => Refusal::new(
                "conquest/not-your-turn",
                format!("it is {mover}'s turn, not {}'s", name(side)),
                next(),
            ),
            Self::PlayersOnly => no_player_named(),
            Self::UnknownPlayer(player) => roster.unknown_player(player),
            Self::NewcomerPlays(side) => Refusal::new(
                "conquest/newcomer-plays",
                format!("{} plays in this game already", name(side)),
                "choose someone else to take over",
            ),
            Self::OfficialsOnly => Refusal::new(
                "conquest/officials-only",
                "only an official may do that, and not as a player",
                record_as_official(),
            ),
            Self::NotEnlisted(player) => Refusal::new(
                "conquest/not-enlisted",
                format!("{} has not enlisted in this game", roster.name(player)),
                next(),
            ),
            Self::Unknown(what) => Refusal::new(
                "conquest/unknown-name",
                format!("this campaign has no {what}"),
                next(),
            ),

            Self::AlreadyEnlisted(side) => Refusal::new(
                "conquest/already-enlisted",
                format!("{} already leads the {}", name(side), game.seat(side).faction),
                next(),
            ),
            Self::FactionTaken(side) => Refusal::new(
                "conquest/faction-taken",
                format!("{} already leads the {}", name(side), game.seat(side).faction),
                next(),
            ),
            Self::DeckCount(side) => Refusal::new(
                "conquest/deck-count",
                format!(
                    "a player starts with exactly {} different decks",
                    game.settings.starting_decks
                ),
                hint!["give ", STARTING_DECKS, " once for each; ", available_decks(side)]
                    .on_page(hint!["choose that many; ", available_decks(side)]),
            ),
            Self::WrongFaction { side, deck } => Refusal::new(
                "conquest/wrong-faction",
                format!("{deck} is not a deck of the {}", game.seat(side).faction),
                available_decks(side),
            ),
            Self::DeckTaken { side, owner, deck } => Refusal::new(
                "conquest/deck-taken",
                format!("{deck} is or was {}'s deck", name(owner)),
                available_decks(side),
            ),

            Self::ShopClosed => Refusal::new(
                "conquest/shop-closed",
                format!("the shop is closed: {mover} has moved"),
                format!("buy at the start of the next turn; {}", wait()),
            ),
            Self::SaidReady(side) => Refusal::new(
                "conquest/shop-closed",
                format!("{} has said ready, and is done buying for this turn", name(side)),
                "buy at the start of the next turn",
            ),
            Self::MoverIsReady => Refusal::new(
                "conquest/mover-ready",
                format!("ready is for {opponent}, who is not moving"),
                next(),
            )
            .message_on_page(format!(
                "only {opponent}, who is not moving, says that they are ready"
            )),
            Self::NotReady => Refusal::new(
                "conquest/not-ready",
                format!("{opponent} may still want to buy"),
                hint!["wait for ", Suggestion::action_by(&opponent, READY.name, &[])]
                    .on_page(format!("wait until {opponent} has finished buying")),
            ),
            Self::CardTaken { holder, card } => Refusal::new(
                "conquest/card-taken",
                format!("{card} is out of the shop: {} holds it", name(holder)),
                format!("for sale: {}", price_list(game, u64::MAX)),
            ),
            Self::CannotAfford { side, item, price } => Refusal::new(
                "conquest/cannot-afford",
                format!(
                    "{item} costs {price} credits, and {} has {}",
                    name(side),
                    game.seat(side).credits
                ),
                format!(
                    "win battles and hold planets to earn more; cards within reach: {}",
                    price_list(game, game.seat(side).credits)
                ),
            ),

            Self::NoLane { from, to } => Refusal::new(
                "conquest/no-lane",
                format!("{mover}'s fleet cannot reach {to}: no lane joins it to {from}"),
                describe_moves(game),
            ),
            Self::Occupied(planet) => Refusal::new(
                "conquest/occupied",
                format!("the enemy fleet is at {planet}"),
                describe_moves(game),
            ),
            Self::MustMove => Refusal::new(
                "conquest/must-move",
                format!("{mover} must move before ending the turn"),
                describe_moves(game),
            ),
            Self::MustAssault => Refusal::new(
                "conquest/must-assault",
                format!(
                    "{mover} must attack: the enemy {}",
                    if game.fleets_meet() { "fleet is here" } else { "controls this planet" }
                ),
                hint![
                    "assault on ",
                    list(game.maps(), "or"),
                    "; ",
                    Suggestion::ShowNext,
                    " prints the commands"
                ]
                .on_page(hint!["assault on ", list(game.maps(), "or")]),
            ),
            Self::CannotRespawn { side, planet } => Refusal::new(
                "conquest/no-haven",
                match game.owner(&planet) {
                    Some(owner) if owner == side => format!("the enemy fleet is at {planet}"),
                    _ => format!("{} does not control {planet}", name(side)),
                },
                format!("place the fleet on {}", list(game.respawn_planets(side), "or")),
            ),

            Self::WrongMap(map) => Refusal::new(
                "conquest/wrong-map",
                format!(
                    "{map} is not {}",
                    if game.fleets_meet() { "a ship map" } else { "one of this planet's maps" }
                ),
                format!("choose {}", list(game.maps(), "or")),
            ),
            Self::DeckNotInPlay { side, deck } => Refusal::new(
                "conquest/deck-not-in-play",
                match game.seat(side).deck(&deck) {
                    Some(_) => format!("the deck {deck} has been destroyed"),
                    None => format!("{deck} is not one of {}'s decks", name(side)),
                },
                format!("choose {}", list(game.seat(side).decks_in_play(), "or")),
            ),
            Self::CardNotHeld { side, card } => Refusal::new(
                "conquest/card-not-held",
                format!("{} does not hold {card}", name(side)),
                hint![
                    "leave out ",
                    CARD,
                    ", or choose one that is held: ",
                    list(&game.seat(side).cards, "or")
                ],
            ),
            Self::CardNotChosen(card) => {
                let chosen =
                    game.duellists().into_iter().flatten().filter_map(|duellist| duellist.card);
                let hint =
                    hint!["leave it out of ", PLAYED, "; the cards chosen: ", list(chosen, "and")];
                Refusal::new(
                    "conquest/card-not-chosen",
                    format!("{card} was not chosen for this duel"),
                    hint,
                )
            }
            Self::NotInDuel(character) => {
                let decks = game.duellists().into_iter().flatten().map(|duellist| duellist.deck);
                let labels = decks.flat_map(|deck| {
                    deck.characters
                        .iter()
                        .map(|member| game.settings.label(&deck.name, &member.name))
                });
                Refusal::new(
                    "conquest/not-in-duel",
                    format!("{character} is not in this duel"),
                    format!("it has {}", list(labels, "and")),
                )
            }
            Self::NamedTwice(damage) => Refusal::new(
                "conquest/named-twice",
                format!("{} is given two amounts of damage", label(&damage)),
                "give each character's total damage once",
            ),
            Self::TooMuchDamage { damage, hit_points } => Refusal::new(
                "conquest/too-much-damage",
                format!(
                    "{} has {hit_points} hit points, and cannot take {} damage",
                    label(&damage),
                    damage.total
                ),
                hint![
                    "for a destroyed character write ",
                    DAMAGE,
                    " ",
                    argument(&format!("{}={hit_points}", label(&damage)))
                ]
                .on_page(format!("for a destroyed character enter {hit_points}")),
            ),
            Self::StaysDestroyed(damage) => Refusal::new(
                "conquest/stays-destroyed",
                format!("{} was destroyed earlier, and cannot heal", label(&damage)),
                hint!["leave that character out of ", DAMAGE],
            ),
            Self::EarlySurrender { turns } => Refusal::new(
                "conquest/early-surrender",
                format!(
                    "a surrender needs {} turns completed by both players, not {turns}",
                    game.settings.surrender_turns
                ),
                hint!["play on, then report the turns that both completed with ", TURNS]
                    .on_page("play on, and then report how many turns both players completed"),
            ),
            Self::LoserStands(side) => Refusal::new(
                "conquest/loser-stands",
                format!("{} has neither fallen nor surrendered", name(side)),
                hint!["add", fatal_damage(game, side), ", or ", SURRENDER, " ", TURNS, " N"]
                    .on_page(hint![
                        "enter the damage that destroyed ",
                        fatal_names(game, side),
                        ", or say that it was a surrender"
                    ]),
            ),
            Self::WinnerFell(side) => Refusal::new(
                "conquest/winner-fell",
                format!(
                    "{} cannot be the winner: that side fell, and the other did not",
                    name(side)
                ),
                hint![
                    "write ",
                    WINNER,
                    " ",
                    argument(&name(side.other())),
                    ", or correct ",
                    DAMAGE
                ]
                .on_page(format!(
                    "choose {} as the winner, or correct the damage",
                    name(side.other())
                )),
            ),

            Self::AdjustsMidTurn => Refusal::new(
                "conquest/adjust-mid-turn",
                "only credits can be adjusted once the fleet has moved",
                "adjust the rest at the start of the next turn",
            ),
            Self::AdjustsLastDeck => Refusal::new(
                "conquest/adjust-last-deck",
                "an adjustment may not destroy a player's last deck",
                hint!["leave one character alive, or correct the duel with ", Suggestion::amend()]
                    .on_page(hint![
                        "leave one character alive, or correct the duel on ",
                        Suggestion::amend()
                    ]),
            ),
            Self::AdjustsOntoEnemy(planet) => Refusal::new(
                "conquest/occupied",
                format!("the enemy fleet is at {planet}"),
                hint!["give ", FLEET, " another planet"]
                    .on_page("choose another planet for the fleet"),
            ),
            Self::NotTheirs(side, what) => Refusal::new(
                "conquest/not-theirs",
                format!("{what} is not {}'s", name(side)),
                hint![Suggestion::ShowState, " shows who holds what"],
            ),
        };
        Refusal { field, ..refusal }
    }
}

fn price_list(game: &Conquest, budget: u64) -> String {
    let cards = game.cards_for_sale().filter(|card| u64::from(card.price) <= budget);
    list(cards.map(|card| format!("{} ({})", card.name, card.price)), "and")
}

fn describe_moves(game: &Conquest) -> Hint {
    match (&game.seat(game.mover).fleet, game.destinations()) {
        (Some(from), planets) if !planets.is_empty() => {
            format!("from {from} it can move to {}", list(planets, "or")).into()
        }
        _ => hint!["it has no legal move, so ", hint!["record end-turn"].on_page("end the turn")],
    }
}

fn fighting_deck(game: &Conquest, side: Side) -> Option<&OwnedDeck> {
    Some(game.duellists()?.into_iter().find(|duellist| duellist.side == side)?.deck)
}

/// The inputs that would make a side fall, each with a space before it.
fn fatal_damage(game: &Conquest, side: Side) -> Hint {
    let mut inputs = Hint::default();
    let Some(deck) = fighting_deck(game, side) else { return inputs };
    for character in deck.vital_characters() {
        let label = game.settings.label(&deck.name, &character.name);
        let amount = argument(&format!("{label}={}", character.hit_points));
        inputs = hint![inputs, " ", DAMAGE, " ", amount];
    }
    inputs
}

/// The characters whose destruction makes a side fall.
fn fatal_names(game: &Conquest, side: Side) -> String {
    let characters = fighting_deck(game, side).into_iter().flat_map(OwnedDeck::vital_characters);
    list(characters.map(|character| &character.name), "and")
}
