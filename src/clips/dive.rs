//! A clip that zooms from a whole board to one place on it, while the board runs.

use anyhow::Result;

use super::lettering::Pin;
use super::recorder::{FIRST_DELAY, Frame, LAST_DELAY, Recorder};
use crate::analysis::counting::survey::Surveyor;
use crate::analysis::landmarks::landmark::Landmark;
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::tracing::track::{Presence, Track};
use crate::engine::{Config, Control, Rect, Rule, SharedPattern, Universe};
use crate::picture::view::View;
use crate::words::{grouped, sentence, so_many};

const ZOOMING: u32 = 64;
/// The frames after the arrival. They change little, and take about this share of the file.
const RESTING: (u32, f64) = (30, 0.05);
const DELAYS: [u16; 2] = [7, 10];
/// Landmarks are looked for this near to the middle of the view.
const SURROUNDINGS: i64 = 400;
const MOST_PINS: usize = 10;
/// They have pins once a cell has so many pixels.
const PINNED_FROM: f64 = 0.7;

pub(super) fn record(
    board: SharedPattern,
    cells: Rect,
    specimen: Option<Specimen>,
    recorder: &mut Recorder,
    config: &Config,
    control: &Control,
) -> Result<()> {
    let mut universe = Universe::new(&board, config, control)?;
    drop(board);
    let track = specimen.as_ref().map(|specimen| Track::of(specimen, config, &control.quiet())).transpose()?.flatten();
    let mut landmarks = landmarks_near(cells, &universe, control)?;
    let rarest =
        landmarks.iter_mut().find_map(|landmark| landmark.check(&universe).filter(|(_, own)| own.overlaps(cells)));
    let caption = &caption(universe.rule(), cells, specimen.as_ref().or(rarest.as_ref().map(|(rarest, _)| rarest)));
    let whole = universe.board().finite_rect().or_else(|| universe.bulk()).map_or(cells, |whole| whole.union(cells));
    let (far, start) = (recorder.view_of(whole, &universe), universe.generation());
    for index in 0..=ZOOMING + RESTING.0 {
        let now = universe.generation();
        // The view keeps up with a spaceship.
        let [dx, dy] = specimen
            .as_ref()
            .and_then(Specimen::velocity)
            .unwrap_or_default()
            .map(|speed| speed * (now - start) as f64);
        let mut near = recorder.view_of(cells, &universe);
        near.centre = near.centre.moved([dx, dy]);
        let zoomed = f64::from(index.min(ZOOMING)) / f64::from(ZOOMING);
        let view = between(far, near, zoomed * zoomed * (3.0 - 2.0 * zoomed));
        let mut pins = Vec::new();
        if let Some((specimen, track)) = specimen.as_ref().zip(track.as_ref())
            && track.presence(&universe, now)? != Presence::Broken
        {
            pins.push(Pin { cells: universe.board().wrap_rect(track.bounds(now)), name: sentence(&specimen.title()) });
        }
        for landmark in landmarks.iter_mut().filter(|_| view.pixels_per_cell >= PINNED_FROM) {
            let found = landmark.check(&universe).filter(|(_, cells)| pins.iter().all(|pin| pin.cells != *cells));
            pins.extend(found.map(|(specimen, cells)| Pin { cells, name: sentence(&specimen.title()) }));
        }
        let rested = f64::from(index.saturating_sub(ZOOMING)) / f64::from(RESTING.0);
        let (delay, progress) = match index {
            0 => (FIRST_DELAY, 0.0),
            _ if rested == 1.0 => (LAST_DELAY, 1.0),
            _ => (DELAYS[usize::from(index > ZOOMING)], zoomed * (1.0 - RESTING.1) + rested * RESTING.1),
        };
        recorder.add(&universe, Frame { view, pins, caption, delay, progress })?;
        // From afar, blinkers would only flicker.
        recorder.advance(&mut universe, if index < ZOOMING { 2 } else { 1 }, view)?;
    }
    Ok(())
}

/// The scale grows evenly, and the goal slides in a straight line to the middle of the picture.
fn between(far: View, near: View, share: f64) -> View {
    if share == 1.0 {
        return near;
    }
    let pixels_per_cell = far.pixels_per_cell * (near.pixels_per_cell / far.pixels_per_cell).powf(share);
    let offset = near.centre.offset_to(far.centre);
    let centre = near.centre.moved(offset.map(|cells| cells * (1.0 - share) * far.pixels_per_cell / pixels_per_cell));
    View { centre, pixels_per_cell, ..near }
}

fn landmarks_near(cells: Rect, universe: &Universe, control: &Control) -> Result<Vec<Landmark>> {
    let (region, mut sightings) = (Rect::at(cells.centre(), 1, 1).grown(SURROUNDINGS), Vec::new());
    if check_has_objects(universe.rule(), universe.board()).is_ok() {
        Surveyor::of(universe).survey(
            universe,
            Some(region),
            &control.quiet(),
            |all| all,
            |all| sightings.extend(all),
        )?;
    }
    let (mut landmarks, others): (Vec<_>, Vec<_>) =
        Landmark::among(&sightings, region, universe, &mut Default::default())
            .into_iter()
            .partition(|own| own.bounds().overlaps(cells));
    landmarks.truncate(MOST_PINS);
    landmarks.extend(others.into_iter().take(MOST_PINS));
    Ok(landmarks)
}

fn caption(rule: Rule, cells: Rect, specimen: Option<&Specimen>) -> String {
    let goal = match specimen {
        Some(specimen) => {
            let rarity = specimen.object.rarity().map(|rarity| format!(": {rarity} objects"));
            so_many(1, &specimen.title()) + &rarity.unwrap_or_default()
        }
        None => format!("x {}, y {}", grouped(cells.centre().x), grouped(cells.centre().y)),
    };
    format!("From the whole board in {rule} to {goal}")
}
