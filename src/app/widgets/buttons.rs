//! Buttons for actions, which know when they are on and when they can be used.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{self, AtomExt, Ui};

use super::basics::{ICON_BUTTON, icon_button, leading_to, named, switch};
use super::fonts::icon;
use super::icons::icon_of;
use crate::app::input::actions::{Action, Asked};
use crate::app::input::availability::Availability;

#[derive(SystemParam)]
pub(crate) struct Buttons<'w> {
    availability: Res<'w, Availability>,
    asked: MessageWriter<'w, Asked>,
}

impl Buttons<'_> {
    fn add(&mut self, ui: &mut Ui, action: Action, button: egui::Button<'_>) -> egui::Response {
        let button = button.selected(self.availability.is_on(action));
        let response = for_action(action, ui.add_enabled(self.is_available(action), button));
        if response.clicked() {
            self.asked.write(Asked(action));
        }
        response
    }

    /// A screen reader says `name`.
    fn explained(&mut self, ui: &mut Ui, action: Action, name: &str, button: egui::Button<'_>) {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| (ui.label(action.label().trim_end_matches('…')), ui.weak(action.keys())));
        };
        named(self.add(ui, action, button).on_hover_ui(tooltip).on_disabled_hover_ui(tooltip), name);
    }

    pub fn icons(&mut self, ui: &mut Ui, actions: &[Action]) {
        for &action in actions {
            self.explained(ui, action, action.label(), icon_button(icon_of(action), self.availability.is_on(action)));
        }
    }

    /// The one that the eye should find first.
    pub fn main(&mut self, ui: &mut Ui, action: Action, icon: &str) {
        let button = icon_button(icon, true).fill(ui.visuals().selection.bg_fill).min_size([46.0, ICON_BUTTON].into());
        self.explained(ui, action, action.label(), button);
    }

    /// With its icon and some words, and no frame.
    pub fn flat(&mut self, ui: &mut Ui, action: Action, text: &str) {
        let shown = format!("{}  {text}", icon_of(action));
        let button = egui::Button::new(shown.trim()).truncate().frame_when_inactive(false);
        self.explained(ui, action, text, button.min_size([0.0, 26.0].into()));
    }

    /// Side by side, across the whole width.
    pub fn row<const N: usize>(&mut self, ui: &mut Ui, buttons: [(Action, &str); N]) {
        let width = ((ui.available_width() - (N - 1) as f32 * ui.spacing().item_spacing.x) / N as f32).floor();
        ui.horizontal(|ui| {
            for (action, text) in buttons {
                let shown = format!("{} {text}", icon_of(action));
                let button = egui::Button::new((egui::Atom::grow(), shown.trim(), egui::Atom::grow())).gap(0.0);
                self.explained(ui, action, text, button.min_size(egui::vec2(width, 28.0)));
            }
        });
    }

    pub fn switch(&mut self, ui: &mut Ui, action: Action, text: &str) {
        let response = switch(ui, text, self.availability.is_on(action)).on_hover_text(action.keys());
        if response.clicked() {
            self.asked.write(Asked(action));
        }
    }

    pub fn is_available(&self, action: Action) -> bool {
        self.availability.is_available(action)
    }

    pub fn ask(&mut self, action: Action) {
        self.asked.write(Asked(action));
    }

    pub fn menu_item(&mut self, ui: &mut Ui, action: Action) {
        let key = action.shortcuts().next().map(|shortcut| shortcut.to_string()).unwrap_or_default();
        let mark = egui::RichText::new(if self.availability.is_on(action) { icon::CHECK } else { icon_of(action) });
        let button = egui::Button::new((mark.atom_size([16.0, 16.0].into()), action.label())).shortcut_text(key);
        if for_action(action, ui.add_enabled(self.is_available(action), button)).clicked() {
            self.asked.write(Asked(action));
            // By itself, egui closes a menu after a click but not after a tap.
            ui.close();
        }
    }
}

/// For a button that asks for this action.
pub(crate) fn for_action(action: Action, button: egui::Response) -> egui::Response {
    match action.guarded_call() {
        Some(call) => leading_to(call, button),
        None => button,
    }
}
