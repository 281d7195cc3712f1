//! Serves the web client. A page view opens no save and stores nothing.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use headers::{HeaderMapExt, IfNoneMatch};
use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem},
};

use super::{Failure, cookie, failure::wrong_method};
use crate::{app::App, assets::Encoding};

/// The stage holds no more than a watch link and can change nothing. So it alone may be framed by any
/// site, and restyled by the `<style>` that streaming software injects.
const STAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' blob: data:; font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'";

pub(super) async fn serve(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    mut headers: HeaderMap,
) -> Result<Response, Failure> {
    let path = uri.path().trim_start_matches('/').to_owned();
    let not_found = || {
        Problem::new(
            ErrorCode::NotFound,
            say!("error.not-found", "There is nothing at this address."),
        )
    };
    let is_stage = matches!(path.as_str(), "stage" | "stage.html");
    if is_stage {
        headers.remove(header::COOKIE);
    }
    let language = language(&app, &uri, &headers);
    let asset = app.assets.get(&path, language).ok_or_else(not_found)?;
    if !matches!(method, Method::GET | Method::HEAD) {
        return Err(wrong_method(method).await);
    }
    let mut sent = HeaderMap::new();
    sent.typed_insert(asset.content_type.clone());
    if is_stage {
        sent.insert(
            header::CONTENT_SECURITY_POLICY,
            HeaderValue::from_static(STAGE_POLICY),
        );
    }
    let (lasts, varies) = if asset.tag.is_some() {
        ("no-cache", "accept-encoding, accept-language, cookie")
    } else {
        ("max-age=31536000, immutable", "accept-encoding")
    };
    sent.insert(header::VARY, HeaderValue::from_static(varies));
    sent.insert(header::CACHE_CONTROL, HeaderValue::from_static(lasts));
    if let Some(tag) = &asset.tag {
        sent.typed_insert(tag.clone());
        let known = headers.typed_get::<IfNoneMatch>();
        if known.is_some_and(|known| !known.precondition_passes(tag)) {
            return Ok((StatusCode::NOT_MODIFIED, sent).into_response());
        }
    } else {
        // Such a file is no page, and a page's policy would add 175 bytes to each.
        let nothing = HeaderValue::from_static("default-src 'none'");
        sent.insert(header::CONTENT_SECURITY_POLICY, nothing);
    }

    let mut body = asset.plain.clone();
    if let Some((name, encoding)) = accepted(&headers).filter(|_| asset.is_text) {
        let app = Arc::clone(&app);
        let compress = move || {
            app.assets
                .get(&path, language)
                .map(|asset| asset.compressed(encoding))
        };
        if let Ok(Some(compressed)) = tokio::task::spawn_blocking(compress).await {
            body = compressed;
            sent.insert(header::CONTENT_ENCODING, HeaderValue::from_static(name));
        }
    }
    Ok((sent, axum::body::Body::from(body)).into_response())
}

/// The language that the address names, or else the player's setting, or else the browser's list.
fn language(app: &App, uri: &Uri, headers: &HeaderMap) -> usize {
    let mut query = uri.query().unwrap_or_default().split('&');
    let named = query.find_map(|pair| pair.strip_prefix("lang="));
    let chosen = cookie::language(headers);
    let listed = headers.get(header::ACCEPT_LANGUAGE);
    let listed = listed.and_then(|list| list.to_str().ok());
    app.assets
        .language([named, chosen.as_deref(), listed].into_iter().flatten())
}

/// The best encoding on offer. Over plain HTTP, browsers offer only gzip.
fn accepted(headers: &HeaderMap) -> Option<(&'static str, Encoding)> {
    let offer = headers.get(header::ACCEPT_ENCODING)?.to_str().ok()?;
    let offers = |name: &str| {
        offer.split(',').any(|item| {
            let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
            coding.trim() == name
                && weight
                    .trim()
                    .strip_prefix("q=")
                    .is_none_or(|q| q.parse() != Ok(0.0))
        })
    };
    [("br", Encoding::Brotli), ("gzip", Encoding::Gzip)]
        .into_iter()
        .find(|(name, _)| offers(name))
}
