//! The route that reads a board from a screenshot. The picture is neither stored nor logged.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::{DefaultBodyLimit, Request, State},
    routing::{MethodRouter, post},
};
use meowdoku_picture::{Format, Limits, PictureError};
use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem, ReadPicture},
};
use tokio::sync::Semaphore;

use super::{Failure, body};
use crate::{address::Address, app::App, problems::limit_reached};

/// Above any phone's screen. The page scales a picture down well within these.
const LIMITS: Limits = Limits {
    bytes: 4 << 20,
    pixels: 5_000_000,
};

/// How many pictures may be arriving, waiting or being read, which bounds the memory that they take.
const AT_ONCE: usize = 16;

pub(super) fn route() -> MethodRouter<Arc<App>> {
    let places = Arc::new(Semaphore::new(AT_ONCE));
    post(read).layer((Extension(places), DefaultBodyLimit::max(LIMITS.bytes)))
}

async fn read(
    State(app): State<Arc<App>>,
    Extension(places): Extension<Arc<Semaphore>>,
    address: Address,
    request: Request,
) -> Result<Json<ReadPicture>, Failure> {
    app.throttle.job(address)?;
    let place = places.try_acquire_owned().map_err(|_| {
        let why = say!(
            "error.picture.busy",
            "The server is reading too many pictures. Try again in a moment."
        );
        limit_reached("pictures", why)
    })?;
    let file = body::bytes(request, &app, LIMITS.bytes).await?;
    // The page never sends one, and a small WebP can ask for tables that no limit here would bound.
    if Format::of(&file) == Some(Format::WebP) {
        return Err(explain(PictureError::Format).into());
    }
    let reading = app.workers.for_puzzle(move || {
        let _place = place;
        meowdoku_picture::read(&file, LIMITS)
    });
    let reading = reading.await?.map_err(explain)?;
    Ok(Json(ReadPicture {
        rows: reading.puzzle.rows(),
        marks: reading.marks.into_iter().collect(),
        doubtful: reading.doubtful,
        fills: reading.fills,
        frame: reading.frame,
    }))
}

fn explain(error: PictureError) -> Problem {
    let (code, why) = match error {
        PictureError::Format => (
            ErrorCode::Malformed,
            say!(
                "error.picture.format",
                "Send the picture as a PNG or JPEG file."
            ),
        ),
        PictureError::Damaged(_) => (
            ErrorCode::Malformed,
            say!(
                "error.picture.damaged",
                "The picture is damaged or incomplete."
            ),
        ),
        PictureError::Bytes { .. } | PictureError::Pixels { .. } => (
            ErrorCode::TooLarge,
            say!(
                "error.picture.large",
                "A picture may have at most {pixels} pixels and {bytes} bytes.",
                pixels = LIMITS.pixels,
                bytes = LIMITS.bytes
            ),
        ),
        PictureError::NoBoard => (
            ErrorCode::BadPuzzle,
            say!(
                "error.picture.no-board",
                "No board was found in the picture."
            ),
        ),
        PictureError::CutOff => (
            ErrorCode::BadPuzzle,
            say!(
                "error.picture.cut-off",
                "The board in the picture is cut off, partly covered or not square."
            ),
        ),
    };
    Problem::new(code, why)
}
