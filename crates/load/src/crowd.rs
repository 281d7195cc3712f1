//! The saves and sockets of one run, and the pacing of their edits.

use std::cell::Cell;
use std::time::{Duration, Instant};
use std::{iter, mem};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use futures_util::stream::FuturesUnordered;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::sleep;

use crate::pacer::{percentile, take_turns};
use crate::servers::{Bench, Site};
use crate::socket::{Address, Credential, PATIENCE, Socket, on_run};
use crate::viewer::{Order, SharedCounts, Tally, Viewer};

/// How many sockets join at a time, except where the rush is what is measured.
const JOINING: usize = 64;
/// How many ask for their history at a time: fewer than a node lets wait.
const LOOKING_BACK: usize = 32;

pub struct Crowd {
    puzzle: String,
    counts: SharedCounts,
    saves: Vec<Save>,
    viewers: Vec<Viewer>,
}

struct Save {
    orders: UnboundedSender<Order>,
    cookie: Credential,
    watch_key: Option<Credential>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Another tab of the player's own.
    Tab,
    Spectator,
    /// A spectator who cheers or points once a second, while the crowd is reacting.
    Participant,
}

/// A schedule of edits, which the saves take turns to make.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Turns a second, over all the saves.
    pub rate: f64,
    /// The edits in a turn. Each is its own message, and they leave together.
    pub burst: u32,
}

impl Pace {
    pub fn steady(rate: f64) -> Self {
        Self { rate, burst: 1 }
    }
}

/// What a stretch of play delivered, and what it cost the nodes and Redis.
pub struct Sample {
    pub tally: Tally,
    pub cpu: Duration,
    redis_cpu: Duration,
}

impl Crowd {
    pub fn new(bench: &Bench) -> Self {
        Self {
            puzzle: bench.puzzle.id(),
            counts: SharedCounts::default(),
            saves: Vec::new(),
            viewers: Vec::new(),
        }
    }

    /// Adds new saves, each with its player and, for spectators to come, a watch link.
    pub async fn add_saves(&mut self, node: Address, count: usize, audience: Role) -> Result<()> {
        let joining = stream::repeat_with(|| Socket::join(node, &Credential::None));
        let sockets = joining
            .take(count)
            .buffer_unordered(JOINING)
            .try_collect()
            .await?;
        self.seat(sockets, audience).await
    }

