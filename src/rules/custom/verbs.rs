//! The game's verbs and their parameters.

pub(super) use crate::rules::succession::{LEAVER, NEWCOMER};
use crate::rules::{Arity::*, Param, ValueKind, ValueKind::*, Verb, succession};

pub(super) const ALL: &[Verb] = &[
    ENLIST, START, RESULT, CONFIRM, ACCEPT, REJECT, CHALLENGE, CLAIM, DECLINE, WITHDRAW, END_ROUND,
    RECRUIT, REPAIR, RETIRE, SPEND, GIVE, NOTE, PROPOSE, ADJUST, DEFINE, LEAVE, REPLACE,
];

const POSITIVE: ValueKind = Number { min: 1, max: u32::MAX as i64 };

pub(super) const ENLIST: Verb =
    Verb::new("enlist", "Join the campaign, at any time", &[SIDE, HOME])
        .titled("Join the campaign", "");
pub(super) const SIDE: Param = Param::positional("side", "The team, if the campaign has teams")
    .optional()
    .takes(Words)
    .labelled("Side", "");
pub(super) const HOME: Param =
    Param::flag("home", "PLACE", "An unheld territory, if each player is a side")
        .labelled("Home", "Choose an unheld territory.");
pub(super) const LEAVE: Verb =
    Verb::new("leave", "Leave the campaign; your open battles are called off", &[WHO_LEAVES])
        .titled(
            "Leave the campaign",
            "Open battles are called off. Counters and units are kept, for a return.",
        );
pub(super) const WHO_LEAVES: Param =
    Param::positional("name", "The player, if an official records it")
        .of(FreeText)
        .optional()
        .defaults_to_actor()
        .labelled("Who leaves", "");
pub(super) const REPLACE: Verb =
    succession::REPLACE.about("Let someone else take over all that a player has (officials only)");

pub(super) const START: Verb =
    Verb::new("start", "Begin round 1 (officials only)", &[]).titled("Start the campaign", "");
pub(super) const END_ROUND: Verb =
    Verb::new("end-round", "Pay the yields, heal, and check for victory (officials only)", &[LAST])
        .titled("End the round", "Yields are paid, units heal, and victory is checked.");
pub(super) const LAST: Param = Param::switch("last", "End the campaign too, and rank the sides")
    .labelled("End the round and the campaign", "");

pub(super) const CHALLENGE: Verb =
    Verb::new("challenge", "Open a battle against another side", &[STAKE, DEFENDER])
        .titled("Challenge someone", "");
pub(super) const DEFENDER: Param =
    Param::positional("name", "The opponent; it can be left out if only one could defend")
        .of(FreeText)
        .optional()
        .labelled("Opponent", "");
pub(super) const STAKE: Param = Param::flag("at", "PLACE", "The territory that is fought for")
    .labelled("Territory", "Choose it here, or on the map.");
pub(super) const CLAIM: Verb =
    Verb::new("claim", "Take an unheld territory with no battle, if the rules allow it", &[PLACE])
        .titled("Claim a territory", "")
        .button("Claim {place}");
pub(super) const PLACE: Param =
    Param::positional("place", "").takes(Words).labelled("Territory", "");

pub(super) const AT: Param =
    Param::flag("at", "PLACE", "The battle's territory, if several battles are open")
        .labelled("Territory", "");
pub(super) const FIGHTER: Param =
    Param::flag("player", "NAME", "One of the battle's players, if an official has to say")
        .of(FreeText)
        .labelled("Player", "");
pub(super) const AGAINST: Param =
    Param::flag("against", "NAME", "The opponent, if several battles are open")
        .of(FreeText)
        .labelled("Against", "");
pub(super) const DECLINE: Verb =
    Verb::new("decline", "Turn down a challenge", &[AT, FIGHTER, AGAINST])
        .titled("Decline a challenge", "");
pub(super) const WITHDRAW: Verb =
    Verb::new("withdraw", "Take back your challenge", &[AT, FIGHTER, AGAINST])
        .titled("Withdraw a challenge", "");
pub(super) const CONFIRM: Verb =
    Verb::new("confirm", "Agree with the other player's report", &[AT, FIGHTER, AGAINST])
        .titled("Confirm this report", "");

pub(super) const RESULT: Verb = Verb::new(
    "result",
    "Report how a battle ended, and what it did to the units",
    &[AT, FIGHTER, AGAINST, SCORE, WINNER, OUTCOME, DRAW, DAMAGE, GAIN, CONDITION],
)
.exactly_one_of(&[SCORE, WINNER, DRAW])
.titled("Report the battle", "Give the scores, or else only how it ended.");
pub(super) const SCORE: Param =
    Param::flag("score", "NAME=N", "A player's score; give it for both")
        .of(PlayerAmount)
        .takes(Repeated)
        .labelled("Scores", "");
