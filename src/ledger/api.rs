//! What other programs may use. All of it is promised for good, so it stays small.

use std::path::Path;

use super::{Enrolment, Ledger, NamedBundle, Packing, Signing, Write, title_of};
use crate::{
    error::Result,
    keys::Home,
    projection::Detail,
    query::StateReport,
    rules::{self, Config},
    text::{self, Name, Script},
};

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

fn signing(home: &Home) -> Signing<'_> {
    Signing { home, write: Write::Keep, allow_fork: false }
}

impl Ledger {
    /// Starts a campaign in a new folder, with `home`'s device as organizer. `config` is TOML, and
    /// may be empty.
    pub fn init(folder: impl AsRef<Path>, home: &Home, rules: &str, config: &str) -> Result<Self> {
        let configs = [Config::file("the config", &text::decode(config.as_bytes()))];
        Self::create(
            folder.as_ref(),
            home,
            title_of(folder.as_ref())?,
            rules::pick(rules)?,
            &configs,
        )
    }

    /// Opens the ledger in `folder`, waiting while anything else has it open.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Self::open_folder(folder.as_ref())
    }

    /// Makes a replica in a new folder from a whole bundle.
    pub fn join(folder: impl AsRef<Path>, bundle: &[u8]) -> Result<Self> {
        Self::create_replica(folder.as_ref(), &NamedBundle::read("the bundle", bundle)?)
    }

    /// Puts a player on the roster, with the device whose [`Home::public_key`] is `key`, if any.
    pub fn add_player(&mut self, home: &Home, name: &str, key: Option<&str>) -> Result<()> {
        let enrolment = Enrolment {
            name: Name::typed(name)?,
            device: key.map(Enrolment::read_key).transpose()?,
            judge: false,
        };
        self.sign(signing(home), self.snapshot()?, |transaction| transaction.enrol(enrolment))?;
        self.fail_on_warning()
    }

    /// Records a script, one action a line, whole or not at all. Gives the events' ids.
    pub fn record(&mut self, home: &Home, script: &str) -> Result<Vec<String>> {
        let script = Script::parse("the script", &text::decode(script.as_bytes()))?;
        let (recorded, _) = self.sign(signing(home), self.snapshot()?, |transaction| {
            script.each(|line| transaction.record(line, &rules::no_files))
        })?;
        self.fail_on_warning()?;
        Ok(recorded.iter().map(|recorded| recorded.id.to_string()).collect())
    }

    /// A program has nowhere to show one. Its message says that the events are recorded.
    fn fail_on_warning(&mut self) -> Result<()> {
        self.take_warnings().into_iter().next().map_or(Ok(()), Err)
    }

    /// The state now.
    pub fn state(&self) -> Result<State> {
        Ok(State(StateReport::of(&self.snapshot()?)))
    }

    /// Every event, as a bundle for [`Ledger::join`] or [`Ledger::merge`].
    pub fn export(&self) -> Result<Vec<u8>> {
        Ok(self.bundle(None, Packing::Binary)?.bytes)
    }

    /// Adds a bundle's events, all or none. Gives how many were new.
    pub fn merge(&mut self, bundle: &[u8]) -> Result<usize> {
        Ok(self.merge_bundles(&NamedBundle::read("the bundle", bundle)?, Write::Keep)?.new)
    }

    /// Checks every signature and replays everything. Gives what `warlog audit --json` prints.
    pub fn audit(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.audited(Detail::Verdicts, None)?.0).unwrap_or_default())
    }
}
