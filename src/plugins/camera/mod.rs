//! The camera: smooth zoom, flights, fitting and following. It is no Bevy camera, only a choice of cells.

mod glide;
mod state;

use std::collections::BTreeMap;

use bevy::prelude::*;

use self::state::Viewpoint;
pub use self::state::{BoardCamera, Course};
use super::board::{BoardStarted, LifeBoard};
use super::question::OpenQuestion;
use super::schedule::{FrameWanted, LifeSystems};
use crate::engine::{Point, Rect};
use crate::history::TabId;
use crate::picture::view::Position;
use crate::session::questions::Extent;

/// Adds [`BoardCamera`], which frames each new board and obeys [`CameraCommand`].
pub struct CameraPlugin;

impl Plugin for CameraPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<BoardCamera>()
            .register_type::<BoardCamera>()
            .add_message::<CameraCommand>()
            .add_systems(Update, (obey, travel).chain().in_set(LifeSystems::Aim));
    }
}

/// Moves the [`BoardCamera`]. Positions and distances are in its points.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CameraCommand {
    /// Moves by this much at once.
    Pan(Vec2),
    /// Keeps moving by this much a second.
    Drift(Vec2),
    /// Comes closer by a factor, about a point or else the middle.
    Zoom(f64, Option<Vec2>),
    /// Shows the pattern, without its escaped gliders.
    Fit,
    /// Shows every live cell, or all of a finite board.
    FitEverything,
    /// Fits again whenever the pattern has changed its size, until the camera is moved.
    KeepFitting(bool),
    /// Shows these cells at once, and keeps them in view through resizes until the camera is moved.
    Show(Rect),
    /// Flies to a cell, and keeps the zoom.
    CentreOn(Point),
    /// Flies to a cell, and comes close enough to see it.
    Visit(Point),
    /// Flies to show these cells, and rises on the way if that is long.
    FlyTo(Rect),
    /// The same at leisure.
    Roam(Rect),
    /// Keeps a moving thing in the middle, or stops doing so.
    Follow(Option<Course>),
    /// Arrives at once from now on instead of flying or zooming, for those whom motion troubles. Or stops doing so.
    Cut(bool),
    /// Takes a size in physical pixels, and how many of them make a point. The view sends this.
    Resize(UVec2, f32),
}

fn obey(
    mut camera: ResMut<BoardCamera>,
    mut board: ResMut<LifeBoard>,
    mut commands: MessageReader<CameraCommand>,
    mut starts: MessageReader<BoardStarted>,
    mut fitting: Local<OpenQuestion<Extent>>,
    mut of_other_tabs: Local<BTreeMap<TabId, Viewpoint>>,
) {
    camera.view.tiling = board.status().rule.tiling_on(board.status().board);
    for start in starts.read() {
        if let Some(change) = start.tab_change {
            of_other_tabs.insert(change.from, camera.viewpoint());
            camera.return_to(of_other_tabs.remove(&change.to));
            *fitting = default();
        }
        camera.on_new_board(start.opening);
        if let Some(view) = start.view {
            camera.show(view);
        }
    }
    let (finite, overview) = (board.status().board.finite_rect(), &board.overview().value);
    let (bulk, bounds) = (overview.bulk, overview.bounds);
    if let Some((Ok(extent), ())) = fitting.take_answer() {
        camera.fit(extent.or(finite));
    }
    for &command in commands.read() {
        match command {
            CameraCommand::Pan(points) => camera.pan(points),
            CameraCommand::Drift(velocity) => camera.drift = velocity,
            CameraCommand::Zoom(factor, about) if factor.is_normal() => {
                camera.zoom(factor.abs(), about, finite.or(bounds))
            }
            CameraCommand::Zoom(..) => {}
            CameraCommand::FitEverything if finite.is_some() => camera.fit(finite),
            CameraCommand::Fit | CameraCommand::FitEverything => {
                // The overview is at hand even during a long step, but may predate the last edit.
                let everything = command == CameraCommand::FitEverything;
                camera.fit(if everything { bounds } else { bulk }.or(finite));
                fitting.ask(&mut board, Extent { everything }, ());
            }
            CameraCommand::FlyTo(rect) | CameraCommand::Roam(rect) if rect.is_empty() || !Rect::WORLD.covers(rect) => {}
            CameraCommand::FlyTo(rect) => camera.glide(rect, 1.0),
            CameraCommand::Roam(rect) => camera.glide(rect, 0.25),
            CameraCommand::Show(rect) => camera.show(rect),
            CameraCommand::KeepFitting(fits) => camera.keep_fitting(fits),
            CameraCommand::CentreOn(cell) | CameraCommand::Visit(cell) if !Rect::WORLD.contains(cell) => {}
            CameraCommand::CentreOn(cell) => {
                let scale = camera.view.pixels_per_cell;
                camera.fly_to(Position::middle_of(Rect::at(cell, 1, 1)), scale);
            }
            CameraCommand::Visit(cell) => camera.visit(cell),
            CameraCommand::Cut(cuts) => camera.cuts = cuts,
            CameraCommand::Follow(course) => camera.follow(course),
            CameraCommand::Resize(pixels, per_point) => {
                (camera.view.size, camera.pixels_per_point) =
                    (pixels.max(UVec2::ONE).as_dvec2().into(), per_point.into());
            }
        }
    }
}

fn travel(
    mut camera: ResMut<BoardCamera>,
    board: Res<LifeBoard>,
    time: Res<Time<Real>>,
    mut frames: MessageWriter<FrameWanted>,
    mut was_moving: Local<bool>,
) {
    // The time since an idle frame says nothing about this motion.
    let seconds = if *was_moving { time.delta_secs_f64().min(0.1) } else { 1.0 / 60.0 };
    camera.advance(seconds, board.generation(), board.overview().value.bulk);
    *was_moving = camera.is_moving();
    if *was_moving {
        frames.write(FrameWanted::NOW);
    }
}
