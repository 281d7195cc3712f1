//! A warning whose cause can repeat for every request, and which is logged only now and then.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use crate::system::lock;

pub(crate) struct RepeatedWarning {
    every: Duration,
    logged: Mutex<Option<Instant>>,
}

impl RepeatedWarning {
    pub const fn every(every: Duration) -> Self {
        Self {
            every,
            logged: Mutex::new(None),
        }
    }

    pub fn log(&self, message: std::fmt::Arguments) {
        let mut logged = lock(&self.logged);
        if logged.is_none_or(|at| at.elapsed() > self.every) {
            *logged = Some(Instant::now());
            tracing::warn!("{message}");
        }
    }
}
