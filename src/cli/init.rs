use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status};
use crate::{
    app::{NewCampaign, Session},
    error::{Error, Result},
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
  warlog init game --rules conquest --config my-galaxy.toml
  warlog init club --rules custom --set template=hex")]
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
        let rules = rules::pick(&self.rules)?;
        let mut configs = Vec::new();
        if let Some(path) = &self.config {
            configs.push(Config::file(files::name_of(path), &console.read_text(path)?));
        }
        for setting in &self.set {
            configs.push(Config::setting(setting)?);
        }
        // Giving a key again is the documented way to override it, so that needs no warning.
        for config in rules.overriding(&configs) {
            if configs.iter().filter(|other| other.shares_key_with(config)).count() == 1 {
                let key = plain(config.key().unwrap_or_default());
                console.warn(&Error::refused(
                    format!("--set {key} replaces settings that were given before it"),
                    format!("to keep those, start again without --set {key}"),
                ));
            }
        }
        Ok((rules, configs))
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
    console.set_ledger(&args.dir);
    let warlog = console.command_prefix();
    let remarks = (rules.remarks)(&history.genesis().settings);
    console.warn_all(remarks.warning);
    console.print(&output, |page| {
        let campaign = output.campaign.short();
        let folder = plain(&output.ledger);
        page.line(format_args!("Started campaign {campaign} ({}) in {folder}.", rules.name));
        page.line(format_args!(
            "This device is its organizer. Only its key, in {}, can seal or change the roster.",
            plain(home.folder().display())
        ));
        if let Some((reading, key)) = remarks.reading {
            page.line(format_args!("{reading}. The setting {key} chooses that reading."));
        }
        page.heading("Next");
        let steps = [
            (format!("{warlog} roster add NAME"), "once for each player"),
            (format!("{warlog} next"), "what can be done now"),
            ("warlog key backup FILE".into(), "do this now, and keep the file off this device"),
        ];
        page.table(2, steps.map(|(command, comment)| [command, format!("# {comment}")]));
    })
}
