//! Fingers on the board.

use bevy::input::touch::TouchInput;
use bevy::input::touch::TouchPhase::{self, Canceled, Ended, Moved, Started};
use bevy::prelude::Vec2;

use super::player::{Player, WINDOW};
use crate::app::input::actions::Action;

fn touch(player: &mut Player, events: &[(u64, TouchPhase, f32)]) {
    for &(id, phase, x) in events {
        player.send(TouchInput { phase, position: Vec2::new(x, 150.0), window: WINDOW, force: None, id });
        player.frame();
    }
    player.settle();
    player.until(|player| !player.camera().is_moving());
}

#[test]
fn a_tap_toggles_and_one_finger_draws_or_pans() {
    let mut player = Player::new("--preset block --paused", None);
    let cell = player.camera().points_per_cell() as f32;
    for population in [5, 4] {
        touch(&mut player, &[(1, Started, 300.0), (1, Moved, 304.0), (1, Ended, 304.0)]);
        assert_eq!(player.population(), population);
    }
    touch(&mut player, &[(1, Started, 300.0), (1, Canceled, 300.0)]);
    assert_eq!(player.population(), 4);
    let drag = [(1, Started, 300.0), (1, Moved, 300.0 + 3.0 * cell), (1, Ended, 300.0 + 3.0 * cell)];
    touch(&mut player, &drag);
    assert_eq!(player.population(), 8);

    player.act(&[Action::Hand]);
    let before = player.camera().framed();
    touch(&mut player, &drag);
    assert_eq!((player.population(), player.camera().framed()), (8, before.shifted(-3, 0)));
}

#[test]
fn two_fingers_pinch_and_pan_and_draw_nothing() {
    let mut player = Player::new("--preset block --paused", None);
    let cell = player.camera().points_per_cell();
    let (down, up) = ([(1, Started, 300.0), (2, Started, 500.0)], [(1, Ended, 0.0), (2, Ended, 0.0)]);
    touch(&mut player, &[down, [(1, Moved, 350.0), (2, Moved, 450.0)], up].concat());
    assert_eq!((player.population(), player.camera().points_per_cell()), (4, cell / 2.0));

    let (before, by) = (player.camera().framed(), 2.0 * cell as f32);
    touch(&mut player, &[down, [(1, Moved, 300.0 + by), (2, Moved, 500.0 + by)], up].concat());
    assert_eq!((player.population(), player.camera().framed()), (4, before.shifted(-4, 0)));
}
