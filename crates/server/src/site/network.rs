//! Where other machines on the network reach this node.

use std::{
    env, fs,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::Path,
};

/// Interfaces that lead only to this machine's own containers and virtual machines.
const INWARD: [&str; 9] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "podman",
    "cni",
    "vEthernet (WSL",
    "vEthernet (Default",
];
const TUNNELS: [&str; 2] = ["tun", "utun"];

pub(super) fn address(listening: SocketAddr) -> Option<SocketAddr> {
    let ip = match listening.ip() {
        ip if ip.is_unspecified() => likeliest(interfaces(), is_enclosed())?.into(),
        ip if ip.is_loopback() => return None,
        ip => ip,
    };
    Some(SocketAddr::new(ip, listening.port()))
}

/// The name and address of each IPv4 interface, those that are up first.
fn interfaces() -> Vec<(String, Ipv4Addr)> {
    let mut all = if_addrs::get_if_addrs().unwrap_or_default();
    all.sort_by_key(|interface| !interface.is_oper_up());
    let named = all
        .into_iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) => Some((interface.name, ip)),
            IpAddr::V6(_) => None,
        });
    named.collect()
}

/// Whether this is a container or WSL, whose own address is usually hidden behind its host's.
fn is_enclosed() -> bool {
    ["/.dockerenv", "/run/.containerenv"]
        .iter()
        .any(|file| Path::new(file).exists())
        || env::var_os("KUBERNETES_SERVICE_HOST").is_some()
        || fs::read_to_string("/proc/sys/kernel/osrelease")
            .is_ok_and(|kernel| kernel.contains("microsoft"))
}

fn likeliest(interfaces: Vec<(String, Ipv4Addr)>, enclosed: bool) -> Option<Ipv4Addr> {
    let is = |name: &str, kinds: &[&str]| kinds.iter().any(|kind| name.starts_with(kind));
    // The ranges that container engines and WSL hand out. One that shares its host's network has 192.168, as a rule.
    let hidden = |ip: &Ipv4Addr| enclosed && ip.is_private() && ip.octets()[0] != 192;
    let usable = interfaces.into_iter().filter(|(name, ip)| {
        !(ip.is_loopback() || ip.is_link_local() || is(name, &INWARD) || hidden(ip))
    });
    let best = usable.min_by_key(|(name, ip)| (is(name, &TUNNELS), !ip.is_private()));
    best.map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_address_that_a_phone_can_reach_is_chosen() {
        let chosen = |listed: &[(&str, &str)], enclosed| {
            let interfaces = listed
                .iter()
                .map(|(name, ip)| (name.to_string(), ip.parse().unwrap()));
            likeliest(interfaces.collect(), enclosed).map_or(String::new(), |ip| ip.to_string())
        };
        let beside_wsl = [
            ("vEthernet (WSL (Hyper-V firewall))", "172.22.0.1"),
            ("Wi-Fi", "10.0.0.7"),
        ];
        assert_eq!(chosen(&beside_wsl, false), "10.0.0.7");
        assert_eq!(
            chosen(&[("lo", "127.0.0.1"), ("docker0", "172.17.0.1")], false),
            ""
        );
        assert_eq!(
            chosen(&[("tun0", "10.8.0.2"), ("eth0", "172.20.0.2")], false),
            "172.20.0.2"
        );
        assert_eq!(chosen(&[("eth0", "172.17.0.2")], true), "");
        assert_eq!(chosen(&[("eth0", "192.168.1.7")], true), "192.168.1.7");
    }
}
