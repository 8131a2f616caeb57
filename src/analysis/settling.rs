//! Tells when only still lifes, oscillators and spaceships in flight are left, from the population.

use crate::engine::error::Result;
use crate::engine::{Control, Rect, Universe};

/// A multiple of the periods of all common objects.
const SAMPLE_EVERY: u128 = 120;
/// Longer periods, such as 14 and 46, show as a cycle of up to this many samples.
const LONGEST_CYCLE: usize = 23;
const QUIET_SAMPLES: usize = 5;

/// Runs until the board has settled, `cap` generations have passed or it has grown to
/// `most_bytes`. Returns whether it settled.
pub(crate) fn settle(universe: &mut Universe, cap: u128, most_bytes: u64, control: &Control) -> Result<bool> {
    let (mut populations, mut done) = (vec![universe.population()], 0);
    // A glider may have far to fly before it hits something.
    let crossing = universe
        .bounds()
        .map_or(0, |bounds| 4 * bounds.width().max(bounds.height()).min(600) as usize / SAMPLE_EVERY as usize);
    while done < cap && universe.bytes() < most_bytes {
        control.check()?;
        control.report(done as f64, cap as f64);
        done += universe.advance(SAMPLE_EVERY.min(cap - done), &control.quiet())?;
        populations.push(universe.population());
        let quiet = QUIET_SAMPLES.max(crossing).max(populations.len() / 8);
        let repeats = |cycle: usize| {
            let recent = populations.len().checked_sub(quiet + 2 * cycle).map(|start| &populations[start..]);
            recent.is_some_and(|recent| recent[cycle..] == recent[..recent.len() - cycle])
        };
        if universe.is_asleep() || (1..=LONGEST_CYCLE).any(repeats) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Looks ahead on a copy, so that the answer does not wait for a slow clock.
pub(crate) fn has_settled(universe: &mut Universe, control: &Control) -> Result<bool> {
    const MOST_BLOCKS: u128 = 20_000;
    if universe.is_asleep() || universe.block_count(Rect::WORLD) > MOST_BLOCKS {
        return Ok(universe.is_asleep());
    }
    let (population, mut copy) =
        (universe.population(), Universe::new(&universe.pattern(), universe.config(), control)?);
    for _ in 0..QUIET_SAMPLES {
        if copy.advance(SAMPLE_EVERY, control)? < SAMPLE_EVERY || copy.population() != population {
            return Ok(false);
        }
    }
    Ok(true)
}
