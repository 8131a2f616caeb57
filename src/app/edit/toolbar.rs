//! What floats at the board's edge: the tools, and what can be done with the stamp or the selection.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Ui};

use crate::app::documents::settings::{Preference, Settings};
use crate::app::input::actions::{Action, TOOLS};
use crate::app::learn::opening::{Opening, Stage};
use crate::app::options::Options;
use crate::app::shell::panels::{Layout, Panels};
use crate::app::widgets::basics::{icon_button, named, pack, segments};
use crate::app::widgets::buttons::Buttons;
use crate::app::widgets::fonts::icon;
use crate::app::widgets::style::colour;
use crate::engine::Rule;
use crate::picture::light::Rgb;
use crate::words::grouped;

use crate::plugins::{Editor, EditorCommand, LifeBoard, PasteMode};

/// The height that the tools need, one below the other.
const RAIL_HEIGHT: f32 = 426.0;
/// What the buttons for a stamp or a selection need below them, where they cannot stand side by side.
const HELD_HEIGHT: f32 = 76.0;
/// What the tools take from the board's left side.
pub(crate) const RAIL_WIDTH: f32 = 56.0;

fn float(layout: &Layout, id: &str, corner: Align2, at: egui::Pos2, content: impl FnOnce(&mut Ui)) -> egui::Rect {
    let shown =
        egui::Area::new(egui::Id::new(id)).pivot(corner).fixed_pos(at).fade_in(false).show(&layout.context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            egui::Frame::popup(ui.style()).inner_margin(3).show(ui, |ui| {
                pack(ui);
                content(ui);
            });
        });
    shown.response.rect
}

pub(crate) fn show(
    (mut layout, panels, editor, settings): (ResMut<Layout>, Res<Panels>, Res<Editor>, Res<Settings>),
    (mut buttons, board, options, opening): (Buttons, Res<LifeBoard>, Res<Options>, Res<Opening>),
    (mut preferences, mut edits): (MessageWriter<Preference>, MessageWriter<EditorCommand>),
) {
    layout.tools = None;
    if panels.are_hidden() {
        // A finger has no key to bring them back with.
        if layout.is_touched() && !options.is_ambient {
            float(&layout, "way back", Align2::LEFT_TOP, layout.free.shrink(8.0).min, |ui| {
                if named(ui.add(icon_button(icon::LIST, false)), "Show the panels").clicked() {
                    buttons.ask(Action::HidePanels);
                }
            });
        }
        return;
    }
    // Between the opening's banner and the card, a phone has just room for the landmark.
    if layout.is_narrow() && opening.stage() == Some(Stage::Landmark) {
        return;
    }
    let room = if layout.is_narrow() { layout.free } else { layout.board }.shrink(8.0);
    let rail_height = RAIL_HEIGHT + if layout.is_narrow() { HELD_HEIGHT } else { 0.0 };
    let tools = float(&layout, "tools", Align2::LEFT_TOP, room.min, |ui| {
        let tools = |ui: &mut Ui| {
            buttons.icons(ui, &TOOLS.map(|(_, action)| action));
            if let Some(preference) = brush(ui, settings.brush) {
                preferences.write(preference);
            }
            if let Some(colours) = settings.state_colours(board.status().rule).filter(|colours| colours.len() > 2)
                && let Some(edit) = state_picker(ui, editor.state_on(&board), &colours, board.status().rule)
            {
                edits.write(edit);
            }
            buttons.icons(ui, &[Action::Glider, Action::Ripples]);
        };
        if room.height() >= rail_height {
            ui.vertical(tools);
        } else {
            // That leaves a phone room for all in one row.
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.set_max_width(room.width() - 8.0);
            ui.horizontal_wrapped(tools);
        }
    });
    layout.tools = Some(tools);
    if editor.has_stamp() || (editor.selection().is_some() && !editor.is_dragging()) {
        float(&layout, "held", Align2::CENTER_BOTTOM, room.center_bottom(), |ui| {
            let held = |ui: &mut Ui| match editor.has_stamp() {
                true => {
                    if let Some(edit) = stamp(ui, editor.paste_mode(), &mut buttons) {
                        edits.write(edit);
                    }
                }
                false => {
                    if let Some(preference) = selection(ui, &editor, settings.fill_percent, &mut buttons) {
                        preferences.write(preference);
                    }
                }
            };
            if room.width() > 600.0 {
                ui.horizontal(held)
            } else {
                ui.vertical(held)
            };
        });
    }
}

