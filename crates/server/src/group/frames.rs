//! A group's followers and their frames. A frame is encoded once for all who have the same sight, and sent only if it is new.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, Weak},
};

use jiff::civil::Date;
use meowdoku_group::{Group, Onlooker, Present, Sight};
use meowdoku_save::{
    link_ended,
    wire::{GroupEnd, GroupId, MemberId, Membership, Problem, ServerMessage},
};
use tokio::sync::mpsc;

use crate::connection::{Frame, FrameWriter};

/// About two milliseconds' worth, after which other tasks get a turn.
const FOLLOWERS_PER_TURN: usize = 128;

/// A socket that follows one group.
pub(crate) struct Follower {
    pub writer: Arc<FrameWriter>,
    pub onlooker: Onlooker,
    /// Who they are for the live boards, if they want those.
    pub boards: Option<Onlooker>,
    /// Where a member's socket hears that its membership has ended.
    pub ended: Option<mpsc::UnboundedSender<Membership>>,
}

#[derive(Default)]
pub(super) struct Followers {
    seated: Vec<Seated>,
    views: Frames,
    lives: Frames,
    unavailable: Option<Arc<Frame>>,
}

struct Seated {
    /// It is gone once its socket has given up the place.
    follower: Weak<Follower>,
    /// The latest frames that it was sent.
    view: Option<Arc<Frame>>,
    live: Option<Arc<Frame>>,
}

/// The frames of this round and of the last, by sight.
#[derive(Default)]
struct Frames {
    current: HashMap<Sight, (ServerMessage, Arc<Frame>)>,
    earlier: HashMap<Sight, (ServerMessage, Arc<Frame>)>,
}

impl Followers {
    pub fn add(&mut self, follower: Weak<Follower>) {
        self.seated.push(Seated {
            follower,
            view: None,
            live: None,
        });
    }

    pub fn len(&self) -> usize {
        self.seated.len()
    }

    /// The members among them, and the dates of the dailies that those are looking at.
    pub fn members_and_dates(&self) -> (BTreeSet<MemberId>, BTreeSet<Date>) {
        let followers = self.seated.iter().filter_map(|it| it.follower.upgrade());
        let onlookers = followers.flat_map(|it| [Some(it.onlooker), it.boards]);
        let members = onlookers.filter_map(|onlooker| match onlooker? {
            Onlooker::Member(who, date) => Some((who.member, date)),
            Onlooker::Watcher(_) => None,
        });
        members.unzip()
    }

    /// Whether anyone is being sent more of the boards than their counts of cats.
    pub fn see_marks(&self) -> bool {
        self.lives.current.keys().any(|sight| sight.has_marks())
    }

    /// Asks of this very revision who may see what. Whoever may see nothing is told so, once.
    pub async fn show(&mut self, group: &Group, present: &Present) {
        self.views.begin_round();
        self.lives.begin_round();
        for (index, seated) in self.seated.iter_mut().enumerate() {
            let Some(follower) = seated.follower.upgrade() else {
                continue;
            };
            let sight = |onlooker| group.sight(onlooker, present.now);
            match sight(follower.onlooker) {
                Ok(sight) => {
                    let view = || ServerMessage::Group {
                        group: group
                            .view(sight, present)
                            .expect("there is no sight of a group that is gone"),
                    };
                    follower.send_if_new(self.views.get(sight, view), &mut seated.view);
                }
                Err(cause) => {
                    follower.end(group.id(), cause);
                    seated.follower = Weak::new();
                }
            }
            if let Some(Ok(sight)) = follower.boards.map(sight) {
                let live = || ServerMessage::Live(group.live(sight, present));
                follower.send_if_new(self.lives.get(sight, live), &mut seated.live);
            }
            if index % FOLLOWERS_PER_TURN == FOLLOWERS_PER_TURN - 1 {
                tokio::task::yield_now().await;
            }
        }
        self.seated.retain(|it| it.follower.strong_count() > 0);
    }

    /// No page may look live while it is stale. A member's socket stays open, since it also carries their moves.
    pub fn show_trouble(&mut self, group: GroupId, problem: &Problem) {
        let frame = || Arc::new(Frame::new(&ServerMessage::GroupUnavailable { group }));
        let frame = self.unavailable.get_or_insert_with(frame);
        self.seated.retain_mut(|seated| {
            let Some(follower) = seated.follower.upgrade() else {
                return false;
            };
            match follower.onlooker {
                Onlooker::Member(..) => follower.send_if_new(frame, &mut seated.view),
                Onlooker::Watcher(_) => follower.writer.close(problem.clone()),
            }
            true
        });
    }
}

impl Follower {
    fn send_if_new(&self, frame: &Arc<Frame>, sent: &mut Option<Arc<Frame>>) {
        if !sent.as_ref().is_some_and(|sent| Arc::ptr_eq(sent, frame)) {
            self.writer.send(sent.insert(Arc::clone(frame)));
        }
    }

    fn end(&self, group: GroupId, cause: GroupEnd) {
        let (Onlooker::Member(who, _), Some(ended)) = (self.onlooker, &self.ended) else {
            return self.writer.close(link_ended());
        };
        self.writer
            .send_message(&ServerMessage::GroupEnded { group, cause });
        // Its socket may have closed meanwhile.
        let _ = ended.send(Membership {
            group,
            member: who.member,
        });
    }
}

impl Frames {
    fn begin_round(&mut self) {
        self.earlier = std::mem::take(&mut self.current);
    }

    fn get(&mut self, sight: Sight, message: impl FnOnce() -> ServerMessage) -> &Arc<Frame> {
        let (_, frame) = self.current.entry(sight).or_insert_with(|| {
            let message = message();
            let unchanged = self
                .earlier
                .remove(&sight)
                .filter(|(last, _)| *last == message);
            unchanged.unwrap_or_else(|| {
                let frame = Arc::new(Frame::new(&message));
                (message, frame)
            })
        });
        frame
    }
}
