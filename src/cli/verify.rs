use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Session, Status};
use crate::{
    bundle::{self, Proof},
    disk,
    error::{Error, ErrorKind, Result, Suggestion, hint},
    event::{DeviceKey, EventId},
    history::{Fork, History, Timeline},
    import,
    ledger::{Ledger, NamedBundle},
    text::{self, count},
};

/// Check every hash, signature and chain, or a saved proof of a fork
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog verify
  warlog verify from-bob.wlb
  warlog verify fork.json

It judges no game action: `warlog audit` does that too.")]
pub(super) struct Args {
    /// A bundle or a proof [default: the ledger]
    #[arg(value_name = "BUNDLE")]
    file: Option<PathBuf>,
}

/// What was verified. Anything unsound is an error instead.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    campaign: EventId,
    events: usize,
    devices: usize,
    /// The keys that signed more than one history.
    forked: Vec<DeviceKey>,
}

pub(super) fn run(args: Args, session: &mut Session) -> Result<Status> {
    let history = match &args.file {
        Some(path) if !path.is_dir() => {
            let (name, bytes) = (import::name_of(path), disk::read(path, bundle::MAX_FILE_BYTES)?);
            if let Some(text) = (!bundle::is_binary(&bytes))
                .then(|| text::decode(&bytes))
                .filter(|text| Proof::is_one(text))
            {
                return proof(session, &text).map_err(|error| error.at(name));
            }
            Ledger::of_bundle(path, NamedBundle::read(&name, &bytes)?)
                .verified()
                .map_err(explain_part)?
        }
        folder => {
            folder.iter().for_each(|folder| session.point_at(folder));
            let ledger = session.open_unsynced()?;
            session.warn_of_loss(&ledger);
            ledger.verified()?
        }
    };
    let output = summarise(&history);
    super::leave(history);
    session.print(&output, |page| {
        let (events, devices) = (count(output.events, "event"), count(output.devices, "device"));
        page.line(format_args!("Verified {events} from {devices}: every hash, signature and chain of campaign {} is sound.", output.campaign.short()));
        page.indented(0, output.forked.iter().map(|key| format!("Key {} signed more than one history; the audit has the details.", key.short())));
    })
}

fn explain_part(error: Error) -> Error {
    let hint = hint![
        error.typed_hint().clone(),
        "; ",
        Suggestion::PreviewMerge,
        " checks a part against your ledger"
    ];
    if error.kind() == ErrorKind::Refused { error.with_hint(hint) } else { error }
}

fn summarise(history: &History) -> Output {
    let graph = history.graph();
    let devices: std::collections::BTreeSet<_> =
        graph.chain_tips().map(|tip| graph.event(tip).envelope().device).collect();
    let is_forked = graph.chain_tips().count() > devices.len();
    let forks = if is_forked { Fork::find_all(graph, &Timeline::new(history)) } else { Vec::new() };
    Output {
        campaign: history.campaign(),
        events: graph.len(),
        devices: devices.len(),
        forked: forks.iter().map(|fork| fork.device).collect(),
    }
}

fn proof(session: &mut Session, text: &str) -> Result<Status> {
    let pairs = Proof::check(text)?;
    let mut forked: Vec<_> = pairs.iter().map(|[event, _]| event.envelope().device).collect();
    forked.sort();
    forked.dedup();
    let output = Output {
        campaign: pairs[0][0].envelope().campaign,
        events: 2 * pairs.len(),
        devices: forked.len(),
        forked,
    };
    session.print(&output, |page| {
        for [a, b] in &pairs {
            let (key, campaign) = (a.envelope().device, a.envelope().campaign.short());
            page.line(format_args!("Proved: key {key} signed two histories of campaign {campaign}, with events {} and {}.", a.id().short(), b.id().short()));
        }
    })
}
