//! Paints a part of the board in a theme and a colour mode.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::day::{self, Painting};
use super::exposure::Exposure;
use super::light::{Light, light_of, mix, rgb_of};
use super::marks::{Envelope, tint_ripples};
use super::mode::ColourMode;
use super::rest::{self, RestChart};
use super::theme::{Rgba, Theme, texel};
use super::{night, states};
use crate::analysis::explaining::Prospects;
use crate::engine::error::Result;
use crate::engine::sheet::Sheet;
use crate::engine::{Cells, Control, Point, Raster, Reading, Rect, Universe};

/// The heat that a cell keeps from one generation to the next.
const COOLING: f32 = 0.86;
/// However fast the board runs, a trail lasts a few pictures.
const MOST_COOLING: f32 = 0.6;
/// After this many generations, a cell has all but cooled.
pub(crate) const AGES: u128 = 24;
/// The share that a moving picture from afar keeps of the one before, so as not to flicker.
const AFTERGLOW: f32 = 0.65;
/// HashLife leaps further than this much faster if the way is not split.
const LONGEST_SPLIT_LEAP: u128 = 1 << 20;

/// Which picture is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ViewRequest {
    pub rect: Rect,
    pub shift: u32,
    pub theme: Theme,
    pub mode: ColourMode,
}

impl ViewRequest {
    /// How many of the last generations the picture tells of, on a board that has this far to go.
    pub fn memory(&self, universe: &Universe, distance: u128) -> u128 {
        match self.mode {
            _ if !universe.rule().is_plain() => 0,
            ColourMode::Envelope | ColourMode::Rest => u128::MAX,
            _ if self.shift > 0 || (distance > LONGEST_SPLIT_LEAP && universe.takes_leaps()) => 0,
            ColourMode::Age => AGES,
            ColourMode::Night | ColourMode::Plain | ColourMode::Activity => 0,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub raster: Raster<Rgba>,
    pub exposure: Option<Exposure>,
    /// Only close up, and when they have been asked for.
    pub prospects: Option<Prospects>,
    /// Only where a texel is one cell.
    cells: Option<Sheet>,
    /// The same, in a rule with colours of its own.
    states: Option<Raster<u8>>,
}

impl Picture {
    /// A cell's state, if the picture is fine enough to tell.
    pub fn state(&self, cell: Point) -> Option<u8> {
        let bit = || {
            self.cells.as_ref().filter(|cells| cells.rect().contains(cell)).map(|cells| cells.word_from(cell) as u8 & 1)
        };
        self.states.as_ref().map_or_else(bit, |states| Some(states.texels[states.index(cell)?]))
    }

    /// With no side longer than `most`. What stands out from the background keeps more than its share.
    pub fn shrunk(&self, most: usize, background: Light) -> Raster<Rgba> {
        let mut raster = self.raster.clone();
        while raster.width.max(raster.height) > most {
            let Raster { corner, shift, width, height, .. } = raster;
            let boldness = |light: &Light| light.iter().zip(background).map(|(a, b)| (a - b).abs()).sum::<f32>();
            let square = |at: Point| {
                let lights = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| {
                    let (x, y) = ((2 * at.x as usize + x).min(width - 1), (2 * at.y as usize + y).min(height - 1));
                    let [red, green, blue, _] = raster.texels[y * width + x];
                    light_of([red, green, blue])
                });
                let mean = mix(mix(lights[0], lights[1], 0.5), mix(lights[2], lights[3], 0.5), 0.5);
                let boldest = lights.into_iter().max_by(|a, b| boldness(a).total_cmp(&boldness(b))).unwrap_or(mean);
                texel(rgb_of(mix(mean, boldest, 0.2)))
            };
            let (width, height) = (width.div_ceil(2), height.div_ceil(2));
            let texels = Rect::at(Point::default(), width as i64, height as i64).points().map(square).collect();
            raster = Raster { corner, shift: shift + 1, width, height, texels };
        }
        raster
    }
}

/// Remembers what it has been shown of the past, for the colour modes that tell of that.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Colourist {
    ages: Option<(Raster, u128)>,
    envelope: Envelope,
    pub rest_chart: Option<Arc<RestChart>>,
    /// The cells that differ from the unedited board, at a generation.
    pub ripples: Option<(Arc<Cells>, u128)>,
    /// The last picture from afar, while the board is in motion.
    afterglow: Option<(Raster<Rgba>, Theme)>,
}

impl Colourist {
    /// A picture `in_motion` is one of a quick series.
    pub fn paint(&mut self, universe: &Universe, view: ViewRequest, in_motion: bool) -> Picture {
        let own = states::colours_of(universe.rule(), view.theme, view.theme.palette(view.mode).background);
        let states = (own.is_some() && view.shift == 0).then(|| states::near(universe, view.rect));
        self.afterglow.take_if(|_| own.is_some());
        let (raster, exposure) = match (&own, &states) {
            (Some(colours), Some(states)) => (states::coloured(states, colours), None),
            (Some(colours), None) => states::far(universe, view.rect, view.shift, colours),
            (None, _) => self.colours(universe, view, in_motion),
        };
        let mut picture = Picture {
            raster,
            exposure,
            prospects: None,
            states,
            cells: (view.shift == 0).then(|| universe.sheet(view.rect)),
        };
        if let Some((ripples, _)) = self.ripples.as_ref().filter(|(_, then)| *then == universe.generation()) {
            tint_ripples(&mut picture.raster, picture.cells.as_ref(), ripples, &view.theme.palette(view.mode));
        }
        picture
    }

