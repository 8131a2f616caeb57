//! Runs boards until they settle, and counts them.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::board::count_board;
use super::table::Table;
use crate::analysis::survey::Surveyor;
use crate::engine::{Board, Config, Control, Pattern, Rule, Soup, Universe};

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
                let (mut counted, _) = counted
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
