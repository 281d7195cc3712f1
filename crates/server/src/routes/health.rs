//! The health check.

use std::{sync::Arc, time::Duration};

use axum::extract::State;
use meowdoku_save::{say, wire::Problem};

use super::Failure;
use crate::{
    app::App,
    problems::{restarting, store_failed},
    warning::RepeatedWarning,
};

static UNHEALTHY: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(10));

/// Anyone may ask, so the answer has the kind of cause, and the log has the rest.
pub(super) async fn check(State(app): State<Arc<App>>) -> Result<&'static str, Failure> {
    if app.stopping.is_cancelled() {
        return Err(restarting().into());
    }
    let Err(error) = app.store.ping().await else {
        return Ok("ok\n");
    };
    UNHEALTHY.log(format_args!("the health check fails: {error}"));
    let why = say!(
        "error.unhealthy",
        "This server cannot save games: {cause}.",
        cause = error.summary()
    );
    Err(Problem::new(store_failed(error).code, why).into())
}
