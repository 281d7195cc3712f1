//! Routes that give out the levels, their chapters and the chapters' lessons.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State, rejection::PathRejection},
};
use meowdoku_save::{
    say,
    wire::{ChapterList, ErrorCode, Lesson, Problem, PuzzleInfo},
};

use super::Failure;
use crate::app::App;

pub(super) async fn chapters(State(app): State<Arc<App>>) -> Json<ChapterList> {
    Json(app.catalog.levels().list().clone())
}

pub(super) async fn level(
    State(app): State<Arc<App>>,
    number: Result<Path<u16>, PathRejection>,
) -> Result<Json<PuzzleInfo>, Failure> {
    let levels = app.catalog.levels();
    let level = number.ok().and_then(|Path(number)| levels.level(number));
    let missing = || {
        let sentence = say!(
            "error.no-level",
            "There is no such level. They go from 1 to {last}.",
            last = levels.count()
        );
        Problem::new(ErrorCode::NotFound, sentence)
    };
    Ok(Json(level.ok_or_else(missing)?.info()))
}

pub(super) async fn lesson(
    State(app): State<Arc<App>>,
    key: Result<Path<String>, PathRejection>,
) -> Result<Json<Lesson>, Failure> {
    let lesson = key
        .ok()
        .and_then(|Path(key)| app.catalog.levels().lesson(&key).cloned());
    let missing = || {
        let sentence = say!("error.no-lesson", "There is no such lesson.");
        Problem::new(ErrorCode::NotFound, sentence)
    };
    Ok(Json(lesson.ok_or_else(missing)?))
}
