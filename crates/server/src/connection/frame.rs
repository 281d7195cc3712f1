//! Messages as the bytes that go on a socket, encoded once however many sockets they go to.

use bytes::Bytes;
use meowdoku_save::wire::{ErrorCode, ServerMessage};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, Data, OpCode},
};

#[derive(Clone)]
pub(crate) struct Frame {
    pub(super) bytes: Bytes,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    State,
    Presence,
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
            _ => Kind::Other,
        };
        Self::of(OpCode::Data(Data::Text), &message.encode(), kind)
    }

    pub(super) fn ping() -> Self {
        Self::of(OpCode::Control(Control::Ping), &[], Kind::Other)
    }

    pub(super) fn close(code: ErrorCode) -> Self {
        let payload = [&close_code(code).to_be_bytes(), code.name().as_bytes()].concat();
        Self::of(OpCode::Control(Control::Close), &payload, Kind::Other)
    }

    /// Whether a reader that gets this frame loses nothing by never getting the `older` one.
    pub(super) fn supersedes(&self, older: &Self) -> bool {
        self.kind == older.kind && self.kind != Kind::Other
    }

    fn of(opcode: OpCode, payload: &[u8], kind: Kind) -> Self {
        let (header, length) = (
            FrameHeader {
                opcode,
                ..FrameHeader::default()
            },
            payload.len() as u64,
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
        ErrorCode::NewerFormat | ErrorCode::DamagedSave => 4409,
        ErrorCode::UnsupportedProtocol => 4426,
        ErrorCode::Limit => 4429,
        _ => 4400,
    }
}
