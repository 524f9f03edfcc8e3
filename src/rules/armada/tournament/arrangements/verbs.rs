//! The verbs for arrangements, and their parameters.

use crate::rules::{
    Arity::*,
    Param, ValueKind,
    ValueKind::*,
    Verb,
    armada::{game::verbs::PLAYER, tournament::standings::MAX_ROUNDS},
};

const TABLE_NUMBER: ValueKind = Number { min: 1, max: u16::MAX as i64 };

pub(crate) const PLAN: Verb = Verb::new(
    "plan",
    "Say how many Swiss rounds there are to be (officials only)",
    &[SWISS_ROUNDS],
)
.titled(
    "Plan the Swiss rounds",
    "Pairing then keeps clear of rematches in those rounds. You can change it later.",
);
pub(crate) const SWISS_ROUNDS: Param = Param::positional("rounds", "")
    .of(Number { min: 1, max: MAX_ROUNDS as i64 })
    .labelled("Swiss rounds", "");

pub(crate) const CLUB: Verb = Verb::new(
    "club",
    "Note a player's club; clubmates do not meet in round 1 (officials only)",
    &[PLAYER, CLUB_NAME],
)
.titled("Note a player's club", "Clubmates do not meet in round 1.");
pub(crate) const CLUB_NAME: Param = Param::positional("club", "Leave it out for no club")
    .of(FreeText)
    .takes(Words)
    .optional()
    .labelled("Club", "Leave it empty for no club.");

pub(crate) const CHECK_IN: Verb = Verb::new(
    "check-in",
    "Mark who has come; once anyone is checked in, only those are paired (officials only)",
    &[ARRIVALS, UNDO],
)
.titled("Check players in", "Once anyone is checked in, only those are paired.");
pub(crate) const ARRIVALS: Param =
    Param::positional("names", "").takes(List).labelled("Players", "");
pub(crate) const UNDO: Param = Param::switch("undo", "They have not come after all")
    .labelled("They have not come after all", "");

pub(crate) const FIX_TABLE: Verb = Verb::new(
    "fix-table",
    "Keep a player at one table in the Swiss rounds, and move their game there now (officials only)",
    &[PLAYER, FIXED_TABLE, FROM_NEXT_ROUND],
).titled("Give a player a fixed table", "It holds in the Swiss rounds. Opponents stay as they are drawn.");
pub(crate) const FIXED_TABLE: Param =
    Param::positional("number", "The table; leave it out to end that")
        .of(TABLE_NUMBER)
        .optional()
        .labelled("Table", "Leave it empty to let them sit anywhere again.");
pub(crate) const FROM_NEXT_ROUND: Param =
    Param::switch("from-next-round", "Leave this round's tables as they are")
        .labelled("Leave this round's tables as they are", "");

pub(crate) const CLOCK: Verb = Verb::new(
    "clock",
    "Start the round's clock, or set it anew (officials only)",
    &[MINUTES, CLOCK_ROUND, STARTED],
)
.titled("Start the clock", "It shows on the projector and the phones, and decides nothing.");
pub(crate) const MINUTES: Param = Param::positional(
    "minutes",
    "From now; 0 takes the clock away [default: the setting round_minutes]",
)
.of(ValueKind::U16)
.optional()
.labelled("Minutes", "From now. 0 takes the clock away.");
pub(crate) const CLOCK_ROUND: Param =
    Param::flag("round", "N", "As the log shows it: the round").of(ValueKind::U32);
pub(crate) const STARTED: Param =
    Param::flag("started", "SECONDS", "As the log shows it: when it started, since 1970")
        .of(Number { min: i64::MIN, max: i64::MAX });

pub(crate) const EXTRA_TIME: Verb = Verb::new(
    "extra-time",
    "Give one table more minutes (officials only)",
    &[TIMED_TABLE, EXTRA_MINUTES, CLOCK_ROUND],
)
.titled("Give a table extra time", "");
pub(crate) const TIMED_TABLE: Param =
    Param::positional("table", "").of(TABLE_NUMBER).labelled("Table", "");
pub(crate) const EXTRA_MINUTES: Param =
    Param::positional("minutes", "With a minus, they are taken back")
        .of(ValueKind::I16)
        .labelled("Extra minutes", "With a minus, they are taken back.");

pub(crate) const LOT: Verb = Verb::new(
    "lot",
    "As the log shows it: the order of level players in an imported tournament",
    &[LOT_ORDER],
)
.titled("Order the players who are level", "");
pub(crate) const LOT_ORDER: Param =
    Param::flag("player", "NAME", "The next in that order").of(FreeText).takes(Repeated).required();
