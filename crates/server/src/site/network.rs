//! Where other machines on the network reach this node.

use std::net::{IpAddr, SocketAddr};

pub(super) fn address(listening: SocketAddr) -> Option<SocketAddr> {
    let ip = match listening.ip() {
        ip if ip.is_unspecified() => network_ip(),
        ip => Some(ip).filter(|ip| !ip.is_loopback()),
    };
    Some(SocketAddr::new(ip?, listening.port()))
}

/// This machine's most likely address on the home network, read from its interfaces.
fn network_ip() -> Option<IpAddr> {
    const VIRTUAL: [&str; 7] = ["docker", "br-", "veth", "virbr", "vmnet", "tun", "utun"];
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
            let is_virtual = VIRTUAL
                .iter()
                .any(|prefix| interface.name.starts_with(prefix));
            Some(((!interface.is_oper_up(), is_virtual, !ip.is_private()), ip))
        }
        _ => None,
    });
    usable
        .min_by_key(|(drawbacks, _)| *drawbacks)
        .map(|(_, ip)| ip.into())
}
