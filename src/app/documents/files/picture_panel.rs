//! Chooses how a picture that has been opened becomes cells.

use std::collections::HashMap;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Slider;

use crate::app::documents::current_file::CurrentFile;
use crate::app::documents::open_board::{OpenBoard, WhichTab};
use crate::app::documents::tabs::Tabs;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::jobs::Jobs;
use crate::app::options::Options;
use crate::app::shell::notices::{Notice, Topic};
use crate::app::shell::panels::{Dialog, DialogCommand};
use crate::app::widgets::basics::confirm;
use crate::app::widgets::side_panel::SidePanel;
use crate::engine::Overrides;
use crate::format::picture::LONGEST_SIDE;
use crate::format::read_options::PictureOptions;
use crate::format::{Format, ReadOptions};
use crate::history::TabId;
use crate::jobs::open::Open;
use crate::plugins::{FrameWanted, LifeBoard};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenPicture>().add_message::<ReadPicture>().add_to_phase(Phase::Features, (offer, read_again));
}

#[derive(Resource, Default)]
pub(crate) struct OpenPicture {
    /// The picture in front.
    file: Option<(TabId, PathBuf)>,
    /// How each picture was last read, if the player has chosen that.
    chosen: HashMap<(TabId, PathBuf), PictureOptions>,
}

impl OpenPicture {
    /// For the file in front.
    pub(super) fn reading(&self, options: &Options) -> ReadOptions {
        let chosen = self.file.as_ref().and_then(|file| self.chosen.get(file));
        ReadOptions { picture: chosen.copied().unwrap_or(options.reading.picture), ..options.reading.clone() }
    }
}

#[derive(Message)]
pub(crate) struct ReadPicture(PictureOptions);

fn offer(
    (tabs, board): (Res<Tabs>, Res<LifeBoard>),
    mut picture: ResMut<OpenPicture>,
    mut dialogs: MessageWriter<DialogCommand>,
) {
    let path =
        tabs.front().file().filter(|_| board.status().description.picture_width.is_some()).map(|file| &file.path);
    // Once it is saved as a pattern, the tab's file is no picture.
    let file = path.filter(|path| Format::of_path(path).is_err()).map(|path| (tabs.front().id, path.clone()));
    if file.is_some() && picture.file != file {
        picture.chosen.retain(|(tab, path), _| {
            tabs.all().iter().any(|open| open.id == *tab && open.file().is_some_and(|file| file.path == *path))
        });
        picture.file = file;
        dialogs.write(DialogCommand::Open(Dialog::PictureAsCells));
    } else if picture.file.take_if(|_| file.is_none()).is_some() {
        dialogs.write(DialogCommand::Close(Dialog::PictureAsCells));
    }
}

struct PictureRead(TabId, OpenBoard);

fn read_again(
    mut wishes: MessageReader<ReadPicture>,
    (mut picture, tabs, board, options): (ResMut<OpenPicture>, Res<Tabs>, Res<LifeBoard>, Res<Options>),
    (mut jobs, mut boards): (Jobs<PictureRead>, MessageWriter<OpenBoard>),
    (mut notices, mut frames): (MessageWriter<Notice>, MessageWriter<FrameWanted>),
) {
    if let (Some(&ReadPicture(wanted)), Some((tab, path))) = (wishes.read().last(), picture.file.clone()) {
        picture.chosen.insert((tab, path.clone()), wanted);
        let (file, overrides) = (CurrentFile::at(&path), Overrides { rule: Some(board.status().rule), board: None });
        let job = Open { path, reading: ReadOptions { overrides, ..picture.reading(&options) } };
        jobs.abandon();
        jobs.send("Reading the picture", job, &options.config, move |mut place| {
            place.recipe.start = place.recipe.start.clone().into_pattern().without_notice().into();
            PictureRead(tab, OpenBoard::of_file(place, file, false))
        });
    }
    for result in jobs.finished() {
        frames.write(FrameWanted::NOW);
        match result {
            Ok(PictureRead(tab, board)) if tab == tabs.front().id => _ = boards.write(board.in_tab(WhichTab::Front)),
            Ok(_) => {}
            Err(error) => Notice::report_failure(&error, Topic::Board, &mut notices),
        }
    }
}

pub(crate) fn show(
    mut panel: SidePanel,
    (picture, board, options): (Res<OpenPicture>, Res<LifeBoard>, Res<Options>),
    mut dragged: Local<Option<PictureOptions>>,
    mut wishes: MessageWriter<ReadPicture>,
) {
    let Some(pixels) = board.status().description.picture_width else { return };
    panel.show(Dialog::PictureAsCells, "The picture as cells", |ui, showing| {
        let PictureOptions { mut threshold, width } = dragged.unwrap_or_else(|| picture.reading(&options).picture);
        let mut width = width.unwrap_or(pixels);
        ui.label("Cells are alive where the picture is darker than the threshold.");
        let sliders = ui.add(Slider::new(&mut threshold, 1..=255).text("Threshold"))
            | ui.add(Slider::new(&mut width, 1..=pixels.clamp(1024, LONGEST_SIDE)).logarithmic(true).text("Width"));
        if sliders.changed() {
            *dragged = Some(PictureOptions { threshold, width: Some(width) });
        }
        // Each reading is a step to undo, so there is one for a whole drag.
        if !sliders.dragged() {
            wishes.write_batch(dragged.take().map(ReadPicture));
        }
        showing.is_done |= confirm(ui, "Done", true);
    });
}
