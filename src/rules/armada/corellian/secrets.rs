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
        let message = [&[kind as u8], &salt.0[..]].concat();
        let seal_for = |device| Some((device, secrets.encrypt_for(device, &message)?));
        Self {
            commitment: Opening { location: location.clone(), kind, salt }.commitment(),
            boxes: readers.into_iter().filter_map(seal_for).collect(),
        }
    }

    /// Opens this device's box, if there is one and it matches the commitment.
    fn open(&self, location: &Name, secrets: &Secrets) -> Option<Opening> {
        let (_, sealed) = self.boxes.iter().find(|(device, _)| *device == secrets.device())?;
        let message = secrets.decrypt(sealed)?;
        let (&kind, salt) = message.split_first()?;
        let opening = Opening {
            location: location.clone(),
            kind: *SiteKind::BOTH.get(usize::from(kind))?,
            salt: Digest(salt.try_into().ok()?),
        };
        (opening.commitment() == self.commitment).then_some(opening)
    }
}

impl Corellian {
    /// The sites whose kind is still unknown, with their locations.
    pub(super) fn secret_sites(&self) -> impl Iterator<Item = (&Name, &Site)> {
        let secret = self.sites.iter().filter(|(_, site)| site.kind.is_none());
        secret.map(|(id, site)| (&id.location, site))
    }

    /// The openings of the secret sites that this device can read.
    fn openings(&self, secrets: &Secrets) -> impl Iterator<Item = Opening> {
        self.secret_sites()
            .filter_map(|(location, site)| site.secret.as_ref()?.open(location, secrets))
    }

    pub(super) fn with_secrets_open(&self, secrets: &Secrets) -> Self {
        let mut opened = self.clone();
        for (id, site) in opened.sites.iter_mut().filter(|(_, site)| site.kind.is_none()) {
            let opening =
                site.secret.as_ref().and_then(|secret| secret.open(&id.location, secrets));
            site.kind = opening.map(|opening| opening.kind);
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
            let mut trial = Transition::new(self.with_secrets_open(secrets), context);
            trial.allows_open_plans = true;
            trial.carry_out(&action)?;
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
            _ => {}
        }
        Ok(action)
    }

    /// The devices that may read a new secret: the Rebels', and this one, which knows it anyway.
    fn readers(&self, context: &Context, secrets: &Secrets) -> BTreeSet<DeviceKey> {
        let rebels = self.fleets_of(REBELS).into_iter();
        rebels.flat_map(|id| context.devices_of(id.player)).chain([secrets.device()]).collect()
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
        let commitment = opening.commitment();
        let found = self.sites.iter_mut().find(|(id, site)| {
            id.location == location
                && site.secret.as_ref().is_some_and(|secret| secret.commitment == commitment)
        });
        let Some((_, site)) = found else { return Err(Violation::FalseReveal(location)) };
        if site.kind.is_none() {
            site.kind = Some(opening.kind);
            self.announce(News::Revealed { location, kind: opening.kind });
        }
        Ok(())
    }

    pub(super) fn reveal(
        &mut self,
        only: Option<&Name>,
        openings: &[Opening],
    ) -> Result<(), Violation> {
        if self.context.actor != Actor::Official && self.player()?.1 != REBELS {
            return Err(Violation::OnlyRebelsReveal);
        }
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
