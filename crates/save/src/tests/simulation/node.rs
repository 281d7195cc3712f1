//! A node as the server's rooms have it: a cached save, commits by compare-and-swap, and frames.

use super::*;

pub struct Socket {
    pub node: usize,
    pub pass: Pass,
    pub tab: Id,
    pub epoch: Option<u64>,
    pub up: Vec<Commands>,
    pub down: Vec<State>,
    pub closed: bool,
    pub greeted: bool,
    /// The last frame's scene, and its ack's `seq`.
    pub told: (Option<Scene>, u32),
}

/// A commit, as other nodes hear of it.
pub struct Signal {
    from: u32,
    to: u32,
    put: Vec<(String, Vec<u8>)>,
    remove: Vec<String>,
}

pub struct Node {
    revision: u32,
    save: Save,
    doubtful: bool,
    pub signals: Vec<Signal>,
    /// Messages still on their way from sockets that have closed.
    pub late: Vec<(Pass, Commands)>,
}

impl Node {
    pub fn new(blank: &Version) -> Self {
        Self {
            revision: blank.revision,
            save: blank.disk.whole(),
            doubtful: false,
            signals: Vec::new(),
            late: Vec::new(),
        }
    }

    pub fn watch(&mut self, store: &Store) {
        self.doubtful |= self.revision != store.latest().revision;
    }

    fn read(&mut self, store: &Store, more: Vec<Name>) {
        let latest = store.latest();
        self.save = latest
            .disk
            .read(Some(self.save.names().chain(more).collect()))
            .unwrap();
        (self.revision, self.doubtful) = (latest.revision, false);
    }

    pub fn round(
        &mut self,
        store: &mut Store,
        mut sockets: Vec<&mut Socket>,
        chance: &mut Chance,
    ) -> Result<Option<Signal>, String> {
        for signal in self.signals.drain(..) {
            if signal.from == self.revision && self.save.is_stored() {
                self.save.absorb(&signal.put, &signal.remove).unwrap();
                self.revision = signal.to;
            } else {
                self.doubtful = true;
            }
        }
        if self.doubtful || sockets.iter().any(|socket| !socket.greeted) {
            self.read(store, Vec::new());
        }
        let mut batches = std::mem::take(&mut self.late);
        let mut named = vec![None; sockets.len()];
        for (socket, named) in sockets.iter_mut().zip(&mut named) {
            for batch in socket.up.drain(..) {
                socket.epoch = batch.epoch;
                named
                    .get_or_insert_with(Vec::new)
                    .extend(batch.commands.iter().map(|command| command.puzzle));
                batches.push((socket.pass, batch));
            }
        }
        let signal = self.transact(store, &batches, chance)?;
        if self.doubtful {
            sockets.iter_mut().for_each(|socket| socket.closed = true);
            return Ok(signal);
        }
        loop {
            let mut unread = self.save.unread_for_frames();
            unread.extend(
                sockets
                    .iter()
                    .map(|socket| Name::Tab(socket.tab.clone()))
                    .filter(|name| !self.save.has_read(name)),
            );
            if unread.is_empty() {
                break;
            }
            self.read(store, unread);
        }
        for (socket, named) in sockets.iter_mut().zip(named) {
            self.show(socket, named);
        }
        self.save
            .trim(|tab| sockets.iter().any(|socket| socket.tab == *tab));
        Ok(signal)
    }

    /// Leaves the node doubtful if it gave up without knowing the outcome.
    fn transact(
        &mut self,
        store: &mut Store,
        batches: &[(Pass, Commands)],
        chance: &mut Chance,
    ) -> Result<Option<Signal>, String> {
        let (mut worked, mut signal) = (Worked::default(), None);
        loop {
            let mut model = store.latest().model.clone();
            let mut draft = Draft::new(&self.save, &CATALOG, store.caps, &worked);
            let applied = batches
                .iter()
                .try_for_each(|(pass, batch)| apply(&mut draft, &mut model, store, pass, batch));
            let writes = match applied.map(|()| draft.finish()) {
                Ok(None) => return Ok(signal),
                Ok(Some(writes)) => writes,
                Err(Halt::Read(names)) => {
                    self.read(store, names);
                    continue;
                }
                Err(Halt::ReadAll) => {
                    (self.save, self.revision) =
                        (store.latest().disk.whole(), store.latest().revision);
                    self.doubtful = false;
                    continue;
                }
                Err(Halt::Work(job)) => {
                    worked.add(job.run());
                    continue;
                }
                Err(halt) => return Err(format!("a command halted for {halt:?}")),
            };
            if self.revision != store.latest().revision {
                chance.note("conflict");
            } else if !chance.fault("failed commit", 5) {
                let to = store.commit(&writes, model)?;
                signal = Some(Signal {
                    from: self.revision,
                    to,
                    put: writes.put().collect(),
                    remove: writes.remove().collect(),
                });
                if !chance.fault("commit in doubt", 10) {
                    self.save.apply(writes);
                    self.revision = to;
                    return Ok(signal);
                }
            }
            if chance.fault("gave up", 15) {
                self.doubtful = true;
                return Ok(signal);
            }
            self.read(store, Vec::new());
        }
    }

    fn show(&self, socket: &mut Socket, named: Option<Vec<PuzzleId>>) {
        let Ok(role) = self.save.role(&socket.pass) else {
            socket.closed = true;
            return;
        };
        let scene = self.save.scene(role).unwrap();
        let ack = self
            .save
            .ack(&socket.tab, socket.epoch, role, socket.told.1);
        let earlier = std::mem::replace(&mut socket.told, (Some(scene.clone()), ack.seq));
        if named.is_some() || earlier != socket.told {
            let others = named
                .into_iter()
                .flatten()
                .filter_map(|puzzle| self.save.board(puzzle));
            socket.down.push(State {
                acks: vec![ack],
                others: others.collect(),
                ..scene.state(earlier.0.as_ref())
            });
        }
        socket.greeted = true;
    }
}

/// Gives one message to the draft and to the model.
fn apply(
    draft: &mut Draft,
    model: &mut Model,
    store: &Store,
    pass: &Pass,
    batch: &Commands,
) -> Result<(), Halt> {
    let name = Name::Tab(batch.tab.clone());
    let record = draft.get::<parts::Tab>(&name)?;
    if let (false, Some(record)) = (store.deduplicates, record) {
        // The planted fault: whatever the tab sends looks new.
        let seq = record.seq.min(batch.commands[0].seq - 1);
        draft.put(
            name.clone(),
            parts::Tab {
                seq,
                ..(*record).clone()
            },
        );
    }
    match draft.commands(
        Sender {
            pass,
            device_name: "Phone",
            now: store.now,
        },
        None,
        batch,
    ) {
        Err(Halt::Denied(_)) => {}
        other => other?,
    }
    // Only the save can say which tabs it has forgotten, and so ignores.
    if draft.get::<parts::Tab>(&name)?.is_some() {
        model.submit(pass, batch, store.now);
    }
    Ok(())
}
