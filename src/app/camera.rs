//! The camera: smooth zoom, flights, fitting and following.

use std::time::Duration;

use bevy::prelude::{App, IntoScheduleConfigs, Local, Real, Res, Resource, Time, Update};

use super::Frame;
use super::game::Game;
use crate::engine::{Point, Rect};
use crate::picture::view::{FEWEST_PIXELS_PER_CELL, Position, View};
use crate::session::ViewRequest;

pub(super) const MOST_POINTS_PER_CELL: f64 = 64.0;
/// A fitted pattern is not blown up further than this.
const MOST_POINTS_PER_FITTED_CELL: f64 = 32.0;
/// Large enough to see and click a cell.
pub(super) const COMFORTABLE_POINTS_PER_CELL: f64 = 6.0;
/// Each second, what is left of a zoom or flight shrinks by e to this power.
const EASING: f64 = 14.0;
const KEY_PAN_POINTS_PER_SECOND: f64 = 900.0;
/// The share of the view that a picture reaches beyond each of its sides.
const PICTURE_MARGIN: f64 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardCamera>().add_systems(Update, (travel, request_picture).chain().in_set(Frame::Aim));
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    /// Towards a scale, about a pixel.
    Zoom([f64; 2], f64),
    Flight(Position, f64),
}

/// A spaceship's course.
#[derive(Clone, Copy, Debug)]
pub(super) struct Course {
    pub start: Position,
    pub generation: u128,
    pub cells_per_generation: [f64; 2],
}

#[derive(Resource)]
pub(super) struct BoardCamera {
    pub view: View,
    /// Of the board's area in the window, in pixels.
    pub corner: [f64; 2],
    pub pixels_per_point: f64,
    /// The direction of the arrow keys that are held.
    pub drift: [f64; 2],
    pub fits_itself: bool,
    pub follows: Option<Course>,
    /// Whether to say that there is more to zoom out to.
    pub shows_hint: bool,
    /// What was opened. It is framed anew on every resize until the player moves the camera.
    opening: Option<(Option<Rect>, bool)>,
    motion: Option<Motion>,
    /// The scale that the wheel has reached, before rounding to whole pixels.
    unrounded_scale: f64,
}

impl Default for BoardCamera {
    fn default() -> Self {
        Self {
            view: View {
                centre: Position::default(),
                pixels_per_cell: COMFORTABLE_POINTS_PER_CELL,
                size: [1280.0, 720.0],
            },
            corner: [0.0; 2],
            pixels_per_point: 1.0,
            drift: [0.0; 2],
            fits_itself: false,
            follows: None,
            shows_hint: false,
            opening: None,
            motion: None,
            unrounded_scale: COMFORTABLE_POINTS_PER_CELL,
        }
    }
}

