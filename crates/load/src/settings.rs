//! The options that every run is made with.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Settings {
    /// How long each measurement lasts, after its warm-up
    #[arg(long, default_value = "2", value_parser = seconds)]
    pub seconds: Duration,
    /// How long the soak lasts
    #[arg(long, default_value = "80", value_parser = seconds)]
    pub soak_seconds: Duration,
    /// Multiplies the numbers of saves and sockets, and their total rate of edits
    #[arg(long, default_value = "1", value_parser = positive)]
    pub scale: f64,
    /// How many cores the nodes and Redis share; the load takes the others
    #[arg(long, default_value_t = 1)]
    pub server_cores: usize,
    /// The server to measure [default: the one beside this program]
    #[arg(long, value_name = "FILE")]
    pub meowdoku: Option<PathBuf>,
}

fn positive(text: &str) -> Result<f64> {
    let number: f64 = text.parse()?;
    ensure!(number.is_finite() && number > 0.0, "it must be above 0");
    Ok(number)
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(positive(text)?)?)
}
