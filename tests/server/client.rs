//! One end of a conversation over a socket.

use std::sync::atomic::{AtomicU32, Ordering};

use futures_util::{SinkExt, StreamExt};
use meowdoku_core::Puzzle;
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, client::IntoClientRequest, http::HeaderName},
};

use super::*;

/// How the server ended a conversation: `4401 link_ended`, or a refused handshake's status.
pub type Ended = String;

pub struct Client {
    pub socket: WebSocketStream<TcpStream>,
    pub set_cookie: Option<String>,
    pub tab: String,
    pub seq: u32,
    /// What its commands name: `puzzle`, `run` and `layout`.
    pub subject: Value,
    /// Every message so far, and those that nothing has waited for yet.
    pub heard: Vec<Value>,
    unread: Vec<Value>,
}

impl Node {
    /// A socket that has not said hello.
    pub async fn socket(&self, path: &str, headers: &[String]) -> Result<Client, Ended> {
        static TABS: AtomicU32 = AtomicU32::new(0);
        let mut request = format!("ws://{}/{path}", self.address)
            .into_client_request()
            .unwrap();
        for (name, value) in headers.iter().filter_map(|header| header.split_once(": ")) {
            request
                .headers_mut()
                .insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        // A small buffer, so that a client that does not read soon stalls.
        let tcp = TcpSocket::new_v4().unwrap();
        tcp.set_recv_buffer_size(1 << 16).unwrap();
        let stream = tcp.connect(self.address.parse().unwrap()).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, response) = match tokio_tungstenite::client_async(request, stream).await {
            Err(Error::Http(response)) => return Err(response.status().as_str().to_owned()),
            other => other.unwrap(),
        };
        let mut client = Client {
            socket,
            set_cookie: response
                .headers()
                .get("set-cookie")
                .map(|value| value.to_str().unwrap().into()),
            tab: format!("secret-tab-{}", TABS.fetch_add(1, Ordering::Relaxed)),
            seq: 0,
            subject: Value::Null,
            heard: Vec::new(),
            unread: Vec::new(),
        };
        client.on(OWN, "custom");
        Ok(client)
    }

    pub async fn player(&self, headers: &[String]) -> Result<Client, Ended> {
        self.socket("ws", headers).await?.hello(&Value::Null).await
    }

    pub async fn link(&self, key: &Value) -> Result<Client, Ended> {
        self.socket("ws/link", &[]).await?.hello(key).await
    }

    /// A new player, who has selected `OWN`.
    pub async fn new_player(&self) -> Client {
        let mut player = self.player(&[]).await.unwrap();
        player.act(plain("select")).await;
        player
    }
}

impl Client {
    pub async fn hello(self, key: &Value) -> Result<Self, Ended> {
        self.hello_with(json!({"key": key})).await
    }

    pub async fn hello_with(mut self, mut hello: Value) -> Result<Self, Ended> {
        (hello["type"], hello["protocol"], hello["tab"]) =
            (json!("hello"), json!(1), json!(self.tab));
        self.send(hello).await;
        self.wait(|message| message["type"] == "state").await?;
        Ok(self)
    }

    pub fn key(&self) -> String {
        cookie_in(self.set_cookie.as_ref().unwrap())
    }

    pub fn cookie(&self) -> [String; 1] {
        cookie(&self.key())
    }

    /// Turns to the first run of a puzzle.
    pub fn on(&mut self, rows: &str, origin: &str) -> &mut Self {
        let rows: Vec<_> = rows.split(' ').collect();
        let id = Puzzle::from_rows(&rows).unwrap().id();
        self.subject = json!({"puzzle": id, "run": "first", "layout": {"rows": rows, "origin": {"kind": origin}}});
        self
    }

    /// The latest message of a type.
    pub fn last(&self, kind: &str) -> &Value {
        self.heard
            .iter()
            .rfind(|message| message["type"] == kind)
            .unwrap()
    }

    pub async fn send(&mut self, message: Value) {
        self.send_raw(message.to_string().into()).await;
    }

    /// If the server has closed the socket, the next wait says how.
    pub async fn send_raw(&mut self, message: Message) {
        let _ = self.socket.send(message).await;
    }

    /// The first unread message that is `wanted`. Earlier ones of its type count as read.
    pub async fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Result<Value, Ended> {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            if let Some(index) = self.unread.iter().position(&wanted) {
                let mut later = self.unread.split_off(index);
                let message = later.remove(0);
                self.unread
                    .retain(|earlier| earlier["type"] != message["type"]);
                self.unread.append(&mut later);
                return Ok(message);
            }
            let next = tokio::time::timeout_at(deadline, self.socket.next()).await;
            match next.unwrap_or_else(|_| panic!("it never came; unread: {}", json!(self.unread))) {
                Some(Ok(Message::Text(text))) => {
                    self.heard.push(serde_json::from_str(&text).unwrap());
                    self.unread.extend(self.heard.last().cloned());
                }
                Some(Ok(Message::Close(Some(close)))) => {
                    check(
                        self.heard.last().unwrap(),
                        json!({"type": "error", "code": close.reason.as_str()}),
                    );
                    return Err(format!("{} {}", close.code, close.reason));
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Err("hung up".into()),
            }
        }
    }

    pub async fn gets(&mut self, pattern: Value) -> Value {
        self.wait(|message| fits(message, &pattern)).await.unwrap()
    }

    pub async fn sees(&mut self, board: &str) -> Value {
        self.gets(json!({"type": "state", "board": {"marks": marks(board)}}))
            .await
    }

    pub async fn ends(&mut self) -> Ended {
        self.wait(|_| false).await.unwrap_err()
    }

    /// A message of the tab's next commands.
    pub fn commands(&mut self, actions: impl IntoIterator<Item = Value>) -> Value {
        let commands = Value::from_iter(actions.into_iter().map(|action| {
            self.seq += 1;
            let mut command = self.subject.clone();
            (command["seq"], command["action"]) = (self.seq.into(), action);
            command
        }));
        json!({"type": "commands", "tab": self.tab, "commands": commands})
    }

    /// The frame that acknowledges the tab's last command, or an error.
    pub async fn acked(&mut self) -> Result<Value, Ended> {
        let seq = self.seq;
        self.wait(|message| message["acks"][0]["seq"] == seq || message["type"] == "error")
            .await
    }

    pub async fn act_all(&mut self, actions: impl IntoIterator<Item = Value>) -> Value {
        let message = self.commands(actions);
        self.send(message).await;
        self.acked().await.unwrap()
    }

    pub async fn act(&mut self, action: Value) -> Value {
        self.act_all([action]).await
    }

    /// The answer to a request, or its error.
    pub async fn ask(&mut self, request: Value) -> Value {
        self.send(json!({"type": "request", "id": 1, "request": request}))
            .await;
        let reply = self.gets(json!({"id": 1})).await;
        reply.get("answer").cloned().unwrap_or(reply)
    }

    /// The key of a `share`, `invite` or `pair` link.
    pub async fn make_link(&mut self, kind: &str) -> Value {
        self.ask(plain(kind)).await["key"].take()
    }
}

/// Edits that cross the corner and clear it again.
pub fn dithering(edits: usize) -> impl Iterator<Item = Value> {
    [edit(EMPTY, CORNER), edit(CORNER, EMPTY)]
        .into_iter()
        .cycle()
        .take(edits)
}

/// How a socket was turned away.
pub fn turned_away(socket: Result<Client, Ended>) -> Ended {
    socket.err().unwrap_or_else(|| "let in".into())
}
