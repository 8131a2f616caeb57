//! Finds any action by a few letters of its name.

use bevy::prelude::Local;
use bevy_egui::egui::{self, AtomExt, Key, Modifiers};

use super::panels::Dialog;
use crate::app::input::actions::{Action, menus};
use crate::app::platform::system;
use crate::app::widgets::basics::{first_field, named};
use crate::app::widgets::buttons::{Buttons, for_action};
use crate::app::widgets::dialog::DialogWindow;
use crate::app::widgets::icons::icon_of;

/// Those whose name or menu has every word, with names that start so first.
fn found(search: &str) -> Vec<Action> {
    let search = search.trim().to_lowercase();
    let has_words = |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let in_menus = menus().flat_map(|(menu, actions)| actions.map(move |action| (menu, action)));
    let matches =
        in_menus.filter(|(menu, action)| *action != Action::Palette && has_words(format!("{menu} {}", action.label())));
    let mut found: Vec<Action> = matches.map(|(_, action)| action).collect();
    found
        .sort_by_key(|action| (!action.label().to_lowercase().starts_with(&search), !has_words(action.label().into())));
    found
}

pub(crate) fn show(
    mut window: DialogWindow,
    mut buttons: Buttons,
    mut search: Local<String>,
    mut chosen: Local<usize>,
) {
    window.show(Dialog::Palette, "Actions", 400.0, |ui, showing| {
        if showing.is_new {
            (*search, *chosen) = Default::default();
        }
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let is_typed = first_field(ui, &mut search, "What do you want to do?", true).changed();
        let found = found(&search);
        *chosen = if is_typed { 0 } else { (*chosen + down).saturating_sub(up).min(found.len().saturating_sub(1)) };
        let mut taken = found.get(*chosen).copied().filter(|_| showing.is_entered);
        egui::ScrollArea::vertical().auto_shrink([false, true]).max_height(320.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if found.is_empty() {
                ui.weak("No action matches.");
            }
            for (index, &action) in found.iter().enumerate() {
                let key = action.shortcuts().next().map(|shortcut| shortcut.to_string()).unwrap_or_default();
                let atoms = (icon_of(action).atom_size([18.0, 16.0].into()), action.label());
                let button =
                    egui::Button::selectable(index == *chosen, atoms).right_text(key).sense(egui::Sense::CLICK);
                let row =
                    ui.add_enabled(buttons.is_available(action), button.min_size([ui.available_width(), 27.0].into()));
                if index == *chosen && (up + down > 0 || is_typed) {
                    row.scroll_to_me(None);
                }
                if let Some(call) = action.guarded_call().filter(|_| index == *chosen && row.enabled()) {
                    system::note_button(call, egui::Rect::NOTHING, true);
                }
                taken = taken.or(named(for_action(action, row), action.label()).clicked().then_some(action));
            }
        });
        if let Some(action) = taken.filter(|&action| buttons.is_available(action)) {
            buttons.ask(action);
            showing.is_done = true;
        }
    });
}
