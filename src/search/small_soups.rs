//! Runs a small soup to its end on the small board, which is many times quicker than a board of its own.
//!
//! Spaceships are taken off at the small board's rim, or as soon as they are all that still changes, and
//! their courses are checked for collisions. A soup that does anything unusual is given up.

use std::sync::Arc;

use super::course::Course;

use crate::analysis::counting::survey::Surveyor;
use crate::analysis::objects::assembly::{Assembly, Periods};
use crate::analysis::objects::object::Object;
use crate::analysis::settling::{SAMPLE_EVERY, Settled, Trend};
use crate::engine::error::Result;
use crate::engine::small_board::{ROOM, ROUND, SmallBoard};
use crate::engine::{Config, Control, Point, Rect, Rule};

/// A larger soup would too often reach the rim.
pub(super) const LARGEST_SOUP: Rect = Rect::centred(128, 128);
/// Generations from one sample of the population to the next.
const STRIDE: u32 = 24;
const MOST_GENERATIONS: u32 = 50_000;
const MOST_SHIPS: usize = 200;
const LARGEST_SHIP: usize = 64;
/// Cells this near to each other share a neighbour.
const REACH: i64 = 2;
/// Ships this near to each other are taken off together, since their courses alone would seem to meet.
const FLEET_REACH: i64 = 6;
/// Where there are oscillators of longer periods, the population must repeat for this many samples.
const QUIET_SAMPLES: usize = 25;
/// Ash nearer to the rim than this comes from a fire that may have caught a ship after it was taken off.
const CLEAR_RIM: i64 = 24;

/// What a soup has left behind.
pub(super) struct Ash {
    pub objects: Vec<Arc<Object>>,
    /// When it had settled.
    pub population: u64,
    pub settled: Settled,
}

struct Ship {
    assembly: Arc<Assembly>,
    course: Course,
    cells: Vec<Point>,
}

pub(super) struct SmallSoupRunner<'a> {
    small_board: SmallBoard,
    surveyor: &'a Surveyor,
    control: &'a Control,
    generation: u32,
    trend: Trend,
    /// Those that have been taken off.
    ships: Vec<Ship>,
}

impl<'a> SmallSoupRunner<'a> {
    pub fn new(rule: &Rule, config: &Config, surveyor: &'a Surveyor, control: &'a Control) -> Self {
        let small_board = SmallBoard::new(rule, config);
        Self { small_board, surveyor, control, generation: 0, trend: Trend::default(), ships: Vec::new() }
    }

    /// None if the soup needs a real board. Its cells must lie in [`LARGEST_SOUP`].
    pub fn run(&mut self, cells: impl Iterator<Item = Point>) -> Result<Option<Ash>> {
        self.small_board.load(cells);
        self.trend.clear();
        self.ships.clear();
        self.generation = 0;
        let mut quiet = QUIET_SAMPLES;
        while self.generation < MOST_GENERATIONS && quiet <= 8 * QUIET_SAMPLES {
            self.trend.push(self.population().into());
            // Trying costs about as much as four samples.
            if self.small_board.is_asleep() || self.trend.steady_samples() % 4 == 2 && self.lift_last_ships()? {
                let quiet = self.sample_ships_alone();
                return self.ash(quiet);
            }
            if u128::from(self.generation).is_multiple_of(SAMPLE_EVERY) && self.settled(quiet).is_some() {
                match self.ash(quiet)? {
                    None => quiet *= 2,
                    ash => return Ok(ash),
                }
            }
            if !self.advance()? {
                break;
            }
        }
        Ok(None)
    }

    fn population(&self) -> u32 {
        let of_ship = |ship: &Ship| {
            ship.assembly.populations[((self.generation - ship.course.generation) % ship.assembly.period) as usize]
        };
        self.small_board.population() + self.ships.iter().map(of_ship).sum::<u32>()
    }

    /// Carries the samples on once nothing changes on the small board. Returns how many must keep to a cycle.
    fn sample_ships_alone(&mut self) -> usize {
        let is_steady = self.ships.iter().all(|ship| STRIDE.is_multiple_of(ship.assembly.period));
        let (samples, quiet) = if is_steady { (1, 0) } else { (3 * QUIET_SAMPLES as u32, QUIET_SAMPLES) };
        let end = (self.generation + samples * STRIDE).next_multiple_of(SAMPLE_EVERY as u32);
        while self.generation < end {
            self.generation += STRIDE;
            self.trend.push(self.population().into());
        }
        quiet
    }

    fn settled(&self, quiet: usize) -> Option<Settled> {
        self.trend.settled(quiet, 0, STRIDE.into())
    }

    /// Goes on to the next sample, unless something that is no lone ship has reached the rim.
    fn advance(&mut self) -> Result<bool> {
        let goal = self.generation + STRIDE;
        while self.generation < goal {
            if self.small_board.is_at_rim() && !self.clear_the_rim()? {
                return Ok(false);
            }
            self.generation += ROUND * self.small_board.advance((goal - self.generation) / ROUND);
        }
        Ok(true)
    }

