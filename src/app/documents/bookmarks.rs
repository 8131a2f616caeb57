//! Places to come back to, and the command that opens one.

use bevy::prelude::*;

use super::settings::{Preference, Settings};
use crate::app::edit::clipboard::CopyText;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::play::boards::OpenBoard;
use crate::app::shell::notices::Notice;
use crate::engine::{Pattern, Rect};
use crate::format::place::{SoupPlace, arguments};
use crate::history::BoardId;
use crate::plugins::{BoardCamera, BoardStarted, CameraCommand, ClockCommand, FrameWanted, LifeBoard};
use crate::session::protocol::Status;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Bookmarks>().add_message::<BookmarkCommand>().add_to_phase(Phase::Features, (load, mark, obey));
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "there are few")]
pub(crate) enum Bookmark {
    /// It can be made again from its seed, and is kept with the settings.
    InSoup(SoupPlace),
    /// It lasts as long as the window.
    OnBoard(BoardId, u128, Rect),
}

impl Bookmark {
    fn here(status: &Status, view: Rect) -> Self {
        let Status { rule, board, generation, .. } = *status;
        match status
            .soup
            .filter(|_| rule.own_table().is_none() && status.timeline.edits.iter().all(|&edit| edit > generation))
        {
            Some(soup) => Self::InSoup(SoupPlace { soup, rule, board, generation, view }),
            None => Self::OnBoard(status.revision.board, generation, view),
        }
    }

    pub fn moment(&self) -> (u128, Rect) {
        match *self {
            Self::InSoup(SoupPlace { generation, view, .. }) | Self::OnBoard(_, generation, view) => (generation, view),
        }
    }

    /// Whether travelling leads there from the board as it is.
    pub fn is_on(&self, status: &Status) -> bool {
        match *self {
            Self::InSoup(place) => {
                (status.soup, status.rule, status.board) == (Some(place.soup), place.rule, place.board)
                    && status.timeline.edits.iter().all(|&edit| edit > place.generation)
            }
            Self::OnBoard(board, ..) => board == status.revision.board,
        }
    }
}

#[derive(Message, Clone, Copy)]
pub(crate) enum BookmarkCommand {
    Visit(Bookmark),
    Remove(Bookmark),
}

/// Oldest first.
#[derive(Resource, Default, Deref)]
pub(crate) struct Bookmarks(Vec<Bookmark>);

fn load(
    mut bookmarks: ResMut<Bookmarks>,
    settings: Res<Settings>,
    mut notices: MessageWriter<Notice>,
    mut is_loaded: Local<bool>,
) {
    if std::mem::replace(&mut *is_loaded, true) {
        return;
    }
    for place in settings.bookmarks.iter().map(SoupPlace::from_options) {
        match place {
            Ok(place) => bookmarks.0.push(Bookmark::InSoup(place)),
            Err(error) => {
                _ = notices.write(Notice::warn(format!("a bookmark in the settings cannot be used: {error:#}")))
            }
        }
    }
}

fn mark(
    mut bookmarks: ResMut<Bookmarks>,
    mut actions: MessageReader<Action>,
    (board, camera): (Res<LifeBoard>, Res<BoardCamera>),
    (mut preferences, mut clipboard): (MessageWriter<Preference>, MessageWriter<CopyText>),
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read().filter(|action| matches!(action, Action::Bookmark | Action::CopyCommand)) {
        let here = Bookmark::here(board.status(), camera.framed());
        if action == Action::Bookmark && !bookmarks.contains(&here) {
            bookmarks.0.push(here);
        }
        notices.write(Notice::tell(match (action, here) {
            (Action::Bookmark, Bookmark::InSoup(place)) => {
                preferences.write(Preference::Bookmark(place.into(), true));
                "Bookmarked."
            }
            (Action::Bookmark, _) => "Bookmarked until the window closes. Only an unedited soup's bookmarks are kept.",
            (_, Bookmark::InSoup(place)) => {
                clipboard.write(CopyText(format!("lifescope {} --paused", arguments(&place.options()))));
                "Copied the command that opens this place."
            }
            _ => "Only an unedited soup can be opened by a command. Save this board as a file instead.",
        }));
    }
}

fn obey(
    mut bookmarks: ResMut<Bookmarks>,
    (mut commands, mut starts): (MessageReader<BookmarkCommand>, MessageReader<BoardStarted>),
    board: Res<LifeBoard>,
    (mut boards, mut preferences): (MessageWriter<OpenBoard>, MessageWriter<Preference>),
    (mut clock, mut camera): (MessageWriter<ClockCommand>, MessageWriter<CameraCommand>),
    mut frames: MessageWriter<FrameWanted>,
    mut awaited: Local<Option<Bookmark>>,
) {
    let has_started = starts.read().count() > 0;
    if let Some((generation, view)) = awaited.take_if(|_| has_started).map(|bookmark| bookmark.moment()) {
        clock.write(ClockCommand::GoTo(generation));
        camera.write(CameraCommand::Show(view));
        frames.write(FrameWanted::NOW);
    }
    for &command in commands.read() {
        frames.write(FrameWanted::NOW);
        match command {
            BookmarkCommand::Visit(bookmark @ Bookmark::InSoup(place)) if !bookmark.is_on(board.status()) => {
                boards.write(OpenBoard::new(
                    Pattern::from(place.soup).with_rule(place.rule).with_board(place.board),
                    false,
                ));
                *awaited = Some(bookmark);
            }
            BookmarkCommand::Visit(bookmark) => {
                let (generation, view) = bookmark.moment();
                clock.write(ClockCommand::GoTo(generation));
                camera.write(CameraCommand::FlyTo(view));
            }
            BookmarkCommand::Remove(bookmark) => {
                bookmarks.0.retain(|other| *other != bookmark);
                if let Bookmark::InSoup(place) = bookmark {
                    preferences.write(Preference::Bookmark(place.into(), false));
                }
            }
        }
    }
}
