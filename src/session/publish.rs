//! Makes the pictures and the status, within a fixed share of the engine's time.

use std::sync::Arc;
use std::time::Duration;

use super::charting::Charting;
use super::edits::lift;
use super::landmark_search::LandmarkSearch;
use super::protocol::{BoardStatus, Event, Overview, Ripples, Ticket};
use super::ripples::Rippler;
use super::throttle::Throttle;

use crate::analysis::explaining::Prospects;
use crate::analysis::settling_watch::SettlingWatch;
use crate::engine::error::Result;
use crate::engine::pattern::Description;
use crate::engine::{Control, Rect, Universe};
use crate::history::{History, Revision};
use crate::picture::ColourMode;
use crate::picture::colouring::{AGES, Colourist, ViewRequest};
use crate::picture::light::light_of;
use crate::picture::theme::Look;

/// The largest boards that are run ahead to see whether they have settled: always, and when that is watched for.
const BLOCKS_TO_RUN_AHEAD: [u128; 2] = [600, 20_000];
/// What may be spent on the ages in one picture.
const MOST_BLOCKS_TO_REPLAY: u128 = 20_000;
const LONGEST_REPLAY: Duration = Duration::from_secs(1);
const MOST_CELLS_TO_EXPLAIN: u128 = 200_000;
/// Room to see that a spaceship is one.
const OVERVIEW_MARGIN: i64 = 8;
const OVERVIEW_TEXELS: u64 = 512;
const MINIMAP_TEXELS: usize = 220;
/// Pictures closer together than this are a film.
const QUICK_SUCCESSION: Duration = Duration::from_millis(100);

/// What the session is doing, as far as that matters to when a picture is made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Busyness {
    Paused,
    /// Running, but with nothing owed.
    Waiting,
    Busy,
    /// A fast board is shown only at one parity, or every blinker on the screen would strobe.
    MidPair,
}

#[derive(Default)]
pub(super) struct Publisher {
    pub wanted: Option<ViewRequest>,
    pub watches_for_settling: bool,
    pub explains: bool,
    /// Whether a picture has been published but not taken.
    pub picture_waits: bool,
    pub colourist: Colourist,
    pub landmark_search: LandmarkSearch,
    pub settling_watch: SettlingWatch,
    pub rippler: Rippler,
    pub charting: Charting,
    ripples: Ripples,
    revision: Revision,
    shown: Option<ViewRequest>,
    description: Arc<Description>,
    done: Ticket,
    generations_stepped: u128,
    board_changed: bool,
    command_ran: bool,
    overview_is_stale: bool,
    picture: Throttle,
    overview: Throttle,
    settling: Throttle,
}

impl Publisher {
    /// Asking again for the view that is shown brings its picture again.
    pub fn want(&mut self, view: ViewRequest) {
        self.board_changed |= self.shown == Some(view);
        self.wanted = Some(view);
    }

    pub fn after_command(&mut self, ticket: Ticket) {
        (self.done, self.command_ran) = (ticket, true);
        self.after_stepping(0);
    }

    pub fn after_stepping(&mut self, generations: u128) {
        self.generations_stepped = self.generations_stepped.saturating_add(generations);
        (self.board_changed, self.overview_is_stale) = (true, true);
        self.landmark_search.after_change();
    }

    /// The cells are the same, but their picture is not.
    pub fn after_recolouring(&mut self) {
        (self.board_changed, self.overview_is_stale) = (true, true);
    }

    /// Whether the picture needs more of the chart of when regions came to rest.
    pub fn needs_charting(&mut self, history: &History, is_running: bool, now: Duration) -> bool {
        if self.wanted.is_none_or(|view| view.mode != ColourMode::Rest) || !history.universe.rule().is_plain() {
            self.charting = Charting::default();
            return false;
        }
        self.charting.follow(history);
        self.charting.is_due(history, is_running, now)
    }

