//! `lifescope identify`.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::output::print_json;
use super::progress;
use super::source::Source;
use crate::analysis::objects::object::Object;
use crate::analysis::objects::rule_span::NeighbourhoodsUsed;
use crate::stderr;

/// In all phases together. Finding the least and the greatest rule takes some seconds for so many.
const MOST_CELLS_FOR_RULES: u128 = 10_000_000;

#[derive(clap::Args)]
pub(super) struct Identify {
    /// The longest period to look for
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_period: u32,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Serialize)]
struct Report<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    kind: &'a str,
    period: Option<u32>,
    dx: Option<i64>,
    dy: Option<i64>,
    heat: Option<f64>,
    volatility: Option<f64>,
    /// The least and the greatest rule in which it runs the same.
    rules: Option<[String; 2]>,
    isotropic_rules: Option<[String; 2]>,
    population: u128,
    max_period: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Identify {
    pub fn run(self) -> Result<()> {
        let (universe, source) = self.source.start(self.source.load()?.without_needless_markings())?;
        if !self.json {
            self.source.tell_random_seed(&source);
        }
        if !universe.board().is_plane() {
            stderr::say(format!("the cells are identified on the infinite plane, not on {}", universe.board()));
        }
        let object = progress::with_bar("identifying", |control| universe.identify(self.max_period, control))?;
        let population = universe.live_population();
        let (object, mut out) = (object.as_ref(), io::stdout().lock());
        let used = match object.filter(|object| {
            object.rule.is_life_like() && population.saturating_mul(object.period.into()) <= MOST_CELLS_FOR_RULES
        }) {
            Some(object) => {
                let cells = universe.copy_live(universe.board().rect())?.points().collect();
                Some(NeighbourhoodsUsed::during(
                    object.period,
                    cells,
                    object.rule,
                    (universe.generation() % 2) as usize,
                ))
            }
            None => None,
        };
        let [rules, isotropic_rules] = [false, true].map(|tells_arrangements| {
            Some(used.as_ref()?.least_and_greatest(tells_arrangements)?.map(|rule| rule.to_string()))
        });
        if self.json {
            return print_json(&Report {
                apgcode: object.map(|object| object.apgcode.as_str()),
                name: object.and_then(|object| object.name()),
                kind: object.map_or(if population == 0 { "empty" } else { "unknown" }, Object::kind),
                period: object.map(|object| object.period),
                dx: object.map(|object| object.displacement.x),
                dy: object.map(|object| object.displacement.y),
                heat: object.map(|object| object.heat),
                volatility: object.map(|object| object.volatility),
                rules,
                isotropic_rules,
                population,
                max_period: self.max_period,
                seed: source.soup().map(|soup| soup.seed),
            });
        }
        match object {
            None if population == 0 => writeln!(out, "The pattern is empty.")?,
            None => writeln!(
                out,
                "No period found within {} generations. Try `lifescope census` to see what it turns into.",
                self.max_period
            )?,
            Some(object) => {
                let spans = [("rules", rules), ("isotropic", isotropic_rules)];
                let spans = spans.into_iter().filter_map(|(label, ends)| Some((label, ends?.join(" to "))));
                let name = object.name().map(|name| ("name", name.to_owned()));
                for (label, value) in name.into_iter().chain(object.facts()).chain(spans) {
                    writeln!(out, "{label:11}{value}")?;
                }
            }
        }
        Ok(())
    }
}
