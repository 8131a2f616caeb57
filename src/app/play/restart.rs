//! Auto-restart. The old board stays in the history, so undo brings a drawing back.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::documents::settings::{Restart, Settings};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::options::Options;
use crate::app::shell::panels::{Dialog, Panels};
use crate::plugins::{Editor, FrameWanted, LifeBoard, LifeClock, Playback};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Countdown>().add_to_phase(Phase::Commands, count_down);
}

/// The real time at which a new soup is due.
#[derive(Resource, Default, Deref)]
pub(crate) struct Countdown(Option<Duration>);

fn count_down(
    mut countdown: ResMut<Countdown>,
    mut board: ResMut<LifeBoard>,
    (settings, options, panels): (Res<Settings>, Res<Options>, Res<Panels>),
    (clock, editor, time): (Res<LifeClock>, Res<Editor>, Res<Time<Real>>),
    mut actions: MessageWriter<Action>,
    mut frames: MessageWriter<FrameWanted>,
    mut is_watching: Local<bool>,
) {
    let when = if options.is_ambient { Restart::WhenSettled } else { settings.restart };
    if *is_watching != (when == Restart::WhenSettled) {
        *is_watching ^= true;
        board.watch_for_settling(*is_watching);
    }
    let is_over = match when {
        Restart::Never => false,
        Restart::WhenDead => board.population() == 0,
        Restart::WhenSettled => board.population() == 0 || board.status().has_settled,
    };
    let is_left_alone = clock.is_running()
        && clock.playback() == Playback::Forwards
        && !editor.is_dragging()
        && !panels.newest_dialog().is_some_and(Dialog::is_modal);
    let delay = Duration::from_secs_f32(settings.restart_seconds);
    countdown.0 = (is_over && is_left_alone && board.is_current()).then(|| countdown.unwrap_or(time.elapsed() + delay));
    if countdown.0.take_if(|due| *due <= time.elapsed()).is_some() {
        actions.write(Action::Random);
    } else if countdown.is_some() {
        frames.write(FrameWanted(Duration::from_millis(250)));
    }
}
