//! Toggling cells, and building with keys.

use std::time::Duration;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;

use super::player::Player;
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::settings::Preference;
use crate::app::input::actions::Action;
use crate::engine::{Cells, Point, Rect};
use crate::plugins::{Editor, LifeBoard};
use crate::testing::{cells_of, pattern};

const EMPTY: &str = "--soup 60x40 --density 0 --paused";

fn live_cells(player: &Player) -> Vec<Point> {
    player.get::<LifeBoard>().read(|universe| universe.live_cells(Rect::WORLD).unwrap())
}

fn pass(player: &mut Player, milliseconds: u64) {
    for _ in 0..milliseconds / 20 {
        player.frame_after(Duration::from_millis(20));
        player.settle();
    }
}

#[test]
fn a_running_board_holds_still_under_the_button_and_until_the_edit_has_been_seen() {
    let mut player = Player::new("--soup 60x40 --density 0 --speed 60", None);
    player.point_at_cell(0, 0);
    player.button(Pressed);
    player.settle();
    let generation = player.status().generation;
    pass(&mut player, 600);
    player.button(Released);
    pass(&mut player, 200);
    assert_eq!((player.status().generation, player.get::<LifeBoard>().shown(Point::new(0, 0))), (generation, Some(1)));
    assert!((0.1..0.9).contains(&player.get::<Editor>().flash().strength));
    player.until(|player| player.population() == 0);
}

#[test]
fn from_afar_a_drag_pans_and_a_double_click_dives_but_a_wide_brush_still_draws() {
    let mut player = Player::new("--soup 1500x1500 --density 0 --view -750,-750,1500x1500 --paused", None);
    player.drag([0, 0], [300, 0]);
    assert!(player.population() == 0 && player.camera().view().centre.cell.x < -250);
    player.tell(Preference::Brush(20));
    player.drag([0, 0], [0, 0]);
    assert_eq!(player.population(), 400);
    player.tell(Preference::Brush(1));
    player.point_at_cell(100, 200);
    player.click();
    player.click();
    player.until(|player| player.camera().points_per_cell() == 8.0);
    assert!(player.population() == 400 && player.camera().cells_in_sight().contains(Point::new(100, 200)));
}

#[test]
fn ripples_are_counted_and_the_last_edit_is_a_key_away() {
    let mut player = Player::new("--preset block --paused", None);
    player.act(&[Action::Ripples, Action::Skip]);
    player.drag([-9, 4], [-7, 4]);
    player.act(&[Action::Step]);
    player.until(|player| player.shows("3 cells across 1 × 3"));
    player.act(&[Action::Skip, Action::LastEdit]);
    player.until(|player| player.status().generation == 1000 && player.shows("3 cells across 3 × 1"));
}

#[test]
fn keys_alone_toggle_select_nudge_and_place_again_and_again() {
    let mut player = Player::new(EMPTY, None);
    for key in [Key::Enter, Key::Enter, Key::ArrowRight, Key::Enter] {
        player.chord(&[key]);
    }
    assert_eq!(live_cells(&player), [Point::new(0, 0), Point::new(1, 0)]);
    player.chord(&[Key::Shift, Key::ArrowLeft]);
    player.chord(&[Key::Control, Key::ArrowDown]);
    assert_eq!(live_cells(&player), [Point::new(0, 10), Point::new(1, 10)]);
    player.act(&[Action::ClearInside, Action::Cancel, Action::Glider]);
    player.chord(&[Key::Enter]);
    player.chord(&[Key::Control, Key::ArrowUp]);
    player.chord(&[Key::Enter]);
    assert_eq!((player.population(), player.get::<Editor>().stamp().unwrap().heading), (10, Some(Point::new(-1, -1))));
}

