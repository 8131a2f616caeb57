//! Finds the generation at which an object formed.
//!
//! The board is replayed once, in strides. Only the object's surroundings are looked at in every
//! generation: they are cut out at the start of a stride, with all that could reach it by the end.

use super::track::{Presence, Track};
use crate::engine::error::{Result, invalid};
use crate::engine::{Control, Engine, Pattern, Universe};

const STRIDE: u128 = 128;
/// Each generation of the past is looked at, so there can be no more of them than this.
const LONGEST_PAST: u128 = 10_000_000;
/// The past that is kept reaches at least this far back from the object's forming.
pub(super) const LONGEST_LEAD: u128 = 48;
/// It is exact for this long after the forming, and this far around the object.
pub(super) const LONGEST_WATCH: u128 = 128;
const KEPT_AROUND: i64 = (2 * STRIDE + LONGEST_LEAD + 2 * LONGEST_WATCH) as i64;

pub(crate) struct Origin {
    /// The first generation at which nothing touched the object, after the last at which it lacked a cell.
    pub formed: u128,
    /// Its surroundings some time before that, or at the board's start.
    pub(super) past: Pattern,
}

pub(crate) fn check_past(generations: u128) -> Result<()> {
    match generations {
        ..=LONGEST_PAST => Ok(()),
        _ => invalid(format!("an object can be traced through at most {LONGEST_PAST} generations")),
    }
}

/// `universe` is at the board's start, and is run to `end`, where the object is known to be.
pub(crate) fn origin(track: &Track, universe: &mut Universe, end: u128, control: &Control) -> Result<Origin> {
    let (start, on_tiles) = (universe.generation(), universe.config().clone().with_engine(Engine::Tiles));
    check_past(end - start)?;
    let around = |universe: &Universe, margin: i64| {
        let generation = universe.generation();
        universe.cut_out(track.bounds(generation).union(track.bounds(generation + STRIDE)).grown(margin))
    };
    let mut earlier = around(universe, KEPT_AROUND)?;
    let (mut origin, mut is_forming) = (Origin { formed: start, past: earlier.clone() }, true);
    loop {
        let now = universe.generation();
        control.report((now - start) as f64, (end - start) as f64);
        let mut near = Universe::new(&around(universe, STRIDE as i64 + 2)?, &on_tiles, &control.quiet())?;
        for generation in now..=end.min(now + STRIDE - 1) {
            match track.presence(&near, generation)? {
                Presence::Broken => is_forming = true,
                Presence::Clear if is_forming => (origin.formed, is_forming) = (generation, false),
                _ => {}
            }
            near.advance(1, &control.quiet())?;
        }
        let present = around(universe, KEPT_AROUND)?;
        if origin.formed >= now || is_forming {
            origin.past = if origin.formed >= now + LONGEST_LEAD && !is_forming { present.clone() } else { earlier };
        }
        if end < now + STRIDE {
            origin.formed = if is_forming { end } else { origin.formed };
            return Ok(origin);
        }
        earlier = present;
        universe.advance(STRIDE, &control.quiet())?;
        control.check()?;
    }
}
