//! A connection to one Redis process, made on first use and again whenever it has broken.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redis::aio::MultiplexedConnection;
use redis::io::tcp::TcpSettings;
use redis::{
    AsyncConnectionConfig, Client, Cmd, ConnectionAddr, FromRedisValue, IntoConnectionInfo,
    Pipeline, ProtocolVersion, PushInfo, PushKind, RedisConnectionInfo, RedisError, RedisResult,
    Value,
};

use super::url::{Address, Mode, RedisUrl};
use crate::error::Result;
use crate::{DocumentId, StoreError};

const CONNECT_WITHIN: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(4);
/// For this long after a failure to connect, callers get the same error at once.
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// How Redis words a command that is switched off, and one that a script may not run.
const FORBIDDEN: [&str; 3] = [
    "unknown command",
    "ACL failure",
    "user executing the script",
];

/// Called, in the order of arrival, with all that Redis sends unasked.
pub(super) type OnPush = Arc<dyn Fn(&Status, PushInfo) + Send + Sync>;

pub(super) enum Purpose {
    /// Asking a sentinel, or any server of a cluster, where the primaries are.
    Discovery,
    Commands,
    Signals(OnPush),
}

pub(super) struct Connector {
    pub address: Address,
    url: Arc<RedisUrl>,
    purpose: Purpose,
    current: Mutex<Option<Connection>>,
    /// Held while connecting; keeps the last failure.
    attempt: tokio::sync::Mutex<Option<(Instant, StoreError)>>,
}

#[derive(Clone)]
pub(super) struct Connection {
    redis: MultiplexedConnection,
    pub status: Arc<Status>,
    pub opened: Instant,
}

#[derive(Default)]
pub(super) struct Status {
    closed: AtomicBool,
    /// The saves whose subscription Redis has confirmed on this connection.
    pub subscribed: Mutex<HashSet<DocumentId>>,
}

impl Connector {
    pub fn new(address: Address, url: &Arc<RedisUrl>, purpose: Purpose) -> Self {
        Self {
            address,
            url: Arc::clone(url),
            purpose,
            current: Mutex::default(),
            attempt: tokio::sync::Mutex::default(),
        }
    }

    /// The connection, if it is open now.
    pub fn current(&self) -> Option<Connection> {
        let mut current = self.current.lock();
        current.take_if(|connection| connection.status.closed.load(Ordering::Relaxed));
        current.clone()
    }

    pub async fn connection(&self) -> Result<Connection> {
        match self.current() {
            Some(connection) => Ok(connection),
            // Boxed, so that every call's future need not have room for a TLS handshake.
            None => Box::pin(self.reconnect()).await,
        }
    }

    pub async fn ask<T: FromRedisValue>(&self, command: &Cmd) -> Result<T> {
        let answer = self.connection().await?.ask(command).await;
        answer.map_err(|error| self.explain(&error))
    }

    async fn reconnect(&self) -> Result<Connection> {
        let mut failure = self.attempt.lock().await;
        if let Some(connection) = self.current() {
            return Ok(connection);
        }
        if let Some((_, error)) = failure
            .as_ref()
            .filter(|(at, _)| at.elapsed() < RETRY_AFTER)
        {
            return Err(error.clone());
        }
        let connection = self.connect().await;
        *failure = (connection.as_ref().err()).map(|error| (Instant::now(), error.clone()));
        *self.current.lock() = connection.as_ref().ok().cloned();
        connection
    }

