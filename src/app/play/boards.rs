//! Starts new boards: soups, blank ones, files and the library's patterns.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::documents::settings::Preference;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::engine::soup::random_seed;
use crate::engine::{Board, Engine, Pattern, Rule, SharedPattern, Soup};
use crate::plugins::{BoardCamera, ClockCommand, LifeBoard, LifeClock, Playback};
use crate::session::protocol::Command;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(LastSoup(Soup::new(512, 512, 0)))
        .add_message::<OpenBoard>()
        .add_message::<WorldCommand>()
        .add_to_phase(Phase::Commands, (make_boards, set_clock))
        .add_to_phase(Phase::Features, (start, change_world));
}

#[derive(Message)]
pub(crate) struct OpenBoard {
    pattern: SharedPattern,
    plays: bool,
    aims_camera: bool,
    file: Option<PathBuf>,
}

impl OpenBoard {
    pub fn new(pattern: Pattern, plays: bool) -> Self {
        Self { pattern: pattern.into(), plays, aims_camera: true, file: None }
    }

    pub fn from_file(pattern: SharedPattern, path: PathBuf, plays: bool) -> Self {
        Self { pattern, plays, aims_camera: true, file: Some(path) }
    }
}

/// Keeps the cells, and changes how they are run.
#[derive(Message, Clone, Copy)]
pub(crate) enum WorldCommand {
    World(Rule, Board),
    Engine(Engine),
}

/// The recipe that the next random soup follows, but for its seed.
#[derive(Resource, Deref)]
pub(crate) struct LastSoup(Soup);

fn make_boards(
    mut last_soup: ResMut<LastSoup>,
    mut actions: MessageReader<Action>,
    (life, clock, camera): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>),
    mut boards: MessageWriter<OpenBoard>,
) {
    let status = life.status();
    last_soup.0 = status.soup.unwrap_or(last_soup.0);
    let open = |pattern: Pattern, plays: bool, aims_camera: bool| OpenBoard {
        aims_camera,
        ..OpenBoard::new(pattern.with_rule(status.rule).with_board(status.board), plays)
    };
    for action in actions.read() {
        if *action == Action::Clear {
            boards.write(open(Pattern::default(), false, camera.points_per_cell() < 2.0));
        } else if *action == Action::Random {
            let (mut soup, room) = (Soup { seed: random_seed(), ..last_soup.0 }, status.board.rect());
            if !room.covers(soup.rect()) {
                let side = |own: u32, room: i64| i64::from(own).min(room) as u32;
                soup = Soup::new(side(soup.width, room.width()), side(soup.height, room.height()), soup.seed);
            }
            let is_in_sight = status.soup.is_some() && camera.cells_in_sight().overlaps(soup.rect());
            boards.write(open(soup.into(), clock.playback() != Playback::Paused, !is_in_sight));
        }
    }
}

/// Before the start, or a board that is to open paused could take a step.
fn set_clock(mut boards: MessageReader<OpenBoard>, mut clock: MessageWriter<ClockCommand>) {
    let playback = |board: &OpenBoard| if board.plays { Playback::Forwards } else { Playback::Paused };
    clock.write_batch(boards.read().map(playback).map(ClockCommand::Set));
}

fn start(
    mut boards: MessageReader<OpenBoard>,
    mut life: ResMut<LifeBoard>,
    mut preferences: MessageWriter<Preference>,
) {
    for board in boards.read() {
        life.replace(Command::Start(board.pattern.clone()), board.aims_camera);
        if let Some(file) = board.file.clone() {
            preferences.write(Preference::Recent(file));
        }
    }
}

fn change_world(mut commands: MessageReader<WorldCommand>, mut life: ResMut<LifeBoard>) {
    for &command in commands.read() {
        life.send(match command {
            WorldCommand::World(rule, board) => Command::SetWorld(rule, board),
            WorldCommand::Engine(engine) => Command::SetEngine(engine),
        });
    }
}
