//! A run of events as one checksummed value.

use serde_bytes::ByteBuf;

use crate::event::{Event, Unchecked, codec};

/// An event's signature, then its signed bytes.
pub(super) type Record = ByteBuf;

pub(super) fn encode(records: &[Record]) -> Vec<u8> {
    codec::append_checksum(codec::encode(records))
}

pub(super) fn decode(pack: &[u8]) -> Option<Vec<Event>> {
    let records: Vec<Record> = codec::decode(codec::strip_checksum(pack)?)?;
    records.iter().map(|record| Some(Unchecked::from_record(record)?.assume_verified())).collect()
}
