//! Runs boards until they settle, and counts them.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::table::Table;
use crate::analysis::census::Census;
use crate::analysis::settling::settle;
use crate::analysis::survey::Surveyor;
use crate::engine::{Board, Config, Control, Pattern, Rule, Soup, Universe};

/// Without a number of generations, what has not settled by then is counted as it is.
const SETTLING_CAP: u128 = 100_000;
/// The same for a pattern that keeps growing: it stops at this many times its starting area.
const GROWTH_CAP: u64 = 64;
/// Small patterns may always grow to this many bytes of tiles.
const FREE_GROWTH: u64 = 8 << 20;

/// Advances by `generations`, or else until the board has settled, and counts what is there.
pub(crate) fn count_board(
    universe: &mut Universe,
    soup: Option<Soup>,
    generations: Option<u128>,
    surveyor: &Surveyor,
    control: &Control,
) -> Result<Table> {
    let running = control.part(0.0, 4.0, 5.0);
    let is_settled = match generations {
        Some(generations) => universe.advance(generations, &running).map(|_| true)?,
        None => settle(universe, SETTLING_CAP, (universe.bytes() * GROWTH_CAP).max(FREE_GROWTH), &running)?,
    };
    let census = Census::take(universe, None, surveyor, &control.part(4.0, 1.0, 5.0))?;
    Ok(Table::of(&census, universe, soup, is_settled))
}

/// Soups that differ only in their seed.
pub(crate) struct Search {
    pub soup: Soup,
    pub rule: Rule,
    pub board: Board,
    pub generations: Option<u128>,
}

impl Search {
    fn pattern(&self, soup: Soup) -> Pattern {
        Pattern::from(soup).with_rule(self.rule).with_board(self.board)
    }

    pub fn run(&self, seeds: Range<u64>, config: &Config, control: &Control) -> Result<Table> {
        let total = seeds.end - seeds.start;
        let threads = config.threads.min(usize::try_from(total).unwrap_or(usize::MAX));
        let alone = config.clone().with_threads(1).with_max_memory(config.max_memory / threads as u64);
        let (taken, quiet) = (AtomicU64::new(0), control.quiet());
        let work = |()| -> Result<Table> {
            let (mut table, surveyor) = (Table::default(), Surveyor::new(self.rule, self.board, &alone));
            while let Some(index) = Some(taken.fetch_add(1, Relaxed)).filter(|&index| index < total) {
                control.report(index as f64, total as f64);
                let soup = Soup { seed: seeds.start + index, ..self.soup };
                let counted = (Universe::new(&self.pattern(soup), &alone, &quiet).map_err(Into::into)).and_then(
                    |mut universe| count_board(&mut universe, Some(soup), self.generations, &surveyor, &quiet),
                );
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
