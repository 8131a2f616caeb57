//! Opening and saving patterns and pictures, all off the frame.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::export::Export;
use super::settings::{Preference, Settings};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::platform::{dialogs, system};
use crate::app::play::boards::{OpenBoard, Origin};
use crate::app::shell::notices::{Notice, NoticeAnswer, Topic};
use crate::engine::Overrides;
use crate::format::{Format, ReadOptions};
use crate::history::{Moment, Revision};
use crate::jobs::open::Open;
use crate::jobs::save::{Save, Saved, Target};
use crate::jobs::write::WriteBytes;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{Editor, EditorNews, FrameWanted, LifeBoard};
use crate::session::questions::{Capture, Subject};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Open,
    Save,
    Selection,
    Picture,
    Gif,
    Clip,
    /// Exports it.
    Collection,
    /// Opens a collection.
    Import,
}

/// By its name.
pub(crate) fn is_collection(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

impl Purpose {
    pub fn reads(self) -> bool {
        matches!(self, Self::Open | Self::Import)
    }

    pub fn verb(self) -> &'static str {
        if self.reads() { "Open" } else { "Save" }
    }

    fn usual_name(self) -> &'static str {
        match self {
            Self::Clip => "clip",
            Self::Collection => "lifescope-collection",
            _ => "pattern",
        }
    }

    /// The first is added to a name that has none of them.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Open => &["rle", "cells", "mc", "lif", "life", "mcl", "gz", "zip", "rule", "txt", "png", "gif"],
            Self::Save | Self::Selection => &["rle", "cells", "mc", "gz"],
            Self::Picture => &["png"],
            Self::Gif | Self::Clip => &["gif"],
            Self::Collection | Self::Import => &["json"],
        }
    }

    pub fn completed(self, path: PathBuf) -> PathBuf {
        let has_extension =
            path.extension().is_some_and(|own| self.extensions().iter().any(|known| own.eq_ignore_ascii_case(known)));
        if has_extension || self.reads() { path } else { path.with_added_extension(self.extensions()[0]) }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Saves>()
        .add_message::<FileCommand>()
        .add_message::<FileNews>()
        .add_message::<ChooseFile>()
        .add_message::<SaveBytes>()
        .add_to_phase(Phase::Events, read_drops)
        .add_to_phase(Phase::Features, (choose, open, begin_saves))
        // After the features that have a file ready.
        .add_to_phase(Phase::Keeping, write_saves);
}

#[derive(Message, Clone)]
pub(crate) enum FileCommand {
    Open { path: PathBuf, overrides: Overrides, moment: Moment, plays: bool },
    Save(Purpose, PathBuf),
}

impl FileCommand {
    pub fn new(purpose: Purpose, path: PathBuf) -> Self {
        match purpose {
            Purpose::Open | Purpose::Import => {
                Self::Open { path, overrides: Overrides::default(), moment: Moment::default(), plays: false }
            }
            _ => Self::Save(purpose, path),
        }
    }
}

/// The answer to a [`FileCommand::Save`] from the feature that has the file ready.
#[derive(Message)]
pub(crate) struct SaveBytes {
    pub purpose: Purpose,
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Asks the player for a name.
#[derive(Message)]
pub(crate) struct ChooseFile(pub Purpose);

#[derive(Message)]
pub(crate) enum FileNews {
    /// The system's dialog could not settle the name, so the player must be asked.
    NameWanted(Purpose, PathBuf),
    /// A file of the player's own has been written. With the revision, if it holds one exactly.
    Saved(PathBuf, Option<Revision>),
    SaveFailed,
}

/// The saves that are under way.
#[derive(Resource, Default)]
pub(crate) struct Saves {
    /// Those that wait for their copy of the board.
    waiting: Vec<OpenQuestion<Capture, (Purpose, Target)>>,
    writing: usize,
}

impl Saves {
    pub fn are_done(&self) -> bool {
        self.waiting.is_empty() && self.writing == 0
    }
}

struct Written {
    purpose: Purpose,
    path: PathBuf,
    saved: Saved,
}

struct Choice {
    purpose: Purpose,
    chosen: Option<PathBuf>,
    /// What to offer instead, if there seems to have been no dialog.
    fallback: Option<PathBuf>,
}

fn read_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: MessageWriter<FileCommand>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.write(FileCommand::new(Purpose::Open, path_buf.clone()));
        }
    }
}

fn show_dialog(purpose: Purpose, folder: PathBuf) -> impl Future<Output = Choice> {
    let name = (!purpose.reads()).then(|| format!("{}.{}", purpose.usual_name(), purpose.extensions()[0]));
    let chosen = dialogs::choose(&folder, name.as_deref(), purpose.extensions());
    async move {
        let chosen = chosen.await;
        let fallback = chosen.is_none().then(|| folder.join(name.unwrap_or_default()));
        Choice { purpose, chosen: chosen.flatten(), fallback }
    }
}