pub(super) const WINNER: Param = Param::flag("winner", "NAME", "Who won, with no scores")
    .of(FreeText)
    .labelled("Or who won", "");
pub(super) const OUTCOME: Param =
    Param::flag("outcome", "OUTCOME", "Which win it was [default: the narrowest]")
        .conflicts_with(SCORE)
        .labelled("Kind of win", "Only with no scores. If it is left empty, it is the narrowest.")
        .rare();
pub(super) const DRAW: Param =
    Param::switch("draw", "It was a draw").labelled("Or it was a draw", "");
pub(super) const DAMAGE: Param = Param::flag(
    "damage",
    "UNIT=N",
    "This battle's damage; write NAME/UNIT if both players have one",
)
.of(Amount)
.takes(Repeated)
.labelled("Damage in this battle", "It is added to what a unit has.");
pub(super) const GAIN: Param = Param::flag("gain", "UNIT:COUNTER=N", "What a unit gained")
    .of(Amount)
    .takes(Repeated)
    .labelled("What units gained", "");
pub(super) const CONDITION: Param =
    Param::flag("condition", "UNIT=CONDITION", "A condition that a unit now has")
        .takes(Repeated)
        .labelled("New conditions", "")
        .rare();

pub(super) const RECRUIT: Verb =
    Verb::new("recruit", "Add a unit, and pay for it", &[NEW_UNIT, COST, HIT_POINTS])
        .titled("Recruit a unit", "");
pub(super) const NEW_UNIT: Param =
    Param::positional("unit", "Its name").takes(Words).labelled("Name", "");
pub(super) const COST: Param = Param::flag("cost", "N", "Its price, if units are paid for")
    .of(ValueKind::U32)
    .labelled("Cost", "");
pub(super) const HIT_POINTS: Param = Param::flag("hp", "N", "The damage that destroys it")
    .of(POSITIVE)
    .required()
    .labelled("Hit points", "This much damage destroys it.");
pub(super) const REPAIR: Verb =
    Verb::new("repair", "Pay to remove damage from a unit", &[UNIT, POINTS])
        .titled("Repair a unit", "");
pub(super) const UNIT: Param = Param::positional("unit", "").labelled("Unit", "");
pub(super) const POINTS: Param = Param::positional("points", "How much [default: all of it]")
    .of(POSITIVE)
    .optional()
    .labelled("Damage to repair", "Leave it empty to repair all.");
pub(super) const RETIRE: Verb =
    Verb::new("retire", "Remove one of your units; nothing is paid back", &[RETIRED_UNIT])
        .titled("Retire a unit", "Nothing is paid back.");
pub(super) const RETIRED_UNIT: Param = UNIT.takes(Words);
pub(super) const SPEND: Verb = Verb::new(
    "spend",
    "Pay for something that stays on the table",
    &[COUNTER, AMOUNT, SPENDER, REASON],
)
.titled("Spend", "For something that stays on the table.");
pub(super) const COUNTER: Param = Param::positional("counter", "").labelled("What", "");
pub(super) const AMOUNT: Param =
    Param::positional("amount", "").of(POSITIVE).labelled("How much", "");
pub(super) const SPENDER: Param =
    Param::flag("unit", "UNIT", "The unit, if the counter is a unit's")
        .labelled("Unit", "Only for what each unit has its own count of.");
pub(super) const GIVE: Verb =
    Verb::new("give", "Give some of a counter to another player", &[RECEIVER, COUNTER, AMOUNT])
        .titled("Give to another player", "");
pub(super) const RECEIVER: Param = Param::positional("name", "").of(FreeText).labelled("To", "");

pub(super) const NOTE: Verb = Verb::new("note", "Put a remark in the log", &[NOTE_TEXT])
    .titled("Make a note", "Every player can read it. It changes nothing.");
pub(super) const NOTE_TEXT: Param =
    Param::positional("text", "").of(FreeText).takes(Words).labelled("Note", "");

