//! What helps to aim a stamp: its outcome, and the lanes of the spaceships in view.

use super::edits;
use super::questions::{Aim, Lane};
use super::stamp::{PasteMode, Stamp};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::foresight::foresee;
use crate::engine::error::Result;
use crate::engine::{Control, Point, Rect, Universe};

/// Beyond these, the answer would come too late to follow the pointer.
const WIDEST_STAMP: i64 = 600;
const WIDEST_VIEW: i64 = 1000;
const MOST_LANES: usize = 40;

/// What cannot be had is left out: nobody has asked for it in so many words.
pub(super) fn aim(
    stamp: &Stamp,
    cell: Point,
    mode: PasteMode,
    view: Rect,
    universe: &Universe,
    control: &Control,
) -> Aim {
    let rect = stamp.rect_at(cell);
    let put_down = |board: &mut Universe| {
        let plan = edits::place(stamp.clone(), cell, mode, board, control)?;
        plan.changes.iter().try_for_each(|change| change.apply(board, control))
    };
    let is_quick = rect.width().max(rect.height()) <= WIDEST_STAMP && universe.rule().range() == 1;
    Aim {
        foresight: is_quick.then(|| foresee(universe, rect, put_down, control).ok()).flatten(),
        lanes: lanes(view, universe, control).unwrap_or_default(),
    }
}

fn lanes(view: Rect, universe: &Universe, control: &Control) -> Result<Vec<Lane>> {
    let view = view.intersection(Rect::at(view.centre(), 1, 1).grown(WIDEST_VIEW / 2)).intersection(Rect::WORLD);
    let mut sightings = Vec::new();
    Surveyor::of(universe).survey(universe, Some(view), &control.quiet(), |all| all, |all| sightings.extend(all))?;
    let ships = sightings.iter().filter_map(|sighting| sighting.seen.specimen());
    let mut lanes: Vec<Lane> =
        ships.filter_map(|ship| Some(Lane { ship: ship.bounds, velocity: ship.velocity()? })).collect();
    // Of a stream, the rearmost spaceship stands for all.
    let along_and_across = |lane: &Lane| {
        let ([x, y], [across, down]) = (
            [lane.ship.centre().x - view.left, lane.ship.centre().y - view.top].map(|cells| cells as f64),
            lane.velocity,
        );
        [x * across + y * down, x * down - y * across].map(|far| far / across.hypot(down))
    };
    lanes.sort_by(|a, b| along_and_across(a)[0].total_cmp(&along_and_across(b)[0]));
    let mut kept: Vec<Lane> = Vec::new();
    for lane in lanes {
        if !kept.iter().any(|other| {
            other.velocity == lane.velocity && (along_and_across(other)[1] - along_and_across(&lane)[1]).abs() < 1.5
        }) {
            kept.push(lane);
        }
    }
    kept.truncate(MOST_LANES);
    Ok(kept)
}
