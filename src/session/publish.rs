//! Makes the pictures and the status, within a fixed share of the engine's time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Mailbox, News, Pace, ViewRequest};
use crate::analysis::settling::has_settled;
use crate::engine::pattern::{Content, Description};
use crate::engine::{Board, Control, Engine, Raster, Rect, Rule, Soup};
use crate::history::{History, Timeline};
use crate::picture::colouring::Colourist;

const OVERVIEW_TEXELS: u64 = 512;

#[derive(Clone, Debug, Default)]
pub(crate) struct Status {
    pub generation: u128,
    pub population: u128,
    pub rule: Rule,
    pub board: Board,
    pub engine: Engine,
    pub engine_choice: Engine,
    pub bytes: u64,
    pub timeline: Timeline,
    pub description: Arc<Description>,
    /// The recipe, if the board started as a soup.
    pub soup: Option<Soup>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Only found out while it is being watched for.
    pub has_settled: bool,
    /// How many tasks this status and its picture include.
    pub tasks_done: u64,
    /// Since the program started.
    pub generations_stepped: u128,
}

/// A coarse picture of the whole pattern: the minimap, and what shows until a finer one arrives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overview {
    pub raster: Raster,
    pub bulk: Option<Rect>,
    pub bounds: Option<Rect>,
}

/// Spaces out a chore, so that it takes at most one part in `rest + 1` of the time.
struct Chore {
    finished: Instant,
    took: Duration,
}

impl Chore {
    fn is_due(&self, rest: u32, at_least_ms: u64) -> bool {
        self.finished.elapsed() >= (self.took * rest).max(Duration::from_millis(at_least_ms))
    }

    fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (started, result) = (Instant::now(), work());
        (self.finished, self.took) = (Instant::now(), started.elapsed());
        result
    }
}

pub(super) struct Publisher {
    colourist: Colourist,
    shown: Option<ViewRequest>,
    description: Arc<Description>,
    tasks_done: u64,
    generations_stepped: u128,
    has_settled: bool,
    board_changed: bool,
    task_ran: bool,
    overview_is_stale: bool,
    picture: Chore,
    overview: Chore,
    settling: Chore,
}

impl Publisher {
    pub fn new() -> Self {
        let chore = || Chore { finished: Instant::now(), took: Duration::ZERO };
        Self {
            colourist: Colourist::default(),
            shown: None,
            description: Arc::default(),
            tasks_done: 0,
            generations_stepped: 0,
            has_settled: false,
            board_changed: true,
            task_ran: false,
            overview_is_stale: true,
            picture: chore(),
            overview: chore(),
            settling: chore(),
        }
    }

    pub fn after_task(&mut self) {
        (self.tasks_done, self.task_ran, self.has_settled) = (self.tasks_done + 1, true, false);
        self.after_stepping(0);
    }

    pub fn after_stepping(&mut self, generations: u128) {
        self.generations_stepped = self.generations_stepped.saturating_add(generations);
        (self.board_changed, self.overview_is_stale) = (true, true);
    }

    /// A fast board is shown only at one parity, or every blinker on the screen would strobe.
    pub fn is_due(&self, mailbox: &Mailbox, is_busy: bool, is_mid_pair: bool) -> bool {
        if !is_busy {
            self.board_changed || mailbox.view != self.shown || (self.overview_is_stale && mailbox.pace == Pace::Paused)
        } else if mailbox.view != self.shown || self.task_ran {
            self.picture.is_due(1, 8)
        } else {
            // A picture this slow is of so many cells that the next one will look much the same.
            let rest = if self.picture.took > Duration::from_millis(10) { 25 } else { 10 };
            self.board_changed && !is_mid_pair && mailbox.news.picture.is_none() && self.picture.is_due(rest, 12)
        }
    }

    pub fn publish(
        &mut self,
        history: &mut History,
        view: Option<ViewRequest>,
        watches_for_settling: bool,
        is_busy: bool,
    ) -> News {
        let (is_new_start, was_at_rest) =
            (self.task_ran && *self.description != *history.description(), !is_busy && !self.board_changed);
        if is_new_start {
            (self.description, self.colourist) = (Arc::new(history.description().clone()), Colourist::default());
        }
        let (population, picture) = self.picture.run(|| {
            let wanted = view.filter(|_| self.board_changed || view != self.shown);
            (
                history.sample_population(),
                wanted.map(|view| self.colourist.rasterise(&mut history.universe, view.rect, view.shift, view.mode)),
            )
        });
        let wants_overview = self.overview_is_stale && (is_new_start || was_at_rest || self.overview.is_due(40, 150));
        let overview = wants_overview.then(|| self.overview.run(|| overview_of(history)));
        if watches_for_settling && !self.has_settled && self.settling.is_due(15, 300) {
            self.has_settled =
                self.settling.run(|| has_settled(&mut history.universe, &Control::new())).unwrap_or(false);
        }
        (self.shown, self.board_changed, self.task_ran) = (view, false, false);
        self.overview_is_stale &= !wants_overview;

        let universe = &history.universe;
        let status = Status {
            generation: universe.generation(),
            population,
            rule: universe.rule(),
            board: universe.board(),
            engine: universe.engine(),
            engine_choice: universe.config().engine,
            bytes: universe.bytes(),
            timeline: history.timeline(),
            description: self.description.clone(),
            soup: if let Content::Soup(soup) = history.start().content { Some(soup) } else { None },
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            has_settled: self.has_settled,
            tasks_done: self.tasks_done,
            generations_stepped: self.generations_stepped,
        };
        News { status: Some(status), picture, overview, error: None }
    }
}

fn overview_of(history: &mut History) -> Overview {
    let universe = &mut history.universe;
    let (bounds, bulk) = (universe.bounds(), universe.bulk());
    let shown = bulk.map_or(Rect::centred(1, 1), |bulk| {
        bulk.grown(bulk.width().max(bulk.height()) / 4).intersection(bounds.unwrap_or(bulk))
    });
    let shift = shown.shift_to_fit(OVERVIEW_TEXELS);
    Overview { raster: universe.rasterise(shown, shift, false), bulk, bounds }
}