    async fn connect(&self) -> Result<Connection> {
        let status = Arc::<Status>::default();
        let on_push = match &self.purpose {
            Purpose::Signals(on_push) => Some(Arc::clone(on_push)),
            _ => None,
        };
        let pushed = Arc::clone(&status);
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(CONNECT_WITHIN))
            .set_response_timeout(Some(ANSWER_WITHIN))
            .set_push_sender(move |push: PushInfo| {
                if push.kind == PushKind::Disconnection {
                    pushed.close();
                }
                if let Some(on_push) = &on_push {
                    on_push(&pushed, push);
                }
                Ok::<_, ()>(())
            });
        let greet = async {
            let client = self.client()?;
            let redis = client
                .get_multiplexed_async_connection_with_config(&config)
                .await?;
            let mut connection = Connection {
                redis,
                status,
                opened: Instant::now(),
            };
            let hello = connection.ask(&redis::cmd("HELLO")).await?;
            Ok((connection, hello))
        };
        let (connection, hello) = greet.await.map_err(|error| self.explain(&error))?;
        self.check(&hello)?;
        Ok(connection)
    }

    fn client(&self) -> RedisResult<Client> {
        let url = &self.url;
        let (login, database) = match (&url.mode, &self.purpose) {
            (Mode::Sentinel { login, .. }, Purpose::Discovery) => (login, 0),
            _ => (&url.login, url.database),
        };
        let mut redis = RedisConnectionInfo::default()
            .set_protocol(ProtocolVersion::RESP3)
            .set_db(database.into());
        if let Some(username) = &login.username {
            redis = redis.set_username(username);
        }
        if let Some(password) = &login.password {
            redis = redis.set_password(password);
        }
        let Address { host, port } = self.address.clone();
        let address = match url.tls {
            Some(_) => ConnectionAddr::TcpTls {
                host,
                port,
                insecure: false,
                tls_params: None,
            },
            None => ConnectionAddr::Tcp(host, port),
        };
        let info = (address.into_connection_info()?)
            .set_redis_settings(redis)
            .set_tcp_settings(TcpSettings::default().set_nodelay(true));
        match &url.tls {
            Some(certificates) => Client::build_with_tls(info, certificates.clone()),
            None => Client::open(info),
        }
    }

    /// Refuses a process that is not what the URL says it is.
    pub fn check(&self, hello: &Value) -> Result<()> {
        let address = &self.address;
        let version = field(hello, "version");
        let major = version
            .split('.')
            .next()
            .and_then(|major| major.parse::<u32>().ok());
        let discovering = matches!(self.purpose, Purpose::Discovery);
        let wanted = match self.url.mode {
            Mode::Sentinel { .. } if discovering => "sentinel",
            Mode::Cluster => "cluster",
            _ => "standalone",
        };
        let mode = field(hello, "mode");
        if mode != wanted {
            let scheme = if mode == "standalone" {
                String::new()
            } else {
                format!("+{mode}")
            };
            return Err(StoreError::Setup(format!(
                "Redis at {address} runs in {mode} mode, which needs a redis{scheme}:// URL"
            )));
        }
        if discovering {
            Ok(())
        } else if major.is_some_and(|major| major < 7) {
            Err(StoreError::Setup(format!(
                "Redis at {address} is version {version}; 7.0 or later is needed"
            )))
        } else if field(hello, "role") == "replica" {
            Err(StoreError::Unavailable(format!(
                "Redis at {address} is a replica, not a primary"
            )))
        } else {
            Ok(())
        }
    }

    pub fn explain(&self, error: &RedisError) -> StoreError {
        let address = &self.address;
        let text = error.to_string();
        // A server that does not know HELLO quotes its arguments, and the password is among them.
        let text = text.split(", with args").next().unwrap_or_default();
        let refused = error.kind() == redis::ErrorKind::AuthenticationFailed;
        match error.code() {
            Some("OOM") => {
                StoreError::Full(format!("Redis at {address} has reached its maxmemory"))
            }
            code if refused || matches!(code, Some("NOAUTH" | "WRONGPASS")) => {
                StoreError::Setup(format!(
                    "Redis at {address} refused the login: check the user and password in the URL"
                ))
            }
            code if code == Some("NOPERM")
                || FORBIDDEN.iter().any(|words| text.contains(words)) =>
            {
                StoreError::Setup(format!(
                    "Redis at {address} does not allow what the game needs: {text}"
                ))
            }
            _ if error.is_io_error() => {
                StoreError::Unavailable(format!("cannot reach Redis at {address}: {text}"))
            }
            _ => StoreError::Unavailable(format!("Redis at {address} failed: {text}")),
        }
    }
}

impl Connection {
    pub async fn ask<T: FromRedisValue>(&mut self, command: &Cmd) -> RedisResult<T> {
        let answer = command.query_async(&mut self.redis).await;
        answer.inspect_err(|error| self.note(error))
    }

    /// Sends commands with nothing between them, and returns the reply that follows `skip` others.
    pub async fn ask_several(&mut self, commands: &Pipeline, skip: usize) -> RedisResult<Value> {
        let answers = self.redis.send_packed_commands(commands, skip, 1).await;
        let answer =
            answers.and_then(|mut answers| answers.pop().unwrap_or(Value::Nil).extract_error());
        answer.inspect_err(|error| self.note(error))
    }

    /// Gives up on a connection that is silent, broken, or to a primary that has been demoted.
    fn note(&self, error: &RedisError) {
        if error.is_io_error() || error.is_unrecoverable_error() || error.code() == Some("READONLY")
        {
            self.status.close();
        }
    }
}

impl Status {
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
    }
}

/// The text under `name` in a reply that is a map; empty if there is none.
pub(super) fn field(map: &Value, name: &str) -> String {
    let text = |value| String::from_redis_value_ref(value).unwrap_or_default();
    let mut entries = map.as_map_iter().into_iter().flatten();
    entries
        .find(|(key, _)| text(key) == name)
        .map(|(_, value)| text(value))
        .unwrap_or_default()
}
