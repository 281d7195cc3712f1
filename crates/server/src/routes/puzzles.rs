//! Routes that give out puzzles. None of them touches a save, or gives out a solution that is the only one.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State, rejection::PathRejection},
    http::HeaderMap,
};
use jiff::civil::Date;
use meowdoku_core::{Phrase, Puzzle, Solutions, formats, grade, solve};
use meowdoku_save::{
    Catalog, describe, say,
    wire::{
        CheckedPuzzle, ErrorCode, NewPuzzle, Origin, Problem, PuzzleId, PuzzleInfo, PuzzleList,
        SharedLink,
    },
};

use super::{
    Failure,
    body::{Body, PuzzleText},
};
use crate::{address::Address, app::App};

pub(super) async fn list(State(app): State<Arc<App>>) -> Json<PuzzleList> {
    // A page asks for this before it offers New puzzle; a node that nobody plays on makes none.
    app.ready_puzzles.refill();
    Json(app.catalog.list().clone())
}

pub(super) async fn daily(
    State(app): State<Arc<App>>,
    date: Result<Path<Date>, PathRejection>,
) -> Result<Json<PuzzleInfo>, Failure> {
    let Path(date) = date.map_err(|_| {
        Problem::new(
            ErrorCode::Malformed,
            say!("error.bad-date", "Give the date as YYYY-MM-DD."),
        )
    })?;
    let dailies = app.catalog.dailies();
    let too_early = || {
        Problem::new(
            ErrorCode::NotFound,
            say!(
                "error.early-daily",
                "The first daily puzzle is that of {date}.",
                date = dailies.first().to_string()
            ),
        )
    };
    let puzzle = dailies.on(date).ok_or_else(too_early)?;
    Ok(Json(describe(
        &puzzle,
        dailies.grade_on(date),
        Origin::Daily { date },
    )))
}

pub(super) async fn new(
    State(app): State<Arc<App>>,
    address: Address,
    Body(wanted): Body<NewPuzzle>,
) -> Result<Json<PuzzleInfo>, Failure> {
    app.throttle.job(address)?;
    Ok(Json(
        app.ready_puzzles.take(wanted.size, wanted.grade).await?,
    ))
}

pub(super) async fn check(
    State(app): State<Arc<App>>,
    address: Address,
    PuzzleText(text): PuzzleText,
) -> Result<Json<CheckedPuzzle>, Failure> {
    app.throttle.job(address)?;
    let worker = Arc::clone(&app);
    let checked = app
        .workers
        .for_puzzle(move || examine(&worker.catalog, &text))
        .await?;
    Ok(Json(checked?))
}

#[derive(serde::Deserialize)]
pub(super) struct Rows {
    rows: Vec<String>,
}

/// A link that opens a puzzle in its visitor's own save, at the same address as every other link.
pub(super) async fn link(
    State(app): State<Arc<App>>,
    address: Address,
    headers: HeaderMap,
    Body(Rows { rows }): Body<Rows>,
) -> Result<Json<SharedLink>, Failure> {
    app.throttle.job(address)?;
    let rows = Puzzle::from_rows(&rows)
        .map_err(|error| unplayable(error, Phrase::new("format.not-a-board")))?
        .rows()
        .join("-");
    Ok(Json(app.site.link(
        app.site.page(&headers).as_str(),
        "puzzle",
        rows,
    )))
}

fn unplayable(cause: impl ToString, phrase: Phrase) -> Problem {
    let why = say!(
        "refusal.bad-puzzle",
        "That cannot be played: {cause}.",
        cause = cause.to_string()
    );
    Problem::new(ErrorCode::BadPuzzle, why.phrased(phrase))
}

fn examine(catalog: &Catalog, text: &[u8]) -> Result<CheckedPuzzle, Problem> {
    let mut entries = formats::read(text);
    let formats::Entry { puzzle, title, .. } = entries
        .next()
        .ok_or_else(|| unplayable("no puzzle found", Phrase::new("format.no-puzzle")))?
        .map_err(|error| unplayable(&error, error.phrase()))?;
    let solved = solve(&puzzle).map_err(|error| unplayable(error, Phrase::new("format.too-hard")));
    let (solutions, grade, rivals) = match solved? {
        Solutions::None => (0, None, None),
        Solutions::One(_) => (1, grade(&puzzle), None),
        Solutions::Many(one, other) => (
            2,
            None,
            Some((one.columns().to_vec(), other.columns().to_vec())),
        ),
    };
    let info = match catalog.listed(PuzzleId::of(&puzzle)) {
        Some(listed) => listed.info(),
        None => describe(&puzzle, grade, catalog.origin_of(&puzzle, &Origin::Custom)),
    };
    Ok(CheckedPuzzle {
        puzzle: info,
        connected: puzzle.is_connected(),
        solutions,
        rivals,
        title,
        more: entries.next().is_some(),
    })
}
