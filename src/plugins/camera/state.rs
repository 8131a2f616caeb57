//! Which cells are in sight, and how that changes from frame to frame.

use bevy::prelude::{Reflect, ReflectResource, Resource, Vec2};

use super::glide::Glide;
use crate::engine::{Point, Rect};
use crate::picture::view::{FEWEST_PIXELS_PER_CELL, Position, View};
use crate::plugins::board::Opening;

const MOST_POINTS_PER_CELL: f64 = 64.0;
/// A fitted pattern is not blown up further than this.
const MOST_POINTS_PER_FITTED_CELL: f64 = 32.0;
/// Large enough to see and click a cell.
const COMFORTABLE_POINTS_PER_CELL: f64 = 6.0;
/// Each second, what is left of a zoom or flight shrinks by e to this power.
const EASING: f64 = 14.0;
/// The share of the view that fitted cells fill.
const FILLED: f64 = 0.92;
/// What is shown of a board without cells.
const BLANK: Rect = Rect::centred(80, 44);
/// The same in an upright view, as a phone has, where a finger must be able to hit a cell.
const UPRIGHT_BLANK: Rect = Rect::centred(28, 36);

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// Towards a scale, about a pixel.
    Zoom([f64; 2], f64),
    Flight(Position, f64),
    Glide(Glide),
}

/// The path of something that moves steadily, such as a spaceship.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    start: Position,
    generation: u128,
    velocity: [f64; 2],
}

impl Course {
    /// Of what fills `bounds` at `generation`, and moves by `velocity` cells in each.
    pub fn new(bounds: Rect, generation: u128, velocity: [f64; 2]) -> Self {
        Self { start: Position::middle_of(bounds), generation, velocity }
    }
}

/// Which cells are in sight. It is as exact far from the origin as near it.
///
/// A *point* is a unit of the [`BoardView`](crate::plugins::BoardView), counted right and down from
/// its top left corner.
#[derive(Resource, Debug, Reflect)]
#[reflect(Resource)]
pub struct BoardCamera {
    pub(super) view: View,
    pub(super) pixels_per_point: f64,
    /// In points a second.
    pub(super) drift: Vec2,
    pub(super) cuts: bool,
    fits_itself: bool,
    #[reflect(ignore)]
    follows: Option<Course>,
    /// What was opened. It is framed anew on every resize until the camera is moved.
    #[reflect(ignore)]
    opening: Option<Opening>,
    #[reflect(ignore)]
    motion: Option<Motion>,
    /// The scale that the wheel has reached, before rounding to whole pixels.
    unrounded_scale: f64,
}

/// What a tab keeps of the camera while another is in front.
pub(super) struct Viewpoint {
    centre: Position,
    pixels_per_cell: f64,
    fits_itself: bool,
    opening: Option<Opening>,
}

impl Default for BoardCamera {
    fn default() -> Self {
        Self {
            view: View {
                centre: Position::default(),
                pixels_per_cell: COMFORTABLE_POINTS_PER_CELL,
                size: [1280.0, 720.0],
                tiling: Default::default(),
            },
            pixels_per_point: 1.0,
            drift: Vec2::ZERO,
            cuts: false,
            fits_itself: false,
            follows: None,
            opening: None,
            motion: None,
            unrounded_scale: COMFORTABLE_POINTS_PER_CELL,
        }
    }
}

impl BoardCamera {
    /// The cell at a point of the view.
    pub fn cell_from_point(&self, point: Vec2) -> Point {
        self.view.cell_from_pixel(self.pixels(point))
    }

    /// Of the cell's top left corner. Far out of sight it is clamped, to stay a usable `f32`.
    pub fn point_from_cell(&self, cell: Point) -> Vec2 {
        self.view.pixel_from_cell(cell).map(|pixel| (pixel / self.pixels_per_point).clamp(-1e6, 1e6) as f32).into()
    }

    /// The upright rectangle of the view that holds these cells. It is at least a point wide and high.
    pub fn points_around(&self, cells: Rect) -> bevy::math::Rect {
        let [min, max] = [cells.corner(), Point::new(cells.right, cells.bottom)].map(|cell| self.point_from_cell(cell));
        let lean = Vec2::new(self.view.lean() as f32 * (max.y - min.y), 0.0);
        bevy::math::Rect { min: min - lean, max: (max + lean).max(min - lean + 1.0) }
    }

    /// The cell in the middle of the view.
    pub fn centre(&self) -> Point {
        self.view.centre.cell
    }

    /// The zoom.
    pub fn points_per_cell(&self) -> f64 {
        self.view.pixels_per_cell / self.pixels_per_point
    }

