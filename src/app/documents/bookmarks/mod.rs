//! Places to come back to.

mod bookmark;
pub(crate) mod list;

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use self::bookmark::{Bookmark, are_of_one_place};
use self::bookmark::{PICTURE_SIDE, Stored};
use super::autosave::AutosaveCommand;
use super::here::Here;
use super::settings::{Preference, Settings};
use super::tabs::Tabs;
use crate::app::documents::open_board::{OpenBoard, Origin};
use crate::app::explore::landmarks::Explorer;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::shell::notices::Notice;
use crate::engine::Config;
use crate::history::are_alike;
use crate::picture::shot::Shot;
use crate::picture::view::View;
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, CameraCommand, ClockCommand, LifeBoard};
use crate::session::questions::Photograph;
use crate::words::sentence;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Bookmarks>()
        .init_resource::<Pictures>()
        .add_message::<BookmarkCommand>()
        .add_to_phase(Phase::Features, (load.run_if(run_once), photograph, mark, obey));
}

#[derive(Message, Clone)]
pub(crate) enum BookmarkCommand {
    Visit(Arc<Bookmark>),
    Rename(Arc<Bookmark>, String),
    Remove(Arc<Bookmark>),
    /// From an exported collection.
    Import(Vec<Stored>),
    /// Takes back the last removal.
    BringBack,
}

#[derive(Resource, Default, Deref)]
pub(crate) struct Bookmarks {
    /// Oldest first.
    #[deref]
    kept: Vec<Arc<Bookmark>>,
    removed: Vec<Arc<Bookmark>>,
}

impl Bookmarks {
    pub fn can_bring_back(&self) -> bool {
        !self.removed.is_empty()
    }

    /// Unless it is there already.
    fn add(&mut self, bookmark: Arc<Bookmark>, config: &Config, preferences: &mut MessageWriter<Preference>) {
        if self.kept.iter().any(|other| other.is_same_as(&bookmark, config)) {
            return;
        }
        preferences.write_batch(bookmark.stored().map(|stored| Preference::Bookmark(stored, true)));
        self.kept.push(bookmark);
    }
}

fn load(
    mut bookmarks: ResMut<Bookmarks>,
    (settings, board): (Res<Settings>, Res<LifeBoard>),
    mut notices: MessageWriter<Notice>,
) {
    for options in &settings.bookmarks {
        match Bookmark::read(options.clone(), board.config()) {
            Ok(bookmark) => bookmarks.kept.push(bookmark.into()),
            Err(error) => {
                notices.write(Notice::warn(format!("a bookmark in the settings cannot be used: {error:#}")));
            }
        }
    }
}

/// Of the bookmarks that are being made, oldest first.
#[derive(Resource, Default)]
struct Pictures(VecDeque<OpenQuestion<Photograph>>);

/// It is asked for before the place, and so is answered by the time that is.
fn photograph(
    mut pictures: ResMut<Pictures>,
    mut actions: MessageReader<Action>,
    mut board: ResMut<LifeBoard>,
    (camera, settings, explorer): (Res<BoardCamera>, Res<Settings>, Res<Explorer>),
) {
    if actions.read().filter(|action| **action == Action::Bookmark).count() > 0 {
        let (seen, side) = (*camera.view(), PICTURE_SIDE as f64);
        let pixels_per_cell = seen.pixels_per_cell * side / seen.size[0].min(seen.size[1]);
        let view = match explorer.card_in_sight(&board, &camera) {
            Some((_, cells)) => View::fitting(cells.grown(2), [side; 2], f64::INFINITY, seen.tiling),
            None => View { size: [side; 2], pixels_per_cell, ..seen },
        };
        let shot = Shot { grid_strength: 0.0, ..Shot::new(view, settings.look(), 1.0) };
        pictures.0.push_back_mut(OpenQuestion::default()).ask(&mut board, Photograph { shot }, ());
    }
}