    /// Makes each socket the player of a save, with one edit stored.
    pub async fn seat(&mut self, sockets: Vec<Socket>, audience: Role) -> Result<()> {
        let select = &on_run(&self.puzzle, "first", r#"{"type":"select"}"#);
        let prepare = async |mut socket: Socket| {
            socket.command(select).await?;
            socket.acknowledged().await?;
            let mut watch_key = None;
            if audience == Role::Spectator {
                let link = socket.request("share").await?;
                let key = link["key"].as_str().context("a watch link has no key")?;
                watch_key = Some(Credential::WatchKey(key.to_owned()));
            }
            anyhow::Ok((socket, watch_key))
        };
        let mut prepared = stream::iter(sockets).map(prepare).buffer_unordered(JOINING);
        let mut edits = self.counts.lock().tally.edits;
        while let Some((socket, watch_key)) = prepared.try_next().await? {
            self.counts.lock().due.push(Vec::new());
            self.counts.lock().sockets.push(0);
            let cookie = socket.cookie.clone();
            let (viewer, orders) =
                Viewer::play(socket, &self.counts, self.saves.len(), self.puzzle.clone())?;
            orders.send((1, Instant::now()))?;
            edits += 1;
            self.viewers.push(viewer);
            self.saves.push(Save {
                orders,
                cookie,
                watch_key,
            });
        }
        self.settle(edits).await
    }

    /// Gives each save more sockets until it has `count` beside its player's.
    pub async fn fill(&mut self, node: Address, count: usize, role: Role) -> Result<()> {
        let present = self.counts.lock().sockets.clone();
        let missing =
            |(save, &present): (usize, &u64)| (present as usize..=count).map(move |_| save);
        let join = async |index: usize| {
            let save = &self.saves[index];
            let credential = match role {
                Role::Tab => &save.cookie,
                Role::Spectator | Role::Participant => {
                    save.watch_key.as_ref().context("the save is not shared")?
                }
            };
            let reacts_to = (role == Role::Participant).then(|| self.puzzle.clone());
            Viewer::watch(
                Socket::join(node, credential).await?,
                &self.counts,
                index,
                reacts_to,
            )
        };
        let joining = stream::iter(present.iter().enumerate().flat_map(missing)).map(join);
        let viewers: Vec<_> = joining.buffer_unordered(JOINING).try_collect().await?;
        self.viewers.extend(viewers);
        Ok(())
    }

    /// Drops every socket.
    pub fn leave(&mut self) {
        self.viewers.clear();
        self.counts.lock().sockets.fill(0);
    }

    /// Every save's player joins in one rush, in a new tab, and looks at their history.
    pub async fn come_back(&mut self, node: Address) -> Result<()> {
        let joining = self
            .saves
            .iter()
            .map(|save| Socket::join(node, &save.cookie));
        let mut sockets = try_join_all(joining).await?;
        stream::iter(&mut sockets)
            .map(Ok)
            .try_for_each_concurrent(LOOKING_BACK, async |socket| {
                socket.request("history").await.map(drop)
            })
            .await?;
        for (index, socket) in sockets.into_iter().enumerate() {
            let (viewer, orders) = Viewer::play(socket, &self.counts, index, self.puzzle.clone())?;
            self.viewers.push(viewer);
            self.saves[index].orders = orders;
        }
        Ok(())
    }

    /// Drops every socket, then has `count` tabs of each save join in one rush. None of them edits.
    /// One that is turned away tries again, as a page does, and the number of such tries is given.
    pub async fn rush_back(&mut self, node: Address, count: usize) -> Result<u32> {
        self.leave();
        let (started, retries) = (Instant::now(), Cell::new(0));
        let join = async |index: usize| loop {
            match Socket::join(node, &self.saves[index].cookie).await {
                Ok(socket) => return Viewer::watch(socket, &self.counts, index, None),
                Err(error) if started.elapsed() > PATIENCE => return Err(error),
                Err(_) => retries.set(retries.get() + 1),
            }
            sleep(Duration::from_millis(index as u64 % 1000)).await;
        };
        let tabs = (0..self.saves.len()).flat_map(|index| iter::repeat_n(index, count));
        let joining: FuturesUnordered<_> = tabs.map(join).collect();
        self.viewers = joining.try_collect().await?;
        Ok(retries.get())
    }

    /// Plays for a time, then waits until every edit is acknowledged and shown everywhere.
    pub async fn play(&mut self, site: &Site<'_>, pace: Pace, time: Duration) -> Result<Sample> {
        let players: Vec<_> = self.saves.iter().map(|save| save.orders.clone()).collect();
        self.counts.lock().tally = Tally::default();
        let (before, redis_before) = (site.cpu()?, site.redis_cpu()?);

        // A player that has stopped has left its reason in the counts.
        let order =
            move |turn: usize, due| Ok(players[turn % players.len()].send((pace.burst, due))?);
        let turns = take_turns(pace.rate, time, order).await;
        self.check()?;
        self.settle(turns? * u64::from(pace.burst)).await?;
        let cpu = site.cpu()? - before;
        Ok(Sample {
            tally: mem::take(&mut self.counts.lock().tally),
            cpu,
            redis_cpu: site.redis_cpu()? - redis_before,
        })
    }

    pub fn set_reacting(&self, reacting: bool) {
        self.counts.lock().reacting = reacting;
    }

    /// Fails if any socket has been closed, or has seen what it should not.
    pub fn check(&self) -> Result<()> {
        self.counts.lock().failure.take().map_or(Ok(()), Err)
    }

    /// Waits until the tally has this many edits, and nothing is owed for them.
    async fn settle(&self, edits: u64) -> Result<()> {
        let started = Instant::now();
        loop {
            self.check()?;
            let (sent, owed) = {
                let counts = self.counts.lock();
                (counts.tally.edits, counts.owed)
            };
            if (sent, owed) == (edits, 0) {
                return Ok(());
            }
            ensure!(
                started.elapsed() < PATIENCE,
                "{sent} of {edits} edits were sent, and {owed} acks or deliveries never came"
            );
            sleep(Duration::from_millis(2)).await;
        }
    }
}

impl Sample {
    pub fn micros_per_edit(&self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.tally.edits as f64
    }

    pub fn micros_per_delivery(&self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.tally.deliveries as f64
    }

    pub fn percent_in_redis(&self) -> f64 {
        self.redis_cpu.div_duration_f64(self.cpu) * 100.0
    }

    pub fn percent_skipped(&self) -> f64 {
        self.tally.skipped as f64 * 100.0 / self.tally.deliveries as f64
    }

    /// The delay that this percentage of deliveries came within, in milliseconds.
    pub fn delay(&mut self, percent: usize) -> f64 {
        percentile(&mut self.tally.delays, percent)
    }
}