    /// The cells that a picture is wanted of.
    pub fn view(&self) -> Rect {
        self.wanted.map_or(Rect::centred(1, 1), |view| view.rect)
    }

    pub fn is_due(&self, busyness: Busyness, now: Duration) -> bool {
        let view_changed = self.wanted != self.shown;
        match busyness {
            Busyness::Paused => {
                self.board_changed || view_changed || self.overview_is_stale || self.colourist.has_afterglow()
            }
            Busyness::Waiting => self.board_changed || view_changed,
            _ if view_changed || self.command_ran => self.picture.is_due(now, 1, 8),
            Busyness::MidPair => false,
            Busyness::Busy => {
                // A picture this slow is of so many cells that the next one will look much the same.
                let rest = if self.picture.took > Duration::from_millis(10) { 25 } else { 10 };
                // Even so, a board that shows nothing new for long seems to be stuck.
                let is_due = self.picture.is_due(now, rest, 12) || self.picture.is_due(now, 5, 2000);
                self.board_changed && !self.picture_waits && is_due
            }
        }
    }

    pub fn publish(&mut self, history: &mut History, busyness: Busyness, control: &Control, events: &mut Vec<Event>) {
        let before = std::mem::replace(&mut self.revision, history.revision());
        let is_new_start = before.first_board != self.revision.first_board;
        if is_new_start {
            self.colourist = Colourist::default();
        }
        if before != self.revision {
            if *self.description != *history.description() {
                self.description = Arc::new(history.description().clone());
            }
            self.landmark_search.after_edit();
        }
        self.landmark_search.follow_board(self.revision.board);
        let look = |view: Option<ViewRequest>| view.map(|view| (view.theme, view.mode));
        let is_new_look = look(self.wanted) != look(self.shown);
        self.overview_is_stale |= is_new_look;
        let is_quick = busyness == Busyness::Waiting && control.now() < self.picture.finished + QUICK_SUCCESSION;
        let in_motion = is_quick || matches!(busyness, Busyness::Busy | Busyness::MidPair);
        let generation = history.universe.generation();
        self.colourist.rest_chart = self.charting.chart.clone();
        if generation == history.first_generation() {
            self.colourist.forget_envelope();
        }
        let (population, picture) = self.picture.run(control, || {
            if self.board_changed {
                let (ripples, cells) = self.rippler.compare(history);
                (self.ripples, self.colourist.ripples) = (ripples, cells.map(|cells| (cells, generation)));
            }
            let is_stale = self.board_changed || self.wanted != self.shown || self.colourist.has_afterglow();
            let (view, population) = (self.wanted.filter(|_| is_stale), history.sample_population());
            if let Some(view) = view.filter(|view| !in_motion && (view.mode, view.shift) == (ColourMode::Age, 0)) {
                self.colourist.forget_ages();
                // Without its past, the board shows in one colour.
                _ = watch_last_generations(history, view, &mut self.colourist, control)
                    .inspect_err(|_| self.colourist.forget_ages());
            }
            let picture = |view: ViewRequest| {
                let mut picture = self.colourist.paint(&history.universe, view, in_motion);
                picture.prospects = self.explains.then(|| prospects_in(view.rect, &history.universe)).flatten();
                picture
            };
            (population, view.map(picture))
        });
        self.picture_waits |= picture.is_some();
        events.extend(picture.map(Event::Picture));

        let was_at_rest = matches!(busyness, Busyness::Paused | Busyness::Waiting) && !self.board_changed;
        if self.overview_is_stale
            && (is_new_start || is_new_look || was_at_rest || self.overview.is_due(control.now(), 40, 150))
        {
            let (theme, colours) = look(self.wanted).unwrap_or((Default::default(), ColourMode::Plain));
            let look = Look { theme, colours, ..Look::default() };
            events.push(Event::Overview(
                self.overview.run(control, || overview_of(&history.universe, look, &self.colourist)),
            ));
            self.overview_is_stale = false;
        }
        self.look_ahead_for_settling(&history.universe, busyness, control);
        self.landmark_search.tell(&history.universe, self.view(), busyness == Busyness::Paused, control, events);
        (self.shown, self.board_changed, self.command_ran) = (self.wanted, false, false);
        events.push(Event::Status(Box::new(self.status(history, population))));
    }

