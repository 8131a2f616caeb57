//! Opening and saving patterns and pictures, all off the frame.

mod choosing;
mod messages;
pub(crate) mod name_dialog;
mod opening;
pub(crate) mod picture_panel;
mod purpose;
pub(crate) mod reloading;
pub(crate) mod replacing;
mod saving;

use bevy::prelude::App;

pub(crate) use self::messages::{ChooseFile, FileCommand, FileNews, SaveBytes};
pub(crate) use self::purpose::{Purpose, is_collection};
pub(crate) use self::saving::Saves;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileCommand>().add_message::<FileNews>().add_message::<ChooseFile>().add_message::<SaveBytes>();
    app.add_plugins((choosing::plugin, opening::plugin, picture_panel::plugin, reloading::plugin, saving::plugin));
}
