//! The HTTP routes, and what is true of them all.

mod body;
mod cookie;
mod device_name;
mod failure;
mod feedback;
mod files;
mod health;
mod levels;
mod pictures;
mod puzzles;
mod saves;
mod site;
mod sockets;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::DefaultBodyLimit,
    http::{HeaderName, HeaderValue, header},
    middleware::from_fn_with_state,
    routing::{get, post},
};
use tower_http::set_header::SetResponseHeaderLayer;

use self::failure::Failure;
use crate::{app::App, room::Rooms};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; \
    manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) fn router(app: &Arc<App>, rooms: &Arc<Rooms>) -> Router {
    let always = |name: HeaderName, value| {
        SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value))
    };
    let sockets = Router::new()
        .route("/ws", get(sockets::for_player))
        .route("/ws/link", get(sockets::for_link::<false>))
        .route("/ws/group", get(sockets::for_link::<true>))
        .method_not_allowed_fallback(failure::wrong_method)
        .with_state(Arc::clone(rooms));
    Router::new()
        .route("/api/puzzles", get(puzzles::list))
        .route("/api/puzzles/new", post(puzzles::new))
        .route("/api/puzzles/check", post(puzzles::check))
        .route("/api/puzzles/link", post(puzzles::link))
        .route("/api/pictures", pictures::route())
        .route("/api/daily/{date}", get(puzzles::daily))
        .route("/api/levels", get(levels::chapters))
        .route("/api/levels/{number}", get(levels::level))
        .route("/api/lessons/{key}", get(levels::lesson))
        .route("/api/cookie", get(cookie::echo))
        .route("/api/site", post(site::diagnose))
        .route(
            "/api/join",
            post(saves::join).layer(Extension(Arc::clone(&rooms.groups))),
        )
        .route("/api/leave", post(saves::leave))
        .route("/api/save", get(saves::download))
        .route("/api/feedback", post(feedback::send))
        .route("/healthz", get(health::check))
        .method_not_allowed_fallback(failure::wrong_method)
        .fallback(files::serve)
        .layer((
            always(header::CONTENT_SECURITY_POLICY, POLICY),
            always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // With `no-referrer`, browsers send `Origin: null` on the page's own posts.
            always(header::REFERRER_POLICY, "same-origin"),
            always(header::CACHE_CONTROL, "no-store"),
            DefaultBodyLimit::max(app.limits.max_message_bytes.get() as usize),
        ))
        .merge(sockets)
        .layer(from_fn_with_state(Arc::clone(app), site::check_origin))
        .with_state(Arc::clone(app))
}
