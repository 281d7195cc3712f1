//! The value of `--public-url`.

use std::str::FromStr;

use url::Url;

/// The address of the game's page as players see it. Its path ends in a slash.
#[derive(Clone, Debug)]
pub struct PublicUrl(pub(super) Url);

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