fn brush(ui: &mut Ui, mut size: u32) -> Option<Preference> {
    let button = named(ui.add(icon_button("", false)), "Brush size").on_hover_text("Brush size");
    let centre = button.rect.center();
    ui.painter().circle_stroke(centre, 10.0, egui::Stroke::new(1.0, ui.visuals().text_color()));
    ui.painter().text(centre, Align2::CENTER_CENTER, size, egui::FontId::proportional(11.0), ui.visuals().text_color());
    let popup = egui::Popup::menu(&button)
        .align(egui::RectAlign::RIGHT)
        .gap(8.0)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let slider = |ui: &mut Ui| {
        ui.add(egui::Slider::new(&mut size, 1..=Editor::LARGEST_BRUSH).logarithmic(true).text("Brush")).changed()
    };
    popup.show(slider).is_some_and(|shown| shown.inner).then_some(Preference::Brush(size))
}

fn swatch(ui: &mut Ui, name: &str, state: u8, colours: &[Rgb], is_on: bool) -> egui::Response {
    let (button, fill) =
        (named(ui.add(icon_button("", is_on)), name).on_hover_text(name), colour(colours[usize::from(state)]));
    let (square, ink) =
        (button.rect.shrink(5.0), if fill.intensity() > 0.5 { egui::Color32::BLACK } else { egui::Color32::WHITE });
    ui.painter().rect(square, 3.0, fill, ui.visuals().window_stroke, egui::StrokeKind::Outside);
    ui.painter().text(square.center(), Align2::CENTER_CENTER, state, egui::FontId::proportional(11.0), ink);
    button
}

fn state_picker(ui: &mut Ui, drawn: u8, colours: &[Rgb], rule: Rule) -> Option<EditorCommand> {
    let (button, mut chosen) = (swatch(ui, "State to draw", drawn, colours, false), None);
    let states: Vec<u8> = (1..colours.len()).map(|state| state as u8).collect();
    egui::Popup::menu(&button).align(egui::RectAlign::RIGHT).gap(8.0).show(|ui| {
        pack(ui);
        egui::ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
            for row in states.chunks(if rule.has_markings() { 1 } else { 8 }) {
                ui.horizontal(|ui| {
                    for &state in row {
                        let swatch = swatch(ui, &format!("State {state}"), state, colours, state == drawn);
                        let name = rule.name_of_state(state).map(|name| ui.add(egui::Button::new(name).frame(false)));
                        if swatch.clicked() || name.is_some_and(|name| name.clicked()) {
                            chosen = Some(state);
                        }
                    }
                });
            }
        });
    });
    chosen.map(EditorCommand::SetState)
}

fn turns(ui: &mut Ui, buttons: &mut Buttons<'_>) {
    use Action::*;
    ui.horizontal(|ui| {
        buttons.icons(ui, &[RotateAnticlockwise, RotateClockwise, FlipX, FlipY, PreviousPhase, NextPhase, Cancel])
    });
}

fn stamp(ui: &mut Ui, mut mode: PasteMode, buttons: &mut Buttons<'_>) -> Option<EditorCommand> {
    let modes = [(PasteMode::Or, "Add"), (PasteMode::Copy, "Replace"), (PasteMode::Xor, "Toggle")];
    let is_changed = segments(ui, &mut mode, &modes, 222.0);
    turns(ui, buttons);
    is_changed.then_some(EditorCommand::SetPasteMode(mode))
}

fn selection(ui: &mut Ui, editor: &Editor, mut fill_percent: u8, buttons: &mut Buttons<'_>) -> Option<Preference> {
    use Action::*;
    let rect = editor.selection()?;
    let density = ui.horizontal(|ui| {
        ui.add_space(6.0);
        ui.weak(format!("{} × {}", grouped(rect.width()), grouped(rect.height())));
        buttons.icons(ui, &[Cut, Copy, KeepStamp, SaveSelection, ClearInside, ClearOutside, RandomFill]);
        ui.add(egui::DragValue::new(&mut fill_percent).range(0..=100).suffix(" %"))
            .on_hover_text("How many cells a random fill makes alive")
    });
    turns(ui, buttons);
    density.inner.changed().then_some(Preference::FillPercent(fill_percent))
}
