//! The sidebar's list of the rare objects on the board.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::Ui;

use super::landmarks::{Explorer, LandmarkCommand};
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::objects::specimen::Specimen;
use crate::app::documents::collection::Collected;
use crate::app::documents::settings::Settings;
use crate::app::input::actions::Action;
use crate::app::widgets::list_row::{ListRow, ObjectPictures, RowPicture};
use crate::plugins::LifeBoard;
use crate::words::{grouped, sentence};

const MOST_KINDS: usize = 30;

#[derive(SystemParam)]
pub(crate) struct Finds<'w, 's> {
    board: Res<'w, LifeBoard>,
    explorer: Res<'w, Explorer>,
    collected: Res<'w, Collected>,
    settings: Res<'w, Settings>,
    visits: MessageWriter<'w, LandmarkCommand>,
    pictures: Local<'s, ObjectPictures>,
}

impl Finds<'_, '_> {
    /// For the button that opens the collection.
    pub fn collection_label(&self) -> String {
        match self.collected.all_kinds().filter(|kind| kind.is_new).count() {
            0 => "Collection".into(),
            new => format!("Collection: {} new", grouped(new)),
        }
    }

    pub fn landmarks(&mut self, ui: &mut Ui) {
        let (landmarks, open) = (self.board.landmarks(), self.explorer.card().map(|card| &card.specimen));
        if let Err(error) = check_has_objects(self.board.status().rule, self.board.status().board) {
            ui.weak(sentence(&error.to_string()));
        } else if landmarks.rarest.is_empty() {
            ui.weak(match self.settings.shows_landmarks {
                false => format!("Landmarks are off. {} switches them on.", Action::Landmarks.keys()),
                true if landmarks.is_searching => "Rare objects appear here as the board settles.".into(),
                true => "Nothing rare has settled here.".into(),
            });
        }
        let mut kinds: Vec<Vec<&Specimen>> = Vec::new();
        for specimen in &landmarks.rarest {
            match kinds.iter_mut().find(|alike| alike[0].object.apgcode == specimen.object.apgcode) {
                Some(alike) => alike.push(specimen),
                None => kinds.push(vec![specimen]),
            }
        }
        for alike in kinds.into_iter().take(MOST_KINDS) {
            let (object, visiting) = (alike[0].object(), alike.iter().position(|&specimen| Some(specimen) == open));
            let row = ListRow {
                picture: RowPicture::Object(self.pictures.of(&object.apgcode)),
                title: &sentence(&object.title()),
                detail: &object.rarity().map_or(object.kind().into(), |rarity| rarity.to_string()),
                is_chosen: visiting.is_some(),
                is_new: self.collected.kind(object.rule, &object.apgcode).is_some_and(|kind| kind.is_new),
                margin: 0.0,
            };
            if row.show(ui).clicked() {
                let next = visiting.map_or(0, |visiting| (visiting + 1) % alike.len());
                self.visits.write(LandmarkCommand::Visit(alike[next].clone()));
            }
        }
    }
}
