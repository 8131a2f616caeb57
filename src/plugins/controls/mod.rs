//! Ready-made controls for a mouse, a touchpad and fingers.

mod pointer;
mod screen;
mod touch;

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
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
/// | a double click or tap, where cells are too small to draw on | flies closer |
///
/// It reads no other keys. To pause, undo or change the tool, send a [`ClockCommand`](super::ClockCommand) or an
/// [`EditorCommand`](super::EditorCommand) from your own.
///
/// It looks through the active `Camera2d` that draws the view's layer on a window. Of several, it prefers one that
/// fills the window, and then the lowest `order`. A game with another layout leaves this plugin out, and uses
/// [`PointerControls`] with a [`Screen`] of its own.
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
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    cameras: Query<(&Camera, &GlobalTransform, &RenderTarget, Option<&RenderLayers>), With<Camera2d>>,
    view: Option<Single<(&BoardView, &GlobalTransform, &InheritedVisibility, Option<&RenderLayers>)>>,
) {
    let screen = || {
        let (view, place, visibility, own_layers) = **view.as_ref()?;
        let shows_view =
            |layers: Option<&RenderLayers>| layers.unwrap_or_default().intersects(own_layers.unwrap_or_default());
        let (camera, camera_place, ..) = cameras
            .iter()
            .filter(|&(camera, _, target, layers)| {
                camera.is_active && matches!(target, RenderTarget::Window(_)) && shows_view(layers)
            })
            .min_by_key(|(camera, ..)| (camera.viewport.is_some(), camera.order))?;
        let (scale_factor, is_blocked) = (window.as_ref()?.scale_factor(), settings.is_blocked || !visibility.get());
        Some(WorldScreen { camera: (camera, camera_place), view: (view, place), scale_factor, is_blocked })
    };
    match screen() {
        Some(screen) => _ = controls.read(&screen),
        None => controls.let_go(),
    }
}
