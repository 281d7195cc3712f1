//! Whose request it is, for the limits that go by address.

use std::{
    convert::Infallible,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, request::Parts},
};
use ipnet::IpNet;

use crate::warning::RepeatedWarning;

/// A client's IPv4 address, or its IPv6 /64, since one subscriber has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(pub IpAddr);

impl Address {
    pub fn of(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() & !u128::from(u64::MAX)).into(),
            ip => ip,
        })
    }

    /// Walks `X-Forwarded-For` from the nearest hop, for as long as the hops are named proxies.
    pub fn behind(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines
            .flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','))
            .map(parse_hop);
        if headers.contains_key("x-forwarded-for") && !is_proxy(peer, proxies) {
            warn_of_proxy(peer);
        }
        let mut client = peer;
        while is_proxy(client, proxies)
            && let Some(Some(hop)) = hops.next()
        {
            client = hop;
        }
        Self::of(client)
    }
}

fn warn_of_proxy(peer: IpAddr) {
    static UNTRUSTED: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(60 * 60));
    // A public address may be a player's, and those are never logged.
    let nearby = match peer.to_canonical() {
        IpAddr::V4(ip) => ip.is_loopback() || ip.is_private(),
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local(),
    };
    let proxy = if nearby {
        peer.to_canonical().to_string()
    } else {
        "ADDRESS".to_owned()
    };
    UNTRUSTED.log(format_args!(
        "requests come through a proxy that is not trusted, so all its players share one address's limits; if it is yours, add --trusted-proxy {proxy}"
    ));
}

pub(crate) fn is_proxy(ip: IpAddr, proxies: &[IpNet]) -> bool {
    proxies
        .iter()
        .any(|network| network.contains(&ip.to_canonical()))
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse()
        .or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()))
        .ok()
}

impl<S: Sync> FromRequestParts<S> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(*parts
            .extensions
            .get()
            .expect("a connection gives each request its address"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &str) -> String {
        let headers = HeaderMap::from_iter([(
            "x-forwarded-for".parse().unwrap(),
            forwarded.parse().unwrap(),
        )]);
        Address::behind(
            peer.parse().unwrap(),
            &headers,
            &["127.0.0.0/24".parse().unwrap()],
        )
        .0
        .to_string()
    }

    #[test]
    fn forwarded_addresses_count_only_from_named_proxies() {
        assert_eq!(client("192.0.2.1", "192.0.2.2"), "192.0.2.1");
        assert_eq!(client("127.0.0.1", "192.0.2.9, 192.0.2.2"), "192.0.2.2");
        assert_eq!(
            client("::ffff:127.0.0.1", "192.0.2.2:4711, 127.0.0.2"),
            "192.0.2.2"
        );
        assert_eq!(client("127.0.0.1", "192.0.2.2, nonsense"), "127.0.0.1");
    }

    #[test]
    fn an_ipv6_subscriber_is_one_address() {
        assert_eq!(client("2001:db8:0:1:2:3:4:5", ""), "2001:db8:0:1::");
    }
}
