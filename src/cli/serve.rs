use std::{net::SocketAddr, sync::Arc};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Console, Status, link::AppFlag, page::Page, qr};
use crate::{
    error::Result,
    native::{self, Computer, store::Store},
    server::{
        ComputerWithRoom, DeskServer,
        room::{ListenAt, PublicUrl, RoomControl},
    },
    text::plain,
    ui::{Desk, Network, OpenRoom, Rooms},
};

/// Run a campaign from your browser: start it, record, merge, rule and seal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  warlog serve --open           your campaigns, in a new tab of your browser
  warlog serve                  the ledger here, or a page to start one or choose among those here
  warlog -C game serve
  warlog serve --room           also let the players' phones in, from a QR code
  warlog serve --room 192.168.1.20
  warlog serve --room-url https://example.org/league

The desk listens on this computer only. Whoever has its address can sign with this device's key, so
do not share it. The room's link is the one for the players, and stays the same after a restart.
Other commands work while it runs. Ctrl-C stops it.")]
pub(super) struct Args {
    /// Open the desk in your browser. Outside a ledger and without -C, it serves warlog-campaigns in your home folder
    #[arg(long)]
    open: bool,
    /// The port for the desk [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the room for the players' phones at this IP address, with or without a port [default: as last time, or else the likeliest network]
    #[arg(long, value_name = "ADDRESS")]
    room: Option<Option<ListenAt>>,
    /// Open the room behind the https proxy that has this public address; it then listens on 127.0.0.1, unless --room names another
    #[arg(long, value_name = "URL")]
    room_url: Option<PublicUrl>,
    #[command(flatten)]
    app: AppFlag,
}

/// Printed once the server listens.
#[derive(Serialize, JsonSchema)]
pub(super) struct Output {
    /// The address to open, with its secret token.
    url: String,
    /// The link for the players' phones. It is left out unless the room is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Result<Status> {
    let serves_campaigns_folder =
        args.open && !console.is_ledger_given() && !Store::is_at(console.path());
    let root =
        if serves_campaigns_folder { native::campaigns_folder()? } else { console.path().into() };
    let computer = Arc::new(Computer {
        root: root.clone(),
        home: console.home()?,
        app: args.app.address()?,
        memory: Default::default(),
    });
    let mut rooms = RoomControl::new(computer.clone());
    let opens_room = args.room.is_some() || args.room_url.is_some();
    let has_proxy = args.room_url.is_some();
    let listen_at = args.room.flatten().unwrap_or_default();
    let room = opens_room.then(|| rooms.start(listen_at, args.room_url)).transpose()?;
    let networks = if opens_room { rooms.networks() } else { Vec::new() };
    let desk = Desk::new(Box::new(ComputerWithRoom { computer, rooms }))?;
    let mut server = DeskServer::bind(args.port.unwrap_or(0), desk)?;
    let output = Output { url: server.url(), room: room.as_ref().map(|room| room.link.clone()) };
    console.print(&output, |page| {
        if let Some(room) = &room {
            render_room(page, room, &networks);
            if has_proxy {
                page.line(format_args!("The proxy must pass its requests on to {}.", room.address));
            }
            page.gap();
        }
        if serves_campaigns_folder {
            page.line(format_args!("Your campaigns are kept in {}.", plain(root.display())));
        }
        page.line(if args.open {
            "warlog opens in your browser. If it does not, or you close the tab, open this address:"
        } else {
            "Open this address in a browser on this computer:"
        });
        page.indented(2, [&output.url]);
        page.line(
            "It can sign for this device, so keep it to yourself. \
             Leave this window open; Ctrl-C stops it.",
        );
    })?;
    if args.open {
        // The address is printed already, so a failure needs no message.
        open::that_in_background(server.single_use_url()?);
    }
    server.run().map(|()| Status::Done)
}

fn render_room(page: &mut Page, room: &OpenRoom, networks: &[Network]) {
    page.line("The room is open. Players scan this code, or open the link under it:");
    page.indented(2, qr::lines(&room.link));
    page.indented(2, [&room.link]);
    // A room that listens on every address names one of them in its link.
    let is_linked = |address| {
        room.link.starts_with(&format!("http://{}/", SocketAddr::new(address, room.address.port())))
    };
    let others = networks
        .iter()
        .filter(|network| network.address != room.address.ip() && !is_linked(network.address));
    let rows: Vec<_> = others
        .map(|network| [format!("--room {}", network.address), network.adapter.clone()])
        .collect();
    if !rows.is_empty() {
        page.line("If the phones are on another of this computer's networks, start again with:");
        page.table(2, rows);
    }
}
