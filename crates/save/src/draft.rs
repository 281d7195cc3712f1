//! A change to a save in the making.
//!
//! A draft never waits. When it lacks a part or a result of the engine's it halts and says so;
//! the caller fetches that, throws the draft away and starts another.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    catalog::Catalog,
    key::Pass,
    parts::{Access, Device, Encoded, Head, Kind, Name, Part},
    roles::Right,
    save::Save,
    wire::{Problem, Role},
    work::{Job, Worked},
};

/// How much one save may hold.
#[derive(Clone, Copy, Debug)]
pub struct Caps {
    /// Devices.
    pub devices: usize,
    /// Tabs whose sequence numbers are remembered.
    pub tabs: u64,
    /// Unfinished runs, and apart from them the ended runs that can be replayed.
    pub runs: usize,
    /// Recorded solves.
    pub solves: u64,
    /// Bytes of one run's log.
    pub run_log_bytes: usize,
    /// Bytes of all its logs.
    pub save_log_bytes: usize,
    /// Bytes of all its parts.
    pub bytes: usize,
}

/// Why a draft stopped.
#[derive(Debug)]
pub enum Halt {
    /// These parts must be read first.
    Read(Vec<Name>),
    /// The whole save must be read first.
    ReadAll,
    /// The engine must do this first.
    Work(Box<Job>),
    /// The change is not allowed.
    Denied(Problem),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Denied(problem)
    }
}

/// Who is changing a save.
#[derive(Clone, Copy)]
pub struct Sender<'a> {
    /// What they showed to get in.
    pub pass: &'a Pass,
    /// What to call their device, if it is new to the save.
    pub device_name: &'a str,
    /// When their message arrived.
    pub now: u64,
}

/// Uncommitted changes on top of a [`Save`].
pub struct Draft<'a> {
    pub(crate) save: &'a Save,
    pub(crate) catalog: &'a Catalog,
    pub(crate) caps: Caps,
    pub(crate) worked: &'a Worked,
    pub(crate) head: Head,
    writes: Writes,
    only_looking: bool,
}

/// What a finished draft asks the store to commit.
#[derive(Debug, Default)]
pub struct Writes {
    /// Every other part goes.
    pub clear: bool,
    /// How many bytes larger they leave the save. A part that was not read counts as new.
    pub growth: usize,
    pub(crate) parts: BTreeMap<Name, Option<Encoded>>,
}

impl Writes {
    /// The parts to put, with their bytes.
    pub fn put(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let parts = self.parts.values().flatten();
        parts.map(|encoded| (encoded.name.clone(), encoded.bytes.clone()))
    }

    /// The parts to remove.
    pub fn remove(&self) -> impl Iterator<Item = String> {
        self.parts
            .iter()
            .filter(|(_, part)| part.is_none())
            .map(|(name, _)| name.to_string())
    }
}

impl<'a> Draft<'a> {
    /// Starts a draft. `worked` holds the results of the jobs that earlier drafts halted for.
    pub fn new(save: &'a Save, catalog: &'a Catalog, caps: Caps, worked: &'a Worked) -> Self {
        Self {
            save,
            catalog,
            caps,
            worked,
            head: Head::clone(save.head()),
            writes: Writes::default(),
            only_looking: false,
        }
    }

