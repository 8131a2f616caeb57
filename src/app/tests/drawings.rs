//! A drawing is never lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::prelude::State;
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::{TempDir, tempdir};

use super::player::Player;
use crate::app::documents::autosave::{AutosaveCommand, Autosaves};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::open_board::{OpenBoard, WhichTab};
use crate::app::frame::Lifecycle;
use crate::app::input::actions::{Action, Asked};
use crate::app::play::boards::WorldCommand;
use crate::engine::{Board, Config, Control, Pattern, Point, Rect};
use crate::plugins::{ClockCommand, EditorCommand, LifeBoard, PasteMode, Tool};
use crate::testing::{cells_of, pattern, seeded};

const BLOCK: &str = "--preset block --paused";

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "gz")).collect()
}

fn open(path: &Path) -> Pattern {
    Pattern::open(path, &Config::default(), &Control::new()).unwrap()
}

pub fn populations(folder: &Path) -> Vec<u64> {
    let mut populations: Vec<_> = files(folder).iter().map(|path| cells_of(&open(path)).population()).collect();
    populations.sort_unstable();
    populations
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).unwrap()
}

/// What a kill would leave: the files as they are now, with nobody holding a lock.
fn after_a_kill(folder: &Path) -> TempDir {
    let copy = tempdir().unwrap();
    for entry in folder.read_dir().unwrap().flatten() {
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    copy
}

impl Player {
    pub fn wait_for_autosave(&mut self) {
        self.settle();
        self.until(|player| player.get::<Autosaves>().are_on_disk());
    }

    fn cells(&self) -> Vec<Point> {
        self.get::<LifeBoard>().read(|universe| universe.live_cells(Rect::WORLD)).unwrap()
    }

    fn click_cell(&mut self, x: i64, y: i64) {
        self.post(EditorCommand::Press(Point::new(x, y)));
        self.post(EditorCommand::Release);
    }
}

#[test]
fn each_unsaved_board_has_its_own_autosave_until_that_board_is_saved() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.drag([5, 5], [7, 5]);
    player.tell(OpenBoard::new(pattern("o!"), false).in_tab(WhichTab::Front));
    player.drag([3, 3], [3, 3]);
    player.wait_for_autosave();
    assert_eq!(populations(folder.path()), [2, 7]);
    player.tell(FileCommand::Save(Purpose::Save, elsewhere.path().join("new.rle")));
    player.wait_for_autosave();
    assert_eq!(populations(folder.path()), [7]);

    player.act(&[Action::Drawings]);
    assert!(player.shows("7 cells, generation 0") && player.pictures().len() == 1);
    player.click_on("Restore");
    player.drag([5, 6], [5, 6]);
    player.wait_for_autosave();
    assert_eq!((player.population(), populations(folder.path())), (8, vec![8]));
}

#[test]
fn a_later_generation_in_a_file_does_not_take_the_place_of_the_drawing() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.drag([5, 5], [6, 5]);
    for (generation, name, autosaves) in
        [(1, "a.rle", &[6][..]), (0, "a.rle", &[]), (1, "b.rle", &[]), (1, "a.rle", &[6])]
    {
        player.tell(ClockCommand::GoTo(generation));
        player.tell(FileCommand::Save(Purpose::Save, elsewhere.path().join(name)));
        player.wait_for_autosave();
        assert_eq!(populations(folder.path()), autosaves, "generation {generation} in {name}");
    }
}

#[test]
fn a_discard_can_be_undone_and_leaves_the_other_rows_where_they_are() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    for length in [1, 2] {
        player.drag([5, 5], [4 + length, 5]);
        player.tell(OpenBoard::new(pattern("o!"), false).in_tab(WhichTab::Front));
        player.wait_for_autosave();
    }
    player.act(&[Action::Drawings]);
    let buttons =
        |player: &Player| player.screen.query_all_by_label("Discard").map(|button| button.rect()).collect::<Vec<_>>();
    let before = buttons(&player);
    player.point_at(before[0].center());
    player.frame();
    player.click();
    player.click();
    assert_eq!((populations(folder.path()), &buttons(&player)[..]), (vec![5], &before[1..]));
    player.click_on("Undo discard");
    assert_eq!((populations(folder.path()), buttons(&player)), (vec![3, 5], before));
    player.click_on("Discard");
    drop(player);

    let mut player = Player::new(BLOCK, Some(folder.path()));
    for (button, left) in [("Discard", &[][..]), ("Undo discard", &[3])] {
        player.click_on(button);
        assert_eq!(populations(folder.path()), left);
    }
    player.click_on("Restore");
    assert_eq!(player.population(), 3);
}

