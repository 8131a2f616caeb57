//! The switch for teaching: each cell shows its count of neighbours and its fate, and the one pointed at says why.

use bevy::prelude::{App, Local, Res, ResMut};
use bevy_egui::egui::{self, Align2, FontId, Stroke, vec2};

use crate::analysis::explaining::Prospect;
use crate::app::documents::settings::Settings;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::learn::opening::Opening;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::Layout;
use crate::app::widgets::style::colour;
use crate::engine::Point;
use crate::plugins::{BoardCamera, Editor, LifeBoard};

/// The points that a cell needs for its marks and a number of up to two digits.
const SMALLEST_CELL: f64 = 14.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Features, switch);
}

fn switch(
    (settings, opening, camera): (Res<Settings>, Res<Opening>, Res<BoardCamera>),
    mut board: ResMut<LifeBoard>,
    mut is_on: Local<bool>,
) {
    let is_wanted = (settings.explains || opening.explains()) && camera.points_per_cell() >= SMALLEST_CELL;
    if std::mem::replace(&mut *is_on, is_wanted) != is_wanted {
        board.explain(is_wanted);
    }
}

/// For a banner, while the switch is on.
pub(crate) fn words(board: &LifeBoard, camera: &BoardCamera, editor: &Editor, is_touched: bool) -> String {
    let (rule, prospects) = (board.status().rule, board.picture().value.prospects.as_ref());
    match editor.aim().and_then(|cell| prospects?.of(cell)) {
        _ if rule.has_b0() => {
            "In this rule empty space comes alive, so its cells cannot be explained as they are shown.".into()
        }
        _ if camera.points_per_cell() < SMALLEST_CELL => "Zoom in to see each cell's neighbours counted.".into(),
        Some(prospect) => prospect.in_words(rule),
        None if is_touched => {
            "A ring will be born, and a cross will die. With Inspect, tap a cell to learn why.".into()
        }
        None => "A ring will be born, and a cross will die. Point at a cell to learn why.".into(),
    }
}

pub(crate) fn show(
    (canvas, layout, settings): (Res<Canvas>, Res<Layout>, Res<Settings>),
    (board, camera): (Res<LifeBoard>, Res<BoardCamera>),
) {
    let side = camera.points_per_cell();
    let Some(prospects) = board.picture().value.prospects.as_ref().filter(|_| side >= SMALLEST_CELL) else { return };
    let (painter, palette, rule) = (canvas.painter_at(layout.board), settings.look().palette(), board.status().rule);
    let (side, has_counts, ground) = (side as f32, rule.counts_neighbours(), colour(palette.background));
    for cell in camera.cells_in_sight().points() {
        let Some(Prospect { state, next, neighbours }) = prospects.of(cell) else { continue };
        let [corner, opposite] = [cell, Point::new(cell.x + 1, cell.y + 1)].map(|cell| camera.point_from_cell(cell));
        let middle = layout.board.min + egui::Vec2::from(corner.midpoint(opposite).to_array());
        let width = (side / 16.0).clamp(1.2, 3.0);
        match [state, next].map(|state| rule.counts_as_alive(state)) {
            [false, true] => _ = painter.circle_stroke(middle, 0.4 * side, Stroke::new(width, colour(palette.marker))),
            // The cross leaves its middle to the number.
            [true, false] => {
                for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                    painter.line_segment(
                        [0.2, 0.48].map(|far| middle + way * far * side),
                        Stroke::new(1.6 * width, ground),
                    );
                }
            }
            _ => {}
        }
        let digits = neighbours.to_string();
        let size = (side * (0.95 / digits.len() as f32).min(0.55)).min(24.0).round();
        if (neighbours > 0 || (has_counts && rule.counts_as_alive(state))) && size >= 7.0 {
            // A cell can be of any colour.
            let ink =
                if state == 0 { canvas.visuals().weak_text_color() } else { canvas.visuals().strong_text_color() };
            if state != 0 {
                painter.circle_filled(middle, 0.32 * side, ground);
            }
            painter.text(middle, Align2::CENTER_CENTER, digits, FontId::proportional(size), ink);
        }
    }
}
