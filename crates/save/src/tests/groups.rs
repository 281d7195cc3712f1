//! Memberships, and the notes that tell groups of them and of dailies.

use jiff::civil::{Date, date};

use super::*;

const DAY_MS: u64 = 24 * 60 * 60 * 1000;
/// The date of `DAILY`, and eight o'clock on that morning.
const DAY: Date = date(2026, 11, 8);
pub const MORNING: u64 = START - 68 * DAY_MS;
pub const FAMILY: GroupId = GroupId([1; 16]);
const CLUB: GroupId = GroupId([2; 16]);
const CORNER: &str = "x... .... .... ....";

fn named(name: &str) -> Nickname {
    Nickname::person(name).unwrap()
}

fn morning() -> Game {
    let mut game = Game::new();
    game.now = MORNING;
    game
}

impl Game {
    fn try_to_enter(&mut self, group: GroupId, name: &str) -> Result<MemberId, Problem> {
        self.change(|draft, sender| draft.join_group(sender, group, salt(1), &named(name)))
    }

    pub fn enter(&mut self, group: GroupId) -> MemberId {
        self.try_to_enter(group, "Ana").unwrap()
    }

    pub fn leave(&mut self, group: GroupId) {
        self.change(|draft, sender| draft.leave_group(sender, group))
            .unwrap();
    }

    /// Takes the waiting notes, as a courier would.
    fn deliver(&mut self) -> Vec<Note> {
        let notes = self.disk.whole().notes().unwrap();
        self.change(|draft, _| draft.delivered(&notes)).unwrap();
        assert!(!self.disk.whole().has_notes());
        notes
    }

    pub fn news(&mut self) -> Vec<News> {
        self.deliver().into_iter().map(|note| note.news).collect()
    }

    fn memberships(&self) -> Vec<(GroupId, MemberId)> {
        let all = self.disk.whole().memberships().unwrap();
        all.iter().map(|it| (it.group, it.member)).collect()
    }

    /// A browser whose save is `own` joins this one, as the route has it.
    pub fn take_in(&mut self, own: &mut Game) -> Joined {
        self.now = self.now.max(own.now);
        self.change(|draft, sender| draft.set_recovery(sender, Some(key(2))))
            .unwrap();
        let old = own.disk.whole();
        let mut join = || {
            self.by(Pass::cookie(key(10)))
                .change(|draft, sender| draft.join(sender, key(2).into(), Some(&old)))
        };
        // The first answer is lost.
        let joined = join().and_then(|_| join()).unwrap();
        let new = self.by(owner()).disk.whole();
        own.change(|draft, _| draft.hand_groups_to(&new)).unwrap();
        joined
    }
}

fn kind(note: &Note) -> String {
    let written = format!("{:?}", note.news);
    written.split(' ').next().unwrap().to_owned()
}

fn kinds(notes: &[Note]) -> String {
    Vec::from_iter(notes.iter().map(kind)).join(" ")
}

fn began() -> News {
    News::Began {
        date: DAY,
        puzzle: id_of(DAILY),
    }
}

fn solved(ms: u64, rank: Rank, at: u64) -> News {
    News::Solved {
        date: DAY,
        puzzle: id_of(DAILY),
        ms,
        rank,
        at,
    }
}

#[test]
fn joining_twice_makes_one_member_and_joining_again_makes_a_new_one() {
    let mut game = morning();
    let member = game.enter(FAMILY);
    assert_eq!((game.enter(FAMILY), game.wrote.len()), (member, 0));
    let access = json!(game.disk.whole().access_state(&owner()));
    assert_eq!(
        access["groups"],
        json!([{"group": FAMILY, "member": member}])
    );
    assert_eq!(access["name"], "Ana");
    let download = json!(game.disk.whole().download(&owner()).unwrap());
    assert_eq!(
        (&download["name"], &download["groups"]),
        (&access["name"], &access["groups"])
    );
    assert_eq!(game.disk.whole().head().format, 2);

    game.leave(FAMILY);
    let again = game.enter(FAMILY);
    assert_ne!(again, member);
    let told = Vec::from_iter(game.deliver().iter().map(|it| (it.member, kind(it))));
    assert_eq!(told, [(member, "Leave".into()), (again, "Join".into())]);
    // News of the earlier stay's end may come late.
    game.change(|draft, _| draft.forget_group(FAMILY, member))
        .unwrap();
    assert_eq!(game.memberships(), [(FAMILY, again)]);
}

