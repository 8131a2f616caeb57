//! Cells that have been picked up.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::alone::{period, phase_before, run_alone, stride};
use crate::engine::error::{Result, invalid};
use crate::engine::{Cells, Config, Control, Orientation, Pattern, Point, Rect, Rule, Universe};
use crate::picture::thumbnail::Thumbnail;

/// How a stamp combines with the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect))]
#[non_exhaustive]
pub enum PasteMode {
    /// Adds its live cells.
    #[default]
    Or,
    /// Replaces all that it covers.
    Copy,
    /// Toggles cells.
    Xor,
}

/// A larger or slower stamp is not tried as a spaceship.
const LARGEST_SHIP: u64 = 3000;
const LONGEST_SHIP_PERIOD: u32 = 100;
const LONGEST_SHIP_RANGE: u32 = 10;

/// Cells in a frame, counted from the cell that the pointer is on. Cheap to clone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub cells: Arc<Cells>,
    /// The one that its states are meant for.
    pub rule: Rule,
    frame: Rect,
    pub thumbnail: Arc<Thumbnail>,
    /// How far it moves in a period, if it is a spaceship.
    pub heading: Option<Point>,
    /// The cells that its phase was stepped on from, and by how many generations.
    past: Option<(Arc<Cells>, u32)>,
}

impl Stamp {
    /// Held by the middle of `frame`.
    pub(super) fn new(cells: Cells, frame: Rect, rule: Rule) -> Self {
        let centred = Rect::centred(frame.width(), frame.height());
        Self::in_frame(cells.shifted(centred.left - frame.left, centred.top - frame.top), centred, rule)
    }

    pub(super) fn of_pattern(pattern: &Pattern, config: &Config, control: &Control) -> Result<Self> {
        let cause = pattern.description.notice.as_deref().unwrap_or("the pattern is empty");
        let Some(frame) = pattern.bounds() else { return invalid(format!("cannot paste: {cause}")) };
        Ok(Self::new(pattern.cells(config, control)?.into_owned(), frame, pattern.rule))
    }

    fn in_frame(cells: Cells, frame: Rect, rule: Rule) -> Self {
        // With its markings it would be a blot.
        let live = rule.has_markings().then(|| cells.clone().into_odd());
        Self {
            thumbnail: Arc::new(Thumbnail::new(live.as_ref().unwrap_or(&cells), frame)),
            cells: Arc::new(cells),
            rule,
            frame,
            heading: None,
            past: None,
        }
    }

    pub(super) fn with_heading(self, universe: &Universe, control: &Control) -> Self {
        let is_small = self.cells.population() <= LARGEST_SHIP && universe.rule().range() <= LONGEST_SHIP_RANGE;
        let rule = self.rule_on(universe.rule());
        let period = is_small
            .then(|| period(&self.cells_under(rule).0, rule, LONGEST_SHIP_PERIOD, universe, control).ok()?)
            .flatten();
        Self { heading: period.map(|(_, moved)| moved).filter(|&moved| moved != Point::default()), ..self }
    }

    pub(super) fn turned(&self, orientation: Orientation, is_hexagonal: bool) -> Self {
        if is_hexagonal {
            let turn = |cell: Point| orientation.apply_among_hexagons(cell);
            let cells = self.cells.moved(|cell| Some(turn(cell)));
            let frame = cells.bounds().unwrap_or(self.frame);
            return Self { heading: self.heading.map(turn), ..Self::new(cells, frame, self.rule) };
        }
        let turned = Self::new(self.cells.oriented(orientation), orientation.apply_to_rect(self.frame), self.rule);
        Self { heading: self.heading.map(|heading| orientation.apply(heading)), ..turned }
    }

    /// A generation later or earlier. A spaceship moves along its lane.
    pub(super) fn stepped(&self, is_forwards: bool, universe: &Universe, control: &Control) -> Result<Self> {
        let rule = self.rule_on(universe.rule());
        let (now, stride) = (Arc::new(self.cells_under(rule).0), stride(rule));
        let (first, age) = self.past.clone().filter(|_| rule == self.rule).unwrap_or((now.clone(), 0));
        let (cells, past) = match age.checked_sub(stride) {
            _ if is_forwards => (run_alone(&now, rule, stride, universe, control)?, Some((first, age + stride))),
            Some(age) => (run_alone(&first, rule, age, universe, control)?, Some((first, age))),
            None => (phase_before(&first, rule, universe, control)?, None),
        };
        let Some(frame) = cells.bounds() else { return invalid("these cells die out in the next generation") };
        Ok(Self { past, heading: self.heading, ..Self::in_frame(cells, frame, rule) })
    }

    /// The rule that a board has once this is on it: the same, or with the markings that this needs.
    pub(super) fn rule_on(&self, board_rule: Rule) -> Rule {
        if self.cells.has_states() { board_rule.with_markings_of(&self.rule) } else { board_rule }
    }

    /// Its cells in the states that `rule` has for them, and a notice if any are lost.
    pub(super) fn cells_under(&self, rule: Rule) -> (Cells, Option<String>) {
        if !self.cells.has_states() || rule == self.rule {
            return ((*self.cells).clone(), None);
        }
        let cells = self.cells.recoloured(|_, state| self.rule.translate(state, &rule));
        let notice = (cells != *self.cells).then(|| self.rule.what_is_lost_under(&rule));
        (cells, notice)
    }

    /// Also returns a notice, if any states are lost.
    pub(super) fn adapted_to(&self, rule: Rule) -> (Self, Option<String>) {
        let (cells, notice) = self.cells_under(rule);
        (Self { heading: self.heading, ..Self::in_frame(cells, self.frame, rule) }, notice)
    }

    /// Where it lands with the pointer on `cell`.
    pub fn rect_at(&self, cell: Point) -> Rect {
        self.frame.shifted(cell.x, cell.y)
    }
}