    fn look_ahead_for_settling(&mut self, universe: &Universe, busyness: Busyness, control: &Control) {
        self.settling_watch.note_if_asleep(universe);
        let is_due = self.settling.is_due(control.now(), if self.watches_for_settling { 15 } else { 100 }, 300);
        // At full speed, waiting is as quick as running ahead.
        let is_due = is_due && (self.watches_for_settling || busyness == Busyness::Waiting);
        let most_blocks = BLOCKS_TO_RUN_AHEAD[usize::from(self.watches_for_settling)];
        if is_due && self.settling_watch.settled().is_none() {
            // If there is no room for a copy, the board's own samples will tell.
            _ = self.settling.run(control, || self.settling_watch.look_ahead(universe, most_blocks, &Control::new()));
        }
    }

    fn status(&self, history: &History, population: u128) -> BoardStatus {
        let universe = &history.universe;
        BoardStatus {
            generation: universe.generation(),
            population,
            rule: universe.rule(),
            board: universe.board(),
            engine: universe.engine(),
            engine_choice: universe.config().engine,
            bytes: universe.bytes(),
            timeline: history.timeline(),
            revision: history.revision(),
            description: self.description.clone(),
            soup: history.start().soup(),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            is_asleep: universe.is_asleep(),
            has_settled: self.settling_watch.settled().is_some(),
            ripples: self.ripples.clone(),
            done: self.done,
            generations_stepped: self.generations_stepped,
        }
    }
}

fn prospects_in(view: Rect, universe: &Universe) -> Option<Prospects> {
    let rect = view.intersection(universe.board().rect());
    if rect.is_empty() || rect.area() > MOST_CELLS_TO_EXPLAIN || universe.rule().has_b0() {
        return None;
    }
    let around = rect.grown(universe.rule().range().into());
    let cells = match universe.board().is_across_seam(around) {
        true => lift(around, universe, &Control::new()),
        false => universe.unrolled(around),
    };
    cells.and_then(|cells| Prospects::new(cells, rect, universe)).ok()
}

/// Replays them, so that the ages in a still do not depend on which pictures came before.
fn watch_last_generations(
    history: &History,
    view: ViewRequest,
    colourist: &mut Colourist,
    control: &Control,
) -> Result<()> {
    if history.universe.blocks_to_copy() > MOST_BLOCKS_TO_REPLAY || !history.universe.rule().is_plain() {
        return Ok(());
    }
    let (now, control) = (history.universe.generation(), control.without_deadline().giving_up_after(LONGEST_REPLAY));
    let from = now.saturating_sub(AGES).max(history.first_generation());
    let mut replay = history.replay_from(from, &control)?;
    for generation in from..now {
        replay.advance(generation, &control)?;
        control.check()?;
        colourist.observe(&replay.universe, view)?;
    }
    Ok(())
}

fn overview_of(universe: &Universe, look: Look, colourist: &Colourist) -> Overview {
    let (bounds, bulk) = (universe.bounds(), universe.bulk());
    let shown = bulk.map_or(Rect::centred(1, 1), |bulk| {
        bulk.grown(bulk.width().max(bulk.height()) / 4).intersection(bounds.unwrap_or(bulk)).grown(OVERVIEW_MARGIN)
    });
    let view =
        ViewRequest { rect: shown, shift: shown.shift_to_fit(OVERVIEW_TEXELS), theme: look.theme, mode: look.colours };
    let picture = colourist.for_overview().paint(universe, view, false);
    Overview { minimap: picture.shrunk(MINIMAP_TEXELS, light_of(look.palette().background)), picture, bulk, bounds }
}
