//! Whether people can play on this Redis, and whether it keeps their saves safely.

use std::sync::Arc;

use futures_util::future::try_join_all;
use redis::cmd;

use super::Redis;
use super::discovery::{SLOTS, check_cluster_is_up, info_fields};
use super::keys::SaveKey;
use super::router::Primary;
use super::script::HEALTH;
use crate::DocumentId;
use crate::backend::Signals;
use crate::error::Result;

impl Redis {
    pub(super) async fn try_playing(&self) -> Result<()> {
        let router = &self.shared.router;
        let primaries = router.primaries();
        let tried = try_join_all(primaries.iter().map(|primary| self.try_on(primary))).await;
        tried.map(drop).inspect_err(|_| router.recheck())
    }

    /// Does what a move does: runs a script that reads and writes a hash, subscribes and publishes.
    async fn try_on(&self, primary: &Arc<Primary>) -> Result<()> {
        let router = &self.shared.router;
        if router.url.is_cluster() {
            check_cluster_is_up(&primary.commands).await?;
        }
        // Real ids are hashes, so the lowest are nobody's. The routes may have changed meanwhile.
        let mut ids = (0..16 * u128::from(SLOTS)).map(|number| DocumentId(number.to_be_bytes()));
        let its_own =
            |&id: &DocumentId| Arc::ptr_eq(&router.primary(SaveKey::new(id).tag()), primary);
        let Some(id) = ids.find(its_own) else {
            return Ok(());
        };
        let mut script = HEALTH.call(1);
        script.arg(format!("meowdoku:health:{{{id}}}"));
        router.run::<()>(SaveKey::new(id).tag(), &script).await?;
        self.listen(id).await?;
        self.publish(id, b"").await
    }

    pub(super) async fn risky_settings(&self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for primary in self.shared.router.primaries() {
            // Hosted services often forbid CONFIG, but seldom INFO.
            let info: String = primary.commands.ask(&cmd("INFO")).await?;
            let address = &primary.commands.address;
            warnings.extend(risks(&info).map(|risk| format!("Redis at {address} {risk}")));
        }
        if let Err(error) = self.shared.clock.refresh(&self.shared.router).await {
            warnings.push(format!("each node goes by its own clock, since {error}"));
        }
        Ok(warnings)
    }
}

fn risks(info: &str) -> impl Iterator<Item = String> {
    let fields = info_fields(info);
    let durability = match fields.get("aof_enabled") {
        Some(&"1") => None,
        Some(_) => Some(
            "has no append-only file, so a crash loses recent moves: set `appendonly yes`".into(),
        ),
        None => Some(
            "does not say whether it has an append-only file, so that could not be checked".into(),
        ),
    };
    let eviction = match (fields.get("maxmemory_policy"), fields.get("maxmemory")) {
        (Some(&"noeviction"), _) | (Some(_), Some(&"0")) => None,
        (Some(policy), _) => Some(format!(
            "may evict saves when it is full ({policy}): set `maxmemory-policy noeviction`"
        )),
        (None, _) => {
            Some("does not say whether it may evict saves, so that could not be checked".into())
        }
    };
    durability.into_iter().chain(eviction)
}
