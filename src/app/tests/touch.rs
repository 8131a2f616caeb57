//! Fingers on the board.

use std::time::Duration;

use bevy::input::touch::TouchInput;
use bevy::input::touch::TouchPhase::{self, Canceled, Ended, Moved, Started};
use bevy::prelude::Vec2;

use bevy_egui::egui;
use egui_kittest::kittest::Queryable;

use super::player::{Player, WINDOW};
use crate::app::explore::landmarks::{Explorer, LandmarkCommand};
use crate::app::input::actions::Action;
use crate::app::shell::panels::Layout;
use crate::engine::{Engine, Point, Rect};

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

/// As the window passes it on, to the board and to the panels.
fn tap(player: &mut Player, pos: egui::Pos2) {
    let button = |pressed| egui::Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    let finger = egui::Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(1),
        phase: egui::TouchPhase::End,
        pos,
        force: None,
    };
    let down = vec![egui::Event::PointerMoved(pos), button(true)];
    for (phase, events) in [(Started, down), (Ended, vec![finger, button(false), egui::Event::PointerGone])] {
        player.screen.input_mut().events.extend(events);
        player.send(TouchInput { phase, position: Vec2::new(pos.x, pos.y), window: WINDOW, force: None, id: 1 });
        player.frame();
    }
    player.settle();
}

fn tap_on(player: &mut Player, label: &str) {
    let middle = player.screen.get_all_by_label_contains(label).last().unwrap().rect().center();
    tap(player, middle);
}

fn phone(arguments: &str) -> Player {
    let mut player = Player::new(arguments, None);
    player.resize([390.0, 700.0]);
    player
}

#[test]
fn a_finger_that_lands_and_slips_before_the_other_draws_nothing_but_a_slow_one_alone_does() {
    for (is_joined, population) in [(true, 4), (false, 6)] {
        let mut player = Player::new("--preset block --paused", None);
        touch(&mut player, &[(1, Started, 300.0)]);
        player.frame_after(Duration::from_millis(if is_joined { 120 } else { 600 }));
        touch(&mut player, &[(1, Moved, 332.0)]);
        if is_joined {
            touch(&mut player, &[(2, Started, 500.0), (2, Ended, 500.0), (1, Ended, 332.0)]);
        }
        assert_eq!(player.population(), population);
    }
}

#[test]
fn hidden_panels_come_back_and_menus_close_by_taps() {
    let mut player = phone("--preset block --paused");
    for label in ["Menu", "Play", "Engine", "HashLife"] {
        tap_on(&mut player, label);
    }
    assert!(player.status().engine_choice == Engine::HashLife && !player.get::<Layout>().has_open_menu());
    for label in ["Menu", "View", "Hide the panels"] {
        tap_on(&mut player, label);
    }
    assert!(!player.shows("Menu"));
    tap_on(&mut player, "Show the panels");
    assert!(player.shows("Menu") && player.population() == 4);
}

fn on_screen(player: &Player, cell: Point) -> egui::Rect {
    player.get::<Layout>().on_screen(player.camera().points_around(Rect::at(cell, 1, 1)))
}

#[test]
fn a_tap_opens_the_card_of_its_own_object_which_stays_in_sight() {
    let mut player = phone("#pattern=2o$2o24$3o!&paused&view=-10,-3,24x32");
    player.act(&[Action::Inspect]);
    for (cell, name) in [(Point::new(1, 25), "blinker"), (Point::new(0, 0), "block")] {
        let middle = on_screen(&player, cell).center();
        tap(&mut player, middle);
        player.until(|player| !player.camera().is_moving());
        assert_eq!(player.get::<Explorer>().card().unwrap().specimen.title(), name);
        assert!(player.get::<Layout>().free.contains_rect(on_screen(&player, cell)), "{name}");
        assert!(!player.shows("volatility"));
        player.tell(crate::plugins::CameraCommand::CentreOn(Point::new(0, 0)));
        player.until(|player| !player.camera().is_moving());
    }
}

#[test]
fn a_finger_can_hit_the_cells_of_an_empty_board() {
    let mut player = phone("--preset block --paused");
    player.act(&[Action::NewTab]);
    assert!(player.camera().points_per_cell() >= 10.0);
}

#[test]
fn neither_the_tools_nor_the_minimap_stay_over_an_inspected_object() {
    for cover in ["Brush size", "Minimap"] {
        let mut player = phone("#pattern=2o$2o200$2o$2o!&paused&view=-20,-30,40x60");
        player.act(&[Action::Inspect]);
        let cell = Point::new(0, 0);
        let middle = on_screen(&player, cell).center();
        tap(&mut player, middle);
        player.until(|player| !player.camera().is_moving());
        let (cover, specimen) =
            (player.screen.get_by_label(cover).rect(), player.get::<Explorer>().card().unwrap().specimen.clone());
        let way = on_screen(&player, cell).center() - cover.center();
        player.tell(crate::plugins::CameraCommand::Pan(Vec2::new(way.x, way.y)));
        assert!(cover.intersects(on_screen(&player, cell)));
        player.tell(LandmarkCommand::Open(specimen));
        player.until(|player| !player.camera().is_moving());
        assert!(!cover.intersects(on_screen(&player, cell)));
    }
}

#[test]
fn on_a_phone_the_tools_are_one_line_and_clear_of_the_buttons_for_a_selection() {
    let mut player = phone("--preset block --paused");
    player.act(&[Action::SelectAll]);
    for height in (500..=760).step_by(20) {
        player.resize([390.0, height as f32]);
        let tools = player.get::<Layout>().tools.unwrap();
        let held = player.get::<Layout>().context.memory(|memory| memory.area_rect("held")).unwrap();
        assert!(tools.size().min_elem() < 50.0 && !tools.intersects(held), "{height}: {tools} {held}");
    }
}

#[test]
fn a_spaceship_from_the_library_is_followed() {
    let mut player = phone("--preset block --paused");
    player.act(&[Action::Library]);
    player.answer_with("glider");
    player.act(&[Action::PlayPause, Action::Skip]);
    let glider = player.bounds().unwrap();
    assert!(
        glider.left.abs() > 200
            && player.camera().cells_in_sight().covers(glider)
            && player.camera().points_per_cell() > 8.0
    );
}
