//! Draws a frame only when one is needed.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{RequestRedraw, WindowResized, WindowScaleFactorChanged};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use crate::plugins::FrameWanted;

const IDLE: Duration = Duration::from_secs(60);
/// The renderer and egui take this many frames to catch up with a new or resized window.
const CATCH_UP_FRAMES: u32 = 8;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(First, read_time.before(TimeSystems))
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, schedule_next_frame);
}

/// Bevy would take the time from the renderer, a frame late. An idle gap would then arrive after
/// the key that ended it, and be played as generations.
fn read_time(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// `bevy_egui` reports the modifiers in every frame, and egui answers any event with another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.0.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *known, now) != now,
        _ => true,
    });
}

fn schedule_next_frame(
    mut wanted: MessageReader<FrameWanted>,
    (mut resizes, mut rescales): (MessageReader<WindowResized>, MessageReader<WindowScaleFactorChanged>),
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames: Local<u32>,
) {
    *frames = if resizes.read().count() + rescales.read().count() > 0 { 0 } else { frames.saturating_add(1) };
    let wait = wanted.read().map(|wanted| wanted.0).min().unwrap_or(IDLE);
    if wait.is_zero() || *frames < CATCH_UP_FRAMES {
        redraw.write(RequestRedraw);
    }
    // Bevy answers each change of mode with a frame, so one short wait among long ones costs two.
    let mode = UpdateMode::reactive_low_power(wait.max(Duration::from_millis(10)));
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}

#[cfg(test)]
mod tests {
    use bevy::time::{TimePlugin, create_time_channels};

    use super::*;

    #[test]
    fn an_idle_gap_belongs_to_the_frame_that_ends_it() {
        let ((renderer, receiver), mut app) = (create_time_channels(), App::new());
        app.add_plugins(TimePlugin).insert_resource(receiver).add_systems(First, read_time.before(TimeSystems));
        let woken = Instant::now();
        renderer.0.send(woken - Duration::from_secs(10)).unwrap();
        app.update();
        assert!(app.world().resource::<Time<Real>>().last_update() >= Some(woken));
    }
}
