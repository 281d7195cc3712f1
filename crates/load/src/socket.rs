//! One tab's websocket, speaking protocol 1 bare or inside Socket.IO's framing.

use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::board;
use crate::servers::Server;

/// How long any one thing may take before the run fails.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A node. It is always on loopback.
#[derive(Clone, Copy)]
pub struct Address {
    pub port: u16,
    pub server: Server,
}

#[derive(Clone)]
pub enum Credential {
    /// A first visit, which gets a save of its own.
    None,
    Cookie(String),
    WatchKey(String),
    /// A group's watch link.
    RacesKey(String),
}

pub struct Socket {
    stream: WebSocketStream<TcpStream>,
    is_socket_io: bool,
    tab: String,
    /// The number of this tab's last command.
    pub seq: u32,
    /// Its place among the save's tabs, as its first ack gave it.
    epoch: u64,
    /// What opens the same save for another tab.
    pub cookie: Credential,
    /// The edits on the board that it joined.
    pub joined_at: u32,
}

/// The part of a `state` message that tells its author how the commands went.
#[derive(Deserialize)]
struct Acks {
    #[serde(default)]
    acks: Vec<Ack>,
}

#[derive(Deserialize)]
struct Ack {
    seq: u32,
    outcomes: Vec<Value>,
}

impl Socket {
    /// Connects, and waits for the first board.
    pub async fn join(address: Address, credential: &Credential) -> Result<Self> {
        let joining = timeout(PATIENCE, Self::handshake(address, credential));
        joining
            .await
            .context("the server did not let a socket join in time")?
    }

    async fn handshake(Address { port, server }: Address, credential: &Credential) -> Result<Self> {
        static TABS: AtomicU64 = AtomicU64::new(0);
        let is_socket_io = server == Server::SocketIo;
        let path = match credential {
            _ if is_socket_io => "socket.io/?EIO=4&transport=websocket",
            Credential::WatchKey(_) => "ws/link",
            Credential::RacesKey(_) => "ws/group",
            _ => "ws",
        };
        let mut request = format!("ws://127.0.0.1:{port}/{path}").into_client_request()?;
        request
            .headers_mut()
            .insert("origin", format!("http://127.0.0.1:{port}").parse()?);
        if let Credential::Cookie(cookie) = credential {
            request.headers_mut().insert("cookie", cookie.parse()?);
        }
        let tcp = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
        tcp.set_nodelay(true)?;
        // Closed sockets would otherwise hold their ports for a minute, and the ports run out.
        tcp.set_zero_linger()?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (stream, response) = client_async_with_config(request, tcp, Some(config)).await?;

        let tab = format!("tab{:012}", TABS.fetch_add(1, Ordering::Relaxed));
        let mut socket = Self {
            stream,
            is_socket_io,
            tab,
            seq: 0,
            epoch: 0,
            cookie: Credential::None,
            joined_at: 0,
        };
        if is_socket_io {
            socket.stream.send("40".into()).await?;
            while !socket.frame().await?.starts_with("40") {}
        }
        let mut hello = json!({ "type": "hello", "protocol": 1, "tab": socket.tab });
        if let Credential::WatchKey(key) | Credential::RacesKey(key) = credential {
            hello["key"] = json!(key);
        }
        socket.send(hello.to_string()).await?;

        // A relay sets no cookie, and takes the save's id for one.
        let welcome = socket.expect("welcome").await?;
        if let Credential::RacesKey(_) = credential {
            socket.expect("group").await?;
            return Ok(socket);
        }
        let set_cookie = response
            .headers()
            .get("set-cookie")
            .map(|value| value.to_str())
            .transpose()?;
        socket.cookie =
            Credential::Cookie(match set_cookie.and_then(|text| text.split(';').next()) {
                Some(cookie) => cookie.to_owned(),
                None => format!("meowdoku={}", welcome["save"].as_str().unwrap_or_default()),
            });
        let state = socket.expect("state").await?;
        socket.epoch = state["acks"][0]["epoch"].as_u64().unwrap_or(0);
        let marks = state["board"]["marks"]
            .as_str()
            .and_then(board::edits_shown);
        socket.joined_at =
            marks.with_context(|| format!("joined a board that no edits give: {state}"))?;
        if !matches!(credential, Credential::WatchKey(_)) {
            let focus = json!({ "type": "focus", "puzzle": null, "square": null, "away": false });
            socket.send(focus.to_string()).await?;
        }
        Ok(socket)
    }

