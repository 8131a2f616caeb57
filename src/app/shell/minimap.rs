//! A map of the whole pattern, in the corner, whenever part of it is out of sight.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, ColorImage, Stroke, StrokeKind, TextureHandle, TextureOptions};

use super::panels::{Layout, Panels};
use crate::app::documents::settings::Settings;
use crate::app::widgets::style::colour;
use crate::app::widgets::thumbnail::thick_enough;
use crate::engine::rule::Tiling;
use crate::engine::{Point, Raster, Rect};
use crate::picture::theme::Rgba;
use crate::picture::view::View;
use crate::plugins::{BoardCamera, CameraCommand, Editor, LifeBoard};

const SIDE: f32 = 148.0;

#[derive(Default)]
pub(crate) struct Minimap {
    /// With the number of the overview that it shows.
    texture: Option<(u64, TextureHandle)>,
}

fn image_of(raster: &Raster<Rgba>) -> ColorImage {
    let colours = raster.texels.iter().map(|&[red, green, blue, _]| colour([red, green, blue]));
    ColorImage::new([raster.width, raster.height], colours.collect())
}

pub(crate) fn show(
    mut minimap: Local<Minimap>,
    (mut layout, panels, settings): (ResMut<Layout>, Res<Panels>, Res<Settings>),
    (life, camera, editor): (Res<LifeBoard>, Res<BoardCamera>, Res<Editor>),
    mut moves: MessageWriter<CameraCommand>,
) {
    let (context, board) = (&layout.context.clone(), layout.board);
    let side = (board.size().min_elem() * 0.28).min(SIDE).round();
    let place = Align2::RIGHT_BOTTOM.align_size_within_rect(egui::Vec2::splat(side), board.shrink(10.0));
    layout.minimap = None;
    let (overview, in_sight) = (&life.overview().value, camera.cells_in_sight());
    let is_crowded_out = (editor.has_stamp() || editor.selection().is_some()) && board.width() < 900.0
        || layout.card.is_some_and(|card| card.intersects(place));
    let is_wanted = settings.shows_minimap && !panels.are_hidden() && !is_crowded_out;
    let Some(bulk) = overview.bulk.filter(|&bulk| is_wanted && !in_sight.grown(2).covers(bulk)) else { return };
    let (palette, number, covered) = (settings.look().palette(), life.overview().number, overview.minimap.rect());
    minimap.texture.take_if(|(shown, _)| *shown != number);
    let texture = minimap
        .texture
        .get_or_insert_with(|| {
            (number, context.load_texture("minimap", image_of(&overview.minimap), TextureOptions::LINEAR))
        })
        .1
        .id();
    let map =
        View::fitting(bulk.grown(1 + bulk.width().max(bulk.height()) / 12), [side.into(); 2], 2.9, Tiling::Squares);

    layout.minimap = Some(place);
    egui::Area::new("minimap".into()).fixed_pos(place.min).show(context, |ui| {
        let (response, painter) = ui.allocate_painter(egui::Vec2::splat(side), egui::Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Minimap"));
        let frame = response.rect;
        let on_map = |rect: Rect| {
            let point = |cell: Point| {
                frame.min + egui::Vec2::from(map.pixel_from_cell(cell).map(|points| points.clamp(-1e5, 1e5) as f32))
            };
            egui::Rect::from_min_max(point(rect.corner()), point(Point::new(rect.right, rect.bottom)))
        };
        painter.rect_filled(frame, 0.0, colour(palette.background));
        painter.image(
            texture,
            thick_enough(on_map(covered)),
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        let sight = on_map(in_sight).intersect(frame.expand(4.0));
        let sight =
            egui::Rect::from_center_size(frame.shrink(3.0).clamp(on_map(in_sight).center()), egui::Vec2::splat(4.0))
                .union(if sight.is_positive() { sight } else { egui::Rect::NOTHING });
        painter.rect_stroke(sight, 0.0, Stroke::new(1.5, colour(palette.marker)), StrokeKind::Middle);
        painter.rect_stroke(frame, 0.0, Stroke::new(1.0, ui.visuals().weak_text_color()), StrokeKind::Inside);
        if let Some(position) = response.interact_pointer_pos() {
            let target = map.cell_from_pixel(<[f32; 2]>::from(frame.clamp(position) - frame.min).map(f64::from));
            moves.write(CameraCommand::CentreOn(target));
        }
    });
}
