//! What the player sees: the board's picture, the letters, and messages.

use std::time::Duration;

use bevy::input::mouse::MouseScrollUnit;
use bevy_egui::egui;

use super::exploring::fly;
use super::player::Player;
use crate::app::documents::settings::Preference;
use crate::app::input::actions::{Action, menus};
use crate::app::shell::notices::{Notice, Notices, Topic};
use crate::app::shell::panels::Dialog;
use crate::app::widgets::fonts::icon;
use crate::engine::{Point, Raster, Rect};
use crate::picture::ColourMode;
use crate::picture::light::{light_of, luminance};
use crate::picture::theme::{Look, Rgba};
use crate::plugins::{CameraCommand, ClockCommand, LifeBoard};

/// Once the camera has arrived and nothing more is being painted.
fn picture(player: &mut Player) -> Raster<Rgba> {
    fly(player);
    for _ in 0..200 {
        let before = player.get::<LifeBoard>().picture().number;
        player.settle();
        std::thread::sleep(Duration::from_millis(150));
        player.settle();
        let (latest, request) = (player.get::<LifeBoard>().picture(), player.camera().view().request(Look::default()));
        if latest.number == before
            && latest.value.raster.shift == request.shift
            && latest.value.raster.rect().covers(request.rect)
        {
            return latest.value.raster.clone();
        }
    }
    panic!("the picture does not come to rest");
}

fn go_to(player: &mut Player, generation: u128) {
    player.tell(ClockCommand::GoTo(generation));
    player.until(|player| player.status().generation == generation);
}

#[test]
fn a_generation_and_a_view_have_the_same_pixels_however_they_were_reached() {
    let soup = "--soup 300x300 --seed 7 --paused";
    for mode in [ColourMode::Night, ColourMode::Age, ColourMode::Activity, ColourMode::Rest] {
        let mut direct = Player::new(&format!("{soup} --generations 400"), None);
        let mut roaming = Player::new(&format!("{soup} --view 0,0,30x20 --engine hashlife"), None);
        [&mut direct, &mut roaming].into_iter().for_each(|player| player.tell(Preference::Colours(mode)));
        go_to(&mut roaming, 200);
        roaming.drag([3, 3], [9, 9]);
        go_to(&mut roaming, 900);
        picture(&mut roaming);
        roaming.act(&[Action::Undo]);
        go_to(&mut roaming, 398);
        roaming.act(&[Action::Step, Action::Step]);
        for view in [Rect::centred(400, 300), Rect::centred(3000, 2000)] {
            let [first, second] = [&mut direct, &mut roaming].map(|player| {
                player.tell(CameraCommand::Show(view));
                let picture = picture(player);
                let cells = Rect::centred(400, 300).points();
                cells.map(|cell| picture.texels[picture.index(cell).unwrap()]).collect::<Vec<_>>()
            });
            let colours: std::collections::BTreeSet<_> = first.iter().collect();
            assert!(first == second && colours.len() > 2, "{mode:?} in {view:?}");
        }
    }
}

#[test]
fn a_toggle_changes_only_the_colours_around_it() {
    let mut player = Player::new("--soup 300x300 --seed 7 --generations 118 --paused --view -60,-40,120x80", None);
    player.act(&[Action::Ripples, Action::Ripples]);
    let before = picture(&mut player);
    player.drag([0, 0], [0, 0]);
    let after = picture(&mut player);
    let differs =
        |cell: &Point| before.texels[before.index(*cell).unwrap()] != after.texels[after.index(*cell).unwrap()];
    let changed: Vec<Point> = Rect::centred(120, 80).points().filter(differs).collect();
    assert!(!changed.is_empty() && Rect::centred(25, 25).covers(Rect::around(&changed)), "{changed:?}");
}

#[test]
fn no_notch_of_the_wheel_changes_the_light_by_more_than_8_percent() {
    let mut player = Player::new("--soup 2048x2048 --seed 7 --generations 118 --paused --view -256,-256,512x512", None);
    player.point_at_cell(0, 0);
    let ground = luminance(light_of(Look::default().palette().background));
    let lights = [(); 9].map(|()| {
        let raster = picture(&mut player);
        let (exposure, zoom) = (player.get::<LifeBoard>().picture().value.exposure, player.camera().points_per_cell());
        let light = |cell: Point| {
            let [red, green, blue, _] = raster.texels[raster.index(cell).unwrap()];
            f64::from(luminance(light_of([red, green, blue])) - ground)
        };
        let mean = Rect::centred(512, 512).points().map(light).sum::<f64>() as f32 / 512.0 / 512.0;
        player.scroll(MouseScrollUnit::Line, -1.0);
        ground + mean * exposure.map_or(1.0, |exposure| exposure.strength(zoom))
    });
    assert!(player.camera().points_per_cell() < 0.15);
    assert!(lights.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() <= 0.08), "{lights:?}");
}

