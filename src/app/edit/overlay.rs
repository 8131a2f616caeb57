//! What is drawn over the board: fresh edits, the board's edge, selections, stamps and outlines.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Color32, CursorIcon, Painter, Stroke, StrokeKind};

use crate::app::documents::settings::Settings;
use crate::app::options::Options;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::{Layout, Panels};
use crate::app::widgets::style::colour;
use crate::app::widgets::thumbnail;
use crate::engine::{Board, Cells, Point, Rect};
use crate::picture::hexagon;
use crate::picture::light::Rgb;
use crate::picture::theme::Palette;
use crate::plugins::editor::{Gesture, stroke};
use crate::plugins::{BoardCamera, Editor, LifeBoard, Tool};
use crate::session::Stamp;

/// More single cells than this would make the frame late, and will be in the picture soon anyway.
const MOST_CELLS: usize = 20_000;

pub(crate) fn show(
    (canvas, layout, panels, options): (Res<Canvas>, Res<Layout>, Res<Panels>, Res<Options>),
    (board, camera, editor): (Res<LifeBoard>, Res<BoardCamera>, Res<Editor>),
    settings: Res<Settings>,
) {
    let (painter, palette) = (canvas.painter_at(layout.board), settings.look().palette());
    let overlay =
        Overlay { painter, corner: layout.board.min, camera: &camera, palette, marker: colour(palette.marker) };
    let colours = settings.state_colours(board.status().rule).unwrap_or(vec![palette.background, palette.cell]);
    overlay.edits(&editor, board.status().board, &colours);

    if let Some(cell) = editor.aim().filter(|_| editor.has_stamp() || !(options.is_ambient && panels.are_hidden())) {
        canvas.ctx().set_cursor_icon(overlay.tool(cell, &editor));
    }
}

struct Overlay<'a> {
    painter: Painter,
    corner: egui::Pos2,
    camera: &'a BoardCamera,
    palette: Palette,
    marker: Color32,
}

