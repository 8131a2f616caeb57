//! The banners that tell what an edit has done, and what the most explosive cell would do.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};

use super::explosive::{Explosive, ExplosiveAnswer};
use super::landmarks::LandmarkCommand;
use super::outcomes::{LatestOutcome, OutcomeCommand, Outcomes};
use crate::analysis::objects::specimen::Specimen;
use crate::analysis::ripples::outcome::{Ending, by_kind};
use crate::app::documents::clips::{ClipKind, RecordClip};
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::banner_stack::{Stack, wrapped};
use crate::plugins::BoardStatus;
use crate::words::{counted, grouped, so_many};

const WIDEST: f32 = 440.0;
const MOST_KINDS: usize = 24;

#[derive(SystemParam)]
pub(crate) struct OutcomeBanners<'w, 's> {
    outcomes: Res<'w, Outcomes>,
    explosive: Res<'w, Explosive>,
    commands: MessageWriter<'w, OutcomeCommand>,
    answers: MessageWriter<'w, ExplosiveAnswer>,
    cards: MessageWriter<'w, LandmarkCommand>,
    clips: MessageWriter<'w, RecordClip>,
    lists_objects: Local<'s, bool>,
    /// Each click on a kind leads to another of it.
    visits: Local<'s, usize>,
}

impl OutcomeBanners<'_, '_> {
    pub fn show(&mut self, stack: &mut Stack<'_>, status: &BoardStatus, asked: &mut MessageWriter<Asked>) {
        if let Some(outcome) = self.explosive.offered() {
            let (cell, lasted) = (outcome.edit().corner(), counted(outcome.lasted, "generation"));
            let burns = if outcome.ending == Ending::StillBurning { "still burns after" } else { "burns for" };
            let text = format!("The most explosive cell in view is {}, {}. It {burns} {lasted}.", cell.x, cell.y);
            let [toggles, declines] = stack.question(&text, ["Toggle it", "Not now"]);
            if toggles || declines {
                self.answers.write(if toggles { ExplosiveAnswer::Toggle } else { ExplosiveAnswer::Dismiss });
            }
            return;
        }
        let Some(latest @ LatestOutcome { outcome, .. }) =
            self.outcomes.latest(status).filter(|latest| !latest.is_dismissed)
        else {
            return;
        };
        let width = stack.text_width(0).min(WIDEST);
        let content = |ui: &mut Ui| {
            ui.set_width(width);
            let words = format!("{} {}.", outcome.subject(), outcome.in_words());
            wrapped(ui, words, ui.visuals().strong_text_color(), width);
            if let Some(words) = record_words(latest) {
                ui.weak(words);
            }
            ui.horizontal_wrapped(|ui| {
                for (label, action) in [("Replay", Action::ReplayEdit), ("Undo", Action::Undo)] {
                    if ui.button(label).on_hover_text(action.keys()).clicked() {
                        asked.write(Asked(action));
                    }
                }
                if ui.button("Clip").on_hover_text("Records it as a GIF").clicked() {
                    self.clips.write(RecordClip(ClipKind::Ripple));
                }
                if !outcome.made.is_empty() || !outcome.destroyed.is_empty() {
                    *self.lists_objects ^= ui.add(egui::Button::new("Objects").selected(*self.lists_objects)).clicked();
                }
                if ui.button("Close").clicked() {
                    self.commands.write(OutcomeCommand::Dismiss);
                }
            });
            if *self.lists_objects {
                if let Some(specimen) = kinds(ui, "Made", &outcome.made, &mut self.visits) {
                    self.cards.write(LandmarkCommand::Visit(specimen));
                }
                if let Some(specimen) = kinds(ui, "Destroyed", &outcome.destroyed, &mut self.visits) {
                    self.commands.write(OutcomeCommand::VisitDestroyed(specimen));
                }
            }
        };
        stack.framed(None, true, |ui| _ = ui.vertical(content));
    }
}

fn record_words(latest: &LatestOutcome) -> Option<String> {
    Some(match latest.record? {
        0 => "That is your first record for one cell.".into(),
        record if latest.outcome.lasted > record => format!("A new record! Your best was {}.", grouped(record)),
        record => format!("Your record is {}.", counted(record, "generation")),
    })
}

/// Returns one of the kind that was clicked.
fn kinds(ui: &mut Ui, heading: &str, specimens: &[Specimen], visits: &mut usize) -> Option<Specimen> {
    let mut clicked = None;
    if !specimens.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.weak(heading);
            for alike in by_kind(specimens).into_iter().take(MOST_KINDS) {
                if ui.small_button(so_many(alike.len(), &alike[0].title())).clicked() {
                    *visits += 1;
                    clicked = Some(alike[*visits % alike.len()].clone());
                }
            }
        });
    }
    clicked
}
