//! What an edit has done, the most explosive cell, and clips.

use tempfile::tempdir;

use super::player::Player;
use crate::app::documents::clips::Clips;
use crate::app::documents::collection::Collected;
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::explore::explosive::Explosive;
use crate::app::explore::outcomes::Outcomes;
use crate::app::explore::replay::Replayer;
use crate::app::input::actions::Action;
use crate::engine::Point;
use crate::plugins::{ClockCommand, LifeBoard, Ripples};

/// The cell at 2,0 turns it into the R-pentomino.
const T_TETROMINO: &str = "#pattern=bo$2o$bo!&view=-20,-12,40x24&paused";
const ASH: &str = "--soup 96x96 --seed 5 --board torus:96x96 --generations 4000 --view -6,-6,12x12 --paused";

fn run_until_told(player: &mut Player) {
    while player.get::<Outcomes>().latest(player.status()).is_none() {
        assert!(player.status().generation < 200_000);
        player.tell(ClockCommand::GoTo(player.status().generation + 500));
    }
}

fn after_a_click() -> Player {
    let mut player = Player::new(T_TETROMINO, None);
    player.act(&[Action::Ripples]);
    player.point_at_cell(2, 0);
    player.click();
    run_until_told(&mut player);
    player
}

#[test]
fn a_click_is_told_replayed_and_undone() {
    let mut player = after_a_click();
    assert!(
        player
            .shows("One cell burned for 1,103 generations, made 6 gliders and 19 other objects, destroyed 4 blinkers.")
    );
    let (generation, view) = (player.status().generation, player.camera().framed());
    player.click_on("Replay");
    player.until(|player| player.status().generation < 100);
    player.act(&[Action::Cancel]);
    player.until(|player| player.status().generation == generation && player.camera().framed() == view);
    assert!(player.get::<Replayer>().showing().is_none());

    player.click_on("Objects");
    player.click_on("6 gliders");
    assert!(player.shows("xq4_153"));
    player.click_on("Undo");
    assert!(player.population() == 4 && !player.shows("burned for"));
    assert_eq!(player.get::<Collected>().longest_burn, 0, "a record needs a soup");
}

#[test]
fn the_most_explosive_cell_burns_as_long_as_was_promised_and_sets_the_record() {
    let mut player = Player::new(ASH, None);
    player.act(&[Action::FindExplosive]);
    player.until(|player| player.get::<Explosive>().offered().is_some());
    let promised = player.get::<Explosive>().offered().unwrap().lasted;
    assert!(promised > 100 && player.status().ripples == Ripples::Off);
    player.click_on("Toggle it");
    player.act(&[Action::PlayPause]);
    player.tell(ClockCommand::GoTo(4000 + u128::from(promised) + 3000));
    assert_eq!(player.get::<Outcomes>().latest(player.status()).unwrap().outcome.lasted, promised);
    assert_eq!(player.get::<Collected>().longest_burn, promised);
    player.until(|player| matches!(player.status().ripples, Ripples::Known(1.., _)));
}

#[test]
fn a_clip_moves_in_its_dialog_and_its_file_opens_the_edited_board() {
    let (folder, mut player) = (tempdir().unwrap(), after_a_click());
    let file = folder.path().join("ripple.gif");
    player.click_on("Clip");
    let preview = |player: &Player| player.get::<Clips>().recorded.as_ref().unwrap().preview.clone();
    let first = preview(&player).unwrap();
    player.until(|player| !std::sync::Arc::ptr_eq(&preview(player).unwrap(), &first));
    player.tell(FileCommand::new(Purpose::Clip, file.clone()));

    let mut friend = Player::new("--preset block --paused", None);
    friend.tell(FileCommand::new(Purpose::Open, file));
    assert!(friend.status().timeline.edits.is_empty());
    assert_eq!((friend.status().generation, friend.population()), (0, 5));
    assert!(friend.camera().cells_in_sight().contains(Point::new(2, 0)));
}

#[test]
fn a_picture_tells_neither_the_name_of_a_file_nor_what_was_erased() {
    let folder = tempdir().unwrap();
    let (pattern, picture) = (folder.path().join("private.rle"), folder.path().join("picture.png"));
    std::fs::write(&pattern, "#CXRLE Pos=0,0\n#C a private remark\nx = 6, y = 2\n2o2b2o$2o2b2o!").unwrap();
    let mut player = Player::new(&format!("{} --paused", pattern.display()), None);
    player.app().world_mut().resource_mut::<LifeBoard>().set_all([0, 1].map(|y| Point::new(4, y)), false);
    player.tell(ClockCommand::GoTo(3));
    player.tell(FileCommand::new(Purpose::Picture, picture.clone()));

    let mut friend = Player::new(&format!("{} --paused", picture.display()), None);
    assert_eq!((friend.status().generation, friend.population()), (3, 4));
    assert!(!format!("{:?}", friend.status().description).contains("private"));
    friend.act(&[Action::Undo]);
    assert!(friend.population() <= 6 && friend.status().timeline.edits.is_empty());
}
