//! A small game with a board in it: steer the ship with the arrow keys, and it sows life as it goes.
//! It turns red where it runs into a live cell. `cargo run --release --example embed`

use bevy::prelude::*;
use lifescope::plugins::{BoardCamera, BoardView, ClockCommand, LifeBoard, LifePlugins, LifeSystems, Playback, Speed};
use lifescope::{Board, Pattern, Soup};

#[derive(Component)]
struct Ship;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, LifePlugins))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (steer, sow).chain().after(LifeSystems::Step))
        .run()
}

fn set_up(mut commands: Commands, mut board: ResMut<LifeBoard>, mut clock: MessageWriter<ClockCommand>) {
    commands.spawn(Camera2d);
    commands.spawn((BoardView::new(Vec2::new(900.0, 600.0)), Transform::from_xyz(120.0, 0.0, 0.0)));
    commands.spawn((Ship, Sprite::from_color(Color::WHITE, Vec2::splat(16.0)), Transform::from_xyz(-450.0, 0.0, 1.0)));
    board.start(Pattern::from(Soup::new(100, 66, 1).with_density(0.1)).with_board(Board::torus(100, 66)));
    clock.write_batch([ClockCommand::SetSpeed(Speed::Rate(10.0)), ClockCommand::Set(Playback::Forwards)]);
}

fn steer(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut ship: Single<&mut Transform, With<Ship>>) {
    let axis = |less: KeyCode, more: KeyCode| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let heading = Vec2::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    ship.translation += (heading * 300.0 * time.delta_secs()).extend(0.0);
}

fn sow(
    mut board: ResMut<LifeBoard>,
    camera: Res<BoardCamera>,
    view: Single<(&BoardView, &GlobalTransform)>,
    ship: Single<(&Transform, &mut Sprite), With<Ship>>,
    mut last: Local<Option<lifescope::Point>>,
) {
    let ((view, place), (ship, mut sprite)) = (*view, ship.into_inner());
    let cell = view.point_from_world(place, ship.translation.xy()).map(|point| camera.cell_from_point(point));
    let is_hit = cell.is_some_and(|cell| board.get(cell));
    sprite.color = if is_hit { Color::srgb(1.0, 0.2, 0.2) } else { Color::srgb(0.3, 0.8, 0.6) };
    if let Some(left_behind) = std::mem::replace(&mut *last, cell).filter(|&last| Some(last) != cell) {
        board.set(left_behind, true);
    }
}
