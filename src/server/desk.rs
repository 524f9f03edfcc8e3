//! The desk over HTTP: the socket, and the checks that a request passes before its body is read.

use std::{
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    Router,
    body::Bytes,
    extract::{self, DefaultBodyLimit, FromRequest, Multipart, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    response::{Html, IntoResponse, Redirect, Response},
};

use super::is_same_secret;
use crate::{
    error::{Error, Result},
    native::system,
    ui::{self, Desk, Fields, MAX_UPLOAD_BYTES, Reply, Request, assets, segment, too_large},
};

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; \
         img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    // With no-referrer, a browser would send our own forms with a null Origin.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) struct DeskServer {
    listener: TcpListener,
    gate: Gate,
}

/// The desk, with what a request must show to reach it.
struct Gate {
    port: u16,
    /// The secret that starts every address. A cookie would also go to this computer's other ports.
    token: String,
    /// A second secret, which leads one request to the first and is then forgotten.
    single_use_token: Mutex<Option<String>>,
    desk: Desk,
}

impl DeskServer {
    /// Listens on a port of this computer. Port 0 means any free one.
    pub(crate) fn bind(port: u16, desk: Desk) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?.port(), listener))
        });
        let (port, listener) = bound.map_err(|cause| {
            Error::refused(
                format!("cannot listen on port {port}: {cause}"),
                "leave out --port, or name another",
            )
        })?;
        let gate = Gate { port, token: new_token()?, single_use_token: Mutex::default(), desk };
        Ok(Self { listener, gate })
    }

    pub(crate) fn url(&self) -> String {
        self.gate.url_with(&self.gate.token)
    }

    /// An address that leads to the desk once. It is the one to start a browser with, because this
    /// computer's other users can read a program's arguments for as long as it runs.
    pub(crate) fn single_use_url(&mut self) -> Result<String> {
        let token = new_token()?;
        let url = self.gate.url_with(&token);
        self.gate.single_use_token = Mutex::new(Some(token));
        Ok(url)
    }

    /// Serves until the process is stopped.
    pub(crate) fn run(self) -> Result<()> {
        let router = Router::new()
            .fallback(answer)
            .layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES))
            .with_state(Arc::new(self.gate));
        let serve =
            async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(|cause| {
            Error::damaged(format!("the server stopped: {cause}"), "run `warlog serve` again")
        })
    }
}

fn new_token() -> Result<String> {
    Ok(hex::encode(system::random::<16>()?))
}

impl Gate {
    fn url_with(&self, token: &str) -> String {
        format!("http://127.0.0.1:{}/{token}/", self.port)
    }

    /// Whether `given` is the single-use token. If so, it never is again.
    fn redeem(&self, given: &str) -> bool {
        let mut token = self.single_use_token.lock().unwrap_or_else(PoisonError::into_inner);
        token.take_if(|token| is_same_secret(given, token)).is_some()
    }

    /// Checks a request's host and origin, and gives the first part of its path and the other parts.
    fn admit<'a>(
        &self,
        headers: &HeaderMap,
        path: &'a str,
    ) -> Option<(&'a str, impl Iterator<Item = &'a str>)> {
        // Another name means a site that has pointed its own name at this computer.
        let host = headers.get(header::HOST)?.to_str().ok()?;
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        let is_local = ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string();
        let is_same_origin = headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| *origin == format!("http://{host}"));
        let mut parts = path.strip_prefix('/')?.split('/');
        (is_local && is_same_origin).then_some((parts.next()?, parts))
    }
}