    async fn frame(&mut self) -> Result<Utf8Bytes> {
        loop {
            match self
                .stream
                .next()
                .await
                .context("the socket was closed")??
            {
                Message::Text(text) => return Ok(text),
                Message::Close(frame) => bail!("the server closed the socket: {frame:?}"),
                _ => {}
            }
        }
    }

    /// The next message, as JSON text. Nothing is lost if this is cancelled.
    pub async fn receive(&mut self) -> Result<Utf8Bytes> {
        const EVENT: &str = r#"42["m","#;
        loop {
            let text = self.frame().await?;
            if !self.is_socket_io {
                return Ok(text);
            } else if text.starts_with(EVENT) {
                let bytes = tokio_tungstenite::tungstenite::Bytes::from(text);
                return Ok(bytes.slice(EVENT.len()..bytes.len() - 1).try_into()?);
            } else if text == "2" {
                self.stream.send("3".into()).await?;
            }
        }
    }

    /// Skips to the next message of a type.
    pub async fn expect(&mut self, kind: &str) -> Result<Value> {
        loop {
            let text = timeout(PATIENCE, self.receive())
                .await
                .with_context(|| format!("no {kind} came"))??;
            let message: Value = serde_json::from_str(&text)?;
            ensure!(message["type"] != "error", "the server said {message}");
            if message["type"] == kind {
                return Ok(message);
            }
        }
    }

    pub async fn send(&mut self, message: String) -> Result<()> {
        self.queue(message).await?;
        self.flush().await
    }

    async fn queue(&mut self, message: String) -> Result<()> {
        let frame = if self.is_socket_io {
            format!(r#"42["m",{message}]"#)
        } else {
            message
        };
        Ok(self.stream.feed(frame.into()).await?)
    }

    pub async fn flush(&mut self) -> Result<()> {
        Ok(self.stream.flush().await?)
    }

    /// Queues a message of one command, of which `fields` are all but its number and its times.
    pub async fn command(&mut self, fields: &str) -> Result<()> {
        self.seq += 1;
        let Self {
            tab, seq, epoch, ..
        } = self;
        let command = format!(r#"{{"seq":{seq},"ago":0,"spans":[[100,0]],{fields}}}"#);
        let message = format!(
            r#"{{"type":"commands","tab":"{tab}","epoch":{epoch},"commands":[{command}]}}"#
        );
        self.queue(message).await
    }

    /// Sends what is queued, and gives the state that acknowledges the last of it.
    pub async fn acknowledged(&mut self) -> Result<Value> {
        self.flush().await?;
        loop {
            let state = self.expect("state").await?;
            if Acks::deserialize(&state)?.seq()? == Some(self.seq) {
                return Ok(state);
            }
        }
    }

    /// Makes a request that has no fields, and gives the answer.
    pub async fn request(&mut self, kind: &str) -> Result<Value> {
        self.ask(json!({ "type": kind })).await
    }

    pub async fn ask(&mut self, request: Value) -> Result<Value> {
        self.send_request(request).await?;
        Ok(self.expect("answer").await?["answer"].take())
    }

    pub async fn send_request(&mut self, request: Value) -> Result<()> {
        let message = json!({ "type": "request", "id": 1, "request": request });
        self.send(message.to_string()).await
    }
}

impl Acks {
    fn seq(&self) -> Result<Option<u32>> {
        let Some(Ack { seq, outcomes }) = self.acks.first() else {
            return Ok(None);
        };
        ensure!(outcomes.is_empty(), "a command did not apply: {outcomes:?}");
        Ok(Some(*seq))
    }
}

/// The last command that a message acknowledges. A refusal is an error.
pub fn acknowledged_by(message: &str) -> Result<Option<u32>> {
    serde_json::from_str::<Acks>(message)?.seq()
}

/// The `fields` of a command.
pub fn on_run(puzzle: &str, run: &str, action: &str) -> String {
    format!(r#""puzzle":"{puzzle}","run":"{run}","action":{action}"#)
}
