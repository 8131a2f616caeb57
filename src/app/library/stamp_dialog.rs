//! Asks for the name of a selection that is to be kept as a stamp.

use bevy::prelude::{Local, MessageWriter};

use super::stamps::StampCommand;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, first_field};
use crate::app::widgets::dialog::DialogWindow;

const USUAL_NAME: &str = "My stamp";

pub(crate) fn show(mut window: DialogWindow, mut name: Local<String>, mut commands: MessageWriter<StampCommand>) {
    window.show(Dialog::StampName, "Keep as a stamp", 360.0, |ui, showing| {
        if showing.is_new {
            *name = USUAL_NAME.into();
        }
        first_field(ui, &mut name, "A name", showing.takes_focus);
        if confirm(ui, "Keep", true) || showing.is_entered {
            let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(USUAL_NAME);
            commands.write(StampCommand::Keep(name.into()));
            showing.is_done = true;
        }
    });
}
