//! Finding a campaign among those that a host keeps.

use crate::{
    app::Session,
    event::EventId,
    ui::desk::{Host, request::segment},
};

/// A campaign that the host keeps, opened.
pub(in crate::ui::desk) struct Shelved {
    /// Its name on the shelf, or `None` if the desk serves only this one.
    pub(in crate::ui::desk) name: Option<String>,
    pub(in crate::ui::desk) session: Session,
}

/// The name of each campaign that the host keeps. A desk's only campaign has none.
pub(in crate::ui::desk) fn names(host: &dyn Host) -> Vec<Option<String>> {
    match host.is_one_campaign() {
        true => vec![None],
        false => host.campaigns().into_iter().map(Some).collect(),
    }
}

/// Opens the campaign with this id. It tries the one named `first` before the others, and passes
/// over any that fails to open.
pub(in crate::ui::desk) fn find(
    host: &dyn Host,
    campaign: EventId,
    first: Option<&str>,
) -> Option<Shelved> {
    let mut names = names(host);
    names.sort_by_key(|name| name.as_deref() != first);
    names.into_iter().find_map(|name| {
        let session = host.open(name.as_deref()).ok()?;
        // A campaign whose rules this program lacks has no state, but still takes news.
        let id = session.snapshot().map(|snapshot| snapshot.ledger.campaign);
        let id = id.or_else(|_| session.history().map(|history| history.campaign())).ok()?;
        (id == campaign).then_some(Shelved { name, session })
    })
}

/// A page anywhere on the desk.
pub(in crate::ui::desk) struct PageAddress {
    /// The name of the campaign that the page is in. `None` is the lobby, or the only campaign.
    pub(in crate::ui::desk) name: Option<String>,
    /// The page's address there.
    pub(in crate::ui::desk) address: String,
}

impl PageAddress {
    /// The address as it is written on a page of the campaign named `from`.
    pub(in crate::ui::desk) fn seen_from(&self, from: Option<&str>) -> String {
        let top = if from.is_some() { "../" } else { "./" };
        let folder = self.name.as_deref().map(|name| segment(name) + "/").unwrap_or_default();
        format!("{top}{folder}{}", self.address.trim_start_matches("./"))
    }
}
