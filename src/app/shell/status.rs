//! The status line.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Ui};
use bytesize::ByteSize;

use super::canvas::Canvas;
use crate::app::widgets::basics::engine_label;
use crate::engine::Point;
use crate::plugins::BoardStatus;
use crate::plugins::{BoardCamera, Editor, LifeBoard, LifeClock, Playback};
use crate::words::grouped;

pub(crate) fn show(
    mut canvas: ResMut<Canvas>,
    (board, clock, camera, editor): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>, Res<Editor>),
) {
    let line = |ui: &mut Ui| status_line(ui, board.status(), &clock, camera.points_per_cell(), editor.aim());
    let frame = egui::Frame::side_top_panel(canvas.style()).inner_margin(egui::Margin::symmetric(14, 4));
    egui::Panel::bottom("status").frame(frame).resizable(false).show_separator_line(false).show(&mut canvas, line);
}

fn status_line(ui: &mut Ui, status: &BoardStatus, clock: &LifeClock, points: f64, pointer: Option<Point>) {
    let rate = match clock.rate() {
        _ if clock.playback() == Playback::Paused => "paused".into(),
        _ if clock.playback() == Playback::Backwards => "backwards".into(),
        rate if rate < 9.95 => format!("{rate:.1} gen/s"),
        rate if rate < 1e9 => format!("{} gen/s", grouped(rate.round())),
        rate => format!("{rate:.1e} gen/s"),
    };
    let zoom = if points >= 1.0 {
        format!("{}:1", (points * 10.0).round() / 10.0)
    } else if points > 0.1 {
        format!("1:{:.1}", 1.0 / points)
    } else {
        format!("1:{}", grouped((1.0 / points).round()))
    };
    let settled = if status.has_settled && status.population > 0 { ", settled" } else { "" };
    let cell = pointer.map(|cell| format!("x {}   y {}", grouped(cell.x), grouped(cell.y)));
    let fields = [
        ("Population", grouped(status.population) + settled, 180.0),
        ("Rate", rate, 115.0),
        ("Zoom", zoom, 90.0),
        ("Engine", format!("{}, {:.2}", engine_label(status.engine), ByteSize(status.bytes)), 170.0),
        ("Cell", cell.unwrap_or_default(), 130.0),
    ];
    ui.spacing_mut().interact_size.y = 14.0;
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(11.5));
    ui.horizontal(|ui| {
        for (label, value, width) in fields {
            if ui.available_width() < width {
                break;
            }
            // Fixed widths keep the line from jittering as the numbers change.
            let used = ui.weak(label).rect.union(ui.label(value).rect).width();
            ui.add_space((width - used - 6.0).max(4.0));
        }
    });
}
