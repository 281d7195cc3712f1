//! Request bodies, as JSON or as a file, bounded in size and in time.

use std::sync::Arc;

use axum::{
    extract::{FromRequest, Request},
    http::{StatusCode, header::CONTENT_TYPE},
};
use bytes::Bytes;
use meowdoku_save::{
    say,
    wire::{CheckPuzzle, ErrorCode, Problem},
};
use serde::de::DeserializeOwned;

use super::Failure;
use crate::app::App;

pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let bytes = bytes(request, app, message_limit(app)).await?;
        Ok(Self(serde_json::from_slice(&bytes).map_err(malformed)?))
    }
}

/// A puzzle's text: the bytes of a file, or the `text` of a JSON body.
pub(super) struct PuzzleText(pub Bytes);

impl FromRequest<Arc<App>> for PuzzleText {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        // Any other type means JSON, since programs send it as a form or as plain text.
        let kind = request.headers().get(CONTENT_TYPE);
        if kind.is_some_and(|kind| kind == "application/octet-stream") {
            return bytes(request, app, message_limit(app)).await.map(Self);
        }
        let Body(CheckPuzzle { text }) = Body::from_request(request, app).await?;
        Ok(Self(text.into()))
    }
}

/// The whole body. `limit` is the route's `DefaultBodyLimit`, for the refusal to name.
pub(super) async fn bytes(request: Request, app: &App, limit: usize) -> Result<Bytes, Failure> {
    let body = Bytes::from_request(request, &());
    match tokio::time::timeout(app.limits.request_time(), body).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(cause)) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let message = say!(
                "error.long-request",
                "That is too long: a request may hold at most {limit} bytes.",
                limit = limit
            );
            Err(Problem::new(ErrorCode::TooLarge, message).into())
        }
        Ok(Err(cause)) => Err(malformed(cause).into()),
        Err(_) => Err(Failure(
            StatusCode::REQUEST_TIMEOUT,
            malformed("its body did not arrive in time"),
        )),
    }
}

fn message_limit(app: &App) -> usize {
    app.limits.max_message_bytes.get() as usize
}

fn malformed(cause: impl ToString) -> Problem {
    let message = say!(
        "error.bad-request",
        "The request is malformed: {cause}",
        cause = format!("{:.200}", cause.to_string())
    );
    Problem::new(ErrorCode::Malformed, message)
}