#[test]
fn a_second_window_leaves_the_first_ones_drawing_alone() {
    let folder = tempdir().unwrap();
    let mut first = Player::new(BLOCK, Some(folder.path()));
    first.drag([5, 5], [7, 5]);
    first.wait_for_autosave();
    let mut second = Player::new(BLOCK, Some(folder.path()));
    assert!(second.get::<Autosaves>().listed().is_empty() && !second.shows("unsaved drawing"));

    drop(first);
    let mut third = Player::new(BLOCK, Some(folder.path()));
    second.tell(AutosaveCommand::Refresh);
    third.click_on("Restore");
    third.wait_for_autosave();
    second.click_on("Discard");
    second.wait_for_autosave();
    assert_eq!((third.population(), populations(folder.path())), (7, vec![7]));
}

#[test]
fn a_failed_autosave_is_tried_again_and_holds_up_quitting() {
    let home = tempdir().unwrap();
    let folder = home.path().join("data");
    for is_mended in [false, true] {
        fs::write(&folder, "in the way").unwrap();
        let mut player = Player::new(BLOCK, Some(&folder));
        player.drag([5, 5], [7, 5]);
        player.until(|player| player.has_notice("cannot autosave"));
        player.act(&[Action::Quit]);
        assert!(player.exit.is_none() && player.shows("Quitting now would lose a drawing"));
        if is_mended {
            fs::remove_file(&folder).unwrap();
            player.until(|player| *player.get::<State<Lifecycle>>() == Lifecycle::Open);
            assert_eq!((populations(&folder), &player.exit), (vec![7], &None));
        } else {
            player.click_on("Quit anyway");
            assert!(player.exit.is_some());
        }
    }
}

#[test]
fn playing_backwards_at_once_keeps_the_drawing() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.act(&[Action::Step]);
    player.drag([5, 5], [7, 5]);
    player.click_cell(9, 9);
    player.click_cell(12, 9);
    player.post(Asked(Action::PlayBackwards));
    player.until(|player| player.status().generation == 0);
    player.wait_for_autosave();
    assert_eq!((player.population(), populations(folder.path())), (4, vec![9]));
}

#[test]
fn a_huge_soup_is_kept_as_its_seed_and_every_kind_of_edit() {
    let folder = tempdir().unwrap();
    let mut player = Player::new("--soup 11500x11500 --seed 3 --density 0.3 --paused", Some(folder.path()));
    let select = |from, to| {
        [
            EditorCommand::Cancel,
            EditorCommand::SetTool(Tool::Select),
            EditorCommand::Press(from),
            EditorCommand::Hover(Some(to)),
            EditorCommand::Release,
        ]
    };
    player.drag([0, 0], [9, 2]);
    player.act(&[Action::Step, Action::Erase]);
    player.drag([0, 5], [9, 5]);
    select(Point::new(-20, -20), Point::new(-9, -3)).into_iter().for_each(|command| player.post(command));
    player.act(&[Action::RandomFill, Action::RotateClockwise, Action::Copy, Action::Step]);
    [EditorCommand::SetPasteMode(PasteMode::Xor), EditorCommand::Paste(None)]
        .into_iter()
        .for_each(|command| player.post(command));
    player.click_cell(40, 40);
    select(Point::new(-5700, -5700), Point::new(5700, 5700)).into_iter().for_each(|command| player.post(command));
    player.act(&[Action::ClearOutside]);
    player.tell(WorldCommand::RuleAndBoard("B36/S23".parse().unwrap(), Board::torus(11_500, 11_500)));
    player.wait_for_autosave();
    let state = |player: &Player| {
        let middle = player.get::<LifeBoard>().read(|universe| universe.live_cells(Rect::centred(200, 200)));
        let status = player.status();
        (
            middle,
            status.population,
            status.generation,
            status.rule,
            status.board,
            status.soup,
            status.timeline.edits.clone(),
        )
    };

    let left = after_a_kill(folder.path());
    assert!(matches!(&files(left.path())[..], [only] if only.metadata().unwrap().len() < 1000));
    let mut next = Player::new(BLOCK, Some(left.path()));
    next.click_on("Show…");
    assert!(next.shows("11500x11500 soup, seed 3") && next.shows("generation 2, B36/S23"));
    next.click_on("Restore");
    next.until(|next| next.status().generation == 2 && next.get::<LifeBoard>().running_tasks().is_empty());
    next.settle();
    assert!(state(&next) == state(&player));
}

