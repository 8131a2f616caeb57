//! A running board to draw on. The wheel or two fingers zoom, and the right button pans.
//! `cargo run --release --example editor`

use bevy::prelude::*;
use lifescope::Soup;
use lifescope::plugins::{BoardView, ClockCommand, ControlsPlugin, LifeBoard, LifePlugins, Playback};

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, LifePlugins, ControlsPlugin)).add_systems(Startup, set_up).run()
}

fn set_up(mut commands: Commands, mut board: ResMut<LifeBoard>, mut clock: MessageWriter<ClockCommand>) {
    commands.spawn(Camera2d);
    commands.spawn(BoardView::new(Vec2::new(1280.0, 720.0)));
    board.start(Soup::new(128, 72, 1).into());
    clock.write(ClockCommand::Set(Playback::Forwards));
}
