//! Paints pictures in full colour.

use std::sync::Arc;

use bevy_egui::egui::{self, ColorImage, TextureOptions, Ui};

use super::style::colour;
use super::textures::texture_of;
use crate::picture::photo::Photo;

/// As large as fits into `room`, in its middle.
pub(crate) fn paint(ui: &Ui, photo: &Arc<Photo>, room: egui::Rect) {
    let texture = texture_of(ui.ctx(), photo, TextureOptions::LINEAR, || {
        ColorImage::new(photo.size, photo.pixels.iter().copied().map(colour).collect())
    });
    let size = egui::Vec2::from(photo.size.map(|side| side as f32));
    let rect = egui::Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    egui::Image::new((texture, size)).paint_at(ui, rect);
    ui.painter().rect_stroke(rect, 0.0, ui.visuals().window_stroke, egui::StrokeKind::Inside);
}
