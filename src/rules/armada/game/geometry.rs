//! The table of an All-Out Offensive, in millimetres. Positions are optional, and checked if given.

use std::ops::RangeInclusive;

use super::{Battle, Format, Side, order::Position, refuse};
use crate::error::Refusal;

const ONE_FOOT: u16 = 305;
pub(super) const DEPTH: u16 = 914;
const SIX_FEET: u16 = 1829;
const NINE_FEET: u16 = 2743;

impl Position {
    pub(super) fn is_within(self, millimetres: u16, of: Self) -> bool {
        let square = |length: u16| u64::from(length).pow(2);
        square(self.0.abs_diff(of.0)) + square(self.1.abs_diff(of.1)) <= square(millimetres)
    }
}

impl Battle {
    pub(super) fn is_large_table(&self) -> bool {
        self.format == Format::AllOut && self.members.len() > 4
    }

    pub(super) fn length(&self) -> u16 {
        if self.is_large_table() { NINE_FEET } else { SIX_FEET }
    }

    /// Along the table's length.
    pub(super) fn setup_area(&self) -> RangeInclusive<u16> {
        if self.is_large_table() { ONE_FOOT..=NINE_FEET - ONE_FOOT } else { 0..=SIX_FEET }
    }

    /// Where distance `band` ends, from 1 to 5.
    pub(super) fn distance(&self, band: usize) -> u16 {
        self.rules.distances[band - 1]
    }

    pub(super) fn check_on_table(&self, at: Position) -> Result<(), Refusal> {
        self.check_inside(at, "play area", 0..=self.length())
    }

    pub(super) fn check_in_setup_area(&self, at: Position) -> Result<(), Refusal> {
        self.check_inside(at, "setup area", self.setup_area())
    }

    fn check_inside(
        &self,
        at: Position,
        area: &str,
        along: RangeInclusive<u16>,
    ) -> Result<(), Refusal> {
        if self.format != Format::AllOut {
            return refuse(
                "armada/no-positions",
                "positions are only kept in an All-Out Offensive",
                "leave out the position",
            );
        }
        if along.contains(&at.0) && at.1 <= DEPTH {
            return Ok(());
        }
        let hint = format!(
            "it runs from {} to {} mm along the table, and from 0 to {DEPTH} mm across",
            along.start(),
            along.end()
        );
        refuse("armada/outside-area", format!("{at} is outside the {area}"), hint)
    }

    /// Beyond distance 3 of both teams' edges.
    pub(super) fn check_clear_of_edges(&self, at: Position) -> Result<(), Refusal> {
        let margin = self.distance(3);
        if at.1 > margin && DEPTH.saturating_sub(at.1) > margin {
            return Ok(());
        }
        let hint = format!(
            "keep it between {} and {} mm across",
            u32::from(margin) + 1,
            DEPTH.saturating_sub(margin).saturating_sub(1)
        );
        refuse("armada/near-edge", format!("{at} is within distance 3 of a team's edge"), hint)
    }

    /// Beyond distance `band` of all `others`.
    pub(super) fn check_apart(
        &self,
        at: Position,
        band: usize,
        mut others: impl Iterator<Item = Position>,
    ) -> Result<(), Refusal> {
        let reach = self.distance(band);
        match others.find(|&other| at.is_within(reach, other)) {
            None => Ok(()),
            Some(other) => refuse(
                "armada/too-close",
                format!("{at} is within distance {band} of the one at {other}"),
                format!("keep them more than {reach} mm apart"),
            ),
        }
    }

    /// At distance 1 of `of`, where both are known.
    pub(super) fn check_near(
        &self,
        at: Option<Position>,
        of: Option<Position>,
    ) -> Result<(), Refusal> {
        at.map_or(Ok(()), |at| self.check_on_table(at))?;
        match at.zip(of) {
            Some((at, of)) if !at.is_within(self.distance(1), of) => refuse(
                "armada/too-far",
                format!("{at} is beyond distance 1 of the token at {of}"),
                format!("keep within {} mm of it", self.distance(1)),
            ),
            _ => Ok(()),
        }
    }

    /// Within distance 3 of the side's own edge.
    pub(super) fn check_in_deployment_zone(&self, side: Side, at: Position) -> Result<(), Refusal> {
        self.check_in_setup_area(at)?;
        let depth = self.distance(3);
        let zone =
            if side == self.first_side() { 0..=depth } else { DEPTH.saturating_sub(depth)..=DEPTH };
        if zone.contains(&at.1) {
            return Ok(());
        }
        let hint = format!("keep it between {} and {} mm across", zone.start(), zone.end());
        refuse(
            "armada/outside-zone",
            format!("{at} is beyond distance 3 of the team's own edge"),
            hint,
        )
    }
}
