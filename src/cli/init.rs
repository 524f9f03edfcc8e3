use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status};
use crate::{
    app::{NewCampaign, Session},
    error::Result,
    event::{DeviceKey, EventId},
    native::{self, LedgerFolder, files},
    rules::{self, Config, RulesetInfo},
    text::{Name, plain},
};

/// Start a campaign, with this device as its organizer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog init game --rules conquest
  warlog init game --rules conquest --set galaxy=outer-rim --set space_battles=true
  warlog init game --rules conquest --config my-galaxy.toml")]
pub(super) struct Args {
    /// A new folder for the ledger
    dir: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    /// The campaign's name [default: the folder's]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct GameArgs {
    #[arg(long, value_name = "NAME", help = rules_help())]
    rules: String,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// One setting, which overrides the file
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub(super) fn rules_help() -> String {
    format!("The game: {}", crate::text::list(rules::RULESETS.iter().map(|rules| rules.name), "or"))
}

impl GameArgs {
    pub(super) fn read(
        &self,
        console: &mut Console,
    ) -> Result<(&'static RulesetInfo, Vec<Config>)> {
        let file = self
            .config
            .iter()
            .map(|path| Ok(Config::file(files::name_of(path), &console.read_text(path)?)));
        let configs = file.chain(self.set.iter().map(|setting| Config::setting(setting)));
        Ok((rules::pick(&self.rules)?, configs.collect::<Result<_>>()?))
    }
}

/// A new ledger.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    campaign: EventId,
    organizer: DeviceKey,
    rules: &'static str,
    ledger: String,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let (rules, configs) = args.game.read(console)?;
    let title = args.title.as_deref().map_or_else(|| native::title_of(&args.dir), Name::typed)?;
    let home = console.home()?;
    let campaign = NewCampaign { title, rules, configs: &configs };
    let history = Session::start(&LedgerFolder(&args.dir), home.clone().into_device(), campaign)?
        .history()?
        .clone();
    let ledger = args.dir.display().to_string();
    let output = Output {
        campaign: history.campaign(),
        organizer: history.seals()[0].organizer,
        rules: rules.name,
        ledger,
    };
    console.point_at(&args.dir);
    let warlog = console.warlog();
    console.print(&output, |page| {
        page.line(format_args!(
            "Started campaign {} ({}) in {}.",
            output.campaign.short(),
            rules.name,
            plain(&output.ledger)
        ));
        page.line(format_args!(
            "This device is its organizer. Only its key, in {}, can seal or change the roster.",
            plain(home.folder().display())
        ));
        page.heading("Next");
        page.table(
            2,
            [
                [format!("{warlog} roster add NAME"), "# once for each player".into()],
                [format!("{warlog} next"), "# what can be done now".into()],
                [
                    "warlog key backup FILE".into(),
                    "# do this now, and keep the file off this device".into(),
                ],
            ],
        );
    })
}
