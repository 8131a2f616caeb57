//! The floating window around a dialog.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Align2, Ui};

use super::basics::{icon_button, named};
use super::fonts::icon;
use crate::app::shell::panels::{Dialog, DialogCommand, Layout, Panels};

/// A dialog, in the frame in which it is drawn.
pub(crate) struct Showing {
    /// Whether it has just been opened.
    pub is_new: bool,
    /// Whether its first field should take the keyboard.
    pub takes_focus: bool,
    /// Whether Enter was pressed, other than on a button.
    pub is_entered: bool,
    /// Set this to close it.
    pub is_done: bool,
}

impl Showing {
    pub(super) fn new(layout: &Layout, is_new: bool, takes_focus: bool) -> Self {
        let is_on_button = layout.has_focus() && !layout.is_typing();
        let is_entered = !is_on_button && layout.context.input(|input| input.key_pressed(egui::Key::Enter));
        Self { is_new, takes_focus, is_entered, is_done: false }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Closed,
    /// A new window is laid out once unseen, and nothing in it can take the focus then.
    Sizing,
    Open,
}

#[derive(SystemParam)]
pub(crate) struct DialogWindow<'w, 's> {
    layout: Res<'w, Layout>,
    panels: Res<'w, Panels>,
    commands: MessageWriter<'w, DialogCommand>,
    stage: Local<'s, Stage>,
}

impl DialogWindow<'_, '_> {
    pub fn open(&mut self, dialog: Dialog) {
        self.commands.write(DialogCommand::Open(dialog));
    }

    /// In place of [`Self::show`], for a dialog that has nothing to show yet.
    pub fn forget(&mut self) {
        *self.stage = Stage::Closed;
    }

    pub fn width_of_letter(&self, style: egui::TextStyle) -> f32 {
        let font = style.resolve(&self.layout.context.global_style());
        self.layout.context.fonts_mut(|fonts| fonts.glyph_width(&font, 'M'))
    }

    /// Draws `content` if the dialog is open.
    pub fn show(&mut self, dialog: Dialog, title: &str, width: f32, content: impl FnOnce(&mut Ui, &mut Showing)) {
        if !self.panels.is_open(dialog) {
            *self.stage = Stage::Closed;
            return;
        }
        let (context, window, free) = (&self.layout.context, self.layout.window, self.layout.free);
        let width = width.min(window.width() - 42.0);
        let (corner, room) = (Align2::CENTER_TOP, window.with_min_y(free.top()).shrink(8.0));
        let mut showing = Showing::new(&self.layout, *self.stage == Stage::Closed, *self.stage != Stage::Open);
        let area = egui::Area::new(egui::Id::new(dialog)).pivot(corner).fixed_pos(corner.pos_in_rect(&room));
        let area = area.default_size(room.size()).order(egui::Order::Foreground).constrain(false).fade_in(false);
        context.memory_mut(|memory| memory.set_modal_layer(area.layer()));
        area.show(context, |ui| {
            egui::Frame::window(ui.style()).show(ui, |ui| {
                ui.set_width(width);
                ui.set_max_height(room.height() - 26.0);
                showing.is_done = heading(ui, title, "Close");
                content(ui, &mut showing);
            });
            *self.stage = if ui.is_sizing_pass() && showing.takes_focus { Stage::Sizing } else { Stage::Open };
        });
        if showing.is_done {
            self.commands.write(DialogCommand::Close(dialog));
        }
    }
}

/// With a button that a screen reader calls `closing`. Returns whether that was clicked.
pub(crate) fn heading(ui: &mut Ui, title: &str, closing: &str) -> bool {
    let title = egui::Label::new(egui::RichText::new(title).size(16.0).strong()).wrap();
    // Escape is the keyboard's way out, so Tab need not stop here.
    let close = icon_button(icon::X, false).sense(egui::Sense::CLICK).min_size([24.0; 2].into());
    egui::Sides::new().shrink_left().show(ui, |ui| ui.add(title), |ui| named(ui.add(close), closing)).1.clicked()
}

/// A form that scrolls if it must, and leaves room below for its button.
pub(crate) fn form<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    egui::ScrollArea::vertical()
        .auto_shrink([false, true])
        .max_height(ui.available_height() - 44.0)
        .show(ui, content)
        .inner
}

/// The buttons below a question, and Cancel. Enter gives the first. Returns the index of the answer, and closes the dialog.
pub(crate) fn answers(ui: &mut Ui, showing: &mut Showing, answers: &[&str]) -> Option<usize> {
    let mut chosen = showing.is_entered.then_some(0);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        for (index, &answer) in answers.iter().chain(&["Cancel"]).enumerate() {
            let button = egui::Button::new(answer).selected(index == 0).min_size([0.0, 28.0].into());
            if ui.add(button).clicked() {
                chosen = Some(index);
            }
        }
    });
    showing.is_done |= chosen.is_some();
    chosen.filter(|&index| index < answers.len())
}
