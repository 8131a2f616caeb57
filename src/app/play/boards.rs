//! Starts new boards, and takes each to the generation and the view that it is to open at.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::documents::settings::Preference;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::engine::soup::random_seed;
use crate::engine::{Board, Engine, Pattern, Rule, Soup};
use crate::history::{Moment, Place, Recipe};
use crate::plugins::board::PendingReply;
use crate::plugins::{BoardCamera, CameraCommand, ClockCommand, LifeBoard, LifeClock, Playback};
use crate::session::protocol::{Command, Ticket};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(LastSoup(Soup::new(512, 512, 0)))
        .init_resource::<Arrival>()
        .add_message::<OpenBoard>()
        .add_message::<BoardOpening>()
        .add_message::<WorldCommand>()
        .add_to_phase(Phase::Commands, (arrive, make_boards, set_clock))
        .add_to_phase(Phase::Features, (start, change_world));
}

#[derive(Message)]
pub(crate) struct OpenBoard {
    place: Place,
    origin: Origin,
    plays: bool,
    aims_camera: bool,
}

/// Where a board comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    New,
    File(PathBuf),
    /// Its edits are kept there, so it is no unsaved drawing until it is edited again.
    LinkOrBookmark,
    Autosave(PathBuf),
}

impl OpenBoard {
    pub fn new(pattern: Pattern, plays: bool) -> Self {
        Self::at(Place { recipe: Recipe::of(pattern.into()), moment: Moment::default() }, Origin::New, plays)
    }

    pub fn at(place: Place, origin: Origin, plays: bool) -> Self {
        Self { place, origin, plays, aims_camera: true }
    }
}

/// The session has been told to start a board, and will reply under this ticket.
#[derive(Message)]
pub(crate) struct BoardOpening(pub Ticket, pub Origin);

/// What is left to do once the latest board has started: its moment, and whether it is to play.
#[derive(Resource, Default)]
struct Arrival(Option<(PendingReply, Moment, bool)>);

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
    for board in boards.read() {
        // Generations count from the start, so a board that is to skip some plays only afterwards.
        let plays = board.plays && board.place.moment.generations == 0;
        clock.write(ClockCommand::Set(if plays { Playback::Forwards } else { Playback::Paused }));
    }
}

fn start(
    mut boards: MessageReader<OpenBoard>,
    mut life: ResMut<LifeBoard>,
    mut arrival: ResMut<Arrival>,
    (mut openings, mut preferences): (MessageWriter<BoardOpening>, MessageWriter<Preference>),
) {
    for OpenBoard { place: Place { recipe, moment }, origin, plays, aims_camera } in boards.read() {
        let is_made_by_hand = !recipe.changes.is_empty() || matches!(origin, Origin::Autosave(_));
        let command =
            if is_made_by_hand { Command::Restore(recipe.clone()) } else { Command::Start(recipe.start.clone()) };
        let ticket = life.replace(command, *aims_camera);
        arrival.0 = Some((life.reply_to(ticket), *moment, *plays));
        openings.write(BoardOpening(ticket, origin.clone()));
        if let Origin::File(file) = origin {
            preferences.write(Preference::Recent(file.clone()));
        }
    }
}

fn arrive(
    mut arrival: ResMut<Arrival>,
    (mut clock, mut camera): (MessageWriter<ClockCommand>, MessageWriter<CameraCommand>),
) {
    let Some(reply) = arrival.0.as_ref().and_then(|(reply, ..)| reply.take()) else { return };
    let Some((_, Moment { generations, view }, plays)) = arrival.0.take().filter(|_| reply.is_ok()) else { return };
    if let Some(view) = view {
        camera.write(CameraCommand::Show(view));
    }
    if generations > 0 {
        clock.write(ClockCommand::Skip(generations));
        if plays {
            clock.write(ClockCommand::Set(Playback::Forwards));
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
