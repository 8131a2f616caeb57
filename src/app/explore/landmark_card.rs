//! The card of one object: what it is, and where it came from.

use std::time::Duration;

use bevy::prelude::{MessageWriter, Real, Res, Time};
use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::landmarks::{Card, Explorer, LandmarkCommand};
use crate::analysis::objects::names::{catagolue_page, discoverer_of};
use crate::analysis::objects::odds;
use crate::analysis::objects::specimen::Specimen;
use crate::app::edit::clipboard::CopyText;
use crate::app::input::actions::{Action, Asked};
use crate::app::platform::system;
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Layout;
use crate::app::widgets::basics::named;
use crate::app::widgets::fonts::icon;
use crate::app::widgets::thumbnail;
use crate::plugins::{BoardStatus, FrameWanted, LifeBoard};
use crate::words::{counted, grouped, sentence};

const WIDTH: f32 = 268.0;
const PICTURE: f32 = 84.0;
const PHASE: Duration = Duration::from_millis(220);

pub(crate) fn show(
    (layout, explorer, board, time): (Res<Layout>, Res<Explorer>, Res<LifeBoard>, Res<Time<Real>>),
    (mut commands, mut asked): (MessageWriter<LandmarkCommand>, MessageWriter<Asked>),
    (mut clipboard, mut notices): (MessageWriter<CopyText>, MessageWriter<Notice>),
    mut frames: MessageWriter<FrameWanted>,
) {
    let Some(card @ Card { specimen, .. }) = explorer.card() else { return };
    if card.pictures.len() > 1 {
        frames.write(FrameWanted(PHASE / 2));
    }
    // On a phone it would cover its object from the top.
    let corner = if layout.is_narrow() { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP };
    let area = egui::Area::new("card".into()).pivot(corner).fade_in(false);
    area.fixed_pos(corner.pos_in_rect(&layout.free.shrink(8.0))).show(&layout.context, |ui| {
        ui.move_to_top(ui.layer_id());
        egui::Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
            ui.set_width(WIDTH);
            let title = egui::Label::new(RichText::new(sentence(&specimen.title())).size(16.0).strong()).wrap();
            let sides = egui::Sides::new().shrink_left();
            let (_, close) = sides.show(ui, |ui| ui.add(title), |ui| ui.add(egui::Button::new(icon::X).frame(false)));
            close.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Close the card"));
            if close.clicked() {
                commands.write(LandmarkCommand::Close);
            }
            ui.horizontal_top(|ui| facts(ui, card, (time.elapsed().as_millis() / PHASE.as_millis()) as usize));
            for line in story(specimen, board.status()) {
                ui.add(egui::Label::new(line + ".").wrap());
            }
            if ui.link("Its page on Catagolue").clicked() {
                let page = catagolue_page(&specimen.object.apgcode, specimen.object.rule);
                if !system::open_page(&page) {
                    clipboard.write(CopyText(page));
                    notices.write(Notice::tell("The page could not be opened, so its address has been copied."));
                }
            }
            let code =
                egui::Button::new(RichText::new(&specimen.object.apgcode).monospace()).truncate().right_text("Copy");
            if ui.add_sized([WIDTH, 24.0], code).on_hover_text("Its apgcode, by which Catagolue knows it").clicked() {
                clipboard.write(CopyText(specimen.object.apgcode.clone()));
                notices.write(Notice::tell("Copied the apgcode."));
            }
            let wishes = [
                (Action::WatchItForm, "Watch it form", "Plays its birth three times, slowly, and then comes back here"),
                (
                    Action::CopyPredecessor,
                    "Predecessor",
                    "Copies a small pattern from its past that makes it on an empty plane",
                ),
                (Action::RecordBirth, "Clip", "Records its birth as a GIF"),
            ];
            ui.horizontal(|ui| {
                for (action, text, effect) in wishes {
                    if named(ui.button(text).on_hover_text(effect), action.label()).clicked() {
                        asked.write(Asked(action));
                    }
                }
            });
        });
    });
}

fn story(Specimen { object, .. }: &Specimen, status: &BoardStatus) -> impl Iterator<Item = String> {
    let expected = || odds::expected_count(object.rarity()?, object.moves(), &status.soup?, status.board);
    let discovery = discoverer_of(&object.apgcode, object.rule).map(|discoverer| format!("Discovered by {discoverer}"));
    [expected().map(odds::in_words), discovery].into_iter().flatten()
}

fn facts(ui: &mut Ui, Card { specimen, pictures, formed }: &Card, phase: usize) {
    match pictures.get(phase % pictures.len().max(1)) {
        Some(picture) => thumbnail::tile(ui, picture, PICTURE),
        None => _ = ui.allocate_space(egui::Vec2::splat(PICTURE)),
    }
    ui.add_space(4.0);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(format!("{}, {}", sentence(specimen.object.kind()), counted(specimen.population(), "cell")));
        ui.label(format!("Period {}", specimen.object.period));
        let rarity = specimen.object.rarity().map(|rarity| format!("{} objects", sentence(&rarity.to_string())));
        let formed = formed.map(|formed| format!("Formed at generation {}", grouped(formed)));
        for line in [specimen.object.velocity(), rarity, formed].into_iter().flatten() {
            ui.add(egui::Label::new(line).wrap());
        }
    });
}
