//! How the web client's files are served. What packed scripts do is in `tests/browser/packing.test.js`.

use std::fs;

use super::*;

#[tokio::test]
async fn the_page_is_not_sent_again_to_a_browser_that_has_it() {
    let node = Node::start("").await;
    let tag = node.get("", &[]).header("etag").unwrap();
    for (known, status) in [
        (tag.clone(), 304),
        (tag.replace("W/", ""), 304),
        (format!("\"other\", {tag}"), 304),
        ("*".into(), 304),
        ("W/\"other\"".into(), 200),
    ] {
        let reply = node.get("", &[format!("if-none-match: {known}")]);
        assert_eq!(reply.status, status, "{known}");
    }
}

#[tokio::test]
async fn a_links_preview_has_words_and_a_picture_that_is_served() {
    let node = Node::start("").await;
    let page = node.get("", &[]).body;
    let content = |name: &str| {
        let (_, rest) = page
            .split_once(&format!("\"og:{name}\" content=\""))
            .unwrap();
        rest.split('"').next().unwrap()
    };
    assert!(content("description").contains("One cat"), "{page}");
    let picture = node.get(content("image"), &[]);
    assert_eq!(picture.header("content-type").unwrap(), "image/png");
}

#[test]
fn a_script_that_cannot_be_packed_stops_the_start_with_its_cause() {
    for (script, cause) in [
        ("let a = ;", "Unexpected token"),
        ("import './gone.js';", "\"./gone.js\" is no file"),
        ("import { b } from '../late.js'; b();", "`b` is imported"),
        (
            "import { b } from '../b.json' with { type: 'json' };",
            "which is no script",
        ),
        ("import(location.hash);", "must begin with ./"),
        ("import.meta.resolve('./b.js');", "import.meta.url"),
        ("await import('../late.js');", "would never end"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("ui")).unwrap();
        let imports = "import './ui/a.js';";
        for (name, text) in [
            ("index.html", ""),
            ("b.json", "{}"),
            ("main.js", imports),
            ("late.js", imports),
            ("ui/a.js", script),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let serve = format!(
            "serve --listen 127.0.0.1:0 --web-client {}",
            folder.path().display()
        );
        start::refused(&mut Storage::disk().command(&serve), &["ui/a.js", cause]);
    }
}
