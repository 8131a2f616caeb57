//! Small pieces that several panels share.

use bevy_egui::egui::{self, Response, RichText, Ui};

use crate::app::words::sentence;
use crate::engine::board::MAX_SIDE;
use crate::engine::{Board, Engine};

/// A text field that has the keyboard when its window opens.
pub(super) fn first_field(ui: &mut Ui, text: &mut String, hint: &str, takes_focus: bool) -> Response {
    let field = ui.add(
        egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)),
    );
    if takes_focus {
        field.request_focus();
    }
    field
}

/// Shows every option with its label, and returns the one that was clicked.
pub(super) fn choose<T: PartialEq, const N: usize>(ui: &mut Ui, current: T, options: [(T, &str); N]) -> Option<T> {
    options
        .map(|(option, label)| ui.selectable_label(option == current, label).clicked().then_some(option))
        .into_iter()
        .flatten()
        .next()
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5).weak().extra_letter_spacing(0.8));
}

pub(super) fn problem(ui: &mut Ui, text: impl ToString) {
    ui.add(egui::Label::new(RichText::new(sentence(&text.to_string())).color(ui.visuals().error_fg_color)).wrap());
}

pub(super) fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

pub(super) fn engine_label(engine: Engine) -> &'static str {
    match engine {
        Engine::Auto => "Automatic",
        Engine::Tiles => "Tiles",
        Engine::HashLife => "HashLife",
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Topology {
    #[default]
    Plane,
    Torus,
    Bounded,
}

impl Topology {
    pub fn of(board: Board) -> Self {
        match board.wraps {
            true => Self::Torus,
            false if board.is_plane() => Self::Plane,
            false => Self::Bounded,
        }
    }

    pub fn board(self, [width, height]: [u32; 2]) -> Board {
        match self {
            Self::Plane => Board::INFINITE,
            Self::Torus => Board::torus(width, height),
            Self::Bounded => Board::bounded(width, height),
        }
    }

    pub fn picker(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.selectable_value(self, Self::Plane, "Infinite plane")
                .on_hover_text("Patterns can grow and fly off in every direction");
            ui.selectable_value(self, Self::Torus, "Torus")
                .on_hover_text("What leaves on one side comes back on the other");
            ui.selectable_value(self, Self::Bounded, "Dead edges").on_hover_text("Nothing lives outside the board");
        });
    }
}

pub(super) fn size_fields(ui: &mut Ui, size: &mut [u32; 2], smallest: u32) {
    for (side, suffix) in size.iter_mut().zip([" wide", " high"]) {
        let speed = 1.0 + f64::from(*side) / 100.0;
        ui.add(egui::DragValue::new(side).range(smallest..=MAX_SIDE).speed(speed).suffix(suffix));
    }
}
