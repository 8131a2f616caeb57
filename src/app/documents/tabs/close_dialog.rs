//! The question before a tab with unsaved edits is closed.

use bevy::prelude::{MessageWriter, Res};

use super::closing::{Closing, SaveAndClose};
use super::state::{TabCommand, Tabs};
use crate::app::documents::autosave::Autosaves;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::dialog::{DialogWindow, answers};

pub(crate) fn show(
    mut window: DialogWindow,
    (closing, tabs, autosaves): (Res<Closing>, Res<Tabs>, Res<Autosaves>),
    (mut saves, mut commands): (MessageWriter<SaveAndClose>, MessageWriter<TabCommand>),
) {
    window.show(Dialog::CloseTab, "Close the tab?", 420.0, |ui, showing| {
        let Some(tab) = tabs.get(**closing) else { return showing.is_done = true };
        showing.is_entered &= !tabs.is_changing();
        if tabs.is_changing() {
            ui.disable();
        }
        ui.label(format!("{} has unsaved edits.", tab.title()));
        ui.weak(match autosaves.has_drawing(tab.revision().board) {
            true => "If you close it without saving, the drawing is kept under Unsaved drawings.",
            false => "If you close it without saving, they may be lost.",
        });
        match answers(ui, showing, &["Save and close", "Close without saving"]) {
            Some(0) if tab.id == tabs.front().id => _ = saves.write(SaveAndClose),
            Some(1) => _ = commands.write(TabCommand::CloseWithoutAsking(tab.id)),
            _ => {}
        }
    });
}
