//! The least that any server could do: one thread, no store, and one `write()` to each socket for
//! all the edits that arrived together. It sends a frame for every edit, as the relays do.

use std::collections::HashMap;
use std::io::{Cursor, ErrorKind, Read, Write};
use std::mem;
use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use meowdoku_core::{Mark, Square};
use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};
use serde::{Deserialize, Serialize};
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::board::SIZE;

const LISTENER: Token = Token(usize::MAX);

#[derive(Default)]
struct Floor {
    /// A socket's place here is its token, and a save is named by its first socket's.
    sockets: Vec<Socket>,
    saves: HashMap<usize, Save>,
}

struct Socket {
    stream: TcpStream,
    unread: Vec<u8>,
    is_upgraded: bool,
    save: usize,
}

struct Save {
    marks: String,
    sockets: Vec<usize>,
}

/// Every field of any message that the floor reads.
#[derive(Deserialize)]
struct Message<'a> {
    r#type: &'a str,
    key: Option<&'a str>,
    tab: Option<&'a str>,
    #[serde(default)]
    commands: Vec<Command<'a>>,
}

#[derive(Deserialize)]
struct Command<'a> {
    seq: u32,
    puzzle: &'a str,
    action: Action,
}

#[derive(Deserialize)]
struct Action {
    #[serde(default)]
    changes: Vec<Change>,
}

#[derive(Deserialize, Serialize)]
struct Change {
    square: Square,
    from: Mark,
    to: Mark,
}

/// Serves until it is killed. A full socket is an error, since a floor that queued would not be one.
pub fn serve(port: u16) -> Result<()> {
    let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port).into())?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    poll.registry()
        .register(&mut listener, LISTENER, Interest::READABLE)?;
    let (mut floor, mut buffer) = (Floor::default(), vec![0; 1 << 20]);
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            if event.token() != LISTENER {
                floor.read(event.token().0, &mut buffer)?;
                continue;
            }
            while let Ok((mut stream, _)) = listener.accept() {
                let save = floor.sockets.len();
                stream.set_nodelay(true)?;
                poll.registry()
                    .register(&mut stream, Token(save), Interest::READABLE)?;
                floor.sockets.push(Socket {
                    stream,
                    unread: Vec::new(),
                    is_upgraded: false,
                    save,
                });
            }
        }
    }
}

