//! Searches soups in the background, in batches, with one job for each spare core.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::documents::collection::Collect;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::platform::system;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::collection::Change;
use crate::collection::search_tally::SearchTally;
use crate::jobs::search::SearchSoups;
use crate::plugins::FrameWanted;
use crate::search::{KindCount, Search};

/// Each batch starts with nothing remembered, and in a browser with a new worker. This makes that a small share.
const BATCH_TIME: Duration = Duration::from_secs(3);
const LARGEST_BATCH: u64 = 1 << 16;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Searcher>().add_message::<SearchCommand>().add_to_phase(Phase::Features, run);
}

#[derive(Message, Clone, Copy)]
pub(crate) enum SearchCommand {
    /// From the soup's seed on. The same search as before goes on from where it was.
    Start(Search),
    Stop,
}

#[derive(Resource, Default)]
pub(crate) struct Searcher {
    pub tally: Option<SearchTally>,
    pub is_running: bool,
    /// As of the last batch.
    pub soups_a_second: f64,
    next_seed: u64,
    batch: u64,
}

struct Batch {
    soups: u64,
    counts: Vec<KindCount>,
    began: Duration,
}

fn spare_cores() -> usize {
    system::cores().saturating_sub(1).max(1)
}

fn run(
    mut searcher: ResMut<Searcher>,
    mut commands: MessageReader<SearchCommand>,
    (options, time): (Res<Options>, Res<Time<Real>>),
    mut jobs: Jobs<Batch>,
    (mut changes, mut frames): (MessageWriter<Collect>, MessageWriter<FrameWanted>),
    (mut notices, mut answers): (MessageWriter<Notice>, MessageWriter<NoticeAnswer>),
) {
    let Searcher { tally, is_running, soups_a_second, next_seed, batch } = &mut *searcher;
    if let Some(&command) = commands.read().last() {
        jobs.abandon();
        answers.write(NoticeAnswer::Solved(Topic::Search));
        frames.write(FrameWanted::NOW);
        *is_running = matches!(command, SearchCommand::Start(_));
        if let SearchCommand::Start(search) = command
            && !tally.as_ref().is_some_and(|tally| tally.search.is_like(&search))
        {
            (*tally, *next_seed) = (Some(SearchTally::new(search)), search.soup.seed);
            (*batch, *soups_a_second) = (1, 0.0);
        }
        return;
    }
    let Some(tally) = tally.as_mut().filter(|_| *is_running) else { return };
    let (results, cores) = (jobs.finished(), spare_cores());
    let idle = cores.saturating_sub(jobs.count() - results.len());
    for result in results {
        match result {
            Ok(Batch { soups, counts, began }) => {
                let rate = soups as f64 / (time.elapsed() - began).as_secs_f64().max(1e-3);
                *soups_a_second = rate * cores as f64;
                *batch = ((rate * BATCH_TIME.as_secs_f64()) as u64).clamp(1, LARGEST_BATCH.min(16 * soups));
                changes.write(Collect(Change::Add(tally.add(soups, counts))));
            }
            Err(error) => {
                Notice::report_failure(&error.context("the search has stopped"), Topic::Search, &mut notices);
                *is_running = false;
                return jobs.abandon();
            }
        }
    }
    // The board keeps the other half of the budget.
    let config = options.config.clone().with_threads(1).with_max_memory(options.config.max_memory / 2 / cores as u64);
    for _ in 0..idle {
        let (soups, began) = (*batch, time.elapsed());
        let job = SearchSoups { search: tally.search, seeds: *next_seed..*next_seed + soups };
        *next_seed += soups;
        jobs.send(None, job, &config, move |counts| Batch { soups, counts, began });
    }
}
