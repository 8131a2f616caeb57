//! A clip of what one edit does.

use std::sync::Arc;

use anyhow::Result;

use super::lettering::Pin;
use super::recorder::{FIRST_DELAY, Frame, LAST_DELAY, Recorder};
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::ripples::difference::{Difference, Running};
use crate::analysis::ripples::disturbance::STRIDE;
use crate::analysis::ripples::outcome::{Outcome, by_kind};
use crate::engine::{Config, Control, Universe};
use crate::history::Place;
use crate::words::sentence;

const MOST_FRAMES: u64 = 150;
/// The generations that are shown after the fire.
const LINGER: u64 = 12;
const SURROUNDINGS: i64 = 20;
const MOST_PINS: usize = 6;
const DELAY: u16 = 7;

pub(super) fn record(
    outcome: &Outcome,
    place: &Place,
    recorder: &mut Recorder,
    config: &Config,
    control: &Control,
) -> Result<()> {
    let mut universe = place.universe(config, control)?;
    let mut difference = Difference::new(&outcome.toggled, &universe, Running::Edited);
    let (view, generations) =
        (recorder.view_of(outcome.scene().grown(SURROUNDINGS), &universe), outcome.lasted + LINGER);
    // With an even step, blinkers hold still.
    let step = if generations <= MOST_FRAMES { 1 } else { generations.div_ceil(MOST_FRAMES).next_multiple_of(2) };
    let (last, caption) = (generations.div_ceil(step), &format!("{} {}", outcome.subject(), outcome.in_words()));
    for index in 0..=last {
        let (pins, delay) = match index {
            0 => (vec![Pin { cells: outcome.edit(), name: outcome.subject() }], FIRST_DELAY),
            _ if index == last => (pins_of(&outcome.made, &universe), LAST_DELAY),
            _ => (Vec::new(), DELAY),
        };
        recorder.colourist.ripples = Some((Arc::new(difference.cells.clone()), universe.generation()));
        recorder.add(&universe, Frame { view, pins, caption, delay, progress: index as f64 / last as f64 })?;
        for done in (0..step).step_by(STRIDE as usize) {
            let stride = (step - done).min(STRIDE.into());
            difference.advance(&universe, stride as u32)?;
            recorder.advance(&mut universe, stride.into(), view)?;
        }
    }
    Ok(())
}

/// One for each of the most notable kinds.
fn pins_of(made: &[Specimen], universe: &Universe) -> Vec<Pin> {
    let pin = |alike: Vec<&Specimen>| Pin {
        cells: alike[0].bounds_at(universe.generation(), universe.board()),
        name: sentence(&alike[0].title()),
    };
    by_kind(made).into_iter().take(MOST_PINS).map(pin).collect()
}
