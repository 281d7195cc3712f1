//! The races of one run: their racers and watchers, their moves and their wins.

mod start;
mod task;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::sleep;

use self::task::{Follower, Order};
use crate::pacer::take_turns;
use crate::servers::Site;
use crate::socket::{Credential, PATIENCE, Socket};

pub const RACERS: usize = 8;
/// How many groups are set up at a time: fewer than the generator jobs that a node lets wait.
const AT_ONCE: usize = 32;
/// A watcher waits for the next live boards, so many join together.
const WATCHERS_AT_ONCE: usize = 500;

pub struct Races {
    /// Each race's first racer, then each race's second, and so on.
    racers: Arc<[UnboundedSender<Order>]>,
    count: usize,
    /// The sockets that follow each race.
    followers: usize,
    /// How many of the racers have won.
    won: usize,
    seen: SharedSeen,
    _tasks: JoinSet<()>,
}

#[derive(Default)]
struct Seen {
    /// Acks, and places in the races' tables, that some socket still waits for.
    owed: usize,
    /// For each race, when each win was due, and how long it took to reach the last table so far.
    wins: Vec<Vec<(Instant, Duration)>>,
    live_frames: u64,
    failure: Option<anyhow::Error>,
}

#[derive(Clone, Default)]
struct SharedSeen(Arc<Mutex<Seen>>);

impl SharedSeen {
    fn lock(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().expect("no task panics with it")
    }
}

/// What a stretch of racing cost the nodes and Redis.
pub struct Sample {
    pub micros_per_move: f64,
    pub cores: f64,
    pub live_frames_a_second: f64,
    /// From each winning move to the last table that showed it.
    pub delays: Vec<Duration>,
}

impl Races {
    /// Starts races whose racers and watchers alternate between two nodes, and waits for zero.
    pub async fn start(site: &Site<'_>, count: usize, watchers: usize) -> Result<Self> {
        let nodes = [site.address(0), site.address(1)];
        let calling = stream::iter(0..count).map(|_| start::call(nodes));
        let called: Vec<_> = calling.buffer_unordered(AT_ONCE).try_collect().await?;
        let (seen, mut tasks, mut racers) = (SharedSeen::default(), JoinSet::new(), Vec::new());
        seen.lock().wins.resize(count, Vec::new());
        let opening = called.into_iter().map(start::Called::open);
        for (race, started) in try_join_all(opening).await?.into_iter().enumerate() {
            let key = Credential::RacesKey(started.watch_key);
            let joining =
                stream::iter(0..watchers).map(|index| Socket::join(nodes[index % 2], &key));
            let joined: Vec<_> = joining
                .buffer_unordered(WATCHERS_AT_ONCE)
                .try_collect()
                .await?;
            for socket in joined {
                tasks.spawn(Follower::new(socket, &seen, race).watch());
            }
            for (index, socket) in started.sockets.into_iter().enumerate() {
                let (orders, inbox) = unbounded_channel();
                tasks.spawn(Follower::new(socket, &seen, race).race(started.board.clone(), inbox));
                racers.push((index, orders));
            }
        }
        racers.sort_by_key(|&(index, _)| index);
        Ok(Self {
            racers: racers.into_iter().map(|(_, orders)| orders).collect(),
            count,
            followers: RACERS + watchers,
            won: 0,
            seen,
            _tasks: tasks,
        })
    }

    /// Has the racers take turns to move, `rate` times a second in all, while `wins` more of them win
    /// at even intervals. A winner's later turns pass. Then waits until every socket is current.
    pub async fn play(
        &mut self,
        site: &Site<'_>,
        rate: f64,
        time: Duration,
        wins: usize,
    ) -> Result<Sample> {
        let (racers, seen) = (Arc::clone(&self.racers), self.seen.clone());
        let (count, followers, earlier) = (self.count, self.followers, self.won);
        let (mut won, all_turns) = (earlier, (rate * time.as_secs_f64()).ceil() as usize);
        let order = move |turn: usize, due| {
            let mut seen = seen.lock();
            if won < earlier + wins * (turn + 1) / all_turns {
                seen.wins[won % count].push((due, Duration::ZERO));
                seen.owed += 1 + followers;
                racers[won].send(Order::Win)?;
                won += 1;
            } else if turn % racers.len() >= won {
                seen.owed += 1;
                racers[turn % racers.len()].send(Order::Move)?;
            }
            Ok(())
        };
        ensure!(wins <= all_turns, "there is no time for {wins} wins");
        self.seen.lock().live_frames = 0;
        let (started, before) = (Instant::now(), site.cpu()?);
        let turns = take_turns(rate, time, order).await;
        self.settle().await?;
        let (cpu, elapsed) = (site.cpu()? - before, started.elapsed());
        self.won += wins;
        let seen = self.seen.lock();
        let delay = |win: usize| seen.wins[win % count][win / count].1;
        Ok(Sample {
            micros_per_move: cpu.as_secs_f64() * 1e6 / turns? as f64,
            cores: cpu.div_duration_f64(elapsed),
            live_frames_a_second: seen.live_frames as f64 / elapsed.as_secs_f64(),
            delays: (earlier..self.won).map(delay).collect(),
        })
    }

    async fn settle(&self) -> Result<()> {
        let started = Instant::now();
        loop {
            let owed = {
                let mut seen = self.seen.lock();
                seen.failure.take().map_or(Ok(seen.owed), Err)?
            };
            if owed == 0 {
                return Ok(());
            }
            ensure!(
                started.elapsed() < PATIENCE,
                "{owed} acks or places never came"
            );
            sleep(Duration::from_millis(2)).await;
        }
    }
}
