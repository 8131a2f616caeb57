//! Counts the objects that a soup has made by itself, region by region.

use std::sync::Arc;

use hashbrown::HashMap;

use super::landmark::{fires_among, may_last};
use crate::analysis::counting::sighting::Sighting;
use crate::analysis::objects::specimen::Specimen;
use crate::engine::{Board, Cells, Rect};

/// The part of a soup that may be otherwise because of the player's edits.
pub(crate) enum Touched {
    Nothing,
    Cells(Arc<Cells>),
    Within(Rect),
    Everything,
}

impl Touched {
    fn reaches(&self, object: Rect, board: Board) -> bool {
        let on_board = || board.pieces(object.grown(2)).into_iter().map(|(piece, by)| piece.shifted(by.x, by.y));
        match self {
            Self::Nothing => false,
            Self::Cells(cells) => on_board().flat_map(Rect::points).any(|cell| cells.contains(cell)),
            Self::Within(area) => on_board().any(|piece| piece.overlaps(*area)),
            Self::Everything => true,
        }
    }
}

/// One of each kind, with how many there are.
pub(crate) type Kinds = Vec<(Specimen, u64)>;

/// Leaves out what is beside a fire, and may not last.
pub(super) fn kinds_in(sightings: &[Sighting], region: Rect, board: Board, touched: &Touched) -> Kinds {
    let fires = fires_among(sightings);
    let counts = |specimen: &&Specimen| {
        region.contains(board.wrap(specimen.bounds.centre()))
            && may_last(specimen, &fires)
            && !touched.reaches(specimen.bounds, board)
    };
    added_up(sightings.iter().filter_map(|sighting| sighting.seen.specimen()).filter(counts).map(|one| (one, 1)))
}

pub(super) fn added_up<'a>(counts: impl Iterator<Item = (&'a Specimen, u64)>) -> Kinds {
    let mut kinds: HashMap<&str, (&Specimen, u64)> = HashMap::new();
    for (specimen, count) in counts {
        kinds.entry(&specimen.object.apgcode).or_insert((specimen, 0)).1 += count;
    }
    kinds.into_values().map(|(specimen, count)| (specimen.clone(), count)).collect()
}
