//! The menu bar, built from the table of actions.

use bevy_egui::egui::{self, Ui};

use crate::app::actions::{Action, MENUS};
use crate::app::files::Purpose;
use crate::app::game::Game;
use crate::engine::Engine;
use crate::picture::theme::Theme;
use crate::session::{Job, Turn};

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for (title, actions) in MENUS {
            ui.menu_button(*title, |ui| actions.iter().for_each(|&action| item(ui, game, action)));
        }
    });
}

fn item(ui: &mut Ui, game: &mut Game, action: Action) {
    use Action::*;
    if [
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
        NextColours,
        HidePanels,
    ]
    .contains(&action)
    {
        ui.separator();
    }
    let key = action.shortcuts().next().map(|shortcut| shortcut.to_string()).unwrap_or_default();
    if ui
        .add_enabled(
            game.is_available(action),
            egui::Button::new(action.label()).selected(game.is_on(action)).shortcut_text(key),
        )
        .clicked()
    {
        game.agenda.actions.push(action);
    }
    match action {
        Open => drop(ui.add_enabled_ui(!game.settings.saved.recent_files.is_empty(), |ui| {
            ui.menu_button("Open recent", |ui| recent_files(ui, game))
        })),
        World => drop(ui.menu_button("Engine", |ui| engines(ui, game))),
        NextTheme => drop(ui.menu_button("Theme", |ui| {
            Theme::ALL.map(|theme| ui.selectable_value(&mut game.settings.saved.theme, theme, theme.label()))
        })),
        _ => {}
    }
}

fn recent_files(ui: &mut Ui, game: &mut Game) {
    for path in game.settings.saved.recent_files.clone() {
        if ui
            .button(path.file_name().unwrap_or_default().to_string_lossy())
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            game.use_file(Purpose::Open, path);
        }
    }
}

pub(super) fn engine_label(engine: Engine) -> &'static str {
    match engine {
        Engine::Auto => "Automatic",
        Engine::Tiles => "Tiles",
        Engine::HashLife => "HashLife",
    }
}

fn engines(ui: &mut Ui, game: &mut Game) {
    for engine in Engine::ALL {
        if ui.selectable_label(game.simulation.status.engine_choice == engine, engine_label(engine)).clicked() {
            game.ask(
                Job::ChangingEngine,
                Turn::Redirect,
                move |session, control| session.history.universe.set_engine(engine, control),
                |_, ()| {},
            );
        }
    }
}
