//! Star Wars: Armada. Dice, movement and card effects stay on the table.

pub(crate) mod fleet;
