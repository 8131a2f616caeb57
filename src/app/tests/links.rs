//! Making links, and opening them.

use std::io::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::write::GzEncoder;

use super::player::{Copied, Player, watch_clipboard};
use crate::app::input::actions::Action;
use crate::app::options::Options;
use crate::engine::{Cells, Config, Point, Rect, Soup};
use crate::places::link::Link;
use crate::plugins::{CameraCommand, ClockCommand, LifeBoard};

fn cells(player: &Player) -> Cells {
    player.get::<LifeBoard>().read(|universe| universe.copy(universe.board().rect()).unwrap())
}

fn copy_link(player: &mut Player) -> String {
    watch_clipboard(player.app());
    player.act(&[Action::CopyLink]);
    player.get::<Copied>().0.clone()
}

fn scribble(player: &mut Player, cells: impl IntoIterator<Item = Point>) {
    player.app().world_mut().resource_mut::<LifeBoard>().set_all(cells, true);
    player.settle();
}

#[test]
fn a_copied_link_opens_the_same_cells_generation_and_view() {
    let soup = "--soup 90x60 --seed 18446744073709551615 --density 0.3 --rule B36/S23 --board torus:128x96";
    for (source, is_edited, start) in [
        (
            soup,
            false,
            "#soup=90x60&density=0.3&rule=B36/S23&board=torus:128x96&seed=18446744073709551615&generations=77&",
        ),
        (soup, true, "#drawing="),
        ("--soup 40x40 --rule WireWorld", true, "#drawing="),
        ("--soup 40x40 --rule MAPAAAAAAAAAAD//////////w", true, "#drawing="),
        ("--preset acorn --rule LifeHistory --board klein:40x40", true, "#pattern="),
        ("--preset acorn", false, "#preset=acorn&generations=77&"),
        ("--preset acorn --rule B36/S23", false, "#pattern="),
        ("--preset acorn --board bounded:50x50", true, "#pattern="),
    ] {
        let mut player = Player::new(&format!("{source} --paused"), None);
        for generation in [30, 100].into_iter().filter(|_| is_edited) {
            player.tell(ClockCommand::GoTo(generation));
            player.until(|player| player.status().generation == generation);
            scribble(&mut player, Rect::centred(9, 1).points());
        }
        player.tell(ClockCommand::GoTo(77));
        player.until(|player| player.status().generation == 77);
        player.tell(CameraCommand::Show(Rect::at(Point::new(-40, 3), 30, 20)));
        let link = copy_link(&mut player);
        assert!(link.starts_with(start) && link.ends_with("&paused"), "{link}");

        let folder = tempfile::tempdir().unwrap();
        let mut opened = Player::new(&format!("https://example.org/life/{link}"), Some(folder.path()));
        opened.until(|opened| opened.status().generation == 77);
        let place =
            |player: &Player| (cells(player), player.status().rule, player.status().board, player.camera().framed());
        assert_eq!(place(&opened), place(&player), "{link}");
        drop(opened);
        let mut names = folder.path().read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
        assert_eq!(names.find(|name| name.starts_with("autosave")), None, "a link is no unsaved drawing");
    }
}

#[test]
fn edits_that_do_not_fit_are_left_out_and_that_is_said() {
    let many = Soup::new(400, 400, 1).cells(&Config::default(), &Default::default()).unwrap();
    let mut player = Player::new("--soup 64x64 --seed 1 --paused", None);
    scribble(&mut player, many.points());
    assert!(copy_link(&mut player).starts_with("#soup=64x64&seed=1&") && player.has_notice("without your edits"));

    let mut player = Player::new("xs4_33 --paused", None);
    scribble(&mut player, many.points());
    assert!(copy_link(&mut player).is_empty() && player.has_notice("too large for a link"));
}

fn drawing(json: &str) -> String {
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(json.as_bytes()).unwrap();
    format!("drawing={}", BASE64_URL_SAFE_NO_PAD.encode(packed.finish().unwrap()))
}

/// These are a stored format: never change them.
#[test]
fn links_of_the_first_form_keep_opening() {
    let block_and_row =
        drawing(r##"{"version":1,"start":{"text":"2o$2o!"},"changes":[[4,{"draw":"#CXRLE Pos=9,9\n3o!"}]]}"##);
    for (link, generation, population) in [
        ("preset=acorn&generations=5206&paused", 5206, 633),
        ("pattern=xq4_153&PAUSED=1&amp;view=-50,-40,100x80", 0, 5),
        ("pattern=b2o$2o$bo!&generations=30&paused&engine=hashlife&speed=max", 30, 27),
        ("pattern=x%20%3D%203,%20y%20%3D%201,%20rule%20%3D%20B/S2%0A3o%21&generations=1&paused", 1, 1),
        ("soup=20x20&board=bounded:20x20&cells=50&seed=3&symmetry=none&ambient&paused", 0, 50),
        (&format!("{block_and_row}&generations=3&paused"), 7, 7),
    ] {
        let mut player = Player::new(&format!("#{link}"), None);
        player.until(|player| player.status().generation == generation);
        assert_eq!(player.population(), population, "{link}");
    }
}

#[test]
fn a_damaged_or_greedy_link_is_refused_with_its_cause() {
    let whole = drawing(r#"{"version":1,"start":{"text":"o!"},"changes":[]}"#);
    let rows = vec![r#"[0,{"draw":"900000o!"}]"#; 100].join(",");
    for (link, cause) in [
        ("sop=9x9", "'sop' is no option"),
        ("stats=/etc/x", "'stats' is no option"),
        ("seed=1&seed=2", "seed twice"),
        ("soup=9x9&preset=acorn", "both soup and preset"),
        ("preset=acorn&seed=1", "both preset and seed"),
        ("soup=9x9&cells=82", "82"),
        ("density=NaN", "density"),
        ("generations=-1", "generations: '-1'"),
        ("view=1,2", "view: expected"),
        ("paused=maybe", "paused:"),
        ("rule=B9/S", "rule:"),
        ("pattern=", "no pattern"),
        ("soup=2000000x2000000", "memory budget"),
        ("pattern=999999999999o!", "more cells than a link may have"),
        (&drawing(&format!(r#"{{"version":1,"start":{{"text":"o!"}},"changes":[{rows}]}}"#)), "more cells than a link"),
        (&whole[..whole.len() - 12], "cut short"),
        (&drawing(r#"{"version":3}"#), "newer Lifescope"),
        (&"a".repeat(5000), "a…' is no option"),
        (&"&".repeat(100_001), "longer than"),
    ] {
        let error = Link::parse(link)
            .and_then(|link| Options::new(Config::default(), Default::default()).with_link(&link))
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(cause) && error.len() < 300, "{cause}: {error}");
    }
}
