//! A new device joins a save, and brings along what its own save has to add.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    draft::{Draft, Halt, Sender},
    key::{Digest, Key, Pass, ShortCode},
    parts::{Access, Chunk, Device, Layout, Log, Name, Part, Run, Solve},
    save::Save,
    say,
    wire::{ErrorCode, Joined, Problem},
};

/// The hash of what a new device showed: a pairing link, its short code, or a recovery code.
#[derive(Clone, Copy)]
pub struct Proof(Digest);

impl From<Key> for Proof {
    fn from(key: Key) -> Self {
        Self(key.digest())
    }
}

impl From<ShortCode> for Proof {
    fn from(code: ShortCode) -> Self {
        Self(code.digest())
    }
}

/// The one answer to a wrong, spent or expired key, so that a guess learns nothing.
pub fn bad_key() -> Problem {
    Problem::new(
        ErrorCode::BadKey,
        say!(
            "error.bad-key",
            "That code or link does not work. It may be mistyped, used already, or more than ten minutes old."
        ),
    )
}

impl Draft<'_> {
    /// Adds the sender's new cookie as a device and spends a pairing. `own` is the whole of the save
    /// that the device had until now. To see what would happen, do not commit the draft.
    pub fn join(
        &mut self,
        sender: Sender,
        proof: Proof,
        own: Option<&Save>,
    ) -> Result<Joined, Halt> {
        let mut joined = Joined::default();
        let Pass::Cookie { digest, .. } = *sender.pass else {
            return Err(bad_key().into());
        };
        let mut access = self.access();
        if access.device(digest).is_some() {
            // An earlier attempt was committed after all.
            return Ok(joined);
        }
        self.let_in(&mut access, proof, sender.now)?;
        access
            .devices
            .push(Device::new(digest, sender.device_name, sender.now));
        self.put(Name::Access, access);
        if let Some(own) = own {
            self.bring(own, &mut joined)?;
            // What came along may be older than what was here, and change which solve was first.
            if self.is_indexed() || own.head().format > 1 {
                self.build_index()?;
            }
        }
        Ok(joined)
    }

    fn let_in(&self, access: &mut Access, Proof(proof): Proof, now: u64) -> Result<(), Problem> {
        let full = access.devices.len() >= self.caps.devices;
        if access.recovery == Some(proof) {
            // Whoever needs the recovery code may have no device left from which to remove one.
            if full
                && let Some(stalest) =
                    (0..access.devices.len()).min_by_key(|&index| access.devices[index].seen)
            {
                access.devices.remove(stalest);
                access.end_what_has_no_link();
            }
            return Ok(());
        }
        let spend = |device: &mut Device| {
            device.grants.pairing.take_if(|pairing| {
                now < pairing.expires && [pairing.link, pairing.code].contains(&proof)
            })
        };
        access
            .devices
            .iter_mut()
            .find_map(spend)
            .ok_or_else(bad_key)?;
        if full {
            let message = say!(
                "error.many-devices",
                "That save has {limit} devices, which is the limit. Remove one first.",
                limit = self.caps.devices
            );
            return Err(Problem::new(ErrorCode::Limit, message));
        }
        Ok(())
    }

    /// Copies the solves that this save lacks, with their replays, and the boards that it has not started.
    fn bring(&mut self, own: &Save, joined: &mut Joined) -> Result<(), Halt> {
        let (mut known_solves, mut known_past) = (HashSet::new(), HashSet::new());
        for (_, part) in self.save.all()? {
            match part {
                Part::Solve(solve) => known_solves.insert((solve.puzzle, solve.at)),
                Part::Past(past) => known_past.insert((past.layout.id, past.at)),
                _ => continue,
            };
        }
        // A solved board lives as long as its past run, so it comes only along with that.
        let known_logs: HashSet<_> = (own.all()?)
            .filter_map(|(_, part)| match part {
                Part::Past(past) if known_past.contains(&(past.layout.id, past.at)) => {
                    Some(past.run.log.number)
                }
                _ => None,
            })
            .collect();
        // Parts come in order: runs, past runs, solves.
        let mut logs = HashMap::new();
        for (name, part) in own.all()? {
            match (name, part) {
                (Name::Run(id), Part::Run(run))
                    if run.started && !known_logs.contains(&run.log.number) =>
                {
                    let Some(layout) = own.get::<Layout>(&Name::Layout(*id))? else {
                        continue;
                    };
                    let here = self.get::<Run>(name)?;
                    let unsolved = run.solved.is_none();
                    if here
                        .as_ref()
                        .map_or(unsolved && self.head.open >= self.caps.runs, |here| {
                            here.started
                        })
                    {
                        if unsolved
                            && here.is_none_or(|here| here.marks != run.marks)
                            && run.log.edits > 0
                        {
                            joined.left_behind.push(layout.name.clone());
                        }
                        continue;
                    }
                    self.head.open = self.head.open.saturating_sub(usize::from(here.is_some()));
                    let run = Run {
                        log: self.copy_log(own, &run.log, &mut logs)?,
                        ..Run::clone(run)
                    };
                    self.open_run(Arc::clone(layout), run)?;
                    joined.boards += usize::from(unsolved);
                }
                (_, Part::Past(past)) if !known_logs.contains(&past.run.log.number) => {
                    let run = Run {
                        log: self.copy_log(own, &past.run.log, &mut logs)?,
                        ..past.run.clone()
                    };
                    self.archive(&past.layout, &run, past.at)?;
                }
                (_, Part::Solve(solve)) if !known_solves.contains(&(solve.puzzle, solve.at)) => {
                    self.add_solve(Solve::clone(solve))?;
                    joined.solves += 1;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Copies a log under a new number, once: a solved run and its past record share theirs.
    fn copy_log(
        &mut self,
        own: &Save,
        original: &Log,
        copied: &mut HashMap<u64, Log>,
    ) -> Result<Log, Halt> {
        if let Some(log) = copied.get(&original.number) {
            return Ok(log.clone());
        }
        let mut log = original.clone();
        log.number = self.head.next_log();
        if self.head.logged + log.bytes > self.caps.save_log_bytes {
            log.abandon();
        }
        self.head.logged += log.bytes;
        for (from, to) in original.chunk_names().zip(log.chunk_names()) {
            if let Some(chunk) = own.get::<Chunk>(&from)? {
                self.put_shared(to, Arc::clone(chunk));
            }
        }
        copied.insert(original.number, log.clone());
        Ok(log)
    }
}
