//! The campaign's verbs and their flags.

use clap::{ArgGroup, Args, Subcommand};

use crate::rules::armada::{corellian::action::SiteKind, entry::EntryArgs, game::ReportArgs};

#[derive(Subcommand)]
pub(super) enum Typed {
    /// Enter your starting fleet from a builder's export; its faction is your team
    Fleet {
        #[command(flatten)]
        entry: EntryArgs,
        /// Which of your fleets it is, if you run several
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=3))]
        number: u8,
        /// You speak for the team
        #[arg(long)]
        grand_admiral: bool,
    },
    /// Take your fleet out again, before the first site is placed
    Withdraw(Which),
    /// Speak for your team
    GrandAdmiral {
        /// Leave it to a teammate
        #[arg(long)]
        step_down: bool,
    },
    /// Place a starting base or Rebel presence
    Site {
        #[arg(required = true)]
        location: Vec<String>,
        #[command(flatten)]
        plan: PlanArgs,
    },
    /// Declare the All-Out Offensive, at the start of a Strategy Phase (the Grand Admiral)
    AllOut,
    /// Pass up the All-Out Offensive, or the team's remaining Diplomat tokens
    Decline,
    /// Place a Diplomat token on an unoccupied location
    Diplomat {
        #[arg(required = true)]
        location: Vec<String>,
    },
    /// Declare an assault
    Assault {
        #[arg(required = true)]
        location: Vec<String>,
        /// As a Hyperlane Raid for the Rebels, or a Show of Force for the Empire
        #[arg(long)]
        special: bool,
        #[command(flatten)]
        which: Which,
    },
    /// Meet the assault, revealing the site if it is secret
    Defend {
        #[command(flatten)]
        which: Which,
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "TEXT")]
        opening: Option<String>,
    },
    /// Pick a battle's objective; the report may name it instead
    Objective {
        #[arg(required = true)]
        name: Vec<String>,
        #[command(flatten)]
        at: At,
    },
    /// Spend Spynet tokens, after deployment; the first player's go first
    Spynet {
        #[arg(default_value_t = 1)]
        count: u8,
        #[command(flatten)]
        at: At,
    },
    /// Spend Skilled Spacers tokens
    Spacers {
        #[arg(default_value_t = 1)]
        count: u8,
        #[command(flatten)]
        at: At,
    },
    /// Report a battle, or the All-Out Offensive
    Result(ResultArgs),
    /// Agree with the other side's report
    Confirm(At),
    /// Build where you won, before you refit
    Build {
        #[arg(ignore_case = true)]
        kind: Option<SiteKind>,
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "TEXT", conflicts_with = "kind")]
        hidden: Option<String>,
        #[command(flatten)]
        which: Which,
    },
    /// Build, repair and buy in one go, and be done; purchases are worked out from your new list
    Refit(RefitArgs),
    /// Finish the Management Phase without further changes
    Done(Which),
    /// Give up your fleet for a new starting one
    Retire {
        #[command(flatten)]
        entry: EntryArgs,
        #[command(flatten)]
        which: Which,
    },
    /// Pass resources to a teammate's fleet, if the campaign allows gifts
    Give {
        #[arg(allow_hyphen_values = true)]
        to: String,
        resources: u16,
        #[command(flatten)]
        which: Which,
    },
    /// End the phase without waiting (officials only)
    Close,
    /// Open a secret Rebel site, or all of them at the end
    #[command(group(ArgGroup::new("what").required(true)))]
    Reveal {
        #[arg(group = "what")]
        location: Vec<String>,
        /// Every site that this device can open
        #[arg(long, group = "what")]
        all: bool,
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "TEXT", group = "what")]
        opening: Vec<String>,
    },
    /// Apply one penalty or house rule, or rule on a lost secret (officials only)
    Adjust(AdjustArgs),
}

#[derive(Args)]
pub(super) struct Which {
    /// The fleet, such as "alice" or "alice 2" [default: your own]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) fleet: Option<String>,
}

#[derive(Args)]
pub(super) struct At {
    /// The battle's location or number [default: your own]
    #[arg(long, value_name = "BATTLE")]
    pub(super) at: Option<String>,
}

