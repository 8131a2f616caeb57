//! Looks for landmarks and for a soup's finds while the board rests, and for a small share of the time while it runs.

use std::time::Duration;

use super::protocol::{Event, Landmarks, SoupFinds};
use super::ripples::Rippler;
use super::throttle::Throttle;
use crate::analysis::landmarks::tally::Touched;
use crate::analysis::landmarks::tracker::LandmarkTracker;
use crate::analysis::objects::scope::check_has_objects;
use crate::engine::{Control, Rect, Universe};
use crate::history::{BoardId, History};

const MOST_IN_VIEW: usize = 40;
const MOST_LISTED: usize = 120;
/// A running board gets this many times as long as the search.
const REST: u32 = 19;
const LONGEST_TURN: Duration = Duration::from_millis(5);
/// A region that takes longer would be felt as a stall, and is left out.
const LONGEST_VISIT: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct LandmarkSearch {
    is_on: bool,
    collects: bool,
    tracker: Option<LandmarkTracker>,
    /// The one that the tracker's finds are of.
    board: BoardId,
    has_work: bool,
    /// Whether the list of the whole board may be out of date.
    list_is_stale: bool,
    told: Landmarks,
    searching: Throttle,
    listing: Throttle,
    collecting: Throttle,
}

impl LandmarkSearch {
    pub fn switch(&mut self, is_on: bool, events: &mut Vec<Event>) {
        *self = Self { is_on, collects: self.collects, has_work: true, ..Self::default() };
        events.push(Event::Landmarks(Landmarks::default()));
    }

    pub fn collect(&mut self) {
        (self.collects, self.has_work) = (true, true);
    }

    /// Another board, or another past of this one, has other finds.
    pub fn follow_board(&mut self, board: BoardId) {
        if std::mem::replace(&mut self.board, board) != board {
            self.tracker = None;
        }
    }

    pub fn after_change(&mut self) {
        if let Some(tracker) = &mut self.tracker {
            tracker.after_change();
        }
        (self.has_work, self.list_is_stale) = (self.is_on || self.collects, true);
    }

    /// What the player has just destroyed must leave the list at once.
    pub fn after_edit(&mut self) {
        self.listing = Throttle::default();
    }

    pub fn after_moving(&mut self) {
        self.has_work |= self.is_on;
    }

    pub fn is_due(&self, is_paused: bool, now: Duration) -> bool {
        self.has_work && (is_paused || self.searching.is_due(now, REST, 50))
    }

    pub fn search(
        &mut self,
        history: &mut History,
        rippler: &mut Rippler,
        view: Rect,
        is_paused: bool,
        control: &Control,
        events: &mut Vec<Event>,
    ) {
        self.follow_board(history.revision().board);
        let collects = self.collects && history.start().soup().is_some() && history.keeps_its_world();
        let touched = match collects {
            true => rippler.compare(history).1.map_or_else(|| history.reach_of_edits(), Touched::Cells),
            false => Touched::Everything,
        };
        let (soup, universe) = (history.start().clone(), &mut history.universe);
        self.tracker.take_if(|tracker| !tracker.suits(universe));
        let has_purpose = self.is_on || !matches!(touched, Touched::Everything);
        if !has_purpose || check_has_objects(universe.rule(), universe.board()).is_err() {
            self.has_work = false;
            return self.tell(universe, view, is_paused, control, events);
        }
        let tracker = self.tracker.get_or_insert_with(|| LandmarkTracker::new(universe, soup.soup().is_some()));
        self.has_work = self.searching.run(control, || {
            let turn = control.without_deadline().for_at_most(LONGEST_TURN);
            while tracker.visit_next(universe, view, &touched, &control.giving_up_after(LONGEST_VISIT)) {
                if turn.should_yield() {
                    return true;
                }
            }
            false
        });
        self.list_is_stale = true;
        if collects && ((is_paused && !self.has_work) || self.collecting.is_due(control.now(), 100, 500)) {
            events.push(Event::Finds(SoupFinds { soup, kinds: self.collecting.run(control, || tracker.kinds()) }));
        }
        // A running board tells with its next picture.
        if is_paused {
            self.tell(universe, view, true, control, events);
        }
    }

    /// Sends the landmarks as they are now, if that is news.
    pub fn tell(
        &mut self,
        universe: &Universe,
        view: Rect,
        is_paused: bool,
        control: &Control,
        events: &mut Vec<Event>,
    ) {
        let mut landmarks =
            Landmarks { is_searching: self.is_on && (self.has_work || !is_paused), ..Landmarks::default() };
        if let Some(tracker) = self.tracker.as_mut().filter(|tracker| self.is_on && tracker.suits(universe)) {
            landmarks.in_view = tracker.rarest(universe, view, MOST_IN_VIEW);
            let is_due = (is_paused && !self.has_work)
                || self.listing.has_never_run()
                || self.listing.is_due(control.now(), 100, 300);
            landmarks.rarest = match self.list_is_stale && is_due {
                true => self.listing.run(control, || tracker.rarest(universe, Rect::WORLD, MOST_LISTED)),
                false => self.told.rarest.clone(),
            };
            self.list_is_stale &= !is_due;
        }
        if landmarks != self.told {
            self.told = landmarks.clone();
            events.push(Event::Landmarks(landmarks));
        }
    }
}
