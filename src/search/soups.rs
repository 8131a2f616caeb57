//! Counts many soups, on all threads.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::board::{Counted, count_board};
use super::small_soups::{LARGEST_SOUP, SmallSoupRunner};
use super::table::{LONGEST_LIVED, Lifespan, Table, WhenCounted};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::settling::{SAMPLE_EVERY, Settled, lifespan};
use crate::engine::{Board, Config, Control, Engine, Error, Pattern, Rule, Soup, Universe, soup_bytes};

/// An exact lifespan takes a second run, and a larger soup's says nothing but its size.
const LARGEST_METHUSELAH: u128 = 256 * 256;
/// The samples of a few more soups are kept than are listed, since they only roughly give the order.
const CONTENDERS: usize = 4 * LONGEST_LIVED;

/// Room for a small soup to grow and be counted. Fewer threads run than would have less.
const BYTES_PER_THREAD: u128 = 8 << 20;

/// Soups that differ only in their seed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Search {
    pub soup: Soup,
    pub rule: Rule,
    pub board: Board,
    pub generations: Option<u128>,
}

/// What one thread has counted.
#[derive(Default)]
struct Share {
    table: Table,
    /// The soups that settled last, with their seeds.
    contenders: Vec<(Reverse<Settled>, u64)>,
}

impl Share {
    fn note(&mut self, seed: u64, settled: Settled) {
        let contender = (Reverse(settled), seed);
        self.contenders.insert(self.contenders.partition_point(|other| *other < contender), contender);
        self.contenders.truncate(CONTENDERS);
    }
}

impl Search {
    /// Whatever their seeds.
    pub fn is_like(&self, other: &Self) -> bool {
        let settings = |own: &Self| (Soup { seed: 0, ..own.soup }, own.rule, own.board, own.generations);
        settings(self) == settings(other)
    }
    fn pattern(&self, seed: u64) -> Pattern {
        Pattern::from(Soup { seed, ..self.soup }).with_rule(self.rule.without_markings()).with_board(self.board)
    }

    /// If `control` is stopped, the table has the seeds that were finished.
    pub fn run(&self, seeds: Range<u64>, config: &Config, control: &Control) -> Result<Table> {
        check_has_objects(self.rule, self.board)?;
        let total = seeds.end - seeds.start;
        let each = soup_bytes(self.soup.width, self.soup.height) * 2 + BYTES_PER_THREAD;
        let threads =
            (u128::from(config.max_memory) / each).min(total.into()).clamp(1, config.threads as u128) as usize;
        let alone = config.clone().with_threads(1).with_max_memory(config.max_memory / threads as u64);
        let taken = AtomicU64::new(0);
        let next_seed = || {
            let index = taken.try_update(Relaxed, Relaxed, |index| (index < total).then(|| index + 1)).ok()?;
            // Each store would take the line from the other cores.
            if index % (total / 1024 + 1) == 0 {
                control.report(index as f64, total as f64);
            }
            Some(seeds.start + index)
        };
        // One failure ends the other threads too.
        let work =
            |()| self.count_share(&next_seed, &alone, &control.quiet()).inspect_err(|_| taken.store(total, Relaxed));
        let (mut all, mut unfinished) = (Share::default(), Vec::new());
        for result in config.map(vec![(); threads], 2, work) {
            let (Share { table, contenders }, dropped) = result?;
            all.table.add(table)?;
            contenders.into_iter().for_each(|(Reverse(settled), seed)| all.note(seed, settled));
            unfinished.extend(dropped);
        }
        unfinished.push(seeds.start + taken.into_inner());
        unfinished.sort_unstable();
        let starts = std::iter::once(seeds.start).chain(unfinished.iter().map(|seed| seed.saturating_add(1)));
        let finished = starts.zip(&unfinished).map(|(start, &end)| [start, end]).filter(|[start, end]| start < end);
        let longest_lived = self.lifespans(&all.contenders, &config.clone().with_threads(threads), &alone)?;
        let counted = WhenCounted::of(self.generations);
        all.table.add(Table::of_search(
            &self.soup,
            self.rule,
            self.board,
            counted,
            finished.collect(),
            longest_lived,
        ))?;
        Ok(all.table)
    }

    /// Also returns the seed that it was at, if it was stopped in the middle of one.
    fn count_share(
        &self,
        next_seed: &impl Fn() -> Option<u64>,
        config: &Config,
        control: &Control,
    ) -> Result<(Share, Option<u64>)> {
        let (mut share, surveyor) = (Share::default(), Surveyor::new(self.rule, self.board, config));
        // A soup on the small board is over in a moment, so it is not stopped, and leaves no gap in the seeds.
        let unstopped = Control::new();
        let fits = self.rule.has_life_like_cells()
            && self.board.is_plane()
            && self.generations.is_none()
            && LARGEST_SOUP.covers(self.soup.rect());
        let mut runner =
            fits.then(|| SmallSoupRunner::new(&self.rule.without_markings(), config, &surveyor, &unstopped));
        while !control.is_stopped()
            && let Some(seed) = next_seed()
        {
            let soup = Soup { seed, ..self.soup };
            let mut count = || -> Result<Option<Settled>> {
                if let Some(runner) = &mut runner
                    && let Some(ash) = runner.run(soup.cells(config, &unstopped)?.points())?
                {
                    share.table.count_ash(ash.objects, seed, ash.settled.generation as u64, ash.population);
                    return Ok(Some(ash.settled));
                }
                let mut universe = Universe::new(&self.pattern(seed), config, control)?;
                let Counted { mut table, settled, .. } =
                    count_board(&mut universe, Some(soup), self.generations, &surveyor, control)?;
                // The range is noted once, not seed by seed.
                table.seeds.clear();
                share.table.add(table).map(|()| settled)
            };
            match count() {
                Err(error) if error.downcast_ref() == Some(&Error::Cancelled) => return Ok((share, Some(seed))),
                outcome => {
                    if let Some(settled) = outcome.with_context(|| format!("seed {seed}"))? {
                        share.note(seed, settled);
                    }
                }
            }
        }
        Ok((share, None))
    }

    fn lifespans(
        &self,
        contenders: &[(Reverse<Settled>, u64)],
        config: &Config,
        alone: &Config,
    ) -> Result<Vec<Lifespan>> {
        let last_listed = contenders.get(LONGEST_LIVED - 1).map_or(0, |(Reverse(settled), _)| settled.generation);
        let has_a_chance = |(Reverse(settled), _): &&(Reverse<Settled>, u64)| {
            self.soup.rect().area() <= LARGEST_METHUSELAH && settled.generation + 2 * SAMPLE_EVERY >= last_listed
        };
        let measure = |&(Reverse(settled), seed): &(Reverse<Settled>, u64)| {
            let (on_tiles, control) = (alone.clone().with_engine(Engine::Tiles), &Control::new());
            let lifespan = lifespan(&mut Universe::new(&self.pattern(seed), &on_tiles, control)?, settled, control)?;
            Ok(Lifespan { seed, lifespan: lifespan as u64 })
        };
        config.map(contenders.iter().filter(has_a_chance).collect(), 2, measure).into_iter().collect()
    }
}
