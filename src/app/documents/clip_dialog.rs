//! The dialog that shows a clip before it is saved.

use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui;
use bytesize::ByteSize;

use super::clips::{ClipKind, Clips, RecordClip};
use super::files::{ChooseFile, Purpose};
use crate::app::explore::landmarks::Explorer;
use crate::app::explore::outcomes::Outcomes;
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, segments};
use crate::app::widgets::dialog::{self, DialogWindow};
use crate::app::widgets::photo;
use crate::clips::USUAL_SIZE;
use crate::plugins::LifeBoard;

pub(crate) fn show(
    mut window: DialogWindow,
    (clips, board): (Res<Clips>, Res<LifeBoard>),
    (explorer, outcomes): (Res<Explorer>, Res<Outcomes>),
    (mut wishes, mut files): (MessageWriter<RecordClip>, MessageWriter<ChooseFile>),
) {
    window.show(Dialog::Clip, "Clip", USUAL_SIZE[0] as f32, |ui, showing| {
        let kinds = [
            explorer.card().map(|_| (ClipKind::Birth, "Its birth")),
            Some((ClipKind::Dive, "A dive to here")),
            outcomes.latest(board.status()).map(|_| (ClipKind::Ripple, "My last edit")),
        ];
        let (kinds, mut kind): (Vec<_>, _) = (kinds.into_iter().flatten().collect(), clips.kind);
        if kinds.len() > 1 && segments(ui, &mut kind, &kinds, ui.available_width()) {
            wishes.write(RecordClip(kind));
        }
        dialog::form(ui, |ui| {
            let size = egui::vec2(1.0, USUAL_SIZE[1] as f32 / USUAL_SIZE[0] as f32) * ui.available_width();
            let (room, _) = ui.allocate_exact_size(size, egui::Sense::hover());
            let Some(recorded) = &clips.recorded else {
                let bar = egui::Rect::from_center_size(room.center(), egui::vec2(room.width().min(240.0), 22.0));
                ui.place(bar, egui::ProgressBar::new(clips.progress as f32).text("Recording…"));
                ui.weak("It will move here before you save it.");
                return;
            };
            if let Some(preview) = &recorded.preview {
                photo::paint(ui, preview, room);
            }
            let remark = match recorded.carries_place {
                true => "Dropped on Lifescope, it opens this place.",
                false => "The board is too large for the clip to carry it.",
            };
            ui.weak(format!("A looping GIF of {}. {remark}", ByteSize(recorded.gif.len() as u64).display().si()));
        });
        let is_ready = clips.recorded.is_some();
        if confirm(ui, "Save…", is_ready) || (showing.is_entered && is_ready) {
            files.write(ChooseFile(Purpose::Clip));
            showing.is_done = true;
        }
    });
}
