//! Where each location is drawn: a honeycomb with rows of five and of four.

use super::settings::Location;

/// The built-in locations, row by row. The arrangement is warlog's, and keeps each region together.
#[rustfmt::skip]
const SECTOR: [&str; 27] = [
    "Forvand", "Corfai", "Saberhing Asteroid Belt", "Vagran", "Raider's Point",
    "Froz", "Sacorria", "Polanis", "Nubia",
    "Phemis", "Drall", "Selonia", "Truuzdann", "Crash's Drift",
    "Talus", "Corellia", "Centerpoint", "Aurea",
    "Xyquine II", "Tralus", "Duro", "Talfaglio", "Sileria",
    "", "Plympto", "New Plympto", "",
];

/// The position of each location. On a map with other locations than the built-in ones, they fill
/// the rows in order, region by region.
pub(super) fn positions(locations: &[Location]) -> Vec<[f32; 2]> {
    let built_in = |location: &Location| SECTOR.iter().position(|name| **name == *location.name);
    let cells =
        locations.iter().map(built_in).collect::<Option<Vec<usize>>>().unwrap_or_else(|| {
            let mut by_region: Vec<usize> = (0..locations.len()).collect();
            by_region.sort_by_key(|&index| &locations[index].region);
            let mut cells = vec![0; locations.len()];
            for (cell, index) in by_region.into_iter().enumerate() {
                cells[index] = cell;
            }
            cells
        });
    let position = |cell: usize| match (cell / 9 * 2, cell % 9) {
        (row, column @ ..5) => [column as f32, row as f32],
        (row, column) => [column as f32 - 4.5, row as f32 + 1.0],
    };
    cells.into_iter().map(position).collect()
}
