//! Opening and closing the room, for the desk and the command line.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    ListenAt, PublicUrl,
    address::Port,
    committer::Committer,
    listener::{Listener, Socket},
    networks,
    routes::Gate,
    shared::SharedState,
    writer::Writer,
};
use crate::{
    error::{Error, Result},
    event::EventId,
    native::{Computer, RoomFile, store::Store},
    text,
    ui::{Host, LastOpening, Network, OpenRoom, Rooms},
};

/// The one room that a computer can have open. Dropping this stops it.
pub(crate) struct RoomControl {
    computer: Arc<Computer>,
    proxy: Option<Proxy>,
    running: Mutex<Option<Running>>,
}

/// The proxy that every room of this run is behind.
struct Proxy {
    url: PublicUrl,
    /// This computer's address that the proxy passes requests to.
    address: IpAddr,
}

struct Running {
    room: OpenRoom,
    /// The campaign's name on the shelf.
    name: Option<String>,
    writer: Writer,
    _listener: Listener,
}

impl RoomControl {
    pub(crate) fn new(computer: Arc<Computer>) -> Self {
        Self { computer, proxy: None, running: Mutex::default() }
    }

    /// Opens the room for the computer's one campaign, and waits until it answers.
    pub(crate) fn start(
        &mut self,
        mut asked: ListenAt,
        url: Option<PublicUrl>,
    ) -> Result<OpenRoom> {
        if let Some(url) = url {
            let address = *asked.address.get_or_insert(Ipv4Addr::LOCALHOST.into());
            self.proxy = Some(Proxy { url, address });
        }
        let last = RoomFile::read(&self.folder(None)?)?;
        let campaign = self.computer.open(None)?.snapshot()?.ledger.campaign;
        let running = self.run(None, campaign, asked, last)?;
        running.writer.wait_until_loaded();
        Ok(self.running().insert(running).room.clone())
    }

    fn running(&self) -> MutexGuard<'_, Option<Running>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The ledger's folder of the campaign with this name, or of the only one.
    fn folder(&self, name: Option<&str>) -> Result<PathBuf> {
        let path = self.computer.path(name);
        if Store::is_at(&path) {
            return Ok(path);
        }
        Err(if path.is_file() {
            Error::refused(
                format!("{} is a bundle, so a room could store nothing in it", path.display()),
                "make a ledger of it with `warlog join`, and open the room there",
            )
        } else if let Some(name) = self.computer.campaigns().first() {
            Error::refused(
                "a room is for one campaign, and this is a folder of ledgers",
                format!(
                    "name one, as in `warlog -C {} serve --room`",
                    text::argument(&path.join(name).to_string_lossy())
                ),
            )
        } else {
            Error::refused(
                "there is no campaign here to open a room for",
                "run `warlog serve` without --room, start a campaign, and open the room on its desk",
            )
        })
    }

    /// Starts a room. `last` is what the ledger's folder remembers of its room.
    fn run(
        &self,
        name: Option<&str>,
        campaign: EventId,
        asked: ListenAt,
        last: Option<RoomFile>,
    ) -> Result<Running> {
        let folder = self.folder(name)?;
        let last_address = last.as_ref().map(|file| file.address);
        let last_ip = last_address.map(|last| last.ip());
        let named = linked_address(asked.address, last_ip, &networks::list())?;
        let port = Port::choose(asked.port, last_address.map(|last| last.port()), campaign);
        let socket = Socket::bind(asked.address.unwrap_or(named), port)?;
        let address = socket.address;
        let linked = SocketAddr::new(named, address.port());
        let file = match last {
            Some(last) => RoomFile { address: linked, is_open: true, ..last },
            None => RoomFile::new(linked)?,
        };
        file.write(&folder)?;

        let secret = hex::encode(file.secret);
        let url = self.proxy.as_ref().map(|proxy| proxy.url.clone());
        let link = match &url {
            Some(PublicUrl { origin, path }) => format!("{origin}{path}/{secret}/"),
            None => format!("http://{linked}/{secret}/"),
        };
        let name = name.map(String::from);
        let shared = Arc::new(SharedState::new(campaign, file.ticket_key));
        let writer =
            Writer::start(Committer::new(self.computer.clone(), name.clone(), shared.clone()))?;
        let attendance = shared.attendance.clone();
        let gate = Gate { secret, proxy: url, address };
        let _listener = socket.listen(gate, shared, writer.clone())?;
        let room = OpenRoom { campaign, link, address, ticket_key: file.ticket_key, attendance };
        Ok(Running { room, name, writer, _listener })
    }
}

impl Rooms for RoomControl {
    fn networks(&self) -> Vec<Network> {
        match &self.proxy {
            Some(Proxy { url, address }) => {
                vec![Network { adapter: url.origin.clone(), address: *address }]
            }
            None => networks::list(),
        }
    }

