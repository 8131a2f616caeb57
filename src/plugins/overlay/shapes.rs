//! Turns what the editor holds into shapes.

use std::f32::consts::TAU;

use bevy::prelude::{Alpha, Srgba, Vec2};
use bevy::window::SystemCursorIcon;

use super::shape::{Paint, Shape};
use crate::engine::rule::Tiling;
use crate::engine::{Board, Cells, Point, Rect, Rule};
use crate::picture::light::Rgb;
use crate::picture::theme::{Palette, Theme};
use crate::picture::{hexagon, states, triangle};
use crate::plugins::camera::BoardCamera;
use crate::plugins::editor::{Editor, Gesture, Tool};
use crate::plugins::view::BoardView;
use crate::session::Stamp;

/// More single cells than this would make the frame late, and will be in the picture soon anyway.
const MOST_CELLS: usize = 20_000;
const CORNERS_OF_A_RING: u8 = 64;
/// In points.
const DASH: f32 = 6.0;
/// The picture of a long, thin pattern could otherwise fall between two rows of pixels.
const THINNEST_PICTURE: f32 = 2.0;

fn colour([red, green, blue]: Rgb) -> Srgba {
    Srgba::rgb_u8(red, green, blue)
}

pub(super) fn corners_of(bevy::math::Rect { min, max }: bevy::math::Rect) -> [Vec2; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

pub(super) struct Shapes<'a> {
    list: Vec<Shape>,
    cells_left: usize,
    camera: &'a BoardCamera,
    view_size: Vec2,
    theme: Theme,
    palette: Palette,
    marker: Srgba,
}

impl<'a> Shapes<'a> {
    pub fn new(camera: &'a BoardCamera, view: &BoardView) -> Self {
        let (theme, palette) = (view.look.theme, view.look.palette());
        let marker = colour(palette.marker);
        Self { list: Vec::new(), cells_left: MOST_CELLS, camera, view_size: view.size, theme, palette, marker }
    }

    pub fn into_list(self) -> Vec<Shape> {
        self.list
    }

    pub fn edge(&mut self, board: Board) {
        if !board.is_plane() {
            let colour = if board.wraps || board.seam.is_some() { self.marker } else { colour(self.palette.hot) };
            self.rect(board.rect(), Paint::Outline(1.5, colour.with_alpha(0.7)));
        }
    }

    /// The strokes that are not in the picture yet, and the flash of those that are.
    pub fn fresh_edits(&mut self, editor: &Editor, rule: Rule) {
        let Palette { background, cell, bright, .. } = self.palette;
        if !editor.pending().is_empty() {
            let colours = states::colours_of(rule, self.theme, background).unwrap_or(vec![background, cell]);
            for pending in editor.pending() {
                self.cells(&pending.cells, colour(colours[usize::from(pending.state).min(colours.len() - 1)]));
            }
        }
        let flash = editor.flash();
        self.cells(&flash.cells, colour(bright).with_alpha(0.75 * flash.strength));
        if let Some(rect) = flash.rect {
            self.rect(rect, Paint::Fill(colour(bright).with_alpha(0.2 * flash.strength)));
        }
        if let Some(Gesture::Figure { from, to }) = editor.gesture() {
            self.cells(&editor.figure(from, to, rule.is_hexagonal()), self.marker);
        }
    }

    pub fn selection(&mut self, editor: &Editor, board: Board) {
        let Some(mut rect) = editor.selection() else { return };
        if let Some(Gesture::Move { from, to }) = editor.gesture() {
            rect = rect.shifted(to.x - from.x, to.y - from.y);
        }
        if let Some(lifted) = editor.lifted() {
            self.picture(lifted, rect);
        }
        if board.is_across_seam(rect) {
            self.rect(rect, Paint::Outline(1.0, self.marker));
        }
        for (piece, shift) in board.pieces(rect) {
            self.rect(piece.shifted(shift.x, shift.y), Paint::Fill(self.marker.with_alpha(0.16)));
            self.rect(piece.shifted(shift.x, shift.y), Paint::Outline(1.5, self.marker));
        }
    }

