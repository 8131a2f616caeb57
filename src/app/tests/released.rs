//! What the windows of earlier versions stored opens whole.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::player::Player;
use crate::app::documents::bookmarks::Bookmarks;
use crate::app::documents::collection::Collected;
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::settings::{Preference, Settings};
use crate::app::input::actions::Action;
use crate::engine::Rule;
use crate::picture::theme::Theme;
use crate::plugins::LifeBoard;

const BLOCK: &str = "--preset block --paused";

fn released(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/d246c65").join(name)).unwrap()
}

#[track_caller]
fn check_arrival(player: &mut Player, generation: u64, population: u64) {
    player.until(|player| {
        player.status().generation == generation.into() && player.get::<LifeBoard>().running_tasks().is_empty()
    });
    player.settle();
    assert_eq!(player.population(), population.into());
}

#[test]
fn autosaves_are_restored() {
    for (name, generation, population) in [
        ("autosave-1798542533533-49432244-1.mc.gz", 8, 20),
        ("autosave-1798542637927-fb221773-1.json.gz", 12, 27_488_109),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), released(name)).unwrap();
        let mut player = Player::new(BLOCK, Some(folder.path()));
        player.click_on("Restore");
        check_arrival(&mut player, generation, population);
    }
}

#[test]
fn links_open() {
    for link in serde_json::from_slice::<Vec<Value>>(&released("links.json")).unwrap() {
        let mut player = Player::new(link["link"].as_str().unwrap(), None);
        check_arrival(&mut player, link["generation"].as_u64().unwrap(), link["population"].as_u64().unwrap());
    }
}

#[test]
fn settings_and_bookmarks_outlive_a_change() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), released("settings.toml")).unwrap();
    Player::new(BLOCK, Some(folder.path())).tell(Preference::Brush(2));
    let player = Player::new(BLOCK, Some(folder.path()));
    let generations: Vec<u128> = player.get::<Bookmarks>().iter().map(|bookmark| bookmark.place.generation()).collect();
    assert_eq!(
        (player.get::<Settings>().theme, player.get::<Settings>().brush, generations),
        (Theme::Light, 2, vec![19_778, 0])
    );
}

#[test]
fn the_files_in_a_browsers_storage_open() {
    let folder = tempfile::tempdir().unwrap();
    for (key, value) in serde_json::from_slice::<Value>(&released("local-storage.json")).unwrap().as_object().unwrap() {
        let bytes = BASE64_STANDARD.decode(value.as_str().unwrap().split_once(',').unwrap().1).unwrap();
        fs::write(folder.path().join(key.strip_prefix("lifescope/").unwrap()), bytes).unwrap();
    }
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.click_on("Restore");
    player.until(|player| player.population() == 45);
    assert_eq!((player.get::<Settings>().theme, player.get::<Bookmarks>().len()), (Theme::Light, 1));
}

#[test]
fn the_first_collections_and_pictures_with_places_open_whole() {
    let (folder, mut player) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/30e5a09"), Player::new(BLOCK, None));
    for name in ["place.png", "place.gif"] {
        player.tell(FileCommand::new(Purpose::Open, folder.join(name)));
        check_arrival(&mut player, 40, 798);
        player.act(&[Action::Clear]);
    }
    let mut player = Player::new(BLOCK, None);
    player.tell(FileCommand::new(Purpose::Import, folder.join("collection.json")));
    let collected = player.get::<Collected>();
    let blocks = collected.kind(Rule::default(), "xs4_33").unwrap().times_seen();
    assert_eq!((collected.all_kinds().count(), blocks, collected.longest_burn), (72, 460_997, 8170));
    assert_eq!(player.get::<Bookmarks>().iter().map(|own| own.title()).collect::<Vec<_>>(), ["My rare loaf"]);
}