#[test]
fn a_stamp_is_nudged_and_its_phase_steps_along_its_lane_both_ways() {
    let placed = |actions: &[Action], nudges: usize| {
        let mut player = Player::new(EMPTY, None);
        player.point_at_cell(0, 0);
        player.act(&[&[Action::Glider], actions].concat());
        (0..nudges).for_each(|_| player.chord(&[Key::ArrowRight]));
        player.click();
        live_cells(&player)
    };
    let moved = |x: i64, y: i64| placed(&[], 0).into_iter().map(|cell| cell.offset(x, y)).collect::<Vec<_>>();
    assert_eq!(placed(&[], 2), moved(2, 0));
    assert_eq!(placed(&[Action::NextPhase; 4], 0), moved(-1, -1));
    assert_eq!(placed(&[Action::PreviousPhase; 4], 0), moved(1, 1));
    assert_eq!(
        placed(&[Action::NextPhase, Action::NextPhase, Action::PreviousPhase], 0),
        placed(&[Action::NextPhase], 0)
    );
}

#[test]
fn only_the_selection_or_only_the_rest_is_advanced_and_the_selection_can_be_saved() {
    let mut player = Player::new(EMPTY, None);
    player.drag([-11, 0], [-9, 0]);
    player.drag([9, 0], [11, 0]);
    player.act(&[Action::Select]);
    player.drag([7, -3], [13, 3]);
    let is_upright = |player: &Player| [-10, 10].map(|x| live_cells(player).contains(&Point::new(x, 1)));
    let steps = [
        (Action::AdvanceInside, [false, true]),
        (Action::AdvanceOutside, [true, true]),
        (Action::PreviousPhase, [true, false]),
    ];
    for (action, expected) in steps {
        player.act(&[action]);
        assert_eq!((is_upright(&player), player.population(), player.status().generation), (expected, 6, 0));
    }
    let folder = tempfile::tempdir().unwrap();
    player.tell(FileCommand::Save(Purpose::Selection, folder.path().join("part.rle")));
    let saved = pattern(&std::fs::read_to_string(folder.path().join("part.rle")).unwrap());
    assert_eq!(cells_of(&saved), (9..12).map(|x| Point::new(x, 0)).collect::<Cells>());
}

#[test]
fn fast_forward_is_a_faster_play() {
    let mut player = Player::new("--preset glider --paused --speed 2", None);
    player.act(&[Action::FastForward]);
    pass(&mut player, 1000);
    assert!((14..=17).contains(&player.status().generation), "{}", player.status().generation);
}

#[test]
fn an_eater_is_aimed_at_a_gun_by_its_ghost_without_counting_cells() {
    let mut player = Player::new("--preset gosper-glider-gun --generations 120 --paused --view 0,0,70x60", None);
    player.tell(crate::plugins::EditorCommand::PickUp(crate::testing::pattern("2o$obo$2bo$2b2o!").into()));
    player.point_at_cell(50, 50);
    player.settle();
    assert!(player.shows("In 360 generations: it meets nothing"));
    for _ in 0..30 {
        if player.shows("gliders eaten") {
            break;
        }
        player.tell(crate::plugins::EditorCommand::Nudge(crate::engine::Point::new(1, 0)));
    }
    player.click();
    player.act(&[Action::Cancel, Action::Skip, Action::Skip]);
    player.until(|player| player.status().generation == 2120);
    assert!(player.bounds().unwrap().height() < 60 && !player.shows("In 360"), "{:?}", player.bounds());
}

#[test]
fn a_rectangle_is_drawn_filled_and_emptied_and_open_space_is_not_filled() {
    let mut player = Player::new("--preset block --paused --view -20,-15,40x30", None);
    player.act(&[Action::Rectangle]);
    player.drag([-8, -5], [6, 4]);
    assert_eq!(player.population(), 4 + 2 * 15 + 2 * 8);
    player.act(&[Action::Fill]);
    player.drag([9, 0], [9, 0]);
    assert!(player.has_notice("closed within") && player.population() == 50);
    for population in [150, 0] {
        player.drag([-4, 0], [-4, 0]);
        assert_eq!(player.population(), population);
    }
    player.act(&[Action::Undo, Action::Undo]);
    assert_eq!(player.population(), 50);
}