    /// Takes off what has left the room, if it is all ships that will hit nothing.
    fn clear_the_rim(&mut self) -> Result<bool> {
        for cell in self.small_board.awake_cells() {
            if ROOM.contains(cell) || !self.small_board.contains(cell) {
                continue;
            }
            let mut ship = self.repeating_at(cell, FLEET_REACH, Periods::Long)?;
            if ship.is_none() {
                ship = self.repeating_at(cell, REACH, Periods::Long)?;
            }
            let Some(ship) = ship.filter(|ship| ship.moves() && self.has_room_for(ship)) else { return Ok(false) };
            self.lift(ship);
        }
        self.small_board.go_on();
        Ok(true)
    }

    /// None if it is too large for a ship.
    fn cluster_of(&self, first: Point, reach: i64) -> Option<Vec<Point>> {
        let (mut cluster, mut next) = (vec![first], 0);
        while let Some(&cell) = cluster.get(next) {
            for near in Rect::at(cell, 1, 1).grown(reach).points() {
                if self.small_board.contains(near) && !cluster.contains(&near) {
                    cluster.push(near);
                }
            }
            next += 1;
            if cluster.len() > LARGEST_SHIP {
                return None;
            }
        }
        Some(cluster)
    }

    /// The cluster that has `cell`, if it repeats on its own. It need not move.
    fn repeating_at(&self, cell: Point, reach: i64, periods: Periods) -> Result<Option<Ship>> {
        let Some(cells) = self.cluster_of(cell, reach) else { return Ok(None) };
        let assembly =
            self.surveyor.with_classifier(0, |classifier| classifier.classify(&cells, periods, self.control))?;
        Ok(assembly.map(|assembly| {
            let course = Course::of(&assembly, Rect::around(&cells).corner(), self.generation);
            Ship { assembly, course, cells }
        }))
    }

    fn has_room_for(&self, ship: &Ship) -> bool {
        self.ships.len() < MOST_SHIPS && !self.ships.iter().any(|other| other.course.meets(&ship.course))
    }

    fn lift(&mut self, ship: Ship) {
        self.small_board.toggle(ship.cells.iter().copied());
        self.ships.push(ship);
    }

    /// Takes all ships off, if nothing else changes and none of them will ever hit anything.
    fn lift_last_ships(&mut self) -> Result<bool> {
        let (mut awake, mut ships) = (self.small_board.awake_cells(), Vec::<Ship>::new());
        while let Some(&cell) = awake.last() {
            let Some(ship) = self.repeating_at(cell, REACH, Periods::Short)? else { return Ok(false) };
            awake.retain(|cell| !ship.cells.contains(cell));
            if ship.moves() {
                if !self.has_room_for(&ship) || ships.iter().any(|other| other.course.meets(&ship.course)) {
                    return Ok(false);
                }
                ships.push(ship);
            } else if !ROUND.is_multiple_of(ship.assembly.period) {
                return Ok(false);
            }
        }
        // In the other phases of a round, a sleeping object can reach this far beyond its cells.
        let at_rest = |cell: Point| Course::at_rest(Rect::at(cell, 1, 1).grown(i64::from(ROUND) - 1), self.generation);
        let is_in_the_way = |cell: Point| {
            ships.iter().any(|ship| ship.course.meets(&at_rest(cell)))
                && !ships.iter().any(|ship| ship.cells.contains(&cell))
        };
        if ships.is_empty() || self.small_board.cells().into_iter().any(is_in_the_way) {
            return Ok(false);
        }
        ships.into_iter().for_each(|ship| self.lift(ship));
        Ok(true)
    }

    /// None unless all that is left on the small board is objects that stay where they are.
    fn ash(&self, quiet: usize) -> Result<Option<Ash>> {
        let cells = self.small_board.cells();
        let Some(settled) = self.settled(quiet).filter(|_| ROOM.grown(-CLEAR_RIM).covers(Rect::around(&cells))) else {
            return Ok(None);
        };
        let staying = self
            .surveyor
            .survey_cells(&cells, self.control)?
            .into_iter()
            .map(|sighting| Some(sighting.seen.specimen()?.object.clone()).filter(|object| !object.moves()));
        let flying = self.ships.iter().flat_map(|ship| &ship.assembly.parts).map(|part| Some(part.object.clone()));
        let population = self.trend.population(settled.generation / u128::from(STRIDE)) as u64;
        let objects: Option<_> = staying.chain(flying).collect();
        Ok(objects.map(|objects| Ash { objects, population, settled }))
    }
}

impl Ship {
    fn moves(&self) -> bool {
        self.assembly.displacement != Point::default()
    }
}