    fn open(&self, name: Option<&str>, campaign: EventId, address: IpAddr) -> Result<()> {
        let is_asked_for =
            |room: OpenRoom| room.campaign == campaign && room.address.ip() == address;
        if self.current().is_some_and(is_asked_for) {
            return Ok(());
        }
        let last = RoomFile::read(&self.folder(name)?)?;
        // A room that is only moved stays open until it is open at the new address.
        let can_stay =
            |room: OpenRoom| room.campaign == campaign && !room.address.ip().is_unspecified();
        if !self.current().is_some_and(can_stay) {
            self.close();
        }
        let asked = ListenAt { address: Some(address), port: None };
        let running = self.run(name, campaign, asked, last)?;
        *self.running() = Some(running);
        Ok(())
    }

    fn close(&self) {
        let Some(Running { name, .. }) = self.running().take() else { return };
        let folder = self.computer.path(name.as_deref());
        if let Ok(Some(file)) = RoomFile::read(&folder) {
            // If this fails, the desk only offers to open the room again.
            let _ = RoomFile { is_open: false, ..file }.write(&folder);
        }
    }

    fn renew_link(&self) -> Result<()> {
        let mut running = self.running();
        let Some(Running { name, .. }) = &*running else { return Ok(()) };
        let last = RoomFile::read(&self.folder(name.as_deref())?).ok().flatten();
        let renewed = last.map(|last| RoomFile::new(last.address)).transpose()?;
        let Some(Running { room, name, writer, _listener }) = running.take() else { return Ok(()) };
        // The port must be free before it is bound again.
        drop((writer, _listener));
        let asked = ListenAt { address: Some(room.address.ip()), port: Some(room.address.port()) };
        *running = Some(self.run(name.as_deref(), room.campaign, asked, renewed)?);
        Ok(())
    }

    fn current(&self) -> Option<OpenRoom> {
        self.running().as_ref().map(|running| running.room.clone())
    }

    fn last_opening(&self, name: Option<&str>) -> Option<LastOpening> {
        let file = RoomFile::read(&self.computer.path(name)).ok().flatten()?;
        Some(LastOpening { address: file.address.ip(), was_closed: !file.is_open })
    }
}

/// The address that the link names. It is the one asked for, unless that is none or all of them.
///
/// A browser keeps a key for one address only, so the room leaves its `last` address only when the
/// organizer names another.
fn linked_address(
    asked: Option<IpAddr>,
    last: Option<IpAddr>,
    networks: &[Network],
) -> Result<IpAddr> {
    if let Some(address) = asked.filter(|address| !address.is_unspecified()) {
        return Ok(address);
    }
    let is_served = |address: &IpAddr| address.is_ipv4() || asked.is_none_or(|all| all.is_ipv6());
    let addresses: Vec<_> =
        networks.iter().map(|network| network.address).filter(is_served).collect();
    let Some(&likeliest) = addresses.first() else {
        return Err(Error::refused(
            "this computer is on no network that phones could reach",
            "join the Wi-Fi that the players use, or turn on a hotspot, and try again",
        ));
    };
    match last.filter(|last| !last.is_loopback() && is_served(last)) {
        Some(last) if !addresses.contains(&last) => Err(Error::refused(
            format!("the room was last at {last}, and this computer no longer has that address"),
            format!(
                "join the same network as before, and the phones carry on; or move the room with \
                 `--room {likeliest}`, and everyone scans the new code and joins again"
            ),
        )),
        last => Ok(last.unwrap_or(likeliest)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_leaves_its_last_address_only_when_told_to() {
        let ip = |text: &str| text.parse::<IpAddr>().ok();
        let networks = ["192.168.1.20", "10.0.0.7", "fd00::7"]
            .map(|address| Network { adapter: "wlan0".into(), address: ip(address).unwrap() });
        let choose = |asked, last| linked_address(ip(asked), ip(last), &networks);
        for (asked, last, expected) in [
            ("", "", "192.168.1.20"),
            ("", "10.0.0.7", "10.0.0.7"),
            ("", "127.0.0.1", "192.168.1.20"),
            ("0.0.0.0", "10.0.0.7", "10.0.0.7"),
            ("0.0.0.0", "fd00::7", "192.168.1.20"),
            ("::", "fd00::7", "fd00::7"),
            ("10.0.0.7", "192.168.1.99", "10.0.0.7"),
        ] {
            assert_eq!(choose(asked, last).ok(), ip(expected), "{asked} after {last}");
        }
        for asked in ["", "0.0.0.0"] {
            let refusal = choose(asked, "192.168.1.99").unwrap_err();
            assert!(refusal.hint().contains("--room 192.168.1.20"), "{refusal}");
        }
        assert!(linked_address(None, None, &[]).is_err());
    }
}
