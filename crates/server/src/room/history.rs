//! The `history` request, whose answer may be a megabyte. A whole audience asks for it at once, after
//! a solve, so a room's askers share one read and one answer.

use std::{
    sync::{Arc, Mutex, Weak},
    time::Instant,
};

use meowdoku_save::{
    HISTORY_PARTS, Pass, Save,
    wire::{Answer, Problem, Request},
};
use meowdoku_store::Revision;

use crate::{app::App, cached_save::CachedSave, connection::EncodedAnswer, system::lock};

/// The latest answer, for as long as anyone is asking.
#[derive(Default)]
pub(crate) struct SharedHistory(Mutex<Weak<tokio::sync::Mutex<Option<Latest>>>>);

struct Latest {
    read_from: Instant,
    revision: Option<Revision>,
    save: Save,
    answer: EncodedAnswer,
}

impl SharedHistory {
    /// A history that is no older than `cached`, which the asker has just read.
    pub async fn answer(
        &self,
        app: &App,
        mut cached: CachedSave,
        pass: Pass,
    ) -> Result<EncodedAnswer, Problem> {
        let (asked, shared) = (Instant::now(), self.join());
        let mut latest = shared.lock().await;
        if let Some(latest) = &*latest
            && (latest.revision == cached.revision() || latest.read_from >= asked)
        {
            latest.save.permit(&pass, &Request::History)?;
            return Ok(latest.answer.clone());
        }
        let read_from = Instant::now();
        cached.read_prefixed(app, &HISTORY_PARTS).await?;
        let revision = cached.revision();
        let encode = move || {
            let answer = Answer::History(cached.save.history(&pass)?).into();
            cached.save.trim(|_| false);
            let save = cached.save;
            Ok::<_, Problem>(Latest {
                read_from,
                revision,
                save,
                answer,
            })
        };
        let made = app.workers.for_request(encode).await??;
        Ok(latest.insert(made).answer.clone())
    }

    /// Waits for a turn to read the whole save in some other way, which lasts until it is dropped.
    pub async fn turn(&self) -> impl Send + use<> {
        self.join().lock_owned().await
    }

    fn join(&self) -> Arc<tokio::sync::Mutex<Option<Latest>>> {
        let mut weak = lock(&self.0);
        let shared = weak.upgrade().unwrap_or_default();
        *weak = Arc::downgrade(&shared);
        shared
    }
}
