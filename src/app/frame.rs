//! The order of a frame, and the states of the program.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;

use crate::plugins::LifeSystems;

/// The parts of `Update`, in order. The public plugins act between `Commands` and `Features`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    /// Keys, the pointer and the window's own events ask for actions.
    Events,
    /// The next action that was asked for is let through.
    Actions,
    /// Actions become commands for the clock, the camera and the editor, and change settings and panels.
    Commands,
    /// All that works with the board as this frame's edits have left it.
    Features,
    /// What the features have found or made is kept.
    Keeping,
    /// What the features have to say is collected.
    Notices,
    /// What the panels and the window's title will show is brought up to date.
    Present,
}

/// The systems of one call of [`AddToPhase::add_to_phase`]: their phase, and how many calls came before.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Turn(Phase, usize);

#[derive(Resource, Default)]
struct Turns(Vec<Turn>);

pub(super) trait AddToPhase {
    /// They run one after the other, and after all that were added to the phase before.
    fn add_to_phase<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
}

impl AddToPhase for App {
    fn add_to_phase<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        let turns = &mut self.world_mut().get_resource_or_init::<Turns>().into_inner().0;
        let (turn, previous) = (Turn(phase, turns.len()), turns.iter().copied().rfind(|turn| turn.0 == phase));
        turns.push(turn);
        if let Some(previous) = previous {
            self.configure_sets(Update, turn.after(previous));
        }
        self.configure_sets(Update, turn.in_set(phase)).add_systems(Update, systems.chain().in_set(turn))
    }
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
    use Phase::*;
    app.init_state::<Lifecycle>().configure_sets(
        Update,
        (
            (Events, Actions, Commands).chain().in_set(LifeSystems::Input),
            (Features, Keeping, Notices).chain().after(LifeSystems::Act).before(LifeSystems::Aim),
            Present.after(LifeSystems::Show),
        ),
    );
}
