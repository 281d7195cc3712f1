//! A group's room: the one task that keeps a group's followers on this node current. It changes nothing.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::{Arc, Weak},
    time::Duration,
};

use jiff::civil::Date;
use meowdoku_group::{Group, Onlooker, Present, document_of};
use meowdoku_save::{
    describe, say,
    wire::{Origin, Problem, PuzzleId, PuzzleInfo},
};
use meowdoku_store::{DocumentId, Signal, Subscription};
use tokio::{sync::mpsc, time::Instant};

use super::{Follower, OpenGroup, boards::Boards, frames::Followers, here::Here};
use crate::{
    problems::{limit_reached, store_failed},
    publisher::Publisher,
    system::lock,
};

const INBOX: usize = 256;
/// Boards are shown at most this often. What is stored in the group is shown at once.
const BOARDS_PERIOD: Duration = Duration::from_millis(250);
/// How often revisions are compared with the store's, and the longest time between rounds.
const CHECK_PERIOD: Duration = Duration::from_secs(2);

pub(super) enum Event {
    Enter(Weak<Follower>),
    Leave,
    Signal(Box<(DocumentId, Signal)>),
}

/// A follower's place in a group's room. The room lives for as long as anyone has one.
pub(crate) struct GroupPlace {
    follower: Option<Arc<Follower>>,
    room: mpsc::Sender<Event>,
}

struct Room {
    open: Arc<OpenGroup>,
    document: DocumentId,
    inbox: mpsc::WeakSender<Event>,
    subscription: Option<Subscription>,
    /// The cached group may be behind the store.
    stale: bool,
    followers: Followers,
    boards: Boards,
    here: Here,
    publisher: Publisher,
    /// Describing a puzzle chooses its colours, which is too slow for every frame.
    puzzles: HashMap<PuzzleId, PuzzleInfo>,
    /// The results that have been fetched since the group was last read.
    fetched: HashSet<(DocumentId, PuzzleId)>,
    shown: Instant,
    next_show: Instant,
    next_check: Instant,
}

impl OpenGroup {
    /// Finds a place in the group's room, which is opened if need be.
    pub async fn enter(self: Arc<Self>, follower: Follower) -> GroupPlace {
        let room = {
            let mut known = lock(&self.room);
            let running = known.as_ref().and_then(mpsc::WeakSender::upgrade);
            running.filter(|room| !room.is_closed()).unwrap_or_else(|| {
                let (room, events) = mpsc::channel(INBOX);
                *known = Some(room.downgrade());
                tokio::spawn(Room::new(Arc::clone(&self), room.downgrade()).run(events));
                room
            })
        };
        let follower = Arc::new(follower);
        // A room stops listening only by a panic.
        let _ = room.send(Event::Enter(Arc::downgrade(&follower))).await;
        GroupPlace {
            follower: Some(follower),
            room,
        }
    }
}

/// If the room is too far behind to hear of it, its next round finds the follower gone.
impl Drop for GroupPlace {
    fn drop(&mut self) {
        self.follower = None;
        let _ = self.room.try_send(Event::Leave);
    }
}

impl Room {
    fn new(open: Arc<OpenGroup>, inbox: mpsc::WeakSender<Event>) -> Box<Self> {
        let now = Instant::now();
        Box::new(Self {
            document: DocumentId(document_of(open.id)),
            open,
            inbox,
            subscription: None,
            stale: true,
            followers: Followers::default(),
            boards: Boards::default(),
            here: Here::new(),
            publisher: Publisher::default(),
            puzzles: HashMap::new(),
            fetched: HashSet::new(),
            shown: now,
            next_show: now + CHECK_PERIOD,
            next_check: now + CHECK_PERIOD,
        })
    }

    async fn run(mut self: Box<Self>, mut events: mpsc::Receiver<Event>) {
        let mut waiting = Vec::new();
        loop {
            let heard =
                tokio::time::timeout_at(self.next_show, events.recv_many(&mut waiting, INBOX));
            if heard.await == Ok(0) {
                break;
            }
            for event in waiting.drain(..) {
                self.hear(event).await;
            }
            if Instant::now() >= self.next_show
                && let Err(problem) = Box::pin(self.round()).await
            {
                self.followers.show_trouble(self.open.id, &problem);
                (self.stale, self.next_show) = (true, Instant::now() + CHECK_PERIOD);
            }
        }
        self.here.update(BTreeSet::new());
        self.publish_here();
    }

    /// Brings the next round forward if the event may change what someone sees.
    async fn hear(&mut self, event: Event) {
        let pause = match event {
            Event::Enter(follower) => self.admit(follower),
            Event::Leave => Some(BOARDS_PERIOD),
            Event::Signal(signal) => match *signal {
                (from, signal) if from != self.document => {
                    let cats_changed = self.boards.hear(from, signal);
                    (cats_changed || self.followers.see_marks()).then_some(BOARDS_PERIOD)
                }
                (_, Signal::Message(report)) => self.here.hear(&report).then_some(Duration::ZERO),
                (_, Signal::Changed(change)) => {
                    self.stale |= !self.open.cached.lock().await.hear(&change);
                    Some(Duration::ZERO)
                }
                (_, Signal::Resync) => {
                    self.stale = true;
                    Some(Duration::ZERO)
                }
            },
        };
        if let Some(pause) = pause {
            self.next_show = self.next_show.min(self.shown + pause);
        }
    }

