//! Signs events that would take too long by command, or that no command signs. It follows
//! `schema/wire-format.md`.

use ed25519_dalek::{Signer, SigningKey};
use serde::{Deserialize, Serialize};

use crate::Result;

pub(crate) type Id = [u8; 32];
const TAG: &[u8] = b"warlog\x01";

#[derive(Clone, Serialize, Deserialize)]
struct Envelope {
    campaign: Id,
    device: Id,
    seq: u64,
    previous: Option<Id>,
    others: Vec<Id>,
    time: i64,
    /// `None` is an official.
    actor: Option<[u8; 8]>,
    body: Vec<u8>,
}

/// The variant's number, then the step, repeat, answer and action.
type Play = (u8, Vec<u32>, u32, Option<Id>, Vec<u8>);

#[derive(Serialize)]
enum Origin {
    First(Id),
    _Back,
    Outside(Id, u64, Id),
}

fn encode(value: impl Serialize) -> Result<Vec<u8>> {
    Ok(bincode::serde::encode_to_vec(value, bincode::config::standard())?)
}

fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Ok(bincode::serde::decode_from_slice(bytes, bincode::config::standard())?.0)
}

/// Signs variations of one action into a bundle.
pub(crate) struct Forge {
    model: Envelope,
    signatures: Vec<u8>,
    rows: Vec<u8>,
}

impl Forge {
    pub(crate) fn new(signed: &[u8]) -> Result<Self> {
        let model = Envelope { seq: 0, previous: None, time: 0, ..decode(&signed[TAG.len()..])? };
        Ok(Self { model, signatures: Vec::new(), rows: Vec::new() })
    }

    pub(crate) fn events(&self) -> usize {
        self.signatures.len() / 64
    }

    /// No two are identical actions. `last` is the device's previous event and its number.
    pub(crate) fn sign(
        &mut self,
        key: &SigningKey,
        last: Option<(u64, Id)>,
        others: &[Id],
    ) -> Result<(u64, Id)> {
        let (mut envelope, mut play) = (self.model.clone(), decode::<Play>(&self.model.body)?);
        play.2 = 1 + self.events() as u32;
        (envelope.device, envelope.body) = (key.verifying_key().to_bytes(), encode(play)?);
        (envelope.seq, envelope.previous) = last.map_or((0, None), |(seq, id)| (seq + 1, Some(id)));
        envelope.others =
            others.iter().copied().filter(|&id| Some(id) != envelope.previous).collect();
        envelope.others.sort();
        let signed = [TAG, &encode(&envelope)?].concat();
        let Envelope { device, seq, previous, others, actor, body, .. } = envelope;
        let origin = previous.map_or(Origin::First(device), |id| Origin::Outside(device, seq, id));
        let row =
            encode((origin, others.into_iter().map(Some).collect::<Vec<_>>(), 0, actor, body))?;
        self.signatures.extend(key.sign(&signed).to_bytes());
        self.rows.extend([&(row.len() as u32).to_le_bytes(), &row[..]].concat());
        Ok((seq, blake3::hash(&signed).into()))
    }

    pub(crate) fn bundle(&self) -> Result<Vec<u8>> {
        let sizes = [self.events(), self.rows.len()].map(|size| (size as u32).to_le_bytes());
        let packed = zstd::bulk::compress(&self.rows, 3)?;
        let bundle = [
            b"\x89warlog\n\x01",
            &self.model.campaign[..],
            sizes.as_flattened(),
            &self.signatures,
            &packed,
        ]
        .concat();
        Ok([&bundle[..], blake3::hash(&bundle).as_bytes()].concat())
    }
}
