//! The desk's pages for one campaign, which is kept in memory.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use wasm_bindgen::prelude::*;

use crate::{
    app::{
        Destination, Device, EventStore, Session,
        memory::{MemoryDevice, MemoryStore},
    },
    error::Result,
    event::Digest,
    ui::{Desk, Fields, Host, NewDestination, Reply, Request},
};

/// A desk that starts with no campaign, and forgets its campaign when it is dropped.
#[wasm_bindgen]
pub struct MemoryDesk {
    desk: Desk,
    /// The time of the request that is being answered, in seconds since 1970.
    now: Arc<AtomicI64>,
}

#[wasm_bindgen]
impl MemoryDesk {
    /// The device's key and all its randomness follow from `seed`, which is 32 secret bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: &[u8]) -> Result<Self, JsError> {
        let seed = seed.try_into().map_err(|_| JsError::new("a seed has 32 bytes"))?;
        let now = Arc::new(AtomicI64::new(0));
        let clock = now.clone();
        let device = MemoryDevice::new(seed, move || clock.load(Ordering::Relaxed));
        let host = MemoryHost { store: MemoryStore::default(), device: Arc::new(device) };
        Ok(Self { desk: Desk::new(Box::new(host))?, now })
    }

    /// Answers a request for a page, or carries out a form. `query` and `form` are URL-encoded, and
    /// `now` is in seconds since 1970.
    pub fn handle(&self, page: String, query: &str, form: Option<String>, now: i64) -> Answer {
        self.now.store(now, Ordering::Relaxed);
        let request = Request {
            path: vec![page],
            query: Fields::decode(query.as_bytes()),
            form: form.map(|form| Fields::decode(form.as_bytes())),
        };
        self.desk.handle(request).into()
    }
}

/// The desk's reply, in HTTP's terms.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// The HTTP status.
    pub status: u16,
    /// The relative address to go on to, if the status is 303.
    pub location: Option<String>,
    /// A page, a text or a file.
    pub body: Vec<u8>,
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        let with_body = |status, body| Self { status, location: None, body };
        match reply {
            Reply::Page(text) | Reply::Text(_, text) => with_body(200, text.into()),
            Reply::Download { bytes, .. } => with_body(200, bytes),
            Reply::Failure(status, page) => with_body(status, page.into()),
            Reply::SeeOther(address) => {
                Self { status: 303, location: Some(address), body: Vec::new() }
            }
        }
    }
}

struct MemoryHost {
    store: MemoryStore,
    device: Arc<dyn Device>,
}

impl Host for MemoryHost {
    fn device(&self) -> Arc<dyn Device> {
        self.device.clone()
    }

    fn is_one_campaign(&self) -> bool {
        self.store.event_count() > 0
    }

    fn open(&self, _name: Option<&str>) -> Result<Session> {
        let mut session = Session::open(Box::new(self.store.clone()));
        session.set_device(Ok(self.device()));
        Ok(session)
    }

    /// Events are only ever added, so their count changes whenever the campaign does.
    fn change_token(&self, _name: Option<&str>) -> Digest {
        Digest::of(&[&self.store.event_count().to_le_bytes()])
    }

    fn destination_for(&self, _slug: &str) -> Result<NewDestination> {
        self.store.check_is_free()?;
        let location = "this page's memory".into();
        Ok(NewDestination { destination: Box::new(self.store.clone()), name: None, location })
    }
}
