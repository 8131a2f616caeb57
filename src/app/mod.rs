//! The window: a Bevy app around a [session](crate::session).

mod actions;
mod autosave;
mod board_view;
mod camera;
mod commands;
mod editor;
mod files;
mod game;
mod keys;
mod launch;
mod pointer;
mod restart;
mod selection;
mod settings;
mod simulation;
mod stats;
mod thumbnail;
mod ui;
mod window;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use self::launch::Play;

/// The order of a frame. `FixedUpdate`, before these, works out the generations that are owed, and
/// the panels are drawn after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Pictures, status and finished jobs come in from the other threads.
    Receive,
    /// Keys become actions, and the pointer moves the camera or edits.
    Input,
    /// Actions from keys and panels are carried out.
    Act,
    /// Timers run out: auto-restart, autosave, saving the settings.
    Upkeep,
    /// The camera moves, and asks for the picture that it needs.
    Aim,
    /// The quad and the window are brought up to date.
    Show,
}

/// Everything that needs no window or GPU.
fn game_plugin(app: &mut App) {
    use Frame::*;
    app.configure_sets(Update, (Receive, Input, Act, Upkeep, Aim, Show).chain())
        .add_plugins((game::plugin, simulation::plugin, commands::plugin, camera::plugin, stats::plugin))
        .add_systems(Update, (keys::read, pointer::read, files::read_drops).chain().in_set(Input))
        .add_systems(Update, (restart::count_down, autosave::keep_up, settings::keep_up).chain().in_set(Upkeep));
}
