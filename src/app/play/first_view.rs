//! Takes the first board to the generation and the view that the options name.

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::app::options::Options;
use crate::plugins::{BoardStarted, CameraCommand, ClockCommand, Playback};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Commands, arrive);
}

fn arrive(
    options: Res<Options>,
    mut starts: MessageReader<BoardStarted>,
    mut clock: MessageWriter<ClockCommand>,
    mut camera: MessageWriter<CameraCommand>,
    mut has_arrived: Local<bool>,
) {
    if starts.read().count() == 0 || std::mem::replace(&mut *has_arrived, true) {
        return;
    }
    if let Some(view) = options.view {
        camera.write(CameraCommand::Show(view));
    }
    // The board has opened paused, so that the generations count from its start.
    if options.generations > 0 {
        clock.write(ClockCommand::Skip(options.generations));
        if !options.is_paused {
            clock.write(ClockCommand::Set(Playback::Forwards));
        }
    }
}
