//! The campaign's verbs and their parameters.

use super::{
    action::SiteKind,
    state::{EMPIRE, REBELS},
};
pub(super) use crate::rules::armada::{
    fleet_notation::{
        ALLOW, AS_GRAND_ADMIRAL, CARDS, FILE, GRAND_ADMIRAL, LIST, OWNER, STEP_DOWN, TRAITS,
    },
    game::verbs::{
        BONUS_TOTALS, CONCEDE, CRIPPLED, LOST, OBJECTIVE_NAME, REASON, SCORES, TOKEN_TOTALS,
        WINNER, WIPED,
    },
};
pub(super) use crate::rules::succession::{LEAVER, NEWCOMER, REPLACE};
use crate::rules::{
    Arity::*,
    Param, ValueKind,
    ValueKind::*,
    Verb,
    armada::game::{Side, verbs::AS_LOGGED},
};

/// The verbs that can be used until the All-Out Offensive, which is played with a game's verbs.
#[rustfmt::skip]
pub(super) const CAMPAIGN: &[Verb] = &[
    ENTER_FLEET, WITHDRAW, GRAND_ADMIRAL, SITE, ALL_OUT, DECLINE, DIPLOMAT, ASSAULT, DEFEND,
    OBJECTIVE, SPYNET, SPACERS, RESULT, CONFIRM, BUILD, REFIT, DONE, RETIRE, GIVE, CLOSE, REVEAL,
    SHARE, ADJUST, SETTING, REPLACE,
];
/// The campaign's verbs that can still be used during the offensive.
pub(super) const AT_ANY_TIME: &[Verb] = &[REVEAL, SHARE, ADJUST, REPLACE];

const SITE_KINDS: ValueKind = Choice(&["base", "outpost"]);

pub(super) const FLEET: Param =
    Param::flag("fleet", "NAME", "The fleet, such as \"alice\" or \"alice 2\" [default: your own]")
        .of(FreeText)
        .defaults_to_actor()
        .labelled("Fleet", "");
pub(super) const BATTLE: Param =
    Param::flag("at", "BATTLE", "The battle's location or number [default: your own]")
        .labelled("Battle", "");
pub(super) const LOCATION: Param = Param::positional("location", "")
    .takes(Words)
    .labelled("Location", "Choose it here, or tap it on the map.");
pub(super) const HIDDEN: Param = Param::flag("hidden", "TEXT", AS_LOGGED);

pub(super) const ENTER_FLEET: Verb = Verb::new(
    "fleet",
    "Enter your starting fleet from a builder's export; its faction is your team",
    &[FILE, LIST, CARDS, TRAITS, OWNER, ALLOW, FLEET_NUMBER, AS_GRAND_ADMIRAL],
)
.titled("Enter a fleet", "Its faction is your team.");
pub(super) const FLEET_NUMBER: Param =
    Param::flag("number", "N", "Which of your fleets it is, if you run several")
        .of(Number { min: 1, max: 3 })
        .default("1")
        .labelled("Fleet number", "Only if you run several fleets.")
        .rare();
pub(super) const WITHDRAW: Verb =
    Verb::new("withdraw", "Take your fleet out again, before the first site is placed", &[FLEET])
        .titled("Withdraw the fleet", "");
pub(super) const SITE: Verb = Verb::new(
    "site",
    "Place a starting base or Rebel presence",
    &[LOCATION, BASE, OUTPOST, HIDDEN],
)
.at_most_one_of(&[BASE, OUTPOST, HIDDEN])
.titled("Place a site", "");
pub(super) const BASE: Param = Param::switch("base", "It is a base").labelled("Base", "");
pub(super) const OUTPOST: Param =
    Param::switch("outpost", "It is an outpost (Rebels only)").labelled("Outpost", "");

pub(super) const ALL_OUT: Verb = Verb::new(
    "all-out",
    "Declare the All-Out Offensive, at the start of a Strategy Phase (the Grand Admiral)",
    &[],
)
.titled("Declare the All-Out Offensive", "");
pub(super) const DECLINE: Verb = Verb::new(
    "decline",
    "Pass up the All-Out Offensive, or the team's remaining Diplomat tokens",
    &[],
)
.titled("Pass", "");
pub(super) const DIPLOMAT: Verb =
    Verb::new("diplomat", "Place a Diplomat token on an unoccupied location", &[LOCATION])
        .titled("Place a Diplomat token", "");
