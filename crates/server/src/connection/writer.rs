//! The sending half of a connection, which any task can write to without waiting.
//!
//! A frame is written there and then by whoever sends it, which spares each delivery a wake-up and
//! a copy. Only if the socket is full does the frame wait here, for the socket's own task to write.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io,
    pin::{Pin, pin},
    sync::{Arc, Mutex},
    task::{Context, Poll, Waker, ready},
    time::Duration,
};

use bytes::{Buf, Bytes};
use meowdoku_save::wire::{Problem, ServerMessage};
use tokio::{io::AsyncWrite, net::tcp::OwnedWriteHalf, time::Instant};

use super::Frame;
use crate::{metric, system::lock};

/// A reader that lets more than this wait, in frames that cannot be skipped, is dropped.
const MAX_WAITING_BYTES: usize = 128 * 1024;
const BEAT: Duration = Duration::from_secs(5);
const BEATS_PER_PING: u8 = 6;
/// A socket that has been silent or full for this long is dead.
const BEATS_TO_LIVE: u8 = 15;
/// How long a closing socket stays open, so that its last words are not lost to a reset.
const BEATS_TO_LINGER: u8 = 2;

pub(crate) struct FrameWriter(Mutex<Inner>);

struct Inner {
    stream: OwnedWriteHalf,
    /// What the socket had no room for, of a frame that must go out before any other.
    unsent: Bytes,
    /// Empty unless something is unsent.
    waiting: VecDeque<Frame>,
    /// Wakes the socket's own task.
    waker: Waker,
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

impl FrameWriter {
    pub fn new(stream: OwnedWriteHalf) -> Self {
        Self(Mutex::new(Inner {
            stream,
            unsent: Bytes::new(),
            waiting: VecDeque::new(),
            waker: Waker::noop().clone(),
            phase: Phase::Open,
            spoke: false,
            beats_silent: 0,
            beats_full: 0,
        }))
    }

    pub fn send(&self, frame: &Frame) {
        lock(&self.0).send(frame);
    }

    pub fn send_message(&self, message: &ServerMessage) {
        self.send(&Frame::new(message));
    }

    /// Names the problem and closes the socket. Nothing more is sent.
    pub fn close(&self, problem: Problem) {
        lock(&self.0).close(problem);
    }

    /// Replies to the other end's Close. If the library did, a room's frames could follow it.
    pub fn answer_close(&self, code: Option<u16>) {
        lock(&self.0).end_with(&Frame::close_reply(code));
    }

    /// Whether a close has been sent, or only waits for an answer.
    pub fn is_closing(&self) -> bool {
        let inner = lock(&self.0);
        inner.is_closing() || matches!(inner.phase, Phase::Answering(Some(_)))
    }

    /// Sends what `answer` comes to, even if it was the very cause for closing this socket meanwhile.
    pub async fn answer(&self, answer: impl Future<Output = Vec<Frame>>) {
        if let phase @ Phase::Open = &mut lock(&self.0).phase {
            *phase = Phase::Answering(None);
        }
        let answer = answer.await;
        let mut inner = lock(&self.0);
        answer.iter().for_each(|piece| inner.send(piece));
        if let Phase::Answering(closing) = &mut inner.phase {
            let closing = closing.take();
            inner.phase = Phase::Open;
            closing
                .into_iter()
                .for_each(|problem| inner.close(*problem));
        }
    }

    /// Notes that the other end is alive.
    pub fn heard(&self) {
        lock(&self.0).beats_silent = 0;
    }

