//! Places to come back to.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::autosave::AutosaveCommand;
use super::here::Here;
use super::settings::{Preference, Settings};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::play::boards::{OpenBoard, Origin};
use crate::app::shell::notices::Notice;
use crate::engine::Config;
use crate::history::{Place, are_alike};
use crate::places::link::{LONGEST_LINK, Link};
use crate::places::options::{self as place_options, Prefer};
use crate::plugins::{CameraCommand, ClockCommand, LifeBoard};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Bookmarks>()
        .add_message::<BookmarkCommand>()
        .add_to_phase(Phase::Features, (load.run_if(run_once), mark, obey));
}

pub(crate) struct Bookmark {
    pub place: Place,
    /// The options that stand for it in the settings. None if it is too large, and lasts as long as the window.
    stored: Option<BTreeMap<String, String>>,
}

impl Bookmark {
    fn is_same_as(&self, other: &Self, config: &Config) -> bool {
        let (ours, theirs) = (&self.place, &other.place);
        match (&self.stored, &other.stored) {
            (None, None) => {
                (ours.generation(), ours.moment) == (theirs.generation(), theirs.moment)
                    && ours.lies_on(&theirs.recipe, config)
            }
            (ours, theirs) => ours == theirs,
        }
    }
}

#[derive(Message, Clone)]
pub(crate) enum BookmarkCommand {
    Visit(Arc<Bookmark>),
    Remove(Arc<Bookmark>),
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
        if let Some(options) = bookmark.stored.clone() {
            preferences.write(Preference::Bookmark(options, true));
        }
        self.kept.push(bookmark);
    }
}

fn load(
    mut bookmarks: ResMut<Bookmarks>,
    (settings, board): (Res<Settings>, Res<LifeBoard>),
    mut notices: MessageWriter<Notice>,
) {
    for options in &settings.bookmarks {
        match Link::of_options(options.clone()).and_then(|link| link.place(board.config())) {
            Ok(place) => bookmarks.kept.push(Arc::new(Bookmark { place, stored: Some(options.clone()) })),
            Err(error) => {
                notices.write(Notice::warn(format!("a bookmark in the settings cannot be used: {error:#}")));
            }
        }
    }
}

fn mark(
    mut bookmarks: ResMut<Bookmarks>,
    mut actions: MessageReader<Action>,
    mut here: Here<()>,
    (mut preferences, mut notices): (MessageWriter<Preference>, MessageWriter<Notice>),
) {
    if actions.read().filter(|action| **action == Action::Bookmark).count() > 0 {
        here.ask(());
    }
    for (whereabouts, ()) in here.take_answers() {
        let mut place = whereabouts.place;
        let stored: Option<BTreeMap<String, String>> =
            place_options::with_edits(&place, Prefer::Edits, LONGEST_LINK, here.config())
                .map(|options| options.into_iter().map(|(name, value)| (name.into(), value)).collect());
        notices.write(Notice::tell(match stored {
            Some(_) => "Bookmarked.",
            None => "Bookmarked until the window closes: this pattern is too large to be kept with the settings.",
        }));
        // It can be as large as the board.
        place.recipe.shortcut = None;
        bookmarks.add(Arc::new(Bookmark { place, stored }), here.config(), &mut preferences);
    }
}

fn obey(
    mut bookmarks: ResMut<Bookmarks>,
    mut commands: MessageReader<BookmarkCommand>,
    mut here: Here<Arc<Bookmark>>,
    (mut boards, mut preferences): (MessageWriter<OpenBoard>, MessageWriter<Preference>),
    (mut clock, mut camera): (MessageWriter<ClockCommand>, MessageWriter<CameraCommand>),
    (mut autosaves, mut notices): (MessageWriter<AutosaveCommand>, MessageWriter<Notice>),
) {
    for command in commands.read() {
        match command {
            BookmarkCommand::Visit(bookmark) => here.ask(bookmark.clone()),
            BookmarkCommand::Remove(bookmark) => {
                bookmarks.kept.retain(|other| !Arc::ptr_eq(other, bookmark));
                if let Some(options) = bookmark.stored.clone() {
                    preferences.write(Preference::Bookmark(options, false));
                }
                bookmarks.removed.push(bookmark.clone());
                if !bookmark.place.recipe.changes.is_empty() {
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
            notices.write(Notice::tell("This is the board as it was bookmarked. Undo brings back your other edits."));
        }
        let origin = if bookmark.stored.is_some() { Origin::LinkOrBookmark } else { Origin::New };
        boards.write(OpenBoard::at(place.clone(), origin, false));
    }
}