pub(super) const ASSAULT: Verb =
    Verb::new("assault", "Declare an assault", &[LOCATION, SPECIAL, FLEET])
        .titled("Declare an assault", "");
pub(super) const SPECIAL: Param = Param::switch(
    "special",
    "As a Hyperlane Raid for the Rebels, or a Show of Force for the Empire",
)
.labelled(
    "Make it a special assault",
    "A Hyperlane Raid or a Show of Force: it is for resources instead of campaign points.",
);
pub(super) const DEFEND: Verb =
    Verb::new("defend", "Meet the assault, revealing the site if it is secret", &[FLEET, OPENING])
        .titled("Defend", "");
pub(super) const OPENING: Param = Param::flag("opening", "TEXT", AS_LOGGED);

pub(super) const OBJECTIVE: Verb = Verb::new(
    "objective",
    "Pick a battle's objective; the report may name it instead",
    &[OBJECTIVE_NAME, BATTLE],
)
.titled("Choose the objective", "The report can name it instead.");
pub(super) const SPYNET: Verb = Verb::new(
    "spynet",
    "Spend Spynet tokens, after deployment; the first player's go first",
    &[COUNT, BATTLE],
)
.titled("Spend Spynet tokens", "After deployment. The first player's go first.")
.button("Spend {count} Spynet token");
pub(super) const SPACERS: Verb =
    Verb::new("spacers", "Spend Skilled Spacers tokens", &[COUNT, BATTLE])
        .titled("Spend Skilled Spacers tokens", "")
        .button("Spend {count} Skilled Spacers token");
pub(super) const COUNT: Param =
    Param::positional("count", "").of(ValueKind::U8).default("1").labelled("How many", "");

pub(super) const RESULT: Verb = Verb::new(
    "result",
    "Report a battle, or the All-Out Offensive",
    &[
        BATTLE,
        OBJECTIVE_PLAYED,
        LOST,
        CRIPPLED,
        WIPED,
        TOKEN_TOTALS,
        BONUS_TOTALS,
        SCORES,
        CONCEDE,
        WINNER,
        RETREATED,
        VETERANS,
        STATIONS,
    ],
)
.titled("Report the battle", "");
/// The parameters of a battle that the All-Out Offensive does not have.
pub(super) const NOT_IN_OFFENSIVE: [Param; 5] =
    [BATTLE, OBJECTIVE_PLAYED, RETREATED, VETERANS, STATIONS];
pub(super) const OBJECTIVE_PLAYED: Param =
    Param::flag("objective", "NAME", "The objective that was played")
        .labelled("Objective that was played", "");
pub(super) const RETREATED: Param = Param::flag(
    "retreated",
    "SHIP[=ROUND]",
    "A ship that retreated, perhaps with the round: \"CR90 A=4\". A Hyperlane Raid adds its token by itself",
)
.takes(Repeated).labelled("Ships that retreated", "");
pub(super) const VETERANS: Param =
    Param::flag("veteran", "UNIT", "Units that destroyed an enemy, survived, and become veterans")
        .takes(List)
        .labelled("New veterans", "Units that destroyed an enemy and survived.");
pub(super) const STATIONS: Param =
    Param::flag("stations", "N", "The stations destroyed in a Show of Force")
        .of(ValueKind::U8)
        .default("0")
        .labelled("Stations destroyed", "");
pub(super) const CONFIRM: Verb =
    Verb::new("confirm", "Agree with the other side's report", &[BATTLE])
        .titled("Confirm this report", "");

pub(super) const BUILD: Verb =
    Verb::new("build", "Build where you won, before you refit", &[SITE_KIND, HIDDEN, FLEET])
        .at_most_one_of(&[SITE_KIND, HIDDEN])
        .titled("Build where you won", "Build before you refit.")
        .button("Build your {kind}");
pub(super) const SITE_KIND: Param =
    Param::positional("kind", "").of(SITE_KINDS).optional().labelled("What to build", "");

pub(super) const REFIT: Verb = Verb::new(
    "refit",
    "Build, repair and buy in one go, and be done; purchases are worked out from your new list",
    &[
        FILE,
        LIST,
        CARDS,
        TRAITS,
        OWNER,
        ALLOW,
        BUILD_FIRST,
        HIDDEN,
        REPAIR,
        FLAGSHIP,
        SCRAP,
        DISCARD,
        MORE,
        FLEET,
    ],
)
.at_most_one_of(&[BUILD_FIRST, HIDDEN])
.titled(
    "Refit the fleet",
    "Purchases are worked out from the new list. Leave it empty if you buy nothing.",
);
pub(super) const BUILD_FIRST: Param = Param::flag("build", "KIND", "Build first, where you won")
    .of(SITE_KINDS)
    .labelled("Build where you won", "");
