//! The public plugins inside somebody else's app, which has no window and no renderer.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lifescope::plugins::*;
use lifescope::{Point, Rect};

const GLIDER: &str = "bo$2bo$3o!";

/// Each update is one fixed tick of the host's own length.
fn host(plugins: impl PluginGroup) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(Time::<Fixed>::from_hz(25.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_plugins(plugins);
    app
}

fn board(app: &mut App) -> Mut<'_, LifeBoard> {
    app.world_mut().resource_mut()
}

fn cells(app: &mut App) -> Vec<(i64, i64)> {
    let cells = board(app).read(|universe| universe.live_cells(Rect::centred(999, 999))).unwrap();
    cells.into_iter().map(|cell| (cell.x, cell.y)).collect()
}

fn tell<M: Message>(app: &mut App, messages: impl IntoIterator<Item = M>) {
    app.world_mut().write_message_batch(messages);
    app.update();
}

#[track_caller]
fn until(app: &mut App, is_true: impl Fn(&World) -> bool) {
    let started = std::time::Instant::now();
    while !is_true(app.world()) {
        assert!(started.elapsed() < Duration::from_secs(60), "timed out");
        app.update();
    }
}

#[test]
fn the_board_steps_with_the_hosts_fixed_ticks_and_its_systems_read_and_set_cells() {
    #[derive(Resource, Default)]
    struct Seen(Vec<bool>);

    let mut app = host(LifePlugins);
    let watch = |board: Res<LifeBoard>, mut seen: ResMut<Seen>| seen.0.push(board.get(Point::new(1, 1)));
    let draw = |mut board: ResMut<LifeBoard>| (0..3).for_each(|x| board.set(Point::new(x, 0), true));
    app.init_resource::<Seen>()
        .add_systems(Startup, draw)
        .add_systems(FixedUpdate, watch.after(LifeSystems::Step).run_if(in_state(Playback::Forwards)));
    tell(&mut app, [ClockCommand::SetSpeed(Speed::Rate(25.0)), ClockCommand::Set(Playback::Forwards)]);
    (0..5).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Seen>().0, [true, false, true, false, true]);

    tell(&mut app, [ClockCommand::Undo]);
    until(&mut app, |world| world.resource::<LifeBoard>().is_current());
    assert_eq!((board(&mut app).generation(), board(&mut app).population()), (0, 0));
    assert_eq!(app.world().resource::<Time<Fixed>>().timestep(), Duration::from_millis(40));
    assert_eq!(app.world_mut().query::<&Camera>().iter(app.world()).count(), 0);
}

#[test]
fn on_a_thread_a_cell_that_was_just_set_is_read_back() {
    let mut app = host(LifePlugins.set(BoardPlugin::default().on_thread(|| {})));
    board(&mut app).start(GLIDER.parse().unwrap());
    tell(&mut app, [ClockCommand::SetSpeed(Speed::Unlimited), ClockCommand::Set(Playback::Forwards)]);
    until(&mut app, |world| world.resource::<LifeBoard>().generation() > 100);
    for x in (-200..0).step_by(10) {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Point::new(x + dx, -50 + dy));
        board(&mut app).set_all(block, true);
        assert!(board(&mut app).get(block[3]));
    }
}

#[test]
fn the_board_works_without_the_other_plugins() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, BoardPlugin::default()));
    board(&mut app).start(lifescope::Soup::new(0, 0, 1).into());
    board(&mut app).start(GLIDER.parse().unwrap());
    app.update();
    let errors: Vec<_> =
        app.world_mut().resource_mut::<Messages<BoardError>>().drain().map(|error| error.error.to_string()).collect();
    assert_eq!((errors, board(&mut app).population()), (vec!["a soup must be at least 1x1".to_owned()], 5));
}

#[test]
fn the_editor_keeps_its_commands_in_order_however_fast_they_come() {
    use EditorCommand::*;
    let mut app = host(LifePlugins);
    let stroke = [Press(Point::new(0, 0)), Hover(Some(Point::new(2, 0))), Release];
    tell(
        &mut app,
        stroke.into_iter().chain([
            SelectAll,
            Cut,
            Paste(None),
            RotateClockwise,
            Press(Point::new(7, 7)),
            Release,
            Cancel,
        ]),
    );
    until(&mut app, |world| {
        !world.resource::<Editor>().has_stamp()
            && world.resource::<LifeBoard>().population() == 3
            && world.resource::<LifeBoard>().get(Point::new(7, 7))
    });
    assert_eq!(cells(&mut app), [(7, 6), (7, 7), (7, 8)]);
}

#[test]
fn the_camera_frames_a_new_board_in_the_hosts_own_rectangle() {
    let (mut app, view) = (host(LifePlugins), BoardView::new(Vec2::new(400.0, 300.0)));
    app.world_mut().spawn(view);
    board(&mut app).start(GLIDER.parse().unwrap());
    app.update();
    let place = GlobalTransform::from_xyz(1000.0, 0.0, 0.0);
    let cell_at = |app: &App, x, y| {
        Some(app.world().resource::<BoardCamera>().cell_from_point(view.point_from_world(&place, Vec2::new(x, y))?))
    };
    assert_eq!(cell_at(&app, 1000.0, 0.0), Some(Point::new(1, 1)));
    assert_eq!([cell_at(&app, 1032.0, 32.0), cell_at(&app, 799.0, 0.0)], [Some(Point::new(2, 0)), None]);
    tell(&mut app, [CameraCommand::Pan(Vec2::new(64.0, 0.0))]);
    assert_eq!(cell_at(&app, 1000.0, 0.0), Some(Point::new(3, 1)));
}

#[test]
#[should_panic = "ask the universe"]
fn reading_within_a_read_panics_and_does_not_hang() {
    let app = host(LifePlugins);
    let board = app.world().resource::<LifeBoard>();
    board.read(|_| board.get(Point::new(0, 0)));
}
