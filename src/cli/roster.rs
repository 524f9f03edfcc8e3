use std::{collections::BTreeSet, path::PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Session, Status, session::SignFlags};
use crate::{
    error::{Error, Result},
    event::{DeviceKey, EventId, PlayerId},
    history::Roster,
    import::{self, Listed, NamedFiles},
    ledger::{Enrolment, Transaction},
    text::{Line, Name, count, fold},
};

/// List the players and their devices; add, rename or revoke (organizer only)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog roster add alice                 this device records for her
  warlog roster add bob --key 3f9a...     bob's own device; `warlog key` prints its key
  warlog roster add carol --key 71c0... --judge
  warlog roster add --file players.csv
  warlog roster revoke 3f9a0c11d2")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    flags: SignFlags,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add a person, or give a known one another device
    Add {
        /// The person's name
        #[arg(required_unless_present = "file")]
        name: Option<String>,
        /// The public key of their device
        #[arg(long)]
        key: Option<String>,
        /// Their devices may rule, and record for anyone
        #[arg(long)]
        judge: bool,
        /// Add many: a name a line, or a table with the columns name, key, judge and fleet (a list's file)
        #[arg(long, conflicts_with_all = ["name", "key", "judge"])]
        file: Option<PathBuf>,
    },
    /// Change a name everywhere, the past included
    Rename {
        /// The name now
        old: String,
        /// The name from now on
        new: String,
    },
    /// Stop trusting a device. Its events that this ledger holds are kept; any others are set aside
    Revoke {
        /// Its key or the start of it, or the name of a player with one device
        key: String,
    },
}

/// The roster.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    /// The last event recorded; null if nothing was.
    id: Option<EventId>,
    organizer: DeviceKey,
    players: Vec<Player>,
}

#[derive(Serialize, JsonSchema)]
struct Player {
    id: PlayerId,
    name: Name,
    judge: bool,
    devices: Vec<DeviceKey>,
    revoked: Vec<DeviceKey>,
}

impl Output {
    fn new(id: Option<EventId>, roster: &Roster) -> Self {
        let players = roster.people().iter().map(|person| {
            let (devices, revoked) =
                person.devices.iter().partition(|&&device| roster.revocation(device).is_none());
            Player {
                id: person.id,
                name: person.name.clone(),
                judge: person.judge,
                devices,
                revoked,
            }
        });
        Self { id, organizer: roster.organizer(), players: players.collect() }
    }
}

type Work = Box<dyn FnOnce(&mut Transaction) -> Result<(Option<EventId>, String)>>;

pub(super) fn run(args: Args, session: &mut Session) -> Result<Status> {
    let work: Work = match args.action {
        None => return list(session),
        Some(Action::Add { file: Some(path), .. }) => {
            let file = import::name_of(&path);
            let people = import::read_roster(&file, &import::read_text(&path)?)?;
            let files = NamedFiles::new(Some(&path), &[])?;
            Box::new(move |transaction| add_all(transaction, &file, &people, &files))
        }
        Some(Action::Add { name, key, judge, .. }) => {
            let (name, device) = (
                Name::typed(&name.unwrap_or_default())?,
                key.as_deref().map(Enrolment::read_key).transpose()?,
            );
            let with = device.map(|key| {
                format!(
                    ", with device {}. Send them the campaign: `warlog export FILE`",
                    key.short()
                )
            });
            let told = format!(
                "{name} is on the roster{}{}.",
                if judge { " as a judge" } else { "" },
                with.unwrap_or_default()
            );
            Box::new(move |transaction| {
                Ok((transaction.enrol(Enrolment { name, device, judge })?, told))
            })
        }
        Some(Action::Rename { old, new }) => {
            let new = Name::typed(&new)?;
            Box::new(move |transaction| {
                Ok((Some(transaction.rename(&old, new.clone())?), format!("Renamed to {new}.")))
            })
        }
        Some(Action::Revoke { key }) => Box::new(move |transaction| {
            Ok((
                transaction.revoke(&key)?,
                "Revoked. Its events in this ledger stand; any others will be set aside.".into(),
            ))
        }),
    };
    let ((id, told), snapshot) = session.sign(args.flags, work)?;
    session.print(&Output::new(id, snapshot.roster()), |page| {
        page.line(if id.is_some() { &told } else { "The roster says so already." })
    })
}

fn add_all(
    transaction: &mut Transaction,
    file: &str,
    people: &[Listed],
    files: &NamedFiles,
) -> Result<(Option<EventId>, String)> {
    let blame = |error: Error, row: &Listed| error.at(format_args!("{file} line {}", row.line));
    let mut ids = Vec::new();
    for row in people {
        ids.extend(transaction.enrol(row.person.clone()).map_err(|error| blame(error, row))?);
    }
    let additions = ids.len();
    // A list that is in already stays, so that the same table can be added again.
    let lists = transaction.snapshot().game().view(transaction.snapshot().roster()).lists;
    let mut entered: BTreeSet<String> = lists.iter().map(|(name, _)| fold(name)).collect();
    for row in people {
        let name = &row.person.name;
        if let Some(fleet) = row.fleet.as_ref().filter(|_| entered.insert(fold(name))) {
            let words = ["fleet", "--for", name, "--", fleet].map(String::from).into();
            let recorded =
                transaction.record(&Line { speaker: None, words }, &|name| files.read(name));
            ids.push(recorded.map_err(|error| blame(error, row))?.id);
        }
    }
    let lists = match ids.len() - additions {
        0 => String::new(),
        lists => format!(", and entered {}", count(lists, "fleet list")),
    };
    Ok((
        ids.last().copied(),
        format!("Made {} to the roster{lists}.", count(additions, "addition")),
    ))
}

fn list(session: &mut Session) -> Result<Status> {
    let output = Output::new(None, session.open()?.snapshot()?.roster());
    session.print(&output, |page| {
        page.line(format_args!("Organizer's key: {}", output.organizer));
        page.heading(count(output.players.len(), "name"));
        page.table(2, output.players.iter().flat_map(|player| rows(player, output.organizer)));
    })
}

fn rows(player: &Player, organizer: DeviceKey) -> Vec<[String; 3]> {
    let live = player
        .devices
        .iter()
        .map(|&key| format!("{key}{}", if key == organizer { " (organizer)" } else { "" }));
    let mut devices: Vec<String> =
        live.chain(player.revoked.iter().map(|key| format!("{key} (revoked)"))).collect();
    if devices.is_empty() {
        devices.push("no device: an official records for them".into());
    }
    devices
        .into_iter()
        .map(|device| {
            [player.name.to_string(), if player.judge { "judge" } else { "" }.into(), device]
        })
        .collect()
}
