//! Selections that the player has kept. Each is an RLE file of its own, so two windows never write the same one.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::row::searched_text;
use crate::app::documents::window_files::unique_name;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::jobs::Jobs;
use crate::app::platform::storage;
use crate::app::shell::notices::{Notice, Topic};
use crate::app::shell::panels::{Dialog, DialogCommand, Panels};
use crate::engine::{Config, Control, Engine, Pattern};
use crate::format::Format;
use crate::jobs::browse::Summary;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{Editor, EditorNews, FrameWanted, LifeBoard};
use crate::session::questions::Lift;

/// All stamps are read whenever the library opens.
const MOST_BYTES: u64 = 1 << 20;

pub(super) fn plugin(data_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Stamps { folder: data_folder.as_ref().map(|data| data.join("stamps")), ..default() })
            .add_message::<StampCommand>()
            .add_to_phase(Phase::Features, (lift_selection, keep_on_disk));
    }
}

#[derive(Message, Clone)]
pub(crate) enum StampCommand {
    /// Keeps the selection that is being named.
    Keep(String),
    Remove(Arc<KeptStamp>),
    /// Takes back the last removal.
    BringBack,
}

pub(crate) struct KeptStamp {
    path: PathBuf,
    pub(super) title: String,
    /// Or why its file cannot be read.
    pub(super) contents: Result<(Pattern, Summary), String>,
    pub(super) searched_text: String,
}

#[derive(Resource, Default)]
pub(crate) struct Stamps {
    folder: Option<PathBuf>,
    /// Newest first.
    pub(super) kept: Vec<Arc<KeptStamp>>,
    /// Each with its file's bytes. They can be brought back until the window closes.
    pub(super) removed: Vec<(PathBuf, Vec<u8>)>,
    being_named: Option<Pattern>,
}

fn lift_selection(
    (mut stamps, mut board, editor): (ResMut<Stamps>, ResMut<LifeBoard>, Res<Editor>),
    mut actions: MessageReader<Action>,
    (mut complaints, mut notices): (MessageWriter<EditorNews>, MessageWriter<Notice>),
    (mut dialogs, mut frames): (MessageWriter<DialogCommand>, MessageWriter<FrameWanted>),
    mut question: Local<OpenQuestion<Lift>>,
) {
    for _ in actions.read().filter(|action| **action == Action::KeepStamp) {
        match editor.selection() {
            Some(rect) => question.ask(&mut board, Lift { rect }, ()),
            None => _ = complaints.write(EditorNews::NothingSelected),
        }
    }
    let Some((Ok(stamp), ())) = question.take_answer() else { return };
    if stamp.cells.is_empty() {
        notices.write(Notice::tell("The selection has no live cells."));
    } else if stamp.cells.bytes() > MOST_BYTES {
        notices.write(Notice::tell(
            "The selection is too large for a stamp. Save it into a folder of the library instead.",
        ));
    } else {
        stamps.being_named = Some(Pattern { rule: stamp.rule, ..(*stamp.cells).clone().into() });
        dialogs.write(DialogCommand::Open(Dialog::StampName));
        frames.write(FrameWanted::NOW);
    }
}

fn read(path: PathBuf, config: &Config, control: &Control) -> KeptStamp {
    let contents = || -> Result<(Pattern, Summary)> {
        let pattern = Pattern::read(storage::open(&path)?, config, control)?;
        Summary::of(&pattern, config, control).map(|summary| (pattern, summary))
    };
    let contents = contents().map_err(|error| format!("{error:#}"));
    let summary = contents.as_ref().ok().map(|(_, summary)| summary);
    let file_name = || path.file_name().unwrap_or_default().to_string_lossy().into();
    let title = summary.and_then(|summary| summary.name.clone()).unwrap_or_else(file_name);
    KeptStamp { searched_text: searched_text(&title, summary), title, contents, path }
}

fn read_all(folder: &Path, config: &Config, control: &Control) -> Vec<Arc<KeptStamp>> {
    let config = &config.clone().with_threads(1).with_engine(Engine::Auto).with_max_memory(16 * MOST_BYTES);
    let mut paths = storage::list(folder);
    paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rle")));
    paths.sort();
    paths.into_iter().rev().map(|path| read(path, config, control).into()).collect()
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), storage::make_folder)?;
    storage::write(path, |file| Ok(file.write_all(bytes)?))
}

impl Stamps {
    /// The files are small, so this is done within the frame, and a stamp is kept however the program ends.
    fn obey(&mut self, command: &StampCommand, config: &Config) -> Result<Option<Notice>> {
        match command {
            StampCommand::Keep(name) => {
                let (Some(mut pattern), mut rle) = (self.being_named.take(), Vec::new()) else { return Ok(None) };
                let folder = self.folder.as_ref().context("there is nowhere to keep a stamp")?;
                pattern.description.name = Some(name.clone());
                pattern.write(Format::Rle, &mut rle, config, &Control::new())?;
                write(&folder.join(unique_name("stamp") + ".rle"), &rle).context("cannot keep the stamp")?;
                return Ok(Some(Notice::tell("The stamp is in the library, under My stamps.")));
            }
            StampCommand::Remove(stamp) => {
                let mut bytes = Vec::new();
                let read = storage::open(&stamp.path).and_then(|mut file| file.read_to_end(&mut bytes));
                read.and_then(|_| storage::remove(&stamp.path)).context("cannot remove the stamp")?;
                self.removed.push((stamp.path.clone(), bytes));
            }
            StampCommand::BringBack => {
                if let Some((path, bytes)) = self.removed.last() {
                    write(path, bytes).context("cannot bring the stamp back")?;
                    self.removed.pop();
                }
            }
        }
        Ok(None)
    }
}

struct Listed(Vec<Arc<KeptStamp>>);

fn keep_on_disk(
    (mut stamps, panels, board): (ResMut<Stamps>, Res<Panels>, Res<LifeBoard>),
    (mut commands, mut jobs): (MessageReader<StampCommand>, Jobs<Listed>),
    mut notices: MessageWriter<Notice>,
    mut is_listed: Local<bool>,
) {
    if let Some(Ok(Listed(kept))) = jobs.finished().pop() {
        stamps.kept = kept;
    }
    for command in commands.read() {
        *is_listed = false;
        match stamps.obey(command, board.config()) {
            Ok(notice) => _ = notices.write_batch(notice),
            Err(error) => Notice::report_failure(&error, Topic::Save, &mut notices),
        }
    }
    let is_open = panels.is_open(Dialog::Library);
    if !std::mem::replace(&mut *is_listed, is_open)
        && let Some(folder) = stamps.folder.clone().filter(|_| is_open)
    {
        let config = board.config().clone();
        jobs.abandon();
        jobs.start(None, move |control| Ok(Listed(read_all(&folder, &config, control))));
    }
}
