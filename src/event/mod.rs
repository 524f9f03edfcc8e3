//! Signed events: their ids, envelope and bodies. `schema/wire-format.md` gives the bytes.

mod body;
pub(crate) mod codec;
mod envelope;
mod ids;
mod secrets;
mod signing;
mod verify;

pub(crate) use body::{
    Body, Disposition, Genesis, Play, Replacement, RosterChange, Ruling, Seal, Step,
};
pub(crate) use envelope::{Actor, EVENT_TAG, Envelope, MAX_EVENT_BYTES, MAX_PARENTS, Malformed};
pub(crate) use ids::{DeviceKey, Digest, EventId, PlayerId};
pub(crate) use secrets::Secrets;
pub(crate) use signing::{Event, SecretKey, Signature, Unchecked};
pub(crate) use verify::{keep_verified, preverify, verify_all, verify_as_read, verify_during};
