//! Canonical bincode. Nothing else knows the encoding.

use bincode::config::{Config, standard};
use serde::{Serialize, de::DeserializeOwned};

/// bincode's limit counts memory, not wire bytes, so it sits well above every limit on lengths.
fn config() -> impl Config {
    standard().with_little_endian().with_variable_int_encoding().with_limit::<{ 64 << 20 }>()
}

pub(crate) fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    // Only serde features that wire types avoid can fail, and no bytes never decode as a value.
    bincode::serde::encode_to_vec(value, config()).unwrap_or_default()
}

/// Accepts only the bytes that [`encode`] gives: bincode alone takes overlong integers and
/// trailing bytes, which would give one value many ids.
pub(crate) fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, _) = bincode::serde::decode_from_slice(bytes, config()).ok()?;
    (encode(&value) == bytes).then_some(value)
}

/// Adds a checksum, for [`unsummed`] to check.
pub(crate) fn summed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(blake3::hash(&bytes).as_bytes());
    bytes
}

pub(crate) fn unsummed(bytes: &[u8]) -> Option<&[u8]> {
    let (content, sum) = bytes.split_last_chunk::<32>()?;
    (blake3::hash(content) == *sum).then_some(content)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shortest_form_decodes() {
        assert_eq!(decode::<u32>(&[5]), Some(5));
        assert_eq!(decode::<u32>(&[251, 5, 0]), None);
        assert_eq!(decode::<u32>(&[5, 0]), None);
    }

    #[test]
    fn a_huge_claimed_length_is_refused() {
        let huge = [253, 255, 255, 255, 255, 255, 255, 255, 127];
        assert_eq!(decode::<String>(&huge), None);
        assert_eq!(decode::<Vec<u64>>(&huge), None);
    }
}
