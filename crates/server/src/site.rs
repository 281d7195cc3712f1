//! Where the site is: which origin is its own, and what its links look like.

use std::{
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use axum::http::{HeaderMap, header};
use meowdoku_save::{Key, wire::SharedLink};
use qrcode::{Color, EcLevel, QrCode};
use url::{Host, Url};

/// The address of the game's page as players see it. Its path ends in a slash.
#[derive(Clone, Debug)]
pub struct PublicUrl(Url);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && (url.query(), url.fragment(), url.username(), url.password())
                    == (None, None, "", None)
                && !url.path().contains(';')
        };
        let mut url = Url::parse(text)
            .ok()
            .filter(plain)
            .ok_or("give an address like https://example.org/meowdoku/")?;
        if !url.path().ends_with('/') {
            url.set_path(&format!("{}/", url.path()));
        }
        Ok(Self(url))
    }
}

impl PublicUrl {
    /// The address as text.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

pub(crate) struct Site {
    pub public: Option<PublicUrl>,
    /// Where other machines on the network reach this node, if they can.
    pub network: Option<SocketAddr>,
}

impl Site {
    pub fn new(public: Option<PublicUrl>, listening: SocketAddr) -> Self {
        let ip = match listening.ip() {
            ip if ip.is_unspecified() => network_ip(),
            ip => Some(ip).filter(|ip| !ip.is_loopback()),
        };
        Self {
            public,
            network: ip.map(|ip| SocketAddr::new(ip, listening.port())),
        }
    }

    /// Whether a request comes from this site's own pages, or from no page at all. SameSite cookies
    /// are also sent from another port and from a sibling subdomain, so the match is exact.
    pub fn is_own_origin(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(header::ORIGIN) else {
            return true;
        };
        let Some(origin) = origin
            .to_str()
            .ok()
            .and_then(|origin| Url::parse(origin).ok())
        else {
            return false;
        };
        match &self.public {
            Some(PublicUrl(public)) if public.origin() == origin.origin() => true,
            // Its twin on another scheme or port is not the site.
            Some(PublicUrl(public)) if public.host() == origin.host() => false,
            _ => requested(origin.scheme(), headers)
                .is_some_and(|asked| asked.origin() == origin.origin()),
        }
    }

    /// The page's address as the sender of a request from this site has it.
    pub fn page(&self, headers: &HeaderMap) -> Url {
        let secure = headers
            .get(header::ORIGIN)
            .is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
        let asked = requested(if secure { "https" } else { "http" }, headers);
        match (&self.public, asked) {
            // The host may open a node directly, beside its proxy.
            (Some(PublicUrl(public)), Some(asked)) if is_direct(headers, &asked, public) => asked,
            (Some(PublicUrl(public)), _) => public.clone(),
            (None, asked) => {
                asked.unwrap_or_else(|| Url::parse("http://localhost/").expect("a valid address"))
            }
        }
    }

    /// A link that carries `key` in its fragment, for someone whose page is at `page`.
    pub fn link(&self, page: &str, kind: &str, key: Key) -> SharedLink {
        let base = match (&self.public, self.network) {
            (Some(public), _) => public.as_str().to_owned(),
            (None, Some(network)) if is_local(page) => format!("http://{network}/"),
            (None, _) => page.to_owned(),
        };
        let key = key.expose();
        let url = format!("{base}#{kind}={key}");
        let row = |row: Vec<bool>| {
            row.into_iter()
                .map(|dark| if dark { '1' } else { '0' })
                .collect()
        };
        SharedLink {
            qr: qr_code(&url).into_iter().map(row).collect(),
            local: is_local(&base),
            url,
            key,
            code: None,
            expires: None,
        }
    }
}

fn requested(scheme: &str, headers: &HeaderMap) -> Option<Url> {
    let host = headers.get(header::HOST)?.to_str().ok()?;
    Url::parse(&format!("{scheme}://{host}/")).ok()
}

fn is_direct(headers: &HeaderMap, asked: &Url, public: &Url) -> bool {
    let origin = asked.origin();
    origin != public.origin()
        && headers
            .get(header::ORIGIN)
            .is_some_and(|sent| *sent == origin.ascii_serialization())
}

fn is_local(page: &str) -> bool {
    Url::parse(page).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => true,
    })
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

/// The rows of a QR code for `text`, true where dark. There are none if the text is too long.
pub fn qr_code(text: &str) -> Vec<Vec<bool>> {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else {
        return Vec::new();
    };
    code.to_colors()
        .chunks(code.width())
        .map(|row| row.iter().map(|&module| module == Color::Dark).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(public: Option<&str>, listening: &str) -> Site {
        Site::new(
            public.map(|url| url.parse().unwrap()),
            listening.parse().unwrap(),
        )
    }

    fn from(origin: &str, host: &str) -> HeaderMap {
        HeaderMap::from_iter([
            (header::ORIGIN, origin.parse().unwrap()),
            (header::HOST, host.parse().unwrap()),
        ])
    }

    #[test]
    fn only_the_exact_origin_is_the_sites_own() {
        let plain = site(None, "127.0.0.1:8080");
        assert!(plain.is_own_origin(&from("http://cats.example:8080", "cats.example:8080")));
        for other in [
            "http://cats.example:8081",
            "http://www.cats.example:8080",
            "null",
            "file:///",
        ] {
            assert!(
                !plain.is_own_origin(&from(other, "cats.example:8080")),
                "{other}"
            );
        }
        let proxied = site(Some("https://cats.example/play"), "127.0.0.1:8080");
        assert!(proxied.is_own_origin(&from("https://cats.example", "127.0.0.1:8080")));
        assert!(!proxied.is_own_origin(&from("http://cats.example", "cats.example")));
    }

    #[test]
    fn links_use_an_address_that_a_phone_can_reach() {
        let link = |site: Site| site.link("http://localhost:8080/", "watch", Key::founder([0; 16]));
        assert!(link(site(None, "127.0.0.1:8080")).local);
        let on_network = link(site(None, "192.0.2.7:8080"));
        assert!(!on_network.local && on_network.url.starts_with("http://192.0.2.7:8080/#watch="));
        assert!(
            link(site(Some("https://cats.example/play"), "127.0.0.1:8080"))
                .url
                .starts_with("https://cats.example/play/#watch=")
        );
    }
}