impl BoardCamera {
    pub fn pixel_from_point(&self, point: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(point[axis]) * self.pixels_per_point - self.corner[axis])
    }

    pub fn cell_from_point(&self, point: [f32; 2]) -> Point {
        self.view.cell_from_pixel(self.pixel_from_point(point))
    }

    /// Of the cell's corner. Far outside the window it is clamped, to stay a usable `f32`.
    pub fn point_from_cell(&self, cell: Point) -> [f32; 2] {
        let pixel = self.view.pixel_from_cell(cell);
        [0, 1].map(|axis| ((pixel[axis] + self.corner[axis]) / self.pixels_per_point).clamp(-1e6, 1e6) as f32)
    }

    pub fn points_per_cell(&self) -> f64 {
        self.view.pixels_per_cell / self.pixels_per_point
    }

    fn fitting(&self, rect: Rect) -> View {
        View {
            size: self.view.size,
            ..View::fitting(
                rect,
                self.view.size.map(|side| side * 0.92),
                MOST_POINTS_PER_FITTED_CELL * self.pixels_per_point,
            )
        }
    }

    pub fn open_on(&mut self, frame: Option<Rect>, is_soup: bool) {
        (self.opening, self.motion) = (Some((frame, is_soup)), None);
    }

    fn frame_opening(&mut self, frame: Option<Rect>, is_soup: bool) {
        self.view = self.fitting(frame.unwrap_or(Rect::centred(80, 44)));
        self.shows_hint = is_soup && self.points_per_cell() < 2.0;
        if self.shows_hint {
            self.view.pixels_per_cell = (COMFORTABLE_POINTS_PER_CELL * self.pixels_per_point).round();
        }
        self.unrounded_scale = self.view.pixels_per_cell;
    }

    fn take_over(&mut self) {
        (self.opening, self.fits_itself) = (None, false);
    }

    pub fn pan(&mut self, pixels: [f64; 2]) {
        self.take_over();
        self.follows = None;
        self.motion.take_if(|motion| matches!(motion, Motion::Flight(..)));
        self.view.centre = self.view.centre.moved(pixels.map(|by| by / self.view.pixels_per_cell));
    }

    /// Zooms out no further than it takes to see all of `everything` with room to spare.
    pub fn zoom(&mut self, factor: f64, about: Option<[f64; 2]>, everything: Option<Rect>) {
        self.take_over();
        self.shows_hint &= factor > 1.0;
        let whole = everything
            .map_or(1.0, |all| self.fitting(all.union(Rect::at(self.view.centre.cell, 1, 1))).pixels_per_cell / 4.0);
        let furthest = whole.clamp(FEWEST_PIXELS_PER_CELL, 1.0 / 16.0).min(self.unrounded_scale);
        let scale = (self.unrounded_scale * factor).min(MOST_POINTS_PER_CELL * self.pixels_per_point).max(furthest);
        self.unrounded_scale = scale;
        // A whole number of pixels keeps all cells the same size.
        self.motion = Some(Motion::Zoom(
            about.unwrap_or(self.view.size.map(|side| side / 2.0)),
            if scale >= 3.0 { scale.round() } else { scale },
        ));
    }

    pub fn fly_to(&mut self, centre: Position, pixels_per_cell: f64) {
        self.take_over();
        (self.motion, self.unrounded_scale, self.follows, self.shows_hint) =
            (Some(Motion::Flight(centre, pixels_per_cell)), pixels_per_cell, None, false);
    }

    /// Flies to a cell, and comes close enough to see it.
    pub fn visit(&mut self, cell: Point) {
        let close = (2.0 * COMFORTABLE_POINTS_PER_CELL * self.pixels_per_point).round();
        self.fly_to(Position::middle_of(Rect::at(cell, 1, 1)), self.view.pixels_per_cell.max(close));
    }

    pub fn fit(&mut self, rect: Rect) {
        let view = self.fitting(rect);
        self.fly_to(view.centre, view.pixels_per_cell);
    }

    pub fn toggle_fitting(&mut self) {
        (self.opening, self.follows, self.fits_itself) = (None, None, !self.fits_itself);
    }

    /// Covers `share` of what is left of the motion.
    fn ease(&mut self, share: f64) {
        let Some(motion @ (Motion::Zoom(_, scale) | Motion::Flight(_, scale))) = self.motion else { return };
        let (ratio, view) = (scale / self.view.pixels_per_cell, &mut self.view);
        let mut has_arrived = (ratio - 1.0).abs() < 0.01;
        let next_scale = if has_arrived { scale } else { view.pixels_per_cell * ratio.powf(share) };
        match motion {
            Motion::Zoom(about, _) => view.zoom_about(about, next_scale),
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

fn travel(mut game: Game, time: Res<Time<Real>>, mut was_moving: Local<bool>) {
    let (camera, simulation) = (&mut *game.camera, &*game.simulation);
    // The time since an idle frame says nothing about this motion.
    let seconds = if *was_moving { time.delta_secs_f64().min(0.1) } else { 1.0 / 60.0 };
    if let Some((frame, is_soup)) = camera.opening {
        camera.frame_opening(frame, is_soup);
    }
    if camera.drift != [0.0; 2] {
        camera.pan(
            camera.drift.map(|direction| direction * KEY_PAN_POINTS_PER_SECOND * camera.pixels_per_point * seconds),
        );
    }
    if let (true, None, Some(bulk)) = (camera.fits_itself, camera.motion, simulation.overview.bulk) {
        // Some slack, or an oscillator would keep the camera twitching.
        if !camera.view.cells(0.0).covers(bulk)
            || camera.fitting(bulk).pixels_per_cell > 2.0 * camera.view.pixels_per_cell
        {
            camera.fit(bulk.grown(bulk.width().min(bulk.height()) / 8));
            camera.fits_itself = true;
        }
    }
    camera.ease(1.0 - (-EASING * seconds).exp());
    if let Some(course) = camera.follows {
        let generations = simulation.status.generation.wrapping_sub(course.generation) as i128 as f64;
        camera.opening = None;
        camera.view.centre = course.start.moved(course.cells_per_generation.map(|speed| speed * generations));
    }
    *was_moving = camera.motion.is_some() || camera.drift != [0.0; 2];
    if *was_moving {
        game.agenda.frame_within(Duration::ZERO);
    }
}

fn request_picture(game: Game, mut requested: Local<Option<ViewRequest>>) {
    let view = &game.camera.view;
    let wanted = ViewRequest {
        rect: view.cells(PICTURE_MARGIN).grown(8),
        shift: view.shift(),
        mode: game.settings.saved.colours,
    };
    let will_do = |old: ViewRequest| {
        (old.shift, old.mode) == (wanted.shift, wanted.mode)
            && old.rect.covers(view.cells(PICTURE_MARGIN / 3.0))
            && old.rect.area() < wanted.rect.area() * 3 / 2
    };
    if !requested.is_some_and(will_do) {
        game.simulation.session.show(*requested.insert(wanted));
    }
}
