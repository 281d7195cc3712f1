//! Messages as the bytes that go on a socket, encoded once however many sockets they go to.

use bytes::Bytes;
use meowdoku_save::wire::{Answer, ErrorCode, GroupId, ServerMessage};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, Data, OpCode},
};

#[derive(Clone)]
pub(crate) struct Frame {
    pub(super) bytes: Bytes,
    kind: Kind,
}

/// The part of an answer's message that is the same for every asker.
#[derive(Clone)]
pub(crate) struct EncodedAnswer(Bytes);

impl From<Answer> for EncodedAnswer {
    fn from(answer: Answer) -> Self {
        let mut bytes = serde_json::to_vec(&answer).expect("wire types have string keys");
        bytes.push(b'}');
        Self(bytes.into())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    State,
    Presence,
    /// Its view, or that there is none just now.
    Group(GroupId),
    Live(GroupId),
    Cheers,
    Tally,
    Other,
}

impl Frame {
    pub fn new(message: &ServerMessage) -> Self {
        let kind = match message {
            // Outcomes and other boards are sent once.
            ServerMessage::State(state)
                if state.others.is_empty()
                    && state.acks.iter().all(|ack| ack.outcomes.is_empty()) =>
            {
                Kind::State
            }
            ServerMessage::Presence(_) => Kind::Presence,
            ServerMessage::Group { group } => Kind::Group(group.id),
            ServerMessage::GroupUnavailable { group } => Kind::Group(*group),
            ServerMessage::Live(live) => Kind::Live(live.group),
            ServerMessage::Cheers { .. } => Kind::Cheers,
            ServerMessage::Tally(_) => Kind::Tally,
            _ => Kind::Other,
        };
        Self::of(OpCode::Data(Data::Text), &message.encode(), kind)
    }

    /// The answer to request `id` in two pieces, so that the long one is not copied for each asker.
    pub fn answer(id: u32, answer: EncodedAnswer) -> [Self; 2] {
        let start = format!(r#"{{"type":"answer","id":{id},"answer":"#);
        let (bytes, kind) = (answer.0, Kind::Other);
        [
            Self::begin(
                OpCode::Data(Data::Text),
                start.as_bytes(),
                bytes.len(),
                kind,
            ),
            Self { bytes, kind },
        ]
    }

    pub(super) fn ping() -> Self {
        Self::of(OpCode::Control(Control::Ping), &[], Kind::Other)
    }

    pub(super) fn close(code: ErrorCode) -> Self {
        let payload = [&close_code(code).to_be_bytes(), code.name().as_bytes()].concat();
        Self::of(OpCode::Control(Control::Close), &payload, Kind::Other)
    }

    pub(super) fn close_reply(code: Option<u16>) -> Self {
        let payload = Vec::from_iter(code.into_iter().flat_map(u16::to_be_bytes));
        Self::of(OpCode::Control(Control::Close), &payload, Kind::Other)
    }

    /// Whether a reader that gets this frame loses nothing that lasts by never getting the `older` one.
    pub(super) fn supersedes(&self, older: &Self) -> bool {
        self.kind == older.kind && self.kind != Kind::Other
    }

    fn of(opcode: OpCode, payload: &[u8], kind: Kind) -> Self {
        Self::begin(opcode, payload, 0, kind)
    }

    /// A frame whose last `more` bytes are sent apart.
    fn begin(opcode: OpCode, payload: &[u8], more: usize, kind: Kind) -> Self {
        let (header, length) = (
            FrameHeader {
                opcode,
                ..FrameHeader::default()
            },
            (payload.len() + more) as u64,
        );
        let mut bytes = Vec::with_capacity(header.len(length) + payload.len());
        header
            .format(length, &mut bytes)
            .expect("writing to memory cannot fail");
        bytes.extend_from_slice(payload);
        Self {
            bytes: bytes.into(),
            kind,
        }
    }
}

fn close_code(code: ErrorCode) -> u16 {
    match code {
        ErrorCode::TooLarge => 1009,
        ErrorCode::Restarting => 1012,
        ErrorCode::StoreUnavailable => 1013,
        ErrorCode::LinkEnded
        | ErrorCode::DeviceRemoved
        | ErrorCode::SaveDeleted
        | ErrorCode::UnknownSave => 4401,
        ErrorCode::NewerFormat | ErrorCode::DamagedSave | ErrorCode::SaveMissing => 4409,
        ErrorCode::UnsupportedProtocol => 4426,
        ErrorCode::Limit => 4429,
        _ => 4400,
    }
}
