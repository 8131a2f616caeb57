//! The collection, the search that adds to it, and the names of bookmarks.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use bevy::input::keyboard::Key;
use tempfile::tempdir;

use super::exploring::fly;
use super::player::Player;
use crate::analysis::objects::names::title_of;
use crate::app::documents::bookmarks::Bookmarks;
use crate::app::documents::collection::{Collect, Collected};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::explore::landmarks::Explorer;
use crate::app::explore::search::{SearchCommand, Searcher};
use crate::app::input::actions::Action;
use crate::app::shell::panels::Layout;
use crate::collection::Change;
use crate::engine::{Pattern, Rule};
use crate::plugins::LifeBoard;
use crate::words::sentence;

const IDLE: &str = "--preset pulsar --paused";

/// How often each kind has been seen.
fn counts(player: &Player) -> BTreeMap<String, u64> {
    let kinds = player.get::<Collected>().kinds.values().flatten();
    kinds.map(|(apgcode, kind)| (apgcode.clone(), kind.times_seen())).collect()
}

fn surveyed(arguments: &str, folder: Option<&Path>) -> Player {
    let mut player = Player::new(arguments, folder);
    player.until(|player| {
        let landmarks = player.get::<LifeBoard>().landmarks();
        !landmarks.rarest.is_empty() && !landmarks.is_searching
    });
    player.settle();
    player
}

fn ash(seed: u64, folder: Option<&Path>) -> Player {
    surveyed(&format!("--soup 400x400 --seed {seed} --board torus:400x400 --generations 9000 --paused"), folder)
}

fn rarest(player: &Player) -> String {
    player.get::<Collected>().rarest_first(Rule::default())[0].0.into()
}

fn wait_for_card(player: &mut Player) -> String {
    player.until(|player| player.get::<Explorer>().card().is_some());
    player.get::<Explorer>().card().unwrap().specimen.object.apgcode.clone()
}

#[test]
fn what_a_soup_made_is_there_at_the_next_launch_and_a_click_leads_back_to_it() {
    let folder = tempdir().unwrap();
    let player = ash(5, Some(folder.path()));
    let found = counts(&player);
    assert!(found.len() > 8 && found["xs4_33"] > 100, "{found:?}");
    drop(player);
    assert_eq!(counts(&ash(5, Some(folder.path()))), found, "the same soup again adds nothing");

    let mut player = Player::new(IDLE, Some(folder.path()));
    assert_eq!(counts(&player), found);
    assert!(player.shows(&format!("Collection: {} new", found.len())));
    player.act(&[Action::Collection]);
    player.click_on("Still missing");
    let missing = player.get::<Collected>().missing(Rule::default()).next().unwrap().to_owned();
    assert!(!found.contains_key(&missing) && player.shows(&sentence(&title_of(&missing, Rule::default()))));
    player.click_on(&format!("Found: {} kinds", found.len()));
    let apgcode = rarest(&player);
    player.click_on(&sentence(&title_of(&apgcode, Rule::default())));
    assert_eq!(wait_for_card(&mut player), apgcode);
    assert_eq!(player.status().soup.unwrap().seed, 5);
    assert!(!player.get::<Collected>().kind(Rule::default(), &apgcode).unwrap().is_new);
}

#[test]
fn the_keyboard_alone_opens_a_kind_and_watches_it_form() {
    let mut player = ash(5, None);
    let second = player.get::<Collected>().rarest_first(Rule::default())[1].0.to_owned();
    player.act(&[Action::Collection]);
    player.tap_key(Key::ArrowDown);
    player.settle();
    player.tap_key(Key::Enter);
    assert_eq!(wait_for_card(&mut player), second);
    player.chord(&[Key::Shift, Key::Character("W".into())]);
    player.until(|player| player.shows("It forms at generation"));
}

#[test]
fn nothing_covers_the_object_of_a_card_on_any_screen() {
    let mut player = ash(5, None);
    for size in [[390.0, 720.0], [800.0, 600.0], [1280.0, 720.0]] {
        player.resize(size);
        for beside in [Action::Sidebar, Action::Census, Action::Sidebar] {
            player.act(&[beside, Action::NextLandmark]);
            wait_for_card(&mut player);
            fly(&mut player);
            let board = player.get::<Layout>().board;
            assert!(board.height() > 250.0 && player.shows("Watch it form"), "{size:?}: {board:?}");
            let middle = board.center();
            assert!(player.get::<Layout>().is_over_board([middle.x + 30.0, middle.y].into()), "{size:?}");
        }
    }
}

#[test]
fn gliders_that_have_escaped_count_once() {
    let mut player = surveyed("--soup 512x512 --seed 3 --generations 6000 --paused", None);
    assert_eq!(counts(&player)["xq4_153"], 52);
    player.act(&[Action::Skip; 3]);
    player.until(|player| player.status().generation == 9000 && !player.get::<LifeBoard>().landmarks().is_searching);
    player.settle();
    assert!((52..60).contains(&counts(&player)["xq4_153"]), "{:?}", counts(&player));
}

