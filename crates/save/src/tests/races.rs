//! Race boards: their clock, what they refuse, and how they end.

use super::{groups::FAMILY, *};

pub const LIMIT_MS: u64 = 600_000;
const CORNER: &str = "x... .... .... ....";

impl Game {
    fn open_race(&mut self, puzzle: &str, race: u32, starts: u64) -> Result<(), Problem> {
        let origin = Origin::Race {
            group: FAMILY,
            race,
            starts,
            ends: starts + LIMIT_MS,
        };
        let layout = Layout::new(Puzzle::from_rows(&rows(puzzle)).unwrap(), None, origin).unwrap();
        self.change(|draft, sender| draft.open_race(sender, &layout))
    }

    /// Opens a race that starts now, and gives that moment.
    pub fn race(&mut self, puzzle: &str, race: u32) -> u64 {
        let starts = self.now;
        self.enter(FAMILY);
        self.news();
        self.open_race(puzzle, race, starts).unwrap();
        let run = self.frame().board.run.to_string();
        self.on(puzzle, &run);
        starts
    }

    pub fn give_up(&mut self, race: u32) {
        self.change(|draft, sender| draft.give_up(sender, FAMILY, race))
            .unwrap();
    }

    fn scene(&self) -> Scene {
        self.disk.whole().scene(Role::Player).unwrap()
    }
}

#[test]
fn a_finish_is_timed_from_zero_to_its_arrival_whatever_the_racer_says() {
    let mut game = Game::new();
    let starts = game.race(CUSTOM, 1);
    game.play(edit(EMPTY, CORNER));
    // An old page's Reset, which asks for a fresh clock and hearts.
    game.play(json!({"type": "reset", "newRun": "two", "marks": marks(CORNER), "hearts": true}));
    assert_eq!(game.board().hearts, None);
    game.now += 60_000;
    game.on(CUSTOM, "two")
        .send_with(winning(EMPTY, WON), |command| command.ago = 50_000);
    let (at, ms) = (game.now, game.now - starts);
    let (board, solve) = (game.board(), game.history().solves.remove(0));
    assert_eq!((board.clock.ms, solve.ms, solve.at), (ms, ms, at));
    assert_eq!((board.rank, solve.rank), (Rank::Ranked, Rank::Ranked));

    game.give_up(1);
    assert_eq!(game.news(), [News::Finished { race: 1, at }]);
    // Played again before the race's end, it is an ordinary board.
    game.play(reset("three", WON));
    game.on(CUSTOM, "three")
        .play(plain("hint"))
        .spend(5, winning(EMPTY, WON));
    assert_eq!((game.board().clock.ms, game.news()), (5000, vec![]));
}

#[test]
fn a_win_on_a_run_that_another_device_has_reset_finishes_the_race_once() {
    let mut game = Game::new();
    let starts = game.race(CUSTOM, 1);
    game.play(clear("two", EMPTY));
    game.tab("b")
        .check(winning(EMPTY, WON), Some(WrongRun), EMPTY);
    let at = game.now;
    game.on(CUSTOM, "two").play(winning(EMPTY, WON));
    assert_eq!(game.news(), [News::Finished { race: 1, at }]);
    assert_eq!(game.history().solves[0].ms, at - starts);
}

#[test]
fn help_pause_hearts_and_guests_are_refused_until_the_race_ends() {
    let endings: [fn(&mut Game); 3] = [
        |game| game.now += LIMIT_MS,
        |game| game.give_up(1),
        |game| game.leave(FAMILY),
    ];
    for end in endings {
        let mut game = Game::new();
        let guest = game.invite();
        game.race(FIRST, 1);
        let actions = [
            json!({"type": "hearts", "on": true}),
            json!({"type": "position", "marks": marks(CORNER)}),
            json!({"type": "pause", "paused": true}),
            plain("hint"),
            plain("reveal"),
        ];
        for action in actions.clone() {
            game.check(action, Some(Forbidden), EMPTY);
        }
        game.by(guest)
            .tab("g")
            .check(winning(EMPTY, WON), Some(Forbidden), EMPTY);
        assert_eq!(game.board().rank, Rank::Ranked);
        end(game.by(owner()).tab("a"));
        for action in actions {
            game.play(action);
        }
    }
}

#[test]
fn a_solve_that_arrives_after_the_end_is_unranked_and_no_finish() {
    let mut game = Game::new();
    game.race(CUSTOM, 1);
    game.now += 100 * LIMIT_MS;
    game.spend(7, winning(EMPTY, WON));
    let solve = game.history().solves.remove(0);
    assert_eq!((solve.ms, solve.rank), (LIMIT_MS + 7000, Rank::Untimed));

    game.race(SECOND, 2);
    game.now += LIMIT_MS;
    game.send_with(winning(EMPTY, ALSO_WON), |command| command.ago = LIMIT_MS);
    assert_eq!((game.board().clock.ms, game.news()), (LIMIT_MS, vec![]));
}

