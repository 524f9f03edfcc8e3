//! The two listeners of `warlog serve`: the desk for this computer, and the room for the players'
//! phones. They share no route, secret or thread.

mod desk;
mod host;
pub(crate) mod room;

pub(crate) use desk::DeskServer;
pub(crate) use host::ComputerWithRoom;

/// Whether a request shows the secret. Their hashes are compared, because that takes constant time.
fn is_same_secret(given: &str, secret: &str) -> bool {
    blake3::hash(given.as_bytes()) == blake3::hash(secret.as_bytes())
}
