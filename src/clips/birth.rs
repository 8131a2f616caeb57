//! A clip of an object as it forms.

use anyhow::{Context, Result};

use super::lettering::Pin;
use super::recorder::{FIRST_DELAY, Frame, LAST_DELAY, Recorder};
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::tracing::origin::LONGEST_LEAD;
use crate::analysis::tracing::track::Track;
use crate::engine::{Config, Control, Universe};
use crate::history::Place;
use crate::words::{grouped, sentence, so_many};

/// The generations that are shown after the forming.
const LINGER: u128 = 30;
const SURROUNDINGS: i64 = 18;
const DELAY: u16 = 10;

pub(super) fn record(
    specimen: &Specimen,
    place: &Place,
    recorder: &mut Recorder,
    config: &Config,
    control: &Control,
) -> Result<()> {
    let track = Track::of(specimen, config, &control.quiet())?.context("it does not repeat on its own")?;
    let origin = place.recipe.origin_of(&track, specimen.generation, config, control)?;
    let (formed, title) = (origin.formed, specimen.title());
    let first = (formed.saturating_sub(LONGEST_LEAD)..=formed).find(|&early| origin.past(early).is_some());
    let (first, last) = (first.context("its past is not known")?, formed + LINGER);
    let start = |generation: u128| {
        let mut universe = Universe::new(origin.past(generation).context("its past is not known")?, config, control)?;
        universe.advance(generation - universe.generation(), &control.quiet())?;
        anyhow::Ok(universe)
    };
    let mut universe = start(first)?;
    let view = recorder.view_of(track.bounds(formed).union(track.bounds(last)).grown(SURROUNDINGS), &universe);
    let rarity = specimen.object.rarity().map(|rarity| format!(": {rarity} objects")).unwrap_or_default();
    let caption = &sentence(&format!("{} forms at generation {}{rarity}", so_many(1, &title), grouped(formed)));
    for generation in first..=last {
        // The board may have been edited there.
        if origin.past(generation).is_some_and(|past| past.generation == generation) {
            universe = start(generation)?;
        }
        let pin = (generation >= formed).then(|| Pin { cells: track.bounds(generation), name: sentence(&title) });
        let delay = [(first, FIRST_DELAY), (last, LAST_DELAY)].into_iter().find(|&(at, _)| at == generation);
        let (delay, progress) =
            (delay.map_or(DELAY, |(_, own)| own), (generation - first) as f64 / (last - first) as f64);
        recorder.add(&universe, Frame { view, pins: pin.into_iter().collect(), caption, delay, progress })?;
        recorder.advance(&mut universe, 1, view)?;
    }
    Ok(())
}
