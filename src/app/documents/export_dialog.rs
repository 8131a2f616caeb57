//! The dialogs for a picture and for a GIF.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{self, DragValue, Ui};

use super::export::{Export, Framing};
use super::files::{ChooseFile, Purpose};
use crate::app::shell::panels::Dialog;
use crate::app::widgets::basics::{confirm, section, segments, switch};
use crate::app::widgets::dialog::{self, DialogWindow, Showing};
use crate::app::widgets::photo;

use crate::picture::export::Film;

use crate::picture::shot::LONGEST_SIDE;
use crate::plugins::Editor;
use crate::words::{counted, grouped};

const PREVIEW_HEIGHT: f32 = 170.0;
const MOST_FRAMES: u32 = 10_000;

#[derive(SystemParam)]
pub(crate) struct Form<'w> {
    export: Res<'w, Export>,
    editor: Res<'w, Editor>,
    framings: MessageWriter<'w, Framing>,
    files: MessageWriter<'w, ChooseFile>,
}

pub(crate) fn picture(mut window: DialogWindow, mut form: Form) {
    window.show(Dialog::Picture, "Save picture", 380.0, |ui, showing| form.show(ui, Purpose::Picture, showing));
}

pub(crate) fn gif(mut window: DialogWindow, mut form: Form) {
    window.show(Dialog::Gif, "Record GIF", 380.0, |ui, showing| form.show(ui, Purpose::Gif, showing));
}

impl Form<'_> {
    fn show(&mut self, ui: &mut Ui, purpose: Purpose, showing: &mut Showing) {
        let mut framing = self.export.framing;
        dialog::form(ui, |ui| {
            self.preview(ui);
            size(ui, &mut framing.size, self.export.shot().size());
            if self.editor.selection().is_some() {
                framing.crops_to_selection ^= switch(ui, "Crop to the selection", framing.crops_to_selection).clicked();
            }
            if purpose == Purpose::Gif {
                length(ui, &mut framing.film, self.export.usual_film);
            }
        });
        if framing != self.export.framing {
            self.framings.write(framing);
        }
        if confirm(ui, "Save…", true) || showing.is_entered {
            self.files.write(ChooseFile(purpose));
            showing.is_done = true;
        }
    }

    fn preview(&mut self, ui: &mut Ui) {
        let (room, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), PREVIEW_HEIGHT), egui::Sense::hover());
        if let Some(preview) = &self.export.preview {
            photo::paint(ui, preview, room);
        }
    }
}

fn size(ui: &mut Ui, size: &mut Option<[u32; 2]>, result: [usize; 2]) {
    section(ui, &format!("Size: {} × {} pixels", grouped(result[0]), grouped(result[1])));
    let sizes =
        [(None, "As seen"), (Some([640, 360]), "Small"), (Some([1920, 1080]), "HD"), (Some([3840, 2160]), "4K")];
    segments(ui, size, &sizes, ui.available_width());
    let mut sides = size.unwrap_or(result.map(|side| side as u32));
    ui.horizontal(|ui| {
        ui.label("At most");
        let mut field = |side: &mut u32, suffix: &str| {
            ui.add(DragValue::new(side).range(1..=LONGEST_SIDE).speed(4).suffix(suffix)).changed()
        };
        if field(&mut sides[0], " wide") | field(&mut sides[1], " high") {
            *size = Some(sides);
        }
    });
}

fn length(ui: &mut Ui, film: &mut Option<Film>, usual: Film) {
    section(ui, "Length and speed");
    let mut is_chosen = film.is_some();
    if segments(ui, &mut is_chosen, &[(false, "Automatic"), (true, "My own")], ui.available_width()) {
        *film = is_chosen.then_some(usual);
    }
    let Some(film) = film else {
        ui.weak("One period of an oscillator, or else a few seconds. Both keep a slow speed.");
        return;
    };
    let (mut step, mut rate) = (u64::try_from(film.step).unwrap_or(u64::MAX), (100 / film.delay).max(1));
    ui.horizontal_wrapped(|ui| {
        ui.add(DragValue::new(&mut film.frames).range(1..=MOST_FRAMES).suffix(" frames"));
        ui.add(DragValue::new(&mut step).range(1..=u32::MAX).suffix(" gen. each"));
        if ui.add(DragValue::new(&mut rate).range(1..=50).speed(0.2).suffix(" a second")).changed() {
            film.delay = (100 + rate / 2) / rate;
        }
    });
    film.step = step.into();
    let seconds = f64::from(film.frames) * f64::from(film.delay) / 100.0;
    ui.weak(format!(
        "{} in {seconds:.1} s, from the picture above.",
        counted(film.step * u128::from(film.frames), "generation")
    ));
}
