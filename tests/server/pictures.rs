//! The route that reads a screenshot.

#[path = "../support/picture.rs"]
mod picture;

use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;

/// Sends the head of a request whose body will be this long.
fn begin(node: &Node, length: usize) -> TcpStream {
    let mut stream = TcpStream::connect(&node.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let head = format!(
        "POST /api/pictures HTTP/1.1\r\nhost: {}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n",
        node.address
    );
    stream.write_all(head.as_bytes()).unwrap();
    stream
}

fn send(node: &Node, file: &[u8]) -> Value {
    let mut stream = begin(node, file.len());
    // A refusal may come, and the connection close, before all of the body has gone.
    stream.write_all(file).ok();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).ok();
    let reply = String::from_utf8(reply).unwrap();
    serde_json::from_str(reply.split_once("\r\n\r\n").expect("an HTTP reply").1).unwrap()
}

#[tokio::test]
async fn a_picture_gives_its_board_or_the_reason_that_it_has_none() {
    let node = Node::start("").await;
    let mut file = picture::tiles(OWN, "xc.. .... .... ....");
    // Longer than any other request may be.
    file.resize(4 << 20, 0);
    let read = send(&node, &file);
    assert_eq!(read["rows"], json!(OWN.split(' ').collect::<Vec<_>>()));
    assert_eq!(
        (&read["marks"], &read["doubtful"]),
        (&json!("xc.............."), &json!([]))
    );
    assert_eq!(read["fills"][0], json!([240, 120, 110]));

    let longer = [file.as_slice(), &[0]].concat();
    for (file, code, cause) in [
        (longer, "too_large", "4194304 bytes"),
        (picture::blank(2500, 2001), "too_large", "5000000 pixels"),
        (picture::blank(2500, 2000), "bad_puzzle", "No board"),
        (file[..200].to_vec(), "malformed", "damaged"),
        (b"RIFF\0\0\0\0WEBP".to_vec(), "malformed", "PNG or JPEG"),
        (Vec::new(), "malformed", "PNG or JPEG"),
    ] {
        let problem = send(&node, &file);
        assert_eq!(problem["code"], code, "{problem}");
        assert!(
            problem["message"].as_str().unwrap().contains(cause),
            "{problem}"
        );
    }
}

#[tokio::test]
async fn only_so_many_pictures_are_held_at_once() {
    let node = Node::start("--jobs-per-minute 100000 --request-seconds 60").await;
    let file = picture::tiles(OWN, EMPTY);
    let mut stalled: Vec<_> = (0..16).map(|_| begin(&node, 1000)).collect();
    // A probe may hold a place just as a stalled request arrives, so each round adds another.
    while send(&node, &file)["code"] != "limit" {
        assert!(stalled.len() < 40, "nothing was refused");
        stalled.push(begin(&node, 1000));
    }
    drop(stalled);
    until_true("a place to come free", async || {
        send(&node, &file)["rows"].is_array()
    })
    .await;
}
