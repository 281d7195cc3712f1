//! The cookie that finds a device's save.

use std::time::Duration;

use axum::http::HeaderMap;
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};
use meowdoku_save::Key;
use url::Url;

const NAME: &str = "meowdoku";
/// The longest life that browsers grant. Each visit renews it.
const LIFE: Duration = Duration::from_secs(400 * 24 * 60 * 60);

pub(super) fn read(headers: &HeaderMap) -> Option<Key> {
    CookieJar::from_headers(headers)
        .get(NAME)?
        .value()
        .parse()
        .ok()
}

pub(super) fn set(page: &Url, key: Key) -> CookieJar {
    jar(page, key.expose(), LIFE)
}

pub(super) fn clear(page: &Url) -> CookieJar {
    jar(page, String::new(), Duration::ZERO)
}

fn jar(page: &Url, value: String, life: Duration) -> CookieJar {
    let cookie = Cookie::build((NAME, value))
        .http_only(true)
        .same_site(SameSite::Lax)
        // Browsers drop a Secure cookie on plain HTTP, which is how a home network is served.
        .secure(page.scheme() == "https")
        .path(page.path().to_owned())
        .max_age(life.try_into().expect("400 days fit"));
    CookieJar::new().add(cookie)
}
