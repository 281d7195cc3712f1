//! A real redis-server in a temporary folder, stopped when it is dropped.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use crate::support::{until, until_true};

pub const PASSWORD: &str = "hunter2";

pub struct RedisProcess {
    pub port: u16,
    dir: TempDir,
    flags: &'static [&'static str],
    child: Child,
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

impl RedisProcess {
    pub async fn start(config: &str) -> Self {
        Self::start_with(|| config.into()).await
    }

    /// `config` is called again if a port that it chose has been taken meanwhile.
    pub async fn start_with(config: impl Fn() -> String) -> Self {
        Self::launch(&[], || {
            format!(
                "save \"\"\nmasterauth {PASSWORD}\nrepl-diskless-sync-delay 0\n{}",
                config()
            )
        })
        .await
    }

    pub async fn sentinel(config: &str) -> Self {
        Self::launch(&["--sentinel"], || config.into()).await
    }

    async fn launch(flags: &'static [&'static str], config: impl Fn() -> String) -> Self {
        let mut log = String::new();
        for _ in 0..5 {
            let (dir, port) = (tempfile::tempdir().unwrap(), free_port());
            let config = format!(
                "bind 127.0.0.1\nport {port}\nlogfile log\nrequirepass {PASSWORD}\n{}",
                config()
            );
            std::fs::write(dir.path().join("redis.conf"), config).unwrap();
            let child = spawn(&dir, flags);
            let mut redis = Self {
                port,
                dir,
                flags,
                child,
            };
            if redis.comes_up().await {
                return redis;
            }
            log = std::fs::read_to_string(redis.dir.path().join("log")).unwrap_or_default();
        }
        panic!("redis-server did not start:\n{log}");
    }

    async fn comes_up(&mut self) -> bool {
        until("Redis starts", async || {
            if self.child.try_wait().unwrap().is_some() {
                return Some(false);
            }
            let info = self.try_run::<String>("INFO").ok()?;
            let ours = info.contains(&format!("process_id:{}\r", self.child.id()));
            (ours && !info.contains("\nloading:1")).then_some(true)
        })
        .await
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        format!("redis://:{PASSWORD}@{}", self.address())
    }

    pub fn run<T: FromRedisValue>(&self, command: &str) -> T {
        self.try_run(command)
            .unwrap_or_else(|error| panic!("{command}: {error}"))
    }

    pub fn try_run<T: FromRedisValue>(&self, command: &str) -> RedisResult<T> {
        let mut connection = redis::Client::open(self.url())?.get_connection()?;
        redis::Cmd::new()
            .arg(command.split(' ').collect::<Vec<_>>())
            .query(&mut connection)
    }

    pub async fn until_it_says(&self, command: &str, text: &str) {
        until_true(&format!("{command} has {text}"), async || {
            self.try_run::<String>(command)
                .is_ok_and(|reply| reply.contains(text))
        })
        .await;
    }

    /// How often a command has been run, by scripts too.
    pub fn calls(&self, command: &str) -> u64 {
        let stats: String = self.run("INFO commandstats");
        let rest = stats.split_once(&format!("cmdstat_{command}:calls="));
        rest.map_or(0, |(_, rest)| {
            rest.split(',').next().unwrap().parse().unwrap()
        })
    }

    pub fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &command])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub async fn start_again(&mut self) {
        assert!(TcpStream::connect(self.address()).is_err(), "still running");
        until_true("the port is free again", async || {
            self.child = spawn(&self.dir, self.flags);
            self.comes_up().await
        })
        .await;
    }
}

impl Drop for RedisProcess {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(dir: &TempDir, flags: &[&str]) -> Child {
    Command::new("redis-server")
        .arg(dir.path().join("redis.conf"))
        .args(flags)
        .current_dir(dir)
        .stdin(Stdio::null())
        .spawn()
        .expect("redis-server is not installed")
}
