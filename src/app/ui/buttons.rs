//! Buttons for actions, which know when they are on and when they can be used.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{self, Ui};

use crate::app::actions::{Action, Asked};
use crate::app::availability::Availability;

#[derive(SystemParam)]
pub(super) struct Buttons<'w> {
    availability: Res<'w, Availability>,
    asked: MessageWriter<'w, Asked>,
}

impl Buttons<'_> {
    fn add(&mut self, ui: &mut Ui, action: Action, button: egui::Button<'_>) -> egui::Response {
        let response =
            ui.add_enabled(self.availability.is_available(action), button.selected(self.availability.is_on(action)));
        self.asked.write_batch(response.clicked().then_some(Asked(action)));
        response
    }

    /// With the action's name and key as the tooltip.
    pub fn button(&mut self, ui: &mut Ui, action: Action, text: &str, width: f32) {
        let button = egui::Button::new((egui::Atom::grow(), text, egui::Atom::grow()))
            .gap(0.0)
            .min_size(egui::vec2(width, 24.0));
        let tooltip = format!("{} ({})", action.label(), action.keys());
        let response = self.add(ui, action, button).on_hover_text(&tooltip).on_disabled_hover_text(&tooltip);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, response.enabled(), action.label()));
    }

    /// Of equal width, `columns` to a row.
    pub fn grid(&mut self, ui: &mut Ui, columns: usize, buttons: &[(Action, &str)]) {
        let width =
            ((ui.available_width() - (columns - 1) as f32 * ui.spacing().item_spacing.x) / columns as f32).floor();
        for row in buttons.chunks(columns) {
            ui.horizontal(|ui| row.iter().for_each(|&(action, text)| self.button(ui, action, text, width)));
        }
    }

    pub fn menu_item(&mut self, ui: &mut Ui, action: Action) {
        let key = action.shortcuts().next().map(|shortcut| shortcut.to_string()).unwrap_or_default();
        self.add(ui, action, egui::Button::new(action.label()).shortcut_text(key));
    }
}
