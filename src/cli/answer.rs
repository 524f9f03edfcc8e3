use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, link::AppFlag, output::OutputFlag};
use crate::{
    app::Device,
    bundle::{Answer, Message},
    error::{Error, Result},
    event::EventId,
    native::files,
    text::{self, Name},
};

/// Answer an invitation, with a link to send back to the organizer
#[derive(clap::Args)]
#[command(after_help = "Example:
  warlog answer \"https://example.org/warlog/#wlink1...\" --as bob

The answer is signed with this device's key, which is made if there is none. When the organizer has
accepted it, give what they send back to `warlog join`.")]
pub(super) struct Args {
    /// The link, or a file that holds it; - is standard input
    invitation: PathBuf,
    /// The name to play under
    #[arg(long = "as", value_name = "NAME", allow_hyphen_values = true)]
    name: Option<String>,
    #[command(flatten)]
    app: AppFlag,
    #[command(flatten)]
    output: OutputFlag,
}

/// An answer to an invitation.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    campaign: EventId,
    /// The title that the invitation claims.
    title: Name,
    name: Name,
    /// The digits that the organizer sees too.
    code: String,
    link: String,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    console.redirect(&args.output)?;
    let app = args.app.address()?;
    let invitation =
        files::read_message(&args.invitation, "invitation", |message| match message {
            Message::Invitation(invitation) => Some(invitation),
            _ => None,
        })?;
    let title = invitation.title.clone();
    let Some(name) = args.name else {
        let hint = match &invitation.names[..] {
            [] => "add --as NAME".into(),
            names => format!("add --as with {}, or a new name", text::list(names, "or")),
        };
        return Err(Error::usage(format!("an answer to {title} needs your name"), hint));
    };
    let answer =
        Answer::new(invitation.campaign, Name::typed(&name)?, console.home()?.signer()?.key());
    let output = Output {
        campaign: answer.campaign,
        title,
        name: answer.name.clone(),
        code: answer.code(),
        link: Message::Answer(answer).link(app.as_deref()),
    };
    console.print(&output, |page| {
        page.line(format_args!(
            "{} asks to join {}. Send this to its organizer:",
            output.name, output.title
        ));
        page.line(&output.link);
        page.line(format_args!("They should see the code {}.", output.code));
    })
}
