//! Finds out what is under the pointer, for the Inspect tool and for following a spaceship.

use std::time::Duration;

use bevy::prelude::*;

use super::landmarks::{Explorer, LandmarkCommand};
use crate::analysis::counting::sighting::Seen;
use crate::analysis::objects::specimen::Specimen;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::{Action, TOOLS};
use crate::app::shell::notices::Notice;
use crate::engine::{Point, Rect};
use crate::history::Revision;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{
    BoardCamera, BoardStarted, CameraCommand, Course, Editor, EditorCommand, LifeBoard, LifeClock, Tool,
};
use crate::session::questions::{Inspect, Inspection};

const INSPECT_EVERY: Duration = Duration::from_millis(300);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inspector>().add_to_phase(Phase::Features, (follow, look, open_card));
}

#[derive(Resource, Default)]
pub(crate) struct Inspector {
    found: Option<Inspection>,
    /// With whether it is for following.
    question: OpenQuestion<Inspect, bool>,
    /// What was last asked about, and when.
    last: Option<(Point, Revision, u128, Duration)>,
}

impl Inspector {
    pub fn found(&self) -> Option<&Inspection> {
        self.found.as_ref()
    }

    fn specimen(&self) -> Option<&Specimen> {
        if let Inspection::Seen(seen) = self.found()? { seen.specimen() } else { None }
    }
}

fn course_of(ship: &Specimen) -> Option<Course> {
    Some(Course::new(ship.bounds, ship.generation, ship.velocity()?))
}

/// Follows the spaceship under the pointer, or else the one that was last inspected, or that of the open card.
fn follow(
    mut inspector: ResMut<Inspector>,
    mut board: ResMut<LifeBoard>,
    (editor, camera, explorer): (Res<Editor>, Res<BoardCamera>, Res<Explorer>),
    mut actions: MessageReader<Action>,
    mut moves: MessageWriter<CameraCommand>,
    mut notices: MessageWriter<Notice>,
) {
    let mut sets_course = false;
    if let Some((Ok(found), follows)) = inspector.question.take_answer() {
        (inspector.found, sets_course) = (found, follows);
    }
    for _ in actions.read().filter(|action| **action == Action::Follow) {
        match editor.aim() {
            _ if camera.is_following() => _ = moves.write(CameraCommand::Follow(None)),
            Some(cell) => inspector.question.ask(&mut board, Inspect { cell }, true),
            None => sets_course = true,
        }
    }
    let on_card = || explorer.card().and_then(|card| course_of(&card.specimen));
    match inspector.specimen().and_then(course_of).or_else(on_card) {
        _ if !sets_course => {}
        Some(course) => _ = moves.write(CameraCommand::Follow(Some(course))),
        None => {
            _ = notices.write(Notice::tell(format!(
                "Point at a spaceship, then press {} to follow it.",
                Action::Follow.keys()
            )))
        }
    }
}

fn look(
    mut inspector: ResMut<Inspector>,
    mut board: ResMut<LifeBoard>,
    (editor, clock, time): (Res<Editor>, Res<LifeClock>, Res<Time<Real>>),
    (mut actions, mut starts): (MessageReader<Action>, MessageReader<BoardStarted>),
) {
    let tools_taken = actions.read().filter(|action| TOOLS.iter().any(|(_, own)| own == *action)).count();
    if tools_taken + starts.read().count() > 0 {
        (inspector.found, inspector.last) = (None, None);
    }
    let Some(cell) = editor.aim().filter(|_| editor.tool() == Tool::Inspect && !inspector.question.is_open()) else {
        return;
    };
    let (revision, generation, now) = (board.status().revision, board.generation(), time.elapsed());
    let is_news = |(last_cell, last_revision, last_generation, when): (Point, Revision, u128, Duration)| {
        (last_cell, last_revision) != (cell, revision)
            || (last_generation != generation && (now - when > INSPECT_EVERY || !clock.is_running()))
    };
    if inspector.last.is_none_or(is_news) {
        inspector.question.ask(&mut board, Inspect { cell }, false);
        inspector.last = Some((cell, revision, generation, now));
    }
}

/// It asks about the very cell, since a finger has not hovered there first.
fn open_card(
    (mut board, editor): (ResMut<LifeBoard>, Res<Editor>),
    mut edits: MessageReader<EditorCommand>,
    mut landmarks: MessageWriter<LandmarkCommand>,
    mut question: Local<OpenQuestion<Inspect>>,
) {
    if let Some((Ok(Some(Inspection::Seen(Seen::Object(specimen)))), ())) = question.take_answer() {
        landmarks.write(LandmarkCommand::Open(specimen));
    }
    for edit in edits.read() {
        if let EditorCommand::Press(cell) = *edit
            && editor.tool() == Tool::Inspect
            && !editor.has_stamp()
            && Rect::WORLD.contains(cell)
        {
            question.ask(&mut board, Inspect { cell }, ());
        }
    }
}
