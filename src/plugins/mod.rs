//! The board as Bevy plugins, for any game. Needs the `bevy` feature.
//!
//! | plugin | owns | is told through |
//! |---|---|---|
//! | [`BoardPlugin`] | [`LifeBoard`]: the cells and their history | the resource's own methods |
//! | [`ClockPlugin`] | [`LifeClock`] and the state [`Playback`] | [`ClockCommand`] |
//! | [`CameraPlugin`] | [`BoardCamera`]: which cells are in sight | [`CameraCommand`] |
//! | [`EditorPlugin`] | [`Editor`]: tools, selection and stamp | [`EditorCommand`] |
//! | [`ViewPlugin`] | the quad of a [`BoardView`] | that component |
//! | [`OverlayPlugin`] | [`Overlay`]: strokes, the selection and the stamp, as shapes | |
//! | [`DrawOverlayPlugin`] | the meshes that show those shapes | |
//! | [`ControlsPlugin`] | the mouse and touch controls | [`BoardControls`] |
//!
//! [`LifePlugins`] is all but the controls. Each of the others needs the board, and the view also needs the
//! camera. Add them after Bevy's own. They spawn no camera, and leave the window and the fixed timestep as they
//! are. Only the controls read input.
//!
//! The board tells what has happened in the messages [`BoardStarted`], [`BoardStepped`], [`BoardSettled`],
//! [`BoardNotice`] and [`BoardError`]. `examples/editor.rs` is a board to draw on and zoom, and `examples/embed.rs` is a small game.
//!
//! Some words that these pages use:
//!
//! - A [`Point`](crate::Point) is a cell. A *point of the view* is a `Vec2`, in the units of the [`BoardView`].
//! - The board's *news* is what it has reported up to the last [`LifeSystems::Receive`].
//! - A *journey* is the way to a generation that was asked for. It may take many frames.
//! - A *leap* is one step of many generations, at a [`Speed::Leap`].
//! - *Markings* are the extra states of a History or Super rule, which do not change how its live cells run.
//!
//! ```
//! use bevy::prelude::*;
//! use lifescope::Point;
//! use lifescope::plugins::{LifeBoard, LifePlugins};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, LifePlugins));
//! let mut board = app.world_mut().resource_mut::<LifeBoard>();
//! board.set(Point::new(3, 4), true);
//! assert!(board.get(Point::new(3, 4)));
//! ```

pub(crate) mod board;
mod camera;
mod clock;
mod controls;
mod editor;
mod overlay;
pub(crate) mod question;
mod schedule;
mod speed;
mod view;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use self::board::{
    BoardError, BoardNotice, BoardPlugin, BoardSettled, BoardStarted, BoardStepped, Framing, LifeBoard, Pending,
};
#[cfg(feature = "gui")]
pub(crate) use self::board::{EditFollowed, SoupSurveyed};
pub use self::camera::{BoardCamera, CameraCommand, CameraPlugin, Course};
pub use self::clock::{ClockCommand, ClockPlugin, Gait, LifeClock, Playback};
pub use self::controls::{BoardControls, ControlsPlugin, PointerControls, Screen, ZOOM_PER_NOTCH};
pub use self::editor::{Editor, EditorCommand, EditorNews, EditorPlugin, Tool};
pub use self::overlay::{DrawOverlayPlugin, Overlay, OverlayPlugin, Paint, Shape};
pub use self::schedule::{FrameWanted, LifeSystems};
pub use self::speed::Speed;
pub use self::view::{BoardView, ViewPlugin};
pub use crate::history::{BoardId, Place, Timeline};
pub use crate::picture::thumbnail::Thumbnail;
pub use crate::session::protocol::{BoardStatus, Evolution, PasteMode, Ripples};

/// The board, its clock, its camera, its editor, its view, and the overlay on that.
pub struct LifePlugins;

impl PluginGroup for LifePlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>().add(BoardPlugin::default());
        group
            .add(ClockPlugin)
            .add(CameraPlugin)
            .add(EditorPlugin)
            .add(ViewPlugin)
            .add(OverlayPlugin)
            .add(DrawOverlayPlugin)
    }
}
