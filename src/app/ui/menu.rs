//! The menu bar, built from the table of actions.

use std::path::PathBuf;

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::buttons::Buttons;
use super::canvas::Canvas;
use super::widgets::{choose, engine_label};
use crate::app::actions::{Action, MENUS};
use crate::app::boards::WorldCommand;
use crate::app::files::{FileCommand, Purpose};
use crate::app::settings::{Preference, Settings};
use crate::engine::Engine;
use crate::picture::theme::Theme;
use crate::plugins::LifeBoard;

const GROUP_STARTS: [Action; 13] = {
    use Action::*;
    [
        Open,
        SavePicture,
        Quit,
        Cut,
        SelectAll,
        ClearInside,
        RotateClockwise,
        Faster,
        Random,
        Follow,
        Bookmark,
        NextColours,
        HidePanels,
    ]
};

pub(super) fn show(
    mut canvas: ResMut<Canvas>,
    mut buttons: Buttons,
    (settings, board): (Res<Settings>, Res<LifeBoard>),
    mut files: MessageWriter<FileCommand>,
    mut world: MessageWriter<WorldCommand>,
    mut preferences: MessageWriter<Preference>,
) {
    let mut item = |ui: &mut Ui, action: Action| {
        if GROUP_STARTS.contains(&action) {
            ui.separator();
        }
        buttons.menu_item(ui, action);
        if action == Action::Open {
            files.write_batch(
                recent_files(ui, &settings.recent_files).map(|path| FileCommand::new(Purpose::Open, path)),
            );
        } else if action == Action::World {
            let engines = Engine::ALL.map(|engine| (engine, engine_label(engine)));
            let chosen = ui.menu_button("Engine", |ui| choose(ui, board.status().engine_choice, engines));
            world.write_batch(chosen.inner.flatten().map(WorldCommand::Engine));
        } else if action == Action::NextTheme {
            let chosen = ui
                .menu_button("Theme", |ui| choose(ui, settings.theme, Theme::ALL.map(|theme| (theme, theme.label()))));
            preferences.write_batch(chosen.inner.flatten().map(Preference::Theme));
        }
    };
    egui::Panel::top("menu").resizable(false).show(&mut canvas, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            for (title, actions) in MENUS {
                ui.menu_button(*title, |ui| actions.iter().for_each(|&action| item(ui, action)));
            }
        });
    });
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
    ui.add_enabled_ui(!paths.is_empty(), |ui| ui.menu_button("Open recent", list)).inner.inner.flatten()
}
