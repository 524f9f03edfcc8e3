use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Console, Status,
    page::{BOLD, DIM, paint},
    state,
};
use crate::{
    error::{Result, Suggestion},
    event::{Actor, DeviceKey},
    history::Role,
    projection::Snapshot,
    query::{self, PendingResult},
    rules::Sampler,
    shell,
};

/// Say who may do what now, as commands to paste
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog next
  warlog next --as bob")]
pub(super) struct Args {
    /// Only this player's actions
    #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
    actor: Option<String>,
}

/// The output of `next`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Next")]
pub(super) struct Output {
    headline: String,
    pending: Vec<PendingResult>,
    options: Vec<Choice>,
    /// Commands other than actions that would move things on.
    advice: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Choice {
    /// Null for an official's own action.
    actor: Option<String>,
    /// As a script's line.
    action: String,
    /// As a command for a POSIX shell or, on Windows, for cmd.exe and PowerShell.
    command: String,
    note: String,
    /// Whether this device may record it.
    here: bool,
    /// If the action's scores or losses are only an example, the command with capitals in their place.
    blank: Option<String>,
}

impl Output {
    /// Lists what can be done. `warlog` is how commands start, such as `warlog -C game`.
    fn of(snapshot: &Snapshot, device: Option<DeviceKey>, warlog: &str) -> Self {
        let advice = query::advice(snapshot).into_iter().map(|advice| {
            format!("{}: {}", advice.purpose, shell::command(warlog, &advice.suggestion))
        });
        Self {
            headline: snapshot.game().headline(snapshot.roster()),
            pending: query::pending(snapshot),
            options: query::actors(snapshot)
                .flat_map(|actor| choices(snapshot, actor, device, warlog))
                .collect(),
            advice: advice.chain(second_thoughts(snapshot, warlog)).collect(),
        }
    }
}

/// How to grant each request to take an action back, and how players settle reports that differ.
fn second_thoughts(snapshot: &Snapshot, warlog: &str) -> Vec<String> {
    let command = shell::command(warlog, &Suggestion::TakeBack);
    let has_revisions = snapshot.engine.has_revisions();
    let requests = query::take_backs_for(snapshot, Actor::Official).map(|(id, request)| {
        let asker = snapshot.roster().actor_name(request.objector).unwrap_or_default();
        let granter = if has_revisions { "the opponent or an official" } else { "an official" };
        let (action, id) = (request.event.short(), id.short());
        format!(
            "{asker} objects to their own {action}, and {granter} can let them take it back: {command} --grant {id}"
        )
    });
    let differ = has_revisions && snapshot.engine.pending().any(|(_, tally)| tally.is_disputed());
    let withdraw =
        format!("a player whose report is wrong reports again, or withdraws it: {command}");
    requests.chain(differ.then_some(withdraw)).collect()
}

fn choices(
    snapshot: &Snapshot,
    actor: Actor,
    device: Option<DeviceKey>,
    warlog: &str,
) -> Vec<Choice> {
    let roster = snapshot.roster();
    let name = roster.actor_name(actor);
    let mut choices = Vec::new();
    for offer in snapshot.engine.legal_offers(actor, roster, &mut Sampler::default()) {
        let Some(input) = snapshot.game().write(&offer.action, roster) else { continue };
        choices.push(Choice {
            actor: name.clone(),
            action: query::script_line(snapshot, actor, &offer.action),
            command: shell::command(warlog, &input.suggestion(name.clone())),
            note: offer.full_note().to_string(),
            here: device.is_some_and(|device| roster.may_act(device, actor)),
            blank: snapshot
                .game()
                .blank(&offer.action, roster)
                .map(|blank| shell::command(warlog, &blank.suggestion(name.clone()))),
        });
    }
    choices
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let session = console.open()?;
    let snapshot = session.snapshot()?;
    let device = session.public_key().ok().flatten();
    drop(session);
    let mut next = Output::of(&snapshot, device, &console.signing_command_prefix());
    if let Some(typed) = &args.actor {
        let name = &snapshot.roster().find(typed)?.name;
        next.options.retain(|option| option.actor.as_deref() == Some(name));
    }
    // A player's device shows its own moves. The JSON keeps them all, marked by `here`.
    let roster = snapshot.roster();
    let is_players =
        |device| roster.role(device) == Role::Player && roster.owners(device).next().is_some();
    let hides_others = args.actor.is_none() && device.is_some_and(is_players);
    console.print(&next, |page| {
        page.line(paint(BOLD, &next.headline));
        state::render_pending(page, &next.pending);
        for options in next.options.chunk_by(|a, b| a.actor == b.actor) {
            if hides_others && !options[0].here {
                continue;
            }
            let elsewhere = if options[0].here { "" } else { " (on another device)" };
            let actor = options[0].actor.as_deref().unwrap_or("An official");
            page.heading(format_args!("{actor}{elsewhere}"));
            // Notes stand on lines of their own: not every shell takes a comment after a command.
            for alike in options.chunk_by(|a, b| a.note == b.note) {
                if !alike[0].note.is_empty() {
                    page.indented(2, [paint(DIM, format_args!("# {}", alike[0].note))]);
                }
                page.indented(
                    2,
                    alike.iter().map(|option| option.blank.as_ref().unwrap_or(&option.command)),
                );
            }
        }
        if !next.advice.is_empty() {
            page.gap();
            page.indented(0, &next.advice);
        }
    })
}
