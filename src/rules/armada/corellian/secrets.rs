//! Secret Rebel sites: a salted commitment for everyone, and a sealed box for each Rebel device.

use std::collections::BTreeSet;

use super::{
    Action, Corellian, News, Transition, Violation,
    action::{Management, Opening, SiteKind, SitePlan, SiteSecret},
    state::{REBELS, Site},
};
use crate::{
    event::{Actor, DeviceKey, Digest, Secrets},
    rules::Context,
    text::Name,
};

impl Opening {
    pub(super) fn commitment(&self) -> Digest {
        Digest::of(&[b"warlog site", &self.salt.0, &[self.kind as u8], self.location.as_bytes()])
    }

    /// The kind and the salt, in a box that only `device` can open.
    pub(super) fn seal_for(&self, device: DeviceKey, secrets: &Secrets) -> Option<Vec<u8>> {
        secrets.encrypt_for(device, &[&[self.kind as u8], &self.salt.0[..]].concat())
    }

    fn unseal(location: &Name, sealed: &[u8], secrets: &Secrets) -> Option<Self> {
        let message = secrets.decrypt(sealed)?;
        let (&kind, salt) = message.split_first()?;
        let kind = *SiteKind::BOTH.get(usize::from(kind))?;
        Some(Self { location: location.clone(), kind, salt: Digest(salt.try_into().ok()?) })
    }
}

impl SiteSecret {
    /// Hides a site's kind from all but the `readers`. Both kinds give the same number of bytes.
    fn new(
        location: &Name,
        kind: SiteKind,
        readers: BTreeSet<DeviceKey>,
        secrets: &Secrets,
    ) -> Self {
        let salt = secrets.fresh_secret(&[&[kind as u8], location.as_bytes()].concat());
        let opening = Opening { location: location.clone(), kind, salt };
        let seal_for = |device| Some((device, opening.seal_for(device, secrets)?));
        Self {
            commitment: opening.commitment(),
            boxes: readers.into_iter().filter_map(seal_for).collect(),
        }
    }
}

impl Corellian {
    /// The sites whose kind is still unknown, with their locations.
    pub(super) fn secret_sites(&self) -> impl Iterator<Item = (&Name, &Site)> {
        let secret = self.sites.iter().filter(|(_, site)| site.kind.is_none());
        secret.map(|(id, site)| (&id.location, site))
    }

    /// Whether a secret also opens at another location than the one for which it was made. That lets
    /// a correction move a site without knowing its secret.
    pub(super) fn secrets_can_move(&self) -> bool {
        self.version >= 2
    }

    /// Whether `opening` is what `secret` committed to.
    fn fits(&self, opening: &Opening, secret: &SiteSecret) -> bool {
        let fits_at = |location: &Name| {
            Opening { location: location.clone(), ..*opening }.commitment() == secret.commitment
        };
        let mut map = self.settings.locations.iter().map(|location| &location.name);
        fits_at(&opening.location) || (self.secrets_can_move() && map.any(fits_at))
    }

    /// Opens a site's secret, if this device has a true box for it.
    pub(super) fn open(&self, location: &Name, site: &Site, secrets: &Secrets) -> Option<Opening> {
        let secret = site.secret.as_ref()?;
        let mut openings = self
            .boxes_for(secret, secrets.device())
            .filter_map(|sealed| Opening::unseal(location, sealed, secrets));
        openings.find(|opening| self.fits(opening, secret))
    }

    /// The openings of the secret sites that this device can read.
    fn openings(&self, secrets: &Secrets) -> impl Iterator<Item = Opening> {
        self.secret_sites().filter_map(|(location, site)| self.open(location, site, secrets))
    }

    pub(super) fn with_secrets_open(&self, secrets: &Secrets) -> Self {
        let mut opened = self.clone();
        for (id, site) in opened.sites.iter_mut().filter(|(_, site)| site.kind.is_none()) {
            site.kind = self.open(&id.location, site, secrets).map(|opening| opening.kind);
        }
        opened
    }