pub(super) const REPAIR: Param =
    Param::flag("repair", "UNIT", "A scarred unit to repair, or \"all\"")
        .takes(Repeated)
        .labelled("Units to repair", "");
pub(super) const FLAGSHIP: Param =
    Param::flag("flagship", "SHIP", "Move the commander to this ship")
        .labelled("Move the commander to", "");
pub(super) const SCRAP: Param =
    Param::switch("scrap", "Scrap the units and titles that the list leaves out")
        .labelled("Scrap what the new list leaves out", "");
pub(super) const DISCARD: Param = Param::flag("discard", "CARD", "Scrap a stored upgrade")
    .takes(Repeated)
    .labelled("Stored upgrades to scrap", "");
pub(super) const MORE: Param =
    Param::switch("more", "You are not done yet").labelled("I have more to do this turn", "");

pub(super) const DONE: Verb =
    Verb::new("done", "Finish the Management Phase without further changes", &[FLEET])
        .titled("Finish with no more changes", "");
pub(super) const RETIRE: Verb = Verb::new(
    "retire",
    "Give up your fleet for a new starting one",
    &[FILE, LIST, CARDS, TRAITS, OWNER, ALLOW, FLEET],
)
.titled("Retire the fleet", "It is replaced by a new starting fleet.");
pub(super) const GIVE: Verb = Verb::new(
    "give",
    "Pass resources to a teammate's fleet, if the campaign allows gifts",
    &[RECIPIENT, GIFT, FLEET],
)
.titled("Give resources to a teammate", "");
pub(super) const RECIPIENT: Param = Param::positional("to", "").of(FreeText).labelled("To", "");
pub(super) const GIFT: Param =
    Param::positional("resources", "").of(ValueKind::U16).labelled("Resources", "");
pub(super) const CLOSE: Verb =
    Verb::new("close", "End the phase without waiting (officials only)", &[])
        .titled("End the phase without waiting", "");

pub(super) const REVEAL: Verb = Verb::new(
    "reveal",
    "Open a secret Rebel site, or all of them at the end",
    &[REVEALED_SITE, ALL_SITES, OPENINGS],
)
.exactly_one_of(&[REVEALED_SITE, ALL_SITES, OPENINGS])
.titled("Reveal secret sites", "");
pub(super) const REVEALED_SITE: Param = LOCATION.optional().labelled("Site", "");
pub(super) const ALL_SITES: Param =
    Param::switch("all", "Every site that this device can open").labelled("Reveal all of them", "");
pub(super) const OPENINGS: Param = OPENING.takes(Repeated);

pub(super) const SHARE: Verb = Verb::new(
    "share",
    "Pass the Rebels' secrets on to the Rebel devices that lack them",
    &[HIDDEN],
)
.titled(
    "Pass the secrets on",
    "To the Rebel devices that joined later. Nobody else can read them.",
);

pub(super) const SETTING: Verb = Verb::new(
    "setting",
    "Change a setting that is only a reading of the rules, from the next turn (officials only)",
    &[SETTING_KEY, SETTING_VALUE, REASON],
)
.titled(
    "Change a reading of the rules",
    "It holds from the next turn, and every player can see it.",
);
pub(super) const SETTING_KEY: Param =
    Param::positional("key", "Its key in a config").labelled("Setting", "");
pub(super) const SETTING_VALUE: Param = Param::positional(
    "value",
    "true or false, a number, a choice, or locations with commas between",
)
.takes(Words)
.labelled("New value", "Yes or no, a number, a choice, or locations with commas between.");

pub(super) const ADJUST: Verb = Verb::new(
    "adjust",
    "Apply one penalty or house rule, or rule on a lost secret (officials only)",
    &[
        TEAM,
        POINTS,
        ADJUSTED_FLEET,
        RESOURCES,
        SCAR,
        UNSCAR,
        VETERAN,
        NO_VETERAN,
        ELIMINATE,
        RESTORE,
        REFIT_POINTS,
        RAZE,
        IMPERIAL_BASE,
        REBEL_BASE,
        REBEL_OUTPOST,
        LOST_SITE,
        LOST_SITE_KIND,
        REASON,
    ],
)
.exactly_one_of(ADJUSTMENTS)
.titled("Apply a penalty or house rule", "Make one change at a time.");
/// The flags that say which adjustment is meant.
pub(super) const ADJUSTMENTS: &[Param] = &[
    TEAM,
    ADJUSTED_FLEET,
    SCAR,
    UNSCAR,
    VETERAN,
    NO_VETERAN,
    ELIMINATE,
    RESTORE,
    REFIT_POINTS,
    RAZE,
    IMPERIAL_BASE,
    REBEL_BASE,
    REBEL_OUTPOST,
    LOST_SITE,
];
pub(super) const TEAM: Param =
    Param::flag("team", "TEAM", "rebels or empire").labelled("Team that gets campaign points", "");
