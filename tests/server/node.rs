//! Starts nodes on a store of their own, and speaks HTTP to them.

use std::{
    fs::{self, File},
    io::{Read, Write},
    net::TcpStream,
    path::PathBuf,
    process::{Child, Command, ExitStatus},
    rc::Rc,
};

use meowdoku_store::{Snapshot, Store};
use tempfile::TempDir;

use super::*;
use crate::{redis_process::RedisProcess, support::until};

#[derive(Clone)]
pub enum Storage {
    Disk(Rc<TempDir>),
    Redis(Rc<RedisProcess>),
}

pub struct Node {
    pub address: String,
    pub storage: Storage,
    pub child: Child,
    output: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Storage {
    pub fn disk() -> Self {
        Self::Disk(tempfile::tempdir().unwrap().into())
    }

    pub async fn redis() -> Self {
        Self::Redis(RedisProcess::start("").await.into())
    }

    /// `meowdoku` with these arguments, on this store.
    pub fn command(&self, arguments: &str) -> Command {
        self.launch(Command::new(env!("CARGO_BIN_EXE_meowdoku")), arguments)
    }

    pub fn launch(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split_whitespace()).env_clear();
        match self {
            Self::Disk(folder) => command.env("MEOWDOKU_DATA_DIR", folder.path()),
            Self::Redis(redis) => command.env("MEOWDOKU_REDIS_URL", redis.url()),
        };
        command
    }

    pub async fn node(&self, options: &str) -> Node {
        self.run(self.command(&format!("serve --listen 127.0.0.1:0 {options}")))
            .await
    }

    pub async fn run(&self, mut command: Command) -> Node {
        let output = tempfile::tempdir().unwrap();
        let file = |name| File::create(output.path().join(name)).unwrap();
        let child = command
            .stdout(file("out"))
            .stderr(file("log"))
            .spawn()
            .unwrap();
        let mut node = Node {
            address: String::new(),
            storage: self.clone(),
            child,
            output,
        };
        node.address = until("the node prints its address", async || {
            assert_eq!(node.child.try_wait().unwrap(), None, "{}", node.log());
            node.printed("Meowdoku is at http://")
        })
        .await;
        node
    }

    /// The store, beside any node that is using it.
    pub async fn reader(&self) -> Store {
        match self {
            Self::Disk(folder) => Store::open_embedded_read_only(folder.path()).await.unwrap(),
            Self::Redis(redis) => Store::open_redis(&redis.url()).await.unwrap(),
        }
    }

    /// All that is stored of the save that a key is for.
    pub async fn read(&self, key: &str) -> Option<Snapshot> {
        self.reader()
            .await
            .read_prefixed(key[..32].parse().unwrap(), &[""])
            .await
            .unwrap()
    }

    pub async fn is_empty(&self) -> bool {
        let (store, mut cursor) = (self.reader().await, Some(Default::default()));
        while let Some(next) = cursor {
            let page = store.scan(next).await.unwrap();
            if !page.ids.is_empty() {
                return false;
            }
            cursor = page.next;
        }
        true
    }

    /// The file that holds the whole store.
    pub fn file(&self) -> PathBuf {
        match self {
            Self::Disk(folder) => folder.path().join("meowdoku.redb"),
            Self::Redis(redis) => {
                redis.run::<()>("CONFIG SET rdbcompression no");
                redis.run::<()>("SAVE");
                PathBuf::from(redis.run::<(String, String)>("CONFIG GET dir").1).join("dump.rdb")
            }
        }
    }
}

impl Node {
    pub async fn start(options: &str) -> Self {
        Storage::disk().node(options).await
    }

    /// A second node on the same store, if the store can have one.
    pub async fn twin(&self, options: &str) -> Option<Self> {
        match self.storage {
            Storage::Disk(_) => None,
            Storage::Redis(_) => Some(self.storage.node(options).await),
        }
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.output.path().join("out")).unwrap()).into()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.output.path().join("log")).unwrap()
    }

    /// The host and port that follow `label` in the output.
    pub fn printed(&self, label: &str) -> Option<String> {
        Some(
            self.output()
                .split_once(label)?
                .1
                .split_once('/')?
                .0
                .to_owned(),
        )
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    pub async fn exit(&mut self) -> ExitStatus {
        until("the node stops", async || self.child.try_wait().unwrap()).await
    }

    pub fn get(&self, path: &str, headers: &[String]) -> Reply {
        http(&self.address, &format!("GET {path}"), headers, "")
    }

    pub fn post(&self, path: &str, headers: &[String], body: Value) -> Reply {
        http(
            &self.address,
            &format!("POST {path}"),
            headers,
            &body.to_string(),
        )
    }

    /// Joins with a pairing or recovery key, and gives the new cookie.
    pub fn join(&self, key: &Value) -> String {
        let reply = self.post("api/join", &[], json!({"key": key, "confirm": true}));
        cookie_in(&reply.header("set-cookie").expect(&reply.body))
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        assert!(
            std::thread::panicking() || !self.log().contains("panicked"),
            "{}",
            self.log()
        );
    }
}

/// `request` is a method and a path without its first slash.
pub fn http(address: &str, request: &str, headers: &[String], body: &str) -> Reply {
    let (request, length) = (request.replacen(' ', " /", 1), body.len());
    let headers: String = headers
        .iter()
        .map(|header| format!("{header}\r\n"))
        .collect();
    let head = format!(
        "{request} HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}"
    );
    let reply = exchange(address, &format!("{head}\r\n{body}"));
    let (head, body) = reply.split_once("\r\n\r\n").expect("an HTTP reply");
    Reply {
        status: head[9..12].parse().unwrap(),
        head: head.into(),
        body: body.into(),
    }
}

/// Sends `text`, and reads until the server hangs up.
pub fn exchange(address: &str, text: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    let mut reply = Vec::new();
    if let Err(error) = stream.read_to_end(&mut reply) {
        assert_eq!(
            error.kind(),
            std::io::ErrorKind::ConnectionReset,
            "the server did not hang up"
        );
    }
    String::from_utf8_lossy(&reply).into()
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<String> {
        self.head
            .lines()
            .find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(": ")?.to_owned()))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    /// The status, and the error's code if there is one: `403 bad_key`.
    pub fn verdict(&self) -> String {
        format!(
            "{} {}",
            self.status,
            self.json()["code"].as_str().unwrap_or("")
        )
        .trim()
        .to_owned()
    }
}

pub fn cookie(key: &str) -> [String; 1] {
    [format!("cookie: meowdoku={key}")]
}

pub fn cookie_in(set_cookie: &str) -> String {
    set_cookie.split(['=', ';']).nth(1).unwrap().to_owned()
}