    /// Gives the pause before the newcomer is shown the group. Watchers, who come in crowds, wait for the next boards.
    fn admit(&mut self, newcomer: Weak<Follower>) -> Option<Duration> {
        let follower = newcomer.upgrade()?;
        let is_member = matches!(follower.onlooker, Onlooker::Member(..));
        if !is_member
            && self.followers.len() >= self.open.groups.app.limits.max_spectators.get() as usize
        {
            let why = say!(
                "error.many-spectators",
                "This game has as many spectators as it can take."
            );
            follower.writer.close(limit_reached("max-spectators", why));
            return None;
        }
        // They may have just joined through another node.
        self.stale |= is_member;
        self.followers.add(newcomer);
        Some(if is_member {
            Duration::ZERO
        } else {
            BOARDS_PERIOD
        })
    }

    async fn round(&mut self) -> Result<(), Problem> {
        let app = Arc::clone(&self.open.groups.app);
        let group = self.catch_up().await?;
        let (members, dates) = self.followers.members_and_dates();
        self.boards
            .want(&app, group.wanted(&dates, app.store.now()));
        let inbox = &self.inbox;
        self.boards
            .catch_up(&app, |save| listener(inbox, save))
            .await;
        if Instant::now() >= self.next_check {
            self.next_check = Instant::now() + CHECK_PERIOD;
            self.check_revisions().await;
            self.fetch_lost_results(&group, &dates);
        }

        let now = app.store.now();
        let here = self.here.update(members);
        lock(&self.open.here).clone_from(&here);
        let present = Present {
            now,
            boards: self.boards.current(),
            puzzles: self.describe_puzzles(&group, &dates, now),
            here,
        };
        self.followers.show(&group, &present).await;

        (self.puzzles, self.shown) = (present.puzzles, Instant::now());
        let deadline = group
            .next_deadline(now)
            .map(|at| self.shown + Duration::from_millis(at.saturating_sub(app.store.now())));
        self.next_show = deadline.map_or(self.next_check, |at| at.min(self.next_check));
        if group.has_race(now) {
            self.publish_here();
        }
        Ok(())
    }

    /// Subscribes before it reads, so that no change can fall between the two.
    async fn catch_up(&mut self) -> Result<Group, Problem> {
        let app = &self.open.groups.app;
        if self.subscription.is_none() {
            let subscribed = app
                .store
                .subscribe(self.document, listener(&self.inbox, self.document));
            self.subscription = Some(subscribed.await.map_err(store_failed)?);
        }
        if std::mem::take(&mut self.stale) {
            self.fetched.clear();
            return self.open.read().await;
        }
        Ok(self.open.cached.lock().await.group.clone())
    }

    async fn check_revisions(&mut self) {
        let groups = &self.open.groups;
        let mut known = self.boards.quiet();
        known.push((self.document, self.open.cached.lock().await.revision));
        for (id, revision) in known {
            groups
                .revisions
                .compare(&groups.app.store, id, revision, listener(&self.inbox, id));
            // The node that stored this member's result may have died with it.
            if self.boards.has_notes(id) {
                groups.deliver_soon(id);
            }
        }
    }

    /// A failover of the group's shard can undo a result after its note has left the save.
    fn fetch_lost_results(&mut self, group: &Group, dates: &BTreeSet<Date>) {
        let groups = &self.open.groups;
        for wanted in group.wanted(dates, groups.app.store.now()) {
            let (save, puzzle) = (DocumentId(wanted.save), wanted.puzzle);
            if wanted.awaited
                && self.boards.has_told(save, puzzle)
                && self.fetched.insert((save, puzzle))
            {
                tokio::spawn(Arc::clone(&self.open).fetch_result(save, puzzle));
            }
        }
    }

    fn describe_puzzles(
        &mut self,
        group: &Group,
        dates: &BTreeSet<Date>,
        now: u64,
    ) -> HashMap<PuzzleId, PuzzleInfo> {
        let (dailies, mut described) = (self.open.groups.app.catalog.dailies(), HashMap::new());
        if let Some(layout) = group.race_puzzle(now) {
            described.insert(
                layout.id(),
                self.puzzles
                    .remove(&layout.id())
                    .unwrap_or_else(|| layout.info()),
            );
        }
        for &date in dates {
            let origin = Origin::Daily { date };
            let known = self
                .puzzles
                .extract_if(|_, it| it.origin == origin)
                .next()
                .map(|(_, info)| info);
            let info = known
                .or_else(|| Some(describe(&dailies.on(date)?, dailies.grade_on(date), origin)));
            described.extend(info.map(|info| (info.id, info)));
        }
        described
    }

    fn publish_here(&mut self) {
        if let (Some(subscription), Some(report)) = (&self.subscription, self.here.due()) {
            let store = &self.open.groups.app.store;
            self.publisher
                .publish(store, self.document, subscription.id(), report);
        }
    }
}

/// Passes on a document's signals unless the room is far behind. What is lost so, the check of revisions makes good.
fn listener(
    inbox: &mpsc::WeakSender<Event>,
    document: DocumentId,
) -> impl Fn(Signal) + Send + Sync + use<> {
    let inbox = inbox.clone();
    move |signal| {
        if let Some(inbox) = inbox.upgrade() {
            let _ = inbox.try_send(Event::Signal(Box::new((document, signal))));
        }
    }
}