/// The way out that macOS takes on Cmd+Q.
#[test]
fn ending_without_a_quit_keeps_the_last_stroke() {
    let folder = tempdir().unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.drag([5, 5], [7, 5]);
    assert_eq!(populations(folder.path()), [0; 0]);
    player.app().world_mut().clear_all();
    assert_eq!(populations(folder.path()), [7]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn stored_autosaves_are_restored_and_unreadable_ones_are_kept() {
    let restore = |name: &str, bytes: &[u8]| {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        let mut player = Player::new(BLOCK, Some(folder.path()));
        player.click_on("Restore");
        (player, folder)
    };
    let (player, _folder) =
        restore("autosave-1-1.mc.gz", include_bytes!("../../../tests/released/80e9599/autosave-1798208831130-1.mc.gz"));
    assert_eq!(
        (player.population(), player.status().board, player.status().rule.to_string()),
        (608, Board::torus(40, 30), "B36/S23".into())
    );

    let recipe = r##"{"version":1,"start":{"soup":{"soup":{"size":[2,2],"seed":1,"fill":{"density":"1"},"symmetry":"none"},
        "rule":"B3/S23","board":"infinite"}},"changes":[[3,{"draw":"#CXRLE Pos=5,5\nx = 3, y = 1\n3o!"}]]}"##;
    let (player, _folder) = restore("autosave-1-1.json.gz", &gzip(recipe));
    assert_eq!((player.population(), player.status().generation), (7, 3));

    // The edits after it were made on the cells that this change of rule revived.
    let recipe = r#"{"version":1,"start":{"text":"x = 3, y = 1, rule = 345/2/4\nABC!"},
        "changes":[[0,{"world":{"rule":"B3/S23","board":"infinite"}}]]}"#;
    let (player, _folder) = restore("autosave-1-1.json.gz", &gzip(recipe));
    assert_eq!((player.cells().len(), player.status().rule.states()), (3, 2));

    let after_a_step = |version: u32, rule: &str| {
        let (start, edit) = (format!(r"#P 0 0\nx = 1, y = 1, rule = {rule}\no!"), r"#P 4 4\no!");
        let recipe =
            format!(r#"{{"version":{version},"start":{{"text":"{start}"}},"changes":[[1,{{"draw":"{edit}"}}]]}}"#);
        restore("autosave-1-1.json.gz", &gzip(&recipe)).0
    };
    for (version, born) in [(1, Point::new(1, 1)), (2, Point::new(0, -1))] {
        assert_eq!(after_a_step(version, "MAPAAAAAAAAAAD//////////w").cells(), [born, Point::new(4, 4)]);
        assert_eq!(after_a_step(version, "R2,C2,S0-6,B0-3,NN:T12,12").has_notice("B0 now runs"), version == 1);
    }

    let (player, folder) = restore("autosave-1-1.json.gz", &gzip(r#"{"version":3}"#));
    assert!(player.has_notice("newer Lifescope") && folder.path().join("autosave-1-1.json.gz").exists());
    for name in ["autosave-9-1.mc.gz", "autosave-9-1.json.gz"] {
        let (player, folder) = restore(name, b"\x1f\x8bbroken");
        assert!(player.has_notice(".gz.damaged") && folder.path().join(format!("{name}.damaged")).exists());
    }
}

#[test]
fn an_autosave_that_cannot_be_read_just_now_is_not_called_damaged() {
    // Reading a folder fails as reading with too many open files does.
    for name in ["autosave-9-1.mc.gz", "autosave-9-1.json.gz"] {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join(name)).unwrap();
        let mut player = Player::new(BLOCK, Some(folder.path()));
        player.click_on("Restore");
        assert!(player.has_notice("cannot read") && folder.path().join(name).exists(), "{name}");
    }
    for cells in ["9999999o!".to_owned(), "o".repeat(5_000_000)] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("autosave-9-1.json.gz");
        fs::write(&path, gzip(&format!(r#"{{"version":1,"start":{{"text":"x = 1, y = 1\n{cells}"}},"changes":[]}}"#)))
            .unwrap();
        let mut player = Player::new(&format!("{BLOCK} --max-memory 1M"), Some(folder.path()));
        player.click_on("Restore");
        assert!(player.has_notice("memory budget") && path.exists());
    }
}

#[derive(Clone, Debug)]
enum Move {
    Draw,
    Load,
    Save,
    GoTo(u128),
    Undo,
    Redo,
    /// Long enough for an autosave.
    Pause,
    /// And restores one of the leftovers, if there are any.
    Kill(usize),
}

/// The board after a change. All its cells are blocks in a row, which stay as they are.
#[derive(Clone, Debug, PartialEq)]
struct Line {
    board: usize,
    /// Each block's place, and the generation at which it was drawn.
    blocks: Vec<(i64, u128)>,
    is_drawn: bool,
    is_start: bool,
}

type Places = BTreeSet<i64>;

impl Line {
    fn places(&self, generation: u128) -> Places {
        self.blocks.iter().filter(|(_, drawn_at)| *drawn_at <= generation).map(|(place, _)| *place).collect()
    }
}

fn places_of(cells: impl IntoIterator<Item = Point>) -> Places {
    cells.into_iter().map(|cell| cell.x.div_euclid(5)).collect()
}

fn on_disk(folder: &Path) -> Vec<Places> {
    let mut drawings: Vec<_> = files(folder).iter().map(|path| places_of(cells_of(&open(path)).points())).collect();
    drawings.sort();
    drawings
}

/// What the player may expect, worked out without the history's help.
#[derive(Default)]
struct Model {
    done: Vec<Line>,
    undone: Vec<Line>,
    saved: BTreeMap<usize, Line>,
    /// By board: all that its autosave should have held since the last pause, with None for no file.
    autosaves: BTreeMap<usize, Vec<Option<Places>>>,
}

impl Model {
    fn new_board(&mut self, autosave: Option<Places>) -> usize {
        self.autosaves.insert(self.autosaves.len(), vec![autosave]);
        self.autosaves.len() - 1
    }

    fn start(&mut self, places: Places, board: usize, is_drawn: bool) {
        self.change(Line {
            board,
            blocks: places.into_iter().map(|place| (place, 0)).collect(),
            is_drawn,
            is_start: true,
        });
    }

    fn change(&mut self, line: Line) {
        self.undone.clear();
        self.done.push(line);
    }

    fn line(&self) -> Line {
        self.done.last().unwrap().clone()
    }

    fn expect(&mut self, board: usize, autosave: Option<Places>) {
        self.autosaves.get_mut(&board).unwrap().push(autosave);
    }
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        6 => Just(Move::Draw),
        2 => Just(Move::Load),
        2 => Just(Move::Save),
        4 => (0u128..6).prop_map(Move::GoTo),
        3 => Just(Move::Undo),
        2 => Just(Move::Redo),
        2 => Just(Move::Pause),
        2 => any::<usize>().prop_map(Move::Kill),
    ];
    prop::collection::vec(one, 15..40)
}

proptest! {
    #![proptest_config(seeded(40, RngSeed::Fixed(8)))]

    #[test]
    fn no_drawing_is_lost_in_edits_loads_saves_travel_and_kills(moves in moves()) {
        let (mut folder, elsewhere, mut model) = (tempdir().unwrap(), tempdir().unwrap(), Model::default());
        let mut player = Player::new(BLOCK, Some(folder.path()));
        let first = model.new_board(None);
        model.start([0].into(), first, false);
        for (place, step) in (1..).zip(moves.into_iter().chain([Move::Pause])) {
            let (line, now) = (model.line(), player.status().generation);
            match step {
                Move::Draw => {
                    let block = Rect::at(Point::new(place * 5, 0), 2, 2).points();
                    player.app().world_mut().resource_mut::<LifeBoard>().set_all(block, true);
                    let (mut blocks, future): (Vec<_>, Vec<_>) = line.blocks.into_iter().partition(|(_, drawn_at)| *drawn_at <= now);
                    blocks.push((place, now));
                    let board = if future.is_empty() { line.board } else { model.new_board(None) };
                    model.change(Line { board, blocks, is_drawn: true, is_start: false });
                }
                Move::Load => {
                    player.post(OpenBoard::new(pattern(&format!("#P {} 0\n2o$2o!", place * 5)), false).in_tab(WhichTab::Front));
                    let board = model.new_board(None);
                    model.start([place].into(), board, false);
                }
                Move::Save => {
                    player.post(FileCommand::Save(Purpose::Save, elsewhere.path().join(format!("{place}.rle"))));
                    if line.blocks.iter().map(|(_, drawn_at)| *drawn_at).max() == Some(now) {
                        model.saved.insert(line.board, line);
                    }
                }
                Move::GoTo(generation) => player.post(ClockCommand::GoTo(generation)),
                Move::Undo if model.done.len() > 1 => {
                    player.post(ClockCommand::Undo);
                    model.undone.extend(model.done.pop());
                    if !line.is_start && model.line().board != line.board {
                        model.expect(line.board, None);
                    }
                }
                Move::Undo => {}
                Move::Redo => {
                    player.post(ClockCommand::Redo);
                    model.done.extend(model.undone.pop());
                }
                Move::Pause => {
                    player.wait_for_autosave();
                    model.autosaves.values_mut().for_each(|states| *states = states.split_off(states.len() - 1));
                    let mut expected: Vec<_> = model.autosaves.values().flat_map(|states| states[0].clone()).collect();
                    expected.sort();
                    prop_assert_eq!(on_disk(folder.path()), expected);
                }
                Move::Kill(choice) => {
                    let left = after_a_kill(folder.path());
                    let found = on_disk(left.path());
                    for states in model.autosaves.values() {
                        prop_assert!(states.iter().any(|state| state.as_ref().is_none_or(|state| found.contains(state))), "{states:?}");
                    }
                    (player, folder, model) = (Player::new(BLOCK, Some(left.path())), left, Model::default());
                    let first = model.new_board(None);
                    model.start([0].into(), first, false);
                    let listed = player.get::<Autosaves>().listed().to_vec();
                    prop_assert_eq!(listed.len(), found.len());
                    for (index, autosave) in listed.iter().enumerate() {
                        let places = places_of(cells_of(&open(&autosave.path)).points());
                        let board = model.new_board(Some(places.clone()));
                        if index == choice % listed.len() {
                            player.post(AutosaveCommand::Restore(autosave.path.clone()));
                            model.start(places, board, true);
                        }
                    }
                }
            }
            player.settle();
            let line = model.line();
            prop_assert_eq!(places_of(player.cells()), line.places(player.status().generation));
            let is_unsaved = line.is_drawn && model.saved.get(&line.board) != Some(&line);
            model.expect(line.board, is_unsaved.then(|| line.places(u128::MAX)));
        }
    }
}

#[test]
fn a_drawing_that_is_kept_as_its_edits_is_listed_with_the_cells_that_it_has_now() {
    let recipe = r#"{"version":1,"start":{"text":"2o$2o!"},"changes":[[0,{"draw":"9b5o!"}],[0,{"erase":"9b2o!"}]]}"#;
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("autosave-1-1.json.gz"), gzip(recipe)).unwrap();
    let mut player = Player::new(BLOCK, Some(folder.path()));
    player.click_on("Show…");
    assert!(player.shows("7 cells, generation 0"));
}
