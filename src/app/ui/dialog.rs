//! The floating window around a dialog.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Align2, Ui};

use crate::app::autosave::Autosaves;
use crate::app::notices::Notices;
use crate::app::panels::{Dialog, DialogCommand, Layout, Panels};

/// A dialog, in the frame in which it is drawn.
pub(super) struct Showing {
    /// Whether it has just been opened.
    pub is_new: bool,
    /// Whether its first field should take the keyboard.
    pub takes_focus: bool,
    /// Set this to close it.
    pub is_done: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Closed,
    /// A new window is laid out once unseen, and nothing in it can take the focus then.
    Sizing,
    Open,
}

#[derive(SystemParam)]
pub(super) struct DialogWindow<'w, 's> {
    layout: Res<'w, Layout>,
    panels: Res<'w, Panels>,
    offers: (Res<'w, Notices>, Res<'w, Autosaves>),
    commands: MessageWriter<'w, DialogCommand>,
    stage: Local<'s, Stage>,
}

impl DialogWindow<'_, '_> {
    pub fn open(&mut self, dialog: Dialog) {
        self.commands.write(DialogCommand::Open(dialog));
    }

    /// Draws `content` if the dialog is open.
    pub fn show(&mut self, dialog: Dialog, title: &str, width: f32, content: impl FnOnce(&mut Ui, &mut Showing)) {
        if !self.panels.is_open(dialog) {
            *self.stage = Stage::Closed;
            return;
        }
        let (context, board) = (&self.layout.context, self.layout.board);
        let has_offers = self.offers.0.offered_rule().is_some() || self.offers.1.offered().next().is_some();
        // The census stays to one side, since the camera flies to what it lists.
        let (pivot, position) = match dialog {
            Dialog::Census => (Align2::LEFT_TOP, board.left_top() + egui::vec2(10.0, 10.0)),
            _ => (Align2::CENTER_TOP, board.center_top() + egui::vec2(0.0, if has_offers { 56.0 } else { 14.0 })),
        };
        let mut showing =
            Showing { is_new: *self.stage == Stage::Closed, takes_focus: *self.stage != Stage::Open, is_done: false };
        let mut is_open = true;
        let window = egui::Window::new(egui::RichText::new(title).size(14.0))
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false);
        window.pivot(pivot).default_pos(position).default_height(board.height() - 70.0).show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 30.0));
            ui.set_max_height(board.height() - 80.0);
            content(ui, &mut showing);
            *self.stage = if ui.is_sizing_pass() && showing.takes_focus { Stage::Sizing } else { Stage::Open };
        });
        self.commands.write_batch((!is_open || showing.is_done).then_some(DialogCommand::Close(dialog)));
    }
}
