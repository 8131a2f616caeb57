//! Keeps what is known of each tab up to date.

use bevy::prelude::*;

use super::state::Tabs;
use crate::app::documents::files::FileNews;
use crate::app::explore::replay::Replayer;
use crate::plugins::board::Revised;
use crate::plugins::{BoardCamera, LifeBoard, LifeClock};
use crate::session::TaskKind;

/// Before this frame's commands, which may be meant for the next board.
pub(super) fn note_front(
    mut tabs: ResMut<Tabs>,
    (board, clock, camera): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>),
    replayer: Res<Replayer>,
) {
    let (front, is_settled) = (tabs.front, !tabs.is_changing && !replayer.is_away());
    let Some(tab) = tabs.get_mut(front).filter(|_| is_settled) else { return };
    (tab.speed, tab.playback, tab.view) = (clock.speed(), clock.playback(), Some(camera.framed()));
    let is_travelling = || board.running_tasks().iter().any(|task| task.kind == TaskKind::Travelling);
    if board.status().revision == tab.revision && !is_travelling() {
        tab.generation = board.generation();
    }
}

pub(super) fn follow_edits_and_saves(
    mut tabs: ResMut<Tabs>,
    mut drafts: MessageReader<Revised>,
    mut files: MessageReader<FileNews>,
) {
    for draft in drafts.read() {
        if let Some(tab) = tabs.get_mut(draft.revision.board.tab()) {
            tab.follow(draft);
        }
    }
    for news in files.read() {
        match news {
            FileNews::Saved(path, Some(copied_at)) => tabs.note_save(path, *copied_at),
            FileNews::NoLongerHeld(revision) => tabs.forget_save(*revision),
            _ => {}
        }
    }
}
