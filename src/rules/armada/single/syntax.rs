//! Actions as text, in both directions.

use clap::Subcommand;

use super::{Action, Armada};
use crate::{
    error::Refusal,
    history::Roster,
    rules::{
        ParseContext,
        armada::{entry::EntryArgs, game},
        syntax::{self, Words},
    },
    text::Note,
};

#[derive(Subcommand)]
enum Typed {
    /// Enter your fleet from a builder's export, or replace it before the game begins
    Fleet {
        #[command(flatten)]
        entry: EntryArgs,
        /// Your team, in a team game [default: the fleet's faction]
        #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
        team: Option<String>,
        /// You speak for the team
        #[arg(long)]
        grand_admiral: bool,
    },
    /// Take your fleet out again, before the game begins
    Withdraw,
    /// Speak for your team
    GrandAdmiral {
        /// Leave it to a teammate
        #[arg(long)]
        step_down: bool,
    },
    #[command(flatten)]
    Game(game::Typed),
    /// Change a side's score, as a penalty or house rule (officials only)
    Adjust {
        #[arg(allow_hyphen_values = true)]
        name: String,
        /// Points to give or, with a minus, take
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        points: i32,
        /// Why, for the log
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        reason: Option<String>,
    },
}

pub(super) fn grammar() -> clap::Command {
    syntax::grammar::<Typed>()
}

pub(super) fn parse(
    game: &Armada,
    words: &[String],
    reading: &ParseContext,
) -> Result<Action, Refusal> {
    Ok(match syntax::parse(words)? {
        Typed::Fleet { entry, team, grand_admiral } => {
            let (entry, team) =
                (entry.read(reading)?, team.map(|team| game.read_team(&team)).transpose()?);
            game.check_has_room(&entry, team.as_ref())
                .map_err(|violation| violation.explain(game, reading.roster))?;
            Action::Fleet { entry, team, admiral: grand_admiral }
        }
        Typed::Withdraw => Action::Withdraw,
        Typed::GrandAdmiral { step_down } => Action::Admiral { step_down },
        Typed::Game(typed) => Action::Order(
            game.battle()
                .map_err(|error| error.explain(game, reading.roster))?
                .parse(typed, reading)?,
        ),
        Typed::Adjust { name, points, reason } => Action::Adjust {
            player: reading.roster.find(&name)?.id,
            points,
            reason: reason.as_deref().map(Note::typed).transpose()?,
        },
    })
}

pub(super) fn spell(game: &Armada, action: &Action, roster: &Roster) -> Vec<String> {
    match action {
        Action::Fleet { entry, team, admiral } => entry.spell(
            Words::new("fleet").flag("team", team).switch("grand-admiral", *admiral),
            roster,
        ),
        Action::Withdraw => Words::new("withdraw"),
        Action::Admiral { step_down } => {
            Words::new("grand-admiral").switch("step-down", *step_down)
        }
        Action::Order(order) => game::spell(order, game.battle().ok().as_deref(), roster),
        Action::Adjust { player, points, reason } => Words::new("adjust")
            .word(roster.name(*player))
            .flag("points", [points])
            .flag("reason", reason),
    }
    .done()
}
