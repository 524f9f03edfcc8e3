//! What happens when devices disagree, and how people settle it.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/party.rs"]
mod party;

mod audit;
mod conflicts;
mod people;
mod rulings;
mod seals;
mod sync;
