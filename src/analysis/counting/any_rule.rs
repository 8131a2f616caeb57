//! Surveys a board in a rule that is not Life-like, whatever its states and range.
//!
//! As for a [patch](super::patch), the cells are run ahead, and those whose paths come close form a group. If that does
//! not repeat on its own, its pieces are tried, and those that are undisturbed for now count. In a rule that never
//! settles, those are the ships that travel alone.

use std::ops::RangeInclusive;

use super::sighting::{Focus, Region, Seen, Sighting};
use crate::analysis::objects::any_rule_classifier::AnyRuleClassifier;
use crate::analysis::objects::assembly::{Assembly, Periods};
use crate::analysis::objects::groups::groups;
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Control, Engine, Point, Rect, Universe};

/// The generations that are run ahead: fewer at a long range, so that they reach no further than `FURTHEST` cells.
const AHEAD: RangeInclusive<u32> = 2..=Periods::Medium.longest();
const FURTHEST: u32 = 160;
/// So far an object may stick out of the area.
const MARGIN: i64 = 40;
/// What a cell takes in the lists of groups, and in the generations ahead.
const BYTES_PER_CELL: u128 = 256;
/// A group of more pieces than this is taken for a fire.
const MOST_PIECES: usize = 64;

/// Everything in `area`, which is at most one lap of a torus. If it is a whole lap, an object across its border counts
/// on one side only.
pub(super) fn survey(
    universe: &Universe,
    area: Rect,
    focus: Focus,
    classifier: &mut AnyRuleClassifier,
    control: &Control,
) -> Result<Vec<Sighting>> {
    let range = i64::from(universe.rule().range());
    let ahead = (FURTHEST / universe.rule().range()).clamp(*AHEAD.start(), *AHEAD.end());
    let start = universe.cut_out(area.grown(MARGIN + i64::from(ahead) * range))?;
    let mut copy = Universe::new(&start, &universe.config().clone().with_engine(Engine::Tiles), control)?;
    let cells = copy.population();
    universe.afford_a_twin(cells.saturating_mul(BYTES_PER_CELL))?;
    let (mut future, mut paths) = (Vec::new(), Cells::default());
    for generation in 0..=ahead {
        copy.advance(generation.min(1).into(), &control.quiet())?;
        control.check()?;
        paths.blend(&future.push_mut(copy.copy_live(copy.board().rect())?).places(), Blend::Or);
    }
    let mut survey = Survey { future, area, room: copy.board().rect().grown(-range), focus, found: Vec::new() };
    let mut done = 0;
    for group in groups(survey.future[0].points(), &paths, 2 * range) {
        control.report(done as f64, cells as f64);
        control.check()?;
        done += group.len();
        let pieces = groups(group.iter().copied(), &group.iter().copied().collect(), 2 * range);
        if pieces.len() <= MOST_PIECES && survey.add_objects(&group, Periods::Long, classifier, control)? {
            continue;
        }
        for piece in &pieces {
            if pieces.len() == 1 || !survey.add_objects(piece, Periods::Medium, classifier, control)? {
                survey.add_rest(piece);
            }
        }
    }
    Ok(survey.found)
}

struct Survey {
    /// The cells now, and in each generation ahead.
    future: Vec<Cells>,
    area: Rect,
    /// Where no dead edge is felt.
    room: Rect,
    focus: Focus,
    found: Vec<Sighting>,
}

impl Survey {
    /// Returns whether the cells are dealt with: they are objects, or lie outside the area.
    fn add_objects(
        &mut self,
        places: &[Point],
        periods: Periods,
        classifier: &mut AnyRuleClassifier,
        control: &Control,
    ) -> Result<bool> {
        if !Rect::around(places).overlaps(self.area) {
            return Ok(true);
        }
        let cells: Vec<(Point, u8)> = places.iter().map(|&cell| (cell, self.future[0].state(cell))).collect();
        let known = classifier.classify(&cells, periods, control)?;
        let Some((assembly, corner)) =
            known.filter(|(assembly, corner)| self.is_undisturbed(&cells, assembly, *corner))
        else {
            return Ok(false);
        };
        let (area, board) = (self.area, self.focus.board);
        let is_twice = |start: i64, end: i64, side: u32, at: i64| {
            board.wraps && end - start == i64::from(side) && !(start..end).contains(&at)
        };
        let is_ours = |sighting: &Sighting| {
            let Rect { left, top, .. } = sighting.seen.bounds();
            !is_twice(area.left, area.right, board.width, left) && !is_twice(area.top, area.bottom, board.height, top)
        };
        self.found.extend(self.focus.sightings(&assembly, corner).filter(is_ours));
        Ok(true)
    }

    fn is_undisturbed(&self, cells: &[(Point, u8)], assembly: &Assembly, corner: Point) -> bool {
        // Whoever points at a ship wants to know it, even if it is about to hit something.
        let most_laps = if self.focus.is_pointed_at { 1 } else { u32::MAX };
        let laps = most_laps.min((self.future.len() as u32 - 1) / assembly.period);
        if laps == 0 {
            return self.room.covers(assembly.envelope.shifted(corner.x, corner.y));
        }
        let (now, soon) = (&self.future[0], &self.future[(laps * assembly.period) as usize]);
        let [x, y] = [assembly.displacement.x, assembly.displacement.y].map(|by| by * i64::from(laps));
        cells.iter().all(|&(cell, state)| {
            let mut around = Rect::at(cell, 1, 1).grown(1).points();
            soon.state(cell.offset(x, y)) == state
                && around.all(|near| now.contains(near) || !soon.contains(near.offset(x, y)))
        })
    }

    fn add_rest(&mut self, places: &[Point]) {
        let places: Vec<Point> = places.iter().copied().filter(|&cell| self.area.contains(cell)).collect();
        let stays =
            |cell: Point| self.future.iter().step_by(2).all(|then| then.state(cell) == self.future[0].state(cell));
        if !places.is_empty() {
            let is_quiet = !self.focus.board.is_plane() && places.iter().copied().all(stays);
            let region = Region { bounds: Rect::around(&places), population: places.len() as u64 };
            let seen = if is_quiet { Seen::HeldByEdge(region) } else { Seen::Active(region) };
            self.found.push(Sighting { seen, distance: self.focus.distance(region.bounds, places.into_iter()) });
        }
    }
}
