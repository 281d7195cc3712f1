//! Finding out which servers are the primaries now.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use redis::{Value, cmd, from_redis_value_ref};

use super::connector::{Connector, Purpose, field};
use super::url::{Address, Mode, RedisUrl};
use crate::StoreError;
use crate::error::Result;

pub(super) const SLOTS: u16 = 16_384;

/// A frozen server may hold up the search for no longer than this.
const ANSWER_WITHIN: Duration = Duration::from_secs(2);

/// Each range of slots, in order, as its last slot and its primary. Without Cluster there is one.
pub(super) type Ranges = Vec<(u16, Address)>;

pub(super) struct Discovery {
    url: Arc<RedisUrl>,
    /// Whom to ask, with the one that answered last in front.
    sources: Vec<Connector>,
}

impl Discovery {
    pub fn new(url: &Arc<RedisUrl>) -> Self {
        let connector = |seed: &Address| Connector::new(seed.clone(), url, Purpose::Discovery);
        Self {
            url: Arc::clone(url),
            sources: url.seeds.iter().map(connector).collect(),
        }
    }

    pub async fn ranges(&mut self) -> Result<Ranges> {
        let primary = match &self.url.mode {
            Mode::Single => self.url.seeds[0].clone(),
            Mode::Sentinel { name, .. } => self.ask_sentinels(name).await?,
            Mode::Cluster => return self.ask_cluster().await,
        };
        Ok(vec![(SLOTS - 1, primary)])
    }

    /// Asks them all, since one that was cut off from a failover still names the old primary.
    async fn ask_sentinels(&self, name: &str) -> Result<Address> {
        let asked = self
            .sources
            .iter()
            .map(|connector| promptly(connector, ask_sentinel(connector, name)));
        let answers = join_all(asked).await;
        match answers.iter().flatten().max() {
            Some((_, primary)) => Ok(primary.clone()),
            None => Err(all_failed(answers.into_iter().filter_map(Result::err))),
        }
    }

    async fn ask_cluster(&mut self) -> Result<Ranges> {
        let mut errors = Vec::new();
        for _ in 0..self.sources.len() {
            let connector = &self.sources[0];
            match promptly(connector, ask_member(connector)).await {
                Ok((ranges, members)) => {
                    self.remember(members);
                    return Ok(ranges);
                }
                Err(error) => errors.push(error),
            }
            self.sources.rotate_left(1);
        }
        Err(all_failed(errors))
    }

    /// Keeps every member as a source, so that the cluster is found after the seeds have left it.
    fn remember(&mut self, members: Vec<Address>) {
        let seeds = &self.url.seeds;
        self.sources.retain(|connector| {
            seeds.contains(&connector.address) || members.contains(&connector.address)
        });
        for member in members {
            if !self
                .sources
                .iter()
                .any(|connector| connector.address == member)
            {
                self.sources
                    .push(Connector::new(member, &self.url, Purpose::Discovery));
            }
        }
    }
}

fn all_failed(errors: impl IntoIterator<Item = StoreError>) -> StoreError {
    let reasons: Vec<_> = errors.into_iter().map(|error| error.to_string()).collect();
    StoreError::Unavailable(reasons.join("; "))
}

async fn promptly<T>(
    connector: &Connector,
    question: impl Future<Output = Result<T>>,
) -> Result<T> {
    tokio::time::timeout(ANSWER_WITHIN, question)
        .await
        .unwrap_or_else(|_| {
            connector
                .current()
                .inspect(|connection| connection.status.close());
            Err(StoreError::Unavailable(format!(
                "cannot reach Redis at {}: timed out",
                connector.address
            )))
        })
}

/// The primary according to one sentinel, after the number of the failover that made it so.
async fn ask_sentinel(connector: &Connector, name: &str) -> Result<(u64, Address)> {
    let question = |what| cmd("SENTINEL").arg(what).arg(name).take();
    let state: Value = connector.ask(&question("MASTER")).await?;
    // While a failover is being finished, only this reply has the new address.
    let (host, port) = connector.ask(&question("GET-MASTER-ADDR-BY-NAME")).await?;
    let epoch = field(&state, "config-epoch").parse().unwrap_or(0);
    Ok((epoch, Address { host, port }))
}

/// The ranges according to one server of a cluster, and all the servers that it names.
async fn ask_member(connector: &Connector) -> Result<(Ranges, Vec<Address>)> {
    let down = || cluster_down(connector);
    check_cluster_is_up(connector).await?;
    let rows: Vec<Vec<Value>> = connector.ask(cmd("CLUSTER").arg("SLOTS")).await?;
    let (mut ranges, mut members) = (Ranges::new(), Vec::new());
    for row in &rows {
        let [_first, last, servers @ ..] = &row[..] else {
            return Err(down());
        };
        let servers: Vec<_> = servers
            .iter()
            .filter_map(|server| member(server, &connector.address))
            .collect();
        let last = from_redis_value_ref(last).map_err(|_| down())?;
        ranges.push((last, servers.first().ok_or_else(down)?.clone()));
        members.extend(servers);
    }
    ranges.sort_unstable();
    if ranges.is_empty() {
        Err(down())
    } else {
        Ok((ranges, members))
    }
}

pub(super) async fn check_cluster_is_up(connector: &Connector) -> Result<()> {
    let info: String = connector.ask(cmd("CLUSTER").arg("INFO")).await?;
    match info_fields(&info).get("cluster_state") {
        Some(&"ok") => Ok(()),
        _ => Err(cluster_down(connector)),
    }
}

fn cluster_down(connector: &Connector) -> StoreError {
    StoreError::Unavailable(format!(
        "Redis at {} says that its cluster is down",
        connector.address
    ))
}

fn member(server: &Value, asked: &Address) -> Option<Address> {
    let [host, port, ..] = server.as_sequence()? else {
        return None;
    };
    let host: Option<String> = from_redis_value_ref(host).ok()?;
    Some(asked.beside(&host.unwrap_or_default(), from_redis_value_ref(port).ok()?))
}

impl Address {
    /// An address that the server at this one has given. No host means its own.
    pub fn beside(&self, host: &str, port: u16) -> Self {
        let host = if host.is_empty() { &self.host } else { host };
        Self {
            host: host.into(),
            port,
        }
    }
}

/// The `name:value` lines of a reply to INFO.
pub(super) fn info_fields(info: &str) -> HashMap<&str, &str> {
    info.lines()
        .filter_map(|line| line.split_once(':'))
        .collect()
}
