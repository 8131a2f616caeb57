//! Starts new boards, and sets the clock for them.

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::documents::settings::Preference;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::engine::soup::{Fill, random_seed};
use crate::engine::{Board, Engine, Pattern, Rule, Soup};
use crate::plugins::{BoardCamera, BoardId, ClockCommand, Framing, LifeBoard, LifeClock, Pending, Place, Playback};

const LONGEST_UNASKED_SIDE: u32 = 16_384;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(LastSoup(Soup::new(512, 512, 0), Board::INFINITE))
        .init_resource::<PendingBoards>()
        .add_message::<OpenBoard>()
        .add_message::<BoardOpened>()
        .add_message::<WorldCommand>()
        .add_to_phase(Phase::Commands, (finish_openings, make_boards, set_clock))
        .add_to_phase(Phase::Features, (start, change_world));
}

#[derive(Message)]
pub(crate) struct OpenBoard {
    place: Place,
    origin: Origin,
    plays: bool,
    framing: Framing,
}

/// Where a board comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    New,
    File(PathBuf),
    /// Its edits are kept there, so it is no unsaved drawing until it is edited again.
    LinkOrBookmark,
    Autosave(PathBuf),
    /// The opening's. The few cells that it asks for are no drawing.
    Practice,
}

impl Origin {
    /// A picture keeps a board's edits, as a link does.
    pub fn of_file(path: PathBuf, place: &Place) -> Self {
        if place.has_edits() { Self::LinkOrBookmark } else { Self::File(path) }
    }
}

impl OpenBoard {
    pub fn new(pattern: Pattern, plays: bool) -> Self {
        Self::at(pattern.into(), Origin::New, plays)
    }

    pub fn at(place: Place, origin: Origin, plays: bool) -> Self {
        Self { place, origin, plays, framing: Framing::Fit }
    }
}

#[derive(Message)]
pub(crate) struct BoardOpened {
    pub board: BoardId,
    pub origin: Origin,
}

struct PendingBoard {
    board: Pending<BoardId>,
    origin: Origin,
}

/// The boards that have yet to start, oldest first.
#[derive(Resource, Default, Deref, DerefMut)]
struct PendingBoards(VecDeque<PendingBoard>);

/// Keeps the cells, and changes how they are run.
#[derive(Message, Clone, Copy)]
pub(crate) enum WorldCommand {
    RuleAndBoard(Rule, Board),
    Engine(Engine),
}

/// The recipe that the next random soup follows, but for its seed, with the board that it was made for.
#[derive(Resource, Deref)]
pub(crate) struct LastSoup(#[deref] Soup, Board);

impl LastSoup {
    /// On another board it takes that board's size, as far as it has one and that is not huge.
    fn next_on(&self, board: Board) -> Soup {
        let (last, seed) = (self.0, random_seed());
        if board.is_plane() || (board == self.1 && board.rect().covers(last.rect())) {
            return Soup { seed, ..last };
        }
        let side = |board: u32, own: u32| if board == 0 { own } else { board.min(own.max(LONGEST_UNASKED_SIDE)) };
        let (width, height) = (side(board.width, last.width), side(board.height, last.height));
        let density = match last.fill {
            Fill::Density(density) => density,
            Fill::Exactly(cells) => cells as f64 / last.rect().area() as f64,
        };
        let soup = Soup { width, height, seed, ..last }.with_density(density);
        // Some symmetries need a square.
        if soup.validate().is_ok() {
            soup
        } else {
            Soup { width: width.min(height), height: width.min(height), ..soup }
        }
    }
}

fn make_boards(
    mut last_soup: ResMut<LastSoup>,
    mut actions: MessageReader<Action>,
    (life, clock, camera): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>),
    mut boards: MessageWriter<OpenBoard>,
) {
    let status = life.status();
    if let Some(soup) = status.soup.filter(|soup| *soup != last_soup.0) {
        *last_soup = LastSoup(soup, status.board);
    }
    let open = |pattern: Pattern, plays: bool, aims_camera: bool| OpenBoard {
        framing: if aims_camera { Framing::Fit } else { Framing::Stay },
        ..OpenBoard::new(pattern.with_rule(status.rule).with_board(status.board), plays)
    };
    for action in actions.read() {
        if *action == Action::Clear {
            boards.write(open(Pattern::default(), false, camera.points_per_cell() < 2.0));
        } else if *action == Action::Random {
            let soup = last_soup.next_on(status.board);
            let is_in_sight = status.soup.is_some_and(|last| last.rect() == soup.rect())
                && camera.cells_in_sight().overlaps(soup.rect());
            boards.write(open(soup.into(), clock.playback() != Playback::Paused, !is_in_sight));
        }
    }
}

/// Before the start, or a board that is to open paused could take a step.
fn set_clock(mut boards: MessageReader<OpenBoard>, mut clock: MessageWriter<ClockCommand>) {
    for board in boards.read() {
        clock.write(ClockCommand::Set(if board.plays { Playback::Forwards } else { Playback::Paused }));
    }
}

fn start(
    mut boards: MessageReader<OpenBoard>,
    mut life: ResMut<LifeBoard>,
    mut openings: ResMut<PendingBoards>,
    mut preferences: MessageWriter<Preference>,
) {
    for OpenBoard { place, origin, framing, .. } in boards.read() {
        openings.push_back(PendingBoard { board: life.open(place.clone(), *framing), origin: origin.clone() });
        if let Origin::File(file) = origin {
            preferences.write(Preference::Recent(file.clone()));
        }
    }
}

fn finish_openings(mut openings: ResMut<PendingBoards>, mut opened: MessageWriter<BoardOpened>) {
    while let Some(PendingBoard { board, origin }) = openings.pop_front_if(|opening| opening.board.is_ready()) {
        if let Some(Ok(board)) = board.take() {
            opened.write(BoardOpened { board, origin });
        }
    }
}

fn change_world(mut commands: MessageReader<WorldCommand>, mut life: ResMut<LifeBoard>) {
    for &command in commands.read() {
        match command {
            WorldCommand::RuleAndBoard(rule, board) => life.set_rule_and_board(rule, board),
            WorldCommand::Engine(engine) => life.set_engine(engine),
        }
    }
}
