//! What an HTTP request must show to the room, and where it goes then.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    body::HttpBody,
    http::{HeaderMap, HeaderValue, Method, Request, header},
    response::{IntoResponse, Redirect, Response},
};
use hyper::body::Incoming;

use super::{
    PublicUrl,
    denial::Denial,
    files::Files,
    limits::{Capacity, REFUSED_CONNECTIONS},
    meter::{Account, Meter},
    networks,
    quota::Quota,
    shared::SharedState,
    sync::SyncHandler,
    writer::Writer,
};
use crate::server::is_same_secret;

/// A reply has each of these headers, unless it sets its own.
const HEADERS: [(header::HeaderName, &str); 4] = [
    // The rest of the app's policy is in its first page.
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The secret that a request must show, and the way by which it arrives.
pub(super) struct Gate {
    /// The secret that starts every path.
    pub(super) secret: String,
    pub(super) proxy: Option<PublicUrl>,
    /// Where the room listens.
    pub(super) address: SocketAddr,
}

/// The addresses at the two ends of a connection.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub(super) peer: IpAddr,
    pub(super) local: IpAddr,
}

/// All that the listener needs to answer requests.
pub(super) struct Room {
    gate: Gate,
    files: Files,
    pub(super) shared: Arc<SharedState>,
    pub(super) writer: Writer,
    pub(super) meter: Meter,
    pub(super) connections: Quota,
    pub(super) refused_connections: Quota,
    /// The open requests of each client. Only behind a proxy can they outnumber its connections.
    requests: Quota,
}

impl Room {
    pub(super) fn new(
        gate: Gate,
        shared: Arc<SharedState>,
        writer: Writer,
        connections: Capacity,
    ) -> Self {
        Self {
            gate,
            files: Files::new(),
            shared,
            writer,
            meter: Meter::new(),
            connections: Quota::new(connections),
            refused_connections: Quota::new(REFUSED_CONNECTIONS),
            requests: Quota::new(connections),
        }
    }

    /// Whether a peer is taken to be the proxy, which speaks for many clients.
    pub(super) fn is_proxy(&self, peer: IpAddr) -> bool {
        self.gate.proxy.is_some() && networks::is_private(peer)
    }

    pub(super) async fn answer(&self, request: Request<Incoming>, ends: Ends) -> Response {
        let mut response = self.route(request, ends).await.into_response();
        for (name, value) in HEADERS {
            response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
        }
        response
    }

    async fn route(&self, request: Request<Incoming>, ends: Ends) -> Result<Response, Denial> {
        let (head, body) = request.into_parts();
        let forwarded = forwarded_for(&head.headers).filter(|_| self.is_proxy(ends.peer));
        let address = forwarded.unwrap_or(ends.peer);
        let _permit = self.requests.take(Some(address), 1)?;
        let path = self.gate.after_secret(head.uri.path());
        let is_from_here = address.is_loopback() || address == ends.local;
        if path.is_some() && (!is_from_here || self.gate.address.ip().is_loopback()) {
            self.shared.attendance.lock().note_visitor();
        }
        if head.method == Method::POST && path == Some("/sync") {
            return SyncHandler::read(self, address, body).await?.answer().await;
        }

        let account = Account::anyone_at(address);
        self.meter.admit(account)?;
        let path = path.filter(|_| matches!(head.method, Method::GET | Method::HEAD));
        let Some(file) = path.ok_or(Denial::NotFound)?.strip_prefix('/') else {
            return Ok(Redirect::to(&format!("{}/", self.gate.secret)).into_response());
        };
        let response = self.files.get(file, &head.headers).ok_or(Denial::NotFound)?;
        self.meter.charge_bytes(account, response.body().size_hint().lower() as usize);
        Ok(response)
    }
}

impl Gate {
    /// The rest of a path that has the secret. It is empty, or starts with a slash.
    fn after_secret<'a>(&self, path: &'a str) -> Option<&'a str> {
        let after = |start: &str| {
            let path = path.strip_prefix(start)?.strip_prefix('/')?;
            let (secret, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
            is_same_secret(secret, &self.secret).then_some(rest)
        };
        // A proxy may or may not take its own part of the path off.
        after("").or_else(|| after(&self.proxy.as_ref()?.path))
    }
}

/// The client that a proxy names. Only the last entry is the proxy's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    let entry = str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    let with_port = || entry.parse().ok().map(|address: SocketAddr| address.ip());
    entry.parse().ok().or_else(with_port).map(|address: IpAddr| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_path_is_let_in_only_if_it_starts_with_the_whole_secret(
            path in r"(/|/|/abc|/ab|/league|c|é|%2F|/\.\.|/sync){0,5}"
        ) {
            let gate = Gate {
                secret: "abc".into(),
                proxy: "https://example.org/league".parse().ok(),
                address: ([127, 0, 0, 1], 1).into(),
            };
            let rest = path.strip_prefix("/abc").or(path.strip_prefix("/league/abc"));
            let expected = rest.filter(|rest| rest.is_empty() || rest.starts_with('/'));
            prop_assert_eq!(gate.after_secret(&path), expected);
        }

        #[test]
        fn nothing_that_a_client_adds_changes_whom_the_proxy_names(
            claimed in r"([0-9a-f:.,\[\] ]|10\.0\.0\.1|é){0,12}",
            named in r"192\.0\.2\.7(:80)?|::ffff:192\.0\.2\.7",
        ) {
            let mut headers = HeaderMap::new();
            for line in [claimed.clone(), format!("{claimed}, {named}")] {
                // Whatever the client has sent alone, reading it must not panic.
                forwarded_for(&headers);
                headers.append("x-forwarded-for", HeaderValue::from_bytes(line.as_bytes()).unwrap());
            }
            prop_assert_eq!(forwarded_for(&headers), Some([192, 0, 2, 7].into()));
        }
    }
}
