//! Ready-made controls for a mouse, a touchpad and fingers.

mod pointer;
mod screen;
mod touch;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

pub use self::pointer::{PointerControls, ZOOM_PER_NOTCH};
pub use self::screen::Screen;
use super::schedule::LifeSystems;
use super::view::BoardView;

/// Lets the player draw on the board, pan and zoom. Add it after [`LifePlugins`](super::LifePlugins).
///
/// | with | the player |
/// |---|---|
/// | the left button, or one finger | uses the editor's tool; pans instead where cells are too small to draw on |
/// | the right or middle button, or Shift and the left | pans |
/// | the wheel, or two fingers | zooms |
/// | a double click that would pan | flies closer |
///
/// It looks through the first active `Camera2d`, and takes that to fill the primary window. A game with another
/// layout leaves this plugin out, and uses [`PointerControls`] with a [`Screen`] of its own.
pub struct ControlsPlugin;

impl Plugin for ControlsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<BoardControls>()
            .register_type::<BoardControls>()
            .add_message::<WindowEvent>()
            .add_systems(Update, read.in_set(LifeSystems::Input));
    }
}

/// The settings of [`ControlsPlugin`].
#[derive(Resource, Debug, Default, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct BoardControls {
    /// Set this while the pointer is on the game's own buttons. A drag that has begun goes on.
    pub is_blocked: bool,
}

struct WorldScreen<'a> {
    camera: (&'a Camera, &'a GlobalTransform),
    view: (&'a BoardView, &'a GlobalTransform),
    scale_factor: f32,
    is_blocked: bool,
}

impl WorldScreen<'_> {
    fn in_world(&self, position: Vec2) -> Option<Vec2> {
        self.camera.0.viewport_to_world_2d(self.camera.1, position).ok()
    }
}

impl Screen for WorldScreen<'_> {
    fn point_at(&self, position: Vec2) -> Vec2 {
        self.view.0.unbounded_point(self.view.1, self.in_world(position).unwrap_or_default())
    }

    fn is_over_board(&self, position: Vec2) -> bool {
        let point = self.in_world(position).and_then(|world| self.view.0.point_from_world(self.view.1, world));
        point.is_some() && !self.is_blocked
    }

    fn scale_factor(&self) -> f32 {
        self.scale_factor
    }
}

fn read(
    mut controls: PointerControls,
    settings: Res<BoardControls>,
    window: Single<&Window, With<PrimaryWindow>>,
    cameras: Query<(&Camera, &GlobalTransform), With<Camera2d>>,
    view: Single<(&BoardView, &GlobalTransform, &InheritedVisibility)>,
) {
    let (view, place, visibility) = *view;
    if let Some(camera) = cameras.iter().filter(|(camera, _)| camera.is_active).min_by_key(|(camera, _)| camera.order) {
        let is_blocked = settings.is_blocked || !visibility.get();
        controls.read(&WorldScreen { camera, view: (view, place), scale_factor: window.scale_factor(), is_blocked });
    }
}
