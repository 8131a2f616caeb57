//! Finds a small pattern that makes an object, among the cells that made it on the board.
//!
//! All that could reach the object during a short watch is cut out of the past, and whatever it
//! forms without is dropped. What is left is run to its end, since stray cells may yet destroy the
//! object; if they do, an earlier start or a longer watch is tried. The last resort is to run every
//! smaller pattern to its end, which keeps the ash that stops a fire in time.

use super::origin::{LONGEST_LEAD, LONGEST_WATCH, Origin};
use super::track::{Presence, Track};
use crate::analysis::objects::scope::check_is_life_like;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::settling::{Fate, SAMPLE_EVERY, Settler};
use crate::engine::Board;
use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Config, Control, Engine, Pattern, Point, Rect, Universe};

/// How many generations before the forming a predecessor may be from.
const LEADS: [u128; 5] = [16, 20, 26, 34, LONGEST_LEAD - 1];
/// For how long after the forming the object must be seen to last while cells are dropped.
const WATCHES: [(u128, Care); 5] =
    [(4, Care::None), (16, Care::None), (48, Care::None), (LONGEST_WATCH, Care::None), (48, Care::UntilItLasts)];
/// A predecessor with more cells is taken only when no start gives a smaller one.
const SMALL_ENOUGH: usize = 60;
const MOST_GENERATIONS: u128 = 20_000;
const MOST_CELLS: u128 = 100_000;

pub(crate) struct Predecessor {
    /// In place, but to be run on an empty plane.
    pub cells: Vec<Point>,
    pub generation: u128,
}

impl Predecessor {
    /// With words that say what it makes.
    pub fn pattern(&self, specimen: &Specimen, formed: u128) -> Result<Pattern> {
        let mut pattern = Pattern::from_points(self.cells.iter().copied())?.with_rule(specimen.object.rule);
        pattern.description.name =
            Some(format!("Predecessor of {}", specimen.object.name().unwrap_or(&specimen.object.apgcode)));
        pattern.description.comments =
            vec![format!("It makes {} in {} generations.", specimen.object.apgcode, formed - self.generation)];
        Ok(pattern)
    }
}

/// Whether the object must outlast the rest of a pattern while cells are dropped.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    None,
    /// Not yet, but as soon as it has once.
    UntilItLasts,
    Always,
}

struct Trial<'a> {
    care: Care,
    track: &'a Track,
    plane: Universe,
    control: &'a Control,
}

/// None if the object formed too early to have one, or if none was found.
pub(crate) fn predecessor(
    track: &Track,
    origin: &Origin,
    config: &Config,
    control: &Control,
) -> Result<Option<Predecessor>> {
    let Some(rule) = origin.past(origin.formed).map(|past| past.rule.without_markings()) else { return Ok(None) };
    check_is_life_like("finding a predecessor", rule, Board::INFINITE)?;
    let config = config.clone().with_engine(Engine::Tiles);
    let mut trial = Trial {
        care: Care::None,
        track,
        plane: Universe::new(&Pattern::default().with_rule(rule), &config, control)?,
        control,
    };
    let mut best: Option<Predecessor> = None;
    for (watch, care) in WATCHES {
        for lead in LEADS {
            // A pattern under B0 starts at an even generation.
            let generation =
                origin.formed.checked_sub(lead).map(|generation| generation & !u128::from(rule.alternates()));
            let Some((generation, past)) = generation.and_then(|then| Some((then, origin.past(then)?))) else {
                continue;
            };
            let mut past = Universe::new(past, &config, control)?;
            past.advance(generation - past.generation(), control)?;
            let end = origin.formed + watch;
            let cells = past.copy_live(track.bounds(end).grown((end - generation) as i64))?;
            trial.care = care;
            if let Some(found) = trial.least_part(cells, generation, [origin.formed, end])?
                && best.as_ref().is_none_or(|best| found.cells.len() < best.cells.len())
                && trial.lasts(found.cells.iter().copied(), generation)?
            {
                best = Some(found);
            }
            if best.as_ref().is_some_and(|best| best.cells.len() <= SMALL_ENOUGH) {
                return Ok(best);
            }
        }
        if best.is_some() {
            break;
        }
    }
    Ok(best)
}

