//! The sidebar's list of bookmarks.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Ui};

use super::bookmark::{Bookmark, LONGEST_NAME};
use super::{BookmarkCommand, Bookmarks};
use crate::app::widgets::basics::{first_field, named, section};
use crate::app::widgets::fonts::icon;
use crate::app::widgets::list_row::{ListRow, RowPicture};
use crate::plugins::{BoardStatus, LifeBoard};
use crate::words::grouped;

const BUTTON: f32 = 26.0;

struct Renaming {
    bookmark: Arc<Bookmark>,
    name: String,
    has_begun: bool,
}

#[derive(Default)]
pub(crate) struct Field(Option<Renaming>);

#[derive(SystemParam)]
pub(crate) struct BookmarkList<'w, 's> {
    board: Res<'w, LifeBoard>,
    bookmarks: Res<'w, Bookmarks>,
    commands: MessageWriter<'w, BookmarkCommand>,
    field: Local<'s, Field>,
}

impl BookmarkList<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        if !self.bookmarks.is_empty() {
            section(ui, "Bookmarks");
        }
        for bookmark in self.bookmarks.iter().rev() {
            if let Some(renaming) = self.field.0.as_mut().filter(|own| Arc::ptr_eq(&own.bookmark, bookmark)) {
                let takes_focus = !std::mem::replace(&mut renaming.has_begun, true);
                let field = first_field(ui, &mut renaming.name, "A name", takes_focus);
                renaming.name = renaming.name.chars().take(LONGEST_NAME).collect();
                if field.lost_focus() {
                    if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                        self.commands.write(BookmarkCommand::Rename(bookmark.clone(), renaming.name.clone()));
                    }
                    self.field.0 = None;
                }
                continue;
            }
            let row = ListRow {
                picture: bookmark.picture.clone().map_or(RowPicture::None, RowPicture::Place),
                title: &bookmark.title(),
                detail: &detail(bookmark, self.board.status()),
                margin: 2.0 * BUTTON,
                ..ListRow::default()
            };
            let row = row.show(ui);
            let mut button = |from_right: f32, icon: &str, name: &str| {
                let right = row.rect.right() - from_right;
                let button = ui
                    .place(row.rect.with_min_x(right - BUTTON).with_max_x(right), egui::Button::new(icon).frame(false));
                named(button.on_hover_text(name), name).clicked()
            };
            if button(BUTTON, icon::PENCIL_SIMPLE, "Rename the bookmark") {
                self.field.0 = Some(Renaming { bookmark: bookmark.clone(), name: bookmark.title(), has_begun: false });
            }
            if button(0.0, icon::X, "Remove the bookmark") {
                self.commands.write(BookmarkCommand::Remove(bookmark.clone()));
            }
            if row.clicked() {
                self.commands.write(BookmarkCommand::Visit(bookmark.clone()));
            }
        }
        if self.bookmarks.can_bring_back() && ui.button("Bring back the removed bookmark").clicked() {
            self.commands.write(BookmarkCommand::BringBack);
        }
    }
}

fn detail(bookmark: &Bookmark, status: &BoardStatus) -> String {
    let (place, start) = (&bookmark.place, &bookmark.place.recipe.start);
    let centre = place.moment.view.map(|view| view.centre()).unwrap_or_default();
    match (start.soup(), &place.recipe.description().name) {
        (Some(soup), _) if status.soup != Some(soup) => format!("{} × {}, seed {}", soup.width, soup.height, soup.seed),
        (None, Some(name)) if status.description.name.as_ref() != Some(name) => name.clone(),
        _ if bookmark.name.is_some() => format!("Generation {}", grouped(place.generation())),
        _ => format!("x {}   y {}", grouped(centre.x), grouped(centre.y)),
    }
}