pub(super) const POINTS: Param =
    Param::flag("points", "N", "Campaign points to give that team or, with a minus, take")
        .of(ValueKind::I16)
        .goes_with(TEAM)
        .labelled("Campaign points to give", "With a minus, they are taken.");
pub(super) const ADJUSTED_FLEET: Param =
    Param::flag("fleet", "NAME", "A fleet").of(FreeText).labelled("Fleet that gets resources", "");
pub(super) const RESOURCES: Param =
    Param::flag("resources", "N", "Resources to give that fleet or, with a minus, take")
        .of(ValueKind::I16)
        .goes_with(ADJUSTED_FLEET)
        .labelled("Resources to give", "With a minus, they are taken.");
pub(super) const SCAR: Param =
    Param::flag("scar", "FLEET/UNIT", "Scar a unit").of(FreeText).labelled("Scar a unit", "");
pub(super) const UNSCAR: Param = Param::flag("unscar", "FLEET/UNIT", "Take a unit's scar away")
    .of(FreeText)
    .labelled("Take a scar away", "");
pub(super) const VETERAN: Param = Param::flag("veteran", "FLEET/UNIT", "Make a unit a veteran")
    .of(FreeText)
    .labelled("Make a veteran", "")
    .rare();
pub(super) const NO_VETERAN: Param =
    Param::flag("no-veteran", "FLEET/UNIT", "Take a unit's veteran status away")
        .of(FreeText)
        .labelled("No longer a veteran", "")
        .rare();
pub(super) const ELIMINATE: Param =
    Param::flag("eliminate", "FLEET/UNIT", "Eliminate a unit with its upgrades")
        .of(FreeText)
        .labelled("Eliminate a unit", "")
        .rare();
pub(super) const RESTORE: Param =
    Param::flag("restore", "FLEET/UNIT", "Bring an eliminated unit back, scarred")
        .of(FreeText)
        .labelled("Bring an eliminated unit back", "")
        .rare();
pub(super) const REFIT_POINTS: Param =
    Param::flag("refit-points", "FLEET=N", "Set the refit points that a fleet has left this turn")
        .of(Amount)
        .labelled("Set refit points", "For one fleet, and for this turn.")
        .rare();
pub(super) const RAZE: Param = Param::flag("raze", "LOCATION", "Take a site off the map")
    .labelled("Take a site off the map", "")
    .rare();
pub(super) const IMPERIAL_BASE: Param = Param::flag(
    "imperial-base",
    "LOCATION",
    "Put an Imperial base there, in the place of any site",
)
.labelled("Put an Imperial base at", "")
.rare();
pub(super) const REBEL_BASE: Param =
    Param::flag("rebel-base", "LOCATION", "Put a Rebel base there, for all to see")
        .labelled("Put a Rebel base at", "")
        .rare();
pub(super) const REBEL_OUTPOST: Param =
    Param::flag("rebel-outpost", "LOCATION", "Put a Rebel outpost there, for all to see")
        .labelled("Put a Rebel outpost at", "")
        .rare();
/// The flag that puts each kind of site on the map.
pub(super) const NEW_SITES: [(Param, Side, SiteKind); 3] = [
    (IMPERIAL_BASE, EMPIRE, SiteKind::Base),
    (REBEL_BASE, REBELS, SiteKind::Base),
    (REBEL_OUTPOST, REBELS, SiteKind::Outpost),
];
pub(super) const LOST_SITE: Param =
    Param::flag("site", "LOCATION", "A secret site that nobody can open")
        .labelled("Secret site that nobody can open", "")
        .rare();
pub(super) const LOST_SITE_KIND: Param = Param::flag("is", "KIND", "What that site is taken to be")
    .of(SITE_KINDS)
    .goes_with(LOST_SITE)
    .labelled("What that site counts as", "")
    .rare();
