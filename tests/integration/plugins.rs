//! The public plugins inside somebody else's app, which has no window and no renderer.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use lifescope::plugins::*;
use lifescope::{Board, Pattern, Point, Rect, Soup};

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

fn told<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn catch_up(app: &mut App) {
    app.update();
    until(app, |world| world.resource::<LifeBoard>().is_current());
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

#[test]
fn a_host_changes_the_rule_sets_states_and_places_a_preset() {
    let mut app = host(LifePlugins);
    board(&mut app).start(Pattern::default().with_board(Board::torus(40, 30)));
    board(&mut app).place(Pattern::preset("block").unwrap(), Point::new(-7, 3), PasteMode::Or);
    board(&mut app).set_rule("/2/3".parse().unwrap());
    board(&mut app).set_state(Point::new(1, 1), 2);
    board(&mut app).set_state(Point::new(1, 1), 3);
    board(&mut app).set_state(Point::new(-7, 3), 0);
    app.update();
    let errors: Vec<_> = told::<BoardError>(&mut app).iter().map(|told| told.error.to_string()).collect();
    assert!(matches!(&errors[..], [only] if only.ends_with("has no state 3")), "{errors:?}");
    catch_up(&mut app);
    assert_eq!(cells(&mut app), [(1, 1), (-6, 3), (-7, 4), (-6, 4)]);
    let board = board(&mut app);
    assert_eq!((board.state(Point::new(1, 1)), board.status().rule.states()), (2, 3));
    assert_eq!(board.status().board, Board::torus(40, 30));
}

#[test]
fn a_place_opens_at_its_generation_and_view_unless_another_board_takes_over() {
    let (mut app, glider) = (host(LifePlugins), Place::from(GLIDER.parse::<Pattern>().unwrap()));
    let opened =
        board(&mut app).open(glider.clone().after(40).with_view(Rect::at(Point::new(46, 56), 9, 9)), Framing::Fit);
    catch_up(&mut app);
    assert!(matches!((opened.take(), opened.take()), (Some(Ok(_)), None)));
    assert_eq!(
        (board(&mut app).generation(), app.world().resource::<BoardCamera>().centre()),
        (40, Point::new(50, 60))
    );

    let failed = board(&mut app).open(Place::from(Pattern::from(Soup::new(0, 0, 1))).after(7), Framing::Fit);
    board(&mut app).open(glider.clone().after(9), Framing::Stay);
    board(&mut app).open(glider.clone(), Framing::Stay);
    catch_up(&mut app);
    assert!(matches!(failed.take(), Some(Err(_))));
    assert_eq!((board(&mut app).generation(), app.world().resource::<BoardCamera>().centre()), (0, Point::new(50, 60)));

    board(&mut app).open(glider.after(1000), Framing::Stay);
    board(&mut app).set(Point::new(-9, -9), true);
    catch_up(&mut app);
    assert_eq!((board(&mut app).generation(), board(&mut app).population()), (1000, 6));
}

#[test]
fn the_board_tells_when_it_has_stepped_and_once_when_it_has_settled() {
    let mut app = host(LifePlugins);
    board(&mut app).start(Pattern::default());
    for _ in 0..5 {
        app.update();
        assert_eq!(told::<BoardSettled>(&mut app), [], "a board that has not run");
    }
    board(&mut app).start(Pattern::preset("r-pentomino").unwrap());
    catch_up(&mut app);
    assert_eq!(told::<BoardStepped>(&mut app), []);
    tell(&mut app, [ClockCommand::SetSpeed(Speed::Rate(2500.0)), ClockCommand::Set(Playback::Forwards)]);
    let (mut steps, mut settlings) = (Vec::new(), Vec::new());
    while board(&mut app).generation() < 6000 {
        app.update();
        steps.extend(told::<BoardStepped>(&mut app));
        settlings.extend(told::<BoardSettled>(&mut app));
    }
    assert!(steps.is_sorted_by(|a, b| a.generation < b.generation) && steps.last().unwrap().population == 116);
    assert!(matches!(settlings[..], [BoardSettled { generation: 1103.., .. }]), "{settlings:?}");
}

#[test]
fn the_overlay_has_the_selection_and_the_stamp_where_the_camera_shows_them() {
    use EditorCommand::*;
    let mut app = host(LifePlugins);
    app.world_mut().spawn(BoardView::new(Vec2::new(400.0, 300.0)));
    let selection = Rect::at(Point::new(1, 2), 3, 2);
    tell(&mut app, [SetTool(Tool::Select), Press(Point::new(1, 2)), Hover(Some(Point::new(3, 3))), Release]);
    let around = app.world().resource::<BoardCamera>().points_around(selection);
    let edits = &app.world().resource::<Overlay>().edits;
    assert!(matches!(edits[..], [_, Shape::Rectangle(rect, Paint::Outline(..))] if rect == around), "{edits:?}");

    tell(&mut app, [Cancel, Paste(Some("3o!".into()))]);
    until(&mut app, |world| world.resource::<Editor>().has_stamp());
    let Overlay { edits, tool, .. } = app.world().resource::<Overlay>();
    let is_blinker = |shape: &Shape| matches!(shape, Shape::Picture(picture, ..) if picture.size == [3, 1]);
    assert!(edits.is_empty() && tool.iter().any(is_blinker), "{tool:?}");
}

#[test]
fn the_controls_draw_pan_and_zoom_through_the_hosts_camera() {
    use bevy::input::ButtonState::{Pressed, Released};
    use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
    use bevy::window::{PrimaryWindow, WindowEvent};

    let mut app = host(LifePlugins.build().add(ControlsPlugin));
    let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
    // Without a renderer, nobody else works out what the camera sees.
    let mut camera = Camera::default();
    camera.computed.target_info =
        Some(bevy::camera::RenderTargetInfo { physical_size: UVec2::new(800, 600), scale_factor: 1.0 });
    camera.computed.clip_from_view = Mat4::orthographic_rh(-400.0, 400.0, -300.0, 300.0, 1000.0, -1000.0);
    let minimap = (Camera2d, Camera { order: -1, ..camera.clone() }, GlobalTransform::from_xyz(77.0, 0.0, 0.0));
    app.world_mut().spawn((minimap, bevy::camera::visibility::RenderLayers::layer(1)));
    app.world_mut().spawn((Camera2d, camera));
    let place = GlobalTransform::from_xyz(200.0, 0.0, 0.0);
    let view =
        app.world_mut().spawn((BoardView::new(Vec2::new(400.0, 300.0)), place, InheritedVisibility::VISIBLE)).id();
    board(&mut app).start("o!".parse().unwrap());
    catch_up(&mut app);

    let to = |x, y| WindowEvent::from(CursorMoved { window, position: Vec2::new(x, y), delta: None });
    let button = |button, state| WindowEvent::from(MouseButtonInput { button, state, window });
    let click = |x, y| [to(x, y), button(MouseButton::Left, Pressed), button(MouseButton::Left, Released)];
    tell(&mut app, click(664.0, 300.0).into_iter().chain(click(300.0, 300.0)));
    app.world_mut().resource_mut::<BoardControls>().is_blocked = true;
    tell(&mut app, click(600.0, 364.0));
    app.world_mut().resource_mut::<BoardControls>().is_blocked = false;
    assert_eq!(cells(&mut app), [(0, 0), (2, 0)]);

    tell(
        &mut app,
        [to(600.0, 300.0), button(MouseButton::Right, Pressed), to(504.0, 300.0), button(MouseButton::Right, Released)],
    );
    assert_eq!(app.world().resource::<BoardCamera>().centre(), Point::new(3, 0));
    let wheel = MouseWheel {
        unit: MouseScrollUnit::Line,
        x: 0.0,
        y: 1.0,
        window,
        phase: bevy::input::touch::TouchPhase::Moved,
    };
    tell(&mut app, [WindowEvent::from(wheel)]);
    until(&mut app, |world| world.resource::<BoardCamera>().points_per_cell() == (32.0 * ZOOM_PER_NOTCH).round());

    tell(&mut app, [to(600.0, 300.0), button(MouseButton::Left, Pressed)]);
    assert!(app.world().resource::<Editor>().is_dragging());
    app.world_mut().despawn(view);
    app.update();
    assert!(!app.world().resource::<Editor>().is_dragging() && app.world().resource::<Overlay>().tool.is_empty());
}

#[test]
fn an_inspector_can_read_the_plugins_state() {
    let mut app = host(LifePlugins);
    tell(&mut app, [ClockCommand::SetSpeed(Speed::Rate(7.0))]);
    let registry = app.world().resource::<AppTypeRegistry>().read();
    for name in ["BoardView", "BoardCamera", "Editor", "LifeClock", "Look"] {
        assert!(registry.get_with_short_type_path(name).is_some(), "{name}");
    }
    assert_eq!(app.world().resource::<LifeClock>().path::<Speed>("speed"), Ok(&Speed::Rate(7.0)));
}
