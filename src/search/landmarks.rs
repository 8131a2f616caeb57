//! The rarest objects on a board, and where they are.

use serde::Serialize;

use crate::analysis::counting::census::Census;
use crate::analysis::objects::rarity::Rarity;

#[derive(Serialize)]
pub(super) struct LandmarkRow {
    pub apgcode: String,
    pub name: Option<&'static str>,
    one_in: Option<u64>,
    #[serde(skip)]
    pub rarity: Option<Rarity>,
    /// Of one of its live cells.
    pub x: i64,
    pub y: i64,
}

/// At most `count` of them, rarest first.
pub(super) fn landmarks(census: &Census, count: usize) -> Vec<LandmarkRow> {
    let of_kind = |index: usize| {
        let (object, tally) = &census.objects[index];
        let (rarity, mut cells) = (object.rarity(), tally.places.iter().map(|place| place.cell).collect::<Vec<_>>());
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.into_iter().map(move |cell| LandmarkRow {
            apgcode: object.apgcode.clone(),
            name: object.name(),
            one_in: rarity.and_then(Rarity::one_in),
            rarity,
            x: cell.x,
            y: cell.y,
        })
    };
    census.rarest_first().into_iter().flat_map(of_kind).take(count).collect()
}