#[test]
fn the_one_font_of_a_page_has_every_glyph_that_is_shown_or_in_our_texts() {
    let mut player = Player::new("--soup 64x64 --seed 1 --paused", None);
    let mut text = String::new();
    for action in Action::all().filter(|&action| Dialog::of(action).is_some()) {
        player.act(&[action]);
        text.extend(player.painted_texts());
        player.act(&[Action::Cancel]);
    }
    player.click_on("Menu");
    for (menu, _) in menus() {
        player.click_on(&format!("{menu} {}", icon::CARET_RIGHT));
        text.extend(player.painted_texts());
    }
    let mut folders: Vec<_> =
        ["src", "assets/presets"].map(|name| std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).into();
    while let Some(path) = folders.pop() {
        if path.is_dir() {
            folders.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !["tests", "detect.rs"].iter().any(|unseen| path.to_string_lossy().contains(unseen)) {
            let source = std::fs::read_to_string(path).unwrap();
            let lines = source.lines().take_while(|line| *line != "#[cfg(test)]");
            text.extend(lines.filter(|line| !line.trim_start().starts_with("//")));
        }
    }
    let mut fonts = egui::FontDefinitions::default();
    // egui counts nothing as there that is in the font of its replacement glyph, so that is given a font of its own.
    fonts.families.values_mut().for_each(|family| *family = vec!["Ubuntu-Light".into(), "NotoEmoji-Regular".into()]);
    icon::add_to_fonts(&mut fonts);
    let (mut fonts, font) = (egui::epaint::Fonts::new(Default::default(), fonts), egui::FontId::default());
    let mut lacks = |glyph: &char| !glyph.is_ascii() && !fonts.has_glyph(&font, *glyph);
    assert!(lacks(&'⏵') && lacks(&'😀') && !lacks(&'×'));
    assert_eq!(text.chars().filter(lacks).collect::<String>(), "");
}

#[test]
fn a_message_replaces_the_last_and_an_error_goes_with_its_cause() {
    let mut player = Player::new("--preset glider --paused", None);
    let shown = |player: &Player| player.get::<Notices>().shown().map(|notice| notice.text.clone()).collect::<Vec<_>>();
    ["one", "two"].into_iter().for_each(|text| player.tell(Notice::tell(text)));
    assert_eq!(shown(&player), ["two"]);
    for (text, topic) in [("old", Topic::Census), ("new", Topic::Census), ("unsaved", Topic::Autosave)] {
        player.tell(Notice::warn(text).about(topic));
    }
    assert_eq!(shown(&player), ["two", "new", "unsaved"]);
    player.act(&[Action::Clear]);
    assert_eq!(shown(&player), ["two", "unsaved"]);
}

#[test]
fn a_random_soup_keeps_its_density_and_symmetry_and_fills_a_new_torus() {
    let mut player = Player::new("--soup 200x200 --density 0.2 --symmetry 8-fold --paused", None);
    let before = player.status().soup.unwrap();
    for (board, side) in [("torus:64x64", 64), ("torus:300x400", 300)] {
        player.tell(crate::app::play::boards::WorldCommand::RuleAndBoard(Default::default(), board.parse().unwrap()));
        player.act(&[Action::Random]);
        let soup = player.status().soup.unwrap();
        assert_eq!((soup.width, soup.fill, soup.symmetry), (side, before.fill, before.symmetry));
    }
}

#[test]
fn the_library_opens_on_all_and_says_when_it_leaves_a_torus() {
    let mut player = Player::new("--soup 20x20 --board torus:20x20 --paused", None);
    player.act(&[Action::Library]);
    player.click_on("Still lifes");
    player.act(&[Action::Library, Action::Library]);
    player.type_text("gosper");
    player.tap_key(bevy::input::keyboard::Key::Enter);
    player.until(|player| player.status().board.is_plane());
    assert!(player.has_notice("does not fit"));
}

#[test]
fn next_fire_skips_gliders_and_a_machine_has_no_landmarks() {
    let mut player = Player::new("--soup 128x128 --seed 1 --generations 20000 --paused", None);
    player.act(&[Action::NextFire]);
    assert!(player.has_notice("Nothing burns"));

    let mut player = Player::new("--preset eater-1 --paused", None);
    player.until(|player| player.get::<LifeBoard>().landmarks().rarest.len() == 1);
    let eater = crate::testing::cells("2o$obo$2bo$2b2o!").shifted(30, 0);
    player.app().world_mut().resource_mut::<LifeBoard>().set_all(eater.points(), true);
    player.until(|player| player.population() == 14 && !player.get::<LifeBoard>().landmarks().is_searching);
    assert!(player.get::<LifeBoard>().landmarks().rarest.is_empty());
}
