//! The arrow keys, and the cursor that lets them do the pointer's work.

use bevy::prelude::*;

use super::actions::Action;
use crate::app::frame::{AddToPhase, Phase};
use crate::engine::Point;
use crate::plugins::{BoardCamera, CameraCommand, Editor, EditorCommand};

/// A tap on an arrow key that is over within a frame still moves this far.
const TAP_POINTS: f32 = 24.0;
const HELD_POINTS_PER_SECOND: f32 = 900.0;
/// In cells, with Ctrl.
const LONG_NUDGE: i32 = 10;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Arrow>().add_to_phase(Phase::Commands, (toggle, steer, keep_in_sight));
}

#[derive(Message, Clone, Copy)]
pub(crate) enum Arrow {
    Pressed {
        way: IVec2,
        is_repeat: bool,
        shift: bool,
        ctrl: bool,
    },
    /// The sum of the arrows that are down has changed.
    Held(IVec2),
}

/// The first press only brings the cursor up, unless there is a stamp to place.
fn toggle(
    mut actions: MessageReader<Action>,
    editor: Res<Editor>,
    camera: Res<BoardCamera>,
    mut edits: MessageWriter<EditorCommand>,
) {
    for _ in actions.read().filter(|action| **action == Action::Toggle) {
        match editor.cursor().or(editor.pointer().filter(|_| editor.has_stamp())) {
            Some(cell) => _ = edits.write_batch([EditorCommand::Press(cell), EditorCommand::Release]),
            None => _ = edits.write(EditorCommand::SetCursor(Some(editor.pointer().unwrap_or(camera.centre())))),
        }
    }
}

fn steer(
    mut arrows: MessageReader<Arrow>,
    (editor, camera): (Res<Editor>, Res<BoardCamera>),
    (mut edits, mut moves): (MessageWriter<EditorCommand>, MessageWriter<CameraCommand>),
) {
    let nudges = editor.has_stamp() || editor.selection().is_some() || editor.cursor().is_some();
    // A stamp that was picked up by keys alone has to be somewhere.
    if editor.has_stamp() && editor.aim().is_none() && !arrows.is_empty() {
        edits.write(EditorCommand::SetCursor(Some(camera.centre())));
    }
    for &arrow in arrows.read() {
        match arrow {
            Arrow::Pressed { way, shift, ctrl, .. } if nudges => {
                let by = (way * if ctrl { LONG_NUDGE } else { 1 }).as_i64vec2();
                let (by, extends) = (Point::new(by.x, by.y), shift && editor.cursor().is_some() && !editor.has_stamp());
                edits.write(if extends { EditorCommand::Extend(by) } else { EditorCommand::Nudge(by) });
            }
            Arrow::Pressed { way, is_repeat: false, .. } => {
                _ = moves.write(CameraCommand::Pan(way.as_vec2() * TAP_POINTS))
            }
            Arrow::Pressed { .. } => {}
            Arrow::Held(_) if nudges => _ = moves.write(CameraCommand::Drift(Vec2::ZERO)),
            Arrow::Held(way) => _ = moves.write(CameraCommand::Drift(way.as_vec2() * HELD_POINTS_PER_SECOND)),
        }
    }
}

fn keep_in_sight(
    editor: Res<Editor>,
    camera: Res<BoardCamera>,
    mut moves: MessageWriter<CameraCommand>,
    mut last: Local<Option<Point>>,
) {
    let has_moved = std::mem::replace(&mut *last, editor.cursor()) != *last;
    match editor.cursor().filter(|_| has_moved) {
        Some(cell) if editor.is_too_fine(camera.points_per_cell()) => _ = moves.write(CameraCommand::Visit(cell)),
        Some(cell) if !camera.framed().grown(-2).contains(cell) => _ = moves.write(CameraCommand::CentreOn(cell)),
        _ => {}
    }
}