    /// What a press on `cell` would do.
    pub fn tool(&mut self, cell: Point, editor: &Editor) -> SystemCursorIcon {
        let (brush, outline) = (i64::from(editor.brush()), Paint::Outline(1.0, self.marker));
        let is_moving = matches!(editor.gesture(), Some(Gesture::Move { .. }));
        if editor.cursor().is_some() {
            self.rect(Rect::at(cell, 1, 1), Paint::Outline(2.5, self.marker));
        }
        match (editor.stamp().zip(editor.stamp_rect()), editor.tool()) {
            (Some((stamp, rect)), _) => {
                if let Some(heading) = stamp.heading {
                    self.lane(rect, heading);
                }
                self.rect(rect, Paint::Fill(colour(self.palette.background).with_alpha(0.6)));
                self.picture(stamp, rect);
                self.rect(rect, outline);
            }
            _ if editor.is_too_fine(self.camera.points_per_cell()) => return SystemCursorIcon::Grab,
            (_, Tool::Hand) => return SystemCursorIcon::Grab,
            (_, Tool::Select) if is_moving || editor.selection().is_some_and(|rect| rect.contains(cell)) => {
                return SystemCursorIcon::Move;
            }
            (_, Tool::Select) => return SystemCursorIcon::Crosshair,
            (_, Tool::Inspect) => {}
            (_, Tool::Fill) => self.rect(Rect::at(cell, 1, 1), outline),
            (_, Tool::Spray) => self.ring(cell, brush as f32 + 2.5, outline),
            _ => self.rect(Rect::centred(brush, brush).shifted(cell.x, cell.y), outline),
        }
        SystemCursorIcon::Default
    }

    /// Clockwise from the top left. Among hexagons, a rectangle leans.
    fn corners(&self, Rect { left, top, right, bottom }: Rect) -> [Vec2; 4] {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        corners.map(|(x, y)| self.camera.point_from_cell(Point::new(x, y)))
    }

    fn rect(&mut self, rect: Rect, paint: Paint) {
        let (around, scale) = (self.camera.points_around(rect), self.camera.points_per_cell() as f32);
        let is_visible = scale * rect.width().max(rect.height()) as f32 > 2.0;
        self.list.push(match (if is_visible { self.camera.view().tiling } else { Tiling::Squares }, rect.area()) {
            (tiling @ Tiling::Triangles { .. }, 1) => {
                let turned = if tiling.points_up(rect.corner()) { -scale } else { scale };
                Shape::Polygon(
                    triangle::CORNERS.map(|corner| around.center() + Vec2::from(corner) * turned).into(),
                    paint,
                )
            }
            (Tiling::Squares | Tiling::Triangles { .. }, _) => Shape::Rectangle(around, paint),
            (Tiling::Hexagons, 1) => {
                let hexagon = hexagon::CORNERS.map(|corner| around.center() + Vec2::from(corner) * scale);
                Shape::Polygon(hexagon.into(), paint)
            }
            (Tiling::Hexagons, _) => Shape::Polygon(self.corners(rect).into(), paint),
        });
    }

    fn cells(&mut self, cells: &Cells, colour: Srgba) {
        for cell in cells.points().take(self.cells_left) {
            self.rect(Rect::at(cell, 1, 1), Paint::Fill(colour));
            self.cells_left -= 1;
        }
    }

    fn picture(&mut self, stamp: &Stamp, rect: Rect) {
        let around = self.camera.points_around(rect);
        let thick = around.union(bevy::math::Rect::from_center_size(around.center(), Vec2::splat(THINNEST_PICTURE)));
        let corners = if self.camera.view().is_hexagonal() { self.corners(rect) } else { corners_of(thick) };
        self.list.push(Shape::Picture(stamp.thumbnail.clone(), corners, self.marker));
    }

    /// The radius is in cells.
    fn ring(&mut self, cell: Point, radius: f32, paint: Paint) {
        let centre = self.camera.points_around(Rect::at(cell, 1, 1)).center();
        let radius = radius * self.camera.points_per_cell() as f32;
        let corner =
            |index: u8| centre + radius * Vec2::from_angle(TAU * f32::from(index) / f32::from(CORNERS_OF_A_RING));
        self.list.push(Shape::Polygon((0..CORNERS_OF_A_RING).map(corner).collect(), paint));
    }

    /// The strip that a spaceship in `rect` will sweep.
    fn lane(&mut self, rect: Rect, heading: Point) {
        let (ship, lean) = (self.camera.points_around(rect), self.camera.view().lean() as f32);
        let way = Vec2::new(heading.x as f32 - lean * heading.y as f32, heading.y as f32).normalize();
        let (across, length) = (way.perp() * way.perp().abs().dot(ship.size()) / 2.0, self.view_size.length());
        let [left, right] = [ship.center() - across, ship.center() + across];
        let strip = vec![left, left + way * length, right + way * length, right];
        self.list.push(Shape::Polygon(strip, Paint::Fill(self.marker.with_alpha(0.05))));
        for dash in (0..(length / DASH) as u32).step_by(2) {
            let ends = [dash, dash + 1].map(|dashes| ship.center() + way * DASH * dashes as f32);
            self.list.push(Shape::Line(ends, 1.0, self.marker.with_alpha(0.6)));
        }
    }
}
