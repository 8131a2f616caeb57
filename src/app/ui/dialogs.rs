//! The floating windows, and the two that are a single field.

use bevy_egui::egui::{self, Align2, Ui};

use super::widgets::{parse_count, problem, was_entered};
use super::{census, help, library, new_board, world};
use crate::app::files::Purpose;
use crate::app::game::Game;
use crate::engine::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::app) enum Dialog {
    NewBoard,
    Library,
    World,
    Census,
    GoTo,
    Help,
    /// Stands in where the system has no file dialog.
    Path,
}

impl Game<'_> {
    pub fn toggle(&mut self, dialog: Dialog) {
        if self.panels.dialogs.contains(&dialog) { self.close_dialog(dialog) } else { self.open_dialog(dialog) }
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.close_dialog(dialog);
        self.panels.dialogs.push(dialog);
        self.panels.just_opened = Some(dialog);
        match dialog {
            Dialog::NewBoard => self.panels.new_board = new_board::Form::from(&*self.simulation),
            Dialog::World => self.panels.world = world::Form::from(&*self.simulation),
            Dialog::Census => self.take_census(),
            _ => {}
        }
    }

    pub fn close_dialog(&mut self, dialog: Dialog) {
        self.panels.dialogs.retain(|open| *open != dialog);
        self.agenda.frame_within(std::time::Duration::ZERO);
    }
}

pub(super) fn show(context: &egui::Context, board: egui::Rect, game: &mut Game) {
    for dialog in game.panels.dialogs.clone() {
        let (title, width, content): (_, f32, fn(&mut Ui, &mut Game)) = match dialog {
            Dialog::NewBoard => ("New board", 400.0, new_board::show),
            Dialog::Library => ("Pattern library", 520.0, library::show),
            Dialog::World => ("Rule and board", 440.0, world::show),
            Dialog::Census => ("Census", 310.0, census::show),
            Dialog::GoTo => ("Go to coordinates", 280.0, go_to),
            Dialog::Help => ("Help", 620.0, help::show),
            Dialog::Path => ("File name", 480.0, path_prompt),
        };
        // The census stays to one side, since the camera flies to what it lists.
        let (pivot, position) = match dialog {
            Dialog::Census => (Align2::LEFT_TOP, board.left_top() + egui::vec2(10.0, 10.0)),
            _ => (
                Align2::CENTER_TOP,
                board.center_top() + egui::vec2(0.0, if game.panels.offers.is_empty() { 14.0 } else { 56.0 }),
            ),
        };
        let mut is_open = true;
        let window = egui::Window::new(egui::RichText::new(title).size(14.0))
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false)
            .pivot(pivot)
            .default_pos(position);
        window.default_height(board.height() - 70.0).show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 30.0));
            ui.set_max_height(board.height() - 80.0);
            content(ui, game);
            // A new window is laid out once unseen, and nothing in it can take the focus then.
            game.panels.just_opened.take_if(|opened| *opened == dialog && !ui.is_sizing_pass());
        });
        if !is_open {
            game.close_dialog(dialog);
        }
    }
    if !game.panels.dialogs.contains(&Dialog::Census) {
        game.panels.census.forget();
    }
}

/// A text field that has the keyboard when its window opens.
pub(super) fn first_field(ui: &mut Ui, text: &mut String, hint: &str, takes_focus: bool) -> egui::Response {
    let field = ui.add(
        egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)),
    );
    if takes_focus {
        field.request_focus();
    }
    field
}

fn parse_cell(text: &str) -> Option<Point> {
    let coordinate = |word: &str| {
        let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
        Some(sign * i64::try_from(parse_count(digits)?).ok()?)
    };
    // With a space between the two, commas may separate thousands.
    let separator = if text.trim().contains(' ') { ' ' } else { ',' };
    let words: Vec<&str> = text.split(separator).filter(|word| !word.trim_matches(',').is_empty()).collect();
    let &[x, y] = &words[..] else { return None };
    Some(Point::new(coordinate(x)?, coordinate(y)?)).filter(|&cell| Rect::WORLD.contains(cell))
}

fn go_to(ui: &mut Ui, game: &mut Game) {
    let panels = &mut *game.panels;
    let field = first_field(
        ui,
        &mut panels.coordinates_text,
        "x y, such as 120 -45 or 1e12 0",
        panels.just_opened == Some(Dialog::GoTo),
    );
    let cell = parse_cell(&panels.coordinates_text);
    if cell.is_none() && !panels.coordinates_text.is_empty() {
        ui.weak("Two whole numbers, each within 2^60 of 0.");
    }
    let is_confirmed = ui.add_enabled(cell.is_some(), egui::Button::new("Go")).clicked() || was_entered(ui, &field);
    if let Some(cell) = cell.filter(|_| is_confirmed) {
        game.panels.coordinates_text.clear();
        game.camera.visit(cell);
        game.close_dialog(Dialog::GoTo);
    }
}

fn path_prompt(ui: &mut Ui, game: &mut Game) {
    let panels = &mut *game.panels;
    let field = first_field(ui, &mut panels.path_prompt.1, "", panels.just_opened == Some(Dialog::Path));
    let (purpose, text) = &panels.path_prompt;
    let (purpose, path) = (*purpose, purpose.completed(text.trim().into()));
    let replaces = purpose != Purpose::Open && path.exists();
    if replaces {
        problem(ui, "This file exists already.");
    }
    if ui.button(if replaces { "Replace" } else { purpose.verb() }).clicked() || (was_entered(ui, &field) && !replaces)
    {
        game.use_file(purpose, path);
        game.close_dialog(Dialog::Path);
    }
}
