//! The tournament's verbs and flags. Their doc comments are the help text.

use clap::{Args, Subcommand};

use crate::rules::armada::{entry::EntryArgs, game::ReportArgs, tournament::ImportFault};

#[derive(Subcommand)]
pub(super) enum Typed {
    /// Seal what has been played, and begin the next round (the organizer)
    Pair {
        /// Two players, to pair by hand; the audit shows it
        #[arg(long, num_args = 2, value_names = ["NAME", "NAME"], allow_hyphen_values = true)]
        table: Vec<String>,
        /// A player with a bye, when pairing by hand
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        bye: Vec<String>,
        /// These tables are a round of the cut
        #[arg(long)]
        elimination: bool,
        /// As the log shows it: another program paired them
        #[arg(long)]
        imported: bool,
    },
    /// Seal what has been played, and begin the elimination rounds with the best 2, 4, 8... (the organizer)
    Cut { size: u16 },
    /// Seat a late arrival in this round: against the player with the bye, or another late arrival
    Seat {
        #[arg(allow_hyphen_values = true)]
        name: String,
        #[arg(allow_hyphen_values = true)]
        opponent: Option<String>,
        /// Give a bye instead
        #[arg(long, conflicts_with = "opponent")]
        bye: bool,
    },
    /// Enter a slip: `result TABLE SCORE SCORE`, `result NAME=SCORE NAME=SCORE`, or the units lost
    Result(ResultArgs),
    /// Agree with your opponent's report
    Confirm { table: Option<u16> },
    /// Enter a player's list, which is optional
    Fleet(EntryArgs),
    /// Leave the tournament, from the next round on
    Drop(Who),
    /// Be paired again, or play although a judge
    Rejoin(Who),
    /// Remove a player, who then ranks last (officials only)
    Disqualify(Who),
    /// Give an earned bye (officials only)
    Bye {
        #[arg(allow_hyphen_values = true)]
        name: String,
        /// The round [default: the next]
        #[arg(long, value_name = "N")]
        round: Option<u32>,
    },
    /// Change a player's totals, as a penalty (officials only)
    Adjust {
        #[command(flatten)]
        who: Who,
        /// Tournament points to give or, with a minus, take
        #[arg(
            long,
            value_name = "N",
            allow_negative_numbers = true,
            required_unless_present = "margin"
        )]
        points: Option<i16>,
        /// Margin of victory to give or take
        #[arg(long, alias = "mov", value_name = "N", allow_negative_numbers = true)]
        margin: Option<i16>,
    },
    /// Note a fault in another program's results, for the audit (officials only)
    Flag {
        kind: ImportFault,
        #[arg(allow_hyphen_values = true)]
        note: String,
    },
    /// End the tournament without a cut (officials only)
    Finish,
}

#[derive(Args)]
pub(super) struct Who {
    /// The player [default: the one who acts]
    #[arg(allow_hyphen_values = true)]
    pub(super) name: Option<String>,
    /// Why, for the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) reason: Option<String>,
}

#[derive(Args)]
pub(super) struct ResultArgs {
    /// The table and its two scores, in the order of the pairing; or NAME=SCORE twice
    #[arg(value_name = "SLIP")]
    pub(super) slip: Vec<String>,
    #[command(flatten)]
    pub(super) report: ReportArgs,
    /// The tournament points that another program gave, in the order of the pairing
    #[arg(long, num_args = 2, value_names = ["N", "N"])]
    pub(super) claimed: Vec<u8>,
}
