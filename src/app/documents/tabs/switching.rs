//! Opens boards in their tabs, brings tabs to the front, and sets the clock for them.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::state::{Document, Tab, TabClosed, TabCommand, Tabs};
use super::tracking::{follow_edits_and_saves, note_front};
use crate::app::documents::open_board::{BoardOpened, OpenBoard, Origin, WhichTab};
use crate::app::documents::settings::Preference;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::engine::Pattern;
use crate::history::{Revision, TabId};
use crate::plugins::{ClockCommand, FrameWanted, LifeBoard, Pending, Playback};

/// In one tab.
const MOST_DOCUMENTS_WITHOUT_A_FILE: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tabs>()
        .init_resource::<Requests>()
        .add_message::<OpenBoard>()
        .add_message::<BoardOpened>()
        .add_message::<TabCommand>()
        .add_message::<TabClosed>()
        .add_to_phase(Phase::Commands, (note_front, finish, follow_edits_and_saves, plan_switches, plan_openings))
        .add_to_phase(Phase::Features, send);
}

enum Request {
    Open { board: Box<OpenBoard>, new_tab: Option<TabId> },
    Show { tab: TabId, closed: Option<TabId> },
}

impl Request {
    fn new_front(&self) -> Option<TabId> {
        match *self {
            Self::Open { new_tab, .. } => new_tab,
            Self::Show { tab, .. } => Some(tab),
        }
    }
}

/// Both are oldest first.
#[derive(Resource, Default)]
struct Requests {
    /// They are sent once the clock has had its commands.
    planned: Vec<Request>,
    sent: VecDeque<(Request, Pending<Revision>)>,
    /// Those that are not in front, and are to be closed after the planned requests.
    closing: Vec<TabId>,
    /// Those whose closing waits until it is known which tabs there will be.
    to_close: VecDeque<TabId>,
    newest_tab: TabId,
}

impl Requests {
    fn all(&self) -> impl DoubleEndedIterator<Item = &Request> {
        self.sent.iter().map(|(request, _)| request).chain(&self.planned)
    }

    /// Once they have all been carried out.
    fn front(&self, tabs: &Tabs) -> TabId {
        self.all().rev().find_map(Request::new_front).unwrap_or(tabs.front)
    }

    fn open_in_new_tab(&mut self, board: OpenBoard) {
        self.newest_tab.0 += 1;
        self.planned.push(Request::Open { board: board.into(), new_tab: Some(self.newest_tab) });
    }
}

fn finish(
    (mut tabs, mut requests): (ResMut<Tabs>, ResMut<Requests>),
    (mut opened, mut closings): (MessageWriter<BoardOpened>, MessageWriter<TabClosed>),
    (mut clock, mut preferences): (MessageWriter<ClockCommand>, MessageWriter<Preference>),
) {
    while let Some((request, outcome)) = requests.sent.pop_front_if(|(_, outcome)| outcome.is_ready()) {
        // The board itself has told of a failure.
        let Some(Ok(revision)) = outcome.take() else { continue };
        tabs.front = revision.board.tab();
        match request {
            Request::Show { closed, .. } => {
                clock.write_batch([
                    ClockCommand::SetSpeed(tabs.front().speed),
                    ClockCommand::Set(tabs.front().playback),
                ]);
                if let Some(closed) = closed {
                    tabs.all.retain(|tab| tab.id != closed);
                    closings.write(TabClosed(closed));
                }
            }
            Request::Open { board, new_tab } => {
                if let Some(id) = new_tab {
                    tabs.all.push(Tab::new(id));
                    clock.write(ClockCommand::Set(playback_of(&board)));
                }
                if let (Some(file), Origin::File) = (&board.file, &board.origin) {
                    preferences.write(Preference::Recent(file.path.clone()));
                }
                opened.write(BoardOpened { board: revision.board, origin: board.origin.clone() });
                if let Some(tab) = tabs.get_mut(revision.board.tab()) {
                    begin_document(tab, *board, revision);
                }
            }
        }
    }
}

fn playback_of(board: &OpenBoard) -> Playback {
    if board.plays { Playback::Forwards } else { Playback::Paused }
}

