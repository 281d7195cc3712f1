//! Signals as they pass between nodes. Numbers are big-endian.
//!
//! ```text
//! signal  = version:u8 database:u32 node:u64 body
//! body    = 'm' bytes | 'c' change | 'd' change puts:u8 removals:u8 length:u16* piece*
//! change  = has_from:u8 from:u128 to:u128
//! ```
//! The pieces are the name and value of each put, then the name of each removal. They come last so
//! that the commit script can append them from its own arguments.

use std::hash::{BuildHasher, RandomState};

use bytes::{Buf, BufMut, Bytes};

use crate::{Change, Commit, Delta, Revision, Signal};

const VERSION: u8 = 1;

/// Marks what this node sends.
#[derive(Clone, Copy)]
pub(super) struct NodeStamp {
    /// Channels are shared by all of a server's databases, and two of them may hold the same save.
    database: u32,
    node: u64,
}

impl NodeStamp {
    pub fn new(database: u32) -> Self {
        let node = RandomState::new().hash_one(std::process::id());
        Self { database, node }
    }

    pub fn message(self, message: &[u8]) -> Vec<u8> {
        let mut signal = Vec::with_capacity(16 + message.len());
        self.begin(b'm', &mut signal);
        signal.put_slice(message);
        signal
    }

    /// Writes all of a commit's signal but its pieces.
    pub fn commit_head(self, commit: &Commit, head: &mut Vec<u8>) {
        let has_delta = commit.has_delta();
        self.begin(if has_delta { b'd' } else { b'c' }, head);
        head.put_u8(commit.expected.is_some().into());
        head.put_u128(commit.expected.map_or(0, Revision::to_bits));
        head.put_u128(commit.next.to_bits());
        if has_delta {
            // The caps on a delta keep these numbers in range.
            head.put_u8(commit.put.len() as u8);
            head.put_u8(commit.remove.len() as u8);
            pieces(commit).for_each(|piece| head.put_u16(piece.len() as u16));
        }
    }

    /// `None` if the signal is this node's own or another database's. One that cannot be read, as
    /// from a newer release, still says that something has happened.
    pub fn receive(self, mut signal: Bytes) -> Option<Signal> {
        match (
            signal.try_get_u8(),
            signal.try_get_u32(),
            signal.try_get_u64(),
        ) {
            (Ok(VERSION), Ok(database), Ok(node)) => (database == self.database
                && node != self.node)
                .then(|| body(signal).unwrap_or(Signal::Resync)),
            _ => Some(Signal::Resync),
        }
    }

    fn begin(self, kind: u8, signal: &mut Vec<u8>) {
        signal.put_u8(VERSION);
        signal.put_u32(self.database);
        signal.put_u64(self.node);
        signal.put_u8(kind);
    }
}

pub(super) fn pieces(commit: &Commit) -> impl Iterator<Item = &[u8]> {
    let put = commit
        .put
        .iter()
        .flat_map(|(name, value)| [name.as_bytes(), value]);
    put.chain(commit.remove.iter().map(String::as_bytes))
}

fn body(mut body: Bytes) -> Option<Signal> {
    match body.try_get_u8().ok()? {
        b'm' => Some(Signal::Message(body)),
        kind @ (b'c' | b'd') => {
            let has_from = body.try_get_u8().ok()? == 1;
            let from = Revision::from_bits(body.try_get_u128().ok()?);
            Some(Signal::Changed(Change {
                from: has_from.then_some(from),
                to: Revision::from_bits(body.try_get_u128().ok()?),
                parts: if kind == b'd' {
                    Some(delta(body)?)
                } else {
                    None
                },
            }))
        }
        _ => None,
    }
}

fn delta(mut rest: Bytes) -> Option<Delta> {
    let puts = usize::from(rest.try_get_u8().ok()?);
    let removals = usize::from(rest.try_get_u8().ok()?);
    let mut take = |length| (length <= rest.len()).then(|| rest.split_to(length));
    let mut lengths = take(2 * (2 * puts + removals))?;
    let mut piece = || take(lengths.get_u16().into());
    let name = |piece: Bytes| str::from_utf8(&piece).ok().map(String::from);
    Some(Delta {
        put: (0..puts)
            .map(|_| Some((name(piece()?)?, piece()?)))
            .collect::<Option<_>>()?,
        remove: (0..removals)
            .map(|_| name(piece()?))
            .collect::<Option<_>>()?,
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::DocumentId;

    #[test]
    fn a_signal_reads_back_whole_and_asks_for_a_resync_when_cut_anywhere() {
        let commit = Commit {
            id: DocumentId([1; 16]),
            expected: Some(Revision::after(None)),
            next: Revision::after(None),
            clear: false,
            put: vec![("board".into(), "..x".into()), ("empty".into(), "".into())],
            remove: vec!["hint".into()],
            keep_for: Duration::ZERO,
            origin: None,
        };
        let mut signal = Vec::new();
        NodeStamp::new(0).commit_head(&commit, &mut signal);
        signal.extend(pieces(&commit).flatten());
        let (signal, other) = (Bytes::from(signal), NodeStamp::new(0));

        assert_eq!(other.receive(signal.clone()), Some(commit.into_signal()));
        for length in 0..signal.len() {
            assert_eq!(other.receive(signal.slice(..length)), Some(Signal::Resync));
        }
    }

    #[test]
    fn a_node_ignores_its_own_signals_and_those_of_other_databases() {
        let node = NodeStamp::new(0);
        assert_eq!(node.receive(node.message(b"hello").into()), None);
        assert_eq!(
            node.receive(NodeStamp::new(1).message(b"hello").into()),
            None
        );
    }
}
