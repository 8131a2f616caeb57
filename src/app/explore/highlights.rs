//! Points out what the camera has been taken to, and describes what the inspector has found.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Stroke, StrokeKind};

use super::census::Counter;
use super::explosive::Explosive;
use super::inspector::Inspector;
use super::landmarks::Explorer;
use super::outcomes::Outcomes;
use crate::analysis::counting::sighting::Seen;
use crate::app::documents::settings::Settings;
use crate::app::input::actions::Action;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::Layout;
use crate::app::widgets::style::colour;
use crate::engine::{Rect, Rule};
use crate::jobs::count::Count;
use crate::plugins::{BoardCamera, Editor, LifeBoard, Tool};
use crate::session::questions::Inspection;
use crate::words::{grouped, sentence};

const LONGEST_VALUE: usize = 52;

pub(crate) fn show(
    (canvas, layout, settings): (Res<Canvas>, Res<Layout>, Res<Settings>),
    (camera, editor): (Res<BoardCamera>, Res<Editor>),
    (counter, inspector, explorer): (Res<Counter>, Res<Inspector>, Res<Explorer>),
    (board, outcomes, explosive): (Res<LifeBoard>, Res<Outcomes>, Res<Explosive>),
) {
    let (painter, stroke) =
        (canvas.painter_at(layout.board), Stroke::new(2.0, colour(settings.look().palette().marker)));
    let on_screen = |cells: Rect| layout.on_screen(camera.points_around(cells));
    if let Some(lost) = outcomes.latest(board.status()).and_then(|latest| latest.visited_loss.as_ref()) {
        let now = lost.bounds_at(board.generation(), board.status().board);
        for cell in lost.live_cells() {
            let cell = Rect::at(cell, 1, 1).shifted(now.left - lost.bounds.left, now.top - lost.bounds.top);
            painter.rect_stroke(on_screen(cell), 0.0, Stroke { width: 1.0, ..stroke }, StrokeKind::Inside);
        }
    }
    let explosive = explosive.offered().map(|outcome| outcome.edit().corner());
    if let Some(cell) = explosive {
        painter.rect_stroke(on_screen(Rect::at(cell, 1, 1)), 0.0, stroke, StrokeKind::Outside);
    }
    for cell in counter.count().and_then(Count::visited).into_iter().chain(explosive) {
        let radius = (camera.points_per_cell() as f32 * 5.0).max(12.0);
        painter.circle_stroke(on_screen(Rect::at(cell, 1, 1)).center(), radius, stroke);
    }
    let is_inspecting = editor.tool() == Tool::Inspect && editor.aim().is_some() && !editor.has_stamp();
    let Some(inspection) = inspector.found().filter(|_| is_inspecting) else { return };
    // A tap has opened its card, and a finger cannot move away to dismiss this.
    if layout.is_touched() && explorer.card().is_some() && matches!(inspection, Inspection::Seen(Seen::Object(_))) {
        return;
    }
    let frame = on_screen(
        match inspection {
            Inspection::Seen(seen) => seen.bounds(),
            Inspection::State(cell, _) => Rect::at(*cell, 1, 1),
        }
        .grown(1),
    );
    painter.rect_stroke(frame, 0.0, stroke, StrokeKind::Outside);
    let area = egui::Area::new("inspection".into()).order(egui::Order::Tooltip).interactable(false);
    area.fixed_pos(frame.right_top() + egui::vec2(10.0, 0.0)).constrain_to(layout.board).show(painter.ctx(), |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| describe(ui, inspection, board.status().rule));
    });
}

fn describe(ui: &mut egui::Ui, inspection: &Inspection, rule: Rule) {
    let (title, population, object) = match inspection {
        Inspection::State(_, state) => {
            let name = rule.name_of_state(*state).map(|name| format!(": {name}"));
            (format!("state {state}{}", name.unwrap_or_default()), 1, None)
        }
        Inspection::Seen(Seen::Active(region)) => ("active region".into(), region.population, None),
        Inspection::Seen(Seen::HeldByEdge(region)) => ("held by the board's edge".into(), region.population, None),
        Inspection::Seen(Seen::Object(specimen)) => {
            let object = specimen.object();
            (object.title(), specimen.population() as u64, Some(object))
        }
    };
    let mut facts = vec![("cells", grouped(population))];
    if let Some(object) = object {
        facts.extend(object.facts());
        facts.extend(object.rarity().map(|rarity| ("rarity", rarity.to_string())));
    }
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(egui::RichText::new(sentence(&title)).size(15.0).strong());
    egui::Grid::new("facts").min_row_height(0.0).spacing([12.0, 2.0]).show(ui, |ui| {
        for (label, value) in facts {
            ui.weak(label);
            ui.label(
                value
                    .chars()
                    .take(LONGEST_VALUE)
                    .chain((value.len() > LONGEST_VALUE).then_some('…'))
                    .collect::<String>(),
            );
            ui.end_row();
        }
    });
    if object.is_some_and(|object| object.moves()) {
        ui.weak(format!("Press {} to follow it.", Action::Follow.keys()));
    }
}
