//! `lifescope census`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output::{Interrupted, Usage, print_json};
use super::progress;
use super::source::Source;
use crate::analysis::counting::survey::Surveyor;
use crate::search::{Search, Table, count_board};

#[derive(clap::Args)]
pub(super) struct TakeCensus {
    /// How many generations to advance first [default: until settled, at most 100000]
    #[arg(long, short, value_name = "N")]
    generations: Option<u128>,
    /// Count the soups with seeds from A up to but not including B, on all cores
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, requires = "soup", conflicts_with_all = ["seed", "file", "preset"])]
    seeds: Option<Range<u64>>,
    /// Add up tables that were saved with --json or --csv
    #[arg(long, value_name = "TABLE", num_args = 1.., conflicts_with_all = ["origin", "generations", "seeds", "density", "cells", "seed", "symmetry"])]
    merge: Vec<PathBuf>,
    /// Also list the N rarest objects, each with a place
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=10_000), conflicts_with_all = ["seeds", "merge", "csv"])]
    landmarks: Option<u16>,
    /// Print one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print comma-separated values
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    source: Source,
}

fn parse_seeds(text: &str) -> Result<Range<u64>> {
    const EXPECTED: &str = "expected A..B, such as 0..1000";
    let (start, end) = text.split_once("..").context(EXPECTED)?;
    let (end, included) = end.strip_prefix('=').map_or((end, 0), |end| (end, 1));
    let seeds =
        start.trim().parse().context(EXPECTED)?..end.trim().parse::<u64>().context(EXPECTED)?.saturating_add(included);
    ensure!(!seeds.is_empty(), "the range is empty: B is not included");
    Ok(seeds)
}

/// `finished` is in order.
fn seeds_left(seeds: Range<u64>, finished: &[[u64; 2]]) -> Vec<Range<u64>> {
    let bounds = [&[seeds.start], finished.as_flattened(), &[seeds.end]].concat();
    bounds.as_chunks().0.iter().map(|&[start, end]| start..end).filter(|gap| !gap.is_empty()).collect()
}

impl TakeCensus {
    pub fn run(self) -> Result<()> {
        let mut table = Table::default();
        if !self.merge.is_empty() {
            let (config, overrides) = (self.source.config()?, self.source.overrides()?);
            for path in &self.merge {
                Table::open(path, overrides, &config)
                    .and_then(|other| table.add(other))
                    .with_context(|| format!("cannot merge {}", path.display()))?;
            }
            progress::with_bar("merging", |control| table.upgrade(overrides.rule, &config, control))?;
        } else if let Some(seeds) = self.seeds.clone() {
            table = self.search(seeds)?;
        } else {
            let (mut universe, source) = self.source.start(self.source.load()?.without_needless_markings())?;
            let surveyor = Surveyor::of(&universe);
            let soup = source.soup();
            let counted = progress::with_bar("counting", |control| {
                count_board(&mut universe, soup, self.generations, &surveyor, control)
            })?;
            table = match self.landmarks {
                Some(count) => counted.with_landmarks(&universe, count.into()),
                None => counted.table,
            };
        }
        table.sort();
        match (self.json, self.csv) {
            (true, _) => print_json(&table),
            (_, true) => table.write_csv(std::io::stdout().lock()),
            _ => table.write_text(std::io::stdout().lock()),
        }?;
        let left = self.seeds.map(|seeds| seeds_left(seeds, &table.seeds)).unwrap_or_default();
        if left.is_empty() {
            return Ok(());
        }
        let left: Vec<String> = left.iter().map(|seeds| format!("--seeds {seeds:?}")).collect();
        Err(Interrupted(format!("the table has the seeds that were finished; merge it with {}", left.join(" and ")))
            .into())
    }

    fn search(&self, seeds: Range<u64>) -> Result<Table> {
        let (config, size) = (self.source.config()?, self.source.soup.ok_or(Usage("--seeds needs --soup".into()))?);
        let soup = self.source.soup_of_size(size)?;
        let world = self.source.in_world(soup.into())?;
        let search = Search { soup, rule: world.rule, board: world.board, generations: self.generations };
        progress::until_interrupted("searching", |control| search.run(seeds, &config, control))
    }
}