    /// Hides a Rebel plan or opens a site, and refuses what only the secrets show to be illegal.
    pub(super) fn fill_in(
        &self,
        context: &Context,
        mut action: Action,
        secrets: &Secrets,
    ) -> Result<Action, Violation> {
        let may_know_secrets = match context.actor {
            Actor::Player(player) => self.team_of(player) == Some(REBELS),
            Actor::Official => true,
        };
        if !self.settings.figures.secrets || !may_know_secrets {
            return Ok(action);
        }
        if matches!(action, Action::Site { .. } | Action::Manage(_) | Action::Give { .. }) {
            Transition::trial(self.with_secrets_open(secrets), context).carry_out(&action)?;
        }
        let hide = |location: &Name, kind: SiteKind| {
            let readers = self.readers(context, secrets);
            SitePlan::Hidden(SiteSecret::new(location, kind, readers, secrets))
        };
        match &mut action {
            Action::Site { location, plan } => {
                if let Some(kind) = plan.kind() {
                    *plan = hide(location, kind);
                }
            }
            Action::Manage(Management { fleet, build, .. }) => {
                if let Some(SitePlan::Open(kind)) = *build
                    && self.team_of(fleet.player) == Some(REBELS)
                {
                    *build =
                        self.this_turn.builders.get(fleet).map(|location| hide(location, kind));
                }
            }
            Action::Defend { opening: opening @ None, .. } => {
                let location = self.assaulted_secret();
                *opening = self.openings(secrets).find(|found| Some(&found.location) == location);
            }
            Action::Reveal { only, openings } if openings.is_empty() => {
                openings.extend(self.openings(secrets));
                openings.retain(|found| only.as_ref().is_none_or(|only| *only == found.location));
                // With nothing to open, the location stays for the refusal to name.
                if !openings.is_empty() {
                    *only = None;
                }
            }
            Action::Share(boxes) if boxes.is_empty() => {
                *boxes = self.missing_boxes(context, secrets)
            }
            _ => {}
        }
        Ok(action)
    }

    /// The devices that may read a new secret: the Rebels', and this one, which knows it anyway.
    fn readers(&self, context: &Context, secrets: &Secrets) -> BTreeSet<DeviceKey> {
        self.rebel_devices(context).chain([secrets.device()]).collect()
    }

    pub(super) fn rebel_devices(&self, context: &Context) -> impl Iterator<Item = DeviceKey> {
        self.fleets_of(REBELS).into_iter().flat_map(|id| context.devices_of(id.player))
    }
}

impl Transition<'_> {
    pub(super) fn secret_site(&mut self, location: &Name) -> Option<&mut Site> {
        let mut sites = self.sites.iter_mut();
        let found = sites.find(|(id, site)| id.location == *location && site.kind.is_none());
        found.map(|(_, site)| site)
    }

    /// Reveals one site. Opening it again is harmless, so that two teammates may do so at once.
    pub(super) fn open_site(&mut self, opening: &Opening) -> Result<(), Violation> {
        let location = opening.location.clone();
        let found = self.sites.iter().find(|(id, site)| {
            id.location == location
                && site.secret.as_ref().is_some_and(|secret| self.fits(opening, secret))
        });
        let id = found.map(|(id, _)| id.clone());
        let Some(site) = id.and_then(|id| self.sites.get_mut(&id)) else {
            return Err(Violation::FalseReveal(location));
        };
        if site.kind.is_none() {
            site.kind = Some(opening.kind);
            self.announce(News::Revealed { location, kind: opening.kind });
        }
        Ok(())
    }

    pub(super) fn check_may_know_secrets(&self) -> Result<(), Violation> {
        if self.context.actor != Actor::Official && self.player()?.1 != REBELS {
            return Err(Violation::OnlyRebelsReveal);
        }
        Ok(())
    }

    pub(super) fn reveal(
        &mut self,
        only: Option<&Name>,
        openings: &[Opening],
    ) -> Result<(), Violation> {
        self.check_may_know_secrets()?;
        if openings.is_empty() {
            if let Some(location) = only {
                self.secret_site(location)
                    .ok_or_else(|| Violation::NoSecretAt(location.clone()))?;
            } else if self.secret_sites().next().is_none() {
                return Err(Violation::NoSecrets);
            }
            return Err(Violation::CannotOpen(only.cloned()));
        }
        openings.iter().try_for_each(|opening| self.open_site(opening))
    }
}
