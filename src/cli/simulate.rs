use std::path::PathBuf;

use super::{Console, Status, init::GameArgs, state};
use crate::{
    app::{Destination, Session, Simulation},
    error::Result,
    native::{Home, LedgerFolder},
    query::StateReport,
    text::plain,
};

/// Play a random legal game, to try things on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog simulate sim --rules conquest --seed 7
  warlog simulate big --rules conquest --seed 7 --events 100000

It leaves DIR/ledger, whose organizer's home is DIR/home. The same seed gives the same events. Its
keys follow from the seed too, so they are no secret: never use one for a real campaign.")]
pub(super) struct Args {
    /// A new folder
    dir: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    /// Decides every choice
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Keep the game going for at least this many events [default: play to the end]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=5_000_000))]
    events: Option<u32>,
    /// The organizer's device, and the rest shared among the players
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1000))]
    devices: u16,
    /// Have the organizer seal about this often [default: never]
    #[arg(long, value_name = "EVENTS", value_parser = clap::value_parser!(u32).range(1..))]
    seal_every: Option<u32>,
}

pub(super) type Output = StateReport;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let (rules, configs) = args.game.read(console)?;

    let simulation = Simulation {
        rules,
        configs: &configs,
        seed: args.seed,
        events: args.events.map(|events| events as usize),
        devices: args.devices.into(),
        seal_every: args.seal_every.map(|events| events as usize),
    };
    LedgerFolder(&args.dir).check_is_free()?;
    let history = simulation.history()?;
    Home::at(args.dir.join("home")).install_key(simulation.key(0))?;
    let ledger = args.dir.join("ledger");
    let state: Output =
        StateReport::of(&Session::create(&LedgerFolder(&ledger), history.into())?.snapshot()?);
    console.set_ledger(&ledger);
    let warlog = console.command_prefix();
    console.print(&state, |page| {
        state::render(page, &state, &warlog);
        page.line(format_args!(
            "Try `{warlog} replay`. To sign as its organizer, set WARLOG_HOME to {}.",
            plain(args.dir.join("home").display())
        ));
    })
}
