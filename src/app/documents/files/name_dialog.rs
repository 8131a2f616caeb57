//! Asks for a file's name where the system has no dialog for that.

use std::path::{Path, PathBuf};

use bevy::prelude::{Local, MessageReader, MessageWriter};

use super::messages::{FileCommand, FileNews};
use super::purpose::Purpose;
use crate::app::platform::system;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, first_field, problem};
use crate::app::widgets::dialog::DialogWindow;
use crate::plugins::FrameWanted;

/// With `~` for the home folder, as in a shell.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

#[derive(Default)]
pub(crate) struct Prompt {
    purpose: Purpose,
    /// What a name without a folder of its own is in.
    folder: PathBuf,
    name: String,
    /// Whether Enter has been pressed on this very name.
    is_tried: bool,
}

impl Prompt {
    fn suggesting(purpose: Purpose, path: &Path) -> Self {
        let name = path.file_name().filter(|_| !path.is_dir()).unwrap_or_default();
        let folder = if name.is_empty() { path } else { path.parent().unwrap_or(path) };
        Self { purpose, folder: folder.into(), name: name.to_string_lossy().into(), is_tried: false }
    }

    /// Why the name cannot be used.
    fn obstacle(&self, path: &Path) -> Option<String> {
        let missing_folder = path.parent().filter(|folder| system::KNOWS_PATHS && *folder != "" && !folder.is_dir());
        match missing_folder {
            _ if self.name.trim().is_empty() => Some("Type a name.".into()),
            Some(folder) => Some(format!("There is no folder {}.", folder.display())),
            None if self.folder.join(typed_path(&self.name)).is_dir() => Some("That is a folder.".into()),
            None => (self.purpose.reads() && !path.exists()).then(|| format!("There is no file {}.", path.display())),
        }
    }
}

pub(crate) fn show(
    mut window: DialogWindow,
    mut prompt: Local<Prompt>,
    mut news: MessageReader<FileNews>,
    mut files: MessageWriter<FileCommand>,
    mut frames: MessageWriter<FrameWanted>,
) {
    for news in news.read() {
        if let FileNews::NameWanted(purpose, path) = news {
            *prompt = Prompt::suggesting(*purpose, path);
            window.open(Dialog::Path);
            frames.write(FrameWanted::NOW);
        }
    }
    window.show(Dialog::Path, "File name", 480.0, |ui, showing| {
        let field = first_field(ui, &mut prompt.name, "", showing.takes_focus);
        if system::KNOWS_PATHS {
            ui.weak(format!("In {}, unless you type a whole path.", prompt.folder.display()));
        }
        let (purpose, path) = (prompt.purpose, prompt.purpose.completed(prompt.folder.join(typed_path(&prompt.name))));
        let (obstacle, replaces) = (prompt.obstacle(&path), !purpose.reads() && path.exists());
        prompt.is_tried = showing.is_entered || (prompt.is_tried && !field.changed());
        match &obstacle {
            Some(obstacle) if prompt.is_tried => problem(ui, obstacle),
            None if replaces => problem(ui, "This file exists already."),
            _ => {}
        }
        let is_entered = showing.is_entered && obstacle.is_none() && !replaces;
        if showing.is_entered && !is_entered {
            field.request_focus();
        }
        let is_clicked = confirm(ui, if replaces { "Replace" } else { purpose.verb() }, true);
        prompt.is_tried |= is_clicked;
        if is_entered || (is_clicked && obstacle.is_none()) {
            files.write(FileCommand::new(purpose, path));
            showing.is_done = true;
        }
    });
}
