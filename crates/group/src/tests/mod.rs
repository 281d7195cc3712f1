//! Groups, driven as a node drives them: every change goes through its stored bytes.

mod dailies;
mod members;
mod races;
mod simulation;

use std::{collections::BTreeMap, sync::Arc};

use jiff::civil::{Date, date};
use meowdoku_core::{Grade, generate};
use meowdoku_save::{
    Layout, LiveRun, Marks, News, Nickname, Note,
    wire::{GroupId, GroupView, Live, MemberId, Origin, Problem, PuzzleId, RaceView, Rank},
};

use crate::{Group, Moment, Onlooker, Person, Present, racing::COUNTDOWN_MS};

const ID: GroupId = GroupId([7; 16]);
/// A Saturday, and its noon.
const TODAY: Date = date(2026, 12, 26);
const NOON: u64 = 1_798_286_400_000;

struct Club {
    group: Group,
    stored: BTreeMap<String, Vec<u8>>,
    now: u64,
    seeds: u8,
    layout: Arc<Layout>,
}

fn person(number: u8) -> Person {
    Person {
        member: MemberId([number; 6]),
        save: [number; 16],
    }
}

fn numbers(members: impl IntoIterator<Item = MemberId>) -> Vec<u8> {
    members.into_iter().map(|it| it.0[0]).collect()
}

fn name(text: &str) -> Nickname {
    Nickname::person(text).unwrap()
}

fn refusal<T>(result: Result<T, Problem>) -> String {
    result.err().expect("it is refused").phrase.unwrap().key
}

impl Club {
    /// A group of the people numbered 1 to `count`, made by the first.
    fn of(count: u8) -> Self {
        let puzzle = generate(5, Some(Grade::Easy), 1).unwrap();
        let layout = Arc::new(Layout::new(puzzle, None, Origin::Generated).unwrap());
        let mut club = Self {
            group: Group::absent(ID),
            stored: BTreeMap::new(),
            now: NOON,
            seeds: 0,
            layout,
        };
        club.tell(
            1,
            News::Found {
                group_name: name("Club"),
                name: name("Person 1"),
            },
        )
        .unwrap();
        (2..=count).for_each(|number| club.tell(number, club.join(number)).unwrap());
        club
    }

    /// Commits a change unless it is refused, and reads the group afresh.
    fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Group, Moment) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.seeds = self.seeds.wrapping_add(1);
        let mut draft = self.group.clone();
        let result = change(
            &mut draft,
            Moment {
                now: self.now,
                seed: [self.seeds; 16],
            },
        )?;
        let writes = draft.writes(&self.group).unwrap_or_default();
        self.stored.retain(|name, _| !writes.remove.contains(name));
        self.stored.extend(writes.put);
        self.group = Group::absent(ID);
        self.group
            .absorb(&Vec::from_iter(self.stored.clone()), &[])
            .unwrap();
        assert!(
            draft.writes(&self.group).is_none(),
            "the store holds what the draft did"
        );
        Ok(result)
    }

    fn tell(&mut self, number: u8, news: News) -> Result<(), Problem> {
        let Person { member, save } = person(number);
        self.change(|group, moment| {
            group.hear(
                save,
                &Note {
                    group: ID,
                    member,
                    news,
                },
                moment,
            )
        })
    }

    fn join(&self, number: u8) -> News {
        let secret = self.group.key(self.group.head().unwrap().join).digest();
        News::Join {
            secret,
            name: name(&format!("Person {number}")),
        }
    }

    fn puzzle(&self) -> PuzzleId {
        self.layout.id()
    }

    fn solved(&self, date: Date, ms: u64, rank: Rank) -> News {
        News::Solved {
            date,
            puzzle: self.puzzle(),
            ms,
            rank,
            at: self.now,
        }
    }

    fn watcher(&self) -> Onlooker {
        Onlooker::Watcher(self.group.key(self.group.head().unwrap().watch).digest())
    }

    /// Every board that the group wants is there, with one cat, and was played on a second ago.
    fn present(&self) -> Present {
        let board = LiveRun {
            marks: Marks::try_from(format!("c{}", ".".repeat(24))).unwrap(),
            cats: 1,
            ms: 9000,
            until: self.now - 1000,
            paused: false,
            solved: false,
        };
        let wanted = self.group.wanted(&[TODAY].into(), self.now);
        Present {
            now: self.now,
            boards: wanted
                .iter()
                .map(|it| ((it.member, it.puzzle), board.clone()))
                .collect(),
            puzzles: [(self.puzzle(), self.layout.info())].into(),
            here: [].into(),
        }
    }

    fn seen_by(&self, onlooker: Onlooker) -> Option<(GroupView, Live)> {
        let (sight, present) = (self.group.sight(onlooker, self.now).ok()?, self.present());
        Some((
            self.group.view(sight, &present)?,
            self.group.live(sight, &present),
        ))
    }

    fn view(&self, number: u8) -> GroupView {
        self.seen_by(Onlooker::Member(person(number), TODAY))
            .unwrap()
            .0
    }

    fn live(&self, number: u8) -> Live {
        self.seen_by(Onlooker::Member(person(number), TODAY))
            .unwrap()
            .1
    }

    fn race(&self) -> RaceView {
        self.seen_by(self.watcher()).unwrap().0.race.unwrap()
    }

    /// The first of `racers` calls a race of five minutes, and the rest join it.
    fn lobby(&mut self, racers: &[u8]) -> u32 {
        for &number in racers {
            self.change(|group, at| group.start_race(person(number), 5, Grade::Easy, None, at.now))
                .unwrap();
        }
        self.race().number
    }

    fn go(&mut self) {
        let (race, layout) = (self.race(), Arc::clone(&self.layout));
        self.change(|group, at| group.go(person(race.caller.0[0]), race.number, &layout, at.now))
            .unwrap();
    }

    fn run_from_zero(&mut self) {
        self.go();
        self.now += COUNTDOWN_MS;
    }

    fn finish_after(&mut self, ms: u64, number: u8) {
        self.now += ms;
        self.tell(
            number,
            News::Finished {
                race: self.race().number,
                at: self.now,
            },
        )
        .unwrap();
    }
}
