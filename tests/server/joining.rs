//! What joining another save does to the one that a browser leaves, and to the code.

use super::*;

async fn recovery_code(player: &mut Client) -> Value {
    player.ask(json!({"type": "recovery", "on": true})).await["code"].clone()
}

#[tokio::test]
async fn joining_says_what_it_ends_and_leaves_no_link_or_code_to_the_old_save() {
    let node = Node::start("").await;
    let (mut laptop, mut phone) = (node.new_player().await, node.new_player().await);
    let tablet = node.join(&phone.make_link("pair").await);
    let links = [
        phone.make_link("share").await,
        phone.make_link("invite").await,
    ];
    let codes = [
        recovery_code(&mut phone).await,
        phone.make_link("pair").await,
    ];
    let key = laptop.make_link("pair").await;

    let preview = node
        .post("api/join", &phone.cookie(), json!({"key": key}))
        .json();
    check(
        &preview,
        json!({"leaving": {"links": true, "recovery": true}}),
    );
    assert_eq!(preview["leaving"]["devices"].as_array().unwrap().len(), 1);
    assert_eq!(turned_away(node.link(&links[0]).await), "let in");

    node.post(
        "api/join",
        &phone.cookie(),
        json!({"key": key, "confirm": true}),
    );
    for link in links {
        assert_eq!(turned_away(node.link(&link).await), "4401 link_ended");
    }
    for code in codes {
        assert_eq!(
            node.post("api/join", &[], json!({"key": code})).verdict(),
            "403 bad_key"
        );
    }
    assert_eq!(turned_away(node.player(&cookie(&tablet)).await), "let in");
}

#[tokio::test]
async fn a_join_whose_answer_was_lost_can_be_repeated_by_that_browser_alone() {
    let node = Node::start("").await;
    let (mut laptop, phone, other) = (
        node.new_player().await,
        node.new_player().await,
        node.new_player().await,
    );
    let join = json!({"key": laptop.make_link("pair").await, "confirm": true});
    let [first, second] = [(); 2].map(|()| {
        cookie_in(
            &node
                .post("api/join", &phone.cookie(), join.clone())
                .header("set-cookie")
                .unwrap(),
        )
    });
    assert_eq!(first, second);
    assert_eq!(
        node.post("api/join", &other.cookie(), join).verdict(),
        "403 bad_key"
    );
    assert_eq!(
        node.get("api/save", &cookie(&second)).json()["devices"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[tokio::test]
async fn a_recovery_code_checked_in_its_own_save_is_called_good_only_if_it_is() {
    let node = Node::start("").await;
    let mut player = node.new_player().await;
    let (replaced, current) = (
        recovery_code(&mut player).await,
        recovery_code(&mut player).await,
    );
    let check_code = |code| node.post("api/join", &player.cookie(), json!({"key": code}));
    assert_eq!(check_code(current).json()["already"], true);
    assert_eq!(check_code(replaced).verdict(), "403 bad_key");
}
