//! What the host sees at start.

use std::fs;

use super::*;

#[track_caller]
pub fn refused(command: &mut std::process::Command, causes: &[&str]) -> String {
    let output = command.output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(causes.iter().all(|cause| error.contains(cause)), "{error}");
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(2), 0),
        "{error}"
    );
    error
}

#[tokio::test]
async fn a_locked_folder_and_a_taken_port_are_named() {
    let node = Node::start("").await;
    let folder = node.storage.file().parent().unwrap().display().to_string();
    refused(
        &mut node.storage.command("serve --listen 127.0.0.1:0"),
        &[&folder, "another process is using it"],
    );
    refused(
        &mut Storage::disk().command(&format!("serve --listen {}", node.address)),
        &[&node.address, "--listen"],
    );
}

#[test]
fn an_address_that_is_not_one_gets_an_example() {
    for option in ["--listen localhost:8080", "--metrics-listen 9090"] {
        refused(
            &mut Storage::disk().command(&format!("serve {option}")),
            &["an IP address and a port, like 127.0.0.1:8080"],
        );
    }
}

#[tokio::test]
async fn an_unreachable_redis_is_named_without_its_password() {
    // Bound, so that nothing else takes the port, but not listening.
    let port = tokio::net::TcpSocket::new_v4().unwrap();
    port.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = port.local_addr().unwrap().to_string();
    let mut serve = Storage::disk().command(&format!(
        "serve --listen 127.0.0.1:0 --redis-url redis://:hunter2@{address}"
    ));
    assert!(!refused(serve.env_clear(), &["Redis", &address]).contains("hunter2"));
}

#[tokio::test]
async fn a_hosts_puzzles_are_offered_and_a_bad_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let option = format!("--puzzles {}", folder.path().display());
    fs::write(
        folder.path().join("good.txt"),
        format!("Ours\n{}\n", OWN.replace(' ', "\n")),
    )
    .unwrap();
    let node = Node::start(&option).await;
    let listed = node.get("api/puzzles", &[]).json()["puzzles"].take();
    check(
        &listed[12],
        json!({"name": "Ours", "origin": {"kind": "host"}}),
    );
    let mut player = node.player(&[]).await.unwrap();
    player.subject["layout"].take();
    check(
        &player.act(edit(EMPTY, WON)).await["others"],
        json!([{"solved": true}]),
    );

    for (content, cause) in [
        ("AAAA\nBBBB\nCCCC\nDDDD\n", "more than one solution"),
        ("ABCC\nAACC\nAAD\nDDDD\n", "row 3"),
        ("", "no puzzle"),
    ] {
        fs::write(folder.path().join("bad.txt"), content).unwrap();
        refused(
            &mut Storage::disk().command(&format!("serve --listen 127.0.0.1:0 {option}")),
            &["bad.txt", cause],
        );
    }
    refused(
        &mut Storage::disk().command("serve --listen 127.0.0.1:0 --puzzles no-such-folder"),
        &["no-such-folder"],
    );
}

#[tokio::test]
async fn on_loopback_the_output_and_links_say_that_no_phone_can_join() {
    let mut node = Node::start("").await;
    check(
        &node.new_player().await.ask(plain("share")).await,
        json!({"local": true}),
    );
    node.terminate();
    node.exit().await;
    assert!(node.output().contains("add --listen 0.0.0.0:"));
    let help = node
        .storage
        .command("serve --help")
        .output()
        .unwrap()
        .stdout;
    assert!(
        String::from_utf8(help)
            .unwrap()
            .contains("[default: 127.0.0.1:8080]")
    );
}

/// This only reads the output: nothing is sent to the address.
#[tokio::test]
async fn on_all_interfaces_it_prints_the_network_address_and_its_qr_code() {
    let storage = Storage::disk();
    let mut node = storage
        .run(storage.command("serve --listen 0.0.0.0:0"))
        .await;
    node.terminate();
    node.exit().await;
    let port = node.address.strip_prefix("127.0.0.1:").unwrap();
    let interfaces = if_addrs::get_if_addrs().unwrap().into_iter();
    let reachable =
        interfaces.filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    let addresses: Vec<_> = reachable.map(|it| format!("{}:{port}", it.ip())).collect();
    if node.output().contains("no network address") {
        // Only a container's own addresses, and those that lead into one, are passed over.
        let hidden = |address: &String| address.starts_with("10.") || address.starts_with("172.");
        return assert!(addresses.iter().all(hidden), "{addresses:?}");
    }
    let printed = node.printed("On your network: http://").unwrap();
    assert!(addresses.contains(&printed), "{printed}");

    let output = node.output();
    let lines = output
        .lines()
        .skip_while(|line| !line.starts_with("On your"))
        .skip(2);
    let code = meowdoku_server::qr_code(&format!("http://{printed}/"));
    let half = |line: &str, dark: [char; 2]| {
        line.chars()
            .skip(2)
            .take(code.len())
            .map(|block| dark.contains(&block))
            .collect()
    };
    let drawn: Vec<Vec<bool>> = lines
        .flat_map(|line| [half(line, ['█', '▀']), half(line, ['█', '▄'])])
        .collect();
    assert!(code.len() >= 21 && drawn[..code.len()] == code, "{output}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_open_file_limit_is_raised() {
    let (storage, mut shell) = (Storage::disk(), std::process::Command::new("/bin/sh"));
    shell.args([
        "-c",
        r#"ulimit -S -n 64 && exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_meowdoku"),
    ]);
    let node = storage
        .run(storage.launch(shell, "serve --listen 127.0.0.1:0"))
        .await;
    let limits = fs::read_to_string(format!("/proc/{}/limits", node.child.id())).unwrap();
    let line = limits
        .lines()
        .find_map(|line| line.strip_prefix("Max open files"))
        .unwrap();
    let [soft, hard, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    assert!(soft == hard && soft != "64", "{line}");
}
