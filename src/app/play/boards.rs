//! Clears the board, starts the next soup, and changes the rule.

use bevy::prelude::*;

use crate::app::documents::open_board::{OpenBoard, WhichTab};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::engine::soup::{Fill, random_seed};
use crate::engine::{Board, Engine, Pattern, Rule, Soup};
use crate::plugins::{BoardCamera, Framing, LifeBoard, LifeClock, Playback};

const LONGEST_UNASKED_SIDE: u32 = 16_384;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(LastSoup(Soup::new(512, 512, 0), Board::INFINITE))
        .add_message::<WorldCommand>()
        .add_to_phase(Phase::Commands, make_boards)
        .add_to_phase(Phase::Features, change_world);
}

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
        tab: WhichTab::Front,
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

fn change_world(mut commands: MessageReader<WorldCommand>, mut life: ResMut<LifeBoard>) {
    for &command in commands.read() {
        match command {
            WorldCommand::RuleAndBoard(rule, board) => life.set_rule_and_board(rule, board),
            WorldCommand::Engine(engine) => life.set_engine(engine),
        }
    }
}
