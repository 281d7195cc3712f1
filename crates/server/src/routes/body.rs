//! A JSON request body, bounded in size and in time.

use std::sync::Arc;

use axum::{
    extract::{FromRequest, Request},
    http::StatusCode,
};
use bytes::Bytes;
use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem},
};
use serde::de::DeserializeOwned;

use super::Failure;
use crate::app::App;

pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let malformed = |cause: &dyn std::fmt::Display| {
            Problem::new(
                ErrorCode::Malformed,
                say!(
                    "error.bad-request",
                    "The request is malformed: {cause}",
                    cause = format!("{:.200}", cause.to_string())
                ),
            )
        };
        let bytes = match tokio::time::timeout(
            app.limits.request_time(),
            Bytes::from_request(request, app),
        )
        .await
        {
            Ok(Ok(bytes)) => bytes,
            Ok(Err(cause)) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                let message = say!(
                    "error.long-request",
                    "That is too long: a request may hold at most {limit} bytes.",
                    limit = app.limits.max_message_bytes
                );
                return Err(Problem::new(ErrorCode::TooLarge, message).into());
            }
            Ok(Err(cause)) => return Err(malformed(&cause).into()),
            Err(_) => {
                return Err(Failure(
                    StatusCode::REQUEST_TIMEOUT,
                    malformed(&"its body did not arrive in time"),
                ));
            }
        };
        Ok(Self(
            serde_json::from_slice(&bytes).map_err(|cause| malformed(&cause))?,
        ))
    }
}
