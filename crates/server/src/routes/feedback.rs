//! Keeps feedback for the host, who reads it with `meowdoku feedback`.

use std::{sync::Arc, time::Duration};

use axum::{extract::State, http::StatusCode};
use meowdoku_core::Puzzle;
use meowdoku_save::{
    say,
    wire::{ErrorCode, Feedback, Problem},
};
use serde_json::json;

use super::{Failure, body::Body};
use crate::{address::Address, app::App, problems::store_failed};

const MAX_CHARACTERS: usize = 4000;
const MAX_KEPT: usize = 1000;
const KEEP_FOR: Duration = Duration::from_secs(90 * 24 * 60 * 60);

pub(super) async fn send(
    State(app): State<Arc<App>>,
    address: Address,
    Body(feedback): Body<Feedback>,
) -> Result<StatusCode, Failure> {
    let Feedback { text, board } = feedback;
    if text.trim().is_empty() {
        return Err(Problem::new(
            ErrorCode::Malformed,
            say!("error.empty-feedback", "The message is empty."),
        )
        .into());
    }
    if text.chars().count() > MAX_CHARACTERS {
        return Err(Problem::new(
            ErrorCode::TooLarge,
            say!(
                "error.long-feedback",
                "A message may have at most {limit} characters.",
                limit = MAX_CHARACTERS
            ),
        )
        .into());
    }
    let mut board = board;
    if let Some(board) = &mut board {
        let puzzle = Puzzle::from_rows(&board.rows)
            .ok()
            .filter(|puzzle| board.marks.fits(puzzle.size()));
        board.rows = puzzle
            .ok_or_else(|| {
                Problem::new(
                    ErrorCode::Malformed,
                    say!("error.bad-attachment", "The attached board is not a board."),
                )
            })?
            .rows();
    }
    app.throttle.feedback(&app.store, address).await?;
    let entry =
        json!({"format": 1, "at": app.store.now(), "text": text, "board": board}).to_string();
    app.store
        .push_feedback(entry.into(), MAX_KEPT, KEEP_FOR)
        .await
        .map_err(store_failed)?;
    Ok(StatusCode::NO_CONTENT)
}
