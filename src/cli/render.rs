//! `lifescope render`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, TypedValueParser};

use super::choice::one_of;
use super::clip::{ClipKind, subject_and_place};
use super::output::{Usage, check_folder_exists};
use super::pointing::run_or_settle;
use super::progress;
use super::source::Source;
use crate::clips::{Clip, Recording, USUAL_SIZE, check_size};
use crate::engine::board_notation::parse_size;
use crate::engine::{Control, Point, Rect, Universe};
use crate::format::options::{parse_cell, parse_view};
use crate::format::write_atomically;
use crate::history::{Place, Recipe};
use crate::picture::ColourMode;
use crate::picture::colouring::{Colourist, ViewRequest};
use crate::picture::export::Film;
use crate::picture::shot::{LONGEST_SIDE, Shot};
use crate::picture::theme::{Look, Theme};
use crate::picture::view::View;
use crate::places::options::link_for_picture;
use crate::stderr;

#[derive(clap::Args)]
pub(super) struct Render {
    /// A .png for one picture, or a .gif for an animation
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// How many generations to advance first [default: 0, or for a clip until settled]
    #[arg(long, short, value_name = "N")]
    generations: Option<u128>,
    /// The picture's size in pixels [default: 800x600, or 640x360 for a clip]
    #[arg(long, value_name = "WxH", value_parser = parse_picture_size)]
    size: Option<[u32; 2]>,
    /// Record a looping GIF of under 8 MB, with pins and a caption
    #[arg(long, value_name = "KIND", requires = "at", conflicts_with_all = ["frames", "step"], ignore_case = true)]
    clip: Option<ClipKind>,
    /// The cell that the clip is about
    #[arg(long, value_name = "X,Y", requires = "clip", value_parser = parse_cell, allow_hyphen_values = true)]
    at: Option<Point>,
    /// The cells to show, from their top left one [default: those of a link or a picture, or else the whole pattern]
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_view, allow_hyphen_values = true)]
    view: Option<Rect>,
    /// The colours
    #[arg(long, value_name = "NAME", value_parser = theme_parser(), default_value = "dark", ignore_case = true)]
    theme: Theme,
    /// What the colours show
    #[arg(long, alias = "colors", value_name = "MODE", value_parser = colours_parser(), default_value = "night", ignore_case = true)]
    colours: ColourMode,
    /// The length of a GIF [default: an oscillator's period, otherwise 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Generations from one frame to the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    step: u128,
    #[command(flatten)]
    source: Source,
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let colour_blind = PossibleValue::new("colour-blind")
        .aliases(["colour-blind-safe", "color-blind", "colourblind", "colorblind"])
        .help("Blue against orange, which differ in brightness too");
    one_of([("dark".into(), Theme::Dark), ("light".into(), Theme::Light), (colour_blind, Theme::ColourBlind)])
}

fn colours_parser() -> impl TypedValueParser<Value = ColourMode> {
    use ColourMode::*;
    let modes = [
        ("night", Night),
        ("plain", Plain),
        ("activity", Activity),
        ("age", Age),
        ("envelope", Envelope),
        ("rest", Rest),
    ];
    one_of(modes.map(|(name, mode)| (PossibleValue::new(name).help(mode.effect()), mode)))
}

fn parse_picture_size(text: &str) -> Result<[u32; 2]> {
    let sides: [u32; 2] = parse_size(text)?.into();
    anyhow::ensure!(
        sides.iter().all(|side| (1..=LONGEST_SIDE).contains(side)),
        "each side must be from 1 to {LONGEST_SIDE} pixels"
    );
    Ok(sides)
}

