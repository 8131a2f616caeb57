//! Rules with many states, and hexagons, in the game.

use super::player::Player;
use crate::app::input::actions::Action;
use crate::engine::Point;
use crate::plugins::{EditorCommand, LifeBoard};

fn states(player: &Player) -> [u8; 3] {
    player.get::<LifeBoard>().read(|universe| [5, 6, 7].map(|x| universe.state(Point::new(x, 5))))
}

#[test]
fn states_are_drawn_undone_pasted_and_restored() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new("--preset block --rule 345/2/4 --paused", Some(folder.path()));
    player.drag([5, 5], [6, 5]);
    player.click_on("State to draw");
    player.click_on("State 3");
    player.drag([6, 5], [7, 5]);
    assert_eq!(states(&player), [1, 3, 3]);
    player.drag([7, 5], [7, 5]);
    assert_eq!(states(&player), [1, 3, 0]);
    player.act(&[Action::Undo, Action::Step, Action::StepBack]);
    assert_eq!(states(&player), [1, 3, 3]);
    player.tell(EditorCommand::Paste(Some("x = 3, y = 1, rule = 345/2/4\nB.A!".into())));
    player.drag([6, 5], [6, 5]);
    assert_eq!(states(&player), [2, 3, 1]);
    drop(player);

    let mut player = Player::new("--preset glider --paused", Some(folder.path()));
    player.click_on("Restore");
    assert_eq!((states(&player), player.status().rule.states()), ([2, 3, 1], 4));
}

#[test]
fn the_census_counts_the_ships_of_a_generations_rule() {
    let mut player = Player::new("xq1_3_03/g3b2s --paused", None);
    player.act(&[Action::Census]);
    player.until(|player| player.shows("spaceship"));
}

#[test]
fn the_library_opens_a_soup_in_a_rule() {
    let mut player = Player::new("--preset block --paused", None);
    player.act(&[Action::Library]);
    player.click_on("Soups");
    player.click_on("Star Wars");
    assert!(player.status().rule.to_string() == "345/2/4" && player.status().soup.is_some());
}

#[test]
fn among_hexagons_a_cell_touches_just_its_six_neighbours() {
    let player = Player::new("--preset block --rule B2/S34H --paused", None);
    let (camera, scale) = (player.camera(), player.camera().points_per_cell() as f32);
    let middle = camera.point_from_cell(Point::new(3, 4)).midpoint(camera.point_from_cell(Point::new(4, 5)));
    let way = |sixth: u8| bevy::math::Vec2::from_angle(f32::from(sixth) * std::f32::consts::FRAC_PI_3) * scale;
    let around = [0, 1, 2, 3, 4, 5]
        .map(|sixth| camera.cell_from_point(middle + way(sixth)))
        .map(|cell| (cell.x - 3, cell.y - 4));
    assert_eq!(around, [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]);
}
