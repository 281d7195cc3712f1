//! The links that players pass on, and their QR codes.

use meowdoku_save::wire::SharedLink;
use qrcode::{Color, EcLevel, QrCode};
use url::{Host, Url};

use super::Site;

impl Site {
    /// A link that carries `key` in its fragment, for someone whose page is at `page`.
    pub fn link(&self, page: &str, kind: &str, key: String) -> SharedLink {
        self.link_to(page, &format!("#{kind}"), key)
    }

    /// The same for the stage.
    pub fn stage_link(&self, page: &str, kind: &str, key: String) -> SharedLink {
        self.link_to(page, &format!("stage#{kind}"), key)
    }

    fn link_to(&self, page: &str, place: &str, key: String) -> SharedLink {
        let base = match (&self.public, self.network) {
            (Some(public), _) => public.as_str().to_owned(),
            (None, Some(network)) if is_local(page) => format!("http://{network}/"),
            (None, _) => page.to_owned(),
        };

        let url = format!("{base}{place}={key}");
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

fn is_local(page: &str) -> bool {
    Url::parse(page).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
        None => true,
    })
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
    use super::{super::tests::site, *};

    #[test]
    fn links_use_an_address_that_a_phone_can_reach() {
        let link = |site: Site| site.link("http://localhost:8080/", "watch", "key".into());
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
