//! The room's socket, and the thread that answers on it.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use tokio::{
    net::{TcpListener, TcpSocket},
    runtime::{self, Runtime},
    sync::oneshot,
};

use super::{
    address::Port,
    connection,
    limits::{BACKLOG, CONNECTIONS, Capacity, REFUSED_CONNECTIONS, RESERVED_FILES},
    routes::{Gate, Room},
    shared::SharedState,
    writer::Writer,
};
use crate::error::{Error, Result, hint};

/// The wait after a connection could not be accepted, as when the system has no file left.
const ACCEPT_RETRY: Duration = Duration::from_millis(20);

/// A socket that is bound, and does not answer yet.
pub(super) struct Socket {
    pub(super) address: SocketAddr,
    listener: TcpListener,
    runtime: Runtime,
}

/// The thread that answers. Dropping this closes the socket and every connection.
pub(super) struct Listener(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Socket {
    pub(super) fn bind(address: IpAddr, port: Port) -> Result<Self> {
        // The one further thread searches the log, so searches wait only for each other.
        let runtime =
            runtime::Builder::new_current_thread().max_blocking_threads(1).enable_all().build();
        let runtime = runtime.map_err(cannot_start)?;
        let listen = |port| {
            let _context = runtime.enter();
            listen_at(SocketAddr::new(address, port))
        };
        let (Port::Only(number) | Port::Preferred(number)) = port;
        let bound = listen(number).or_else(|cause| match (port, cause.kind()) {
            // Windows answers `PermissionDenied` for a port that it has reserved.
            (Port::Preferred(_), io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied) => {
                listen(0)
            }
            _ => Err(cause),
        });
        let asked = SocketAddr::new(address, number);
        let listener = bound.map_err(|cause| cannot_listen(asked, &cause))?;
        Ok(Self { address: listener.local_addr().map_err(cannot_start)?, listener, runtime })
    }

    pub(super) fn listen(
        self,
        gate: Gate,
        shared: Arc<SharedState>,
        writer: Writer,
    ) -> Result<Listener> {
        let Self { listener, runtime, .. } = self;
        let (stop, stopped) = oneshot::channel();
        let answer = move || {
            let room = Room::new(gate, shared, writer, connection_capacity());
            runtime.spawn(accept(listener, Arc::new(room)));
            let _ = runtime.block_on(stopped);
            runtime.shutdown_background();
        };
        let thread = thread::Builder::new().name("room".into()).spawn(answer);
        Ok(Listener(Some((stop, thread.map_err(cannot_start)?))))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn listen_at(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // This frees the port as soon as its program has died. On Windows it would let two share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(listener: TcpListener, room: Arc<Room>) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => connection::admit(stream, peer.ip().to_canonical(), &room),
            Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
        }
    }
}

/// Raises the limit on open files, and gives how many connections then fit.
fn connection_capacity() -> Capacity {
    let others = RESERVED_FILES + REFUSED_CONNECTIONS.all;
    let wanted = (CONNECTIONS.all + others) as u64;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted) as usize;
    let all = files.saturating_sub(others).max(files / 4);
    Capacity { each: CONNECTIONS.each.min(all / 2), all }
}

pub(super) fn cannot_start(cause: io::Error) -> Error {
    Error::damaged(format!("cannot start the room: {cause}"), "close some programs, and try again")
}

fn cannot_listen(address: SocketAddr, cause: &io::Error) -> Error {
    let (ip, port) = (address.ip(), address.port());
    let other = SocketAddr::new(ip, 0);
    match cause.kind() {
        io::ErrorKind::AddrInUse => Error::refused(
            format!("another program is using the room's port, {port}"),
            hint![format!(
                "stop that program, which may be another `warlog serve`; `--room {other}` moves the \
                 room to a free port, but a phone keeps its key only for the old address and port, \
                 so everyone would have to join again"
            )]
            .on_page("close that program, which may be another warlog, and try again"),
        ),
        io::ErrorKind::AddrNotAvailable => Error::refused(
            format!("{ip} is not an address of this computer"),
            hint!["give --room no address, and it chooses a network and lists the others"]
                .on_page("reload this page, and choose one of the networks that it lists"),
        ),
        _ => Error::refused(
            format!("cannot listen at {address}: {cause}"),
            hint![format!("name another address or port, as in `--room {other}`")]
                .on_page("choose another network"),
        ),
    }
}
