//! The transport bar: playing, the speed, the generation and the timeline.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::timeline;
use crate::app::documents::settings::Settings;
use crate::app::input::actions::Action;
use crate::app::shell::canvas::Canvas;
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Layout;
use crate::app::widgets::basics::{pack, was_entered};
use crate::app::widgets::buttons::Buttons;
use crate::app::widgets::fonts::icon::{PAUSE, PLAY};
use crate::plugins::{ClockCommand, LifeBoard, LifeClock, Playback, Speed};
use crate::words::{grouped, parse_count};

/// From this width on, the timeline has room beside the controls.
const ONE_ROW: f32 = 1000.0;
/// A longer generation is shown as a power of ten until its field is clicked.
const WIDEST_GENERATION: f32 = 160.0;

pub(crate) fn show(
    mut canvas: ResMut<Canvas>,
    mut buttons: Buttons,
    (board, clock, settings, layout): (Res<LifeBoard>, Res<LifeClock>, Res<Settings>, Res<Layout>),
    mut typed: Local<Option<String>>,
    mut commands: MessageWriter<ClockCommand>,
    mut notices: MessageWriter<Notice>,
) {
    let (is_one_row, mut scrubbed, mut entered) = (layout.window.width() >= ONE_ROW, None, None);
    let mut timeline = |ui: &mut Ui| scrubbed = timeline::show(ui, board.status(), &settings.look().palette());
    let mut settings = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if let Some(speed) = speed(ui, clock.speed()) {
            commands.write(ClockCommand::SetSpeed(speed));
        }
        entered = generation(ui, board.generation(), &mut typed);
    };
    let frame =
        egui::Frame::side_top_panel(canvas.style()).inner_margin(egui::Margin { left: 8, right: 8, top: 6, bottom: 0 });
    egui::Panel::bottom("transport").frame(frame).resizable(false).show(&mut canvas, |ui| {
        if !is_one_row {
            timeline(ui);
        }
        ui.horizontal(|ui| {
            ui.set_min_height(if is_one_row { timeline::HEIGHT } else { 0.0 });
            play_buttons(ui, clock.playback(), &mut buttons);
            if !layout.is_narrow() {
                ui.add_space(10.0);
                settings(ui);
            }
            if is_one_row {
                timeline(ui);
            }
        });
        if layout.is_narrow() {
            ui.horizontal(settings);
        }
    });
    if let Some(generation) = scrubbed {
        commands.write(ClockCommand::Scrub(generation));
    }
    match entered.as_deref().map(|text| parse_count(text).ok_or(text)) {
        Some(Ok(generation)) => _ = commands.write(ClockCommand::GoTo(generation)),
        Some(Err(text)) => {
            _ = notices.write(Notice::tell(format!("“{text}” is not a generation. Try 500, 1e9 or 2^40.")))
        }
        None => {}
    }
}

fn play_buttons(ui: &mut Ui, playback: Playback, buttons: &mut Buttons<'_>) {
    use Action::*;
    pack(ui);
    buttons.icons(ui, &[Reset, PlayBackwards, StepBack]);
    buttons.main(ui, PlayPause, if playback == Playback::Paused { PLAY } else { PAUSE });
    buttons.icons(ui, &[Step, FastForward, Skip, RunUntilSettled]);
}

fn speed(ui: &mut Ui, current: Speed) -> Option<Speed> {
    let (stops, mut index) = (Speed::stops(), current.stop_index());
    ui.spacing_mut().slider_width = (ui.available_width() - 245.0).clamp(70.0, 120.0);
    let slider = ui.add(egui::Slider::new(&mut index, 0..=stops.len() - 1).show_value(false));
    slider.widget_info(|| egui::WidgetInfo::slider(true, index as f64, "Speed"));
    let slider =
        slider.on_hover_text(format!("Slower ({}) or faster ({})", Action::Slower.keys(), Action::Faster.keys()));
    let used = ui.label(current.to_string()).rect.width();
    ui.add_space((74.0 - used).max(0.0));
    slider.changed().then_some(stops[index])
}

/// `typed` holds the text while the field has the keyboard. Returns it once it has been entered.
fn generation(ui: &mut Ui, current: u128, typed: &mut Option<String>) -> Option<String> {
    let label = ui.weak("Generation");
    let font = egui::TextStyle::Body.resolve(ui.style());
    // As if all digits were the widest, so that the field does not twitch.
    let width_of = |text: &str| {
        ui.painter().layout_no_wrap(text.replace(char::is_numeric, "0"), font.clone(), Default::default()).size().x
            + 14.0
    };
    let most = ui.available_width().min(WIDEST_GENERATION);
    let fitting = Some(grouped(current)).filter(|whole| width_of(whole) <= most);
    let mut text = typed.take().or(fitting).unwrap_or_else(|| format!("{:.3e}", current as f64));
    let width = width_of(&text).min(most).max(62.0);
    let mut output = egui::TextEdit::singleline(&mut text).desired_width(width).margin(egui::vec2(6.0, 4.0)).show(ui);
    let field = (*output.response)
        .clone()
        .labelled_by(label.id)
        .on_hover_text("Type any generation, earlier or later, such as 500, 1e9 or 2^40, and press Enter");
    if field.gained_focus() {
        text = grouped(current);
        let all = egui::text::CCursorRange::two(egui::text::CCursor::new(0), egui::text::CCursor::new(text.len()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), field.id);
    }
    *typed = field.has_focus().then(|| text.clone());
    was_entered(ui, &field).then_some(text)
}
