//! The networks that this computer is on, and which of them phones are likeliest to share.

use std::net::IpAddr;

use crate::ui::Network;

/// How the names of adapters for containers, virtual machines and VPNs start, in lower case.
const VIRTUAL_ADAPTERS: &[&str] = &[
    "br-",
    "bridge",
    "cni",
    "docker",
    "ipsec",
    "lxc",
    "lxd",
    "podman",
    "ppp",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
    "wg",
    "zerotier",
    "zt",
];

/// Every network that a link can name, the likeliest first.
pub(super) fn list() -> Vec<Network> {
    let adapters = if_addrs::get_if_addrs().unwrap_or_default();
    let network =
        |adapter: if_addrs::Interface| Network { address: adapter.ip(), adapter: adapter.name };
    ranked(adapters.into_iter().map(network).collect())
}

fn ranked(mut networks: Vec<Network>) -> Vec<Network> {
    // A link-local IPv6 address needs a zone, which browsers do not take.
    let needs_zone = |address| matches!(address, IpAddr::V6(v6) if v6.is_unicast_link_local());
    networks.retain(|network| !network.address.is_loopback() && !needs_zone(network.address));
    networks.sort_by_key(|Network { adapter, address }| {
        let name = adapter.to_lowercase();
        let is_virtual = VIRTUAL_ADAPTERS.iter().any(|start| name.starts_with(start));
        let is_link_local = matches!(address, IpAddr::V4(v4) if v4.is_link_local());
        // A Mac laptop calls its Wi-Fi `en0`.
        let is_wireless = name.starts_with("wl") || name.starts_with("wi-fi") || name == "en0";
        (is_virtual, is_link_local, address.is_ipv6(), !is_private(*address), !is_wireless)
    });
    networks
}

/// Whether an address is this computer's own, or belongs to a local network.
pub(super) fn is_private(address: IpAddr) -> bool {
    address.is_loopback()
        || match address {
            IpAddr::V4(address) => address.is_private(),
            IpAddr::V6(address) => address.is_unique_local(),
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_wireless_network_comes_first_and_virtual_ones_last() {
        let networks = [
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("eth1", "169.254.3.4"),
            ("wlan0", "fe80::1"),
            ("wlan0", "2001:db8::5"),
            ("eth2", "203.0.113.9"),
            ("eth0", "10.0.0.7"),
            ("wlan0", "192.168.1.20"),
        ];
        let network = |(adapter, address): (&str, &str)| Network {
            adapter: adapter.into(),
            address: address.parse().unwrap(),
        };
        let ranked = ranked(networks.map(network).into());
        assert_eq!(
            ranked.iter().map(|network| network.address.to_string()).collect::<Vec<_>>(),
            ["192.168.1.20", "10.0.0.7", "203.0.113.9", "2001:db8::5", "169.254.3.4", "172.17.0.1"]
        );
    }
}