/// Groups of cells that touch, the furthest from `middle` first.
fn islands(mut cells: Cells, middle: Point) -> Vec<Vec<Point>> {
    let (mut seeds, mut islands): (Vec<Point>, _) = (cells.points().collect(), Vec::new());
    seeds.sort_unstable_by_key(|&cell| ((cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2), cell));
    for seed in seeds {
        let (mut island, mut next) = (Vec::new(), 0);
        cells.drain(Rect::at(seed, 1, 1), |cell| island.push(cell));
        while let Some(&cell) = island.get(next) {
            cells.drain(Rect::at(cell, 1, 1).grown(1), |cell| island.push(cell));
            next += 1;
        }
        island.sort_unstable();
        if !island.is_empty() {
            islands.push(island);
        }
    }
    islands.reverse();
    islands
}

impl Trial<'_> {
    fn load(&mut self, cells: impl Iterator<Item = Point>) -> Result<()> {
        self.control.check()?;
        self.plane.clear(Rect::WORLD);
        self.plane.advance(self.plane.generation() % 2, self.control)?;
        self.plane.blend(&cells.collect(), Blend::Or)
    }

    /// Whether the cells, which are from `generation`, have the object clear at the first of the `moments`
    /// and whole at the second. One phase of a beacon is whole in a still life, so two are looked at.
    fn makes(&mut self, cells: impl Iterator<Item = Point>, mut generation: u128, moments: [u128; 2]) -> Result<bool> {
        self.load(cells)?;
        let [formed, end] = moments;
        for (moment, least) in [(formed, Presence::Clear), (end - 1, Presence::Touched), (end, Presence::Touched)] {
            generation += self.plane.advance(moment - generation, self.control)?;
            if self.track.presence(&self.plane, generation)? < least {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Drops islands, many at a time and then fewer, and at last single cells.
    fn least_part(&mut self, cells: Cells, generation: u128, moments: [u128; 2]) -> Result<Option<Predecessor>> {
        if !self.makes(cells.points(), generation, moments)? {
            return Ok(None);
        }
        let mut groups = islands(cells, self.track.bounds(moments[0]).centre());
        for size in std::iter::successors(Some(groups.len().div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)))
        {
            self.drop_groups(&mut groups, size, generation, moments)?;
        }
        groups = groups.into_iter().flatten().map(|cell| vec![cell]).collect();
        for size in [3, 2, 1] {
            self.drop_groups(&mut groups, size, generation, moments)?;
        }
        Ok(Some(Predecessor { cells: groups.concat(), generation }))
    }

    fn drop_groups(
        &mut self,
        groups: &mut Vec<Vec<Point>>,
        size: usize,
        generation: u128,
        moments: [u128; 2],
    ) -> Result<()> {
        let mut start = 0;
        while start < groups.len() {
            let end = groups.len().min(start + size);
            let rest = groups[..start].iter().chain(&groups[end..]).flatten().copied();
            let mut is_enough = self.makes(rest.clone(), generation, moments)?;
            if is_enough && self.care != Care::None {
                match self.lasts(rest, generation)? {
                    true => self.care = Care::Always,
                    false => is_enough = self.care != Care::Always,
                }
            }
            if is_enough {
                groups.drain(start..end);
            } else {
                start = end;
            }
        }
        Ok(())
    }

    /// Whether the object is there, with nothing touching it, once the cells have settled.
    fn lasts(&mut self, cells: impl Iterator<Item = Point>, generation: u128) -> Result<bool> {
        self.load(cells)?;
        let start = self.plane.generation();
        let fate = Settler::new(&self.plane, SAMPLE_EVERY, MOST_GENERATIONS, MOST_CELLS)
            .run(&mut self.plane, &self.control.quiet())?;
        let generation = generation + (self.plane.generation() - start);
        Ok(matches!(fate, Fate::Settled(_)) && self.track.presence(&self.plane, generation)? == Presence::Clear)
    }
}
