use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, console::SignFlags};
use crate::{
    app::{Accept, AddPlayers, AddedPlayers, Receipt, Remove, Rename, Revoke},
    bundle::Message,
    error::Result,
    event::{DeviceKey, EventId, PlayerId},
    history::Roster,
    import::{ColumnChoice, ColumnUse, Enrolment, Reading, SignUps, results::MAX_FILE_BYTES},
    native::{NamedFiles, disk, files},
    text::{Name, count, full_list},
};

const NOTHING_NEW: &str = "The roster says so already.";

/// List the players and their devices; add, rename, remove or revoke (organizer only)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog roster add alice                 this device records for her
  warlog roster add bob --key 3f9a...     bob's own device; `warlog key` prints its key
  warlog roster add carol --key 71c0... --judge
  warlog roster add --file sign-ups.xlsx --dry-run
  warlog roster add --file sign-ups.csv --column \"name=Your tag\"
  warlog roster accept LINK               a player's answer to `warlog invite`
  warlog roster revoke 3f9a0c11d2")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<RosterCommand>,
    #[command(flatten)]
    flags: SignFlags,
}

#[derive(clap::Subcommand)]
enum RosterCommand {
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
        /// Add many: a name a line, or a sign-up sheet (CSV or xlsx) with names and perhaps club,
        /// fleet, key and judge; - is standard input
        #[arg(long, conflicts_with_all = ["name", "key", "judge"])]
        file: Option<PathBuf>,
        /// Say which column of the sheet holds what, by its heading or letter: name=B, club=none
        #[arg(long, value_name = "WHAT=COLUMN", conflicts_with = "name")]
        column: Vec<String>,
        /// Add a player whose fleet list is refused, without the list
        #[arg(long, conflicts_with = "name")]
        skip_bad_lists: bool,
    },
    /// Enrol the device that answered an invitation. With --dry-run, compare the code first
    Accept {
        /// The answer's link, or a file that holds it; - is standard input
        answer: PathBuf,
        /// Use this name, and not the one in the answer
        #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
        name: Option<String>,
        /// Their devices may rule, and record for anyone
        #[arg(long)]
        judge: bool,
        /// Go ahead although the name has a device, is a judge's or is almost another's, or the
        /// device plays for someone else
        #[arg(long)]
        force: bool,
    },
    /// Change a name everywhere, the past included
    Rename {
        /// The name now
        old: String,
        /// The name from now on
        new: String,
    },
    /// Take someone off the roster who has had no part in the game
    Remove {
        /// Their whole name
        name: String,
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
    /// The digits of an accepted answer, which its player sees too.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<String>,
    /// How the columns of a sheet were understood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<ColumnUse>,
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
        Self {
            id,
            code: None,
            columns: Vec::new(),
            organizer: roster.organizer(),
            players: players.collect(),
        }
    }
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let flags = args.flags;
    let (id, snapshot, summary) = match args.command {
        None => return list(console),
        Some(RosterCommand::Add { file: Some(path), column, skip_bad_lists, .. }) => {
            return add_from_file(console, &path, &column, skip_bad_lists, flags);
        }
        Some(RosterCommand::Add { name, key, judge, .. }) => {
            let name = Name::typed(&name.unwrap_or_default())?;
            let device = key.as_deref().map(Enrolment::read_key).transpose()?;
            let person = Enrolment { name, device, judge };
            let summary = describe_enrolment(&person);
            let Receipt { outcome, snapshot } = console.execute(person, flags)?;
            (outcome, snapshot, summary)
        }
        Some(RosterCommand::Accept { answer, name, judge, force }) => {
            let answer = files::read_message(&answer, "answer", |message| match message {
                Message::Answer(answer) => Some(answer),
                _ => None,
            })?;
            let name = name.as_deref().map(Name::typed).transpose()?;
            return accept(console, Accept { answer, name, judge, is_confirmed: force }, flags);
        }
        Some(RosterCommand::Rename { old, new }) => {
            let new = Name::typed(&new)?;
            let summary = format!("Renamed to {new}.");
            let Receipt { outcome, snapshot } =
                console.execute(Rename { old: &old, new }, flags)?;
            (Some(outcome), snapshot, summary)
        }
        Some(RosterCommand::Remove { name }) => {
            let Receipt { outcome: (id, name), snapshot } =
                console.execute(Remove(&name), flags)?;
            (Some(id), snapshot, format!("{name} is off the roster."))
        }
        Some(RosterCommand::Revoke { key }) => {
            let Receipt { outcome, snapshot } = console.execute(Revoke(&key), flags)?;
            let roster = snapshot.roster();
            let mut devices = roster.enrolled_devices().into_iter();
            let revoked = devices.find(|&device| roster.revocation(device) == outcome);
            let device = revoked.map_or("that key".into(), |device| roster.describe(device));
            let summary = format!(
                "Revoked {device}, for good. Its events in this ledger stand; any others will be set aside."
            );
            (outcome, snapshot, summary)
        }
    };
    console.print(&Output::new(id, snapshot.roster()), |page| {
        page.line(if id.is_some() { &summary } else { NOTHING_NEW })
    })
}

