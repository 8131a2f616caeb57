//! Small white-on-clear pictures of cells, for egui to tint and scale.

use std::sync::OnceLock;

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions};

use crate::engine::{Cells, Rect, block};

const MOST_TEXELS: u64 = 512;

/// The picture of a long, thin pattern could otherwise fall between two rows of pixels.
pub(super) fn thick_enough(rect: egui::Rect) -> egui::Rect {
    rect.union(egui::Rect::from_center_size(rect.center(), egui::Vec2::splat(2.0)))
}

pub(super) struct Thumbnail {
    image: ColorImage,
    /// The share of the image that the frame covers.
    used: egui::Vec2,
    /// Crisp for magnifying and smooth for shrinking.
    texture: OnceLock<TextureHandle>,
}

impl Thumbnail {
    pub fn new(cells: &Cells, frame: Rect) -> Self {
        let shift = frame.shift_to_fit(MOST_TEXELS);
        let texels = frame.in_squares(frame.corner(), shift);
        let size = [texels.width(), texels.height()].map(|side| side.max(1) as usize);
        let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
        let side = 1 << shift.min(block::SHIFT);
        for (corner, rows) in cells.blocks() {
            for (y, rows) in (corner.y - frame.top..).step_by(side).zip(rows.chunks(side)) {
                let mut any = rows.iter().fold(0, |any, row| any | row);
                while any != 0 {
                    let x = i64::from(any.trailing_zeros());
                    let texel = |offset: i64, count: usize| ((offset.max(0) >> shift) as usize).min(count - 1);
                    image[(texel(corner.x + x - frame.left, size[0]), texel(y, size[1]))] = Color32::WHITE;
                    any &= !block::span(0, x + side as i64);
                }
            }
        }
        let used = egui::vec2(
            frame.width() as f32 / (texels.width() << shift) as f32,
            frame.height() as f32 / (texels.height() << shift) as f32,
        );
        Self { image, used, texture: OnceLock::new() }
    }

    pub fn of_whole(cells: &Cells) -> Self {
        Self::new(cells, cells.bounds().unwrap_or(Rect::centred(1, 1)))
    }

    pub fn paint(&self, painter: &egui::Painter, rect: egui::Rect, colour: Color32) {
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        let texture = self.texture.get_or_init(|| painter.ctx().load_texture("thumbnail", self.image.clone(), options));
        painter.image(texture.id(), thick_enough(rect), egui::Rect::from_min_size(egui::Pos2::ZERO, self.used), colour);
    }

    /// Centred on a tile of its own, with whole pixels to a cell where there is room.
    pub fn show(&self, ui: &mut egui::Ui, side: f32) {
        let (tile, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        if ui.is_rect_visible(tile) {
            let cells = egui::vec2(self.image.width() as f32, self.image.height() as f32);
            let pixels = (side - 4.0) * ui.pixels_per_point() / cells.max_elem().max(6.0);
            let size = cells * if pixels >= 1.0 { pixels.floor() } else { pixels } / ui.pixels_per_point();
            ui.painter().rect_filled(tile, 3.0, ui.visuals().extreme_bg_color);
            let rect = egui::emath::GuiRounding::round_to_pixels(
                egui::Rect::from_center_size(tile.center(), size),
                ui.pixels_per_point(),
            );
            self.paint(ui.painter(), rect, ui.visuals().strong_text_color());
        }
    }
}
