//! A game's verbs and flags. Their doc comments are the help text.

use clap::{Args, Subcommand};

use crate::rules::{
    armada::game::order::{Obstacle, Position},
    syntax::amount,
};

#[derive(Subcommand)]
pub(crate) enum Typed {
    /// Say who won a real coin toss, when the fleets cost the same (an official, or both sides)
    Coin(Player),
    /// Commit to your half of a fair flip between devices
    Flip {
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "HEX")]
        pledge: Option<String>,
    },
    /// Reveal your half of the flip, once both sides have committed
    Reveal {
        /// As the log shows it; the device works it out
        #[arg(long, value_name = "HEX")]
        secret: Option<String>,
    },
    /// Choose the first player (the side with fewer points, or the toss's winner)
    First(Player),
    /// Declare the All-Out Offensive: your team assaults
    Declare,
    /// Choose the objective (the first player)
    Objective {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Place an obstacle
    Obstacle {
        #[arg(ignore_case = true)]
        kind: Obstacle,
        #[command(flatten)]
        at: At,
        #[command(flatten)]
        cite: Cite,
    },
    /// Place a victory token on the table (All-Out Offensive)
    PlaceToken(At),
    /// Set ships and squadrons aside as hyperspace reserves
    Reserve(Units),
    /// Deploy one ship or two squadrons
    Deploy {
        #[command(flatten)]
        units: Units,
        #[command(flatten)]
        at: At,
    },
    /// Choose the opponent whom your commander's enemy effect may touch
    Target(Player),
    /// Bring in one ship and up to two squadrons from reserve
    Reinforce {
        #[command(flatten)]
        units: Units,
        /// The team's victory token that they arrive at
        #[arg(long, value_name = "N", required_unless_present = "effect")]
        token: Option<u8>,
        #[command(flatten)]
        at: At,
        /// A squadron that the ship lands on
        #[arg(long, value_name = "SQUADRON")]
        overlaps: Vec<String>,
    },
    /// Move one of your team's victory tokens instead of reinforcing
    MoveToken {
        token: u8,
        /// Its new position, in millimetres along and across the table
        #[arg(long, value_name = "X,Y", value_parser = spot)]
        to: Option<Position>,
    },
    /// Bring in nothing this round
    Hold,
    /// Place the squadrons that the other team's ship overlapped
    Place {
        /// All of them, if none is named
        squadrons: Vec<String>,
    },
    /// Activate a ship, or one or two squadrons
    Activate {
        #[command(flatten)]
        units: Units,
        /// As Grand Admiral, in the place of the activation that a teammate has just recorded
        #[arg(long)]
        overrule: bool,
    },
    /// Spend a pass token instead of activating a ship
    Pass(Cite),
    /// Activate your squadrons by the command of the friendly ship that has just activated
    Command(Units),
    /// The same as command, for a teammate's ship
    Lend(Units),
    /// Note a card's effect
    Resolve {
        #[arg(required = true)]
        card: Vec<String>,
        /// Its timing; effects with the same one are simultaneous, and the first player's go first
        #[arg(long, value_name = "TEXT")]
        when: Option<String>,
        /// A unit that it touches
        #[arg(long, value_name = "UNIT")]
        on: Vec<String>,
    },
    /// Record destroyed units, of either side; those named together fall together
    Destroy {
        #[arg(required = true)]
        units: Vec<String>,
    },
    /// Record that a huge ship has damage of half its hull or more
    Cripple {
        #[arg(required = true)]
        ship: Vec<String>,
        /// It has less again
        #[arg(long)]
        repaired: bool,
    },
    /// Give a side victory tokens or, with a minus, take some
    Tokens(Gain),
    /// Give a side points that the objective states or, with a minus, take some
    Bonus(Gain),
    /// Leave the rest of this part of the setup, or of this phase, unrecorded
    Skip {
        /// All of the setup that is left
        #[arg(long)]
        setup: bool,
    },
    /// End the round
    EndRound,
    /// Report the result, with whatever the record does not show yet
    Result(ReportArgs),
    /// Agree with the other side's report
    Confirm,
}

#[derive(Args)]
pub(crate) struct Player {
    #[arg(required = true, allow_hyphen_values = true)]
    pub(super) name: Vec<String>,
}

#[derive(Args)]
pub(crate) struct Cite {
    /// The card that bends the rules here; the log shows it
    #[arg(long, value_name = "CARD")]
    pub(super) effect: Option<String>,
}

#[derive(Args)]
pub(crate) struct At {
    /// The position, in millimetres along the table and away from the assaulting team's edge
    #[arg(long, value_name = "X,Y", value_parser = spot)]
    pub(super) at: Option<Position>,
}

#[derive(Args)]
pub(crate) struct Units {
    /// Labels as `warlog state` shows them, such as "X-wing 2"
    #[arg(required = true)]
    pub(super) units: Vec<String>,
    #[command(flatten)]
    pub(super) cite: Cite,
}

#[derive(Args)]
pub(crate) struct Gain {
    #[arg(allow_hyphen_values = true)]
    pub(super) name: String,
    #[arg(allow_negative_numbers = true, default_value_t = 1)]
    pub(super) amount: i16,
}

#[derive(Args)]
pub(crate) struct ReportArgs {
    /// Destroyed units, of either side
    #[arg(long, value_name = "UNIT", num_args = 1..)]
    pub(super) lost: Vec<String>,
    /// A huge ship with damage of half its hull or more
    #[arg(long, value_name = "SHIP")]
    pub(super) crippled: Vec<String>,
    /// A side that lost every ship
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) wiped: Vec<String>,
    /// A side's victory tokens in all
    #[arg(long, value_name = "NAME=N", value_parser = amount, allow_hyphen_values = true)]
    pub(super) tokens: Vec<(String, u32)>,
    /// A side's other points from the objective in all
    #[arg(long, value_name = "NAME=N", value_parser = amount, allow_hyphen_values = true)]
    pub(super) bonus: Vec<(String, u32)>,
    /// A side's whole score, if you have added it up yourselves
    #[arg(long, value_name = "NAME=N", value_parser = amount, allow_hyphen_values = true)]
    pub(super) score: Vec<(String, u32)>,
    /// A side that gave up
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) concede: Option<String>,
    /// Refuse the report unless it makes this side the winner
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub(super) winner: Option<String>,
}

fn spot(typed: &str) -> Result<Position, String> {
    let parts = typed
        .split_once([',', ';', 'x'])
        .and_then(|(x, y)| Some(Position(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    parts.ok_or_else(|| "expected two whole numbers of millimetres, such as 900,450".into())
}
