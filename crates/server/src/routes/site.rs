//! Refuses what other sites send, and names a proxy or a `--public-url` that is set up wrongly.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::Response,
};
use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem},
};

use super::Failure;
use crate::{app::App, site::Site, warning::RepeatedWarning};

static REFUSED: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(60));
static MISPLACED: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(60));

pub(super) async fn check_origin(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let headers = request.headers();
    if request.method().is_safe() && !headers.contains_key(header::UPGRADE) {
        return Ok(next.run(request).await);
    }
    if !app.site.is_own_origin(headers) {
        let page = Site::sender(headers).map_or("an unknown page".into(), String::from);
        REFUSED.log(format_args!(
            "refused a request from {page}; if that is where players open this game, set --public-url to its address"
        ));
        return Err(wrong_address(&app.site).into());
    }
    if let Some(page) = app.site.misplaced(headers) {
        MISPLACED.log(format_args!(
            "players open this game at {page}, where its links do not lead; set --public-url to its address"
        ));
    }
    Ok(next.run(request).await)
}

/// A page cannot read why its socket or its cookie was refused, so it asks here.
pub(super) async fn diagnose(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
) -> Result<StatusCode, Failure> {
    match app.site.misplaced(&headers) {
        Some(_) => Err(wrong_address(&app.site).into()),
        None => Ok(StatusCode::NO_CONTENT),
    }
}

fn wrong_address(site: &Site) -> Problem {
    let why = match &site.public {
        Some(public) => say!(
            "error.wrong-address",
            "This game is set up for {address}. Open it there, or ask its host to correct --public-url.",
            address = public.as_str()
        ),
        None => say!(
            "error.unknown-address",
            "The server does not know this page's address. Ask its host to start it with --public-url."
        ),
    };
    Problem::new(ErrorCode::BadOrigin, why)
}
