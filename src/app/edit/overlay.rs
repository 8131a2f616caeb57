//! Paints the plugins' overlay with egui, whose lines are smooth and lie under the panels' own.

use bevy::prelude::{ColorToPacked, Res, Srgba, Vec2};
use bevy::window::SystemCursorIcon;
use bevy_egui::egui::{self, Color32, CursorIcon, Painter, Stroke, StrokeKind};

use crate::app::options::Options;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::{Layout, Panels};
use crate::app::widgets::thumbnail;
use crate::plugins::{Editor, Overlay, Paint, Shape};

pub(crate) fn show(
    (canvas, layout, panels, options): (Res<Canvas>, Res<Layout>, Res<Panels>, Res<Options>),
    (overlay, editor): (Res<Overlay>, Res<Editor>),
) {
    let painter = canvas.painter_at(layout.board);
    for shape in &overlay.edits {
        paint(&painter, shape, &layout);
    }
    if editor.aim().is_some() && (editor.has_stamp() || !(options.is_ambient && panels.are_hidden())) {
        for shape in &overlay.tool {
            paint(&painter, shape, &layout);
        }
        canvas.ctx().set_cursor_icon(match overlay.cursor {
            SystemCursorIcon::Grab => CursorIcon::Grab,
            SystemCursorIcon::Move => CursorIcon::Move,
            SystemCursorIcon::Crosshair => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
    }
}

fn colour_of(colour: Srgba) -> Color32 {
    let [red, green, blue] = colour.to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue).gamma_multiply(colour.alpha)
}

fn fill_and_stroke(paint: Paint) -> (Color32, Stroke) {
    match paint {
        Paint::Fill(colour) => (colour_of(colour), Stroke::NONE),
        Paint::Outline(width, colour) => (Color32::TRANSPARENT, Stroke::new(width, colour_of(colour))),
    }
}

fn paint(painter: &Painter, shape: &Shape, layout: &Layout) {
    let on_screen = |point: Vec2| layout.board.min + egui::vec2(point.x, point.y);
    match shape {
        Shape::Rectangle(rect, paint) => {
            let (fill, stroke) = fill_and_stroke(*paint);
            painter.rect(layout.on_screen(*rect), 0.0, fill, stroke, StrokeKind::Outside);
        }
        Shape::Polygon(corners, paint) => {
            let (fill, stroke) = fill_and_stroke(*paint);
            painter.add(egui::Shape::convex_polygon(corners.iter().copied().map(on_screen).collect(), fill, stroke));
        }
        Shape::Line(ends, width, colour) => {
            painter.line_segment(ends.map(on_screen), Stroke::new(*width, colour_of(*colour)));
        }
        Shape::Picture(picture, corners, colour) => {
            thumbnail::paint_between(painter, picture, corners.map(on_screen), colour_of(*colour));
        }
    }
}
