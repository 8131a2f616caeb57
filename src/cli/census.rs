//! `lifescope census`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};

use super::source::Source;
use super::table::Table;
use super::{Usage, print_json, progress};
use crate::analysis::census::Census;
use crate::analysis::settling::settle;
use crate::analysis::survey::Surveyor;
use crate::engine::pattern::Content;
use crate::engine::{Control, Pattern, Soup, Universe};

/// Without `--generations`, what has not settled by then is counted as it is.
const SETTLING_CAP: u128 = 100_000;
/// The same for a pattern that keeps growing: it stops at this many times its starting area.
const GROWTH_CAP: u64 = 64;
/// Small patterns may always grow to this many bytes of tiles.
const FREE_GROWTH: u64 = 8 << 20;

#[derive(clap::Args)]
pub(super) struct TakeCensus {
    /// How many generations to advance first [default: until settled, at most 100000]
    #[arg(long, short, value_name = "N")]
    generations: Option<u128>,
    /// Count the soups with seeds from A up to but not including B, on all cores
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, requires = "soup", conflicts_with_all = ["seed", "file", "preset"])]
    seeds: Option<Range<u64>>,
    /// Add up tables that were saved with --json or --csv
    #[arg(long, value_name = "TABLE", num_args = 1.., conflicts_with_all = ["origin", "generations", "seeds"])]
    merge: Vec<PathBuf>,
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

impl TakeCensus {
    pub fn run(self) -> Result<()> {
        let mut table = Table::default();
        if !self.merge.is_empty() {
            for path in &self.merge {
                Table::open(path)
                    .and_then(|other| table.add(other))
                    .with_context(|| format!("cannot merge {}", path.display()))?;
            }
        } else if let Some(seeds) = self.seeds.clone() {
            table = progress::with_bar("searching", |control| self.search(seeds, control))?;
        } else {
            let (mut universe, source) = self.source.start()?;
            let mut surveyor = Surveyor::new(&source, universe.config())?;
            let soup = if let Content::Soup(soup) = source.content { Some(soup) } else { None };
            table = progress::with_bar("counting", |control| self.count(&mut universe, soup, &mut surveyor, control))?;
        }
        table.sort();
        match (self.json, self.csv) {
            (true, _) => print_json(&table),
            (_, true) => table.print_csv(),
            _ => table.print(),
        }
    }

    fn count(
        &self,
        universe: &mut Universe,
        soup: Option<Soup>,
        surveyor: &mut Surveyor,
        control: &Control,
    ) -> Result<Table> {
        let running = control.part(0.0, 4.0, 5.0);
        let is_settled = match self.generations {
            Some(generations) => universe.advance(generations, &running).map(|_| true)?,
            None => settle(universe, SETTLING_CAP, (universe.bytes() * GROWTH_CAP).max(FREE_GROWTH), &running)?,
        };
        let census = Census::take(&universe.pattern(), None, surveyor, &control.part(4.0, 1.0, 5.0))?;
        Ok(Table::of(&census, universe, soup, is_settled))
    }

    fn search(&self, seeds: Range<u64>, control: &Control) -> Result<Table> {
        let (config, size) = (self.source.config()?, self.source.soup.ok_or(Usage("--seeds needs --soup".into()))?);
        let (recipe, total) = (self.source.soup_of_size(size)?, seeds.end - seeds.start);
        let threads = config.threads.min(usize::try_from(total).unwrap_or(usize::MAX));
        let alone = config.clone().with_threads(1).with_max_memory(config.max_memory / threads as u64);
        let (taken, quiet) = (AtomicU64::new(0), control.quiet());
        let work = |()| -> Result<Table> {
            let (mut table, mut surveyor) =
                (Table::default(), Surveyor::new(&self.source.in_world(Pattern::default())?, &alone)?);
            while let Some(index) = Some(taken.fetch_add(1, Relaxed)).filter(|&index| index < total) {
                control.report(index as f64, total as f64);
                let soup = Soup { seed: seeds.start + index, ..recipe };
                let counted = self.source.in_world(soup.into()).and_then(|pattern| {
                    self.count(&mut Universe::new(&pattern, &alone, &quiet)?, Some(soup), &mut surveyor, &quiet)
                });
                // One failure ends the other threads too.
                let mut counted = counted
                    .inspect_err(|_| taken.store(total, Relaxed))
                    .with_context(|| format!("seed {}", soup.seed))?;
                // The range is noted once, not seed by seed.
                counted.seeds.clear();
                table.add(counted)?;
            }
            Ok(table)
        };
        let mut table = Table::default();
        table.seeds.push([seeds.start, seeds.end]);
        config.map(vec![(); threads], 2, work).into_iter().try_for_each(|part| table.add(part?))?;
        Ok(table)
    }
}
