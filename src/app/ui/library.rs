//! The preset library.

use std::sync::Arc;

use bevy::prelude::{Local, MessageWriter};
use bevy_egui::egui::{self, Ui};

use super::dialog::DialogWindow;
use super::thumbnail;
use super::widgets::{first_field, section};
use crate::app::boards::OpenBoard;
use crate::app::panels::Dialog;
use crate::engine::pattern::Content;
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::{ClockCommand, EditorCommand, Speed};
use crate::presets::{CATEGORIES, PRESETS, Preset};

#[derive(Default)]
pub(super) struct Library {
    search: String,
    category: Option<&'static str>,
    /// One for each preset.
    thumbnails: Vec<Arc<Thumbnail>>,
}

enum Choice {
    Open,
    Stamp,
}

pub(super) fn show(
    mut window: DialogWindow,
    mut library: Local<Library>,
    mut boards: MessageWriter<OpenBoard>,
    mut clock: MessageWriter<ClockCommand>,
    mut editor: MessageWriter<EditorCommand>,
) {
    window.show(Dialog::Library, "Pattern library", 520.0, |ui, showing| {
        let Some((preset, choice)) = browse(ui, &mut library, showing.takes_focus) else { return };
        showing.is_done = true;
        match choice {
            Choice::Open => {
                clock.write(ClockCommand::SetSpeed(Speed::WATCHING));
                boards.write(OpenBoard::new(preset.pattern.clone(), true));
            }
            Choice::Stamp => _ = editor.write(EditorCommand::PickUp(preset.pattern.clone().into())),
        }
    });
}

fn thumbnail_of(preset: &Preset) -> Arc<Thumbnail> {
    let Content::Cells(cells) = &preset.pattern.content else { unreachable!("presets are RLE files") };
    Thumbnail::of_whole(cells).into()
}

fn browse(ui: &mut Ui, library: &mut Library, takes_focus: bool) -> Option<(&'static Preset, Choice)> {
    if library.thumbnails.is_empty() {
        library.thumbnails = PRESETS.iter().map(thumbnail_of).collect();
    }
    first_field(ui, &mut library.search, "Search by name, kind or discoverer", takes_focus);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut library.category, None, "All");
        CATEGORIES.map(|(_, category)| ui.selectable_value(&mut library.category, Some(category), category))
    });
    let search = library.search.to_lowercase();
    let matches = |preset: &Preset| {
        let text = format!("{} {} {:?}", preset.id, preset.category, preset.pattern.description).to_lowercase();
        library.category.is_none_or(|category| category == preset.category)
            && search.split_whitespace().all(|word| text.contains(word))
    };
    let found: Vec<_> = PRESETS.iter().zip(&library.thumbnails).filter(|(preset, _)| matches(preset)).collect();
    let mut chosen = None;
    egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        if found.is_empty() {
            ui.weak("No pattern matches.");
        }
        for group in found.chunk_by(|(a, _), (b, _)| a.category == b.category) {
            section(ui, group[0].0.category);
            for &(preset, picture) in group {
                if let Some(choice) = ui.horizontal(|ui| row(ui, preset, picture)).inner {
                    chosen = Some((preset, choice));
                }
            }
        }
    });
    chosen
}

fn row(ui: &mut Ui, preset: &Preset, picture: &Arc<Thumbnail>) -> Option<Choice> {
    let description = &preset.pattern.description;
    thumbnail::tile(ui, picture, 60.0);
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - 80.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            ui.strong(preset.pattern.name().unwrap_or(preset.id));
            ui.weak(description.author.as_deref().unwrap_or(""));
        });
        description.comments.iter().for_each(|comment| drop(ui.add(egui::Label::new(comment).wrap())));
    });
    let buttons = ui.vertical(|ui| {
        [("Open", "Start a new board with it"), ("Stamp", "Pick it up, to place on this board")]
            .map(|(text, effect)| ui.add_sized([60.0, 24.0], egui::Button::new(text)).on_hover_text(effect).clicked())
    });
    buttons
        .inner
        .into_iter()
        .zip([Choice::Open, Choice::Stamp])
        .find_map(|(is_clicked, choice)| is_clicked.then_some(choice))
}
