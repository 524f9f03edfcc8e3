use std::path::PathBuf;

use super::{Console, Status};
use crate::{
    app::Session,
    bundle::{self, Proof},
    error::{Error, ErrorKind, Result, Suggestion, hint},
    import::NamedBundle,
    native::{disk, files},
    query::Verified,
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

pub(super) type Output = Verified;

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let history = match &args.file {
        Some(path) if !path.is_dir() => {
            let (name, bytes) = (files::name_of(path), disk::read(path, bundle::MAX_FILE_BYTES)?);
            if let Some(text) = (!bundle::is_binary(&bytes))
                .then(|| text::decode_ascii(&bytes))
                .filter(|text| Proof::is_one(text))
            {
                return proof(console, &text).map_err(|error| error.at(name));
            }
            Session::of_file(name.clone(), NamedBundle::read(&name, &bytes)?)
                .verify()
                .map_err(explain_part)?
        }
        folder => {
            folder.iter().for_each(|folder| console.point_at(folder));
            let session = console.open_unsynced()?;
            console.warn_all(session.missing_events());
            session.verify()?
        }
    };
    let output = Output::of_history(&history);
    super::leave(history);
    console.print(&output, |page| {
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

fn proof(console: &mut Console, text: &str) -> Result<Status> {
    let pairs = Proof::check(text)?;
    let output = Output::of_proof(&pairs);
    console.print(&output, |page| {
        for [a, b] in &pairs {
            let (key, campaign) = (a.envelope().device, a.envelope().campaign.short());
            page.line(format_args!("Proved: key {key} signed two histories of campaign {campaign}, with events {} and {}.", a.id().short(), b.id().short()));
        }
    })
}
