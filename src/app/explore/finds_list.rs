//! The sidebar's lists of places to go: rare objects, and bookmarks.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Align2, FontId, Ui};

use super::landmarks::{Explorer, LandmarkCommand};
use crate::analysis::objects::scope::check_has_objects;
use crate::analysis::objects::specimen::Specimen;
use crate::app::documents::bookmarks::{BookmarkCommand, Bookmarks};
use crate::app::documents::settings::Settings;
use crate::app::input::actions::Action;
use crate::app::widgets::basics::section;
use crate::app::widgets::fonts::icon;
use crate::app::widgets::thumbnail;
use crate::format::apgcode;
use crate::picture::thumbnail::Thumbnail;
use crate::plugins::LifeBoard;
use crate::words::{grouped, sentence};

const MOST_KINDS: usize = 30;
const ROW_HEIGHT: f32 = 32.0;

#[derive(SystemParam)]
pub(crate) struct Finds<'w, 's> {
    board: Res<'w, LifeBoard>,
    explorer: Res<'w, Explorer>,
    bookmarks: Res<'w, Bookmarks>,
    settings: Res<'w, Settings>,
    visits: MessageWriter<'w, LandmarkCommand>,
    returns: MessageWriter<'w, BookmarkCommand>,
    /// By apgcode.
    pictures: Local<'s, HashMap<String, Arc<Thumbnail>>>,
}

impl Finds<'_, '_> {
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
        self.pictures.retain(|apgcode, _| kinds.iter().any(|alike| alike[0].object.apgcode == *apgcode));
        for alike in kinds.into_iter().take(MOST_KINDS) {
            let (first, visiting) = (alike[0], alike.iter().position(|&specimen| Some(specimen) == open));
            let draw = || Thumbnail::of_whole(&apgcode::decode(&first.object.apgcode).unwrap_or_default()).into();
            let picture = self.pictures.entry(first.object.apgcode.clone()).or_insert_with(draw);
            let detail = first.object.rarity().map_or(first.object.kind().into(), |rarity| rarity.to_string());
            if row(ui, Some(picture), &sentence(&first.title()), &detail, visiting.is_some()).clicked() {
                let next = visiting.map_or(0, |visiting| (visiting + 1) % alike.len());
                self.visits.write(LandmarkCommand::Visit(alike[next].clone()));
            }
        }
    }

    pub fn bookmarks(&mut self, ui: &mut Ui) {
        let status = self.board.status();
        for (index, bookmark) in self.bookmarks.iter().rev().enumerate() {
            if index == 0 {
                section(ui, "Bookmarks");
            }
            let (generation, start) = (bookmark.place.generation(), &bookmark.place.recipe.start);
            let centre = bookmark.place.moment.view.map(|view| view.centre()).unwrap_or_default();
            let detail = match (start.soup(), &start.description.name) {
                (Some(soup), _) if status.soup != Some(soup) => {
                    format!("{} × {}, seed {}", soup.width, soup.height, soup.seed)
                }
                (None, Some(name)) if status.description.name.as_ref() != Some(name) => name.clone(),
                _ => format!("x {}   y {}", grouped(centre.x), grouped(centre.y)),
            };
            let response = row(ui, None, &format!("Generation {}", grouped(generation)), &detail, false);
            let corner = response.rect.with_min_x(response.rect.right() - 24.0);
            let remove = ui.place(corner, egui::Button::new(icon::X).frame(false)).on_hover_text("Remove the bookmark");
            remove.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, "Remove the bookmark"));
            if response.clicked() {
                self.returns.write(BookmarkCommand::Visit(bookmark.clone()));
            }
            if remove.clicked() {
                self.returns.write(BookmarkCommand::Remove(bookmark.clone()));
            }
        }
        if self.bookmarks.can_bring_back() && ui.button("Bring back the removed bookmark").clicked() {
            self.returns.write(BookmarkCommand::BringBack);
        }
    }
}

fn row(ui: &mut Ui, picture: Option<&Arc<Thumbnail>>, title: &str, detail: &str, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let visuals = ui.visuals().clone();
    if is_chosen || response.hovered() || response.has_focus() {
        let fill = if is_chosen { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill };
        ui.painter().rect_filled(rect, 4.0, fill);
    }
    if let Some(picture) = picture {
        thumbnail::tile(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), picture, ROW_HEIGHT);
    }
    let text = if picture.is_some() {
        rect.with_min_x(rect.left() + ROW_HEIGHT + 8.0)
    } else {
        rect.with_max_x(rect.right() - 24.0).translate([4.0, 0.0].into())
    };
    let (painter, faint) =
        (ui.painter_at(text), if is_chosen { visuals.strong_text_color() } else { visuals.weak_text_color() });
    painter.text(text.left_top(), Align2::LEFT_TOP, title, FontId::proportional(13.0), visuals.strong_text_color());
    painter.text(
        text.left_bottom() - egui::vec2(0.0, 1.0),
        Align2::LEFT_BOTTOM,
        detail,
        FontId::proportional(11.0),
        faint,
    );
    response
}
