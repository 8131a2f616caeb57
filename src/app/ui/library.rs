//! The preset library.

use bevy_egui::egui::{self, Ui};

use super::Dialog;
use super::dialogs::first_field;
use super::widgets::section;
use crate::app::game::Game;
use crate::app::selection::Stamp;
use crate::app::simulation::Speed;
use crate::engine::pattern::Content;
use crate::presets::{CATEGORIES, PRESETS, Preset};

#[derive(Default)]
pub(super) struct Library {
    search: String,
    category: Option<&'static str>,
    /// One for each preset.
    stamps: Vec<Stamp>,
}

fn stamp_of(preset: &Preset) -> Stamp {
    let Content::Cells(cells) = &preset.pattern.content else { unreachable!("presets are RLE files") };
    Stamp::new(cells.clone(), cells.bounds().unwrap_or_default())
}

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let panels = &mut *game.panels;
    let library = &mut panels.library;
    if library.stamps.is_empty() {
        library.stamps = PRESETS.iter().map(stamp_of).collect();
    }
    first_field(
        ui,
        &mut library.search,
        "Search by name, kind or discoverer",
        panels.just_opened == Some(Dialog::Library),
    );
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
    let found: Vec<_> =
        PRESETS.iter().zip(library.stamps.iter().cloned()).filter(|(preset, _)| matches(preset)).collect();
    egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        if found.is_empty() {
            ui.weak("No pattern matches.");
        }
        for group in found.chunk_by(|(a, _), (b, _)| a.category == b.category) {
            section(ui, group[0].0.category);
            group.iter().for_each(|(preset, stamp)| drop(ui.horizontal(|ui| row(ui, game, preset, stamp))));
        }
    });
}

fn row(ui: &mut Ui, game: &mut Game, preset: &Preset, stamp: &Stamp) {
    let description = &preset.pattern.description;
    stamp.thumbnail.show(ui, 60.0);
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - 80.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            ui.strong(preset.pattern.name().unwrap_or(preset.id));
            ui.weak(description.author.as_deref().unwrap_or(""));
        });
        description.comments.iter().for_each(|comment| drop(ui.add(egui::Label::new(comment).wrap())));
    });
    ui.vertical(|ui| {
        if ui.add_sized([60.0, 24.0], egui::Button::new("Open")).on_hover_text("Start a new board with it").clicked() {
            game.simulation.set_speed(Speed::WATCHING);
            game.start(preset.pattern.clone(), true);
            game.close_dialog(Dialog::Library);
        }
        if ui
            .add_sized([60.0, 24.0], egui::Button::new("Stamp"))
            .on_hover_text("Pick it up, to place on this board")
            .clicked()
        {
            game.editor.stamp = Some(stamp.clone());
            game.offer_rule(Some(preset.pattern.rule));
            game.close_dialog(Dialog::Library);
        }
    });
}
