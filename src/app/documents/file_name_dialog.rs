//! Asks for a file's name where the system has no dialog for that.

use std::path::{Path, PathBuf};

use bevy::prelude::{Local, MessageReader, MessageWriter};

use super::files::{FileCommand, FileNews, Purpose};
use crate::app::platform::system;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, first_field, problem};
use crate::app::widgets::dialog::DialogWindow;
use crate::plugins::FrameWanted;

/// With `~` for the home folder, as in a shell.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

pub(crate) fn show(
    mut window: DialogWindow,
    mut prompt: Local<(Purpose, String)>,
    mut news: MessageReader<FileNews>,
    mut files: MessageWriter<FileCommand>,
    mut frames: MessageWriter<FrameWanted>,
) {
    for news in news.read() {
        if let FileNews::NameWanted(purpose, path) = news {
            *prompt = (*purpose, path.display().to_string());
            window.open(Dialog::Path);
            frames.write(FrameWanted::NOW);
        }
    }
    let (purpose, text) = &mut *prompt;
    window.show(Dialog::Path, "File name", 480.0, |ui, showing| {
        let field = first_field(ui, text, "", showing.takes_focus);
        let path = purpose.completed(typed_path(text));
        let missing_folder = path.parent().filter(|folder| system::KNOWS_PATHS && *folder != "" && !folder.is_dir());
        let replaces = !purpose.reads() && path.exists();
        if let Some(folder) = missing_folder {
            problem(ui, format!("There is no folder {}.", folder.display()));
        } else if replaces {
            problem(ui, "This file exists already.");
        }
        let is_entered = showing.is_entered && missing_folder.is_none() && !replaces;
        if showing.is_entered && !is_entered {
            field.request_focus();
        }
        if confirm(ui, if replaces { "Replace" } else { purpose.verb() }, missing_folder.is_none()) || is_entered {
            files.write(FileCommand::new(*purpose, path));
            showing.is_done = true;
        }
    });
}
