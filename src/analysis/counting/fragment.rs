//! Clusters that are large or do not repeat. One patch may see only a fragment of such a cluster.

use hashbrown::HashMap;

use super::sighting::{Focus, Region, Seen, Sighting};
use crate::analysis::objects::assembly::{Assembly, Periods};
use crate::analysis::objects::classifier::{Classifier, LARGEST_SHAPE};
use crate::engine::error::Result;
use crate::engine::{Board, Control, Point, Rect};

pub(crate) struct Fragment {
    /// Whether all its cells are still or of period 2.
    pub is_quiet: bool,
    /// Its live cells, for as long as the cluster may turn out to repeat as a whole.
    pub cells: Option<Vec<Point>>,
    /// What it holds if it does not: the small objects that are undisturbed for now, and the rest.
    pub objects: Vec<Sighting>,
    /// With its distance from the survey's focus.
    pub rest: Option<(Region, i64)>,
    /// Cells on the patch's border that the patch beyond it names too.
    pub links: Vec<Point>,
}

pub(crate) fn periods_for(is_quiet: bool) -> Periods {
    if is_quiet { Periods::UpTo2 } else { Periods::Long }
}

/// A dead edge can disturb what would repeat in the open.
pub(crate) fn explains(assembly: &Assembly, is_quiet: bool) -> bool {
    is_quiet || assembly.parts.iter().any(|part| part.object.period > 2 || part.object.moves())
}

impl Fragment {
    pub fn add_to_rest(&mut self, bounds: Rect, population: u64, distance: i64) {
        let (rest, nearest) = self.rest.get_or_insert((Region { bounds, population: 0 }, distance));
        (rest.bounds, *nearest) = (rest.bounds.union(bounds), distance.min(*nearest));
        rest.population += population;
    }

    /// With what joining it takes.
    pub fn bytes(&self) -> u64 {
        let points = self.cells.as_ref().map_or(0, Vec::len) + 6 * self.links.len();
        (2 * size_of::<Self>() + points * size_of::<Point>() + size_of_val(&self.objects[..])) as u64
    }

    /// Hands over its objects, if it is already clear that the cluster does not repeat as a whole.
    pub fn release(&mut self) -> Vec<Sighting> {
        if self.cells.is_none() { std::mem::take(&mut self.objects) } else { Vec::new() }
    }

    fn absorb(&mut self, other: Self, by: Point) {
        self.is_quiet &= other.is_quiet;
        match (&mut self.cells, other.cells) {
            (Some(own), Some(theirs)) if own.len() + theirs.len() <= LARGEST_SHAPE => {
                own.extend(theirs.into_iter().map(|cell| cell.offset(by.x, by.y)));
            }
            _ => self.cells = None,
        }
        self.objects.extend(other.objects);
        self.links.extend(other.links.into_iter().map(|link| link.offset(by.x, by.y)));
        if let Some((rest, distance)) = other.rest {
            self.add_to_rest(rest.bounds.shifted(by.x, by.y), rest.population, distance);
        }
    }

    /// Decides what a whole cluster is.
    pub fn finish(
        self,
        classifier: &mut Classifier,
        focus: Focus,
        found: &mut Vec<Sighting>,
        control: &Control,
    ) -> Result<()> {
        if let Some(cells) = &self.cells
            && let Some(assembly) = classifier.classify(cells, periods_for(self.is_quiet), control)?
            && explains(&assembly, self.is_quiet)
        {
            found.extend(focus.sightings(&assembly, Rect::around(cells).corner()));
        } else {
            let seen = if self.is_quiet { Seen::HeldByEdge } else { Seen::Active };
            found.extend(self.objects);
            found.extend(self.rest.map(|(rest, distance)| Sighting { seen: seen(rest), distance }));
        }
        Ok(())
    }
}

/// Puts linked fragments together. Across a torus's seam, coordinates run on past the edge.
pub(crate) fn join(fragments: Vec<Fragment>, board: Board) -> Vec<Fragment> {
    // Each neighbour comes with the shift that brings it beside this fragment.
    let (mut neighbours, mut first_seen) = (vec![Vec::new(); fragments.len()], HashMap::new());
    for (index, fragment) in fragments.iter().enumerate() {
        for &link in &fragment.links {
            let (other, there): (usize, Point) = *first_seen.entry(board.wrap(link)).or_insert((index, link));
            if other != index && neighbours[index].last().is_none_or(|&(last, _)| last != other) {
                neighbours[index].push((other, link.offset(-there.x, -there.y)));
                neighbours[other].push((index, there.offset(-link.x, -link.y)));
            }
        }
    }
    let (mut loose, mut wholes): (Vec<_>, _) = (fragments.into_iter().map(Some).collect(), Vec::new());
    for first in 0..loose.len() {
        let Some(mut whole) = loose[first].take() else { continue };
        let mut reached = vec![(first, Point::default())];
        while let Some((index, shift)) = reached.pop() {
            for &(other, step) in &neighbours[index] {
                if let Some(fragment) = loose[other].take() {
                    whole.absorb(fragment, shift.offset(step.x, step.y));
                    reached.push((other, shift.offset(step.x, step.y)));
                }
            }
        }
        wholes.push(whole);
    }
    wholes
}
