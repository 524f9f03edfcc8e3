//! Gathering the tournaments of a season from ledgers and files.

use std::{collections::BTreeMap, sync::Arc};

use super::Session;
use crate::{
    error::{Error, Result},
    event::EventId,
    history::History,
    projection::{Detail, Projection},
    query::season::{Scoring, Season, SeasonEvent},
};

/// The verified histories of a season's tournaments, each with the name of its first file.
#[derive(Default)]
pub(crate) struct SeasonFiles(BTreeMap<EventId, (String, Arc<History>)>);

impl SeasonFiles {
    /// Checks every signature. Two copies of one tournament become one, with the events of both.
    pub(crate) fn add(&mut self, name: &str, session: &Session) -> Result<()> {
        let history = session.verify()?;
        let campaign = history.campaign();
        let entry = match self.0.remove(&campaign) {
            None => (name.into(), history.clone()),
            Some((first_name, first)) => {
                let both = Arc::unwrap_or_clone(first).with(history.graph().events().cloned());
                (first_name, both.map_err(|error| Error::from(error).at(name))?.into())
            }
        };
        self.0.insert(campaign, entry);
        Ok(())
    }

    pub(crate) fn rank(self, scoring: &Scoring) -> Result<Season> {
        let event = |(name, history): (String, Arc<History>)| {
            Projection::new(history, Detail::Verdicts)
                .and_then(|projection| SeasonEvent::of(&projection))
                .map_err(|error| error.at(name))
        };
        Season::of(self.0.into_values().map(event).collect::<Result<_>>()?, scoring)
    }
}
