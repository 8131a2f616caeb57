//! The transport bar and the status line.

use bevy_egui::egui::{self, RichText, Ui};
use indicatif::HumanBytes;

use super::menu::engine_label;
use super::widgets::{action_button, grouped, parse_count, was_entered};
use crate::app::actions::Action;
use crate::app::game::Game;
use crate::app::simulation::Speed;
use crate::session::{Pace, Turn};

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    ui.horizontal_wrapped(|ui| {
        let play = if game.simulation.pace() == Pace::Paused { "▶  Play" } else { "⏸  Pause" };
        action_button(ui, game, Action::Reset, "⏮", 32.0);
        action_button(ui, game, Action::PlayBackwards, "◀", 32.0);
        action_button(ui, game, Action::StepBack, "−1", 36.0);
        ui.scope(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().selection.bg_fill;
            action_button(ui, game, Action::PlayPause, play, 88.0);
        });
        action_button(ui, game, Action::Step, "+1", 36.0);
        action_button(ui, game, Action::FastForward, "⏩", 32.0);
        ui.separator();
        speed(ui, game);
        ui.separator();
        generation(ui, game);
        ui.separator();
        action_button(ui, game, Action::Random, "🎲 Random", 0.0);
        action_button(ui, game, Action::Clear, "🗑 Clear", 0.0);
        ui.separator();
        action_button(ui, game, Action::Undo, "Undo", 0.0);
        action_button(ui, game, Action::Redo, "Redo", 0.0);
    });
    ui.add_space(2.0);
}

fn speed(ui: &mut Ui, game: &mut Game) {
    let (stops, mut index) = (Speed::stops(), game.simulation.speed().stop_index());
    let label = ui.label("Speed");
    ui.spacing_mut().slider_width = 170.0;
    let slider = ui.add(egui::Slider::new(&mut index, 0..=stops.len() - 1).show_value(false)).labelled_by(label.id);
    if slider
        .on_hover_text(format!("Slower ({}) or faster ({})", Action::Slower.keys(), Action::Faster.keys()))
        .changed()
    {
        game.simulation.set_speed(stops[index]);
    }
    ui.add_sized([76.0, 24.0], egui::Label::new(RichText::new(game.simulation.speed().to_string()).strong()));
}

fn generation(ui: &mut Ui, game: &mut Game) {
    let label = ui.label("Generation");
    let mut text = game.panels.generation_text.take().unwrap_or_else(|| grouped(game.simulation.status.generation));
    let width = (text.len() as f32 * 7.5).max(96.0);
    let mut output = egui::TextEdit::singleline(&mut text).desired_width(width).margin(egui::vec2(6.0, 4.0)).show(ui);
    let field = (*output.response)
        .clone()
        .labelled_by(label.id)
        .on_hover_text("Type any generation, earlier or later, such as 500, 1e9 or 2^40, and press Enter");
    if field.gained_focus() {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), field.id);
    }
    if was_entered(ui, &field) {
        match parse_count(&text) {
            Some(generation) => game.step_to(Turn::Redirect, move |_| generation),
            None => game.tell(format!("“{text}” is not a generation. Try 500, 1e9 or 2^40.")),
        }
    }
    game.panels.generation_text = field.has_focus().then_some(text);
}

pub(super) fn status(ui: &mut Ui, game: &mut Game) {
    let (simulation, points) = (&game.simulation, game.camera.points_per_cell());
    let rate = match simulation.rate() {
        _ if simulation.pace() == Pace::Paused => "paused".into(),
        _ if simulation.pace() == Pace::Backwards => "backwards".into(),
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
    let status = &simulation.status;
    let cell = game.editor.pointer.map(|cell| format!("x {}   y {}", grouped(cell.x), grouped(cell.y)));
    let fields = [
        ("Population", grouped(status.population), 170.0),
        ("Rate", rate, 140.0),
        ("Engine", format!("{}, {}", engine_label(status.engine), HumanBytes(status.bytes)), 190.0),
        ("Zoom", zoom, 100.0),
        ("Cell", cell.unwrap_or_default(), 0.0),
    ];
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        for (label, value, width) in fields {
            // Fixed widths keep the line from jittering as the numbers change.
            let used = ui.weak(label).rect.union(ui.label(value).rect).width();
            ui.add_space((width - used).max(8.0));
        }
    });
}
