//! A whole group in memory, and its way to and from the store's named parts.

use std::{collections::BTreeMap, fmt::Display, sync::Arc};

use jiff::civil::Date;
use meowdoku_save::{
    Digest, say,
    wire::{ErrorCode, GroupId, Problem},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::parts::{Day, FORMAT, Head, Race};

/// The part that tells a group from a save, among the store's documents.
const HEAD_PART: &str = "group";
/// All that a deleted group keeps, so that a late note cannot found it again.
const DELETED: &[u8] = br#"{"format":2,"deleted":true}"#;

/// A group as of one revision. A copy shares its parts until they change.
#[derive(Clone)]
pub struct Group {
    pub(crate) id: GroupId,
    /// None unless the group exists.
    pub(crate) head: Option<Arc<Head>>,
    pub(crate) deleted: bool,
    pub(crate) days: BTreeMap<Date, Arc<Day>>,
    pub(crate) races: BTreeMap<u32, Arc<Race>>,
}

/// What a change may need from outside.
#[derive(Clone, Copy)]
pub struct Moment {
    /// The store's time.
    pub now: u64,
    /// Random bytes, for new links.
    pub seed: [u8; 16],
}

/// What to commit.
#[derive(Default)]
pub struct Writes {
    /// The parts that are new or changed.
    pub put: Vec<(String, Vec<u8>)>,
    /// The parts that are gone.
    pub remove: Vec<String>,
    /// The bytes of the parts that these replace or remove.
    freed: usize,
}

/// Where the store keeps a group. It is a hash, so that no link to a group can be taken for a link to a save.
pub fn document_of(group: GroupId) -> [u8; 16] {
    Digest::of("group document", &group.0).prefix()
}

/// The answer to a stranger, which is the same whether or not the group exists.
pub fn no_such_group() -> Problem {
    Problem::new(
        ErrorCode::NotFound,
        say!(
            "error.group.not-member",
            "You are not in this group, or it has been deleted."
        ),
    )
}

impl Group {
    /// A group that the store does not have.
    pub fn absent(id: GroupId) -> Self {
        Self {
            id,
            head: None,
            deleted: false,
            days: BTreeMap::new(),
            races: BTreeMap::new(),
        }
    }

    /// Takes in stored parts: all of a group's, or those of one commit. After an error it must be read afresh.
    pub fn absorb<B: AsRef<[u8]>>(
        &mut self,
        put: &[(String, B)],
        remove: &[String],
    ) -> Result<(), Problem> {
        // The head comes first: a newer format explains any other part that is strange.
        let (head, rest): (Vec<_>, Vec<_>) = put.iter().partition(|(name, _)| name == HEAD_PART);
        let put = head
            .into_iter()
            .chain(rest)
            .map(|(name, bytes)| (name, Some(bytes.as_ref())));
        for (name, bytes) in put.chain(remove.iter().map(|name| (name, None))) {
            match (name.split_once('/'), bytes) {
                (Some(("day", date)), _) => {
                    set(&mut self.days, date.parse().map_err(damaged)?, bytes)?
                }
                (Some(("race", number)), _) => {
                    set(&mut self.races, number.parse().map_err(damaged)?, bytes)?
                }
                (None, Some(bytes)) if name == HEAD_PART => {
                    self.head = decode_head(bytes)?;
                    self.deleted = self.head.is_none();
                }
                _ => return Err(damaged(name)),
            }
        }
        Ok(())
    }

    /// What turns `before` into this group, if they differ.
    pub fn writes(&self, before: &Self) -> Option<Writes> {
        let mut writes = Writes::default();
        if self.head != before.head || self.deleted != before.deleted {
            let bytes = self.head.as_ref().map_or(DELETED.to_vec(), encode);
            writes.freed += before
                .head
                .as_ref()
                .map_or(0, |head| HEAD_PART.len() + encode(head).len());
            writes.put.push((HEAD_PART.to_owned(), bytes));
        }
        writes.add("day", &before.days, &self.days);
        writes.add("race", &before.races, &self.races);
        (!writes.put.is_empty() || !writes.remove.is_empty()).then_some(writes)
    }

    /// Its public name.
    pub fn id(&self) -> GroupId {
        self.id
    }

    pub(crate) fn head(&self) -> Result<&Head, Problem> {
        self.head.as_deref().ok_or_else(no_such_group)
    }

    pub(crate) fn head_mut(&mut self) -> Result<&mut Head, Problem> {
        self.head
            .as_mut()
            .map(Arc::make_mut)
            .ok_or_else(no_such_group)
    }
}

impl Writes {
    /// How many bytes larger they leave the group.
    pub fn growth(&self) -> usize {
        let put = self
            .put
            .iter()
            .map(|(name, bytes)| name.len() + bytes.len());
        put.sum::<usize>().saturating_sub(self.freed)
    }

    fn add<K: Ord + Display, P: Eq + Serialize>(
        &mut self,
        kind: &str,
        before: &BTreeMap<K, Arc<P>>,
        after: &BTreeMap<K, Arc<P>>,
    ) {
        let changed = after
            .iter()
            .filter(|(key, part)| before.get(key) != Some(part));
        self.put
            .extend(changed.map(|(key, part)| (format!("{kind}/{key}"), encode(part))));
        let gone = before.keys().filter(|key| !after.contains_key(key));
        self.remove.extend(gone.map(|key| format!("{kind}/{key}")));
        for (key, part) in before
            .iter()
            .filter(|(key, part)| after.get(key) != Some(part))
        {
            self.freed += format!("{kind}/{key}").len() + encode(part).len();
        }
    }
}

fn set<K: Ord, P: DeserializeOwned>(
    parts: &mut BTreeMap<K, Arc<P>>,
    key: K,
    bytes: Option<&[u8]>,
) -> Result<(), Problem> {
    match bytes {
        Some(bytes) => parts.insert(key, serde_json::from_slice(bytes).map_err(damaged)?),
        None => parts.remove(&key),
    };
    Ok(())
}

fn decode_head(bytes: &[u8]) -> Result<Option<Arc<Head>>, Problem> {
    #[derive(Deserialize)]
    struct Label {
        format: u32,
        #[serde(default)]
        deleted: bool,
    }
    let label: Label = serde_json::from_slice(bytes).map_err(damaged)?;
    if label.format > FORMAT {
        return Err(Problem::new(
            ErrorCode::NewerFormat,
            say!(
                "error.group.newer",
                "A newer release wrote this group, and this server leaves it alone."
            ),
        ));
    }
    let head = (!label.deleted).then(|| serde_json::from_slice(bytes));
    head.transpose().map_err(damaged)
}

fn encode(part: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(part).expect("parts have string keys")
}

/// The cause is left out, since a decoder's message can quote a link's secret.
fn damaged<E>(_cause: E) -> Problem {
    Problem::new(
        ErrorCode::DamagedSave,
        say!(
            "error.group.damaged",
            "This group cannot be read. Its host may be able to restore it."
        ),
    )
}
