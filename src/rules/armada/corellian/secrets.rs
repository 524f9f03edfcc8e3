//! Secret Rebel sites: a salted commitment for everyone, and a sealed box for each Rebel device.

use std::collections::BTreeSet;

use super::{
    Action, Corellian, Transition,
    action::{Management, Opening, SiteKind, SitePlan, SiteSecret},
    resources::Bound,
    state::{REBELS, Site, team_name},
};
use crate::{
    error::Refusal,
    event::{Actor, DeviceKey, Digest, EventId, Secrets},
    history::Roster,
    rules::{Context, GameFinding, GameFindingKind, armada::refuse},
    text::{self, Name},
};

impl Opening {
    pub(super) fn commitment(&self) -> Digest {
        Digest::of(&[b"warlog site", &self.salt.0, &[self.kind as u8], self.location.as_bytes()])
    }

    /// Both kinds give the same number of bytes.
    fn hide(&self, readers: &BTreeSet<DeviceKey>, secrets: &Secrets) -> SitePlan {
        let message = [&[self.kind as u8], &self.salt.0[..]].concat();
        let boxes = readers
            .iter()
            .filter_map(|&device| Some((device, secrets.encrypt_for(device, &message)?)))
            .collect();
        SitePlan::Hidden(SiteSecret { commitment: self.commitment(), boxes })
    }
}

impl SiteSecret {
    fn open(&self, location: &Name, secrets: &Secrets) -> Option<Opening> {
        let (_, sealed) = self.boxes.iter().find(|(device, _)| *device == secrets.device())?;
        let message = secrets.decrypt(sealed)?;
        let (&kind, salt) = message.split_first()?;
        let opening = Opening {
            location: location.clone(),
            kind: *[SiteKind::Base, SiteKind::Outpost].get(usize::from(kind))?,
            salt: Digest(salt.try_into().ok()?),
        };
        (opening.commitment() == self.commitment).then_some(opening)
    }
}

impl Corellian {
    pub(super) fn secret_sites(&self) -> impl Iterator<Item = (&Name, &Site)> {
        self.sites
            .iter()
            .filter(|(_, site)| site.kind.is_none())
            .map(|((_, location), site)| (location, site))
    }

    fn openings(&self, secrets: &Secrets) -> impl Iterator<Item = Opening> {
        self.secret_sites()
            .filter_map(|(location, site)| site.secret.as_ref()?.open(location, secrets))
    }

    pub(super) fn with_secrets_open(&self, secrets: &Secrets) -> Self {
        let mut opened = self.clone();
        for ((_, location), site) in opened.sites.iter_mut().filter(|(_, site)| site.kind.is_none())
        {
            site.kind = site
                .secret
                .as_ref()
                .and_then(|secret| secret.open(location, secrets))
                .map(|opening| opening.kind);
        }
        opened
    }

    /// Hides a Rebel plan or opens a site, and refuses what only the secrets show to be illegal.
    pub(super) fn fill_in(
        &self,
        context: &Context,
        action: Action,
        secrets: &Secrets,
    ) -> Result<Action, Refusal> {
        let is_rebel =
            matches!(context.actor, Actor::Player(player) if self.team_of(player) == Some(REBELS));
        let is_official = context.actor == Actor::Official;
        if !self.settings.figures.secrets || !(is_rebel || is_official) {
            return Ok(action);
        }
        if matches!(action, Action::Site { .. } | Action::Manage(_) | Action::Give { .. }) {
            Transition {
                in_the_open: true,
                ..Transition::new(self.with_secrets_open(secrets), context)
            }
            .carry_out(&action)?;
        }
        let hide = |location: &Name, kind: SiteKind| {
            let salt = secrets.fresh_secret(&[&[kind as u8], location.as_bytes()].concat());
            Opening { location: location.clone(), kind, salt }
                .hide(&self.readers(context.roster, secrets), secrets)
        };
        Ok(match action {
            Action::Site { location, plan: SitePlan::Open(kind) } => {
                Action::Site { plan: hide(&location, kind), location }
            }
            Action::Manage(
                management @ Management { build: Some(SitePlan::Open(kind)), fleet, .. },
            ) if self.team_of(fleet.player) == Some(REBELS) => Action::Manage(Management {
                build: self.this_turn.builders.get(&fleet).map(|location| hide(location, kind)),
                ..management
            }),
            Action::Defend { fleet, opening: None } => Action::Defend {
                fleet,
                opening: self
                    .openings(secrets)
                    .find(|opening| Some(&opening.location) == self.assaulted_secret()),
            },
            Action::Reveal { only, openings } if openings.is_empty() => {
                let openings: Vec<Opening> = self
                    .openings(secrets)
                    .filter(|opening| only.as_ref().is_none_or(|only| *only == opening.location))
                    .collect();
                // With nothing to open, the refusal names the location.
                Action::Reveal { only: only.filter(|_| openings.is_empty()), openings }
            }
            other => other,
        })
    }

    /// The Rebels' devices, and the one that is typed into, which knows anyway.
    fn readers(&self, roster: &Roster, secrets: &Secrets) -> BTreeSet<DeviceKey> {
        let rebels =
            self.fleets_of(REBELS).into_iter().filter_map(|fleet| roster.person(fleet.player));
        let devices = rebels
            .flat_map(|person| person.devices.iter().copied())
            .filter(|&device| roster.revocation(device).is_none());
        devices.chain([secrets.device()]).collect()
    }