    /// The save as it was before this draft.
    pub fn base(&self) -> &'a Save {
        self.save
    }

    /// What to commit, if anything changed.
    pub fn finish(mut self) -> Option<Writes> {
        if self.only_looking || self.writes.parts.is_empty() && self.head == **self.save.head() {
            return None;
        }
        // Older nodes refuse the save from the commit of the first part that they cannot read.
        let written = self.writes.parts.values().flatten();
        let formats = written.map(|encoded| encoded.part.format());
        self.head.format = formats.fold(self.head.format, u32::max);
        let head = Encoded::new(&Name::Head, Part::Head(Arc::new(self.head)));
        let (save, mut writes) = (self.save, self.writes);
        writes.parts.insert(Name::Head, Some(head));
        if !save.is_stored() && !writes.clear {
            for (name, part) in save.held() {
                let unchanged = || Some(Encoded::new(name, part.clone()));
                writes.parts.entry(name.clone()).or_insert_with(unchanged);
            }
        }
        let after: usize = writes.parts.values().flatten().map(Encoded::size).sum();
        writes.growth = match (save.is_stored(), writes.clear) {
            (false, _) => after,
            (true, true) => 0,
            (true, false) => {
                after.saturating_sub(writes.parts.keys().map(|name| save.size(name)).sum())
            }
        };
        Some(writes)
    }

    /// The sender's role in the state that this draft will be committed against, if it has a right.
    pub(crate) fn require(&self, sender: Sender, right: Right) -> Result<Role, Problem> {
        self.save.require(sender.pass, right)
    }

    /// Makes the sender the first device of a save that is about to be stored.
    pub(crate) fn found(&mut self, sender: Sender) {
        if let (false, Pass::Cookie { digest, .. }) = (self.save.is_stored(), sender.pass) {
            let mut access = self.access();
            if access.devices.is_empty() {
                access
                    .devices
                    .push(Device::new(*digest, sender.device_name, sender.now));
                self.put(Name::Access, access);
            }
        }
    }

    pub(crate) fn access(&self) -> Access {
        Arc::unwrap_or_clone(self.shared_access())
    }

    /// The access part as this draft has it, without a copy.
    pub(crate) fn shared_access(&self) -> Arc<Access> {
        let access = self.get::<Access>(&Name::Access).ok().flatten();
        access.expect("a save always holds its access part")
    }

    pub(crate) fn get<K: Kind>(&self, name: &Name) -> Result<Option<Arc<K>>, Halt> {
        match self.writes.parts.get(name) {
            Some(written) => Ok(written.as_ref().map(|it| K::within(&it.part)).cloned()),
            None => Ok(self.save.get(name)?.cloned()),
        }
    }

    /// The parts that `names` give, read together.
    pub(crate) fn get_each<K: Kind>(
        &self,
        names: impl Iterator<Item = Name> + Clone,
    ) -> Result<Vec<Option<Arc<K>>>, Halt> {
        self.need(names.clone())?;
        names.map(|name| self.get(&name)).collect()
    }

    /// A part to change, which starts out as its default.
    pub(crate) fn copy_of<K: Kind + Clone + Default>(&self, name: &Name) -> Result<K, Halt> {
        Ok(self
            .get(name)?
            .map(Arc::unwrap_or_clone)
            .unwrap_or_default())
    }

    /// Every part as this draft has it.
    pub(crate) fn all(&self) -> Result<BTreeMap<Name, Part>, Halt> {
        let kept = self.save.all()?.filter(|(name, _)| !self.wrote(name));
        let written = self
            .writes
            .parts
            .iter()
            .filter_map(|(name, written)| Some((name, &written.as_ref()?.part)));
        Ok(kept
            .chain(written)
            .map(|(name, part)| (name.clone(), part.clone()))
            .collect())
    }

    /// Halts for all of `names` that are unread at once, rather than for one after another.
    pub(crate) fn need(&self, names: impl IntoIterator<Item = Name>) -> Result<(), Halt> {
        let unread: Vec<_> = names
            .into_iter()
            .filter(|name| !self.save.has_read(name) && !self.wrote(name))
            .collect();
        if unread.is_empty() {
            Ok(())
        } else {
            Err(Halt::Read(unread))
        }
    }

    pub(crate) fn wrote(&self, name: &Name) -> bool {
        self.writes.parts.contains_key(name)
    }

    pub(crate) fn put<K: Kind>(&mut self, name: Name, part: K) {
        self.put_shared(name, Arc::new(part));
    }

    pub(crate) fn put_shared<K: Kind>(&mut self, name: Name, part: Arc<K>) {
        self.write(name, Some(K::wrap(part)));
    }

    /// A save that counts its bytes has to read a part to know how many it frees.
    pub(crate) fn remove(&mut self, name: Name) -> Result<(), Halt> {
        if self.is_indexed() {
            self.need([name.clone()])?;
        }
        self.write(name, None);
        Ok(())
    }

    /// A part that has not been read is taken to be new.
    fn write(&mut self, name: Name, part: Option<Part>) {
        let new = part.map(|part| Encoded::new(&name, part));
        let (added, freed) = (new.as_ref().map_or(0, Encoded::size), self.size(&name));
        self.head.bytes = self
            .head
            .bytes
            .map(|bytes| (bytes + added).saturating_sub(freed));
        self.writes.parts.insert(name, new);
    }

    /// The bytes of a part as this draft has it, with its name.
    pub(crate) fn size(&self, name: &Name) -> usize {
        match self.writes.parts.get(name) {
            Some(written) => written.as_ref().map_or(0, Encoded::size),
            None => self.save.size(name),
        }
    }

    /// Whether the save is past its limit of bytes.
    pub(crate) fn is_full(&self) -> bool {
        self.head.bytes.is_some_and(|bytes| bytes > self.caps.bytes)
    }

    /// Makes this a draft that is only read from.
    pub(crate) fn store_nothing(&mut self) {
        self.only_looking = true;
    }

    pub(crate) fn clear(&mut self) {
        self.writes = Writes {
            clear: true,
            ..Writes::default()
        };
    }
}
