//! Where the site is: which origin is its own, and at which address a request's sender sees it.

mod links;
mod network;
mod public_url;

use std::net::SocketAddr;

use axum::http::{HeaderMap, header};
use url::Url;

pub use self::{links::qr_code, public_url::PublicUrl};

pub(crate) struct Site {
    pub public: Option<PublicUrl>,
    /// Where other machines on the network reach this node, if they can.
    pub network: Option<SocketAddr>,
}

impl Site {
    pub fn new(public: Option<PublicUrl>, listening: SocketAddr) -> Self {
        Self {
            public,
            network: network::address(listening),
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

    /// The folder of the page that sent a request, or only its origin if it says no more.
    pub fn sender(headers: &HeaderMap) -> Option<Url> {
        let named = headers
            .get(header::REFERER)
            .or(headers.get(header::ORIGIN))?;
        Url::parse(named.to_str().ok()?).ok()?.join("./").ok()
    }

    /// The sender's page, if a proxy serves it at an address that links and the cookie do not have.
    pub fn misplaced(&self, headers: &HeaderMap) -> Option<Url> {
        let sender = Self::sender(headers)?;
        let knows_path = headers.contains_key(header::REFERER);
        let other_path = knows_path && sender.path() != self.page(headers).path();
        let other_origin = headers.contains_key("x-forwarded-for")
            && self
                .public
                .as_ref()
                .is_some_and(|PublicUrl(public)| public.origin() != sender.origin());
        (other_path || other_origin).then_some(sender)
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

#[cfg(test)]
mod tests {
    use super::*;

    pub fn site(public: Option<&str>, listening: &str) -> Site {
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
}
