//! The order of a frame, and the states of the program.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use crate::plugins::LifeSystems;

/// A place in `Update` for each of our plugins, between the sets of the public ones.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Frame {
    /// Closing, hiding and signals.
    Window,
    Drops,
    Keys,
    Pointer,
    /// The next action that was asked for is let through.
    Queue,
    /// Actions become commands for the clock, the camera and the editor.
    Controls,
    Cursor,
    Ripples,
    Clipboard,
    Panels,
    Settings,
    /// The board's quad takes the room that the panels have left.
    View,
    /// The first board goes where the options say.
    Place,
    Restart,
    /// The clock is set for a new board, which `Start` then puts in place after this frame's edits.
    Prepare,
    Start,
    Export,
    Files,
    Autosave,
    Census,
    Inspector,
    Landmarks,
    Tracing,
    Fires,
    Bookmarks,
    Share,
    Quit,
    Notices,
    /// What the panels and the window's title will show is brought up to date.
    Present,
}

/// Runs within egui's pass, after `Update`. What panels ask for is carried out in the next frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DrawPanels;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Lifecycle {
    #[default]
    Open,
    /// Waiting for everything to reach the disk.
    Quitting,
    /// Quitting would lose a drawing, and the player has been asked.
    Stuck,
}

pub(super) fn plugin(app: &mut App) {
    use Frame::*;
    let input = (
        Window, Drops, Keys, Pointer, Queue, Controls, Cursor, Ripples, Clipboard, Panels, Settings, View, Place,
        Restart, Prepare,
    );
    let after_edits =
        (Start, Export, Files, Autosave, Census, Inspector, Landmarks, Tracing, Fires, Bookmarks, Share, Quit, Notices);
    app.init_state::<Lifecycle>().configure_sets(
        Update,
        (
            input.chain().in_set(LifeSystems::Input),
            after_edits.chain().after(LifeSystems::Act).before(LifeSystems::Aim),
            Present.after(LifeSystems::Show),
        ),
    );
    // Our systems form one chain, so other threads would only add hand-overs.
    for label in [Update.intern(), DrawPanels.intern()] {
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
}
