//! The tournament's verbs and their parameters.

pub(crate) use super::arrangements::verbs::*;
pub(crate) use crate::rules::armada::game::verbs::{
    BONUS_TOTALS, CONCEDE, CRIPPLED, LOST, PLAYER, REASON, SCORES, TOKEN_TOTALS, WINNER, WIPED,
};
use crate::rules::{
    Arity::*,
    Param, ValueKind,
    ValueKind::*,
    Verb,
    armada::fleet_notation::{ALLOW, CARDS, FILE, LIST, OWNER, TRAITS},
};

/// The verbs that run the tournament. The games at its tables are played with a game's verbs.
pub(crate) const TOURNAMENT: &[Verb] = &[
    PAIR,
    CUT,
    SEAT,
    RESULT,
    CONFIRM,
    FLEET,
    DROP,
    REJOIN,
    DISQUALIFY,
    BYE,
    ADJUST,
    FLAG,
    FINISH,
    PAIR_AGAIN,
    LET_STAND,
    PLAN,
    CHECK_IN,
    CLUB,
    SWAP,
    FIX_TABLE,
    CLOCK,
    EXTRA_TIME,
    OPEN_LISTS,
    CLOSED_FLEET,
    LOT,
];

/// The table that a game's verb is meant for. No verb declares it, and it is written last.
pub(crate) const AT_TABLE: Param = Param::flag("table", "N", "");
/// The words that stand for a table's two players, in the order of the pairing.
pub(crate) const SEAT_WORDS: [&str; 2] = ["left", "right"];
/// The same seats, in words that are not read as the name of a player called Left or Right.
pub(crate) const SEAT_NAMES: [&str; 2] = ["left-seat", "right-seat"];

pub(crate) const PAIR: Verb = Verb::new(
    "pair",
    "Seal what has been played, and begin the next round (the organizer)",
    &[TABLES, BYES, ELIMINATION, IMPORTED],
)
.titled("Pair the next round", "Leave the tables empty to have them drawn.");
pub(crate) const TABLES: Param =
    Param::flag("table", "NAME", "Two players, to pair by hand; the audit shows it")
        .of(FreeText)
        .takes(Pairs)
        .labelled("Tables, to pair by hand", "The audit shows that they were not drawn.");
pub(crate) const BYES: Param =
    Param::flag("bye", "NAME", "A player with a bye, when pairing by hand")
        .of(FreeText)
        .takes(Repeated)
        .labelled("Byes, when pairing by hand", "")
        .rare();
pub(crate) const ELIMINATION: Param =
    Param::switch("elimination", "These tables are a round of the cut")
        .labelled("These tables are a round of the cut", "")
        .rare();
pub(crate) const IMPORTED: Param =
    Param::switch("imported", "As the log shows it: another program paired them");

pub(crate) const CUT: Verb = Verb::new(
    "cut",
    "Seal what has been played, and begin the elimination rounds with so many of the best (the organizer)",
    &[CUT_SIZE],
).titled("Begin the elimination rounds", "");
pub(crate) const CUT_SIZE: Param = Param::positional("size", "").of(ValueKind::U16).labelled(
    "How many players make the cut",
    "Any number. Unless it is 2, 4, 8 or so on, the top seeds have byes.",
);

pub(crate) const PAIR_AGAIN: Verb = Verb::new(
    "pair-again",
    "After a correction, annul the elimination round with the wrong players and all later ones, and pair it again (the organizer)",
    &[BRACKET_ROUND, TABLES, BYES],
)
.titled("Pair the wrong round again", "That round and all later ones are annulled. A game with the same two players keeps its result.");
pub(crate) const LET_STAND: Verb = Verb::new(
    "let-stand",
    "After a correction, accept an elimination round as it was played (officials only)",
    &[BRACKET_ROUND, DUE],
)
.titled("Let the games stand", "They count as they were played, in spite of the correction.");
pub(crate) const BRACKET_ROUND: Param =
    Param::flag("round", "N", "The round [default: the first with the wrong players]")
        .of(ValueKind::U32)
        .labelled("Round", "");
pub(crate) const DUE: Param =
    Param::flag("due", "NAME", "As the log shows it: a player who was due in that round")
        .of(FreeText)
        .takes(Repeated);

pub(crate) const SEAT: Verb = Verb::new(
    "seat",
    "Seat a late arrival in this round: against the player with the bye, or another late arrival",
    &[PLAYER, OPPONENT, WITH_BYE],
)
.titled("Seat a late arrival", "");
pub(crate) const OPPONENT: Param = Param::positional("opponent", "")
    .of(FreeText)
    .optional()
    .labelled("Opponent", "If none is chosen, it is the player who has the bye.");
pub(crate) const WITH_BYE: Param = Param::switch("bye", "Give a bye instead")
    .conflicts_with(OPPONENT)
    .labelled("Give a bye instead", "");

pub(crate) const SWAP: Verb = Verb::new(
    "swap",
    "Give two players each other's seats in this Swiss round; the audit shows it (officials only)",
    &[PLAYER, SWAPPED_WITH],
)
.titled("Swap two players", "Each takes the other's seat in this round. The audit shows it.");
pub(crate) const SWAPPED_WITH: Param =
    Param::positional("other", "").of(FreeText).labelled("The other player", "");

