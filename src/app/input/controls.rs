//! Turns actions into commands for the public plugins. Other actions are read by those whom they concern.

use bevy::prelude::*;

use super::actions::{Action, TOOLS};

use crate::app::documents::settings::Settings;
use crate::app::explore::explosive::{Explosive, ExplosiveAnswer};
use crate::app::explore::landmarks::{Explorer, LandmarkCommand};
use crate::app::explore::outcomes::{OutcomeCommand, Outcomes};
use crate::app::explore::replay::{ReplayCommand, Replayer};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::learn::opening::{Opening, OpeningCommand};
use crate::app::shell::panels::{DialogCommand, Panels};
use crate::engine::Pattern;
use crate::plugins::{
    BoardCamera, CameraCommand, ClockCommand, Editor, EditorCommand, Evolution, Gait, LifeBoard, LifeClock, Playback,
    Speed, ZOOM_PER_NOTCH,
};

const SKIP: u128 = 1000;

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Commands, (work_clock, work_camera, work_editor, back_out));
}

fn work_clock(
    mut actions: MessageReader<Action>,
    (clock, board): (Res<LifeClock>, Res<LifeBoard>),
    mut commands: MessageWriter<ClockCommand>,
) {
    let mut speed = clock.speed();
    let mut change_speed = |stops: isize| {
        speed = *Speed::stops().get(speed.stop_index().saturating_add_signed(stops))?;
        Some(ClockCommand::SetSpeed(speed))
    };
    commands.write_batch(actions.read().filter_map(|action| match action {
        Action::PlayPause => Some(ClockCommand::Toggle(Playback::Forwards)),
        Action::PlayBackwards => Some(ClockCommand::Toggle(Playback::Backwards)),
        Action::Step => Some(ClockCommand::Step),
        Action::StepBack => Some(ClockCommand::StepBack),
        Action::FastForward if clock.gait() == Gait::Fast => Some(ClockCommand::Set(Playback::Forwards)),
        Action::FastForward => Some(ClockCommand::FastForward),
        Action::Skip => Some(ClockCommand::Skip(SKIP)),
        Action::RunUntilSettled if clock.gait() == Gait::UntilSettled => Some(ClockCommand::Set(Playback::Paused)),
        Action::RunUntilSettled => Some(ClockCommand::RunUntilSettled),
        Action::LastEdit => board.status().timeline.edits.last().copied().map(ClockCommand::GoTo),
        Action::Reset => Some(ClockCommand::GoTo(0)),
        Action::Undo => Some(ClockCommand::Undo),
        Action::Redo => Some(ClockCommand::Redo),
        Action::Faster => change_speed(1),
        Action::Slower => change_speed(-1),
        _ => None,
    }));
}

fn work_camera(
    mut actions: MessageReader<Action>,
    camera: Res<BoardCamera>,
    mut commands: MessageWriter<CameraCommand>,
) {
    commands.write_batch(actions.read().filter_map(|action| match action {
        Action::Fit => Some(CameraCommand::Fit),
        Action::FitAll => Some(CameraCommand::FitEverything),
        Action::AutoFit => Some(CameraCommand::KeepFitting(!camera.is_fitting())),
        Action::ZoomIn => Some(CameraCommand::Zoom(ZOOM_PER_NOTCH.powi(2), None)),
        Action::ZoomOut => Some(CameraCommand::Zoom(ZOOM_PER_NOTCH.powi(-2), None)),
        _ => None,
    }));
}

fn work_editor(
    mut actions: MessageReader<Action>,
    settings: Res<Settings>,
    mut commands: MessageWriter<EditorCommand>,
) {
    commands.write_batch(actions.read().filter_map(|action| match action {
        Action::Cut => Some(EditorCommand::Cut),
        Action::Copy => Some(EditorCommand::Copy),
        Action::SelectAll => Some(EditorCommand::SelectAll),
        Action::ClearInside => Some(EditorCommand::ClearInside),
        Action::ClearOutside => Some(EditorCommand::ClearOutside),
        Action::RandomFill => Some(EditorCommand::Fill(f64::from(settings.fill_percent) / 100.0)),
        Action::RotateClockwise => Some(EditorCommand::RotateClockwise),
        Action::RotateAnticlockwise => Some(EditorCommand::RotateAnticlockwise),
        Action::NextPhase => Some(EditorCommand::Evolve(Evolution::NextPhase)),
        Action::PreviousPhase => Some(EditorCommand::Evolve(Evolution::PreviousPhase)),
        Action::AdvanceInside => Some(EditorCommand::Evolve(Evolution::Inside)),
        Action::AdvanceOutside => Some(EditorCommand::Evolve(Evolution::Outside)),
        Action::Glider => Pattern::preset("glider").ok().map(|glider| EditorCommand::PickUp(glider.into())),
        Action::FlipX => Some(EditorCommand::FlipX),
        Action::FlipY => Some(EditorCommand::FlipY),
        _ => TOOLS.iter().find(|(_, own)| own == action).map(|&(tool, _)| EditorCommand::SetTool(tool)),
    }));
}

/// Escape backs out of one thing: the most recent kind first.
fn back_out(
    mut actions: MessageReader<Action>,
    (editor, panels, board): (Res<Editor>, Res<Panels>, Res<LifeBoard>),
    mut edits: MessageWriter<EditorCommand>,
    mut dialogs: MessageWriter<DialogCommand>,
    mut clock: MessageWriter<ClockCommand>,
    (explorer, mut landmarks): (Res<Explorer>, MessageWriter<LandmarkCommand>),
    (replayer, mut replays): (Res<Replayer>, MessageWriter<ReplayCommand>),
    (explosive, mut answers): (Res<Explosive>, MessageWriter<ExplosiveAnswer>),
    (outcomes, mut dismissals): (Res<Outcomes>, MessageWriter<OutcomeCommand>),
    (opening, mut skips): (Res<Opening>, MessageWriter<OpeningCommand>),
) {
    for _ in actions.read().filter(|action| **action == Action::Cancel) {
        let is_holding = editor.is_dragging() || editor.has_stamp() || editor.is_waiting();
        match panels.newest_dialog() {
            Some(dialog) if !is_holding || dialog.is_modal() => _ = dialogs.write(DialogCommand::Close(dialog)),
            _ if is_holding || editor.selection().is_some() => _ = edits.write(EditorCommand::Cancel),
            _ if opening.stage().is_some() => _ = skips.write(OpeningCommand::Skip),
            _ if replayer.showing().is_some() => _ = replays.write(ReplayCommand::Return),
            _ if explorer.card().is_some() => _ = landmarks.write(LandmarkCommand::Close),
            _ if explosive.offered().is_some() => _ = answers.write(ExplosiveAnswer::Dismiss),
            _ if outcomes.latest(board.status()).is_some_and(|latest| !latest.is_dismissed) => {
                dismissals.write(OutcomeCommand::Dismiss);
            }
            _ if editor.cursor().is_some() => _ = edits.write(EditorCommand::Cancel),
            _ if board.is_on_long_journey() => _ = clock.write(ClockCommand::Halt),
            _ => {}
        }
    }
}
