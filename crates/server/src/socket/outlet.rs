//! A socket that any task can write to without waiting.
//!
//! A frame is written there and then by whoever sends it, which spares each delivery a wake-up.
//! Only if the socket is full does the frame wait here, for the socket's own task to write it.

use std::{
    collections::VecDeque,
    future::poll_fn,
    pin::pin,
    sync::Mutex,
    task::{Context, Poll, Waker},
    time::Duration,
};

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket};
use futures_util::{SinkExt, StreamExt};
use meowdoku_save::wire::{ErrorCode, Problem, ServerMessage};
use tokio::time::Instant;

use crate::app::{lock, now};

/// A reader that lets more than this wait, in frames that cannot be skipped, is dropped.
const MAX_WAITING_BYTES: usize = 128 * 1024;
const BEAT: Duration = Duration::from_secs(5);
const BEATS_PER_PING: u8 = 6;
/// A socket that has been silent or full for this long is dead.
const BEATS_TO_LIVE: u8 = 15;
/// How long a closing socket stays open, so that its last words are not lost to a reset.
const BEATS_TO_LINGER: u8 = 2;

/// An encoded message, cheap to clone for many sockets.
#[derive(Clone)]
pub(crate) struct Frame {
    text: Utf8Bytes,
    kind: Kind,
}

/// A waiting frame of either of the first two kinds is skipped when a newer one of its kind comes.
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
        Self {
            text: message.encode().into(),
            kind,
        }
    }
}

pub(crate) struct Outlet(Mutex<Inner>);

struct Inner {
    socket: WebSocket,
    /// Wakes the socket's own task.
    waker: Waker,
    /// Empty unless the socket is full.
    waiting: VecDeque<Frame>,
    full: bool,
    phase: Phase,
    /// Something has been sent since the last beat.
    spoke: bool,
    beats_silent: u8,
    beats_full: u8,
}

enum Phase {
    Open,
    /// A request is being answered, and a close waits for the answer.
    Answering(Option<Box<Problem>>),
    Closing {
        beats: u8,
    },
    Dead,
}

impl Outlet {
    pub fn new(socket: WebSocket) -> Self {
        Self(Mutex::new(Inner {
            socket,
            waker: Waker::noop().clone(),
            waiting: VecDeque::new(),
            full: false,
            phase: Phase::Open,
            spoke: false,
            beats_silent: 0,
            beats_full: 0,
        }))
    }

    pub fn send(&self, frame: &Frame) {
        lock(&self.0).send(frame);
    }

    pub fn say(&self, message: &ServerMessage) {
        self.send(&Frame::new(message));
    }

    /// Names the problem and closes the socket. Nothing more is sent.
    pub fn close(&self, problem: Problem) {
        lock(&self.0).close(problem);
    }

    pub fn is_closing(&self) -> bool {
        matches!(lock(&self.0).phase, Phase::Closing { .. } | Phase::Dead)
    }

    /// Sends what `answer` comes to, even if it was the very cause for closing this socket meanwhile.
    pub async fn answer(&self, answer: impl Future<Output = ServerMessage>) {
        if let phase @ Phase::Open = &mut lock(&self.0).phase {
            *phase = Phase::Answering(None);
        }
        let answer = Frame::new(&answer.await);
        let mut inner = lock(&self.0);
        inner.send(&answer);
        if let Phase::Answering(closing) = &mut inner.phase {
            let closing = closing.take();
            inner.phase = Phase::Open;
            closing
                .into_iter()
                .for_each(|problem| inner.close(*problem));
        }
    }

    /// The next message from the other end.
    pub fn receive(&self) -> impl Future<Output = Option<Result<Message, axum::Error>>> {
        poll_fn(|context| {
            let mut inner = lock(&self.0);
            let next = inner.socket.poll_next_unpin(context);
            if next.is_ready() {
                inner.beats_silent = 0;
            }
            next
        })
    }

    /// Writes what waits and sends heartbeats, until the socket is dead. Its own task runs this throughout.
    pub async fn tend(&self) {
        let mut next_beat = pin!(tokio::time::sleep(BEAT));
        poll_fn(|context| {
            let mut inner = lock(&self.0);
            inner.waker.clone_from(context.waker());
            while next_beat.as_mut().poll(context).is_ready() {
                next_beat.as_mut().reset(Instant::now() + BEAT);
                inner.beat();
            }
            if inner.full {
                inner.flush();
            }
            if matches!(inner.phase, Phase::Dead) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }
}

impl Inner {
    fn send(&mut self, frame: &Frame) {
        if matches!(self.phase, Phase::Closing { .. } | Phase::Dead) {
            return;
        }
        self.spoke = true;
        if !self.full {
            self.feed(Message::Text(frame.text.clone()));
            return self.flush();
        }
        self.waiting
            .retain(|waiting| frame.kind == Kind::Other || waiting.kind != frame.kind);
        if self
            .waiting
            .iter()
            .map(|waiting| waiting.text.len())
            .sum::<usize>()
            > MAX_WAITING_BYTES
        {
            metrics::counter!("meowdoku_stalled_sockets_total").increment(1);
            return self.die();
        }
        self.waiting.push_back(frame.clone());
    }

    fn close(&mut self, problem: Problem) {
        match &mut self.phase {
            Phase::Answering(closing) => {
                closing.get_or_insert_with(|| Box::new(problem));
            }
            Phase::Open => {
                let close = CloseFrame {
                    code: close_code(problem.code),
                    reason: problem.code.name().into(),
                };
                self.feed_waiting();
                self.feed(Message::Text(problem.into_message(None).encode().into()));
                self.feed(Message::Close(Some(close)));
                self.flush();
                if matches!(self.phase, Phase::Open) {
                    self.phase = Phase::Closing { beats: 0 };
                }
            }
            Phase::Closing { .. } | Phase::Dead => {}
        }
    }

    fn beat(&mut self) {
        self.beats_silent += 1;
        self.beats_full += u8::from(self.full);
        if let Phase::Closing { beats } = &mut self.phase {
            *beats += 1;
            if *beats >= BEATS_TO_LINGER {
                self.die();
            }
        } else if self.beats_silent.max(self.beats_full) >= BEATS_TO_LIVE {
            self.die();
        } else if !self.full {
            if self.beats_silent.is_multiple_of(BEATS_PER_PING) {
                self.feed(Message::Ping(bytes::Bytes::new()));
                self.flush();
            }
            // A page cannot see protocol pings, so it gets one in a message.
            if !std::mem::take(&mut self.spoke) {
                self.send(&Frame::new(&ServerMessage::Ping { now: now() }));
            }
        }
    }

    fn feed(&mut self, message: Message) {
        if self.socket.start_send_unpin(message).is_err() {
            self.die();
        }
    }

    fn feed_waiting(&mut self) {
        for frame in std::mem::take(&mut self.waiting) {
            self.feed(Message::Text(frame.text));
        }
    }

    /// Writes until all is written or the socket is full, in which case its own task is woken later.
    fn flush(&mut self) {
        loop {
            match self
                .socket
                .poll_flush_unpin(&mut Context::from_waker(&self.waker))
            {
                Poll::Pending => return self.full = true,
                Poll::Ready(Err(_)) => return self.die(),
                Poll::Ready(Ok(())) => (self.full, self.beats_full) = (false, 0),
            }
            if self.waiting.is_empty() {
                return;
            }
            self.feed_waiting();
        }
    }

    fn die(&mut self) {
        self.phase = Phase::Dead;
        self.waiting = VecDeque::new();
        self.waker.wake_by_ref();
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
