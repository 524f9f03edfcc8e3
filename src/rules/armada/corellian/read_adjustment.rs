//! Reading an official's adjustment, or change of a setting.

use super::{
    action::Adjustment,
    read::{Reader, unit_label},
    readings::{ANYWHERE, NUMBERS, Reading, SPECIAL_LOCATIONS, SWITCHES},
    state::CampaignFleet,
    verbs::*,
    words::team_word,
};
use crate::{
    error::{Code, Refusal, hint},
    rules::{
        Param,
        armada::game::{Side, UnitId},
        notation::value,
    },
    text::{self, Name},
};

impl Reader<'_> {
    pub(super) fn adjustment(&self) -> Result<Adjustment, Refusal> {
        let input = self.input;
        let location = |param| input.read(param, |typed| self.location(typed));
        let unit = |param| {
            self.unit(param, |fleet| fleet.list.units.iter().map(|unit| &unit.label).collect())
        };
        if let Some((param, team, kind)) =
            NEW_SITES.into_iter().find(|&(param, ..)| input.has(param))
        {
            return Ok(Adjustment::Build { location: location(param)?, team, kind });
        }
        Ok(match ADJUSTMENTS.iter().copied().find(|&param| input.has(param)) {
            Some(TEAM) => Adjustment::Points {
                team: Side::BOTH[input
                    .read(TEAM, |typed| text::pick("team", typed, Side::BOTH.map(team_word)))?],
                points: input.read(POINTS, value::number)?,
            },
            Some(ADJUSTED_FLEET) => Adjustment::Resources {
                fleet: input.read(ADJUSTED_FLEET, |typed| self.named_fleet(typed))?,
                resources: input.read(RESOURCES, value::number)?,
            },
            Some(param @ (SCAR | UNSCAR)) => {
                Adjustment::Scar { unit: unit(param)?, scarred: param == SCAR }
            }
            Some(param @ (VETERAN | NO_VETERAN)) => {
                Adjustment::Veteran { unit: unit(param)?, veteran: param == VETERAN }
            }
            Some(ELIMINATE) => Adjustment::Eliminate { unit: unit(ELIMINATE)? },
            Some(RESTORE) => Adjustment::Restore {
                unit: self.unit(RESTORE, |fleet| {
                    fleet.eliminated.iter().map(|lost| &lost.unit.label).collect()
                })?,
            },
            Some(REFIT_POINTS) => input.read(REFIT_POINTS, |typed| {
                let (fleet, points) = value::amount(typed)?;
                Ok(Adjustment::RefitPoints {
                    fleet: self.named_fleet(fleet)?,
                    points: value::number(&points.to_string())?,
                })
            })?,
            Some(RAZE) => Adjustment::Raze { location: location(RAZE)? },
            _ => Adjustment::Site {
                location: location(LOST_SITE)?,
                kind: input.read(LOST_SITE_KIND, value::choice)?,
            },
        })
    }

    /// Reads `FLEET/UNIT`, where the unit is one of those that `labels` gives for the fleet.
    fn unit(
        &self,
        param: Param,
        labels: impl Fn(&CampaignFleet) -> Vec<&Name>,
    ) -> Result<UnitId, Refusal> {
        self.input.read(param, |typed| {
            let Some((fleet, label)) = typed.rsplit_once('/') else {
                return Err(Refusal::new(
                    Code::Syntax,
                    format!("{typed} names no fleet"),
                    hint!["write FLEET/UNIT"]
                        .on_page("write the owner, a slash and the unit, such as “Ann/X-wing 2”"),
                ));
            };
            let fleet = self.named_fleet(fleet)?;
            let mut labels = labels(&self.campaign.fleets[&fleet]);
            labels.sort();
            labels.dedup();
            Ok(UnitId { fleet, label: unit_label(&labels, label)? })
        })
    }

    pub(super) fn reading(&self) -> Result<Reading, Refusal> {
        let keys = Reading::keys();
        let key = self.input.read(SETTING_KEY, |typed| {
            let words = keys.iter().map(|key| key.replace('_', " "));
            Ok(keys[text::pick("setting that can be changed", &typed.replace('_', " "), words)?])
        })?;
        self.input.read(SETTING_VALUE, |typed| {
            if let Some((switch, _)) = SWITCHES.into_iter().find(|(_, other)| *other == key) {
                let answer = text::pick("answer", typed, ["true", "yes", "false", "no"])?;
                Ok(Reading::Switch(switch, answer < 2))
            } else if let Some((number, _)) = NUMBERS.into_iter().find(|(_, other)| *other == key) {
                Ok(Reading::Number(number, value::number(typed)?))
            } else if let Some(team) =
                Side::BOTH.into_iter().find(|&team| SPECIAL_LOCATIONS[team] == key)
            {
                let names = typed.split(',').filter(|_| !typed.eq_ignore_ascii_case(ANYWHERE));
                let locations =
                    names.map(|name| self.location(name.trim())).collect::<Result<_, _>>()?;
                Ok(Reading::SpecialLocations(team, locations))
            } else {
                Ok(Reading::TiedFinish(value::choice(typed)?))
            }
        })
    }
}
