use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Session, Status};
use crate::{
    error::Result,
    event::{DeviceKey, EventId},
    history::Timeline,
    import,
    ledger::Ledger,
    text::{self, Name, count, plain},
};

/// Make a copy of a campaign on this device, from a bundle
#[derive(clap::Args)]
#[command(after_help = "Example:\n  warlog join game from-alice.wlb")]
pub(super) struct Args {
    /// A new folder for the ledger
    dir: PathBuf,
    /// What `warlog export` wrote; - is standard input
    #[arg(required = true)]
    bundle: Vec<PathBuf>,
}

/// A new replica.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    campaign: EventId,
    title: Name,
    organizer: DeviceKey,
    events: usize,
    /// The people whose device this is.
    players: Vec<Name>,
}

pub(super) fn run(args: Args, session: &mut Session) -> Result<Status> {
    let ledger = Ledger::create_replica(&args.dir, &import::read_bundles(&args.bundle)?)?;
    let history = ledger.history()?;
    let roster = ledger
        .snapshot()
        .map_or_else(|_| Timeline::new(history).roster, |snapshot| snapshot.ledger.roster);
    let device = session.home().and_then(|home| home.device()).ok().flatten();
    let output = Output {
        campaign: history.campaign(),
        title: history.genesis().title.clone(),
        organizer: roster.organizer(),
        events: history.graph().len(),
        players: device
            .iter()
            .flat_map(|&device| roster.owners(device))
            .map(|person| person.name.clone())
            .collect(),
    };
    super::leave(history.clone());
    session.point_at(&args.dir);
    let warlog = session.warlog();
    session.print(&output, |page| {
        page.line(format_args!("Joined {} in {}: {}, all verified.", output.title, plain(args.dir.display()), count(output.events, "event")));
        page.line("Compare these with the organizer's:");
        page.table(2, [["campaign".into(), output.campaign.to_string()], ["organizer".into(), output.organizer.to_string()]]);
        page.line(match &output.players[..] {
            _ if device == Some(output.organizer) => format!("This device is the organizer. Try: {warlog} next"),
            [] => "This device can read but not sign. To play, send the organizer what `warlog key` prints.".into(),
            players => format!("This device plays for {}. Try: {warlog} next", text::list(players, "and")),
        });
    })
}
