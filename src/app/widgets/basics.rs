//! Small pieces that several panels share.

use bevy_egui::egui::{self, Response, RichText, Ui};

use crate::app::platform::{GuardedCall, system};
use crate::engine::Engine;
use crate::engine::board::MAX_SIDE;
use crate::words::sentence;

pub(crate) const ICON_BUTTON: f32 = 30.0;

pub(crate) fn icon_button(icon: &str, is_on: bool) -> egui::Button<'static> {
    let button = egui::Button::new((egui::Atom::grow(), RichText::new(icon).size(17.0), egui::Atom::grow()));
    button.gap(0.0).small().frame_when_inactive(is_on).min_size(egui::Vec2::splat(ICON_BUTTON))
}

/// Icon buttons stand close together, and need no padding.
pub(crate) fn pack(ui: &mut Ui) {
    (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (egui::Vec2::splat(2.0), 6.0);
}

/// Gives a button the name by which a screen reader knows it.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, response.enabled(), name));
    response
}

/// For a button that leads to a call which a browser allows only within a click or a key.
pub(crate) fn leading_to(call: GuardedCall, button: Response) -> Response {
    let (context, rect) = (&button.ctx, button.interact_rect);
    let layer = context.layer_id_at(rect.center()).unwrap_or(button.layer_id);
    let is_reachable = layer == button.layer_id && context.memory(|memory| memory.allows_interaction(layer));
    if button.enabled() && rect.is_positive() && is_reachable {
        system::note_button(call, rect, button.has_focus());
    }
    button
}

/// The button that confirms a dialog.
pub(crate) fn confirm(ui: &mut Ui, text: &str, is_possible: bool) -> bool {
    ui.add_space(4.0);
    let button =
        egui::Button::new((egui::Atom::grow(), text, egui::Atom::grow())).selected(true).min_size([88.0, 28.0].into());
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add_enabled(is_possible, button).clicked()
        })
        .inner
    })
    .inner
}

/// A setting that is on or off, across the whole width.
pub(crate) fn switch(ui: &mut Ui, text: &str, is_on: bool) -> Response {
    let (row, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 24.0), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, ui.is_enabled(), is_on, text));
    let (visuals, widget) = (ui.visuals(), ui.style().interact(&response));
    ui.painter().text(
        row.left_center(),
        egui::Align2::LEFT_CENTER,
        text,
        egui::TextStyle::Body.resolve(ui.style()),
        widget.text_color(),
    );
    let track = egui::Align2::RIGHT_CENTER.align_size_within_rect(egui::vec2(30.0, 16.0), row);
    let (fill, knob) =
        if is_on { (visuals.hyperlink_color, visuals.panel_fill) } else { (widget.bg_fill, visuals.weak_text_color()) };
    ui.painter().rect(track, 8.0, fill, widget.bg_stroke, egui::StrokeKind::Outside);
    ui.painter().circle_filled(track.center() + egui::vec2(if is_on { 7.0 } else { -7.0 }, 0.0), 5.5, knob);
    response
}

/// One of several modes, on a shared track. Returns whether another was chosen.
pub(crate) fn segments<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, options: &[(T, &str)], width: f32) -> bool {
    let before = *current;
    egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(7).inner_margin(2).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 5.0);
        ui.horizontal(|ui| {
            let letters: usize = options.iter().map(|(_, label)| label.len() + 3).sum();
            for &(option, label) in options {
                let size = egui::vec2(((width - 4.0) * (label.len() + 3) as f32 / letters as f32).floor(), 24.0);
                let button =
                    egui::Button::selectable(option == before, (egui::Atom::grow(), label, egui::Atom::grow()));
                if ui.add(button.gap(0.0).wrap_mode(egui::TextWrapMode::Extend).min_size(size)).clicked() {
                    *current = option;
                }
            }
        });
    });
    *current != before
}

/// A text field that has the keyboard when its window opens. Typing then replaces what it holds.
pub(crate) fn first_field(ui: &mut Ui, text: &mut String, hint: &str, takes_focus: bool) -> Response {
    let field = egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY);
    let mut output = field.margin(egui::vec2(6.0, 4.0)).show(ui);
    let field = (*output.response).clone();
    if takes_focus && !field.has_focus() {
        field.request_focus();
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), field.id);
    }
    field
}

/// Shows every option with its label, and returns the one that was clicked.
pub(crate) fn choose<T: PartialEq, const N: usize>(ui: &mut Ui, current: T, options: [(T, &str); N]) -> Option<T> {
    options
        .map(|(option, label)| ui.selectable_label(option == current, label).clicked().then_some(option))
        .into_iter()
        .flatten()
        .next()
}

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(7.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).weak().extra_letter_spacing(0.8));
}

pub(crate) fn problem(ui: &mut Ui, text: impl ToString) {
    ui.add(egui::Label::new(RichText::new(sentence(&text.to_string())).color(ui.visuals().error_fg_color)).wrap());
}

pub(crate) fn was_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

pub(crate) fn engine_label(engine: Engine) -> &'static str {
    match engine {
        Engine::Auto => "Automatic",
        Engine::Tiles => "Tiles",
        Engine::HashLife => "HashLife",
    }
}

pub(crate) fn size_fields(ui: &mut Ui, size: &mut [u32; 2], smallest: u32) {
    for (side, suffix) in size.iter_mut().zip([" wide", " high"]) {
        let speed = 1.0 + f64::from(*side) / 100.0;
        ui.add(egui::DragValue::new(side).range(smallest..=MAX_SIDE).speed(speed).suffix(suffix));
    }
}
