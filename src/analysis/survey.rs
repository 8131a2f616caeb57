//! Assigns every live cell of a board to one object or one active region.
//!
//! The board is run ahead for a while, and cells whose paths come close are clustered. A cluster
//! that repeats on its own is split into objects. From one that does not, the small objects that
//! are left in peace for now are picked out, and the rest is active.

use std::sync::Arc;

use hashbrown::HashMap;

use super::clusters::each_cluster;
use super::object::{Lab, Object};
use super::split::split;
use crate::engine::error::{Result, afford};
use crate::engine::{Blend, Board, Cells, Config, Control, Engine, Pattern, Point, Rect, Universe};

/// How far the board is run ahead.
const HORIZON: u32 = 60;
const LONGEST_PERIOD: u32 = 256;
/// Within an active region, periods up to this are recognised, if still undisturbed after `PEACE`.
const LONGEST_PERIOD_NEAR_FIRE: u32 = 4;
const PEACE: u32 = 12;
const LARGEST_CLUSTER: usize = 20_000;
const LARGEST_REMEMBERED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    Object(Arc<Object>),
    /// Settled only thanks to a dead edge, or by reaching around a torus.
    HeldByEdge,
    Active,
}

/// The objects of a periodic shape, with their cells relative to its corner.
type Parts = Arc<[(Arc<Object>, Vec<Point>)]>;

/// Remembers the shapes that it has seen, so it pays to keep one for many boards in the same rule.
pub(crate) struct Surveyor {
    lab: Lab,
    config: Config,
    /// By the longest period that was looked for, then by shape.
    known: HashMap<u32, HashMap<Vec<Point>, Option<Parts>>>,
}

struct Outlook {
    now: Cells,
    /// Every cell that is alive at some time up to the horizon.
    paths: Cells,
    /// Those that are neither still nor of period 2.
    changing: Cells,
    after_peace: Cells,
}

impl Outlook {
    fn of(pattern: &Pattern, config: &Config, control: &Control) -> Result<Self> {
        let mut universe = Universe::new(pattern, config, control)?;
        afford(u128::from(universe.bytes()) * 4, config.max_memory)?;
        let now = universe.copy(pattern.board.rect())?;
        let (mut paths, mut changing, mut after_peace) =
            (now.clone(), Cells::aligned_with(now.origin()), Cells::default());
        for generation in 1..=HORIZON {
            control.check()?;
            control.report(generation.into(), HORIZON.into());
            universe.advance(1, control)?;
            universe.add_changing_cells(&mut changing);
            match generation {
                1 => paths.blend(&universe.copy(pattern.board.rect())?, Blend::Or),
                PEACE => after_peace = universe.copy(pattern.board.rect())?,
                _ => {}
            }
        }
        // A dying spark can be further from its parent than any cell's reach.
        for step in Rect::centred(3, 3).points() {
            paths.blend(&pattern.board.place(&changing.clone().shifted(step.x, step.y)), Blend::Or);
        }
        Ok(Self { now, paths, changing, after_peace })
    }
}

impl Surveyor {
    pub fn new(pattern: &Pattern, config: &Config) -> Result<Self> {
        let config = config.clone().with_engine(Engine::Tiles);
        Ok(Self { lab: Lab::new(pattern.rule, pattern.generation, &config)?, config, known: HashMap::new() })
    }

    /// Visits everything on the board with its live cells.
    pub fn survey(
        &mut self,
        pattern: &Pattern,
        control: &Control,
        mut visit: impl FnMut(Finding, &[Point]),
    ) -> Result<()> {
        if pattern.rule.alternates() && self.lab.parity != pattern.generation % 2 {
            (self.lab.parity, self.known) = (pattern.generation % 2, HashMap::new());
        }
        let Outlook { now, paths, changing, after_peace } =
            Outlook::of(pattern, &self.config, &control.part(0.0, 1.0, 2.0))?;
        let board = pattern.board;
        each_cluster(paths, board, &control.part(1.0, 1.0, 2.0), |cluster| {
            let live: Vec<Point> = cluster.iter().copied().filter(|&cell| now.contains(board.wrap(cell))).collect();
            if live.is_empty() {
                return Ok(());
            }
            let is_quiet = !cluster.iter().any(|&cell| changing.contains(board.wrap(cell)));
            let parts = self.parts(&live, if is_quiet { 2 } else { LONGEST_PERIOD }, control)?;
            let objects = parts.map(|parts| placed(&parts, &live));
            // A dead edge can disturb what would repeat in the open.
            let is_clear = |objects: &Vec<(Arc<Object>, Vec<Point>)>| {
                is_quiet || objects.iter().any(|(object, _)| object.period > 2 || object.moves())
            };
            if let Some(objects) = objects.filter(is_clear) {
                objects.into_iter().for_each(|(object, cells)| visit(Finding::Object(object), &cells));
                return Ok(());
            }
            let mut rest = Vec::new();
            each_cluster(live.into_iter().collect(), Board::INFINITE, &control.quiet(), |piece| {
                let objects = self.parts(piece, LONGEST_PERIOD_NEAR_FIRE, control)?.map(|parts| placed(&parts, piece));
                match objects.filter(|objects| {
                    objects.iter().all(|(object, cells)| is_in_peace(object, cells, &after_peace, board))
                }) {
                    Some(objects) => {
                        objects.into_iter().for_each(|(object, cells)| visit(Finding::Object(object), &cells))
                    }
                    None => rest.extend_from_slice(piece),
                }
                Ok(())
            })?;
            if !rest.is_empty() {
                visit(if is_quiet { Finding::HeldByEdge } else { Finding::Active }, &rest);
            }
            Ok(())
        })
    }

