//! The cookie that finds a device's save.

use std::time::Duration;

use axum::{
    Json,
    http::{HeaderMap, header},
};
use axum_extra::extract::{
    CookieJar,
    cookie::{Cookie, SameSite},
};
use meowdoku_save::Key;
use meowdoku_store::DocumentId;
use serde_json::{Value, json};
use url::Url;

const NAME: &str = "meowdoku";
/// The longest life that browsers grant. Each visit renews it.
const LIFE: Duration = Duration::from_secs(400 * 24 * 60 * 60);

/// Browsers put the cookie of the longest path first, so one left at `/` by an earlier address of
/// the site counts only until the page has its own.
pub(super) fn read(headers: &HeaderMap) -> Option<Key> {
    named(headers, NAME)?.parse().ok()
}

/// The language that the player chose in Settings, which the page keeps in a cookie of its own.
pub(super) fn language(headers: &HeaderMap) -> Option<String> {
    named(headers, "meowdoku-language")
}

fn named(headers: &HeaderMap, name: &str) -> Option<String> {
    // Other cookies of the host may hold any bytes.
    let lines = headers.get_all(header::COOKIE).iter();
    let cookies =
        lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
    let own = cookies.flatten().find(|cookie| cookie.name() == name)?;
    Some(own.value().to_owned())
}

/// Lets a page learn whether its browser keeps the cookie. Nothing is read from the store.
pub(super) async fn echo(headers: HeaderMap) -> Json<Value> {
    json!({"save": read(&headers).map(|key| DocumentId(key.save()).to_string())}).into()
}

pub(super) fn set(page: &Url, key: Key) -> CookieJar {
    jar(page, key.expose(), LIFE)
}

/// Under a sub-path an empty cookie stays, to hide any at `/`, which may be another site's.
pub(super) fn clear(page: &Url) -> CookieJar {
    let life = if page.path() == "/" {
        Duration::ZERO
    } else {
        LIFE
    };
    jar(page, String::new(), life)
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
