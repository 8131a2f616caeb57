//! The card of one object: what it is, and where it came from.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Real, Res, ResMut, Time};
use bevy_egui::egui::{self, Align2, RichText, Ui};

use super::landmarks::{Card, Explorer, LandmarkCommand};
use crate::analysis::objects::names::{catagolue_page, discoverer_of};
use crate::analysis::objects::odds;
use crate::analysis::objects::specimen::Specimen;
use crate::app::edit::clipboard::CopyText;
use crate::app::input::actions::{Action, Asked};
use crate::app::platform::{GuardedCall, system};
use crate::app::shell::canvas::Canvas;
use crate::app::shell::notices::Notice;
use crate::app::shell::panels::Layout;
use crate::app::widgets::basics::{leading_to, named};
use crate::app::widgets::buttons::for_action;
use crate::app::widgets::dialog::heading;
use crate::app::widgets::thumbnail;
use crate::plugins::{BoardStatus, FrameWanted, LifeBoard};
use crate::words::{counted, grouped, sentence};

const WIDTH: f32 = 268.0;
const PICTURE: f32 = 84.0;
const PHASE: Duration = Duration::from_millis(220);

/// On a narrower board a floating card would cover its object, so it takes the board's foot instead.
const NARROWEST_BOARD: f32 = 700.0;

/// For another sheet.
pub(crate) fn leaves_room(layout: Res<Layout>, explorer: Res<Explorer>) -> bool {
    !layout.is_narrow() || explorer.card().is_none()
}

pub(crate) fn show(
    (mut canvas, mut layout): (ResMut<Canvas>, ResMut<Layout>),
    explorer: Res<Explorer>,
    mut contents: CardContents,
) {
    layout.card = None;
    let Some(card) = explorer.card() else { return };
    let board = canvas.available_rect_before_wrap();
    if board.width() < NARROWEST_BOARD {
        let frame = egui::Frame::side_top_panel(canvas.style()).inner_margin(10);
        egui::Panel::bottom("card").frame(frame).resizable(false).show(&mut canvas, |ui| contents.show(ui, card));
    } else {
        let area = egui::Area::new("card".into()).pivot(Align2::RIGHT_TOP).fade_in(false);
        let shown = area.fixed_pos(board.shrink(8.0).right_top()).show(canvas.ctx(), |ui| {
            egui::Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
                ui.set_width(WIDTH);
                contents.show(ui, card);
            })
        });
        layout.card = Some(shown.response.rect);
    }
}

#[derive(SystemParam)]
pub(crate) struct CardContents<'w> {
    board: Res<'w, LifeBoard>,
    time: Res<'w, Time<Real>>,
    commands: MessageWriter<'w, LandmarkCommand>,
    asked: MessageWriter<'w, Asked>,
    clipboard: MessageWriter<'w, CopyText>,
    notices: MessageWriter<'w, Notice>,
    frames: MessageWriter<'w, FrameWanted>,
}

impl CardContents<'_> {
    fn show(&mut self, ui: &mut Ui, card @ Card { specimen, .. }: &Card) {
        if card.pictures.len() > 1 {
            self.frames.write(FrameWanted(PHASE / 2));
        }
        if heading(ui, &sentence(&specimen.title()), "Close the card") {
            self.commands.write(LandmarkCommand::Close);
        }
        ui.horizontal_top(|ui| facts(ui, card, (self.time.elapsed().as_millis() / PHASE.as_millis()) as usize));
        let story: Vec<String> = story(specimen, self.board.status()).map(|line| line + ".").collect();
        if !story.is_empty() {
            ui.add(egui::Label::new(story.join(" ")).wrap());
        }
        ui.horizontal(|ui| self.references(ui, specimen));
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
                let button = ui.add(egui::Button::new(text).min_size([56.0, 28.0].into()));
                if named(for_action(action, button).on_hover_text(effect), action.label()).clicked() {
                    self.asked.write(Asked(action));
                }
            }
        });
    }

    fn references(&mut self, ui: &mut Ui, Specimen { object, .. }: &Specimen) {
        if let Some(page) = catagolue_page(&object.apgcode, object.rule)
            && ui.link("On Catagolue").on_hover_text("Opens its page there").clicked()
            && !system::open_page(&page)
        {
            self.clipboard.write(CopyText(page));
            self.notices.write(Notice::tell("The page could not be opened, so its address has been copied."));
        }
        let code = egui::Button::new(RichText::new(&object.apgcode).monospace()).truncate().right_text("Copy");
        let code = ui.add_sized([ui.available_width(), 24.0], code);
        if leading_to(GuardedCall::Copy, code).on_hover_text("Its apgcode, by which Catagolue knows it").clicked() {
            self.clipboard.write(CopyText(object.apgcode.clone()));
            self.notices.write(Notice::tell("Copied the apgcode."));
        }
    }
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
