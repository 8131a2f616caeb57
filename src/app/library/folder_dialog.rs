//! Asks for a folder's path where the system has no dialog for that.

use bevy::prelude::{Local, MessageWriter};

use super::folders::FolderCommand;
use crate::app::documents::files::name_dialog::typed_path;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, first_field, problem};
use crate::app::widgets::dialog::DialogWindow;

pub(crate) fn show(
    mut window: DialogWindow,
    (mut text, mut is_refused): (Local<String>, Local<bool>),
    mut commands: MessageWriter<FolderCommand>,
) {
    window.show(Dialog::Folder, "Add a folder of patterns", 480.0, |ui, showing| {
        let field = first_field(ui, &mut text, "Its path", showing.takes_focus);
        *is_refused &= !field.changed() && !showing.is_new;
        if *is_refused {
            problem(ui, "There is no such folder.");
        }
        if confirm(ui, "Add", true) || showing.is_entered {
            match std::path::absolute(typed_path(&text)).ok().filter(|path| path.is_dir()) {
                Some(folder) => _ = commands.write(FolderCommand::Add(folder)),
                None => *is_refused = true,
            }
            field.request_focus();
        }
    });
}
