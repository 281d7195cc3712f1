//! A named error as an HTTP response.

use axum::{
    Json,
    http::{Method, StatusCode},
    response::{IntoResponse, Response},
};
use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem},
};

pub(super) struct Failure(pub StatusCode, pub Problem);

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        let status = match problem.code {
            ErrorCode::Malformed | ErrorCode::UnknownType | ErrorCode::UnsupportedProtocol => {
                StatusCode::BAD_REQUEST
            }
            ErrorCode::Forbidden | ErrorCode::BadOrigin | ErrorCode::BadKey => {
                StatusCode::FORBIDDEN
            }
            ErrorCode::LinkEnded
            | ErrorCode::DeviceRemoved
            | ErrorCode::SaveDeleted
            | ErrorCode::UnknownSave => StatusCode::UNAUTHORIZED,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::NewerFormat | ErrorCode::DamagedSave | ErrorCode::SaveMissing => {
                StatusCode::CONFLICT
            }
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::BadPuzzle => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::Limit => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::StoreUnavailable | ErrorCode::Restarting => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, problem)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

pub(super) async fn wrong_method(method: Method) -> Failure {
    Failure(
        StatusCode::METHOD_NOT_ALLOWED,
        Problem::new(
            ErrorCode::Malformed,
            say!(
                "error.method",
                "This address does not take {method}.",
                method = method.as_str()
            ),
        ),
    )
}
