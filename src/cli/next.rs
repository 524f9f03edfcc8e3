use super::{
    Session, Status,
    page::{BOLD, DIM, paint},
    state,
};
use crate::{error::Result, query::Next};

/// Say who may do what now, as commands to paste
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  warlog next\n  warlog next --as bob")]
pub(super) struct Args {
    /// Only this player's actions
    #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
    actor: Option<String>,
}

pub(super) type Output = Next;

pub(super) fn run(args: Args, session: &mut Session) -> Result<Status> {
    let snapshot = session.open()?.snapshot()?;
    let device = session.home().and_then(|home| home.device()).ok().flatten();
    let mut next: Output = Next::of(&snapshot, device, &session.warlog_to_sign());
    if let Some(typed) = &args.actor {
        let name = &snapshot.roster().find(typed)?.name;
        next.options.retain(|option| option.actor.as_deref() == Some(name));
    }
    session.print(&next, |page| {
        page.line(paint(BOLD, &next.headline));
        state::tell_pending(page, &next.pending);
        for options in next.options.chunk_by(|a, b| a.actor == b.actor) {
            let elsewhere = if options[0].here { "" } else { " (on another device)" };
            page.heading(format_args!(
                "{}{elsewhere}",
                options[0].actor.as_deref().unwrap_or("An official")
            ));
            // Notes stand on lines of their own: not every shell takes a comment after a command.
            for alike in options.chunk_by(|a, b| a.note == b.note) {
                page.indented(
                    2,
                    Some(&alike[0].note)
                        .filter(|note| !note.is_empty())
                        .map(|note| paint(DIM, format_args!("# {note}"))),
                );
                page.indented(2, alike.iter().map(|option| &option.command));
            }
        }
        if !next.advice.is_empty() {
            page.gap();
            page.indented(0, &next.advice);
        }
    })
}
