//! `lifescope ripples`.

use anyhow::Result;
use serde::Serialize;

use super::output::Destination;
use super::pointing::run_or_settle;
use super::progress;
use super::source::Source;
use crate::analysis::objects::scope::check_is_life_like;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::ripples::disturbance::outcome_of_toggling;
use crate::analysis::ripples::outcome::{Ending, by_kind};
use crate::engine::Point;
use crate::format::options::parse_cell;

#[derive(clap::Args)]
pub(super) struct Ripples {
    /// How many generations to advance first [default: until settled, as for a census]
    #[arg(long, short, value_name = "N")]
    generations: Option<u128>,
    /// The cell to toggle
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    toggle: Point,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Report<'a> {
    generation: u128,
    lasted: u64,
    settled: bool,
    made: Vec<Kind<'a>>,
    destroyed: Vec<Kind<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Kind<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    count: usize,
}

fn kinds<'a>(specimens: &'a [Specimen]) -> Vec<Kind<'a>> {
    let kind = |alike: Vec<&'a Specimen>| {
        let object = alike[0].object();
        Kind { apgcode: object.apgcode(), name: object.name(), count: alike.len() }
    };
    by_kind(specimens).into_iter().map(kind).collect()
}

impl Ripples {
    pub fn run(self) -> Result<()> {
        let place = self.source.load_place()?.without_needless_markings();
        let start = &place.recipe.start;
        check_is_life_like("judging an edit", start.rule, start.board)?;
        if !self.json {
            self.source.tell_random_seed(start);
        }
        let mut universe = run_or_settle(self.source.go_to(&place)?, self.generations)?;
        let outcome =
            progress::with_bar("following", |control| outcome_of_toggling(&mut universe, self.toggle, control))?;
        let report = Report {
            generation: outcome.start,
            lasted: outcome.lasted,
            settled: outcome.ending != Ending::StillBurning,
            made: kinds(&outcome.made),
            destroyed: kinds(&outcome.destroyed),
            seed: start.soup().map(|soup| soup.seed),
        };
        let Point { x, y } = self.toggle;
        let mut words = format!("Toggled at generation {}, the cell {x},{y} {}.", outcome.start, outcome.in_words());
        for (verb, specimens) in [("made", &outcome.made), ("destroyed", &outcome.destroyed)] {
            for alike in by_kind(specimens) {
                words += &format!("\n{verb:<9} {:>6}  {}", alike.len(), alike[0].title());
            }
        }
        Destination::Nowhere.report(&report, self.json, &words)
    }
}