#[test]
fn what_was_opened_or_drawn_does_not_count() {
    assert!(counts(&surveyed(IDLE, None)).is_empty());
    let mut player = ash(5, None);
    let before = counts(&player);
    let pulsar = Pattern::preset("pulsar").unwrap();
    player.act(&[Action::SelectAll, Action::ClearInside]);
    player.app().world_mut().resource_mut::<LifeBoard>().set_all(crate::testing::cells_of(&pulsar).points(), true);
    player.until(|player| player.get::<LifeBoard>().landmarks().rarest.iter().any(|own| own.title() == "pulsar"));
    player.settle();
    assert_eq!(counts(&player), before);
}

#[test]
fn two_windows_keep_each_others_finds() {
    let folder = tempdir().unwrap();
    let mut sum = counts(&ash(5, None));
    counts(&ash(6, None)).into_iter().for_each(|(apgcode, count)| *sum.entry(apgcode).or_default() += count);
    drop([ash(5, Some(folder.path())), ash(6, Some(folder.path()))]);
    assert_eq!(counts(&Player::new(IDLE, Some(folder.path()))), sum);
}

#[test]
fn an_export_brings_kinds_and_named_bookmarks_elsewhere_however_often_it_is_imported() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let (file, titles) = (folder.path().join("mine.json"), |player: &Player| -> Vec<String> {
        player.get::<Bookmarks>().iter().map(|bookmark| bookmark.title()).collect()
    });
    let mut player = ash(5, Some(folder.path()));
    player.act(&[Action::NextLandmark]);
    let apgcode = wait_for_card(&mut player);
    fly(&mut player);
    player.act(&[Action::Bookmark]);
    assert_eq!(titles(&player), [sentence(&title_of(&apgcode, Rule::default()))]);
    player.click_on("Rename the bookmark");
    player.type_text("a/b \"c\"");
    player.chord(&[Key::Enter]);
    player.tell(FileCommand::new(Purpose::Collection, file.clone()));

    let mut other = Player::new(IDLE, Some(elsewhere.path()));
    let windows_text = format!("\u{feff}{}", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    for _ in 0..2 {
        other.tell(FileCommand::new(Purpose::Import, file.clone()));
        fs::write(&file, &windows_text).unwrap();
    }
    assert!(other.has_notice("0 of them new"));
    drop(other);
    let mut other = Player::new(IDLE, Some(elsewhere.path()));
    assert_eq!((counts(&other), titles(&other)), (counts(&player), vec!["a/b \"c\"".to_owned()]));
    assert!(other.get::<Bookmarks>().iter().all(|bookmark| bookmark.picture.is_some()));

    fs::write(&file, "{\"objects\": []}").unwrap();
    other.tell(FileCommand::new(Purpose::Import, file));
    assert!(other.has_notice("no collection") && counts(&other) == counts(&player));
}

#[test]
fn a_file_that_is_damaged_while_the_game_runs_is_written_again_whole() {
    let folder = tempdir().unwrap();
    let found = counts(&ash(5, Some(folder.path())));
    let mut player = Player::new(IDLE, Some(folder.path()));
    fs::write(folder.path().join("collection.json"), "{\"lifescope_c").unwrap();
    player.tell(Collect(Change::Burn(9)));
    drop(player);
    assert_eq!(counts(&Player::new(IDLE, Some(folder.path()))), found);
}

#[test]
fn a_collection_from_a_newer_version_is_left_as_it_is() {
    let (folder, newer) = (tempdir().unwrap(), "{\"lifescope_collection\": 2}");
    fs::write(folder.path().join("collection.json"), newer).unwrap();
    assert!(!counts(&ash(5, Some(folder.path()))).is_empty());
    assert_eq!(fs::read_to_string(folder.path().join("collection.json")).unwrap(), newer);
}

#[test]
fn a_search_adds_to_the_collection_and_a_click_opens_the_soup_of_a_find() {
    let mut player = Player::new(IDLE, None);
    player.act(&[Action::Search]);
    player.tap_key(Key::Enter);
    player.until(|player| player.get::<Searcher>().tally.as_ref().is_some_and(|tally| tally.soups >= 16));
    assert!(player.shows("soups a second") && player.population() == 48);
    player.tell(SearchCommand::Stop);
    let best = player.get::<Searcher>().tally.as_ref().unwrap().best.iter().find(|find| find.apgcode.starts_with('x'));
    let apgcode = best.unwrap().apgcode.clone();
    assert!(counts(&player).contains_key(&apgcode) && counts(&player).contains_key("xs4_33"));
    let before = counts(&player);
    player.click_on(&sentence(&title_of(&apgcode, Rule::default())));
    assert_eq!(wait_for_card(&mut player), apgcode);
    assert_eq!(player.status().soup.unwrap().width, 16);
    player.until(|player| !player.get::<LifeBoard>().landmarks().is_searching);
    player.settle();
    assert_eq!(counts(&player)[&apgcode], before[&apgcode], "looking at a find does not count it again");
}
