//! The game's verbs and their parameters.

use crate::rules::{Arity::*, Param, ValueKind, ValueKind::*, Verb};

pub(super) const ALL: &[Verb] =
    &[ENLIST, FIRST, BUY, READY, MOVE, END_TURN, ASSAULT, DEFEND, RESULT, CONFIRM, RESPAWN, ADJUST];

pub(super) const ENLIST: Verb =
    Verb::new("enlist", "Choose a faction and its starting decks", &[FACTION, STARTING_DECKS]);
pub(super) const FACTION: Param =
    Param::positional("faction", "rebels or empire, unless the galaxy names others");
pub(super) const STARTING_DECKS: Param =
    Param::flag("deck", "DECK", "A starting deck; give it once for each")
        .takes(Repeated)
        .required();

pub(super) const FIRST: Verb = Verb::new(
    "first",
    "Say who won the roll to move first (an official, or both players)",
    &[FIRST_PLAYER],
);
pub(super) const FIRST_PLAYER: Param = Param::positional("name", "").of(FreeText).takes(Words);

pub(super) const BUY: Verb =
    Verb::new("buy", "Buy a bonus card or a deck, before the mover has moved", &[WARE_KIND, WARE]);
pub(super) const WARE_KIND: Param = Param::positional("kind", "").of(Choice(&["card", "deck"]));
pub(super) const WARE: Param = Param::positional("name", "").takes(Words);

pub(super) const READY: Verb =
    Verb::new("ready", "Tell the mover that you have finished buying", &[]);
pub(super) const MOVE: Verb = Verb::new("move", "Move your fleet along a lane", &[PLANET]);
pub(super) const PLANET: Param = Param::positional("planet", "").takes(Words);
pub(super) const END_TURN: Verb = Verb::new("end-turn", "End the turn without an assault", &[]);

pub(super) const ASSAULT: Verb = Verb::new(
    "assault",
    "Attack the planet, or the enemy fleet, where your fleet is",
    &[MAP, DECK, CARD],
);
pub(super) const DEFEND: Verb = Verb::new("defend", "Answer an assault", &[DECK, CARD]);
pub(super) const MAP: Param =
    Param::flag("map", "MAP", "One of the planet's maps, or a ship map for a space battle")
        .required();
pub(super) const DECK: Param = Param::flag("deck", "DECK", "The deck that fights").required();
pub(super) const CARD: Param = Param::flag("card", "CARD", "A bonus card that you hold");

pub(super) const RESULT: Verb =
    Verb::new("result", "Report how the duel ended", &[WINNER, SURRENDER, TURNS, PLAYED, DAMAGE]);
pub(super) const WINNER: Param =
    Param::flag("winner", "NAME", "The player who won").of(FreeText).required();
pub(super) const SURRENDER: Param =
    Param::switch("surrender", "The loser surrendered").requires(TURNS);
pub(super) const TURNS: Param =
    Param::flag("turns", "N", "How many turns both players completed").of(ValueKind::U32);
pub(super) const PLAYED: Param =
    Param::flag("played", "CARD", "A chosen bonus card that was played").takes(Repeated);
pub(super) const DAMAGE: Param = Param::flag(
    "damage",
    "CHARACTER=N",
    "A character's total damage at the end, earlier duels included",
)
.of(Amount)
.takes(Repeated);

pub(super) const CONFIRM: Verb = Verb::new("confirm", "Agree with the other player's report", &[]);
pub(super) const RESPAWN: Verb =
    Verb::new("respawn", "Place your destroyed fleet on one of your planets", &[PLANET]);

pub(super) const ADJUST: Verb = Verb::new(
    "adjust",
    "Apply a penalty or house rule (officials only)",
    &[PLAYER, CREDITS, SET_DAMAGE, CONTROL, RELEASE, FLEET, GIVE_CARD, TAKE_CARD, REASON],
)
.at_least_one_of(&[CREDITS, SET_DAMAGE, CONTROL, RELEASE, FLEET, GIVE_CARD, TAKE_CARD]);
pub(super) const PLAYER: Param = Param::positional("name", "The player to adjust").of(FreeText);
pub(super) const CREDITS: Param =
    Param::flag("credits", "N", "Credits to give or, with a minus, take").of(ValueKind::I32);
pub(super) const SET_DAMAGE: Param =
    Param::flag("damage", "CHARACTER=N", "Set a character's total damage")
        .of(Amount)
        .takes(Repeated);
pub(super) const CONTROL: Param =
    Param::flag("control", "PLANET", "Give the player a planet").takes(Repeated);
pub(super) const RELEASE: Param =
    Param::flag("release", "PLANET", "Take the player's token off a planet").takes(Repeated);
pub(super) const FLEET: Param =
    Param::flag("fleet", "PLANET", "Put the player's fleet on a planet");
pub(super) const GIVE_CARD: Param =
    Param::flag("give-card", "CARD", "Give the player a bonus card from the shop").takes(Repeated);
pub(super) const TAKE_CARD: Param =
    Param::flag("take-card", "CARD", "Return the player's bonus card to the shop").takes(Repeated);
pub(super) const REASON: Param = Param::flag("reason", "TEXT", "Why, for the log").of(FreeText);
