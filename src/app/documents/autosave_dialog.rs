//! The list of unsaved drawings.

use std::path::PathBuf;

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};
use web_time::SystemTime;

use super::autosave::{Autosave, AutosaveCommand, Autosaves, Preview, preview};
use super::tabs::Tabs;
use crate::app::jobs::Jobs;
use crate::app::platform::system;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::dialog::DialogWindow;
use crate::app::widgets::thumbnail;
use crate::plugins::LifeBoard;
use crate::words::{counted, grouped};

const ROW_HEIGHT: f32 = 64.0;

/// An autosave as it was read, or why it could not be.
pub(crate) struct Read(Autosave, Result<Preview, String>);

#[derive(Default)]
pub(crate) struct Previews {
    read: Vec<Read>,
    is_reading: bool,
}

pub(crate) fn show(
    mut window: DialogWindow,
    (autosaves, board, tabs): (Res<Autosaves>, Res<LifeBoard>, Res<Tabs>),
    mut previews: Local<Previews>,
    mut jobs: Jobs<Read>,
    mut commands: MessageWriter<AutosaveCommand>,
) {
    for read in jobs.finished() {
        previews.is_reading = false;
        previews.read.extend(read);
    }
    previews.read.retain(|Read(own, _)| autosaves.listed().iter().any(|autosave| is_same_file(own, autosave)));
    window.show(Dialog::Drawings, "Unsaved drawings", 480.0, |ui, showing| {
        if showing.is_new {
            commands.write_batch([AutosaveCommand::Refresh, AutosaveCommand::NotNow]);
        }
        let is_elsewhere =
            |autosave: &&Autosave| tabs.all().iter().all(|tab| autosave.board != Some(tab.revision().board));
        let listed: Vec<&Autosave> = autosaves.listed().iter().filter(is_elsewhere).collect();
        ui.weak(if listed.is_empty() {
            "Nothing is waiting here. A board that you draw on and leave without saving is listed here."
        } else if system::CONFIRMS_SAVES {
            "Each is kept until you save it as you drew it, or discard it."
        } else {
            "Each is kept until you discard it."
        });
        let mut unread = None;
        egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(
            ui,
            ROW_HEIGHT,
            listed.len(),
            |ui, visible| {
                for &autosave in &listed[visible] {
                    let read = previews
                        .read
                        .iter()
                        .find(|Read(own, _)| is_same_file(own, autosave))
                        .map(|Read(_, preview)| preview);
                    unread = unread.or((read.is_none() && !autosave.is_discarded).then_some(autosave));
                    let command = ui.horizontal(|ui| row(ui, autosave, read)).inner;
                    showing.is_done |= matches!(command, Some(AutosaveCommand::Restore(_)));
                    if let Some(command) = command {
                        commands.write(command);
                    }
                }
            },
        );
        // One at a time, since each can be a large board.
        if let Some(autosave) = unread.filter(|_| !previews.is_reading).cloned() {
            previews.is_reading = true;
            let config = board.config().clone();
            jobs.start(None, move |control| {
                let preview = preview(&autosave.path, &config, control).map_err(|error| error.to_string());
                Ok(Read(autosave, preview))
            });
        }
    });
}

fn is_same_file(one: &Autosave, other: &Autosave) -> bool {
    (&one.path, one.modified) == (&other.path, other.modified)
}

fn age(modified: SystemTime) -> String {
    match modified.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => counted(minutes, "minute") + " ago",
        minutes @ ..2880 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}

fn row(ui: &mut Ui, autosave: &Autosave, read: Option<&Result<Preview, String>>) -> Option<AutosaveCommand> {
    let (title, detail) = match read {
        Some(Ok(preview)) => {
            thumbnail::tile(ui, &preview.thumbnail, ROW_HEIGHT);
            let cells = preview.population.map_or("Only your edits are shown".into(), |cells| counted(cells, "cell"));
            let detail = format!("{cells}, generation {}, {}", grouped(preview.generation), preview.rule);
            (preview.name.as_deref().unwrap_or("Untitled"), detail)
        }
        unread => {
            ui.allocate_space(egui::Vec2::splat(ROW_HEIGHT));
            unread
                .and_then(|read| read.as_ref().err())
                .map_or((if autosave.is_discarded { "A drawing" } else { "Reading…" }, String::new()), |cause| {
                    ("Cannot be read", cause.clone())
                })
        }
    };
    ui.vertical(|ui| {
        ui.set_width(ui.available_width() - 110.0);
        (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) = (3.0, Some(egui::TextWrapMode::Truncate));
        ui.add_space(6.0);
        let title = egui::RichText::new(title).strong();
        ui.label(if autosave.is_discarded { title.strikethrough() } else { title });
        ui.label(detail);
        ui.weak(if autosave.is_discarded {
            "Discarded. It is gone once the game closes.".into()
        } else {
            age(autosave.modified)
        });
    });
    let button = |ui: &mut Ui, text: &str, command: fn(PathBuf) -> AutosaveCommand| {
        ui.add_sized([96.0, 24.0], egui::Button::new(text)).clicked().then(|| command(autosave.path.clone()))
    };
    let buttons = ui.vertical(|ui| {
        ui.add_space(5.0);
        // It is not where Discard was, so a double click does no more than one.
        if autosave.is_discarded {
            return button(ui, "Undo discard", AutosaveCommand::UndoDiscard);
        }
        let restore = button(ui, "Restore", AutosaveCommand::Restore);
        button(ui, "Discard", AutosaveCommand::Discard).or(restore)
    });
    buttons.inner
}
