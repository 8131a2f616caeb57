//! Counts the objects on a board.

use std::sync::Arc;

use hashbrown::HashMap;

use super::object::Object;
use super::survey::{Finding, Surveyor, bounds_of};
use crate::engine::error::Result;
use crate::engine::{Control, Pattern, Point, Rect, Universe};

/// Nobody will visit more instances than this, and a huge soup has millions.
const MOST_PLACES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub count: u64,
    pub cells: u64,
    /// The middles of the first instances.
    pub places: Vec<Point>,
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
        let pattern = self.pattern();
        Census::take(&pattern, None, &mut Surveyor::new(&pattern, self.config())?, control)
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

    /// With a `region`, counts only what has a cell in it.
    pub(crate) fn take(
        pattern: &Pattern,
        region: Option<Rect>,
        surveyor: &mut Surveyor,
        control: &Control,
    ) -> Result<Self> {
        let mut census = Self { generation: pattern.generation, ..Self::default() };
        let mut rows: HashMap<String, usize> = HashMap::new();
        let pieces = region.map(|region| pattern.board.pieces(region));
        surveyor.survey(pattern, control, |finding, cells| {
            let is_inside = |cell: Point| {
                pieces
                    .iter()
                    .flatten()
                    .any(|(piece, shift)| piece.shifted(shift.x, shift.y).contains(pattern.board.wrap(cell)))
            };
            if region.is_some() && !cells.iter().copied().any(is_inside) {
                return;
            }
            let tally = match finding {
                Finding::Active => &mut census.active,
                Finding::HeldByEdge => &mut census.held_by_edge,
                Finding::Object(object) => {
                    let row = *rows.entry_ref(&object.apgcode).or_insert(census.objects.len());
                    if row == census.objects.len() {
                        census.objects.push((object, Tally::default()));
                    }
                    &mut census.objects[row].1
                }
            };
            tally.count += 1;
            tally.cells += cells.len() as u64;
            if tally.places.len() < MOST_PLACES {
                tally.places.push(pattern.board.wrap(bounds_of(cells).centre()));
            }
        })?;
        census
            .objects
            .sort_by(|(a, of_a), (b, of_b)| of_b.count.cmp(&of_a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        Ok(census)
    }
}
