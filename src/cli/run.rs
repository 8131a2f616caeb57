//! `lifescope run`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;

use super::output::{Destination, Interrupted};
use super::progress;
use super::source::Source;
use crate::engine::Pattern;

#[derive(clap::Args)]
pub(super) struct Run {
    /// How many generations to advance; 0 converts a file
    #[arg(long, short, value_name = "N")]
    generations: u128,
    /// Save the result as .rle, .cells or .mc, with .gz to compress; - is RLE on standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Report as one JSON object (on standard error with --output -)
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Report {
    generation: u128,
    population: u128,
    step_seconds: f64,
    load_seconds: f64,
    engine: &'static str,
    kernel: &'static str,
    threads: usize,
    rule: String,
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let destination = Destination::new(self.output.as_deref())?;
        let started = Instant::now();
        let (mut universe, source) = self.source.start(self.source.load()?)?;
        let load_seconds = started.elapsed().as_secs_f64();
        let goal = universe.generation().saturating_add(self.generations);
        let stepped = progress::until_interrupted("running", |control| universe.advance(self.generations, control));
        let step_seconds = started.elapsed().as_secs_f64() - load_seconds;

        let (config, soup) = (universe.config().clone(), source.soup());
        let report = Report {
            generation: universe.generation(),
            population: universe.population(),
            step_seconds,
            load_seconds,
            engine: universe.engine().name(),
            kernel: config.kernel.name(),
            threads: config.threads,
            rule: universe.rule().to_string(),
            board: universe.board().to_string(),
            seed: soup.map(|soup| soup.seed),
        };
        // A run that hit a limit, or was interrupted, is still saved, at the generation that it reached.
        if self.output.is_some() {
            destination.write(&Pattern { description: source.description, ..universe.into_pattern() }, &config)?;
        }
        stepped.with_context(|| format!("stopped at generation {}", report.generation))?;
        let Report { generation, population, engine, .. } = report;
        let seed = report.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let words = format!("generation {generation}, population {population}{seed} ({step_seconds:.3} s on {engine})");
        destination.report(&report, self.json, &words)?;
        if report.generation < goal {
            let kept = match destination {
                Destination::File(path) => format!(", and wrote it to {}", path.display()),
                _ => String::new(),
            };
            return Err(Interrupted(format!("reached generation {} of {goal}{kept}", report.generation)).into());
        }
        Ok(())
    }
}