/// The parameters that say what an adjustment changes.
const CHANGES: &[Param] = &[
    ADD_COUNTER,
    CONTROL,
    RELEASE,
    ADD_DAMAGE,
    ADD_GAIN,
    ADD_CONDITION,
    CURE,
    ADD_UNIT,
    REMOVE_UNIT,
];
pub(super) const PROPOSE: Verb = Verb::new(
    "propose",
    "Ask for a change that the rules cannot say; an opponent or an official accepts it",
    &[
        BENEFICIARY,
        ADD_COUNTER,
        CONTROL,
        RELEASE,
        ADD_DAMAGE,
        ADD_GAIN,
        ADD_CONDITION,
        CURE,
        ADD_UNIT,
        REMOVE_UNIT,
        REQUIRED_REASON,
    ],
)
.at_least_one_of(CHANGES)
.titled(
    "Propose a change",
    "For what the rules leave to the table. An opponent or an official has to accept it.",
);
pub(super) const ADJUST: Verb = Verb::new(
    "adjust",
    "Change counters, units or control (officials only)",
    &[
        SUBJECT,
        ADD_COUNTER,
        CONTROL,
        RELEASE,
        ADD_DAMAGE,
        ADD_GAIN,
        ADD_CONDITION,
        CURE,
        ADD_UNIT,
        REMOVE_UNIT,
        REASON,
    ],
)
.at_least_one_of(CHANGES)
.titled("Apply a bonus, penalty or house rule", "Fill in only what changes.");
pub(super) const SUBJECT: Param =
    Param::positional("name", "The side or player").of(FreeText).labelled("For", "");
pub(super) const BENEFICIARY: Param =
    Param::flag("for", "NAME", "The side or player [default: you]")
        .of(FreeText)
        .labelled("For someone else", "")
        .rare();
pub(super) const ADD_COUNTER: Param =
    Param::flag("counter", "COUNTER=N", "Add to a counter or, with a minus, take from it")
        .of(SignedAmount)
        .takes(Repeated)
        .labelled("Add to counters", "With a minus, it is taken away.");
pub(super) const CONTROL: Param = Param::flag("control", "PLACE", "Give the side a territory")
    .takes(Repeated)
    .labelled("Give territories", "")
    .rare();
pub(super) const RELEASE: Param =
    Param::flag("release", "PLACE", "Make one of the side's territories unheld")
        .takes(Repeated)
        .labelled("Give up territories", "")
        .rare();
pub(super) const ADD_DAMAGE: Param =
    Param::flag("damage", "UNIT=N", "Add damage to the player's unit or, with a minus, remove it")
        .of(SignedAmount)
        .takes(Repeated)
        .labelled("Add damage", "With a minus, it is removed.")
        .rare();
pub(super) const ADD_GAIN: Param = Param::flag("gain", "UNIT:COUNTER=N", "Add to a unit's counter")
    .of(SignedAmount)
    .takes(Repeated)
    .labelled("Add to units' counters", "")
    .rare();
pub(super) const ADD_CONDITION: Param = CONDITION.labelled("Give conditions", "");
pub(super) const CURE: Param = Param::flag("cure", "UNIT=CONDITION", "Remove a unit's condition")
    .takes(Repeated)
    .labelled("Remove conditions", "")
    .rare();
pub(super) const ADD_UNIT: Param =
    Param::flag("add-unit", "UNIT=HP", "Give the player a unit for nothing")
        .of(Amount)
        .takes(Repeated)
        .labelled("Add units", "One on each line, with its hit points, such as Scouts=4.")
        .rare();
pub(super) const REMOVE_UNIT: Param =
    Param::flag("remove-unit", "UNIT", "Retire the player's unit")
        .takes(Repeated)
        .labelled("Retire units", "")
        .rare();
pub(super) const REASON: Param = Param::flag("reason", "TEXT", "Why, for the log")
    .of(FreeText)
    .labelled("Reason", "Every player can read it.");
pub(super) const REQUIRED_REASON: Param = REASON.required();

pub(super) const ACCEPT: Verb = Verb::new("accept", "Agree to a player's proposal", &[PROPOSER])
    .titled("Accept a proposal", "")
    .button("Accept the proposal of {name}");
pub(super) const REJECT: Verb =
    Verb::new("reject", "Turn down a player's proposal, or take back your own", &[PROPOSER])
        .titled("Reject a proposal", "")
        .button("Reject the proposal of {name}");
pub(super) const PROPOSER: Param = Param::positional("name", "Whose, if several are open")
    .of(FreeText)
    .optional()
    .labelled("Whose proposal", "");

pub(super) const DEFINE: Verb = Verb::new(
    "define",
    "Replace the definition from the next round on (officials only)",
    &[FILE, TEXT, SETTING],
)
.at_least_one_of(&[FILE, TEXT, SETTING])
.titled("Replace the rules", "They apply from the next round on. On the page of the rules you can change them, and save the file.");
pub(super) const FILE: Param =
    Param::positional("file", "A definition; - is standard input").of(File).optional();
pub(super) const TEXT: Param = Param::flag("text", "TOML", "The definition itself")
    .of(Pasted)
    .conflicts_with(FILE)
    .labelled("The new rules", "Paste the text of their file.");
pub(super) const SETTING: Param = Param::flag(
    "set",
    "KEY=VALUE",
    "One setting, which changes the file or else the present definition",
)
.takes(Repeated)
.labelled("Single settings", "One on each line, such as rounds=10.")
.rare();
