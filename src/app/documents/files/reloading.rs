//! Notices that another program has changed the file of a tab, and reads it again.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::messages::FileNews;
use super::picture_panel::OpenPicture;
use super::saving::Saves;
use crate::app::documents::current_file::{CurrentFile, FileVersion};
use crate::app::documents::open_board::{OpenBoard, WhichTab};
use crate::app::documents::tabs::{Tab, Tabs};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::{Action, Asked};
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::shell::banner_stack::Stack;
use crate::app::shell::notices::{Notice, Topic};
use crate::history::TabId;
use crate::jobs::open::Open;
use crate::plugins::{FrameWanted, Framing};

/// An idle window draws no frames, and looks when it gets the keyboard back.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileWatch>().add_message::<IgnoreChange>().add_to_phase(Phase::Features, (watch, reload));
}

#[derive(Message)]
pub(crate) struct IgnoreChange;

#[derive(Resource, Default)]
pub(crate) struct FileWatch {
    watched: Option<CurrentFile>,
    newer: Option<FileVersion>,
    /// Those that the player does not want.
    ignored: Vec<FileVersion>,
    next_look: Duration,
}

fn watch(
    (mut watch, tabs, saves, time): (ResMut<FileWatch>, Res<Tabs>, Res<Saves>, Res<Time<Real>>),
    (mut events, mut answers): (MessageReader<WindowEvent>, MessageReader<IgnoreChange>),
    (mut news, mut frames): (MessageMutator<FileNews>, MessageWriter<FrameWanted>),
) {
    let (watch, file) = (&mut *watch, tabs.front().file());
    if answers.read().count() > 0 {
        watch.ignored.extend(watch.newer.take());
    }
    let has_come_back = events.read().filter(|event| matches!(event, WindowEvent::WindowFocused(_))).count() > 0;
    // It may have been over another tab's file.
    if news.read().filter(|news| matches!(news, FileNews::Saved(..))).count() > 0 {
        watch.next_look = Duration::ZERO;
    }
    // Our own save is no news.
    let is_due = saves.are_done() && (has_come_back || time.elapsed() >= watch.next_look);
    if is_due || watch.watched.as_ref() != file {
        watch.newer = file.and_then(CurrentFile::newer_version).filter(|newer| !watch.ignored.contains(newer));
        (watch.watched, watch.next_look) = (file.cloned(), time.elapsed() + LOOK_EVERY);
        for revision in tabs.all().iter().filter_map(Tab::revision_lost_from_disk) {
            news.write(FileNews::NoLongerHeld(revision));
            frames.write(FrameWanted::NOW);
        }
    }
}

struct Reloaded(TabId, OpenBoard);

fn reload(
    mut actions: MessageReader<Action>,
    (tabs, options, picture): (Res<Tabs>, Res<Options>, Res<OpenPicture>),
    (mut jobs, mut boards): (Jobs<Reloaded>, MessageWriter<OpenBoard>),
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    let (front, is_asked) = (tabs.front(), actions.read().filter(|action| **action == Action::Reload).count() > 0);
    if let Some(path) = front.file().filter(|_| is_asked).map(|file| file.path.clone()) {
        let (tab, file) = (front.id, CurrentFile::at(&path));
        let job = Open { path, reading: picture.reading(&options) };
        jobs.send("Reloading", job, &options.config, move |place| {
            Reloaded(tab, OpenBoard::of_file(place, file, false))
        });
    }
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(Reloaded(tab, board)) if tab == front.id => {
                boards.write(OpenBoard { framing: Framing::Stay, tab: WhichTab::Front, ..board });
                notices.write(Notice::tell("Reloaded. Undo brings back the board as it was."));
            }
            Ok(_) => _ = notices.write(Notice::tell("The file was not reloaded, since its tab is no longer in front.")),
            Err(error) => Notice::report_failure(&error, Topic::Board, &mut notices),
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct ReloadOffer<'w> {
    watch: Res<'w, FileWatch>,
    answers: MessageWriter<'w, IgnoreChange>,
}

impl ReloadOffer<'_> {
    pub fn show(&mut self, stack: &mut Stack<'_>, asked: &mut MessageWriter<Asked>) {
        let Some(file) = self.watch.watched.as_ref().filter(|_| self.watch.newer.is_some()) else { return };
        let text = format!("The file {} has changed on the disk.", file.name());
        match stack.question(&text, ["Reload", "Keep my board"]) {
            [true, _] => _ = asked.write(Asked(Action::Reload)),
            [_, true] => _ = self.answers.write(IgnoreChange),
            _ => {}
        }
    }
}
