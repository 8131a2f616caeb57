//! What is drawn over the board: fresh edits, the board's edge, selections, stamps and outlines.

use bevy_egui::egui::{self, Color32, CursorIcon, Painter, Stroke, StrokeKind};

use super::widgets::{grouped, sentence};
use super::{colour, palette};
use crate::analysis::survey::{Finding, bounds_of};
use crate::app::actions::Action;
use crate::app::editor::{Gesture, Inspection, Tool, stroke};
use crate::app::game::Game;
use crate::engine::{Cells, Point, Rect};

/// More single cells than this would make the frame late, and will be in the picture soon anyway.
const MOST_CELLS: usize = 20_000;

pub(super) fn show(painter: &Painter, game: &mut Game) {
    let (palette, editor, camera) = (palette(game), &*game.editor, &*game.camera);
    let (marker, live) = (colour(palette.marker), colour(palette.cell));
    let on_screen = |rect: Rect| {
        let rect = egui::Rect::from_min_max(
            camera.point_from_cell(rect.corner()).into(),
            camera.point_from_cell(Point::new(rect.right, rect.bottom)).into(),
        );
        egui::Rect::from_min_size(rect.min, rect.size().max(egui::Vec2::splat(1.0)))
    };
    let outline = |rect: Rect, width: f32, colour: Color32| {
        _ = painter.rect_stroke(on_screen(rect), 0.0, Stroke::new(width, colour), StrokeKind::Outside)
    };
    let mut cells_left = MOST_CELLS;
    let mut fill = |cells: &Cells, colour: Color32| {
        let drawn = cells
            .points()
            .take(cells_left)
            .map(|cell| painter.rect_filled(on_screen(Rect::at(cell, 1, 1)), 0.0, colour));
        cells_left -= drawn.count();
    };

    let board = game.simulation.status.board;
    if !board.is_plane() {
        outline(board.rect(), 1.5, if board.wraps { marker } else { colour(palette.hot) }.gamma_multiply(0.7));
    }
    for pending in &editor.pending {
        fill(&pending.cells, if pending.alive { live } else { colour(palette.background) });
    }
    let mut selection = editor.selection;
    match editor.gesture {
        Some(Gesture::Line { from, to }) => fill(&stroke(from, to, game.settings.saved.brush), marker),
        Some(Gesture::Move { from, to }) => {
            selection = selection.map(|rect| rect.shifted(to.x - from.x, to.y - from.y))
        }
        _ => {}
    }
    if let Some(rect) = selection {
        editor.lifted.iter().for_each(|lifted| lifted.thumbnail.paint(painter, on_screen(rect), marker));
        for (piece, shift) in board.pieces(rect) {
            painter.rect_filled(on_screen(piece.shifted(shift.x, shift.y)), 0.0, marker.gamma_multiply(0.16));
            outline(piece.shifted(shift.x, shift.y), 1.5, marker);
        }
    }
    if let Some(place) = game.panels.census.visited() {
        painter.circle_stroke(
            on_screen(Rect::at(place, 1, 1)).center(),
            (camera.points_per_cell() as f32 * 5.0).max(12.0),
            Stroke::new(2.0, marker),
        );
    }

    let Some(cell) = editor.pointer else { return };
    let brush = i64::from(game.settings.saved.brush);
    let cursor = match (&editor.stamp, editor.tool) {
        (Some(stamp), _) => {
            painter.rect_filled(on_screen(stamp.rect_at(cell)), 0.0, colour(palette.background).gamma_multiply(0.6));
            stamp.thumbnail.paint(painter, on_screen(stamp.rect_at(cell)), marker);
            outline(stamp.rect_at(cell), 1.0, marker);
            CursorIcon::Default
        }
        (_, Tool::Hand) => CursorIcon::Grab,
        (_, Tool::Select) if selection.is_some_and(|rect| rect.contains(cell)) => CursorIcon::Move,
        (_, Tool::Select) => CursorIcon::Crosshair,
        (_, Tool::Inspect) => {
            if let Some(inspection) = &editor.inspection {
                let rect = bounds_of(&inspection.cells).grown(1);
                outline(rect, 2.0, marker);
                card(painter, on_screen(rect), inspection);
            }
            CursorIcon::Default
        }
        _ if game.simulation.is_ambient && game.panels.are_hidden => CursorIcon::Default,
        (_, Tool::Spray) => {
            painter.circle_stroke(
                on_screen(Rect::at(cell, 1, 1)).center(),
                (brush as f32 + 2.5) * camera.points_per_cell() as f32,
                Stroke::new(1.0, marker),
            );
            CursorIcon::Default
        }
        _ => {
            outline(Rect::centred(brush, brush).shifted(cell.x, cell.y), 1.0, marker);
            CursorIcon::Default
        }
    };
    painter.ctx().set_cursor_icon(cursor);
}

fn card(painter: &Painter, object: egui::Rect, inspection: &Inspection) {
    let beside = egui::pos2(object.right() + 10.0, object.top());
    let area = egui::Area::new("inspection".into())
        .order(egui::Order::Tooltip)
        .interactable(false)
        .fixed_pos(beside)
        .constrain_to(painter.clip_rect());
    area.show(painter.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let (title, mut facts) = match &inspection.finding {
                Finding::Object(object) => (object.name.unwrap_or(object.kind()), object.facts()),
                Finding::Active => ("active region", Vec::new()),
                Finding::HeldByEdge => ("held by the board's edge", Vec::new()),
            };
            facts.insert(0, ("cells", grouped(inspection.cells.len())));
            ui.label(egui::RichText::new(sentence(title)).size(15.0).strong());
            egui::Grid::new("facts").min_row_height(0.0).spacing([12.0, 2.0]).show(ui, |ui| {
                for (label, value) in facts {
                    ui.weak(label);
                    ui.label(value.chars().take(52).chain((value.len() > 52).then_some('…')).collect::<String>());
                    ui.end_row();
                }
            });
            if matches!(&inspection.finding, Finding::Object(object) if object.moves()) {
                ui.weak(format!("Press {} to follow it.", Action::Follow.keys()));
            }
        });
    });
}