impl Overlay<'_> {
    fn on_screen(&self, rect: Rect) -> egui::Rect {
        let [min, max] = [rect.corner(), Point::new(rect.right, rect.bottom)]
            .map(|cell| self.corner + egui::Vec2::from(self.camera.point_from_cell(cell).to_array()));
        let lean = egui::vec2(self.camera.view().lean() as f32 * (max.y - min.y), 0.0);
        egui::Rect::from_min_size(min - lean, (max - min + 2.0 * lean).max(egui::Vec2::splat(1.0)))
    }

    /// Clockwise from the top left. Among hexagons, a rectangle leans.
    fn corners(&self, Rect { left, top, right, bottom }: Rect) -> [egui::Pos2; 4] {
        let point = |(x, y)| self.corner + egui::Vec2::from(self.camera.point_from_cell(Point::new(x, y)).to_array());
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(point)
    }

    fn shape(&self, rect: Rect, fill: Color32, stroke: Stroke) {
        let (on_screen, scale) = (self.on_screen(rect), self.camera.points_per_cell() as f32);
        let points = match self.camera.view().is_hexagonal && scale * rect.width().max(rect.height()) as f32 > 2.0 {
            false => {
                self.painter.rect(on_screen, 0.0, fill, stroke, StrokeKind::Outside);
                return;
            }
            true if rect.area() == 1 => {
                hexagon::CORNERS.map(|corner| on_screen.center() + egui::Vec2::from(corner) * scale).into()
            }
            true => self.corners(rect).into(),
        };
        self.painter.add(egui::Shape::convex_polygon(points, fill, stroke));
    }

    fn outline(&self, rect: Rect, width: f32, colour: Color32) {
        self.shape(rect, Color32::TRANSPARENT, Stroke::new(width, colour));
    }

    fn shade(&self, rect: Rect, colour: Color32) {
        self.shape(rect, colour, Stroke::NONE);
    }

    fn picture(&self, stamp: &Stamp, rect: Rect) {
        match self.camera.view().is_hexagonal {
            true => thumbnail::paint_leaning(&self.painter, &stamp.thumbnail, self.corners(rect), self.marker),
            false => thumbnail::paint(&self.painter, &stamp.thumbnail, self.on_screen(rect), self.marker),
        }
    }

    fn ring(&self, cell: Point, radius: f32, width: f32) {
        self.painter.circle_stroke(
            self.on_screen(Rect::at(cell, 1, 1)).center(),
            radius,
            Stroke::new(width, self.marker),
        );
    }

    /// The board's edge, fresh strokes and the selection.
    fn edits(&self, editor: &Editor, board: Board, colours: &[Rgb]) {
        let mut cells_left = MOST_CELLS;
        let mut fill = |cells: &Cells, colour: Color32| {
            cells_left -=
                cells.points().take(cells_left).inspect(|&cell| self.shade(Rect::at(cell, 1, 1), colour)).count();
        };
        if !board.is_plane() {
            self.outline(
                board.rect(),
                1.5,
                if board.wraps || board.seam.is_some() { self.marker } else { colour(self.palette.hot) }
                    .gamma_multiply(0.7),
            );
        }
        for pending in editor.pending() {
            fill(&pending.cells, colour(colours[usize::from(pending.state).min(colours.len() - 1)]));
        }
        let flash = editor.flash();
        fill(&flash.cells, colour(self.palette.newborn).gamma_multiply(0.75 * flash.strength));
        if let Some(rect) = flash.rect {
            self.shade(rect, colour(self.palette.newborn).gamma_multiply(0.2 * flash.strength));
        }
        let mut selection = editor.selection();
        match editor.gesture() {
            Some(Gesture::Line { from, to }) => {
                fill(&stroke(from, to, editor.brush(), self.camera.view().is_hexagonal), self.marker)
            }
            Some(Gesture::Move { from, to }) => {
                selection = selection.map(|rect| rect.shifted(to.x - from.x, to.y - from.y))
            }
            _ => {}
        }
        let Some(rect) = selection else { return };
        if let Some(lifted) = editor.lifted() {
            self.picture(lifted, rect);
        }
        if board.is_across_seam(rect) {
            self.outline(rect, 1.0, self.marker);
        }
        for (piece, shift) in board.pieces(rect) {
            self.shade(piece.shifted(shift.x, shift.y), self.marker.gamma_multiply(0.16));
            self.outline(piece.shifted(shift.x, shift.y), 1.5, self.marker);
        }
    }

    /// The strip that a spaceship in `rect` will sweep.
    fn lane(&self, rect: Rect, heading: Point) {
        let (ship, way) = (
            self.on_screen(rect),
            egui::vec2(heading.x as f32 - self.camera.view().lean() as f32 * heading.y as f32, heading.y as f32)
                .normalized(),
        );
        let (across, ahead) =
            (way.rot90() * way.rot90().abs().dot(ship.size()) / 2.0, way * self.painter.clip_rect().size().length());
        let [left, right] = [ship.center() + across, ship.center() - across];
        let strip = vec![left, left + ahead, right + ahead, right];
        self.painter.add(egui::Shape::convex_polygon(strip, self.marker.gamma_multiply(0.05), Stroke::NONE));
        let stroke = Stroke::new(1.0, self.marker.gamma_multiply(0.6));
        self.painter.extend(egui::Shape::dashed_line(&[ship.center(), ship.center() + ahead], stroke, 6.0, 6.0));
    }

    /// What a press on `cell` would do.
    fn tool(&self, cell: Point, editor: &Editor) -> CursorIcon {
        let brush = i64::from(editor.brush());
        let is_moving = matches!(editor.gesture(), Some(Gesture::Move { .. }));
        if editor.cursor().is_some() {
            self.outline(Rect::at(cell, 1, 1), 2.5, self.marker);
        }
        match (editor.stamp().zip(editor.stamp_rect()), editor.tool()) {
            (Some((stamp, rect)), _) => {
                if let Some(heading) = stamp.heading {
                    self.lane(rect, heading);
                }
                self.shade(rect, colour(self.palette.background).gamma_multiply(0.6));
                self.picture(stamp, rect);
                self.outline(rect, 1.0, self.marker);
            }
            _ if editor.is_too_fine(self.camera.points_per_cell()) => return CursorIcon::Grab,
            (_, Tool::Hand) => return CursorIcon::Grab,
            (_, Tool::Select) if is_moving || editor.selection().is_some_and(|rect| rect.contains(cell)) => {
                return CursorIcon::Move;
            }
            (_, Tool::Select) => return CursorIcon::Crosshair,
            (_, Tool::Inspect) => {}
            (_, Tool::Spray) => self.ring(cell, (brush as f32 + 2.5) * self.camera.points_per_cell() as f32, 1.0),
            _ => self.outline(Rect::centred(brush, brush).shifted(cell.x, cell.y), 1.0, self.marker),
        }
        CursorIcon::Default
    }
}
