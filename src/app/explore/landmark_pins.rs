//! The names of landmarks, on the board.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Stroke, StrokeKind, vec2};

use super::landmarks::{Explorer, LandmarkCommand};
use crate::analysis::objects::specimen::Specimen;
use crate::app::documents::settings::Settings;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::Layout;
use crate::app::widgets::style::colour;
use crate::engine::Point;
use crate::plugins::{BoardCamera, Editor, LifeBoard};
use crate::words::sentence;

const PADDING: egui::Vec2 = vec2(7.0, 3.0);
const STEM: f32 = 8.0;
/// The room that a name keeps free around it.
const CLEARANCE: f32 = 8.0;

/// From five far out to fifteen close by.
fn most_pins(points_per_cell: f64) -> usize {
    (11.0 + 2.0 * points_per_cell.log2()).clamp(5.0, 15.0) as usize
}

pub(crate) fn show(
    (canvas, mut layout): (Res<Canvas>, ResMut<Layout>),
    (board, camera, editor): (Res<LifeBoard>, Res<BoardCamera>, Res<Editor>),
    (explorer, settings): (Res<Explorer>, Res<Settings>),
    mut commands: MessageWriter<LandmarkCommand>,
) {
    let (room, marker) = (layout.board, colour(settings.look().palette().marker));
    let (painter, visuals, open) =
        (canvas.painter_at(room), canvas.visuals(), explorer.card().map(|card| &card.specimen));
    let on_screen = |specimen: &Specimen| {
        let cells = specimen.bounds_at(board.generation(), board.status().board).grown(2);
        let corners = [cells.corner(), Point::new(cells.right, cells.bottom)];
        let [min, max] = corners.map(|cell| room.min + egui::Vec2::from(camera.point_from_cell(cell).to_array()));
        egui::Rect::from_center_size(min.lerp(max, 0.5), (max - min).max(egui::Vec2::splat(7.0)))
    };
    if let Some(specimen) = open {
        painter.rect_stroke(on_screen(specimen), 6.0, Stroke::new(1.5, marker), StrokeKind::Outside);
    }
    let is_covered = |at: egui::Pos2| !layout.is_over_board([at.x, at.y].into());
    let (mut pins, mut taken) = (Vec::new(), Vec::<egui::Rect>::new());
    for specimen in board.landmarks().in_view.iter().filter(|_| !editor.has_stamp()) {
        let (object, title) = (on_screen(specimen), sentence(&specimen.title()));
        let text = painter.layout_no_wrap(title.clone(), egui::FontId::proportional(12.5), visuals.strong_text_color());
        // From very close by, the name of an object in the middle would be out of sight.
        let highest =
            if room.contains(object.center()) && object.height() > 100.0 { room.top() + 36.0 } else { f32::MIN };
        let object = object.with_min_y(object.top().max(highest));
        let foot = object.center_top() - vec2(0.0, STEM);
        let name = egui::Align2::CENTER_BOTTOM.anchor_size(foot, text.size() + 2.0 * PADDING);
        let corners = [name.left_top(), name.right_top(), name.left_bottom(), name.right_bottom()];
        let whole = name.union(egui::Rect::from_center_size(object.center_top(), egui::Vec2::splat(8.0)));
        if corners.into_iter().any(is_covered) || taken.iter().any(|other| other.expand(CLEARANCE).intersects(whole)) {
            continue;
        }
        let response = canvas.interact(name, egui::Id::new(("pin", specimen.bounds)), egui::Sense::click());
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Landmark: {title}")));
        let is_lit = response.hovered() || open == Some(specimen);
        let edge = Stroke::new(1.0, if is_lit { marker } else { marker.gamma_multiply(0.45) });
        painter.line_segment([foot, object.center_top()], Stroke::new(1.0, marker));
        if object.width() < 16.0 {
            painter.circle_stroke(object.center(), object.height() / 2.0, Stroke::new(1.2, marker));
        }
        painter.rect(name, 9.0, visuals.panel_fill.gamma_multiply(0.92), edge, StrokeKind::Inside);
        painter.galley(name.min + PADDING, text, marker);
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            commands.write(LandmarkCommand::Open(specimen.clone()));
        }
        taken.push(whole);
        pins.push(name);
        if pins.len() == most_pins(camera.points_per_cell()) {
            break;
        }
    }
    layout.pins = pins;
}