fn begin_document(tab: &mut Tab, board: OpenBoard, revision: Revision) {
    tab.playback = playback_of(&board);
    let OpenBoard { place, origin, file, .. } = board;
    (tab.generation, tab.view) = (place.generation(), place.moment.view);
    let saved = matches!(origin, Origin::File | Origin::KeptElsewhere).then_some(revision);
    let opened = Some(place.recipe).filter(|recipe| recipe.is_small() && !matches!(origin, Origin::Autosave(_)));
    // A window may go through soups for days.
    let oldest = tab.documents.keys().rev().nth(MOST_DOCUMENTS_WITHOUT_A_FILE).copied().unwrap_or_default();
    tab.documents.retain(|&first_board, older| first_board >= oldest || older.file.is_some());
    tab.documents.insert(revision.first_board, Document { origin, file, saved, opened });
}

fn plan_switches(
    (tabs, mut requests, board): (Res<Tabs>, ResMut<Requests>, Res<LifeBoard>),
    (mut actions, mut commands): (MessageReader<Action>, MessageReader<TabCommand>),
) {
    let blank = || OpenBoard::new(Pattern::default().with_rule(board.status().rule), false);
    let show = |requests: &mut Requests, tab: TabId| {
        if tab != requests.front(&tabs) && tabs.get(tab).is_some() {
            requests.planned.push(Request::Show { tab, closed: None });
        }
    };
    for action in actions.read() {
        let front = requests.front(&tabs);
        match action {
            Action::NewTab => requests.open_in_new_tab(blank()),
            Action::NextTab => show(&mut requests, tabs.beside(front, 1)),
            Action::PreviousTab => show(&mut requests, tabs.beside(front, -1)),
            _ => {}
        }
    }
    for &command in commands.read() {
        match command {
            TabCommand::Show(tab) => show(&mut requests, tab),
            TabCommand::CloseWithoutAsking(tab) => requests.to_close.push_back(tab),
            TabCommand::Close(_) => {}
        }
    }
    while requests.all().next().is_none()
        && let Some(tab) = requests.to_close.pop_front()
    {
        if tab != tabs.front {
            requests.closing.push(tab);
        } else if tabs.all.len() == 1 {
            requests.open_in_new_tab(blank());
            requests.closing.push(tab);
        } else {
            let is_last = tabs.all.last().is_some_and(|last| last.id == tab);
            let next = tabs.beside(tab, if is_last { -1 } else { 1 });
            requests.planned.push(Request::Show { tab: next, closed: Some(tab) });
        }
    }
}

fn plan_openings(
    (mut tabs, mut requests, life): (ResMut<Tabs>, ResMut<Requests>, Res<LifeBoard>),
    mut boards: MessageReader<OpenBoard>,
    mut clock: MessageWriter<ClockCommand>,
) {
    for board in boards.read().cloned() {
        let leaves_front_free = |request: &Request| match request {
            Request::Open { board, new_tab: None } => {
                board.file.is_none() && !matches!(board.origin, Origin::Autosave(_))
            }
            _ => false,
        };
        let is_free = tabs.front().is_free() && !life.is_being_edited() && requests.all().all(leaves_front_free);
        if board.tab == WhichTab::Front || (board.tab == WhichTab::Free && is_free) {
            // Before the start, or a board that is to open paused could take a step.
            clock.write(ClockCommand::Set(playback_of(&board)));
            requests.planned.push(Request::Open { board: board.into(), new_tab: None });
        } else {
            requests.open_in_new_tab(board);
        }
    }
    tabs.is_changing = requests.all().next().is_some();
}

fn send(
    (mut tabs, mut requests, mut life): (ResMut<Tabs>, ResMut<Requests>, ResMut<LifeBoard>),
    (mut closings, mut frames): (MessageWriter<TabClosed>, MessageWriter<FrameWanted>),
) {
    for request in std::mem::take(&mut requests.planned) {
        let outcome = match request {
            Request::Open { ref board, new_tab } => life.open_in_tab(board.place.clone(), board.framing, new_tab),
            Request::Show { tab, closed } => life.show_tab(tab, closed.is_some()),
        };
        requests.sent.push_back((request, outcome));
    }
    // The only tab is closed once the blank one is in front, and stays if that has failed.
    for closed in std::mem::take(&mut requests.closing) {
        if tabs.is_changing {
            requests.closing.push(closed);
        } else if closed != tabs.front {
            life.close_tab(closed);
            tabs.all.retain(|tab| tab.id != closed);
            closings.write(TabClosed(closed));
            frames.write(FrameWanted::NOW);
        }
    }
}
