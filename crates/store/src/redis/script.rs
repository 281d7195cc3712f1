//! The Lua scripts. Each begins with `#!lua`, which makes a full or read-only Redis refuse it before
//! it starts rather than half-way: a script that fails keeps the writes it has made. Each is
//! called with a key, since some hosted services refuse a script that names none.

use std::sync::OnceLock;

use redis::Cmd;

pub(super) struct Script {
    pub source: &'static str,
    hash: OnceLock<String>,
}

pub(super) static COMMIT: Script = Script::new(include_str!("lua/commit.lua"));
pub(super) static READ_PREFIXED: Script = Script::new(include_str!("lua/read_prefixed.lua"));
pub(super) static REVISIONS: Script = Script::new(include_str!("lua/revisions.lua"));
pub(super) static COUNT: Script = Script::new(include_str!("lua/count.lua"));
pub(super) static PUSH_FEEDBACK: Script = Script::new(include_str!("lua/push_feedback.lua"));
pub(super) static FEEDBACK: Script = Script::new(include_str!("lua/feedback.lua"));
pub(super) static HEALTH: Script = Script::new(include_str!("lua/health.lua"));

impl Script {
    pub const ALL: [&Self; 7] = [
        &COMMIT,
        &READ_PREFIXED,
        &REVISIONS,
        &COUNT,
        &PUSH_FEEDBACK,
        &FEEDBACK,
        &HEALTH,
    ];

    const fn new(source: &'static str) -> Self {
        Self {
            source,
            hash: OnceLock::new(),
        }
    }

    /// The start of a call, to be followed by that many keys and then the arguments.
    pub fn call(&self, keys: usize) -> Cmd {
        self.call_with_capacity(keys, 8, 128)
    }

    pub fn call_with_capacity(&self, keys: usize, arguments: usize, bytes: usize) -> Cmd {
        let hash = self
            .hash
            .get_or_init(|| redis::Script::new(self.source).get_hash().into());
        let mut command = Cmd::with_capacity(3 + keys + arguments, 64 + bytes);
        command.arg("EVALSHA").arg(hash).arg(keys);
        command
    }
}
