//! Tickets, counters and feedback.

use std::time::Duration;

use async_trait::async_trait;
use bytes::{Buf, Bytes};
use redis::{Cmd, FromRedisValue, Value, cmd};

use super::saves::items;
use super::script::{COUNT, FEEDBACK, PUSH_FEEDBACK};
use super::{Redis, Shared};
use crate::FeedbackEntry;
use crate::backend::Expiring;
use crate::error::Result;

const FEEDBACK_KEY: &str = "meowdoku:feedback";
const SWEEP_EVERY: Duration = Duration::from_mins(10);

#[async_trait]
impl Expiring for Redis {
    async fn put_ticket(&self, key: &str, value: Bytes, keep_for: Duration) -> Result<bool> {
        let key = ticket_key(key);
        let mut command = cmd("SET");
        command
            .arg(&key)
            .arg(&value[..])
            .arg("NX")
            .arg("PX")
            .arg(millis(keep_for));
        Ok(self.shared.run_on::<Value>(&key, &command).await? != Value::Nil)
    }

    async fn ticket(&self, key: &str) -> Result<Option<Bytes>> {
        let key = ticket_key(key);
        self.shared.run_on(&key, cmd("GET").arg(&key)).await
    }

    async fn count(&self, key: &str, window: Duration) -> Result<u64> {
        let key = format!("meowdoku:count:{key}");
        self.shared
            .run_on(&key, COUNT.call(1).arg(&key).arg(millis(window)))
            .await
    }

    async fn push_feedback(&self, entry: Bytes, cap: usize, keep_for: Duration) -> Result<()> {
        let mut command = PUSH_FEEDBACK.call(1);
        command
            .arg(FEEDBACK_KEY)
            .arg(&entry[..])
            .arg(millis(keep_for))
            .arg(cap);
        self.shared.run_on(FEEDBACK_KEY, &command).await
    }

    async fn feedback(&self) -> Result<Vec<FeedbackEntry>> {
        let (entries, now) = (self.shared.feedback("list").await?, self.shared.clock.now());
        let entry = |stored: Vec<u8>| {
            let mut bytes = Bytes::from(stored);
            let expires = bytes.try_get_f64().ok()? as u64;
            let time_left = Duration::from_millis(expires.saturating_sub(now));
            Some(FeedbackEntry { bytes, time_left })
        };
        Ok(items(entries).flatten().filter_map(entry).collect())
    }
}

/// Redis can expire only the whole list, so old entries are dropped from here.
pub(super) async fn sweep_feedback(shared: &Shared) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        if let Err(error) = shared.feedback("sweep").await {
            tracing::debug!(%error, "cannot sweep the feedback");
        }
    }
}

impl Shared {
    async fn feedback(&self, action: &str) -> Result<Value> {
        self.run_on(FEEDBACK_KEY, FEEDBACK.call(1).arg(FEEDBACK_KEY).arg(action))
            .await
    }

    async fn run_on<T: FromRedisValue>(&self, key: &str, command: &Cmd) -> Result<T> {
        self.router.run(hash_tag(key).as_bytes(), command).await
    }
}

/// What Cluster hashes: the text in the key's first braces if there is any, or else the whole key.
fn hash_tag(key: &str) -> &str {
    let braced = key
        .split_once('{')
        .and_then(|(_, rest)| rest.split_once('}'));
    braced
        .map(|(tag, _)| tag)
        .filter(|tag| !tag.is_empty())
        .unwrap_or(key)
}

fn ticket_key(key: &str) -> String {
    format!("meowdoku:ticket:{key}")
}

fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}
