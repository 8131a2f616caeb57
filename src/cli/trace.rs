//! `lifescope trace`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;

use super::output::Destination;
use super::pointing::{object_at, run_or_settle};
use super::progress;
use super::source::Source;
use crate::analysis::objects::scope::check_is_life_like;
use crate::analysis::tracing::predecessor::predecessor;
use crate::engine::Point;
use crate::format::options::parse_cell;

#[derive(clap::Args)]
pub(super) struct Trace {
    /// How many generations to advance first [default: until settled, as for a census]
    #[arg(long, short, value_name = "N")]
    generations: Option<u128>,
    /// A cell of the object
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    at: Point,
    /// Save the predecessor as .rle, .cells or .mc; - is RLE on standard output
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
    apgcode: String,
    name: Option<String>,
    generation: u128,
    formed: u128,
    predecessor: Option<Size>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Size {
    generation: u128,
    population: usize,
}

impl Trace {
    pub fn run(self) -> Result<()> {
        let destination = Destination::new(self.output.as_deref())?;

        let config = self.source.config()?;
        let place = self.source.load_place()?.without_needless_markings();
        let start = &place.recipe.start;
        check_is_life_like("tracing", start.rule, start.board)?;
        if !self.json {
            self.source.tell_random_seed(start);
        }
        let (specimen, track) = object_at(&run_or_settle(self.source.go_to(&place)?, self.generations)?, self.at)?;
        let (apgcode, name, generation) =
            (specimen.object.apgcode.clone(), specimen.object.name().map(Into::into), specimen.generation);
        let seed = start.soup().map(|soup| soup.seed);
        let mut report = Report { apgcode, name, generation, formed: generation, predecessor: None, seed };
        let found = progress::with_bar("tracing", |control| {
            let origin = place.recipe.origin_of(&track, generation, &config, control)?;
            report.formed = origin.formed;
            predecessor(&track, &origin, &config, &control.quiet())
        })?;

        let title = report.name.as_ref().unwrap_or(&report.apgcode);
        let mut words = format!("The {title} formed at generation {}.", report.formed);
        let Some(found) = found else {
            words += match report.formed - start.generation {
                ..16 => " That is too early for a predecessor.",
                _ => " No part of its past was found that makes it alone on an empty plane.",
            };
            if self.output.is_some() {
                bail!("nothing to write. {words}");
            }
            return destination.report(&report, self.json, &words);
        };
        let (generation, population, pattern) =
            (found.generation, found.cells.len(), found.pattern(&specimen, report.formed)?);
        report.predecessor = Some(Size { generation, population });
        words += &format!(" {population} cells of generation {generation} make it on an empty plane.");
        destination.write(&pattern, &config)?;
        destination.report(&report, self.json, &words)?;
        if self.output.is_none() && !self.json {
            Destination::StandardOutput.write(&pattern, &config)?;
        }
        Ok(())
    }
}
