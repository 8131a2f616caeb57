//! A way to count any shape with few additions.
//!
//! Given running sums of the cells, a count needs a term only where the shape's weights change: four for a square, and
//! twelve for a cross. A checkerboard changes everywhere, but not among the sums of every second cell.

use super::shape::Neighbours;
use crate::engine::geometry::Point;
use crate::engine::rule::tiling::Tiling;

/// The longest step of a running sum.
pub(crate) const LONGEST_STEP: usize = 2;
/// What running sums cost, in terms. Those along a row cannot be vector code.
const COST_OF_SUMS: [usize; 2] = [30, 2];

pub(crate) struct Stencil {
    /// Along the rows and down the columns, each sum takes in the one so many cells before it, or none if 0.
    pub steps: [usize; 2],
    /// The places of the sums to add, with their factors. A second list is for the triangles that point up.
    pub terms: Vec<Vec<(Point, i32)>>,
}

impl Stencil {
    pub(super) fn cheapest(neighbours: &Neighbours) -> Self {
        let all_steps = (0..=LONGEST_STEP).flat_map(|across| (0..=LONGEST_STEP).map(move |down| [across, down]));
        let cost = |steps: &[usize; 2]| {
            let of_sums: usize = steps.iter().zip(COST_OF_SUMS).map(|(&step, cost)| step.min(1) * cost).sum();
            of_sums + terms(neighbours, *steps, 1).count()
        };
        let steps = all_steps.min_by_key(cost).unwrap_or_default();
        let ways_up: &[i64] = if neighbours.tiling == Tiling::TRIANGLES { &[1, -1] } else { &[1] };
        Self { steps, terms: ways_up.iter().map(|&way| terms(neighbours, steps, way).collect()).collect() }
    }
}

fn terms(neighbours: &Neighbours, [across, down]: [usize; 2], way_up: i64) -> impl Iterator<Item = (Point, i32)> {
    let weight = move |x: i64, y: i64| neighbours.weight(Point::new(x, way_up * y));
    let in_row = move |x: i64, y: i64| weight(x, y) - if across == 0 { 0 } else { weight(x + across as i64, y) };
    let factor = move |Point { x, y }: Point| in_row(x, y) - if down == 0 { 0 } else { in_row(x, y + down as i64) };
    let places = neighbours.square().grown(LONGEST_STEP as i64).points();
    places.map(move |place| (place, factor(place))).filter(|&(_, factor)| factor != 0)
}
