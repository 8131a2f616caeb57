//! Paints thumbnails.

use std::sync::Arc;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Color32, ColorImage, TextureOptions};

use super::textures::texture_of;

use crate::picture::thumbnail::Thumbnail;

/// The picture of a long, thin pattern could otherwise fall between two rows of pixels.
pub(crate) fn thick_enough(rect: egui::Rect) -> egui::Rect {
    rect.union(egui::Rect::from_center_size(rect.center(), egui::Vec2::splat(2.0)))
}

fn texture(context: &egui::Context, thumbnail: &Arc<Thumbnail>) -> egui::TextureId {
    // Crisp for magnifying and smooth for shrinking.
    let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    texture_of(context, thumbnail, options, || {
        ColorImage::new(thumbnail.size, thumbnail.opacities.iter().copied().map(Color32::from_white_alpha).collect())
    })
}

pub(crate) fn paint(painter: &egui::Painter, thumbnail: &Arc<Thumbnail>, rect: egui::Rect, colour: Color32) {
    let used = egui::Rect::from_min_size(egui::Pos2::ZERO, thumbnail.used.into());
    painter.image(texture(painter.ctx(), thumbnail), thick_enough(rect), used, colour);
}

/// The corners go clockwise from the top left.
pub(crate) fn paint_between(
    painter: &egui::Painter,
    thumbnail: &Arc<Thumbnail>,
    corners: [egui::Pos2; 4],
    color: Color32,
) {
    let (mut mesh, [right, bottom]) = (egui::Mesh::with_texture(texture(painter.ctx(), thumbnail)), thumbnail.used);
    let places = [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]];
    mesh.vertices.extend(corners.into_iter().zip(places).map(|(pos, uv)| egui::epaint::Vertex {
        pos,
        uv: uv.into(),
        color,
    }));
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    painter.add(mesh);
}

/// Centred on a tile of its own, with whole pixels to a cell where there is room.
pub(crate) fn tile(ui: &mut egui::Ui, thumbnail: &Arc<Thumbnail>, side: f32) {
    let (tile, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
    if ui.is_rect_visible(tile) {
        let cells = egui::Vec2::from(thumbnail.size.map(|side| side as f32));
        let pixels = (side - 4.0) * ui.pixels_per_point() / cells.max_elem().max(6.0);
        let size = cells * if pixels >= 1.0 { pixels.floor() } else { pixels } / ui.pixels_per_point();
        ui.painter().rect_filled(tile, 3.0, ui.visuals().extreme_bg_color);
        let rect = egui::Rect::from_center_size(tile.center(), size).round_to_pixels(ui.pixels_per_point());
        paint(ui.painter(), thumbnail, rect, ui.visuals().strong_text_color());
    }
}

/// Each cell as an empty square, in a tile that is only a frame.
pub(crate) fn outline(ui: &egui::Ui, thumbnail: &Thumbnail, tile: egui::Rect) {
    let (stroke, [width, height]) = (egui::Stroke::new(1.0, ui.visuals().weak_text_color()), thumbnail.size);
    let side = ((tile.width() - 4.0) / width.max(height).max(6) as f32).floor().max(1.0);
    let corner = tile.center() - egui::vec2(width as f32, height as f32) * side / 2.0;
    ui.painter().rect_stroke(tile, 3.0, ui.visuals().window_stroke, egui::StrokeKind::Inside);
    for (index, _) in thumbnail.opacities.iter().enumerate().filter(|(_, opacity)| **opacity > 0) {
        let cell = corner + egui::vec2((index % width) as f32, (index / width) as f32) * side;
        let cell = egui::Rect::from_min_size(cell, egui::Vec2::splat(side));
        ui.painter().rect_stroke(cell, 0.0, stroke, egui::StrokeKind::Inside);
    }
}