pub(crate) const RESULT: Verb = Verb::new(
    "result",
    "Enter a slip: `result TABLE SCORE SCORE`, `result NAME=SCORE NAME=SCORE`, or the units lost",
    &[
        SLIP,
        LOST,
        CRIPPLED,
        WIPED,
        TOKEN_TOTALS,
        BONUS_TOTALS,
        SCORES,
        CONCEDE,
        WINNER,
        NO_SHOW,
        DOUBLE_LOSS,
        CLAIMED,
    ],
)
.titled("Report the result", "");
pub(crate) const SLIP: Param = Param::positional(
    "slip",
    "The table and its two scores, in the order of the pairing; or NAME=SCORE twice",
)
.takes(List)
.optional()
.labelled("Scores", "");
pub(crate) const NO_SHOW: Param =
    Param::flag("no-show", "NAME", "Who did not come; there are then no scores")
        .of(FreeText)
        .takes(Repeated)
        .labelled("Did not come", "Leave the scores empty.")
        .rare();
pub(crate) const DOUBLE_LOSS: Param =
    Param::switch("double-loss", "Both lose, as when neither came; there are then no scores")
        .labelled("Both lose", "")
        .rare();
pub(crate) const CLAIMED: Param = Param::flag(
    "claimed",
    "N",
    "The tournament points that another program gave, in the order of the pairing",
)
.of(ValueKind::U8)
.takes(Pairs);
pub(crate) const CONFIRM: Verb =
    Verb::new("confirm", "Agree with your opponent's report", &[TABLE])
        .titled("Confirm this report", "");
pub(crate) const TABLE: Param =
    Param::positional("table", "").of(ValueKind::U16).optional().labelled("Table", "");

pub(crate) const FLEET: Verb = Verb::new(
    "fleet",
    "Enter a player's list, which is optional",
    &[FILE, LIST, CARDS, TRAITS, OWNER, ALLOW],
)
.titled("Enter a fleet", "Lists are optional.");
pub(crate) const CLOSED_FLEET: Verb = Verb::new(
    "closed-fleet",
    "As the log shows it: a closed list, which `fleet` makes",
    &[PLAYER, CIPHERTEXT],
)
.titled("Enter a closed list", "");
pub(crate) const CIPHERTEXT: Param = Param::positional("ciphertext", "");
pub(crate) const OPEN_LISTS: Verb = Verb::new(
    "open-lists",
    "Open the closed lists that this device can read; pairing does that by itself",
    &[LIST_KEYS],
)
.titled("Open closed lists", "Every player can then read them.");
pub(crate) const LIST_KEYS: Param =
    Param::flag("key", "WORD", "As the log shows it: a player's name, and their list's key")
        .of(FreeText)
        .takes(Pairs);
pub(crate) const DROP: Verb =
    Verb::new("drop", "Leave the tournament, from the next round on", &[SUBJECT, REASON])
        .titled("Drop from the tournament", "From the next round on.");
pub(crate) const REJOIN: Verb =
    Verb::new("rejoin", "Be paired again, or play although a judge", &[SUBJECT, REASON])
        .titled("Rejoin the tournament", "");
pub(crate) const DISQUALIFY: Verb = Verb::new(
    "disqualify",
    "Remove a player, who then ranks last (officials only)",
    &[SUBJECT, REASON],
)
.titled("Disqualify a player", "They then rank last.");
pub(crate) const SUBJECT: Param =
    Param::positional("name", "The player [default: the one who acts]")
        .of(FreeText)
        .optional()
        .labelled("Player", "");
pub(crate) const BYE: Verb =
    Verb::new("bye", "Give an earned bye (officials only)", &[PLAYER, ROUND])
        .titled("Give an earned bye", "");
pub(crate) const ROUND: Param = Param::flag("round", "N", "The round [default: the next]")
    .of(ValueKind::U32)
    .labelled("Round", "If it is left empty, it is the next round.");

pub(crate) const ADJUST: Verb = Verb::new(
    "adjust",
    "Change a player's totals, as a penalty (officials only)",
    &[SUBJECT, REASON, POINTS, MARGIN],
)
.titled("Apply a penalty", "Give points, margin of victory, or both.");
pub(crate) const POINTS: Param =
    Param::flag("points", "N", "Tournament points to give or, with a minus, take")
        .of(ValueKind::I16)
        .required_unless(MARGIN)
        .labelled("Tournament points to give", "With a minus, they are taken.");
pub(crate) const MARGIN: Param = Param::flag("margin", "N", "Margin of victory to give or take")
    .of(ValueKind::I16)
    .alias("mov")
    .labelled("Margin of victory to give", "With a minus, it is taken.");

pub(crate) const FLAG: Verb = Verb::new(
    "flag",
    "Note a fault in another program's results, for the audit (officials only)",
    &[FAULT, NOTE],
)
.titled("Note a fault in imported results", "");
pub(crate) const FAULT: Param =
    Param::positional("kind", "").of(Choice(&["mismatch", "misscored"])).labelled("Fault", "");
pub(crate) const NOTE: Param = Param::positional("note", "").of(FreeText).labelled("Note", "");
pub(crate) const FINISH: Verb =
    Verb::new("finish", "End the tournament without a cut (officials only)", &[])
        .titled("Finish the tournament", "");
