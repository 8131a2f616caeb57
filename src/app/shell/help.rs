//! Help: the game, its rules in pictures, every key, and About.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::{self, Ui};

use super::panels::Dialog;
use crate::app::documents::settings::Settings;
use crate::app::input::actions::{Action, ctrl_name, menus};
use crate::app::widgets::basics::{section, segments};
use crate::app::widgets::buttons::Buttons;
use crate::app::widgets::dialog::DialogWindow;
use crate::app::widgets::fonts::icon;
use crate::app::widgets::style::colour;
use crate::engine::rule::cell::{CENTRE, E, N, NE, NW, S, SW, W};
use crate::engine::{Config, Rule};
use crate::picture::theme::Palette;
use crate::plugins::LifeBoard;
use crate::words::counted;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Page {
    #[default]
    Game,
    Keys,
    About,
}

const POINTER: [(&str, &str); 8] = [
    ("Toggle a cell, or draw", "Click, or drag"),
    ("Zoom", "Wheel, touchpad or pinch"),
    ("Dive in from afar", "Double click"),
    ("Pan", "Right, middle or Shift drag"),
    ("Pan and zoom by touch", "Two fingers"),
    ("Pan, or nudge what is held", "Arrow keys"),
    ("Nudge by ten", "Ctrl and arrows"),
    ("Select from the cursor", "Shift and arrows"),
];

pub(crate) fn show(
    mut window: DialogWindow,
    mut page: Local<Page>,
    settings: Res<Settings>,
    board: Res<LifeBoard>,
    mut buttons: Buttons,
) {
    window.show(Dialog::Help, "Help", 680.0, |ui, showing| {
        if let Some(action) = pages(ui, &mut page, &settings.look().palette(), board.config()) {
            buttons.ask(action);
            showing.is_done = true;
        }
    });
}

/// Returns what the player wants to try.
fn pages(ui: &mut Ui, page: &mut Page, palette: &Palette, config: &Config) -> Option<Action> {
    let mut chosen = None;
    segments(
        ui,
        page,
        &[(Page::Game, "The Game of Life"), (Page::Keys, "Keys"), (Page::About, "About")],
        ui.available_width(),
    );
    egui::ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| match page {
        Page::Game => chosen = the_game(ui, palette),
        Page::Keys => keys(ui),
        Page::About => {
            ui.heading(concat!("Lifescope ", env!("CARGO_PKG_VERSION")));
            ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), ". Free to use under the MIT or the Apache 2.0 licence."));
            ui.label(format!("Running the {} kernel on {}.", config.kernel.name(), counted(config.threads, "thread")));
            ui.label("The Game of Life is John Conway's, and HashLife is Bill Gosper's. The library credits each pattern's discoverer, after Stephen Silver's Life Lexicon. File formats and conventions follow Golly, and apgcodes follow Catagolue.");
        }
    });
    chosen
}

fn the_game(ui: &mut Ui, palette: &Palette) -> Option<Action> {
    ui.label("John Conway's Game of Life plays itself. Each cell of the grid is alive or dead, and has eight neighbours. In every generation, all cells change at once, by these rules:");
    ui.add_space(8.0);
    let rules = [
        ("Birth", "A dead cell with exactly three live neighbours comes alive.", NW | E | S),
        ("Survival", "A live cell with two or three live neighbours stays alive.", CENTRE | NW | E),
        ("Loneliness", "A live cell with fewer than two dies.", CENTRE | NE),
        ("Crowding", "A live cell with more than three dies.", CENTRE | N | W | E | SW),
    ];
    let count = if ui.available_width() > 560.0 { 4 } else { 2 };
    for row in rules.chunks(count) {
        ui.columns(count, |columns| {
            for (ui, &(title, text, cells)) in columns.iter_mut().zip(row) {
                ui.strong(title);
                ui.horizontal(|ui| {
                    neighbourhood(ui, cells, palette);
                    ui.label(icon::ARROW_RIGHT);
                    neighbourhood(ui, cells & !CENTRE | if Rule::default().lives(cells) { CENTRE } else { 0 }, palette);
                });
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| ui.label(text));
            }
        });
        ui.add_space(8.0);
    }
    ui.label("From that come shapes that stay still, that blink, that fly, and that build others. A random start is called a soup. Where it still changes, it is a fire. After a few thousand generations it has left an ash of such objects, and the rare ones among them are its landmarks.");
    let offers = ui.horizontal_wrapped(|ui| {
        [Action::Opening, Action::Explain].map(|action| ui.button(action.label()).clicked().then_some(action))
    });
    section(ui, "Things to try");
    let ideas = [
        ("See the whole soup", Action::Fit),
        ("Fly to the rarest object", Action::NextLandmark),
        ("See how far one click spreads", Action::Ripples),
        ("Point at things to learn what they are", Action::Inspect),
        ("Open a classic pattern", Action::Library),
    ];
    table(ui, "ideas", ideas.into_iter().map(|(idea, action)| (idea, action.keys())));
    offers.inner.into_iter().flatten().next()
}

fn neighbourhood(ui: &mut Ui, cells: usize, palette: &Palette) {
    const CELL: f32 = 17.0;
    let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(3.0 * CELL), egui::Sense::hover());
    for index in 0..9 {
        let square = egui::Rect::from_min_size(
            rect.min + egui::vec2((index % 3) as f32, (index / 3) as f32) * CELL,
            egui::Vec2::splat(CELL - 1.0),
        );
        let fill = if cells >> index & 1 == 0 {
            palette.outside
        } else if index == 4 {
            palette.hot
        } else {
            palette.cell
        };
        ui.painter().rect(
            square,
            1.0,
            colour(fill),
            egui::Stroke::new(if index == 4 { 1.0 } else { 0.0 }, colour(palette.hot)),
            egui::StrokeKind::Inside,
        );
    }
}

fn table<'a>(ui: &mut Ui, id: &str, rows: impl Iterator<Item = (&'a str, String)>) {
    ui.push_id(id, |ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (0.0, 3.0);
        ui.set_max_width(ui.available_width().min(400.0) - 14.0);
        for (what, how) in rows {
            let what = egui::Label::new(what.trim_end_matches('…')).truncate();
            egui::Sides::new().shrink_left().show(ui, |ui| ui.add(what), |ui| ui.strong(how));
        }
    });
}

fn keys(ui: &mut Ui) {
    let count = if ui.available_width() > 640.0 { 2 } else { 1 };
    ui.columns(count, |columns| {
        section(&mut columns[0], "Pointer");
        table(
            &mut columns[0],
            "pointer",
            POINTER.into_iter().map(|(what, how)| (what, how.replace("Ctrl", ctrl_name()))),
        );
        for (index, (title, actions)) in menus().enumerate() {
            let ui = &mut columns[usize::from(count == 2 && 2 * index >= menus().len())];
            section(ui, title);
            table(
                ui,
                title,
                actions.map(|action| (action.label(), action.keys())).filter(|(_, keys)| !keys.is_empty()),
            );
        }
    });
}