fn choose(
    (mut actions, mut requests): (MessageReader<Action>, MessageReader<ChooseFile>),
    (settings, editor): (Res<Settings>, Res<Editor>),
    mut complaints: MessageWriter<EditorNews>,
    mut dialogs: Jobs<Choice>,
    mut commands: MessageWriter<FileCommand>,
    mut news: MessageWriter<FileNews>,
) {
    let purpose_of = |action: &Action| match action {
        Action::Open => Some(Purpose::Open),
        Action::Save => Some(Purpose::Save),
        Action::SaveSelection => Some(Purpose::Selection),
        Action::ExportCollection => Some(Purpose::Collection),
        Action::ImportCollection => Some(Purpose::Import),
        _ => None,
    };
    for purpose in actions.read().filter_map(purpose_of).chain(requests.read().map(|request| request.0)) {
        if purpose == Purpose::Selection && editor.selection().is_none() {
            complaints.write(EditorNews::NothingSelected);
            continue;
        }
        let recent = settings.recent_files.first().and_then(|file| file.parent()).map(PathBuf::from);
        dialogs.wait_for(show_dialog(purpose, recent.or_else(|| std::env::current_dir().ok()).unwrap_or_default()));
    }
    for Choice { purpose, chosen, fallback } in dialogs.finished().into_iter().flatten() {
        match chosen.map(|path| (purpose.completed(path.clone()), path)) {
            Some((completed, path)) if completed == path || !completed.exists() => {
                commands.write(FileCommand::new(purpose, completed));
            }
            // The system's dialog did not ask about replacing this name.
            Some((completed, _)) => _ = news.write(FileNews::NameWanted(purpose, completed)),
            None => {
                if let Some(path) = fallback {
                    news.write(FileNews::NameWanted(purpose, path));
                }
            }
        }
    }
}

fn open(
    mut commands: MessageReader<FileCommand>,
    options: Res<Options>,
    mut jobs: Jobs<OpenBoard>,
    mut boards: MessageWriter<OpenBoard>,
    mut notices: MessageWriter<Notice>,
    mut frames: MessageWriter<FrameWanted>,
) {
    for command in commands.read() {
        let FileCommand::Open { path, overrides, moment, plays } = command.clone() else { continue };
        if is_collection(&path) {
            continue;
        }
        let job = Open { path: path.clone(), reading: ReadOptions { overrides, ..options.reading.clone() } };
        jobs.send("Opening", job, &options.config, move |mut place| {
            place.moment.view = moment.view.or(place.moment.view);
            place.moment.generations = place.moment.generations.saturating_add(moment.generations);
            let origin = Origin::of_file(path, &place);
            OpenBoard::at(place, origin, plays)
        });
    }
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(board) => _ = boards.write(board),
            Err(error) => Notice::report_failure(&error, Topic::Board, &mut notices),
        }
    }
}

fn begin_saves(
    mut saves: ResMut<Saves>,
    mut commands: MessageReader<FileCommand>,
    mut board: ResMut<LifeBoard>,
    (export, editor): (Res<Export>, Res<Editor>),
    mut notices: MessageWriter<Notice>,
) {
    for command in commands.read() {
        let FileCommand::Save(purpose, path) = command.clone() else { continue };
        if let (Purpose::Save | Purpose::Selection, Err(error)) = (purpose, Format::of_path(&path)) {
            notices.write(Notice::warn(format!("cannot save {}: {error}", path.display())).about(Topic::Save));
            continue;
        }
        let (shot, film, usual_film) = (export.shot(), export.framing.film, export.usual_film);
        let subject = match purpose {
            Purpose::Picture => Subject::Picture(shot, export.view),
            Purpose::Gif => Subject::Film(export.view),
            Purpose::Selection => Subject::Cells(editor.selection()),
            Purpose::Save => Subject::Cells(None),
            Purpose::Open | Purpose::Import | Purpose::Clip | Purpose::Collection => continue,
        };
        let target = Target { path, shot, film, usual_film };
        saves.waiting.push_mut(OpenQuestion::default()).ask(&mut board, Capture { subject }, (purpose, target));
    }
}

fn write_saves(
    mut saves: ResMut<Saves>,
    board: Res<LifeBoard>,
    (mut ready, mut frames): (MessageReader<SaveBytes>, MessageWriter<FrameWanted>),
    mut jobs: Jobs<Written>,
    mut news: MessageWriter<FileNews>,
    mut notices: MessageWriter<Notice>,
    (mut preferences, mut answers): (MessageWriter<Preference>, MessageWriter<NoticeAnswer>),
) {
    for &SaveBytes { purpose, ref path, ref bytes } in ready.read() {
        saves.writing += 1;
        let (job, path) = (WriteBytes { path: path.clone(), bytes: bytes.clone() }, path.clone());
        jobs.send("Saving", job, board.config(), move |()| Written { purpose, path, saved: Saved::default() });
        frames.write(FrameWanted::NOW);
    }
    for (captured, (purpose, target)) in OpenQuestion::take_answers(&mut saves.waiting) {
        saves.writing += 1;
        let path = target.path.clone();
        match captured {
            Ok(captured) => jobs.send("Saving", Save { target, captured }, board.config(), move |saved| Written {
                purpose,
                path,
                saved,
            }),
            Err(error) => jobs.start(None, move |_| {
                Err(anyhow::Error::new(error).context(format!("cannot save {}", path.display())))
            }),
        }
    }
    for result in jobs.finished() {
        saves.writing -= 1;
        match result.map_err(|error| Notice::of_failure(&error, Topic::Save)) {
            Ok(Written { purpose, path, saved: Saved { revision, lacks_place } }) => {
                let verb = if system::CONFIRMS_SAVES { "Saved" } else { "Downloading" };
                let remark = if lacks_place { ". The board is too large for the picture to carry it." } else { "" };
                notices.write(Notice::tell(format!("{verb} {}{remark}", path.display())));
                answers.write(NoticeAnswer::Solved(Topic::Save));
                news.write(FileNews::Saved(path.clone(), revision.filter(|_| system::CONFIRMS_SAVES)));
                if purpose == Purpose::Save {
                    preferences.write(Preference::Recent(path));
                }
            }
            Err(Some(failure)) => {
                notices.write(failure);
                news.write(FileNews::SaveFailed);
            }
            Err(None) => {}
        }
    }
}
