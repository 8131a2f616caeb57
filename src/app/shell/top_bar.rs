//! The bar at the top: the menu, what is on the board, and how to get another.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};

use super::canvas::Canvas;
use super::menu::Menu;
use super::panels::Layout;
use crate::app::input::actions::Action;
use crate::app::play::topology::Topology;
use crate::app::widgets::basics::pack;
use crate::app::widgets::buttons::Buttons;
use crate::engine::rule::names::name_of;
use crate::plugins::BoardStatus;
use crate::plugins::LifeBoard;
use crate::words::grouped;

pub(crate) fn show(
    mut canvas: ResMut<Canvas>,
    mut buttons: Buttons,
    mut menu: Menu,
    board: Res<LifeBoard>,
    layout: Res<Layout>,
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
                    title(ui, board.status());
                    if !layout.is_narrow() {
                        buttons.flat(ui, World, &world(board.status()));
                    }
                });
            });
        });
    });
}

fn title(ui: &mut Ui, status: &BoardStatus) {
    let title = match (status.soup, &status.description.name) {
        (Some(soup), _) => format!("{} × {} soup", grouped(soup.width), grouped(soup.height)),
        (_, name) => name.clone().unwrap_or("Untitled".into()),
    };
    ui.add_space(4.0);
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width().min(230.0));
        ui.add(egui::Label::new(RichText::new(title).size(14.0).strong()).truncate());
    });
    ui.add_space(6.0);
}

/// The rule and the shape of the board.
pub(crate) fn world(status: &BoardStatus) -> String {
    let notation = status.rule.to_string();
    let rule = name_of(&notation).unwrap_or(&notation);
    let short: String = rule.chars().take(16).chain((rule.len() > 16).then_some('…')).collect();
    format!("{short}, {}", Topology::of(status.board).words().0.to_lowercase().replace("klein", "Klein"))
}
