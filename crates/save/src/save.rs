//! The parts of one save that a node holds in memory.

use std::sync::Arc;

use crate::{
    catalog::Catalog,
    draft::{Halt, Writes},
    parts::{Access, Encoded, Head, Held, Kind, Name, Part, Run, damaged},
    wire::{Id, Problem, PuzzleId},
};

/// Some or all parts of a save, as of one revision. The head and the access part are always among them.
#[derive(Clone, Debug)]
pub struct Save {
    /// Sorted by name. `None` is a part known not to exist.
    parts: Vec<(Name, Option<Held>)>,
    /// Every part that exists is here.
    complete: bool,
    stored: bool,
}

impl Save {
    /// A save that has never been stored, open at the first puzzle.
    pub fn blank(catalog: &Catalog) -> Self {
        let layout = catalog.first();
        let mut head = Head::new(layout.id);
        let run = Run::first(layout.puzzle.size(), head.next_log());
        head.open = 1;
        let parts = [
            (Name::Head, Part::Head(Arc::new(head))),
            (Name::Access, Part::Access(Arc::default())),
            (Name::Layout(layout.id), Part::Layout(Arc::clone(layout))),
            (Name::Run(layout.id), Part::Run(Arc::new(run))),
        ];
        let hold = |(name, part)| {
            let held = Encoded::new(&name, part).into();
            (name, Some(held))
        };
        let parts = parts.map(hold).into();
        Self {
            parts,
            complete: true,
            stored: false,
        }
    }

    /// Decodes what the store `found` of the `asked` parts, or of all parts if `asked` is `None`.
    pub fn decode<B: AsRef<[u8]>>(
        asked: Option<Vec<Name>>,
        found: &[(String, B)],
    ) -> Result<Self, Problem> {
        let complete = asked.is_none();
        let mut parts: Vec<_> = decode_all(found, |_| true)?;
        parts.extend(asked.into_iter().flatten().map(|name| (name, None)));
        // The sort is stable, so what was found comes first and is kept.
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        parts.dedup_by(|a, b| a.0 == b.0);
        parts.shrink_to_fit();
        let save = Self {
            parts,
            complete,
            stored: true,
        };
        match (save.part(&Name::Head), save.part(&Name::Access)) {
            (Ok(Some(_)), Ok(Some(_))) => save.check_boards().map(|()| save),
            _ => Err(damaged("its head or its list of devices is missing")),
        }
    }

