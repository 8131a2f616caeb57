//! `lifescope trace`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;

use super::output::Destination;
use super::place::parse_cell;
use super::progress;
use super::source::Source;
use crate::analysis::inspection::inspect;
use crate::analysis::origin::{check_past, origin};
use crate::analysis::predecessor::{Predecessor, predecessor};
use crate::analysis::sighting::Finding;
use crate::analysis::track::Track;
use crate::engine::{Control, Pattern, Point, Universe};
use crate::search::settler;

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
    name: Option<&'static str>,
    generation: u128,
    formed: u128,
    predecessor: Option<Size>,
}

#[derive(Serialize)]
struct Size {
    generation: u128,
    population: usize,
}

impl Trace {
    pub fn run(self) -> Result<()> {
        let destination = Destination::new(self.output.as_deref())?;
        self.generations.map_or(Ok(()), check_past)?;
        let config = self.source.config()?;
        let start = progress::with_bar("loading", |control| self.source.pattern_with_notice(&config, control))?;
        let start_again = |control: &Control| Universe::new(&start, &config, &control.quiet());
        let (mut report, track) = progress::with_bar("running", |control| self.find(start_again(control)?, control))?;
        let found = progress::with_bar("tracing", |control| {
            let origin = origin(&track, &mut start_again(control)?, report.generation, control)?;
            report.formed = origin.formed;
            predecessor(&track, &origin, &config, &control.quiet())
        })?;

        let title = report.name.unwrap_or(&report.apgcode).to_owned();
        let mut words = format!("The {title} formed at generation {}.", report.formed);
        let Some(Predecessor { cells, generation }) = found else {
            words += match report.formed - start.generation {
                ..16 => " That is too early for a predecessor.",
                _ => " No part of its past was found that makes it alone on an empty plane.",
            };
            if self.output.is_some() {
                bail!("nothing to write. {words}");
            }
            return destination.report(&report, self.json, &words);
        };
        report.predecessor = Some(Size { generation, population: cells.len() });
        words += &format!(" {} cells of generation {generation} make it on an empty plane.", cells.len());
        let mut pattern = Pattern::from_points(cells)?.with_rule(start.rule);
        pattern.description.name = Some(format!("Predecessor of {title}"));
        pattern.description.comments =
            vec![format!("It makes {} in {} generations.", report.apgcode, report.formed - generation)];
        destination.write(&pattern, &config)?;
        destination.report(&report, self.json, &words)?;
        if self.output.is_none() && !self.json {
            Destination::StandardOutput.write(&pattern, &config)?;
        }
        Ok(())
    }

    fn find(&self, mut universe: Universe, control: &Control) -> Result<(Report, Track)> {
        match self.generations {
            Some(generations) => universe.advance(generations, control).map(drop)?,
            None => settler(&mut universe).run(&mut universe, control).map(drop)?,
        }
        let (generation, Point { x, y }) = (universe.generation(), self.at);
        let Some(sighting) = inspect(&universe, self.at, control)? else {
            bail!("there is nothing at {x},{y} in generation {generation}")
        };
        let (Finding::Object(object), Some(track)) = (&sighting.finding, Track::of(&sighting, &universe, control)?)
        else {
            bail!("what is at {x},{y} in generation {generation} is no object: it does not repeat on its own")
        };
        let report = Report {
            apgcode: object.apgcode.clone(),
            name: object.name,
            generation,
            formed: generation,
            predecessor: None,
        };
        Ok((report, track))
    }
}