#[test]
fn only_the_player_changes_their_name_and_groups() {
    let mut game = morning();
    game.enter(FAMILY);
    let guest = game.invite();
    game.by(guest);
    for refused in [
        game.try_to_enter(CLUB, "Ana").map(drop),
        game.change(|draft, sender| draft.set_name(sender, &named("Bo"))),
        game.change(|draft, sender| draft.leave_group(sender, FAMILY)),
        game.change(|draft, sender| draft.give_up(sender, FAMILY, 1)),
    ] {
        assert_eq!(error(refused), Some(ErrorCode::Forbidden));
    }
}

#[test]
fn a_plain_edit_costs_a_member_no_more_than_anyone_else() {
    let cost = |member: bool| {
        let mut game = morning();
        if member {
            game.enter(FAMILY);
        }
        game.on(DAILY, "first")
            .play(plain("start"))
            .play(edit(EMPTY, CORNER));
        (
            game.read,
            Vec::from_iter(game.wrote.into_iter().map(|(name, _)| name)),
        )
    };
    assert_eq!(cost(true), cost(false));
}

#[test]
fn each_group_hears_of_a_dailys_start_and_of_its_first_solve_alone() {
    let mut game = morning();
    game.enter(FAMILY);
    game.enter(CLUB);
    game.deliver();
    game.play(winning(EMPTY, WON));
    game.on(DAILY, "first").play(plain("select"));
    assert_eq!(game.news(), []);
    game.play(plain("start"));
    assert_eq!(game.news(), [began(), began()]);
    game.spend(40, edit(EMPTY, CORNER))
        .play(clear("two", CORNER));
    game.on(DAILY, "two").spend(2, winning(EMPTY, ALSO_WON));
    let first = solved(42_000, Rank::Ranked, game.now);
    assert_eq!(game.news(), [first.clone(), first]);
    game.play(reset("three", ALSO_WON));
    game.on(DAILY, "three")
        .play(plain("start"))
        .play(winning(EMPTY, ALSO_WON));
    assert_eq!(game.news(), []);
}

#[test]
fn a_solve_made_offline_on_a_run_that_was_reset_elsewhere_arrives_with_its_rank_and_time() {
    let mut game = morning();
    game.enter(FAMILY);
    game.deliver();
    game.on(DAILY, "first")
        .play(plain("start"))
        .play(plain("hint"));
    game.play(clear("two", EMPTY));
    game.now += 60_000;
    game.tab("b")
        .send_with(winning(EMPTY, ALSO_WON), |command| {
            (command.ago, command.spans) = (20_000, vec![(30_000, 0)]);
        });
    let at = game.now - 20_000;
    assert_eq!(game.news(), [solved(30_000, Rank::Assisted, at)]);
}

#[test]
fn joining_brings_the_dailies_of_the_last_35_days() {
    for (days, solve, expected) in [
        (0, false, "Join Began"),
        (35, true, "Join Solved"),
        (37, true, "Join"),
    ] {
        let mut game = morning();
        game.on(DAILY, "first").play(plain("start"));
        if solve {
            game.play(winning(EMPTY, ALSO_WON));
        }
        game.now += days * DAY_MS;
        game.enter(FAMILY);
        assert_eq!(kinds(&game.deliver()), expected);
    }
}

#[test]
fn a_note_that_was_left_during_a_delivery_stays() {
    let mut game = morning();
    game.enter(FAMILY);
    game.try_to_enter(FAMILY, "Bo").unwrap();
    let taken = game.disk.whole().notes().unwrap();
    for name in ["Cy", "Di"] {
        game.try_to_enter(FAMILY, name).unwrap();
    }
    let at = game.now;
    game.change(|draft, _| draft.delivered(&taken)).unwrap();
    assert_eq!(
        game.news(),
        [News::Name {
            name: named("Di"),
            at
        }]
    );
}