fn mark(
    (mut bookmarks, mut pictures): (ResMut<Bookmarks>, ResMut<Pictures>),
    mut actions: MessageReader<Action>,
    (mut here, explorer): (Here<Option<String>>, Res<Explorer>),
    (mut preferences, mut notices): (MessageWriter<Preference>, MessageWriter<Notice>),
) {
    if actions.read().filter(|action| **action == Action::Bookmark).count() > 0 {
        let name = explorer.card_in_sight(here.board(), here.camera()).map(|(specimen, _)| sentence(&specimen.title()));
        here.ask(name);
    }
    for (whereabouts, name) in here.take_answers() {
        let picture = pictures.0.pop_front().and_then(|mut picture| picture.take_answer()?.0.ok());
        let bookmark = Bookmark::new(whereabouts.place, picture, here.config()).named(name.as_deref());
        notices.write(Notice::tell(match bookmark.is_stored() {
            true => "Bookmarked.",
            false => "Bookmarked until the window closes: this pattern is too large to be kept with the settings.",
        }));
        bookmarks.add(bookmark.into(), here.config(), &mut preferences);
    }
}

fn obey(
    mut bookmarks: ResMut<Bookmarks>,
    mut commands: MessageReader<BookmarkCommand>,
    (mut here, tabs): (Here<Arc<Bookmark>>, Res<Tabs>),
    (mut boards, mut preferences): (MessageWriter<OpenBoard>, MessageWriter<Preference>),
    (mut clock, mut camera): (MessageWriter<ClockCommand>, MessageWriter<CameraCommand>),
    (mut autosaves, mut notices): (MessageWriter<AutosaveCommand>, MessageWriter<Notice>),
) {
    for command in commands.read() {
        match command {
            BookmarkCommand::Visit(bookmark) => here.ask(bookmark.clone()),
            BookmarkCommand::Rename(bookmark, name) => {
                for own in bookmarks.kept.iter_mut().filter(|own| Arc::ptr_eq(own, bookmark)) {
                    *own = Bookmark::clone(own).named(Some(name)).into();
                    preferences.write_batch(own.stored().map(|stored| Preference::Bookmark(stored, true)));
                }
            }
            BookmarkCommand::Import(all) => {
                let (imported, problem) = Bookmark::read_imported(all, here.config());
                imported
                    .into_iter()
                    .for_each(|bookmark| bookmarks.add(bookmark.into(), here.config(), &mut preferences));
                notices.write_batch(problem.map(|error| Notice::warn(format!("{error:#}"))));
            }
            BookmarkCommand::Remove(bookmark) => {
                bookmarks.kept.retain(|other| !Arc::ptr_eq(other, bookmark));
                preferences.write_batch(bookmark.stored().map(|stored| Preference::Bookmark(stored, false)));
                bookmarks.removed.push(bookmark.clone());
                if bookmark.place.has_edits() {
                    autosaves.write(AutosaveCommand::KeepBoardOfBookmark);
                }
            }
            BookmarkCommand::BringBack => {
                if let Some(bookmark) = bookmarks.removed.pop() {
                    bookmarks.add(bookmark, here.config(), &mut preferences);
                }
            }
        }
    }
    for (whereabouts, bookmark) in here.take_answers() {
        let (place, present) = (&bookmark.place, &whereabouts.recipe);
        if place.lies_on(present, here.config()) {
            clock.write(ClockCommand::GoTo(place.generation()));
            if let Some(view) = place.moment.view {
                camera.write(CameraCommand::FlyTo(view));
            }
            continue;
        }
        if are_alike(&place.recipe.start, &present.start, here.config()) {
            let way_back = if tabs.front().is_free() {
                "Undo brings back your other edits"
            } else {
                "Your other edits are in their own tab"
            };
            notices.write(Notice::tell(format!("This is the board as it was bookmarked. {way_back}.")));
        }
        let origin = if bookmark.is_stored() { Origin::KeptElsewhere } else { Origin::New };
        boards.write(OpenBoard::at(place.clone(), origin, false));
    }
}
