//! Reads the files that are chosen or dropped.

use bevy::prelude::*;

use super::messages::FileCommand;
use super::purpose::{Purpose, is_collection};
use crate::app::documents::current_file::CurrentFile;
use crate::app::documents::open_board::OpenBoard;
use crate::app::documents::tabs::{TabCommand, Tabs};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::shell::notices::{Notice, Topic};
use crate::format::ReadOptions;
use crate::jobs::open::Open;
use crate::plugins::FrameWanted;

pub(super) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Events, read_drops).add_to_phase(Phase::Features, open);
}

fn read_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: MessageWriter<FileCommand>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.write(FileCommand::new(Purpose::Open, path_buf.clone()));
        }
    }
}

struct FileRead(OpenBoard);

fn open(
    mut commands: MessageReader<FileCommand>,
    (options, tabs): (Res<Options>, Res<Tabs>),
    mut jobs: Jobs<FileRead>,
    (mut boards, mut switches): (MessageWriter<OpenBoard>, MessageWriter<TabCommand>),
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    for command in commands.read() {
        let FileCommand::Open { path, overrides, moment, plays } = command.clone() else { continue };
        if let Some(tab) = tabs.with_file(&path) {
            switches.write(TabCommand::Show(tab.id));
            notices.write(Notice::tell(format!("The file {} is open already.", tab.title())));
            frames.write(FrameWanted::NOW);
        } else if !is_collection(&path) {
            let file = CurrentFile::at(&path);
            let job = Open { path, reading: ReadOptions { overrides, ..options.reading.clone() } };
            jobs.send("Opening", job, &options.config, move |mut place| {
                place.moment.view = moment.view.or(place.moment.view);
                place.moment.generations = place.moment.generations.saturating_add(moment.generations);
                FileRead(OpenBoard::of_file(place, file, plays))
            });
        }
    }
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(FileRead(board)) => _ = boards.write(board),
            Err(error) => Notice::report_failure(&error, Topic::Board, &mut notices),
        }
    }
}