fn accept(console: &mut Console, accept: Accept, flags: SignFlags) -> Result<Status> {
    let code = accept.answer.code();
    let device = Some(accept.answer.device);
    let judge = accept.judge;
    let Receipt { outcome: (name, id), snapshot } = console.execute(accept, flags)?;
    let output = Output { code: Some(code.clone()), ..Output::new(id, snapshot.roster()) };
    console.print(&output, |page| {
        match id {
            Some(_) => page.line(describe_enrolment(&Enrolment { name, device, judge })),
            None => page.line(NOTHING_NEW),
        }
        page.line(format_args!("They should see the code {code}."));
    })
}

fn add_from_file(
    console: &mut Console,
    path: &Path,
    columns: &[String],
    skips_bad_lists: bool,
    flags: SignFlags,
) -> Result<Status> {
    let choices =
        &columns.iter().map(|typed| ColumnChoice::read(typed)).collect::<Result<Vec<_>>>()?;
    let bytes = disk::read(path, MAX_FILE_BYTES)?;
    let list =
        &SignUps::read(&files::name_of(path), &bytes, Reading { choices, keeps_commas: false })?;
    if !list.columns.is_empty() && !console.json {
        let columns = list.columns.iter().map(|column| {
            format!("{} \"{}\": {}", column.letter, column.heading, column.meaning())
        });
        console.note(format_args!(
            "Columns: {}. To change that, use --column.",
            Vec::from_iter(columns).join("; ")
        ));
    }
    console.warn_all(list.warnings.clone());
    let Receipt { outcome: added, snapshot } = console
        .with_files(NamedFiles::beside(path), |console, files| {
            console.execute(AddPlayers { list, skips_bad_lists, files }, flags)
        })?;
    console.warn_all(added.warnings.clone());
    let id = [&added.fleets, &added.clubs, &added.additions]
        .into_iter()
        .find_map(|ids| ids.last().copied());
    let output = Output { columns: list.columns.clone(), ..Output::new(id, snapshot.roster()) };
    console.print(&output, |page| {
        page.line(id.map_or(NOTHING_NEW.into(), |_| describe_additions(&added)));
        page.indented(
            2,
            (!added.names.is_empty())
                .then(|| full_list(&added.names))
                .into_iter()
                .chain(added.kept_lists()),
        );
    })
}

fn describe_enrolment(Enrolment { name, device, judge }: &Enrolment) -> String {
    let role = if *judge { " as a judge" } else { "" };
    let device = device.map(|key| {
        format!(", with device {}. Send them the campaign: `warlog export FILE`", key.short())
    });
    format!("{name} is on the roster{role}{}.", device.unwrap_or_default())
}

fn describe_additions(added: &AddedPlayers) -> String {
    let clubs = (!added.clubs.is_empty())
        .then(|| format!(", noted the club of {}", count(added.clubs.len(), "player")));
    let fleets = (!added.fleets.is_empty())
        .then(|| format!(", and entered {}", count(added.fleets.len(), "fleet list")));
    let additions = count(added.additions.len(), "addition");
    format!(
        "Made {additions} to the roster{}{}.",
        clubs.unwrap_or_default(),
        fleets.unwrap_or_default()
    )
}

fn list(console: &mut Console) -> Result<Status> {
    let output = Output::new(None, console.open()?.snapshot()?.roster());
    console.print(&output, |page| {
        page.line(format_args!("Organizer's key: {}", output.organizer));
        page.heading(count(output.players.len(), "name"));
        page.table(2, output.players.iter().flat_map(|player| rows(player, output.organizer)));
    })
}

fn rows(player: &Player, organizer: DeviceKey) -> Vec<[String; 3]> {
    let active = player
        .devices
        .iter()
        .map(|&key| format!("{key}{}", if key == organizer { " (organizer)" } else { "" }));
    let mut devices: Vec<String> =
        active.chain(player.revoked.iter().map(|key| format!("{key} (revoked)"))).collect();
    if devices.is_empty() {
        devices.push("no device: an official records for them".into());
    }
    let role = if player.judge { "judge" } else { "" };
    devices.into_iter().map(|device| [player.name.to_string(), role.into(), device]).collect()
}