    /// Checks what the rules rely on, and no part can show by itself.
    fn check_boards(&self) -> Result<(), Problem> {
        for (name, part) in self.held() {
            if let (Name::Layout(id), Part::Layout(layout)) = (name, part) {
                let run = self.get::<Run>(&Name::Run(*id)).ok().flatten();
                if layout.id != *id
                    || run.is_some_and(|run| {
                        !run.bookmark
                            .iter()
                            .chain([&run.marks])
                            .all(|marks| marks.fits(layout.puzzle.size()))
                    })
                {
                    return Err(damaged(&format!(
                        "its board `{id}` does not fit its puzzle"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Takes in a commit of another node's.
    pub fn absorb<B: AsRef<[u8]>>(
        &mut self,
        put: &[(String, B)],
        remove: &[String],
    ) -> Result<(), Problem> {
        let wanted = |name: &Name| {
            self.position(name).is_ok() || matches!(name, Name::Run(_) | Name::Layout(_))
        };
        let mut changes = decode_all(put, wanted)?;
        for name in remove {
            changes.push((name.parse()?, None));
        }
        changes
            .into_iter()
            .for_each(|(name, part)| self.set(name, part));
        (self.complete, self.stored) = (false, true);
        Ok(())
    }

    /// Takes in writes that have been committed.
    pub fn apply(&mut self, writes: Writes) {
        if writes.clear {
            self.parts.clear();
            self.complete = true;
        }
        // An index brings thousands of new parts, so they are sorted in together.
        let mut new = Vec::new();
        for (name, written) in writes.parts {
            let part = written.map(Held::from);
            match self.position(&name) {
                Ok(index) => self.parts[index].1 = part,
                Err(_) => new.push((name, part)),
            }
        }
        if !new.is_empty() {
            self.parts.extend(new);
            self.parts.sort_by(|a, b| a.0.cmp(&b.0));
        }
        self.stored = true;
    }

    /// Lets go of the parts that no frame needs, given the tabs that are connected.
    pub fn trim(&mut self, connected: impl Fn(&Id) -> bool) {
        let (before, shown) = (self.parts.len(), self.shown());
        self.parts.retain(|(name, _)| match name {
            Name::Head | Name::Access | Name::Groups => true,
            Name::Tab(tab) => connected(tab),
            Name::Layout(puzzle) | Name::Run(puzzle) => shown.contains(&Some(*puzzle)),
            _ => false,
        });
        if self.parts.len() < before {
            self.complete = false;
            self.parts.shrink_to(8);
        }
    }

    /// Whether the store has this save.
    pub fn is_stored(&self) -> bool {
        self.stored
    }

    /// Whether it has an index. A lookup in a save that has none reads all of it.
    pub fn is_indexed(&self) -> bool {
        self.head().bytes.is_some()
    }

    /// How many parts have been read.
    pub fn parts_held(&self) -> usize {
        self.parts.len()
    }

    /// The names to read in order to hold the same parts afresh.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.parts.iter().map(|(name, _)| name.clone())
    }

    /// The parts that frames of the selected board, the invited one and access need, and that have yet to be read.
    pub fn unread_for_frames(&self) -> Vec<Name> {
        let names = self
            .shown()
            .into_iter()
            .flatten()
            .flat_map(|puzzle| [Name::Layout(puzzle), Name::Run(puzzle)])
            .chain(self.head().groups.then_some(Name::Groups));
        names.filter(|name| !self.has_read(name)).collect()
    }

    /// Whether it is known what this part holds, or that it does not exist.
    pub fn has_read(&self, name: &Name) -> bool {
        self.part(name).is_ok()
    }

    /// The selected puzzle and the invited one.
    pub(crate) fn shown(&self) -> [Option<PuzzleId>; 2] {
        [Some(self.head().selected), self.access().invited()]
    }

    pub(crate) fn head(&self) -> &Arc<Head> {
        self.get(&Name::Head)
            .ok()
            .flatten()
            .expect("a save always holds its head")
    }

    pub(crate) fn access(&self) -> &Arc<Access> {
        self.get(&Name::Access)
            .ok()
            .flatten()
            .expect("a save always holds its access part")
    }

    pub(crate) fn get<K: Kind>(&self, name: &Name) -> Result<Option<&Arc<K>>, Halt> {
        Ok(self.part(name)?.map(K::within))
    }

    /// Every part, in order of name.
    pub(crate) fn all(&self) -> Result<impl Iterator<Item = (&Name, &Part)>, Halt> {
        if self.complete {
            Ok(self.held())
        } else {
            Err(Halt::ReadAll)
        }
    }

    /// The parts that have been read, in order of name.
    pub(crate) fn held(&self) -> impl Iterator<Item = (&Name, &Part)> {
        self.parts
            .iter()
            .filter_map(|(name, held)| Some((name, &held.as_ref()?.part)))
    }

    pub(crate) fn part(&self, name: &Name) -> Result<Option<&Part>, Halt> {
        match self.position(name) {
            Ok(index) => Ok(self.parts[index].1.as_ref().map(|held| &held.part)),
            Err(_) if self.complete => Ok(None),
            Err(_) => Err(Halt::Read(vec![name.clone()])),
        }
    }

    /// The bytes of a part with its name, or 0 if it has not been read.
    pub(crate) fn size(&self, name: &Name) -> usize {
        let held = self.position(name).map(|index| &self.parts[index].1);
        held.ok()
            .and_then(Option::as_ref)
            .map_or(0, |held| held.size)
    }

    fn set(&mut self, name: Name, part: Option<Held>) {
        match self.position(&name) {
            Ok(index) => self.parts[index].1 = part,
            Err(index) => self.parts.insert(index, (name, part)),
        }
    }

    fn position(&self, name: &Name) -> Result<usize, usize> {
        self.parts.binary_search_by(|(other, _)| other.cmp(name))
    }
}

/// Decodes the `wanted` parts, the head first: a newer format explains any other part that is strange.
fn decode_all<B: AsRef<[u8]>>(
    found: &[(String, B)],
    wanted: impl Fn(&Name) -> bool,
) -> Result<Vec<(Name, Option<Held>)>, Problem> {
    let heads = found.iter().filter(|(name, _)| name == "head");
    let mut parts = Vec::with_capacity(found.len());
    for (name, bytes) in heads.chain(found.iter().filter(|(name, _)| name != "head")) {
        let size = name.len() + bytes.as_ref().len();
        let name = name.parse()?;
        if wanted(&name) {
            let part = Part::decode(&name, bytes.as_ref())?;
            parts.push((name, Some(Held { part, size })));
        }
    }
    Ok(parts)
}
