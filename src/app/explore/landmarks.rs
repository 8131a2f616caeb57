//! Takes the camera to landmarks, and keeps the card that is open.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui;

use super::replay::Replayer;
use crate::analysis::objects::specimen::Specimen;
use crate::app::documents::settings::Settings;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Layout;
use crate::engine::Rect;
use crate::history::{BoardId, Revision};
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, BoardStarted, CameraCommand, Course, FrameWanted, LifeBoard, LifeClock};
use crate::session::questions::IsThere;

/// The cells that are shown around a landmark.
pub(crate) const SURROUNDINGS: i64 = 22;

/// How often a running board is asked whether the card's object is still there.
const CHECK_EVERY: Duration = Duration::from_millis(500);

/// Until the board has its size beside a new card.
const FRAMES_TO_LAY_OUT: u32 = 3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Explorer>()
        .add_message::<LandmarkCommand>()
        .add_to_phase(Phase::Features, (switch, pick_next, close_if_gone, make_way, obey, uncover));
}

#[derive(Message, Clone)]
pub(crate) enum LandmarkCommand {
    /// Opens its card.
    Open(Specimen),
    /// Flies there too.
    Visit(Specimen),
    Close,
    /// Puts on its card when it formed.
    Date(Specimen, u128),
}

pub(crate) struct Card {
    pub specimen: Specimen,
    /// One for each phase. Empty until they have been made.
    pub pictures: Vec<Arc<Thumbnail>>,
    pub formed: Option<u128>,
}

#[derive(Resource, Default)]
pub(crate) struct Explorer {
    card: Option<Card>,
    /// Those that the key has led to since it last ran out.
    visited: Vec<Specimen>,
}

impl Explorer {
    pub fn card(&self) -> Option<&Card> {
        self.card.as_ref()
    }

    /// The card's object with where it is now, unless the player has looked away.
    pub fn card_in_sight(&self, board: &LifeBoard, camera: &BoardCamera) -> Option<(&Specimen, Rect)> {
        let specimen = &self.card()?.specimen;
        let cells = specimen.bounds_at(board.generation(), board.status().board);
        cells.overlaps(camera.cells_in_sight()).then_some((specimen, cells))
    }
}

fn switch(settings: Res<Settings>, mut board: ResMut<LifeBoard>, mut is_on: Local<bool>) {
    if std::mem::replace(&mut *is_on, settings.shows_landmarks) != *is_on {
        board.find_landmarks(*is_on);
    }
}

/// The rarest that has not had its turn.
fn pick_next(
    mut explorer: ResMut<Explorer>,
    mut actions: MessageReader<Action>,
    (board, settings): (Res<LifeBoard>, Res<Settings>),
    mut commands: MessageWriter<LandmarkCommand>,
    mut notices: MessageWriter<Notice>,
) {
    for _ in actions.read().filter(|action| **action == Action::NextLandmark) {
        let rarest = &board.landmarks().rarest;
        if rarest.iter().all(|specimen| explorer.visited.contains(specimen)) {
            explorer.visited.clear();
        }
        match rarest.iter().find(|specimen| !explorer.visited.contains(specimen)) {
            Some(next) => _ = commands.write(LandmarkCommand::Visit(explorer.visited.push_mut(next.clone()).clone())),
            None if settings.shows_landmarks => {
                notices.write(Notice::tell("No landmarks yet. Rare objects get their names as the board settles."));
            }
            None => {
                notices
                    .write(Notice::tell(format!("Landmarks are off. {} switches them on.", Action::Landmarks.keys())));
            }
        }
    }
}

fn close_if_gone(
    mut board: ResMut<LifeBoard>,
    (explorer, replayer, clock, time): (Res<Explorer>, Res<Replayer>, Res<LifeClock>, Res<Time<Real>>),
    (mut commands, mut notices): (MessageWriter<LandmarkCommand>, MessageWriter<Notice>),
    mut question: Local<OpenQuestion<IsThere, (Specimen, BoardId)>>,
    mut checked: Local<(Revision, u128, Duration)>,
) {
    let answer = question.take_answer();
    // A replay is meant to show the time before it.
    let Some(Card { specimen, .. }) = explorer.card().filter(|_| !replayer.is_away()) else { return };
    // The answer may come from a board that has been opened since.
    let document = board.status().revision.first_board;
    if matches!(answer, Some((Ok(false), (asked, asked_in))) if asked == *specimen && asked_in == document) {
        commands.write(LandmarkCommand::Close);
        notices.write(Notice::tell(format!("The {} is gone.", specimen.title())));
        return;
    }
    let ((revision, generation, when), now) = (*checked, time.elapsed());
    let is_due = generation != board.generation() && (now - when > CHECK_EVERY || !clock.is_running());
    if (is_due || revision != board.status().revision) && !question.is_open() {
        question.ask(&mut board, IsThere { specimen: specimen.clone() }, (specimen.clone(), document));
        *checked = (board.status().revision, board.generation(), now);
    }
}

