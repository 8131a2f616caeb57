//! The bar at the top: the menu, what is on the board, and how to get another.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};

use super::canvas::Canvas;
use super::menu::Menu;
use super::panels::Layout;
use crate::app::documents::tabs::{Tab, Tabs};
use crate::app::input::actions::Action;
use crate::app::play::topology::Topology;
use crate::app::widgets::basics::pack;
use crate::app::widgets::buttons::Buttons;
use crate::engine::rule::names::name_of;
use crate::plugins::BoardStatus;
use crate::plugins::LifeBoard;

pub(crate) fn show(
    mut canvas: ResMut<Canvas>,
    mut buttons: Buttons,
    mut menu: Menu,
    (board, tabs, layout): (Res<LifeBoard>, Res<Tabs>, Res<Layout>),
) {
    use Action::*;
    egui::Panel::top("top").resizable(false).show(&mut canvas, |ui| {
        pack(ui);
        ui.horizontal(|ui| {
            menu.show(ui, &mut buttons);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                buttons.icons(ui, &[Sidebar, if layout.is_narrow() { CopyLink } else { Palette }]);
                if !layout.is_narrow() {
                    buttons.icons(ui, &[Help]);
                }
                ui.separator();
                buttons.icons(ui, &[Redo, Undo]);
                ui.separator();
                if layout.is_narrow() {
                    buttons.icons(ui, &[Random, Library]);
                } else {
                    buttons.icons(ui, &[Clear]);
                    for (action, text) in [(Random, "Random"), (Library, "Library"), (NewBoard, "New")] {
                        buttons.flat(ui, action, text);
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    title(ui, tabs.front(), &mut buttons);
                    if !layout.is_narrow() {
                        buttons.flat(ui, World, &world(board.status()));
                    }
                });
            });
        });
    });
}

/// A click on it opens the name and the comments.
fn title(ui: &mut Ui, tab: &Tab, buttons: &mut Buttons<'_>) {
    let title = egui::Button::new(RichText::new(tab.marked_title()).size(14.0).strong()).truncate();
    let button = ui.scope(|ui| {
        ui.set_max_width(ui.available_width().min(230.0));
        ui.add(title.frame_when_inactive(false).min_size([0.0, 26.0].into()))
    });
    let tooltip = |ui: &mut Ui| {
        if let Some(file) = tab.file() {
            ui.label(file.path.display().to_string());
        }
        if tab.has_unsaved_edits() {
            ui.label("It has unsaved edits.");
        }
        ui.weak("Click for its name and comments.");
    };
    if button.inner.on_hover_ui(tooltip).clicked() {
        buttons.ask(Action::Describe);
    }
}

/// The rule and the shape of the board.
pub(crate) fn world(status: &BoardStatus) -> String {
    let notation = status.rule.to_string();
    let rule = name_of(&notation).unwrap_or(&notation);
    let short: String = rule.chars().take(16).chain((rule.len() > 16).then_some('…')).collect();
    format!("{short}, {}", Topology::of(status.board).words().0.to_lowercase().replace("klein", "Klein"))
}