impl Floor {
    fn read(&mut self, token: usize, buffer: &mut [u8]) -> Result<()> {
        let socket = &mut self.sockets[token];
        let length = match socket.stream.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
            length => length?,
        };
        socket.unread.extend(&buffer[..length]);
        if !socket.is_upgraded {
            return socket.upgrade();
        }
        let mut unread = mem::take(&mut socket.unread);
        let (mut to_author, mut to_others) = (Vec::new(), Vec::new());
        while let Some(payload) = take_frame(&mut unread)? {
            self.answer(
                token,
                &serde_json::from_slice(&payload)?,
                &mut to_author,
                &mut to_others,
            )?;
        }
        let socket = &mut self.sockets[token];
        socket.unread = unread;
        socket.stream.write_all(&to_author)?;
        let save = self
            .saves
            .get(&socket.save)
            .filter(|_| !to_others.is_empty());
        for &other in save
            .iter()
            .flat_map(|save| &save.sockets)
            .filter(|&&other| other != token)
        {
            self.sockets[other].stream.write_all(&to_others)?;
        }
        Ok(())
    }

    fn answer(
        &mut self,
        token: usize,
        message: &Message,
        to_author: &mut Vec<u8>,
        to_others: &mut Vec<u8>,
    ) -> Result<()> {
        let id = &mut self.sockets[token].save;
        *id = message.key.map_or(Ok(*id), str::parse)?;
        let save = self.saves.entry(*id).or_insert_with(|| Save {
            marks: ".".repeat(SIZE * SIZE),
            sockets: Vec::new(),
        });
        match message.r#type {
            "hello" => {
                save.sockets.push(token);
                put_frame(
                    to_author,
                    &[&format!(r#"{{"type":"welcome","save":"{id}"}}"#)],
                )?;
                put_frame(to_author, &[&open_state(&save.marks, "", "[]"), "}"])?;
            }
            "request" => put_frame(
                to_author,
                &[&format!(r#"{{"type":"answer","answer":{{"key":"{id}"}}}}"#)],
            )?,
            _ => {}
        }
        for Command {
            seq,
            puzzle,
            action,
        } in &message.commands
        {
            for Change { square, to, .. } in &action.changes {
                let index = usize::from(square.row) * SIZE + usize::from(square.column);
                save.marks
                    .replace_range(index..=index, if *to == Mark::Cross { "x" } else { "." });
            }
            let state = open_state(
                &save.marks,
                puzzle,
                &serde_json::to_string(&action.changes)?,
            );
            let tab = message.tab.unwrap_or_default();
            let acks = format!(
                r#","acks":[{{"tab":"{tab}","seq":{seq},"epoch":0,"forgotten":false,"outcomes":[]}}]}}"#
            );
            put_frame(to_author, &[&state, &acks])?;
            put_frame(to_others, &[&state, "}"])?;
        }
        Ok(())
    }
}

impl Socket {
    fn upgrade(&mut self) -> Result<()> {
        if !self.unread.ends_with(b"\r\n\r\n") {
            return Ok(());
        }
        let request = String::from_utf8(mem::take(&mut self.unread))?;
        let header = |name: &str| {
            let mut fields = request.lines().filter_map(|line| line.split_once(": "));
            fields
                .find(|(field, _)| field.eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        if let Some((_, save)) = header("cookie").and_then(|cookie| cookie.split_once('=')) {
            self.save = save.parse()?;
        }
        let accept = derive_accept_key(
            header("sec-websocket-key")
                .context("not a websocket")?
                .as_bytes(),
        );
        let upgrade =
            "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket";
        self.stream
            .write_all(format!("{upgrade}\r\nSec-WebSocket-Accept: {accept}\r\n\r\n").as_bytes())?;
        self.is_upgraded = true;
        Ok(())
    }
}

/// A state message with the real server's fields, but for its closing brace.
fn open_state(marks: &str, puzzle: &str, changes: &str) -> String {
    let flags = r#""started":true,"edited":true,"solved":false,"assisted":false,"shared":false,"hint":null,"hearts":null"#;
    let clock = r#""clock":{"ms":12345,"until":1700000000000,"paused":false}"#;
    let rest = r#""settings":{"pieces":"cats","autoCross":false},"solves":0"#;
    format!(
        r#"{{"type":"state","board":{{"puzzle":"{puzzle}","run":"first","marks":"{marks}",{flags},{clock}}},"edits":[{{"seat":"00000000","cause":"play","changes":{changes}}}],{rest}"#
    )
}

fn take_frame(unread: &mut Vec<u8>) -> Result<Option<Vec<u8>>> {
    let mut cursor = Cursor::new(&unread[..]);
    let Some((header, length)) = FrameHeader::parse(&mut cursor)? else {
        return Ok(None);
    };
    let (start, end) = (
        cursor.position() as usize,
        (cursor.position() + length) as usize,
    );
    let Some(masked) = unread.get(start..end) else {
        return Ok(None);
    };
    let mask = header.mask.unwrap_or_default();
    let payload = masked
        .iter()
        .enumerate()
        .map(|(index, byte)| byte ^ mask[index % 4])
        .collect();
    unread.drain(..end);
    Ok(Some(payload))
}

fn put_frame(output: &mut Vec<u8>, pieces: &[&str]) -> Result<()> {
    let header = FrameHeader {
        opcode: OpCode::Data(Data::Text),
        ..FrameHeader::default()
    };
    header.format(pieces.iter().map(|piece| piece.len() as u64).sum(), output)?;
    pieces
        .iter()
        .for_each(|piece| output.extend(piece.as_bytes()));
    Ok(())
}