#[test]
fn groups_are_limited_and_so_are_the_notes_of_those_left() {
    let mut game = morning();
    for number in 0..20 {
        game.enter(GroupId([number; 16]));
    }
    let one_more = GroupId([99; 16]);
    assert_eq!(
        error(game.try_to_enter(one_more, "Ana")),
        Some(ErrorCode::Limit)
    );
    for _ in 0..39 {
        game.leave(FAMILY);
        game.enter(FAMILY);
    }
    game.leave(FAMILY);
    assert_eq!(
        error(game.try_to_enter(FAMILY, "Ana")),
        Some(ErrorCode::Limit)
    );
    game.on(DAILY, "first")
        .play(winning(EMPTY, ALSO_WON))
        .deliver();
    game.enter(FAMILY);
}

#[test]
fn a_deleted_save_keeps_only_the_notes_that_take_it_out_of_its_groups() {
    let mut game = morning();
    game.enter(FAMILY);
    game.enter(CLUB);
    game.leave(CLUB);
    game.on(DAILY, "first").play(winning(EMPTY, ALSO_WON));
    for _ in 0..2 {
        game.change(|draft, sender| draft.delete(sender)).unwrap();
    }
    assert_eq!(
        Vec::from_iter(game.disk.0.keys()),
        ["access", "head", "notes"]
    );
    assert_eq!(kinds(&game.deliver()), "Leave Leave");
    assert_eq!(Vec::from_iter(game.disk.0.keys()), ["access", "head"]);
}

#[test]
fn groups_move_with_a_joining_browser_and_hear_of_both_saves_dailies() {
    let (mut laptop, mut phone) = (morning(), morning());
    let clubber = laptop.try_to_enter(CLUB, "Ana L").unwrap();
    laptop.deliver();
    let member = phone.enter(FAMILY);
    phone.on(DAILY, "first").play(winning(EMPTY, ALSO_WON));

    assert_eq!(laptop.take_in(&mut phone).groups, 1);
    assert_eq!(laptop.memberships(), [(CLUB, clubber), (FAMILY, member)]);
    let (moved, stayed): (Vec<_>, Vec<_>) = laptop
        .deliver()
        .into_iter()
        .partition(|it| it.member == member);
    assert_eq!(
        (kinds(&moved), kinds(&stayed)),
        ("Join Moved Solved Name".into(), "Solved".into())
    );
    assert_eq!(laptop.disk.whole().name(), Some(&named("Ana L")));
    assert_eq!((phone.memberships(), phone.news()), (vec![], vec![]));
}

#[test]
fn two_saves_in_one_group_become_its_later_member() {
    for phone_is_later in [false, true] {
        let (mut laptop, mut phone) = (morning(), morning());
        if phone_is_later {
            &mut phone
        } else {
            &mut laptop
        }
        .now += 5000;
        let mut members = [laptop.enter(FAMILY), phone.enter(FAMILY)];
        members.rotate_left(usize::from(phone_is_later));
        let [kept, ended] = members;
        laptop.take_in(&mut phone);
        assert_eq!(laptop.memberships(), [(FAMILY, kept)]);
        let departures = laptop
            .deliver()
            .into_iter()
            .filter(|it| kind(it) == "Merged");
        let departures = Vec::from_iter(departures.map(|it| (it.member, it.news)));
        assert_eq!(departures, [(ended, News::Merged { into: kept })]);
        assert_eq!(phone.memberships(), []);
    }
}

#[test]
fn a_group_replays_the_first_solve_and_no_later_one() {
    let mut game = morning();
    let replay = |game: &mut Game| {
        let found = game.change(|draft, _| draft.base().first_solve_replay(id_of(DAILY)));
        found.unwrap().map(|recording| recording.replay().run)
    };
    game.on(DAILY, "first").play(edit(EMPTY, CORNER));
    assert_eq!(replay(&mut game), None);
    game.play(winning(CORNER, ALSO_WON))
        .play(reset("two", ALSO_WON));
    game.on(DAILY, "two").play(winning(EMPTY, ALSO_WON));
    assert_eq!(replay(&mut game), Some(id("first")));
}