    /// Every cell that is at least partly in the view.
    pub fn cells_in_sight(&self) -> Rect {
        self.view.cells(0.0)
    }

    /// Whether it [keeps fitting](super::CameraCommand::KeepFitting) the pattern.
    pub fn is_fitting(&self) -> bool {
        self.fits_itself
    }

    /// Whether it [follows](super::CameraCommand::Follow) a course.
    pub fn is_following(&self) -> bool {
        self.follows.is_some()
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn pixels_per_point(&self) -> f64 {
        self.pixels_per_point
    }

    /// The cells that give this view again in [`CameraCommand::Show`](super::CameraCommand::Show).
    pub fn framed(&self) -> Rect {
        let [width, height] = self.view.size.map(|side| (side * FILLED / self.view.pixels_per_cell).max(1.0));
        let height = if self.view.is_hexagonal() { height.min(width) } else { height };
        let width = (width - self.view.lean() * height).max(1.0);
        let corner = self.view.centre.moved([width, height].map(|side| 0.5 - side.floor() / 2.0)).cell;
        Rect::at(corner, width as i64, height as i64).intersection(Rect::WORLD)
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.motion.is_some() || self.drift != Vec2::ZERO
    }

    fn pixels(&self, points: Vec2) -> [f64; 2] {
        (points.as_dvec2() * self.pixels_per_point).to_array()
    }

    fn blank(&self) -> Rect {
        let [width, height] = self.view.size;
        if width < height { UPRIGHT_BLANK } else { BLANK }
    }

    fn fitting(&self, rect: Rect) -> View {
        View {
            size: self.view.size,
            ..View::fitting(
                rect,
                self.view.size.map(|side| side * FILLED),
                MOST_POINTS_PER_FITTED_CELL * self.pixels_per_point,
                self.view.tiling,
            )
        }
    }

    pub(super) fn viewpoint(&self) -> Viewpoint {
        let View { centre, pixels_per_cell, .. } = self.view;
        Viewpoint { centre, pixels_per_cell, fits_itself: self.fits_itself, opening: self.opening }
    }

    /// A new tab has none.
    pub(super) fn return_to(&mut self, viewpoint: Option<Viewpoint>) {
        (self.motion, self.fits_itself) = (None, false);
        if let Some(Viewpoint { centre, pixels_per_cell, fits_itself, opening }) = viewpoint {
            (self.view.centre, self.view.pixels_per_cell) = (centre, pixels_per_cell);
            (self.unrounded_scale, self.fits_itself, self.opening) = (pixels_per_cell, fits_itself, opening);
        }
    }

    /// Without an opening, the camera stays where it is.
    pub(super) fn on_new_board(&mut self, opening: Option<Opening>) {
        self.follows = None;
        if opening.is_some() {
            (self.opening, self.motion) = (opening, None);
        }
    }

    pub(super) fn show(&mut self, rect: Rect) {
        if !rect.is_empty() && Rect::WORLD.covers(rect) {
            self.keep_fitting(false);
            self.on_new_board(Some(Opening { frame: Some(rect), is_soup: false }));
        }
    }

    fn frame_opening(&mut self, Opening { frame, is_soup }: Opening) {
        self.view = self.fitting(frame.unwrap_or(self.blank()));
        if is_soup && self.points_per_cell() < 2.0 {
            self.view.pixels_per_cell = (COMFORTABLE_POINTS_PER_CELL * self.pixels_per_point).round();
        }
        self.unrounded_scale = self.view.pixels_per_cell;
    }

    fn take_over(&mut self) {
        (self.opening, self.fits_itself) = (None, false);
    }

    pub(super) fn pan(&mut self, points: Vec2) {
        self.take_over();
        self.follows = None;
        self.motion.take_if(|motion| !matches!(motion, Motion::Zoom(..)));
        self.view.centre = self.view.centre.moved(self.view.cells_from_pixels(self.pixels(points)));
    }

    /// Zooms out no further than it takes to see all of `everything` with room to spare.
    pub(super) fn zoom(&mut self, factor: f64, about: Option<Vec2>, everything: Option<Rect>) {
        self.take_over();
        if let Some(Motion::Glide(_)) = self.motion {
            self.unrounded_scale = self.view.pixels_per_cell;
        }
        let whole = everything
            .map_or(1.0, |all| self.fitting(all.union(Rect::at(self.view.centre.cell, 1, 1))).pixels_per_cell / 4.0);
        let furthest = whole.clamp(FEWEST_PIXELS_PER_CELL, 1.0 / 16.0).min(self.unrounded_scale);
        let scale = (self.unrounded_scale * factor).min(MOST_POINTS_PER_CELL * self.pixels_per_point).max(furthest);
        self.unrounded_scale = scale;
        // A whole number of pixels keeps all cells the same size.
        self.motion = Some(Motion::Zoom(
            about.map_or(self.view.size.map(|side| side / 2.0), |about| self.pixels(about)),
            if scale >= 3.0 { scale.round() } else { scale },
        ));
    }

    pub(super) fn fly_to(&mut self, centre: Position, pixels_per_cell: f64) {
        self.take_over();
        (self.motion, self.unrounded_scale, self.follows) =
            (Some(Motion::Flight(centre, pixels_per_cell)), pixels_per_cell, None);
    }

    /// Flies to a cell, and comes close enough to see it.
    pub(super) fn visit(&mut self, cell: Point) {
        let close = (2.0 * COMFORTABLE_POINTS_PER_CELL * self.pixels_per_point).round();
        self.fly_to(Position::middle_of(Rect::at(cell, 1, 1)), self.view.pixels_per_cell.max(close));
    }

    pub(super) fn glide(&mut self, rect: Rect, pace: f64) {
        let to = self.fitting(rect);
        self.fly_to(to.centre, to.pixels_per_cell);
        self.motion = Some(Motion::Glide(Glide::new(self.view, to, pace)));
    }

    pub(super) fn fit(&mut self, rect: Option<Rect>) {
        let view = self.fitting(rect.unwrap_or(self.blank()));
        self.fly_to(view.centre, view.pixels_per_cell);
    }

    pub(super) fn keep_fitting(&mut self, fits: bool) {
        (self.opening, self.follows, self.fits_itself) = (None, None, fits);
    }

    pub(super) fn follow(&mut self, course: Option<Course>) {
        // A board that has started in this very frame has yet to get its zoom.
        if let Some(opening) = self.opening {
            self.frame_opening(opening);
        }
        self.take_over();
        self.follows = course;
    }

    /// Moves on by `seconds`, on a board at `generation` whose pattern is mostly within `bulk`.
    pub(super) fn advance(&mut self, seconds: f64, generation: u128, bulk: Option<Rect>) {
        if let Some(opening) = self.opening {
            self.frame_opening(opening);
        }
        if self.drift != Vec2::ZERO {
            self.pan(self.drift * seconds as f32);
        }
        // Some slack, or an oscillator would keep the camera twitching.
        let is_off = |bulk: &Rect| {
            !self.cells_in_sight().covers(*bulk)
                || self.fitting(*bulk).pixels_per_cell > 2.0 * self.view.pixels_per_cell
        };
        if let Some(bulk) = bulk.filter(|_| self.fits_itself && self.motion.is_none()).filter(is_off) {
            self.fit(Some(bulk.grown(bulk.width().min(bulk.height()) / 8)));
            self.fits_itself = true;
        }
        let seconds = if self.cuts { f64::INFINITY } else { seconds };
        if let Some(Motion::Glide(glide)) = &mut self.motion
            && glide.advance(seconds, &mut self.view)
        {
            (self.motion, self.unrounded_scale) = (None, self.view.pixels_per_cell);
        }
        self.ease(1.0 - (-EASING * seconds).exp());
        if let Some(course) = self.follows {
            let generations = generation.wrapping_sub(course.generation) as i128 as f64;
            self.view.centre = course.start.moved(course.velocity.map(|speed| speed * generations));
        }
    }

    /// Covers `share` of what is left of the motion.
    fn ease(&mut self, share: f64) {
        let Some(motion @ (Motion::Zoom(_, scale) | Motion::Flight(_, scale))) = self.motion else { return };
        let (ratio, view) = (scale / self.view.pixels_per_cell, &mut self.view);
        let mut has_arrived = (ratio - 1.0).abs() < 0.01;
        let next_scale = if has_arrived { scale } else { view.pixels_per_cell * ratio.powf(share) };
        match motion {
            Motion::Zoom(about, _) => view.zoom_about(about, next_scale),
            Motion::Glide(_) => {}
            Motion::Flight(target, _) => {
                // The distance shrinks on the screen, so the target never drifts away while zooming in.
                let most = 8.0 * view.size[0];
                let left = target
                    .offset_to(view.centre)
                    .map(|cells| (cells * view.pixels_per_cell * (1.0 - share)).clamp(-most, most));
                has_arrived &= left.iter().all(|pixels| pixels.abs() < 1.0);
                (view.centre, view.pixels_per_cell) = (
                    if has_arrived { target } else { target.moved(left.map(|pixels| pixels / next_scale)) },
                    next_scale,
                );
            }
        }
        self.motion.take_if(|_| has_arrived);
    }
}
