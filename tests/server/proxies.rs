//! A proxy or a `--public-url` that is set up wrongly is named, to the page and in the log.

use super::*;

/// What a proxy passes on of a request from the page at `origin` and `path`.
fn from_page(origin: &str, path: &str) -> Vec<String> {
    vec![
        format!("origin: {origin}"),
        format!("referer: {origin}{path}?from=chat"),
    ]
}

#[tokio::test]
async fn a_page_at_the_wrong_address_is_given_the_right_one() {
    for (origin, path) in [
        ("http://cats.example", "/play/"),
        ("https://dogs.example", "/play/"),
        ("https://cats.example", "/game/"),
    ] {
        let node = Node::start("--public-url https://cats.example/play/").await;
        let ask =
            |origin: &str, path: &str| node.post("api/site", &from_page(origin, path), Value::Null);
        assert_eq!(ask("https://cats.example", "/play/").verdict(), "204");
        assert_eq!(
            ask(&format!("http://{}", node.address), "/").verdict(),
            "204"
        );
        assert!(!node.log().contains("--public-url"), "{}", node.log());

        let reply = ask(origin, path);
        assert_eq!(reply.verdict(), "403 bad_origin");
        assert!(text(&reply.json()["message"]).contains("https://cats.example/play/"));
        let log = node.log();
        assert!(
            log.contains(&format!("{origin}{path}"))
                && log.contains("--public-url")
                && !log.contains("from=chat"),
            "{log}"
        );
    }
}

#[tokio::test]
async fn a_dropped_host_or_upgrade_and_an_untrusted_proxy_are_each_logged_once() {
    let node = Node::start("").await;
    for _ in 0..3 {
        let headers = from_page("https://cats.example", "/");
        assert_eq!(turned_away(node.player(&headers).await), "403");
        node.get(
            "ws",
            &["sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==".into()],
        );
        node.get("", &["x-forwarded-for: 192.0.2.1".into()]);
    }
    let log = node.log();
    for advice in [
        "set --public-url",
        "pass on the Upgrade",
        "add --trusted-proxy 127.0.0.1",
    ] {
        assert_eq!(log.matches(advice).count(), 1, "{log}");
    }
    assert!(!log.contains("192.0.2.1"), "{log}");
}

#[tokio::test]
async fn a_puzzles_link_and_the_pages_preview_have_the_public_address() {
    let node = Node::start("--public-url https://cats.example/play/").await;
    let link = |rows: &str| {
        node.post(
            "api/puzzles/link",
            &[],
            json!({"rows": Vec::from_iter(rows.split(' '))}),
        )
    };
    check(
        &link(OWN).json(),
        json!({"url": "https://cats.example/play/#puzzle=ABCC-AACC-AADC-DDDD", "local": false}),
    );
    assert_eq!(link("AB CDE").verdict(), "422 bad_puzzle");
    assert!(
        node.get("", &[])
            .body
            .contains(r#"content="https://cats.example/play/a/"#)
    );
}
