//! What the host reads when a node has started.

use std::{
    io::{self, Write},
    net::SocketAddr,
};

use console::style;
use meowdoku_server::{PublicUrl, Server, qr_code};

/// The first address printed is always the node's own.
pub fn print(
    server: &Server,
    public: Option<&PublicUrl>,
    kept_in: &str,
    metrics: Option<SocketAddr>,
) {
    let mut here = server.address();
    if here.ip().is_unspecified() {
        here.set_ip(if here.is_ipv4() {
            [127, 0, 0, 1].into()
        } else {
            std::net::Ipv6Addr::LOCALHOST.into()
        });
    }
    let mut lines = vec![
        format!("Meowdoku is at http://{here}/"),
        format!("Saves: {kept_in}"),
    ];
    lines.extend(metrics.map(|address| format!("Metrics: http://{address}/metrics")));
    match (public, server.network_address()) {
        (Some(public), _) => lines.push(format!("Players use {}", public.as_str())),
        (None, Some(network)) => {
            let url = format!("http://{network}/");
            lines.push(format!("On your network: {url}"));
            lines.extend(draw(&qr_code(&url)));
        }
        (None, None) if server.address().ip().is_unspecified() => {
            lines.push("This node knows no network address that phones can reach. In a container or WSL, give the computer's with --public-url.".to_owned())
        }
        (None, None) => lines.push(format!(
            "To let phones on your network join, add --listen 0.0.0.0:{}",
            here.port()
        )),
    }
    // A node serves on even if nobody reads its output.
    let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
}

/// Two rows to a line, with a margin, and black on white whatever the terminal's theme.
fn draw(code: &[Vec<bool>]) -> impl Iterator<Item = String> {
    const MARGIN: usize = 2;
    let side = code.len() + 2 * MARGIN;
    let dark = |row: usize, column: usize| {
        let row = code.get(row.wrapping_sub(MARGIN));
        row.and_then(|row| row.get(column.wrapping_sub(MARGIN))) == Some(&true)
    };
    (0..side).step_by(2).map(move |row| {
        let blocks = (0..side).map(|column| match (dark(row, column), dark(row + 1, column)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        });
        style(String::from_iter(blocks))
            .color256(16)
            .on_color256(231)
            .to_string()
    })
}