    fn colours(&mut self, universe: &Universe, view: ViewRequest, in_motion: bool) -> Painting {
        let ViewRequest { rect, shift, theme, mode } = view;
        let (palette, afterglow) = (theme.palette(mode), self.afterglow.take());
        self.ages.take_if(|_| (mode, shift) != (ColourMode::Age, 0));
        if mode != ColourMode::Envelope {
            self.forget_envelope();
        }
        match (mode, shift) {
            (ColourMode::Night, 0) => (night::paint_near(universe, rect, &palette), None),
            (ColourMode::Night, _) => {
                let (mut raster, exposure) = night::paint_far(universe.densities(rect, shift), theme, universe);
                if in_motion {
                    let is_alike = |(before, then): &(Raster<Rgba>, Theme)| {
                        (before.shift, *then) == (shift, theme) && before.is_on_grid_of(&raster)
                    };
                    if let Some((before, _)) = afterglow.filter(is_alike) {
                        raster.each_shared_row(&before, keep_some);
                    }
                    self.afterglow = Some((raster.clone(), theme));
                }
                (raster, exposure)
            }
            (ColourMode::Age, 0) => {
                let (table, ages) = (theme.colour_table(mode), self.age(universe, rect));
                let colours = ages.texels.iter().map(|&texel| table[usize::from(u16::from_le_bytes(texel))]);
                (ages.with_texels(colours.collect()), None)
            }
            (ColourMode::Rest, _) => {
                rest::paint(universe, rect, shift, self.rest_chart.as_deref(), theme, palette.background)
            }
            (ColourMode::Plain | ColourMode::Envelope, _) => {
                let mut densities = universe.live_densities(rect, shift);
                self.envelope.mark(&mut densities);
                let shares = |[live, ever]: [f32; 2]| [live, (ever - live).max(0.0)];
                day::in_two_colours(&densities, shares, [palette.cell, palette.trail], palette.background)
            }
            // Zoomed out, a texel has no one age: activity is the nearest thing.
            (ColourMode::Activity | ColourMode::Age, _) => {
                let shares = |[live, burning]: [f32; 2]| [(live - burning).max(0.0), burning];
                let densities = universe.densities(rect, shift).raster;
                day::in_two_colours(&densities, shares, [palette.cell, palette.hot], palette.background)
            }
        }
    }

    /// Whether the last picture has some of those before it, and so is not quite the board as it stands.
    pub fn has_afterglow(&self) -> bool {
        self.afterglow.is_some()
    }

    pub fn forget_ages(&mut self) {
        self.ages = None;
    }

    pub fn forget_envelope(&mut self) {
        self.envelope = Envelope::default();
    }

    /// One for a still of the same board, with its ripples and its chart.
    pub fn for_overview(&self) -> Self {
        Self { ripples: self.ripples.clone(), rest_chart: self.rest_chart.clone(), ..Self::default() }
    }

    /// Takes note of a generation that the board is about to leave.
    pub fn observe(&mut self, universe: &Universe, view: ViewRequest) -> Result<()> {
        match view.mode {
            ColourMode::Envelope => self.envelope.add(universe)?,
            ColourMode::Age => _ = self.age(universe, view.rect),
            _ => {}
        }
        Ok(())
    }

    /// Advances, and watches the last generations, as someone would who had the view on the screen.
    pub fn advance(&mut self, universe: &mut Universe, by: u128, view: ViewRequest, control: &Control) -> Result<()> {
        let watched = view.memory(universe, by).min(by);
        if watched > 0 && view.mode == ColourMode::Rest {
            return self.advance_and_chart(universe, by, control);
        }
        universe.advance(by - watched, control)?;
        for done in 0..watched {
            control.report((by - watched + done) as f64, by as f64);
            control.check()?;
            self.observe(universe, view)?;
            universe.advance(1, &control.quiet())?;
        }
        Ok(())
    }

    fn advance_and_chart(&mut self, universe: &mut Universe, by: u128, control: &Control) -> Result<()> {
        let (chart, mut done) =
            (Arc::make_mut(self.rest_chart.get_or_insert_with(|| RestChart::new(universe).into())), 0);
        while done < by {
            let to_look =
                chart.next_look().and_then(|next| next.checked_sub(universe.generation())).filter(|&ahead| ahead > 0);
            let stretch = to_look.unwrap_or(u128::MAX).min(by - done);
            done += universe.advance(stretch, &control.part(done as f64, stretch as f64, by as f64))?;
            control.check()?;
            chart.look_if_due(universe);
        }
        Ok(())
    }

    fn age(&mut self, universe: &Universe, rect: Rect) -> &Raster {
        let (mut raster, now) = (universe.rasterise(rect, 0, Reading::Shade), universe.generation());
        if let Some((before, then)) = self.ages.take().filter(|&(_, then)| then <= now) {
            let kept = (COOLING.powi((now - then).min(99) as i32).max(MOST_COOLING) * 256.0) as u16;
            raster.each_shared_row(&before, |row, before| {
                for (new, old) in row.iter_mut().zip(before) {
                    new[1] = if old[0] == new[0] { ((u16::from(old[1]) * kept) >> 8) as u8 } else { u8::MAX };
                }
            });
        }
        &self.ages.insert((raster, now)).0
    }
}

/// In squares, which are near enough to amounts of light: a mean of sRGB would be darker than its parts.
fn keep_some(row: &mut [Rgba], before: &[Rgba]) {
    for (new, &old) in row.as_flattened_mut().iter_mut().zip(before.as_flattened()) {
        let [own, old] = [*new, old].map(|part| f32::from(part) * f32::from(part));
        *new = ((own + (old - own) * AFTERGLOW).sqrt() + 0.5) as u8;
    }
}
