//! The dialogs that are a single field.

use std::path::{Path, PathBuf};

use bevy::prelude::{Local, MessageReader, MessageWriter};

use super::dialog::DialogWindow;
use super::widgets::{confirm, first_field, problem};
use crate::app::files::{FileCommand, FileNews, Purpose};
use crate::app::panels::Dialog;
use crate::app::platform::system;
use crate::app::words::parse_count;
use crate::engine::{Point, Rect};
use crate::plugins::{CameraCommand, FrameWanted};

fn parse_cell(text: &str) -> Option<Point> {
    let coordinate = |word: &str| {
        let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
        Some(sign * i64::try_from(parse_count(digits)?).ok()?)
    };
    // With a space between the two, commas may separate thousands.
    let separator = if text.trim().contains(' ') { ' ' } else { ',' };
    let words: Vec<&str> = text.split(separator).filter(|word| !word.trim_matches(',').is_empty()).collect();
    let &[x, y] = &words[..] else { return None };
    Some(Point::new(coordinate(x)?, coordinate(y)?)).filter(|&cell| Rect::WORLD.contains(cell))
}

pub(super) fn go_to(mut window: DialogWindow, mut text: Local<String>, mut camera: MessageWriter<CameraCommand>) {
    window.show(Dialog::GoTo, "Go to coordinates", 280.0, |ui, showing| {
        first_field(ui, &mut text, "x y, such as 120 -45 or 1e12 0", showing.takes_focus);
        let cell = parse_cell(&text);
        if cell.is_none() && !text.is_empty() {
            ui.weak("Two whole numbers, each within 2^60 of 0.");
        }
        let is_confirmed = confirm(ui, "Go", cell.is_some()) || showing.is_entered;
        if let Some(cell) = cell.filter(|_| is_confirmed) {
            text.clear();
            camera.write(CameraCommand::Visit(cell));
            showing.is_done = true;
        }
    });
}

/// With `~` for the home folder, as in a shell.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

pub(super) fn file_name(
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
        let replaces = *purpose != Purpose::Open && path.exists();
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
