//! Where each location is drawn: a honeycomb with rows of five and of four.

use super::settings::Location;

/// warlog's own arrangement, row by row. It keeps each region together.
#[rustfmt::skip]
const SECTOR: [&str; 27] = [
    "Forvand", "Corfai", "Saberhing Asteroid Belt", "Vagran", "Raider's Point",
    "Froz", "Sacorria", "Polanis", "Nubia",
    "Phemis", "Drall", "Selonia", "Truuzdann", "Crash's Drift",
    "Talus", "Corellia", "Centerpoint", "Aurea",
    "Xyquine II", "Tralus", "Duro", "Talfaglio", "Sileria",
    "", "Plympto", "New Plympto", "",
];

/// A campaign's own locations fill the rows in order, region by region.
pub(super) fn places(locations: &[Location]) -> Vec<[f32; 2]> {
    let known = |location: &Location| SECTOR.iter().position(|name| **name == *location.name);
    let cells = locations.iter().map(known).collect::<Option<Vec<usize>>>().unwrap_or_else(|| {
        let mut order: Vec<usize> = (0..locations.len()).collect();
        order.sort_by_key(|&at| &locations[at].region);
        let mut cells = vec![0; order.len()];
        order.into_iter().enumerate().for_each(|(cell, at)| cells[at] = cell);
        cells
    });
    let place = |cell: usize| match (cell / 9 * 2, cell % 9) {
        (row, column @ ..5) => [column as f32, row as f32],
        (row, column) => [column as f32 - 4.5, row as f32 + 1.0],
    };
    cells.into_iter().map(place).collect()
}
