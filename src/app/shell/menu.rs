//! The menu, built from the table of actions.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::containers::menu::SubMenuButton;
use bevy_egui::egui::{self, AtomExt, IntoAtoms, Ui};

use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::settings::Settings;
use crate::app::input::actions::{Action, menus};
use crate::app::platform::system;
use crate::app::play::boards::WorldCommand;
use crate::app::widgets::basics::{choose, engine_label, icon_button, named};
use crate::app::widgets::buttons::Buttons;
use crate::app::widgets::fonts::icon;
use crate::engine::Engine;
use crate::plugins::LifeBoard;

const GROUP_STARTS: [Action; 19] = {
    use Action::*;
    [
        Open,
        Save,
        SavePicture,
        ExportCollection,
        Quit,
        WatchItForm,
        Cut,
        SelectAll,
        ClearInside,
        RotateClockwise,
        Faster,
        Random,
        Follow,
        NextPhase,
        Ripples,
        Collection,
        Bookmark,
        NextColours,
        Sidebar,
    ]
};

#[derive(SystemParam)]
pub(crate) struct Menu<'w> {
    settings: Res<'w, Settings>,
    board: Res<'w, LifeBoard>,
    files: MessageWriter<'w, FileCommand>,
    world: MessageWriter<'w, WorldCommand>,
}

impl Menu<'_> {
    pub fn show(&mut self, ui: &mut Ui, buttons: &mut Buttons<'_>) {
        let button = egui::containers::menu::MenuButton::from_button(icon_button(icon::LIST, false));
        let (response, _) = button.ui(ui, |ui| {
            ui.set_min_width(110.0);
            for (title, actions) in menus() {
                submenu(ui, title, |ui| {
                    let height = ui.content_rect().height() - 30.0;
                    let list = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                    list.show(ui, |ui| actions.for_each(|action| self.item(ui, action, buttons)));
                });
            }
        });
        named(response, "Menu");
    }

    fn item(&mut self, ui: &mut Ui, action: Action, buttons: &mut Buttons<'_>) {
        if GROUP_STARTS.contains(&action) {
            ui.separator();
        }
        buttons.menu_item(ui, action);
        if action == Action::Open && system::KNOWS_PATHS {
            let chosen = recent_files(ui, &self.settings.recent_files);
            if let Some(path) = chosen {
                self.files.write(FileCommand::new(Purpose::Open, path));
            }
        } else if action == Action::World {
            let engines = Engine::ALL.map(|engine| (engine, engine_label(engine)));
            if let Some(engine) = choice_menu(ui, "Engine", |ui| choose(ui, self.board.status().engine_choice, engines))
            {
                self.world.write(WorldCommand::Engine(engine));
            }
        }
    }
}

/// With an arrow of our own, since egui's is not in the fonts that a page downloads.
fn submenu<'a, T>(ui: &mut Ui, title: impl IntoAtoms<'a>, contents: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let button = SubMenuButton::from_button(egui::Button::new(title).right_text(icon::CARET_RIGHT));
    button.ui(ui, contents).1.map(|shown| shown.inner)
}

/// By itself, egui closes a submenu after a click but not after a tap.
fn choice_menu<T>(ui: &mut Ui, title: &str, choices: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    submenu(ui, (indent(), title), |ui| choices(ui).inspect(|_| ui.close())).flatten()
}

/// In place of an icon.
fn indent() -> egui::Atom<'static> {
    "".atom_size(egui::Vec2::splat(16.0))
}

fn recent_files(ui: &mut Ui, paths: &[PathBuf]) -> Option<PathBuf> {
    let list = |ui: &mut Ui| {
        let mut is_clicked = |path: &&PathBuf| {
            ui.button(path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.display().to_string())
                .clicked()
        };
        paths.iter().filter(&mut is_clicked).fold(None, |_, path| Some(path.clone()))
    };
    ui.add_enabled_ui(!paths.is_empty(), |ui| choice_menu(ui, "Open recent", list)).inner
}
