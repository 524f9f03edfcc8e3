//! The table of an All-Out Offensive, in millimetres. Positions are optional, and checked if given.

use std::ops::RangeInclusive;

use super::{Battle, Format, Side, Violation, order::Position};

const ONE_FOOT: u16 = 305;
/// The table's width, from one team's edge to the other's.
pub(super) const DEPTH: u16 = 914;
const SIX_FEET: u16 = 1829;
const NINE_FEET: u16 = 2743;

impl Position {
    fn is_within(self, millimetres: u16, of: Self) -> bool {
        let square = |length: u16| u64::from(length).pow(2);
        square(self.0.abs_diff(of.0)) + square(self.1.abs_diff(of.1)) <= square(millimetres)
    }
}

impl Battle {
    pub(super) fn is_large_table(&self) -> bool {
        self.format == Format::AllOut && self.members.len() > 4
    }

    /// The table's length.
    pub(super) fn length(&self) -> u16 {
        if self.is_large_table() { NINE_FEET } else { SIX_FEET }
    }

    /// The part of the table's length in which things are set up.
    pub(super) fn setup_area(&self) -> RangeInclusive<u16> {
        if self.is_large_table() { ONE_FOOT..=NINE_FEET - ONE_FOOT } else { 0..=SIX_FEET }
    }

    /// Where a band of the distance ruler ends. The bands are numbered from 1 to 5.
    pub(super) fn distance(&self, band: usize) -> u16 {
        self.rules.distances[band - 1]
    }

    pub(super) fn check_on_table(&self, position: Position) -> Result<(), Violation> {
        if !self.is_inside(position, 0..=self.length())? {
            return Err(Violation::OffTheTable(position));
        }
        Ok(())
    }

    pub(super) fn check_in_setup_area(&self, position: Position) -> Result<(), Violation> {
        if !self.is_inside(position, self.setup_area())? {
            return Err(Violation::OutsideSetupArea(position));
        }
        Ok(())
    }

    fn is_inside(&self, position: Position, along: RangeInclusive<u16>) -> Result<bool, Violation> {
        if self.format != Format::AllOut {
            return Err(Violation::NoPositions);
        }
        Ok(along.contains(&position.0) && position.1 <= DEPTH)
    }

    /// Checks the position of an obstacle or a token. It must be in the setup area, beyond distance
    /// 3 of both teams' edges, and beyond `distance` of those that are `placed`.
    pub(super) fn check_placement<T>(
        &self,
        position: Option<Position>,
        distance: usize,
        placed: &[(T, Option<Position>)],
    ) -> Result<(), Violation> {
        let Some(position) = position else { return Ok(()) };
        self.check_in_setup_area(position)?;
        if position.1.min(DEPTH.saturating_sub(position.1)) <= self.distance(3) {
            return Err(Violation::NearEdge(position));
        }
        for other in placed.iter().filter_map(|(_, other)| *other) {
            if position.is_within(self.distance(distance), other) {
                return Err(Violation::TooClose { position, other, distance });
            }
        }
        Ok(())
    }

    /// Checks that a position is at distance 1 of the token with this index, if both are known.
    pub(super) fn check_near_token(
        &self,
        position: Option<Position>,
        index: usize,
    ) -> Result<(), Violation> {
        let Some(position) = position else { return Ok(()) };
        self.check_on_table(position)?;
        match self.placed_tokens[index].1 {
            Some(token) if !position.is_within(self.distance(1), token) => {
                Err(Violation::TooFar { position, token })
            }
            _ => Ok(()),
        }
    }

    /// Checks that a position is in the side's deployment zone, within distance 3 of its own edge.
    pub(super) fn check_in_zone(&self, side: Side, position: Position) -> Result<(), Violation> {
        self.check_in_setup_area(position)?;
        let depth = self.distance(3);
        let zone =
            if side == self.first_side() { 0..=depth } else { DEPTH.saturating_sub(depth)..=DEPTH };
        if !zone.contains(&position.1) {
            return Err(Violation::OutsideZone { position, zone });
        }
        Ok(())
    }
}
