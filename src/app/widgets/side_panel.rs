//! The one place beside the board, which the sidebar, the census and the search take turns in.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::dialog::{Showing, heading};
use crate::app::shell::canvas::Canvas;
use crate::app::shell::panels::{Dialog, DialogCommand, Layout, Panels};

const DIALOG_WIDTH: f32 = 340.0;
/// The share of the board's height that a sheet takes.
const SHEET: f32 = 0.5;

/// At the board's right. On a narrow screen it is a sheet below it.
pub(crate) fn beside_board(canvas: &mut Canvas, layout: &Layout, width: f32, content: impl FnOnce(&mut Ui)) {
    let panel = match layout.is_narrow() {
        true => egui::Panel::bottom("sheet").exact_size(canvas.available_height() * SHEET),
        false => egui::Panel::right("side").exact_size(width),
    };
    let frame = egui::Frame::side_top_panel(canvas.style()).inner_margin(10);
    panel.frame(frame).resizable(false).show(canvas, content);
}

/// For a dialog that is used along with the board.
#[derive(SystemParam)]
pub(crate) struct SidePanel<'w, 's> {
    canvas: ResMut<'w, Canvas>,
    layout: Res<'w, Layout>,
    panels: Res<'w, Panels>,
    commands: MessageWriter<'w, DialogCommand>,
    was_open: Local<'s, bool>,
}

impl SidePanel<'_, '_> {
    /// Draws `content` if the dialog is open.
    pub fn show(&mut self, dialog: Dialog, title: &str, content: impl FnOnce(&mut Ui, &mut Showing)) {
        let is_new = !std::mem::replace(&mut *self.was_open, self.panels.is_open(dialog));
        if !*self.was_open {
            return;
        }
        let mut showing = Showing::new(&self.layout, is_new, is_new);
        showing.is_entered &= self.panels.newest_dialog() == Some(dialog);
        beside_board(&mut self.canvas, &self.layout, DIALOG_WIDTH, |ui| {
            showing.is_done = heading(ui, title, "Close");
            content(ui, &mut showing);
        });
        if showing.is_done {
            self.commands.write(DialogCommand::Close(dialog));
        }
    }
}
