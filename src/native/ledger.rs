//! What other programs may use. All of it is promised for good, so it stays small.

use std::path::Path;

use super::{Home, LedgerFolder, open_folder, title_of};
use crate::{
    app::{Command, NewCampaign, Notice, Options, Packing, RecordScript, Session, Write},
    error::{Error, Result},
    import::{Enrolment, NamedBundle},
    projection::Detail,
    query::StateReport,
    rules::{self, Config},
    text::{self, Name, Script},
};

/// An open campaign. Other programs that open the same folder wait until it is dropped.
///
/// It never syncs with a folder that the command line has been told to remember.
pub struct Ledger(Session);

/// A campaign's state at one moment.
#[derive(Clone)]
pub struct State(StateReport);

impl State {
    /// Equal exactly when two replicas hold the same events and outcome.
    pub fn digest(&self) -> String {
        self.0.digest.to_string()
    }

    /// Whether a conflict or a fork is open.
    pub fn is_contested(&self) -> bool {
        self.0.contested
    }

    /// All of it, as `warlog state --json` prints it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).unwrap_or_default()
    }
}

impl Ledger {
    /// Starts a campaign in a new folder, with `home`'s device as organizer. `config` is TOML, and
    /// may be empty.
    pub fn init(folder: impl AsRef<Path>, home: &Home, rules: &str, config: &str) -> Result<Self> {
        let campaign = NewCampaign {
            title: title_of(folder.as_ref())?,
            rules: rules::pick(rules)?,
            configs: &[Config::file("the config", &text::tidy(config))],
        };
        Session::start(&LedgerFolder(folder), home.clone().into_device(), campaign).map(Self)
    }

    /// Opens the ledger in `folder`, waiting while anything else has it open.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        open_folder(folder.as_ref()).map(Self)
    }

    /// Makes a replica in a new folder from a whole bundle.
    pub fn join(folder: impl AsRef<Path>, bundle: &[u8]) -> Result<Self> {
        Session::join(&LedgerFolder(folder), &NamedBundle::read("the bundle", bundle)?).map(Self)
    }

    /// Puts a player on the roster, with the device whose [`Home::public_key`] is `key`, if any.
    pub fn add_player(&mut self, home: &Home, name: &str, key: Option<&str>) -> Result<()> {
        let name = Name::typed(name)?;
        let device = key.map(Enrolment::read_key).transpose()?;
        self.execute(home, Enrolment { name, device, judge: false }).map(drop)
    }

    /// Records a script, one action a line, whole or not at all. Gives the events' ids.
    ///
    /// Once the events are stored, this succeeds; [`Ledger::take_warnings`] has any later trouble.
    /// Only if the disk fails during the write itself is the outcome in doubt, and then the error's
    /// hint says so.
    pub fn record(&mut self, home: &Home, script: &str) -> Result<Vec<String>> {
        let script = Script::parse("the script", &text::tidy(script))?;
        let recorded =
            self.execute(home, RecordScript { script: &script, files: &rules::no_files })?;
        Ok(recorded.iter().map(|recorded| recorded.id.to_string()).collect())
    }

    fn execute<C: Command>(&mut self, home: &Home, command: C) -> Result<C::Outcome> {
        self.0.set_device(Ok(home.clone().into_device()));
        Ok(self.0.execute(command, Options::default())?.outcome)
    }

    /// Hands over the trouble that came after events were stored, such as a backup that could not
    /// be written. None of it is a reason to record anything again.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        let warning = |notice| match notice {
            Notice::Warning(warning) => Some(warning),
            Notice::Synced(_) => None,
        };
        self.0.take_notices().into_iter().filter_map(warning).collect()
    }

    /// The state now.
    pub fn state(&self) -> Result<State> {
        Ok(State(StateReport::of(&self.0.snapshot()?)))
    }

    /// Every event, as a bundle for [`Ledger::join`] or [`Ledger::merge`].
    pub fn export(&self) -> Result<Vec<u8>> {
        Ok(self.0.export(None, Packing::Binary)?.bytes)
    }

    /// Adds a bundle's events, all or none. Gives how many were new.
    pub fn merge(&mut self, bundle: &[u8]) -> Result<usize> {
        Ok(self.0.merge(&NamedBundle::read("the bundle", bundle)?, Write::Keep)?.new)
    }

    /// Checks every signature and replays everything. Gives what `warlog audit --json` prints.
    pub fn audit(&self) -> Result<String> {
        let (audit, _) = self.0.audit(Detail::Verdicts, None)?;
        Ok(serde_json::to_string(&audit).unwrap_or_default())
    }
}
