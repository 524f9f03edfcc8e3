//! Prints the seconds that p2panda takes to decode and validate one log from memory: in order, and
//! then with the signatures spread over all cores. Each is the median of three runs.

use std::time::Instant;

use p2panda_core::{
    Body, Header, Operation, SigningKey, Timestamp, cbor::decode_cbor, validate_backlink,
    validate_operation,
};
use rayon::prelude::*;

/// About the body of a Conquest event.
const BODY: [u8; 32] = [7; 32];

fn log(length: u64) -> Vec<Vec<u8>> {
    let (key, body, mut backlink) = (SigningKey::generate(), Body::new(&BODY), None);
    let next = |seq_num| {
        let mut header = Header {
            version: 1,
            verifying_key: key.verifying_key(),
            signature: None,
            payload_size: body.size(),
            payload_hash: Some(body.hash()),
            timestamp: Timestamp::now(),
            seq_num,
            backlink,
            extensions: (),
        };
        header.sign(&key);
        backlink = Some(header.hash());
        header.to_bytes()
    };
    (0..length).map(next).collect()
}

fn validated(bytes: &[u8]) -> Header {
    let header: Header = decode_cbor(bytes).unwrap();
    let operation = Operation { hash: header.hash(), header, body: Some(Body::new(&BODY)) };
    validate_operation(&operation).unwrap();
    operation.header
}

fn time(validate_all: impl Fn() -> Vec<Header>) -> f64 {
    let mut times = [(); 3].map(|()| {
        let start = Instant::now();
        for pair in validate_all().windows(2) {
            validate_backlink::<()>(&pair[0], &pair[1]).unwrap();
        }
        start.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    times[1]
}

fn main() {
    let log = log(std::env::args().nth(1).unwrap().parse().unwrap());
    println!("{}", time(|| log.iter().map(|bytes| validated(bytes)).collect()));
    println!("{}", time(|| log.par_iter().map(|bytes| validated(bytes)).collect()));
}
