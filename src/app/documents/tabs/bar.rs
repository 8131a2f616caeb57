//! The row of tabs. It is there only while there are several.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::scroll_area::{ScrollBarVisibility, ScrollSource};
use bevy_egui::egui::{self, Ui};

use super::reopening::Reopening;
use super::state::{Tab, TabCommand, Tabs};
use crate::app::input::actions::Action;
use crate::app::shell::canvas::Canvas;
use crate::app::widgets::basics::{icon_button, named, pack};
use crate::app::widgets::buttons::Buttons;
use crate::app::widgets::fonts::icon;
use crate::history::TabId;

const WIDEST_TITLE: f32 = 190.0;
const HEIGHT: f32 = 26.0;
const ROOM_FOR_NEW_TAB: f32 = 40.0;

pub(crate) fn show(
    (mut canvas, tabs, reopening): (ResMut<Canvas>, Res<Tabs>, Res<Reopening>),
    (mut buttons, mut commands): (Buttons, MessageWriter<TabCommand>),
    mut scrolled_to: Local<TabId>,
) {
    // A row that came and went while one tab is reopened would change its zoom.
    let listed: Vec<&Tab> = tabs.all().iter().filter(|tab| !reopening.replaces(tab)).collect();
    if listed.len() <= 1 {
        return;
    }
    let front = tabs.front().id;
    let has_new_front = std::mem::replace(&mut *scrolled_to, front) != front;
    egui::Panel::top("tabs").resizable(false).show(&mut canvas, |ui| {
        pack(ui);
        ui.style_mut().always_scroll_the_only_direction = true;
        let row = egui::ScrollArea::horizontal()
            .animated(false)
            .max_width(ui.available_width() - ROOM_FOR_NEW_TAB)
            .scroll_source(ScrollSource::ALL)
            .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        ui.horizontal(|ui| {
            row.show(ui, |ui| {
                for tab in listed {
                    let shown = ui.push_id(tab.id.0, |ui| one_tab(ui, tab, tab.id == front));
                    if has_new_front && tab.id == front {
                        shown.response.scroll_to_me(None);
                    }
                    if let Some(command) = shown.inner {
                        commands.write(command);
                    }
                }
            });
            buttons.icons(ui, &[Action::NewTab]);
        });
    });
}

fn one_tab(ui: &mut Ui, tab: &Tab, is_in_front: bool) -> Option<TabCommand> {
    let fill = if is_in_front { ui.visuals().selection.bg_fill } else { ui.visuals().widgets.inactive.weak_bg_fill };
    let frame = egui::Frame::new().fill(fill).corner_radius(5);
    let (title, cross) = frame.show(ui, |ui| title_and_cross(ui, tab, is_in_front)).inner;
    if cross.clicked() || title.middle_clicked() {
        Some(TabCommand::Close(tab.id))
    } else {
        title.clicked().then_some(TabCommand::Show(tab.id))
    }
}

fn title_and_cross(ui: &mut Ui, tab: &Tab, is_in_front: bool) -> (egui::Response, egui::Response) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let text = egui::RichText::new(tab.marked_title());
    let text = egui::WidgetText::from(if is_in_front { text.strong() } else { text });
    let text = text.into_galley(ui, Some(egui::TextWrapMode::Truncate), WIDEST_TITLE, egui::TextStyle::Button);
    let title = ui.add(egui::Button::new(text).frame_when_inactive(false).min_size([0.0, HEIGHT].into()));
    let path = tab.file().map_or_else(|| tab.title(), |file| file.path.display().to_string());
    let cross = ui.add(icon_button(icon::X, false).min_size([HEIGHT; 2].into()));
    let [title_name, cross_name] = ["Tab", "Close"].map(|kind| format!("{kind} {}", tab.title()));
    (named(title.on_hover_text(path), &title_name), named(cross.on_hover_text(Action::CloseTab.label()), &cross_name))
}
