//! The order of a frame.

use std::time::Duration;

use bevy::prelude::*;

/// The sets to order your own systems against. All but `Step` are in `Update`, in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LifeSystems {
    /// In `FixedUpdate`: the clock hands out generations, and the board steps.
    Step,
    /// The board's news comes in.
    Receive,
    /// Empty. Commands that are written here take effect in the same frame.
    Input,
    /// The editor and then the clock carry out their commands.
    Act,
    /// The camera moves.
    Aim,
    /// The view asks for the picture that it needs, and shows the latest. Then the overlay is made.
    Show,
}

/// Where each plugin goes within a set that several share.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Tick,
    Work,
    Editor,
    Clock,
    Measure,
    Request,
    Draw,
    Overlay,
    DrawOverlay,
}

/// Another frame is needed within this time. Only a game that draws on demand has to read this.
#[derive(Message, Clone, Copy, Debug)]
pub struct FrameWanted(pub Duration);

impl FrameWanted {
    /// At once.
    pub const NOW: Self = Self(Duration::ZERO);
}

pub(super) fn plugin(app: &mut App) {
    use LifeSystems::*;
    app.add_message::<FrameWanted>().allow_ambiguous_resource::<Messages<FrameWanted>>();
    app.configure_sets(FixedUpdate, (Slot::Tick, Slot::Work).chain().in_set(Step))
        .configure_sets(Update, (Receive, Input, Act, Aim, Show).chain())
        .configure_sets(Update, (Slot::Editor, Slot::Clock, Slot::Measure).chain().in_set(Act))
        .configure_sets(Update, (Slot::Request, Slot::Draw, Slot::Overlay, Slot::DrawOverlay).chain().in_set(Show));
}
