//! Which members have the site open. While there is a race, each node's room tells the others, and
//! repeats it until it would expire. It is never stored.

use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

use bytes::Bytes;
use meowdoku_save::wire::MemberId;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::system::random;

const REPEAT_AFTER: Duration = Duration::from_secs(3);
const EXPIRE_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Here {
    own: Report,
    /// When `own` was last published, unless it is due now.
    published: Option<Instant>,
    others: HashMap<u64, (BTreeSet<MemberId>, Instant)>,
}

#[derive(Serialize, Deserialize)]
struct Report {
    room: u64,
    members: BTreeSet<MemberId>,
}

impl Here {
    pub fn new() -> Self {
        let room = u64::from_le_bytes(random());
        Self {
            own: Report {
                room,
                members: BTreeSet::new(),
            },
            published: None,
            others: HashMap::new(),
        }
    }

    /// Takes in another room's report, and says whether it was news. A new room is answered at once.
    pub fn hear(&mut self, message: &[u8]) -> bool {
        let Ok(Report { room, members }) = serde_json::from_slice(message) else {
            return false;
        };
        let earlier = self.others.insert(room, (members.clone(), Instant::now()));
        if earlier.is_none() {
            self.published = None;
        }
        earlier.is_none_or(|(known, _)| known != members)
    }

    /// Notes who is on this node, and gives everyone who is on any.
    pub fn update(&mut self, members: BTreeSet<MemberId>) -> BTreeSet<MemberId> {
        if members != self.own.members {
            (self.own.members, self.published) = (members, None);
        }
        self.others
            .retain(|_, (_, heard)| heard.elapsed() < EXPIRE_AFTER);
        let elsewhere = self.others.values().flat_map(|(members, _)| members);
        elsewhere.chain(&self.own.members).copied().collect()
    }

    /// This node's report, if it has changed or is due again.
    pub fn due(&mut self) -> Option<Bytes> {
        if self.published.is_some_and(|at| at.elapsed() < REPEAT_AFTER) {
            return None;
        }
        self.published = Some(Instant::now());
        serde_json::to_vec(&self.own).ok().map(Bytes::from)
    }
}
