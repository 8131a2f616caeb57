//! Records a clip of what the player is looking at, and plays its preview.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

use super::files::{FileCommand, Purpose, SaveBytes};
use super::settings::Settings;
use crate::app::explore::landmarks::{Explorer, SURROUNDINGS};
use crate::app::explore::outcomes::Outcomes;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::app::shell::panels::{Dialog, DialogCommand, Panels};
use crate::clips::{Clip, Recording, Subject, USUAL_SIZE};
use crate::engine::{Rect, SharedPattern};
use crate::history::{Place, Recipe};
use crate::picture::gif_player::GifPlayer;
use crate::picture::photo::Photo;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, FrameWanted, LifeBoard};
use crate::session::questions::{Past, Snapshot};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Clips>().add_message::<RecordClip>().add_to_phase(Phase::Features, (begin, finish, play, save));
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum ClipKind {
    /// Of the object whose card is open.
    Birth,
    #[default]
    Dive,
    /// Of the latest edit.
    Ripple,
}

#[derive(Message)]
pub(crate) struct RecordClip(pub ClipKind);

pub(crate) struct Recorded {
    pub gif: Arc<[u8]>,
    pub carries_place: bool,
    pub preview: Option<Arc<Photo>>,
    player: SyncCell<GifPlayer>,
    next_frame: Duration,
}

#[derive(Resource, Default)]
pub(crate) struct Clips {
    pub kind: ClipKind,
    /// The latest, unless another is being recorded.
    pub recorded: Option<Recorded>,
    /// Of the one that is being recorded, from 0 to 1.
    pub progress: f64,
    past: OpenQuestion<Past>,
    /// Only a dive needs the cells.
    cells: OpenQuestion<Snapshot>,
    snapshot: Option<SharedPattern>,
}

fn begin(
    mut clips: ResMut<Clips>,
    (mut actions, mut wishes): (MessageReader<Action>, MessageReader<RecordClip>),
    (mut board, camera, settings): (ResMut<LifeBoard>, Res<BoardCamera>, Res<Settings>),
    (explorer, outcomes): (Res<Explorer>, Res<Outcomes>),
    mut jobs: Jobs<Recording>,
    (mut dialogs, mut frames): (MessageWriter<DialogCommand>, MessageWriter<FrameWanted>),
) {
    let kind_of = |action: &Action| match action {
        Action::RecordClip => Some(ClipKind::Dive),
        Action::RecordBirth => explorer.card().map(|_| ClipKind::Birth),
        _ => None,
    };
    let by_action = actions.read().filter_map(kind_of).last();
    if let Some(kind) = wishes.read().last().map(|wish| wish.0).or(by_action) {
        jobs.abandon();
        *clips = Clips { kind, ..default() };
        if kind == ClipKind::Dive {
            clips.cells.ask(&mut board, Snapshot { part: None }, ());
        } else {
            clips.past.ask(&mut board, Past {}, ());
        }
        dialogs.write(DialogCommand::Open(Dialog::Clip));
        frames.write(FrameWanted::NOW);
    }
    if let Some((cells, ())) = clips.cells.take_answer() {
        clips.snapshot = cells.ok();
        clips.past.ask(&mut board, Past {}, ());
    }
    let Some((past, ())) = clips.past.take_answer() else { return };
    let Ok(past) = past else {
        dialogs.write(DialogCommand::Close(Dialog::Clip));
        return;
    };
    let (status, specimen) = (board.status(), explorer.card().map(|card| card.specimen.clone()));
    let at = |generation: u128, view: Rect| Place::at(Recipe::clone(&past), generation, view.intersection(Rect::WORLD));
    let (subject, place) = match (clips.kind, clips.snapshot.take(), specimen, outcomes.latest(status)) {
        (ClipKind::Birth, _, Some(specimen), _) => {
            let place = at(specimen.generation, specimen.bounds.grown(SURROUNDINGS));
            (Subject::Birth(specimen), place)
        }
        (ClipKind::Dive, Some(cells), ..) => {
            let specimen = explorer.card_in_sight(&board, &camera).map(|(specimen, _)| specimen.clone());
            let there = specimen.as_ref().map(|specimen| specimen.bounds_at(cells.generation, status.board));
            let view = there.map_or(camera.framed(), |there| there.grown(SURROUNDINGS));
            let place = at(cells.generation, view);
            (Subject::Dive { board: cells, view, specimen }, place)
        }
        (ClipKind::Ripple, _, _, Some(told)) => {
            let place = at(told.outcome.start, told.outcome.scene().grown(SURROUNDINGS));
            (Subject::Ripple(told.outcome.clone()), place)
        }
        _ => {
            dialogs.write(DialogCommand::Close(Dialog::Clip));
            return;
        }
    };
    let clip = Clip { subject, place, look: settings.look(), size: USUAL_SIZE };
    jobs.send(None, clip, board.config(), |recording| recording);
}

fn finish(
    mut clips: ResMut<Clips>,
    mut jobs: Jobs<Recording>,
    panels: Res<Panels>,
    (mut notices, mut answers): (MessageWriter<Notice>, MessageWriter<NoticeAnswer>),
    (mut dialogs, mut frames): (MessageWriter<DialogCommand>, MessageWriter<FrameWanted>),
    mut was_open: Local<bool>,
) {
    if std::mem::replace(&mut *was_open, panels.is_open(Dialog::Clip)) && !*was_open {
        jobs.abandon();
    }
    if let Some(progress) = jobs.progress() {
        clips.progress = progress;
        frames.write(FrameWanted(Duration::from_millis(200)));
    }
    for result in jobs.finished() {
        let recorded = result.and_then(|Recording { gif, carries_place }| {
            let gif: Arc<[u8]> = gif.into();
            let player = SyncCell::new(GifPlayer::new(gif.clone())?);
            Ok(Recorded { gif, carries_place, preview: None, player, next_frame: Duration::ZERO })
        });
        match recorded {
            Ok(recorded) => {
                clips.recorded = Some(recorded);
                answers.write(NoticeAnswer::Solved(Topic::Clip));
            }
            Err(error) => {
                Notice::report_failure(&error, Topic::Clip, &mut notices);
                dialogs.write(DialogCommand::Close(Dialog::Clip));
            }
        }
    }
}

fn play(
    mut clips: ResMut<Clips>,
    (panels, time): (Res<Panels>, Res<Time<Real>>),
    mut frames: MessageWriter<FrameWanted>,
) {
    let Some(recorded) = clips.recorded.as_mut().filter(|_| panels.is_open(Dialog::Clip)) else { return };
    if time.elapsed() >= recorded.next_frame
        && let Ok((photo, delay)) = recorded.player.get().next_frame()
    {
        (recorded.preview, recorded.next_frame) = (Some(photo.into()), time.elapsed() + delay);
    }
    frames.write(FrameWanted(recorded.next_frame.saturating_sub(time.elapsed())));
}

fn save(clips: Res<Clips>, mut commands: MessageReader<FileCommand>, mut saves: MessageWriter<SaveBytes>) {
    for command in commands.read() {
        if let (FileCommand::Save(Purpose::Clip, path), Some(recorded)) = (command, &clips.recorded) {
            saves.write(SaveBytes { purpose: Purpose::Clip, path: path.clone(), bytes: recorded.gif.to_vec() });
        }
    }
}