#[test]
fn giving_up_stops_the_servers_clock_and_cannot_be_taken_back() {
    let mut game = Game::new();
    let starts = game.race(CUSTOM, 1);
    let before = game.scene().info_mark();
    game.give_up(1);
    let at = game.now;
    game.give_up(1);
    assert!(game.scene().info_mark() != before);
    assert_eq!(json!(game.scene().info().origin)["ends"], at);
    assert_eq!(
        (game.board().clock.ms, game.board().rank),
        (at - starts, Rank::Untimed)
    );

    game.on(FIRST, "first").play(plain("select"));
    game.open_race(CUSTOM, 1, starts).unwrap();
    assert_eq!(game.frame().board.puzzle, id_of(FIRST));
    game.on(CUSTOM, "first").play(winning(EMPTY, WON));
    assert_eq!(game.news(), [News::GaveUp { race: 1, at }]);
}

#[test]
fn opening_a_race_again_keeps_its_marks_and_no_earlier_selection_takes_it_off_show() {
    let mut game = Game::new();
    let starts = game.race(CUSTOM, 1);
    let stale = game
        .tab("b")
        .on(SECOND, "first")
        .send_with(plain("select"), |it| it.ago = 5000);
    assert_eq!(refusal(stale), Some(StaleSelection));
    game.on(CUSTOM, "first").play(edit(EMPTY, CORNER));
    game.on(SECOND, "first").play(plain("select"));
    game.open_race(CUSTOM, 1, starts).unwrap();
    assert_eq!(game.frame().board.marks, marks(CORNER));
}

#[test]
fn only_the_server_makes_a_race_board_and_only_for_a_member() {
    let mut game = Game::new();
    assert_eq!(
        error(game.open_race(CUSTOM, 1, START)),
        Some(ErrorCode::Forbidden)
    );
    game.enter(FAMILY);
    game.news();
    game.on(CUSTOM, "first")
        .send_with(winning(EMPTY, WON), |command| {
            command.layout.as_mut().unwrap().origin = Origin::Race {
                group: FAMILY,
                race: 1,
                starts: START,
                ends: u64::MAX,
            };
        });
    assert_eq!(game.history().solves[0].origin, Origin::Custom);
    assert_eq!(game.news(), []);
}

#[test]
fn a_race_on_a_puzzle_that_the_save_has_solved_starts_empty_and_counts() {
    let mut game = Game::new();
    game.play(winning(EMPTY, WON));
    let starts = game.race(FIRST, 1);
    game.check(plain("hint"), Some(Forbidden), EMPTY)
        .play(winning(EMPTY, WON));
    let at = game.now;
    assert_eq!(
        (game.board().clock.ms, game.board().rank),
        (at - starts, Rank::Repeat)
    );
    assert_eq!(game.news(), [News::Finished { race: 1, at }]);
}

#[test]
fn a_full_save_can_race_and_keeps_only_its_latest_abandoned_races() {
    let mut game = Game::with(Caps {
        runs: 1,
        bytes: 1,
        ..ROOMY
    });
    game.play(edit(EMPTY, CORNER));
    let custom = Puzzle::from_rows(&rows(CUSTOM)).unwrap();
    let turned = (0..8).map(|turn| custom.turned(turn).rows().join(" "));
    let puzzles = Vec::from_iter(turned.filter(|puzzle| id_of(puzzle) != id_of(FIRST)));
    for (race, puzzle) in (1..).zip(&puzzles) {
        game.race(puzzle, race);
        game.play(edit(EMPTY, CORNER));
    }
    let kept = Vec::from_iter(puzzles.iter().map(|puzzle| game.has_board(puzzle)));
    assert_eq!(kept, [false, false, false, true, true, true, true]);
    assert_eq!(game.on(FIRST, "first").board().marks, marks(CORNER));
}

#[test]
fn a_racer_who_joins_another_save_finishes_there() {
    let (mut laptop, mut phone) = (Game::new(), Game::new());
    let starts = phone.race(CUSTOM, 1);
    phone.play(edit(EMPTY, CORNER));
    laptop.take_in(&mut phone);
    laptop.news();
    laptop.open_race(CUSTOM, 1, starts).unwrap();
    laptop
        .on(CUSTOM, "first")
        .check(plain("hint"), Some(Forbidden), CORNER);
    laptop.play(winning(CORNER, WON));
    let at = laptop.now;
    assert_eq!(laptop.news(), [News::Finished { race: 1, at }]);
}