#[derive(Args)]
#[group(multiple = false)]
pub(super) struct PlanArgs {
    /// It is a base
    #[arg(long)]
    base: bool,
    /// It is an outpost (Rebels only)
    #[arg(long)]
    outpost: bool,
    /// As the log shows it; the device works it out
    #[arg(long, value_name = "TEXT")]
    pub(super) hidden: Option<String>,
}

#[derive(Args)]
pub(super) struct ResultArgs {
    #[command(flatten)]
    pub(super) at: At,
    /// The objective that was played
    #[arg(long, value_name = "NAME")]
    pub(super) objective: Option<String>,
    #[command(flatten)]
    pub(super) report: ReportArgs,
    /// A ship that retreated, perhaps with the round: "CR90 A=4". A Hyperlane Raid adds its token by itself
    #[arg(long, value_name = "SHIP[=ROUND]")]
    pub(super) retreated: Vec<String>,
    /// Units that destroyed an enemy, survived, and become veterans
    #[arg(long, value_name = "UNIT", num_args = 1..)]
    pub(super) veteran: Vec<String>,
    /// The stations destroyed in a Show of Force
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) stations: u8,
}

#[derive(Args)]
pub(super) struct RefitArgs {
    #[command(flatten)]
    pub(super) entry: EntryArgs,
    /// Build first, where you won
    #[arg(long, value_name = "KIND", ignore_case = true)]
    pub(super) build: Option<SiteKind>,
    /// As the log shows it; the device works it out
    #[arg(long, value_name = "TEXT", conflicts_with = "build")]
    pub(super) hidden: Option<String>,
    /// A scarred unit to repair, or "all"
    #[arg(long, value_name = "UNIT")]
    pub(super) repair: Vec<String>,
    /// Move the commander to this ship
    #[arg(long, value_name = "SHIP")]
    pub(super) flagship: Option<String>,
    /// Scrap the units and titles that the list leaves out
    #[arg(long)]
    pub(super) scrap: bool,
    /// Scrap a stored upgrade
    #[arg(long, value_name = "CARD")]
    pub(super) discard: Vec<String>,
    /// You are not done yet
    #[arg(long)]
    pub(super) more: bool,
    #[command(flatten)]
    pub(super) which: Which,
}

#[derive(Args)]
#[command(group(ArgGroup::new("change").required(true)))]
pub(super) struct AdjustArgs {
    /// rebels or empire
    #[arg(long, group = "change", requires = "points")]
    pub(super) team: Option<String>,
    /// Campaign points to give that team or, with a minus, take
    #[arg(long, value_name = "N", allow_negative_numbers = true, requires = "team")]
    pub(super) points: Option<i16>,
    /// A fleet
    #[arg(
        long,
        value_name = "NAME",
        group = "change",
        requires = "resources",
        allow_hyphen_values = true
    )]
    pub(super) fleet: Option<String>,
    /// Resources to give that fleet or, with a minus, take
    #[arg(long, value_name = "N", allow_negative_numbers = true, requires = "fleet")]
    pub(super) resources: Option<i16>,
    /// Scar a unit
    #[arg(long, value_name = "FLEET/UNIT", group = "change", allow_hyphen_values = true)]
    pub(super) scar: Option<String>,
    /// Take a unit's scar away
    #[arg(long, value_name = "FLEET/UNIT", group = "change", allow_hyphen_values = true)]
    pub(super) unscar: Option<String>,
    /// A secret site that nobody can open
    #[arg(long, value_name = "LOCATION", group = "change", requires = "is")]
    pub(super) site: Option<String>,
    /// What that site is taken to be
    #[arg(long, value_name = "KIND", ignore_case = true, requires = "site")]
    pub(super) is: Option<SiteKind>,
    /// Why, for the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) reason: Option<String>,
}

impl PlanArgs {
    pub(super) fn of(kind: Option<SiteKind>, hidden: Option<String>) -> Self {
        Self {
            base: kind == Some(SiteKind::Base),
            outpost: kind == Some(SiteKind::Outpost),
            hidden,
        }
    }

    pub(super) fn kind(&self) -> Option<SiteKind> {
        self.base.then_some(SiteKind::Base).or(self.outpost.then_some(SiteKind::Outpost))
    }
}
