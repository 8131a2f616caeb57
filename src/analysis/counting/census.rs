//! Counts the objects on a board.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::sighting::{Seen, Sighting};
use super::survey::Surveyor;
use crate::analysis::objects::object::Object;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::error::Result;
use crate::engine::{Board, Control, Point, Rect, Universe};

/// Of a whole board: nobody will visit more instances than this, and a huge soup has millions.
const MOST_PLACES: usize = 10_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub count: u64,
    pub cells: u64,
    /// Of each instance in a region, or of the first ones on a whole board.
    pub places: Vec<Instance>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Instance {
    pub middle: Point,
    /// A live cell of an object, which may be hollow.
    pub cell: Point,
}

impl Tally {
    fn add(&mut self, other: Self, most_places: usize) {
        (self.count, self.cells) = (self.count + other.count, self.cells + other.cells);
        self.places.extend(other.places.into_iter().take(most_places - self.places.len()));
    }
}

/// How many of each object a board holds.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// Commonest first.
    pub(crate) objects: Vec<(Arc<Object>, Tally)>,
    pub(crate) active: Tally,
    pub(crate) held_by_edge: Tally,
    pub(crate) generation: u128,
}

impl Universe {
    /// Separates the board into the smallest parts that run the same alone, and counts them.
    pub fn census(&self, control: &Control) -> Result<Census> {
        Census::take(self, None, &Surveyor::of(self), control)
    }

    /// Each object that has a cell in `rect`, with its place. It takes time in proportion to that area.
    pub fn objects_in(&self, rect: Rect) -> Result<Vec<Specimen>> {
        let (mut found, rect) = (Vec::new(), rect.intersection(Rect::WORLD));
        let objects = |sightings: Vec<Sighting>| -> Vec<Specimen> {
            let inside = sightings.iter().filter(|sighting| sighting.distance == 0);
            inside.filter_map(|sighting| sighting.seen.specimen().cloned()).collect()
        };
        if !rect.is_empty() {
            Surveyor::of(self).survey(self, Some(rect), &Control::new(), objects, |more| found.extend(more))?;
        }
        Ok(found)
    }
}

impl Census {
    /// Each kind of object with its count, commonest first.
    pub fn objects(&self) -> impl Iterator<Item = (&Object, u64)> {
        self.objects.iter().map(|(object, tally)| (&**object, tally.count))
    }

    /// The number of regions that have not settled.
    pub fn active_regions(&self) -> u64 {
        self.active.count
    }

    /// The number of shapes that are stable only thanks to the board's edge.
    pub fn held_by_edge(&self) -> u64 {
        self.held_by_edge.count
    }

    /// Indices into `objects`: by how rare each is in the world, if that is known for the rule, then by
    /// its count here, then by its size.
    pub(crate) fn rarest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.objects.len()).collect();
        order.sort_by_cached_key(|&index| {
            let (object, tally) = &self.objects[index];
            (object.rarity(), tally.count, Reverse(tally.cells))
        });
        order
    }

    /// Of each kind. `other` has counted a part of the same cells.
    pub(crate) fn take_higher_counts(&mut self, other: Self) {
        for (object, tally) in other.objects {
            match self.objects.iter_mut().find(|(own, _)| own.apgcode == object.apgcode) {
                Some((_, own)) if own.count < tally.count => *own = tally,
                Some(_) => {}
                None => self.objects.push((object, tally)),
            }
        }
        self.objects.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.count));
    }

    /// With a `region`, counts only what has a cell in it, at a cost that depends on the region alone.
    pub(crate) fn take(
        universe: &Universe,
        region: Option<Rect>,
        surveyor: &Surveyor,
        control: &Control,
    ) -> Result<Self> {
        let (mut all, most_places) = (Tallies::default(), if region.is_some() { usize::MAX } else { MOST_PLACES });
        let digest = |sightings: Vec<Sighting>| Tallies::of(sightings, universe.board());
        surveyor.survey(universe, region, control, digest, |tallies| {
            tallies.list.into_iter().for_each(|(first, tally)| all.of_kind(&first).add(tally, most_places));
        })?;
        let mut census = Self { generation: universe.generation(), ..Self::default() };
        for (first, tally) in all.list {
            match first {
                Seen::Object(specimen) => census.objects.push((specimen.object, tally)),
                Seen::Active(_) => census.active = tally,
                Seen::HeldByEdge(_) => census.held_by_edge = tally,
            }
        }
        census
            .objects
            .sort_by(|(a, of_a), (b, of_b)| of_b.count.cmp(&of_a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        Ok(census)
    }
}

/// A census in the making.
#[derive(Default)]
struct Tallies {
    /// The first of each kind, with the tally of all.
    list: Vec<(Seen, Tally)>,
    /// Where each kind is in the list.
    index: HashMap<String, usize>,
}

impl Tallies {
    fn of(sightings: Vec<Sighting>, board: Board) -> Self {
        let mut tallies = Self::default();
        for Sighting { seen, .. } in sightings.into_iter().filter(|sighting| sighting.distance == 0) {
            let tally = tallies.of_kind(&seen);
            (tally.count, tally.cells) = (tally.count + 1, tally.cells + seen.population());
            let middle = seen.bounds().centre();
            let cell = seen.specimen().and_then(|specimen| specimen.live_cells().next()).unwrap_or(middle);
            tally.places.push(Instance { middle: board.wrap(middle), cell: board.wrap(cell) });
        }
        tallies
    }

    fn of_kind(&mut self, seen: &Seen) -> &mut Tally {
        let key = match seen {
            Seen::Object(specimen) => &specimen.object.apgcode,
            Seen::Active(_) => "active",
            Seen::HeldByEdge(_) => "edge",
        };
        let place = *self.index.entry_ref(key).or_insert(self.list.len());
        if place == self.list.len() {
            self.list.push((seen.clone(), Tally::default()));
        }
        &mut self.list[place].1
    }
}
