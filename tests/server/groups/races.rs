//! Races, judged by the frames that each viewer is sent.

use futures_util::future::join_all;

use super::*;

on_both_stores!(
    no_puzzle_comes_before_zero_and_no_rivals_marks_before_your_own_finish,
    a_race_ends_with_every_node_gone_and_moves_to_another_store,
);

/// How many frames a viewer has been sent before `starts`, as far as the server's own clock shows.
async fn frames_before(viewer: &mut Client, starts: u64) -> usize {
    let mut count = 0;
    while viewer.catch_up().await < starts {
        count = viewer.heard.len();
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    count
}

fn shows_a_board(frame: &Value) -> bool {
    let boards = frame["race"]["boards"].as_array().into_iter().flatten();
    frame["race"]["puzzle"].is_object() || boards.clone().any(|it| it["marks"].is_string())
}

async fn no_puzzle_comes_before_zero_and_no_rivals_marks_before_your_own_finish(storage: Storage) {
    let node = storage.node("").await;
    let twin = node.twin("").await;
    let other = twin.as_ref().unwrap_or(&node);
    let (mut ana, key, watch) = node.group().await;
    let (mut bo, mut cy) = (
        other.member(&key, "Bo").await,
        node.member(&key, "Cy").await,
    );
    let mut sitter = other.member(&key, "Di").await;
    let mut watcher = other.watcher(&watch).await.unwrap();
    ana.does(call_race(600_000)).await;
    bo.does(first_race("join-race")).await;
    cy.does(first_race("join-race")).await;
    assert_eq!(
        verdict(&ana.client.ask(ana.about_race("open-race")).await),
        "forbidden"
    );
    ana.does(first_race("go")).await;
    let called = ana
        .client
        .group_where(|it| it["race"]["starts"].is_u64())
        .await;
    let starts = called["race"]["starts"].as_u64().unwrap();
    for racer in [&mut ana, &mut bo, &mut cy] {
        let early = json!({"type": "request", "id": 2, "request": racer.about_race("open-race")});
        racer.client.send(early).await;
    }
    let viewers = [
        &mut ana.client,
        &mut bo.client,
        &mut cy.client,
        &mut sitter.client,
        &mut watcher,
    ];
    let early = join_all(viewers.map(async |viewer| {
        let count = frames_before(viewer, starts).await;
        json!(viewer.heard[..count]).to_string()
    }));
    let early = early.await;
    let puzzle = ana.open_race().await;
    for frames in early {
        assert!(frames.contains("countdown"), "{frames}");
        assert!(
            !frames.contains(&text(&puzzle["id"])) && !frames.contains(&puzzle["rows"].to_string())
        );
    }
    assert_eq!(
        (&bo.open_race().await, &cy.open_race().await),
        (&puzzle, &puzzle)
    );
    assert_eq!(
        verdict(&sitter.client.ask(sitter.about_race("open-race")).await),
        "forbidden"
    );

    let marks = bo.client.act(cats(&puzzle, 0..3)).await["board"]["marks"].take();
    let shows_bos =
        |it: &Value| it["race"]["boards"][1]["marks"] == marks && it["race"]["puzzle"] == puzzle;
    for onlooker in [&mut sitter.client, &mut watcher] {
        onlooker.live_where(shows_bos).await;
    }
    for rival in [&mut ana, &mut cy] {
        rival
            .client
            .live_where(|it| it["race"]["boards"][1]["cats"] == 3)
            .await;
        assert!(!rival.client.heard.iter().any(shows_a_board));
    }
    let ana_ms = ana.client.act(cats(&puzzle, 0..)).await["board"]["clock"]["ms"].take();
    ana.client.live_where(shows_bos).await;
    cy.client.ask(cy.about_race("give-up")).await;
    cy.client.live_where(shows_bos).await;
    let resent = cy.client.gets(plain("puzzle")).await;
    assert!(resent["puzzle"]["origin"]["ends"].as_u64() <= Some(now()));
    bo.client
        .group_where(|it| it["race"]["racers"][2]["gaveUp"] == true)
        .await;
    bo.client.catch_up().await;
    assert!(!bo.client.heard.iter().any(shows_a_board));

    let bo_ms = bo.client.act(cats(&puzzle, 3..)).await["board"]["clock"]["ms"].take();
    let places = json!([
        {"member": ana.id, "place": 1, "ms": ana_ms, "points": 5},
        {"member": bo.id, "place": 2, "ms": bo_ms, "points": 4},
        {"member": cy.id, "gaveUp": true, "points": 0},
    ]);
    for viewer in [
        &mut ana.client,
        &mut bo.client,
        &mut cy.client,
        &mut sitter.client,
        &mut watcher,
    ] {
        let over = viewer.group_where(|it| it["race"]["state"] == "over").await;
        check(&over["race"]["racers"], places.clone());
    }
}

#[tokio::test]
async fn a_class_of_32_behind_one_address_joins_and_races_on_the_defaults() {
    let node = Node::start("").await;
    let (mut teacher, key, _) = node.group().await;
    teacher.does(call_race(600_000)).await;
    teacher.does(first_race("leave-race")).await;
    let mut class = join_all((0..32).map(async |number| {
        let mut pupil = node.member(&key, &format!("Pupil {number}")).await;
        pupil.does(first_race("join-race")).await;
        pupil
    }))
    .await;
    assert_eq!(
        verdict(&teacher.ask(first_race("join-race")).await),
        "limit"
    );
    teacher.does(first_race("go")).await;

    let results = join_all(class.iter_mut().map(async |pupil| {
        let puzzle = pupil.open_race().await;
        let ms = pupil.client.act(cats(&puzzle, 0..)).await["board"]["clock"]["ms"].take();
        let mut over = pupil
            .client
            .group_where(|it| it["race"]["state"] == "over")
            .await;
        (
            json!({"member": pupil.id, "ms": ms}),
            over["race"]["racers"].take(),
        )
    }));
    let results = results.await;
    let places = results[0].1.as_array().unwrap();
    assert!(places.is_sorted_by_key(|it| it["ms"].as_u64()));
    for (own, seen) in &results {
        assert_eq!(seen, &results[0].1);
        assert_eq!(places.iter().filter(|it| fits(it, own)).count(), 1, "{own}");
    }
}

async fn a_race_ends_with_every_node_gone_and_moves_to_another_store(storage: Storage) {
    let node = storage.node("").await;
    let (mut ana, key, watch) = node.group().await;
    let mut bo = node.member(&key, "Bo").await;
    ana.does(call_race(10_000)).await;
    bo.does(first_race("join-race")).await;
    ana.does(first_race("go")).await;
    let puzzle = ana.open_race().await;
    bo.open_race().await;
    // The node dies as soon as the move is stored, whether or not the group has heard of it.
    let ms = ana.client.act(cats(&puzzle, 0..)).await["board"]["clock"]["ms"].take();
    drop(node);

    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), Storage::disk());
    for (store, command) in [(&storage, "export"), (&elsewhere, "import")] {
        let said = store
            .command(command)
            .arg(folder.path().join("all"))
            .output()
            .unwrap()
            .stderr;
        let said = String::from_utf8(said).unwrap();
        assert!(said.contains("ed 2 saves and 1 group "), "{said}");
    }
    let ends = puzzle["origin"]["ends"].as_u64().unwrap();
    until_true("the race's time is up", async || now() >= ends).await;

    let node = elsewhere.node("").await;
    let mut watcher = node.watcher(&watch).await.unwrap();
    check(
        &watcher.group_where(|_| true).await,
        json!({"race": {"state": "over"}}),
    );
    let mut late = node.player(&bo.client.cookie()).await.unwrap();
    late.subject = bo.client.subject.clone();
    check(
        &late.act(cats(&puzzle, 0..)).await,
        json!({"board": {"solved": true, "rank": "untimed"}}),
    );
    late.follow(&bo.group).await;
    let over = late
        .group_where(|it| it["race"]["racers"][0]["place"] == 1)
        .await;
    let places = json!([{"member": ana.id, "ms": ms}, {"member": bo.id, "points": 0}]);
    check(&over["race"]["racers"], places);
}