async fn answer(State(gate): State<Arc<Gate>>, request: extract::Request) -> Response {
    let reply = match read_request(&gate, request).await {
        Ok(request) => match request.path.last().and_then(|name| asset(name)) {
            Some(asset) => asset,
            None => ask_desk(gate, request).await,
        },
        Err(reply) => reply,
    };
    let mut response = respond(reply);
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The style sheet or script with this name.
fn asset(name: &str) -> Option<Reply> {
    let script = |text: &str| Reply::Text("text/javascript; charset=utf-8", text.into());
    match name {
        "desk.css" => Some(Reply::Text("text/css; charset=utf-8", assets::desk_style())),
        "desk.js" => Some(script(assets::DESK_SCRIPT)),
        _ => {
            assets::SCRIPTS.iter().find(|asset| asset.name == name).map(|asset| script(asset.text))
        }
    }
}

async fn ask_desk(gate: Arc<Gate>, request: Request) -> Reply {
    let handled = tokio::task::spawn_blocking(move || gate.desk.handle(request)).await;
    let hint = "reload the page to see what is recorded, and report this";
    handled.unwrap_or_else(|_| refuse(500, "warlog failed while answering", hint))
}

fn refuse(status: u16, message: &str, hint: &str) -> Reply {
    Reply::Failure(status, ui::bare_failure(&Error::refused(message, hint)))
}

async fn read_request(gate: &Gate, request: extract::Request) -> Result<Request, Reply> {
    let parts = match gate.admit(request.headers(), request.uri().path()) {
        Some((token, parts)) if is_same_secret(token, &gate.token) => parts,
        Some((token, _)) if gate.redeem(token) => {
            return Err(Reply::SeeOther(gate.url_with(&gate.token)));
        }
        _ => {
            let hint =
                "open the whole address that warlog's window shows; it changes at each start";
            return Err(refuse(403, "this is not the address of warlog's desk", hint));
        }
    };
    let path: Vec<String> = parts.map(ui::decode_segment).collect();
    if path.is_empty() {
        return Err(Reply::SeeOther(format!("{}/", gate.token)));
    }
    let query = Fields::decode(request.uri().query().unwrap_or_default().as_bytes());
    let form = match *request.method() {
        Method::GET | Method::HEAD => None,
        Method::POST => Some(read_form(request).await.map_err(|status| match status {
            StatusCode::PAYLOAD_TOO_LARGE => Reply::Failure(413, ui::bare_failure(&too_large())),
            _ => refuse(400, "the form did not arrive whole", "go back, and send it again"),
        })?),
        _ => return Err(refuse(405, "warlog takes only GET and POST", "use the pages' own forms")),
    };
    Ok(Request { path, query, form })
}

async fn read_form(request: extract::Request) -> Result<Fields, StatusCode> {
    let headers = request.headers();
    let header = |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
    let length = header(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
    if length.is_some_and(|length| length > MAX_UPLOAD_BYTES as u64) {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    if !header(header::CONTENT_TYPE).is_some_and(|kind| kind.starts_with("multipart/")) {
        let body = Bytes::from_request(request, &()).await.map_err(|cause| cause.status())?;
        return Ok(Fields::decode(&body));
    }
    let mut parts = Multipart::from_request(request, &()).await.map_err(|cause| cause.status())?;
    let mut fields = Fields::default();
    while let Some(part) = parts.next_field().await.map_err(|cause| cause.status())? {
        let name = part.name().unwrap_or_default().to_owned();
        let file = part.file_name().map(String::from);
        let bytes = part.bytes().await.map_err(|cause| cause.status())?;
        match file {
            // A file field that was left empty.
            Some(file) if file.is_empty() => {}
            Some(file) => fields.files.push((file, bytes.into())),
            None => fields.texts.push((name, String::from_utf8_lossy(&bytes).into())),
        }
    }
    Ok(fields)
}

fn respond(reply: Reply) -> Response {
    match reply {
        Reply::Page(page) => Html(page).into_response(),
        Reply::Failure(status, page) => {
            (StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST), Html(page))
                .into_response()
        }
        Reply::SeeOther(address) => Redirect::to(&address).into_response(),
        Reply::Text(media_type, text) => {
            ([(header::CONTENT_TYPE, media_type)], text).into_response()
        }
        Reply::Download { name, bytes } => {
            let attachment = format!("attachment; filename*=UTF-8''{}", segment(&name));
            ([(header::CONTENT_DISPOSITION, attachment)], bytes).into_response()
        }
    }
}