impl Render {
    pub fn run(mut self) -> Result<()> {
        let is_gif = match self.output.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gif" => true,
            Some(extension) if extension == "png" && self.frames.is_none_or(|frames| frames == 1) => false,
            Some(extension) if extension == "png" => {
                return Err(Usage("--frames needs a .gif to write to".into()).into());
            }
            _ => {
                return Err(Usage(format!(
                    "cannot write {}: the name must end in .png or .gif",
                    self.output.display()
                ))
                .into());
            }
        };
        check_folder_exists(&self.output)?;
        if let Some((kind, cell)) = self.clip.zip(self.at) {
            ensure!(is_gif, Usage("--clip needs a .gif to write to".into()));
            return self.record_clip(kind, cell);
        }
        let place = self.source.load_place()?;
        self.source.tell_random_seed(&place.recipe.start);
        self.view = self.view.or(place.moment.view);
        let mut universe = self.source.go_to(&place)?;
        let recipe = Some(place.recipe).filter(Recipe::is_small);
        let colourist = progress::with_bar("running", |control| self.run_and_watch(&mut universe, control))
            .with_context(|| format!("stopped at generation {}", universe.generation()))?;
        progress::with_bar("rendering", |control| {
            let frames = if is_gif {
                self.frames
                    .map_or_else(|| Film::default().or_one_period(&universe, control).map(|film| film.frames), Ok)?
            } else {
                1
            };
            let (shot, view) = self.shot(&universe, frames, control)?;
            let place = recipe.map(|recipe| Place::at(recipe, universe.generation(), view.intersection(Rect::WORLD)));
            let link = place.and_then(|place| link_for_picture(&place, universe.config()));
            (universe.config().afford_in_all(u128::from(universe.bytes()) + shot.bytes(is_gif)))
                .context("the picture is too large")?;
            let saved = write_atomically(&self.output, |file| match is_gif {
                true => shot.write_gif(
                    &mut universe,
                    colourist,
                    Film::new(frames, self.step),
                    link.as_deref(),
                    file,
                    control,
                ),
                false => shot.photograph(&universe, &mut { colourist }).write_png(link.as_deref(), file),
            });
            if saved.is_ok() && link.is_none() {
                stderr::say("the board is too large for the picture to carry it");
            }
            saved.with_context(|| format!("cannot write {}", self.output.display()))
        })
    }

    fn record_clip(&self, kind: ClipKind, cell: Point) -> Result<()> {
        let size = self.size.unwrap_or(USUAL_SIZE);
        check_size(size).map_err(|error| Usage(error.to_string()))?;
        let place = self.source.load_place()?.without_needless_markings();
        self.source.tell_random_seed(&place.recipe.start);
        let universe = run_or_settle(self.source.go_to(&place)?, self.generations)?;
        let config = universe.config().clone();
        let (subject, place) = subject_and_place(kind, (cell, self.view), universe, place.recipe)?;
        let clip = Clip { subject, place, look: self.look(), size };
        let Recording { gif, carries_place } =
            progress::with_bar("recording", |control| clip.record(&config, control))?;
        write_atomically(&self.output, |file| anyhow::Ok(file.write_all(&gif)?))
            .with_context(|| format!("cannot write {}", self.output.display()))?;
        if !carries_place {
            stderr::say("the board is too large for the picture to carry it");
        }
        Ok(())
    }

    /// With the cells that it is fitted to.
    fn shot(&self, universe: &Universe, frames: u32, control: &Control) -> Result<(Shot, Rect)> {
        let (cells, largest_cell) = match self.view {
            Some(rect) => (rect, f64::INFINITY),
            None => (self.extent(universe, frames, control)?, 64.0),
        };
        let view = View::fitting(
            cells,
            self.size.unwrap_or([800, 600]).map(f64::from),
            largest_cell,
            universe.rule().tiling_on(universe.board()),
        );
        Ok((Shot::new(view, self.look(), 1.0), cells))
    }

    fn look(&self) -> Look {
        Look { theme: self.theme, colours: self.colours, ..Look::default() }
    }

    /// The colourist sees the last generations go by, as it would in the window.
    fn run_and_watch(&self, universe: &mut Universe, control: &Control) -> Result<Colourist> {
        let close = ViewRequest { rect: Rect::default(), shift: 0, theme: self.theme, mode: self.colours };
        let generations = self.generations.unwrap_or(0);
        let (watched, mut colourist) = (close.memory(universe, generations).min(generations), Colourist::default());
        universe.advance(generations - watched, control)?;
        let (shot, _) = self.shot(universe, 1, control)?;
        (universe.config().afford_in_all(u128::from(universe.bytes()) + shot.bytes(false)))
            .context("the picture is too large")?;
        // The pattern, and with it the view, may yet grow.
        let view = ViewRequest { rect: shot.request().rect.grown(watched.min(64) as i64), ..shot.request() };
        colourist.advance(universe, watched, view, control)?;
        Ok(colourist)
    }

    /// Everything that any frame shows, with a little room around it.
    fn extent(&self, universe: &Universe, frames: u32, control: &Control) -> Result<Rect> {
        if let Some(board) = universe.board().finite_rect() {
            return Ok(board);
        }
        let mut extent = universe.bounds();
        if frames > 1 {
            let mut copy = universe.twin(control)?;
            for _ in 1..frames {
                copy.advance(self.step, &control.quiet())?;
                extent = extent.into_iter().chain(copy.bounds()).reduce(Rect::union);
            }
        }
        let extent = extent.unwrap_or(Rect::centred(8, 8));
        Ok(extent.grown(1 + extent.width().min(extent.height()) / 40))
    }
}
