//! Bookmarks, copied commands and autosaves lead back to the same cells, generation and view.

use std::fs;

use tempfile::tempdir;

use super::player::{Copied, Player, watch_clipboard};
use crate::app::documents::autosave::Autosaves;
use crate::app::documents::bookmarks::Bookmarks;
use crate::app::documents::open_board::{OpenBoard, WhichTab};
use crate::app::input::actions::Action;
use crate::engine::{Point, Rect};
use crate::plugins::{CameraCommand, ClockCommand, LifeBoard};
use crate::testing::{GLIDER, pattern};

const SOUP: &str = "--soup 64x64 --seed 3 --paused";
const BLOCK: &str = "--preset block --paused";

fn sight(player: &Player) -> (u128, Vec<Point>, Rect) {
    let cells = player.get::<LifeBoard>().read(|universe| universe.live_cells(Rect::centred(999, 999))).unwrap();
    (player.status().generation, cells, player.camera().framed())
}

fn add_a_row(player: &mut Player, y: i64) {
    player.app().world_mut().resource_mut::<LifeBoard>().set_all((0..10).map(|x| Point::new(x, y)), true);
    player.settle();
}

fn arrive_at(player: &mut Player, generation: u128) {
    player.settle();
    player.until(|player| player.status().generation == generation);
    player.settle();
}

fn go_to(player: &mut Player, generation: u128) {
    player.post(ClockCommand::GoTo(generation));
    arrive_at(player, generation);
}

fn visit(player: &mut Player, generation: u128) {
    player.click_on(&format!("Generation {generation}"));
    arrive_at(player, generation);
}

/// Edits at generation 20, and ends there.
fn edit(player: &mut Player) {
    go_to(player, 20);
    player.tell(CameraCommand::Show(Rect::at(Point::new(-30, 50), 40, 30)));
    add_a_row(player, 70);
}

#[test]
fn a_bookmark_and_a_command_keep_the_edits_after_the_window_has_closed() {
    for start in [SOUP, BLOCK] {
        let folder = tempdir().unwrap();
        let mut player = Player::new(start, Some(folder.path()));
        watch_clipboard(player.app());
        edit(&mut player);
        go_to(&mut player, 33);
        player.act(&[Action::Bookmark, Action::CopyCommand]);
        let (expected, command) = (sight(&player), player.get::<Copied>().0.replace('"', ""));
        drop(player);

        let mut player = Player::new(command.strip_prefix("lifescope ").unwrap(), None);
        arrive_at(&mut player, 33);
        assert_eq!(sight(&player), expected);
        let mut player = Player::new("--preset glider --paused", Some(folder.path()));
        visit(&mut player, 33);
        assert_eq!(sight(&player), expected);
        // The drawing that was left, and no second one for the visit.
        player.wait_for_autosave();
        assert_eq!(player.get::<Autosaves>().listed().len(), 1);
        player.click_on("Remove the bookmark");
        player.wait_for_autosave();
        assert_eq!(player.get::<Autosaves>().listed().len(), 2, "nothing else holds the board on the screen now");
    }
}

#[test]
fn a_bookmark_leads_to_its_own_cells_after_an_undo_or_an_earlier_edit() {
    let mut player = Player::new(SOUP, None);
    edit(&mut player);
    go_to(&mut player, 33);
    player.act(&[Action::Bookmark]);
    let (expected, board) = (sight(&player).1, player.status().revision.board);
    let check = |player: &mut Player| {
        visit(player, 33);
        assert_eq!(sight(player).1, expected);
    };

    go_to(&mut player, 50);
    add_a_row(&mut player, 90);
    check(&mut player);
    assert_eq!(player.status().revision.board, board, "a later edit leaves the bookmark on this board");
    player.act(&[Action::Undo, Action::Undo]);
    check(&mut player);
    go_to(&mut player, 5);
    add_a_row(&mut player, -80);
    check(&mut player);
}

#[test]
fn the_generation_of_a_board_that_fails_to_start_is_not_given_to_the_next() {
    let folder = tempdir().unwrap();
    let bookmark = "[[bookmarks]]\nsoup = '60000x60000'\nseed = '1'\ngenerations = '77'\nview = '0,0,9x9'";
    fs::write(folder.path().join("settings.toml"), bookmark).unwrap();
    let mut player = Player::new(&format!("{BLOCK} --max-memory 8M"), Some(folder.path()));
    player.click_on("Generation 77");
    player.settle();
    assert!(player.has_notice("memory budget"));
    player.tell(OpenBoard::new(pattern(GLIDER), false));
    assert_eq!((player.status().generation, player.population()), (0, 5));
}

#[test]
fn a_restored_soup_has_its_view_and_its_past_however_often_it_is_restored() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(SOUP, Some(folder.path()));
    edit(&mut player);
    let expected = (sight(&player), player.status().soup, vec![20]);
    player.tell(OpenBoard::new(pattern(GLIDER), false).in_tab(WhichTab::Front));
    player.act(&[Action::Undo]);
    for _ in 0..2 {
        drop(player);
        player = Player::new(BLOCK, Some(folder.path()));
        player.click_on("Restore");
        arrive_at(&mut player, 20);
        assert_eq!((sight(&player), player.status().soup, player.status().timeline.edits.to_vec()), expected);
    }
}

#[test]
fn a_removed_bookmark_can_be_brought_back_for_good() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(SOUP, Some(folder.path()));
    go_to(&mut player, 33);
    player.act(&[Action::Bookmark]);
    player.click_on("Remove the bookmark");
    assert!(!player.shows("Generation 33"));
    player.click_on("Bring back the removed bookmark");
    player.click_on("Remove the bookmark");
    player.act(&[Action::Bookmark]);
    player.click_on("Bring back the removed bookmark");
    assert_eq!(player.get::<Bookmarks>().len(), 1);
    drop(player);
    assert!(Player::new(BLOCK, Some(folder.path())).shows("Generation 33"));
}

#[test]
fn a_table_of_the_same_name_does_not_change_a_bookmarks_rule() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(&format!("{SOUP} --rule WireWorld"), Some(folder.path()));
    go_to(&mut player, 33);
    player.act(&[Action::Bookmark]);
    let expected = sight(&player).1;
    drop(player);
    let table = "@RULE WireWorld\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
    fs::write(folder.path().join("WireWorld.rule"), table).unwrap();
    let mut player = Player::new(&format!("{BLOCK} --rules {}", folder.path().display()), Some(folder.path()));
    visit(&mut player, 33);
    assert_eq!(sight(&player).1, expected);
}