    /// Writes what waits and sends heartbeats, until the socket is dead. Its own task runs this throughout.
    pub async fn run(&self, now: impl Fn() -> u64) {
        let mut next_beat = pin!(tokio::time::sleep(BEAT));
        poll_fn(|context| {
            let mut inner = lock(&self.0);
            inner.waker.clone_from(context.waker());
            while next_beat.as_mut().poll(context).is_ready() {
                next_beat.as_mut().reset(Instant::now() + BEAT);
                inner.beat(now());
            }
            let failed = matches!(inner.poll_flush(context), Poll::Ready(Err(_)));
            if failed || matches!(inner.phase, Phase::Dead) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }
}

impl Inner {
    fn is_closing(&self) -> bool {
        matches!(self.phase, Phase::Closing { .. } | Phase::Dead)
    }

    fn send(&mut self, frame: &Frame) {
        if self.is_closing() {
            return;
        }
        self.spoke = true;
        if self.unsent.is_empty() {
            return self.write(&frame.bytes, |written| frame.bytes.slice(written..));
        }
        self.waiting.retain(|older| !frame.supersedes(older));
        // One long answer is no sign that the reader has stalled.
        let sizes = self.waiting.iter().map(|waiting| waiting.bytes.len());
        if sizes.clone().sum::<usize>() - sizes.max().unwrap_or(0) > MAX_WAITING_BYTES {
            metrics::counter!(metric::STALLED_SOCKETS).increment(1);
            return self.die();
        }
        self.waiting.push_back(frame.clone());
    }

    /// Writes to a socket that has nothing unsent, and keeps the `rest` that it has no room for.
    fn write(&mut self, bytes: &[u8], rest: impl FnOnce(usize) -> Bytes) {
        let written = match self.stream.try_write(bytes) {
            Ok(written) => written,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => 0,
            Err(_) => return self.die(),
        };
        if written < bytes.len() {
            self.unsent = rest(written);
            self.waker.wake_by_ref();
        }
    }

    fn poll_flush(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        while !self.unsent.is_empty() {
            let written = ready!(Pin::new(&mut self.stream).poll_write(context, &self.unsent))?;
            self.unsent.advance(written);
            self.beats_full = 0;
            if self.unsent.is_empty() {
                self.unsent = self
                    .waiting
                    .pop_front()
                    .map_or_else(Bytes::new, |frame| frame.bytes);
            }
        }
        Poll::Ready(Ok(()))
    }

    fn close(&mut self, problem: Problem) {
        if let Phase::Answering(closing) = &mut self.phase {
            closing.get_or_insert_with(|| Box::new(problem));
        } else if !self.is_closing() {
            let close = Frame::close(problem.code);
            self.send(&Frame::new(&problem.into_message(None)));
            self.end_with(&close);
        }
    }

    fn end_with(&mut self, close: &Frame) {
        self.send(close);
        if !self.is_closing() {
            self.phase = Phase::Closing { beats: 0 };
        }
    }

    fn beat(&mut self, now: u64) {
        self.beats_silent += 1;
        self.beats_full += u8::from(!self.unsent.is_empty());
        if let Phase::Closing { beats } = &mut self.phase {
            *beats += 1;
            if *beats >= BEATS_TO_LINGER {
                self.die();
            }
        } else if self.beats_silent.max(self.beats_full) >= BEATS_TO_LIVE {
            self.die();
        } else if self.unsent.is_empty() {
            // A page cannot see protocol pings, so it gets one in a message.
            let quiet = !self.spoke;
            if quiet {
                self.send(&Frame::new(&ServerMessage::Ping { now }));
            }
            if self.beats_silent.is_multiple_of(BEATS_PER_PING) {
                self.send(&Frame::ping());
            }
            self.spoke = quiet;
        }
    }

    fn die(&mut self) {
        self.phase = Phase::Dead;
        (self.unsent, self.waiting) = Default::default();
        self.waker.wake_by_ref();
    }
}

/// How the HTTP and websocket libraries write to the same connection: responses before the upgrade,
/// pongs after it. Each write is taken whole, so that no frame can land in the middle of another.
pub(super) struct LibraryWriter(pub Arc<FrameWriter>);

impl AsyncWrite for LibraryWriter {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let mut inner = lock(&self.0.0);
        ready!(inner.poll_flush(context))?;
        // Nothing may follow our Close: neither a pong nor the library's own Close.
        if !inner.is_closing() {
            inner.write(bytes, |written| Bytes::copy_from_slice(&bytes[written..]));
        }
        Poll::Ready(match inner.phase {
            Phase::Dead => Err(io::ErrorKind::BrokenPipe.into()),
            _ => Ok(bytes.len()),
        })
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        lock(&self.0.0).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let mut inner = lock(&self.0.0);
        ready!(inner.poll_flush(context))?;
        Pin::new(&mut inner.stream).poll_shutdown(context)
    }
}
