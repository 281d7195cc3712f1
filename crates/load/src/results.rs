//! The runs that make a table, kept as JSON Lines so that one invocation can add to another's.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::servers::Server;
use crate::workloads::{Figures, Workload};

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub workload: Workload,
    pub server: Server,
    /// The options that the figures depend on.
    pub conditions: String,
    pub figures: Figures,
    /// Why the run has no figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// Whether it is from an earlier invocation, and gives way to a new run.
    #[serde(skip)]
    is_stale: bool,
}

impl Run {
    pub fn new(
        workload: Workload,
        server: Server,
        conditions: String,
        outcome: Result<Figures>,
    ) -> Self {
        let failure = outcome.as_ref().err().map(|error| format!("{error:#}"));
        let figures = outcome.unwrap_or_default();
        Self {
            workload,
            server,
            conditions,
            figures,
            failure,
            is_stale: false,
        }
    }
}

pub struct Results {
    file: Option<PathBuf>,
    runs: Vec<Run>,
}

impl Results {
    /// Reads the file, if there is one yet. Unless `keep`, its runs last only until they are redone.
    pub fn open(file: Option<PathBuf>, keep: bool) -> Result<Self> {
        let text = match file.as_ref().map(fs::read_to_string) {
            Some(Err(error)) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text.transpose()?.unwrap_or_default(),
        };
        let runs = serde_json::Deserializer::from_str(&text).into_iter();
        let runs = runs.map(|run| {
            Ok(Run {
                is_stale: !keep,
                ..run?
            })
        });
        let runs = runs
            .collect::<Result<_>>()
            .context("the results file holds something else")?;
        Ok(Self { file, runs })
    }

    /// The file is written after every run, so that an interruption loses only one.
    pub fn record(&mut self, run: Run) -> Result<()> {
        self.runs.retain(|old| {
            !old.is_stale || (old.workload, old.server) != (run.workload, run.server)
        });
        self.runs.push(run);
        if let Some(file) = &self.file {
            let lines = self
                .runs
                .iter()
                .map(|run| Ok(serde_json::to_string(run)? + "\n"));
            fs::write(file, lines.collect::<Result<String>>()?)?;
        }
        Ok(())
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }
}
