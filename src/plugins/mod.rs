//! The board as Bevy plugins, for any game. Needs the `bevy` feature.
//!
//! | plugin | owns | is told through |
//! |---|---|---|
//! | [`BoardPlugin`] | [`LifeBoard`]: the cells and their history | the resource's own methods |
//! | [`ClockPlugin`] | [`LifeClock`] and the state [`Playback`] | [`ClockCommand`] |
//! | [`CameraPlugin`] | [`BoardCamera`]: which cells are in sight | [`CameraCommand`] |
//! | [`EditorPlugin`] | [`Editor`]: tools, selection and stamp | [`EditorCommand`] |
//! | [`ViewPlugin`] | the quad of a [`BoardView`] | that component |
//!
//! [`LifePlugins`] is all five. Each of the others needs the board, and the view also needs the
//! camera. Add them after Bevy's own. They read no input, spawn no camera, and leave the window and
//! the fixed timestep as they are. `examples/embed.rs` is a whole game.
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
pub(crate) mod camera;
mod clock;
pub(crate) mod editor;
pub(crate) mod question;
mod schedule;
mod speed;
mod view;

use bevy::app::{PluginGroup, PluginGroupBuilder};

pub use self::board::{BoardError, BoardPlugin, BoardStarted, LifeBoard};
pub use self::camera::{BoardCamera, CameraCommand, CameraPlugin, Course};
pub(crate) use self::clock::Gait;
pub use self::clock::{ClockCommand, ClockPlugin, LifeClock, Playback};
pub use self::editor::{Editor, EditorCommand, EditorNews, EditorPlugin, Tool};
pub use self::schedule::{FrameWanted, LifeSystems};
pub use self::speed::Speed;
pub use self::view::{BoardView, ViewPlugin};
pub use crate::session::protocol::{Evolution, PasteMode};

/// The board, its clock, its camera, its editor and its view.
pub struct LifePlugins;

impl PluginGroup for LifePlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>().add(BoardPlugin::default());
        group.add(ClockPlugin).add(CameraPlugin).add(EditorPlugin).add(ViewPlugin)
    }
}
