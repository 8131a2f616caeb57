//! The window as egui sees it, shared by the panels in turn. What they leave is the board's.

use bevy::prelude::*;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};

use super::panels::Layout;
use crate::app::documents::settings::Settings;
use crate::app::frame::DrawPanels;
use crate::plugins::{BoardView, FrameWanted};

/// Exists only while the panels are drawn.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Canvas(Ui);

pub(crate) fn draw(world: &mut World, context: &egui::Context) {
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    world.insert_resource(Canvas(Ui::new(context.clone(), "window".into(), builder)));
    world.run_schedule(DrawPanels);
    world.remove_resource::<Canvas>();
    // Any input may have made a panel ask for something.
    if context.input(|input| !input.events.is_empty()) {
        world.write_message(FrameWanted::NOW);
    }
}

pub(crate) fn measure(canvas: Res<Canvas>, mut layout: ResMut<Layout>, mut frames: MessageWriter<FrameWanted>) {
    let (context, pixels_per_point) = (canvas.ctx().clone(), canvas.pixels_per_point());
    let board = canvas.available_rect_before_wrap().round_to_pixels(pixels_per_point);
    let measured = Layout { board, window: context.viewport_rect(), context, pixels_per_point, ..layout.clone() };
    if layout.set_if_neq(measured) {
        frames.write(FrameWanted::NOW);
    }
}

pub(crate) fn place_board(
    layout: Res<Layout>,
    settings: Res<Settings>,
    quad: Single<(&mut BoardView, &mut Transform)>,
) {
    let (mut view, mut transform) = quad.into_inner();
    let (size, offset) =
        (layout.board.size().max(egui::Vec2::splat(1.0)), layout.board.center() - layout.window.center());
    view.set_if_neq(BoardView {
        size: Vec2::new(size.x, size.y),
        pixels_per_unit: layout.pixels_per_point,
        look: settings.look(),
    });
    transform.set_if_neq(Transform::from_xyz(offset.x, -offset.y, 0.0));
}