/// A narrow screen has room for one sheet.
fn make_way(mut actions: MessageReader<Action>, layout: Res<Layout>, mut commands: MessageWriter<LandmarkCommand>) {
    let sheets = actions.read().filter(|action| matches!(action, Action::Sidebar | Action::Census | Action::Search));
    if sheets.count() > 0 && layout.is_narrow() {
        commands.write(LandmarkCommand::Close);
    }
}

/// Moves a new card's object to the middle of what is free, if anything covers it.
fn uncover(
    (explorer, board, camera, layout): (Res<Explorer>, Res<LifeBoard>, Res<BoardCamera>, Res<Layout>),
    mut commands: MessageReader<LandmarkCommand>,
    (mut moves, mut frames): (MessageWriter<CameraCommand>, MessageWriter<FrameWanted>),
    mut frames_to_wait: Local<Option<u32>>,
) {
    if commands.read().filter(|command| matches!(command, LandmarkCommand::Open(_))).count() > 0 {
        *frames_to_wait = Some(FRAMES_TO_LAY_OUT);
    }
    let Some(left) = *frames_to_wait else { return };
    *frames_to_wait = left.checked_sub(1);
    frames.write(FrameWanted::NOW);
    let Some(card) = explorer.card().filter(|_| left == 0) else { return };
    let cells = card.specimen.bounds_at(board.generation(), board.status().board);
    let free = layout.free.with_max_x(layout.card.map_or(layout.free.right(), |card| card.left()));
    let object = layout.on_screen(camera.points_around(cells));
    if !layout.is_in_plain_sight(object) {
        let egui::Pos2 { x, y } = layout.board.center() + (object.center() - free.center());
        moves.write(CameraCommand::CentreOn(camera.cell_from_point(layout.on_board(Vec2::new(x, y)))));
    }
}

struct Pictures(Vec<Arc<Thumbnail>>);

fn obey(
    mut explorer: ResMut<Explorer>,
    (mut commands, mut starts): (MessageReader<LandmarkCommand>, MessageReader<BoardStarted>),
    (board, clock): (Res<LifeBoard>, Res<LifeClock>),
    mut jobs: Jobs<Pictures>,
    mut camera: MessageWriter<CameraCommand>,
) {
    if let (Some(Ok(Pictures(pictures))), Some(card)) = (jobs.finished().pop(), &mut explorer.card) {
        card.pictures = pictures;
    }
    if starts.read().count() > 0 {
        *explorer = Explorer::default();
    }
    let mut opened = None;
    for command in commands.read() {
        match command.clone() {
            LandmarkCommand::Open(specimen) => opened = Some(specimen),
            LandmarkCommand::Visit(specimen) => {
                let place = specimen.bounds_at(board.generation(), board.status().board);
                camera.write(CameraCommand::FlyTo(place.grown(SURROUNDINGS).intersection(Rect::WORLD)));
                let velocity = specimen.velocity().filter(|_| clock.is_running());
                let course = velocity.map(|velocity| Course::new(place, board.generation(), velocity));
                camera.write(CameraCommand::Follow(course));
                opened = Some(specimen);
            }
            LandmarkCommand::Close => (explorer.card, opened) = (None, None),
            LandmarkCommand::Date(specimen, formed) => {
                let card = explorer.card.as_mut().filter(|card| card.specimen == specimen);
                if let Some(card) = card {
                    card.formed = Some(formed);
                }
            }
        }
    }
    if let Some(specimen) = opened {
        explorer.card = Some(Card { specimen: specimen.clone(), pictures: Vec::new(), formed: None });
        let config = board.config().clone();
        jobs.abandon();
        jobs.start(None, move |control| {
            let phases = specimen.phases(&config, control)?;
            let frame = Rect::around(&phases.concat());
            Ok(Pictures(
                phases.into_iter().map(|cells| Thumbnail::new(&cells.into_iter().collect(), frame).into()).collect(),
            ))
        });
    }
}