    fn parts(&mut self, cells: &[Point], longest_period: u32, control: &Control) -> Result<Option<Parts>> {
        if cells.len() > LARGEST_CLUSTER {
            return Ok(None);
        }
        let corner = corner_of(cells);
        let mut shape: Vec<Point> = cells.iter().map(|cell| cell.offset(-corner.x, -corner.y)).collect();
        shape.sort_unstable();
        if let Some(known) = self.known.get(&longest_period).and_then(|known| known.get(&shape)) {
            return Ok(known.clone());
        }
        let (rule, mut parts) = (self.lab.rule(), Vec::new());
        if let Some(cycle) = self.lab.cycle(&shape.iter().copied().collect(), longest_period, control)? {
            for part in split(&cycle, rule, self.lab.parity) {
                // Like parts that trade places each period do not repeat on their own.
                let Some(own) = self.lab.cycle(&part.iter().copied().collect(), longest_period, control)? else {
                    parts = vec![(Arc::new(Object::of(&cycle, rule)), shape.clone())];
                    break;
                };
                parts.push((Arc::new(Object::of(&own, rule)), part));
            }
        }
        let parts = (!parts.is_empty()).then(|| Parts::from(parts));
        // Most shapes that do not repeat are never seen again either.
        if shape.len() <= if parts.is_some() { LARGEST_REMEMBERED } else { 10 } {
            self.known.entry(longest_period).or_default().insert(shape, parts.clone());
        }
        Ok(parts)
    }
}

pub(crate) fn bounds_of(cells: &[Point]) -> Rect {
    cells.iter().map(|&cell| Rect::at(cell, 1, 1)).reduce(Rect::union).unwrap_or_default()
}

fn corner_of(cells: &[Point]) -> Point {
    bounds_of(cells).corner()
}

fn placed(parts: &Parts, whole: &[Point]) -> Vec<(Arc<Object>, Vec<Point>)> {
    let corner = corner_of(whole);
    parts
        .iter()
        .map(|(object, cells)| (object.clone(), cells.iter().map(|cell| cell.offset(corner.x, corner.y)).collect()))
        .collect()
}

/// Whether the object is really where it would be on its own, with nothing touching it.
fn is_in_peace(object: &Object, cells: &[Point], after_peace: &Cells, board: Board) -> bool {
    let cycles = i64::from(PEACE / object.period);
    let expected: Vec<Point> =
        cells.iter().map(|cell| cell.offset(object.displacement.x * cycles, object.displacement.y * cycles)).collect();
    let mut near = expected.iter().flat_map(|&cell| Rect::at(cell, 1, 1).grown(1).points());
    near.all(|cell| after_peace.contains(board.wrap(cell)) == expected.contains(&cell))
}

/// What is at or right beside `cell`, with its live cells.
pub(crate) fn inspect(universe: &Universe, cell: Point, control: &Control) -> Result<Option<(Finding, Vec<Point>)>> {
    const RADIUS: i64 = 160;
    const FARTHEST: i64 = 3;
    let (board, pattern) = (universe.board(), universe.excerpt(Rect::at(cell, 1, 1).grown(RADIUS))?);
    let mut nearest: Option<(i64, Finding, Vec<Point>)> = None;
    Surveyor::new(&pattern, universe.config())?.survey(&pattern, control, |finding, cells| {
        let distance = cells
            .iter()
            .map(|&own| board.wrap(own))
            .map(|own| (own.x - cell.x).abs().max((own.y - cell.y).abs()))
            .min();
        // The middle of a hollow object counts as part of it.
        let distance =
            distance.unwrap_or(i64::MAX).min(if bounds_of(cells).contains(cell) { FARTHEST } else { i64::MAX });
        if distance <= FARTHEST && nearest.as_ref().is_none_or(|(best, ..)| distance < *best) {
            nearest = Some((distance, finding, cells.to_vec()));
        }
    })?;
    Ok(nearest.map(|(_, finding, cells)| (finding, cells)))
}
