//! A run of events as one checksummed value.

use serde_bytes::ByteBuf;

use crate::event::{Envelope, Event, Unchecked, codec};

/// An event's signature, then its signed bytes.
pub(super) type Record = ByteBuf;

pub(super) fn record(event: &Event) -> Record {
    [&event.signature()[..], &event.envelope().signed_bytes()].concat().into()
}

pub(super) fn event(record: &Record) -> Option<Event> {
    let (signature, signed) = record.split_first_chunk()?;
    Some(
        Unchecked::new(Envelope::from_signed_bytes(signed).ok()?, *signature)
            .ok()?
            .assume_verified(),
    )
}

pub(super) fn encode(records: &[Record]) -> Vec<u8> {
    codec::summed(codec::encode(records))
}

pub(super) fn decode(pack: &[u8]) -> Option<Vec<Record>> {
    codec::decode(codec::unsummed(pack)?)
}
