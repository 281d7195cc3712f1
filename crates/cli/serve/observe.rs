//! Logs and metrics.

use std::{io, net::SocketAddr};

use anyhow::Context;
use axum::{Router, routing::get};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use metrics_exporter_prometheus::PrometheusBuilder;
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

#[derive(clap::Args)]
#[group(id = "observe")]
pub struct Args {
    /// Serve Prometheus metrics at /metrics on this other address
    #[arg(long, env = "MEOWDOKU_METRICS_LISTEN", value_name = "ADDRESS", value_parser = super::socket_address)]
    metrics_listen: Option<SocketAddr>,

    /// How log lines are written to standard error
    #[arg(
        long,
        env = "MEOWDOKU_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text"
    )]
    log_format: LogFormat,

    /// The least that is logged
    #[arg(
        long,
        env = "MEOWDOKU_LOG_LEVEL",
        value_name = "LEVEL",
        default_value = "info",
        ignore_case = true,
        value_parser = levels()
    )]
    log_level: Level,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["error", "warn", "info", "debug"]).try_map(|name| name.parse())
}

impl Args {
    pub fn start_logs(&self) -> anyhow::Result<()> {
        // Libraries log whole messages at their finer levels, secrets and all, so those stay off.
        let targets = Targets::new()
            .with_default(self.log_level.min(Level::WARN))
            .with_target("meowdoku", self.log_level);
        let lines = fmt::layer().with_writer(io::stderr).with_target(false);
        let lines = match self.log_format {
            LogFormat::Text => lines.with_ansi(console::colors_enabled_stderr()).boxed(),
            LogFormat::Json => lines.json().flatten_event(true).boxed(),
        };
        Ok(tracing_subscriber::registry()
            .with(lines)
            .with(targets)
            .try_init()?)
    }

    /// Starts the metrics listener if one was asked for, and gives its address.
    pub async fn start_metrics(&self) -> anyhow::Result<Option<SocketAddr>> {
        let Some(address) = self.metrics_listen else {
            return Ok(None);
        };
        let listener = tokio::net::TcpListener::bind(address).await;
        let listener =
            listener.with_context(|| format!("cannot listen on {address} for metrics"))?;
        let address = listener.local_addr()?;
        let recorder = PrometheusBuilder::new().install_recorder()?;
        let router = Router::new().route("/metrics", get(async move || recorder.render()));
        tokio::spawn(axum::serve(listener, router).into_future());
        Ok(Some(address))
    }
}
