//! The cookie among a browser's others, and a browser that does not keep it.

use super::*;

#[tokio::test]
async fn the_save_is_found_whatever_other_cookies_come_with_it() {
    let node = Node::start("").await;
    let (player, other) = (node.new_player().await, node.new_player().await);
    let (own, old) = (player.key(), other.key());
    for lines in [
        vec![format!("cookie: city=Zürich; meowdoku={own}")],
        vec![format!(
            "cookie: nameless; =; 猫=猫;; meowdoku={own}; a=\"%"
        )],
        vec![
            "cookie: city=Zürich".into(),
            format!("cookie: meowdoku={own}"),
        ],
        vec![format!("cookie: meowdoku={own}; meowdoku={old}")],
    ] {
        assert_eq!(
            node.get("api/cookie", &lines).json()["save"],
            own[..32],
            "{lines:?}"
        );
    }
}

#[tokio::test]
async fn a_page_can_tell_whether_its_cookie_is_kept() {
    let node = Node::start("").await;
    let first = node.player(&[]).await.unwrap();
    assert_eq!(first.last("welcome")["cookie"], "new");
    assert_eq!(node.get("api/cookie", &[]).json(), json!({"save": null}));
    assert_eq!(
        node.get("api/cookie", &first.cookie()).json()["save"],
        first.last("welcome")["save"]
    );
    let again = node.player(&first.cookie()).await.unwrap();
    assert_eq!(again.last("welcome")["cookie"], "kept");
}

#[tokio::test]
async fn under_a_sub_path_leaving_hides_a_cookie_that_was_set_at_the_root() {
    let node = Node::start("--public-url https://cats.example/play/").await;
    let mut player = node.new_player().await;
    player.ask(plain("delete")).await;
    let left = node.post("api/leave", &player.cookie(), Value::Null);
    let set = left.header("set-cookie").unwrap();
    assert!(
        set.contains("Path=/play/") && !set.contains("Max-Age=0"),
        "{set}"
    );
    let both = format!(
        "cookie: meowdoku={}; meowdoku={}",
        cookie_in(&set),
        player.key()
    );
    assert_ne!(node.player(&[both]).await.unwrap().key(), player.key());
}