    /// What reveals have brought to light, and what they have yet to.
    pub(super) fn secret_remarks(&self, roster: &Roster) -> Vec<GameFinding> {
        let mut remarks = Vec::new();
        for &fleet in self.fleets.keys() {
            for (balance, event) in
                self.balances(fleet, Bound::Most).filter(|(balance, _)| *balance < 0)
            {
                let message = format!(
                    "the revealed sites show that {} spent at least {} resources more than the fleet had",
                    fleet.name(roster),
                    -balance
                );
                remarks.extend(event.map(|event| {
                    GameFinding::open(GameFindingKind::Overspend, vec![event], message)
                }));
            }
        }
        remarks.extend(self.broken_limits());
        let closed: Vec<_> = self.secret_sites().filter(|_| self.winner.is_some()).collect();
        if !closed.is_empty() {
            let places = text::list(closed.iter().map(|(location, _)| location), "and");
            let message = format!(
                "the campaign is over, and the sites at {places} are still secret. A Rebel opens them by recording `reveal --all`"
            );
            remarks.push(GameFinding::open(
                GameFindingKind::ClosedSecret,
                closed.iter().map(|(_, site)| site.event).collect(),
                message,
            ));
        }
        remarks
    }

    fn broken_limits(&self) -> Vec<GameFinding> {
        let mut remarks = Vec::new();
        let rebel_sites = || self.sites.iter().filter(|(_, site)| site.team == REBELS);
        for turn in rebel_sites().map(|((turn, _), _)| *turn).collect::<BTreeSet<_>>() {
            for kind in [SiteKind::Base, SiteKind::Outpost] {
                let stood = rebel_sites().filter(|((built, _), site)| {
                    site.kind == Some(kind)
                        && *built <= turn
                        && site.fell.is_none_or(|fell| fell > turn)
                });
                let stood: Vec<_> = stood.collect();
                let built: Vec<EventId> = stood
                    .iter()
                    .filter(|((built, _), _)| *built == turn)
                    .map(|(_, site)| site.event)
                    .collect();
                let most = if turn == 0 { self.team_size() } else { self.site_limit(REBELS, kind) };
                if stood.len() > most as usize && !built.is_empty() {
                    let message = format!(
                        "the revealed sites show {} Rebel {}s after turn {turn}, and the limit was {most}",
                        stood.len(),
                        kind.word()
                    );
                    remarks.push(GameFinding::open(GameFindingKind::BrokenLimit, built, message));
                }
            }
        }
        remarks
    }
}

impl Transition<'_> {
    pub(super) fn cannot_open(location: &str) -> Refusal {
        let hint = "record it on a Rebel's device; if the secret is lost, an official records `adjust --site LOCATION --is base`, or outpost";
        Refusal::new(
            "corellian/cannot-open",
            format!("this device cannot open the secret of {location}"),
            hint,
        )
    }

    pub(super) fn secret_site(&mut self, location: &Name) -> Result<&mut Site, Refusal> {
        let site = self
            .sites
            .iter_mut()
            .find(|((_, at), site)| at == location && site.kind.is_none())
            .map(|(_, site)| site);
        site.ok_or_else(|| {
            Refusal::new(
                "corellian/no-secret",
                format!("{location} has no secret site"),
                "`warlog state` shows the map",
            )
        })
    }

    /// Opening a site again is harmless, so that two teammates may do so at once.
    pub(super) fn open_site(&mut self, opening: &Opening) -> Result<(), Refusal> {
        let is_opened = |site: &Site| {
            site.secret.as_ref().is_some_and(|secret| secret.commitment == opening.commitment())
        };
        let Some((_, site)) = self
            .sites
            .iter_mut()
            .find(|((_, at), site)| *at == opening.location && is_opened(site))
        else {
            let message = format!("that is not what was committed to at {}", opening.location);
            return refuse(
                "corellian/false-reveal",
                message,
                "leave it to a Rebel's device, which knows the secret",
            );
        };
        if site.kind.is_none() {
            site.kind = Some(opening.kind);
            self.tell(format!(
                "{} is revealed as a Rebel {}",
                opening.location,
                opening.kind.word()
            ));
        }
        Ok(())
    }

    pub(super) fn reveal(
        &mut self,
        only: Option<&Name>,
        openings: &[Opening],
    ) -> Result<(), Refusal> {
        if self.context.actor != Actor::Official && self.player()?.1 != REBELS {
            return refuse(
                "corellian/not-your-turn",
                format!("only {} reveal their sites", team_name(REBELS)),
                "an assault reveals one",
            );
        } else if let (Some(location), []) = (only, openings) {
            self.secret_site(location)?;
            return Err(Self::cannot_open(location));
        } else if openings.is_empty() && self.secret_sites().next().is_none() {
            return refuse(
                "corellian/no-secret",
                "no site is secret",
                "`warlog state` shows the map",
            );
        } else if openings.is_empty() {
            return Err(Self::cannot_open("any site"));
        }
        openings.iter().try_for_each(|opening| self.open_site(opening))
    }
}
