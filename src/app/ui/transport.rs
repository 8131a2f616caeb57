//! The transport bar and the status line.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};
use indicatif::HumanBytes;

use super::buttons::Buttons;
use super::canvas::Canvas;
use super::timeline;
use super::widgets::{engine_label, was_entered};
use crate::app::actions::Action;
use crate::app::notices::Notice;
use crate::app::settings::Settings;
use crate::app::words::{grouped, parse_count};
use crate::engine::Point;
use crate::plugins::{BoardCamera, ClockCommand, Editor, LifeBoard, LifeClock, Playback, Speed};
use crate::session::protocol::Status;

pub(super) fn show(
    mut canvas: ResMut<Canvas>,
    mut buttons: Buttons,
    (board, clock, settings): (Res<LifeBoard>, Res<LifeClock>, Res<Settings>),
    mut typed: Local<Option<String>>,
    mut commands: MessageWriter<ClockCommand>,
    mut notices: MessageWriter<Notice>,
) {
    egui::Panel::bottom("transport").resizable(false).show(&mut canvas, |ui| {
        commands.write_batch(timeline::show(ui, board.status(), &settings.look().palette()).map(ClockCommand::Scrub));
        ui.horizontal_wrapped(|ui| {
            play_buttons(ui, clock.playback(), &mut buttons);
            ui.separator();
            commands.write_batch(speed(ui, clock.speed()).map(ClockCommand::SetSpeed));
            ui.separator();
            if let Some(text) = generation(ui, board.generation(), &mut typed) {
                match parse_count(&text) {
                    Some(generation) => _ = commands.write(ClockCommand::GoTo(generation)),
                    None => {
                        _ = notices.write(Notice::tell(format!("“{text}” is not a generation. Try 500, 1e9 or 2^40.")))
                    }
                }
            }
            ui.separator();
            buttons.button(ui, Action::Random, "🎲 Random", 0.0);
            buttons.button(ui, Action::Clear, "🗑 Clear", 0.0);
            ui.separator();
            buttons.button(ui, Action::Undo, "Undo", 0.0);
            buttons.button(ui, Action::Redo, "Redo", 0.0);
        });
        ui.add_space(2.0);
    });
}

fn play_buttons(ui: &mut Ui, playback: Playback, buttons: &mut Buttons<'_>) {
    buttons.button(ui, Action::Reset, "⏮", 32.0);
    buttons.button(ui, Action::PlayBackwards, "◀", 32.0);
    buttons.button(ui, Action::StepBack, "−1", 36.0);
    ui.scope(|ui| {
        ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().selection.bg_fill;
        buttons.button(ui, Action::PlayPause, if playback == Playback::Paused { "▶  Play" } else { "⏸  Pause" }, 88.0);
    });
    buttons.button(ui, Action::Step, "+1", 36.0);
    buttons.button(ui, Action::FastForward, "⏩", 32.0);
}

fn speed(ui: &mut Ui, current: Speed) -> Option<Speed> {
    let (stops, mut index) = (Speed::stops(), current.stop_index());
    let label = ui.label("Speed");
    ui.spacing_mut().slider_width = 170.0;
    let slider = ui.add(egui::Slider::new(&mut index, 0..=stops.len() - 1).show_value(false)).labelled_by(label.id);
    let slider =
        slider.on_hover_text(format!("Slower ({}) or faster ({})", Action::Slower.keys(), Action::Faster.keys()));
    ui.add_sized([76.0, 24.0], egui::Label::new(RichText::new(current.to_string()).strong()));
    slider.changed().then_some(stops[index])
}

/// `typed` holds the text while the field has the keyboard. Returns it once it has been entered.
fn generation(ui: &mut Ui, current: u128, typed: &mut Option<String>) -> Option<String> {
    let label = ui.label("Generation");
    let mut text = typed.take().unwrap_or_else(|| grouped(current));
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
    *typed = field.has_focus().then(|| text.clone());
    was_entered(ui, &field).then_some(text)
}

pub(super) fn show_status(
    mut canvas: ResMut<Canvas>,
    (board, clock, camera, editor): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>, Res<Editor>),
) {
    let line = |ui: &mut Ui| status_line(ui, board.status(), &clock, camera.points_per_cell(), editor.pointer());
    egui::Panel::bottom("status").resizable(false).show(&mut canvas, line);
}

fn status_line(ui: &mut Ui, status: &Status, clock: &LifeClock, points: f64, pointer: Option<Point>) {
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
    let cell = pointer.map(|cell| format!("x {}   y {}", grouped(cell.x), grouped(cell.y)));
    let fields = [
        (
            "Population",
            grouped(status.population) + if status.has_settled && status.population > 0 { ", settled" } else { "" },
            210.0,
        ),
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
