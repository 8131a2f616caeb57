//! The systems and panels in a headless Bevy app, driven by window events.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::ecs::system::SystemState;
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui;
use clap::Parser;

use super::actions::Action;
use super::files::Purpose;
use super::game::{Game, Wake};
use super::settings::{Restart, Settings};
use super::{Play, ui};
use crate::engine::{Config, Point, Rect};
use crate::session::{Job, Pace, Turn};

const WINDOW: Entity = Entity::PLACEHOLDER;

struct Player {
    app: App,
    context: egui::Context,
    events: Vec<egui::Event>,
    widgets: Vec<(String, egui::Pos2)>,
    /// The sizes of the pictures in the last frame.
    pictures: Vec<egui::Vec2>,
    pointer: egui::Pos2,
}

impl Player {
    fn new(arguments: &str, folder: Option<&Path>) -> Self {
        #[derive(Parser)]
        struct Arguments {
            #[command(flatten)]
            play: Play,
        }
        let (play, config, mut app) =
            (Arguments::parse_from(format!("lifescope {arguments}").split(' ')).play, Config::default(), App::new());
        app.add_plugins(bevy::time::TimePlugin).add_message::<WindowEvent>().add_message::<FileDragAndDrop>();
        let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
        app.edit_schedule(Update, |schedule| _ = schedule.set_build_settings(strict.clone()));
        let first = play.first_pattern(&config).unwrap();
        play.install(&mut app, first, &config, folder.map(|folder| [folder.into(), folder.into()]), Wake::new(|| {}))
            .unwrap();
        let mut player = Self {
            app,
            context: default(),
            events: Vec::new(),
            widgets: Vec::new(),
            pictures: Vec::new(),
            pointer: default(),
        };
        player.context.enable_accesskit();
        player.frame();
        player.settle();
        player
    }

    fn with<T>(&mut self, look: impl FnOnce(&mut Game) -> T) -> T {
        let world = self.app.world_mut();
        look(&mut SystemState::<Game>::new(world).get_mut(world).unwrap())
    }

    fn frame(&mut self) {
        self.app.update();
        let screen_rect = Some(egui::Rect::from_min_size(default(), egui::vec2(1280.0, 720.0)));
        let (input, context) = (
            egui::RawInput { screen_rect, events: std::mem::take(&mut self.events), ..default() },
            self.context.clone(),
        );
        let mut output = self.with(|game| context.run_ui(input, |ui| ui::draw(ui, game)));
        output.textures_delta.clear();
        let pictures = output.shapes.iter().filter(|clipped| clipped.shape.texture_id() != default());
        self.pictures = pictures.map(|clipped| clipped.shape.visual_bounding_rect().size()).collect();
        let nodes = output.platform_output.accesskit_update.take().into_iter().flat_map(|update| update.nodes);
        let centre = |rect: egui::accesskit::Rect| {
            egui::pos2((rect.x0 + rect.x1) as f32 / 2.0, (rect.y0 + rect.y1) as f32 / 2.0)
        };
        self.widgets = nodes
            .filter_map(|(_, node)| Some((node.label().or(node.value())?.to_owned(), centre(node.bounds()?))))
            .collect();
    }

    #[track_caller]
    fn until(&mut self, is_true: impl Fn(&mut Game) -> bool) {
        let started = Instant::now();
        while !self.with(&is_true) {
            assert!(started.elapsed() < Duration::from_secs(30), "timed out");
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.frame();
            self.until(|game| {
                game.simulation.is_current()
                    && game.agenda.actions.is_empty()
                    && game.jobs.running.is_empty()
                    && game.jobs.is_writer_idle()
            });
        }
    }

    fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    fn point_at(&mut self, position: impl Into<egui::Pos2>) {
        self.pointer = position.into();
        self.events.push(egui::Event::PointerMoved(self.pointer));
        self.send(CursorMoved { window: WINDOW, position: Vec2::new(self.pointer.x, self.pointer.y), delta: None });
    }

    fn point_at_cell(&mut self, x: i64, y: i64) {
        let corner = self.with(|game| game.camera.point_from_cell(Point::new(x, y)));
        self.point_at(corner.map(|points| points + 2.0));
    }

    fn button(&mut self, state: ButtonState) {
        self.events.push(egui::Event::PointerButton {
            pos: self.pointer,
            button: egui::PointerButton::Primary,
            pressed: state == Pressed,
            modifiers: default(),
        });
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: WINDOW });
    }

    fn click(&mut self) {
        self.button(Pressed);
        self.button(Released);
        self.settle();
    }

    fn drag(&mut self, from: [i64; 2], to: [i64; 2]) {
        self.point_at_cell(from[0], from[1]);
        self.button(Pressed);
        self.point_at_cell(to[0], to[1]);
        self.button(Released);
        self.settle();
    }

    #[track_caller]
    fn click_on(&mut self, label: &str) {
        let found = self
            .widgets
            .iter()
            .find(|(own, _)| own == label)
            .unwrap_or_else(|| panic!("no {label} in {:?}", self.widgets))
            .1;
        self.point_at(found);
        self.frame();
        self.click();
    }

    fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: WINDOW });
    }

    fn scroll(&mut self, unit: MouseScrollUnit, y: f32) {
        self.send(MouseWheel { unit, x: 0.0, y, window: WINDOW, phase: TouchPhase::Moved });
    }

    fn act(&mut self, actions: &[Action]) {
        self.with(|game| game.agenda.actions.extend(actions));
        self.settle();
    }

    /// Quits while the board is too busy to have been copied for the save.
    fn save_and_quit(&mut self, purpose: Purpose, path: &Path) {
        let (_release, held) = std::sync::mpsc::channel::<()>();
        self.with(|game| {
            game.simulation.session.submit(Job::Editing, Turn::OnArrival, move |_, _| _ = held.recv());
            game.use_file(purpose, path.into());
            game.agenda.actions.push(Action::Quit);
        });
        self.frame();
        assert!(self.with(|game| game.jobs.quits_when_saved));
    }

    fn population(&mut self) -> u128 {
        self.with(|game| game.simulation.status.population)
    }

    fn bounds(&mut self) -> Option<Rect> {
        self.act(&[Action::SelectAll]);
        self.with(|game| game.editor.selection)
    }

    fn has_notice(&mut self, text: &str) -> bool {
        self.with(|game| game.panels.notices.0.iter().any(|notice| notice.text.contains(text)))
    }
}

#[test]
fn no_two_actions_share_a_key_and_the_manual_lists_them_all() {
    let shortcuts: Vec<_> = Action::all().flat_map(Action::shortcuts).collect();
    for (index, shortcut) in shortcuts.iter().enumerate() {
        assert!(!shortcuts[..index].contains(shortcut), "{shortcut}");
        assert!(
            include_str!("../../docs/manual.md")
                .contains(&format!("`{}`", shortcut.to_string().replace("Cmd", "Ctrl"))),
            "{shortcut}"
        );
    }
}

#[test]
fn clicks_toggle_drags_leave_no_gaps_and_undo_takes_a_whole_stroke() {
    let mut player = Player::new("--preset block --paused", None);
    player.drag([0, 0], [0, 0]);
    assert_eq!(player.population(), 3);
    player.drag([-9, 7], [10, 3]);
    assert_eq!(player.population(), 23);
    player.click_on("Undo");
    assert_eq!(player.population(), 3);
    player.click_on("Clear the board");
    assert_eq!(player.population(), 0);
    player.act(&[Action::Undo, Action::Undo, Action::Undo]);
    assert_eq!(player.population(), 4);
}

#[test]
fn the_line_the_eraser_and_the_spray_wrap_on_a_torus() {
    let mut player = Player::new("--soup 10x10 --density 0 --board torus:10x10 --paused", None);
    player.act(&[Action::Line]);
    player.drag([3, 0], [8, 0]);
    assert_eq!((player.population(), player.bounds()), (6, Some(Rect::at(Point::new(-5, 0), 10, 1))));
    player.act(&[Action::Erase]);
    player.drag([-5, 0], [-2, 0]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(3, 0), 2, 1)));
    player.with(|game| game.settings.saved.brush = 20);
    player.act(&[Action::Spray]);
    player.drag([0, 0], [0, 0]);
    assert!(player.population() > 20);
}

#[test]
fn a_click_anywhere_starts_a_new_ambient_soup() {
    let mut player =
        Player::new("--ambient --soup 20x20 --board bounded:20x20 --cells 50 --seed 99999999999 --paused", None);
    player.point_at([20.0, 700.0]);
    player.click();
    assert_ne!(player.with(|game| game.simulation.status.soup.unwrap().seed), 99_999_999_999);
    assert_eq!(player.population(), 50);
}

#[test]
fn what_starts_on_a_panel_never_reaches_the_board() {
    let mut player = Player::new("--preset block --paused", None);
    let view = player.with(|game| game.camera.view);
    for blank in [[100.0, 570.0], [900.0, 10.0], [1270.0, 712.0]] {
        player.point_at(blank);
        player.scroll(MouseScrollUnit::Line, -3.0);
        player.button(Pressed);
        player.point_at_cell(5, 5);
        player.button(Released);
        player.settle();
    }
    assert_eq!((player.population(), player.with(|game| game.camera.view)), (4, view));
}

#[test]
fn wheel_touchpad_and_pinch_zoom_about_the_pointer() {
    let gestures: [fn(&mut Player); 3] = [
        |player| player.scroll(MouseScrollUnit::Line, -2.0),
        |player| player.scroll(MouseScrollUnit::Pixel, -80.0),
        |player| player.send(bevy::input::gestures::PinchGesture(-0.525)),
    ];
    for gesture in gestures {
        let mut player = Player::new("--preset block --paused", None);
        player.point_at_cell(9, -5);
        gesture(&mut player);
        player.until(|game| game.camera.view.pixels_per_cell == 19.0);
        player.frame();
        assert_eq!(player.with(|game| game.editor.pointer), Some(Point::new(9, -5)));
    }
}

#[test]
fn edits_at_unlimited_speed_are_never_lost_and_the_past_is_exact() {
    let mut player = Player::new("--preset glider --speed max --engine tiles", None);
    player.until(|game| game.simulation.status.generation > 1000);
    player.with(|game| game.settings.saved.brush = 2);
    [-12, -6, 6, 12].into_iter().for_each(|x| player.drag([x, 6], [x, 6]));
    player.click_on("Play or pause");
    assert_eq!((player.population(), player.with(|game| game.simulation.pace())), (5 + 4 * 4, Pace::Paused));
    player.act(&[Action::Reset]);
    player.until(|game| game.simulation.status.generation == 0);
    assert_eq!(player.population(), 5);
    player.click_on("Timeline");
    player.until(|game| game.simulation.status.generation > 400);
}

#[test]
fn the_clock_steps_and_plays_backwards_to_the_start() {
    let mut player = Player::new("--preset r-pentomino --speed 500", None);
    player.until(|game| game.simulation.status.generation > 50);
    assert_eq!(player.with(|game| game.simulation.status.generation % 2), 0);
    player.act(&[Action::PlayBackwards]);
    player.until(|game| game.simulation.pace() == Pace::Paused);
    assert_eq!((player.with(|game| game.simulation.status.generation), player.population()), (0, 5));
}

#[test]
fn selections_turn_move_fill_and_paste() {
    let mut player = Player::new("--preset blinker --paused", None);
    player.act(&[Action::SelectAll, Action::RotateClockwise, Action::Select]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(1, -1), 1, 3)));
    player.drag([1, 0], [4, 2]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(4, 1), 1, 3)));
    player.drag([-5, -5], [-2, -3]);
    player.with(|game| game.settings.saved.fill_percent = 100);
    player.act(&[Action::RandomFill, Action::ClearOutside, Action::Cut]);
    assert_eq!(
        (player.population(), player.with(|game| game.agenda.for_clipboard.take()).unwrap().as_str()),
        (0, "x = 4, y = 3, rule = B3/S23\n4o$4o$4o!\n")
    );

    player.with(|game| game.paste("[code]x = 3, y = 1, rule = B36/S23\n3o![/code]".into()));
    player.settle();
    player.act(&[Action::RotateClockwise]);
    player.click_on("Switch to it");
    player.drag([7, 3], [7, 3]);
    assert_eq!(player.bounds(), Some(Rect::at(Point::new(7, 2), 1, 3)));
    assert_eq!(player.with(|game| game.simulation.status.rule.to_string()), "B36/S23");
}

#[test]
fn shortcuts_work_in_any_layout_but_not_in_a_text_field() {
    let mut player = Player::new("--preset block --paused", None);
    player.key(KeyCode::ControlLeft, Key::Control, Pressed);
    player.key(KeyCode::KeyA, Key::Character("ф".into()), Pressed);
    player.key(KeyCode::ControlLeft, Key::Control, Released);
    player.act(&[Action::World]);
    assert!(player.with(|game| game.editor.selection.is_some() && game.panels.is_typing()));
    player.key(KeyCode::KeyR, Key::Character("r".into()), Pressed);
    player.events.push(egui::Event::Text("9".into()));
    player.settle();
    assert_eq!(player.population(), 4);
    assert!(player.widgets.iter().any(|(text, _)| text.contains("at most 8 neighbours")));
}

#[test]
fn the_library_the_census_and_the_new_board_form_work() {
    let mut player = Player::new("--preset block --paused", None);
    player.act(&[Action::Census]);
    assert!(player.widgets.iter().any(|(text, _)| text.starts_with("1 object on")));
    player.act(&[Action::Cancel, Action::Library]);
    player.events.push(egui::Event::Text("pulsar".into()));
    player.settle();
    player.click_on("Stamp");
    player.drag([12, 0], [12, 0]);
    player.act(&[Action::Census]);
    assert!(player.widgets.iter().any(|(text, _)| text.starts_with("2 objects on")));
    player.click_on("Pulsar");
    player.until(|game| game.camera.view.centre.cell == Point::new(12, 0));
    player.act(&[Action::Cancel, Action::NewBoard]);
    for label in ["Torus", "20²", "Exact number", "Create"] {
        player.click_on(label);
    }
    player.act(&[Action::Reset]);
    player.until(|game| game.simulation.status.generation == 0);
    assert_eq!(
        (player.population(), player.with(|game| game.simulation.status.board.to_string()).as_str()),
        (50, "torus:20x20")
    );
}

#[test]
fn the_camera_follows_a_ship_and_goes_to_coordinates_and_to_the_minimap() {
    let mut player = Player::new("--preset glider --paused", None);
    player.point_at_cell(1, 1);
    player.act(&[Action::Follow]);
    player.act(&[Action::FastForward]);
    player.until(|game| game.camera.view.centre.cell == Point::new(-249, -249));
    player.act(&[Action::GoTo]);
    player.events.push(egui::Event::Text("1e12 -5".into()));
    player.settle();
    player.click_on("Go");
    player.until(|game| game.camera.view.centre.cell == Point::new(1_000_000_000_000, -5));
    player.settle();
    player.click_on("Minimap");
    player.until(|game| game.camera.view.cells(0.0).contains(Point::new(-249, -249)));
}

#[test]
fn a_long_thin_pattern_shows_on_the_minimap_and_as_a_stamp() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line.rle");
    std::fs::write(&path, "100000o!").unwrap();
    let mut player = Player::new(&format!("{} --paused", path.display()), None);
    player.with(|game| game.paste("100000o!".into()));
    player.point_at([700.0, 300.0]);
    player.act(&[Action::ZoomIn, Action::ZoomIn]);
    player.until(|game| game.camera.view.cells(0.0).width() < 60_000);
    player.settle();
    let pictures = &player.pictures;
    assert!(pictures.len() == 2 && pictures.iter().all(|size| size.y > 1.5), "{pictures:?}");
}

#[test]
fn a_trillion_cells_are_drawn_edited_and_stepped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blocks.mc");
    let levels: String = (4..=22).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
    std::fs::write(&path, format!("[M2]\n**$**$\n{levels}")).unwrap();
    let mut player = Player::new(&format!("{} --paused", path.display()), None);
    assert_eq!(player.population(), 1 << 40);
    player.act(&[Action::GoTo]);
    player.events.push(egui::Event::Text("0 0".into()));
    player.settle();
    player.click_on("Go");
    player.until(|game| {
        game.camera.view.pixels_per_cell == 12.0 && game.simulation.shown(Point::new(0, 1)) == Some(true)
    });
    player.drag([4, 5], [4, 5]);
    assert_eq!(player.population(), (1 << 40) + 1);
    player.act(&[Action::FastForward]);
    player.until(|game| (game.simulation.status.generation, game.simulation.status.population) == (1000, 1 << 40));
}

#[test]
fn auto_restart_can_be_undone() {
    let mut player = Player::new("--preset block --paused", None);
    player.drag([5, 5], [7, 5]);
    player
        .with(|game| (game.settings.saved.restart, game.settings.saved.restart_seconds) = (Restart::WhenSettled, 0.0));
    player.act(&[Action::PlayPause]);
    player.until(|game| game.simulation.status.soup.is_some());
    player.act(&[Action::Undo]);
    player.until(|game| game.simulation.status.population == 7);
}

#[test]
fn files_are_saved_and_a_bad_one_leaves_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new("--preset pulsar --paused", Some(folder.path()));
    std::fs::write(folder.path().join("letter.rle"), "Dear reader").unwrap();
    for (purpose, name) in
        [(Purpose::Save, "a.mc"), (Purpose::Picture, "a.png"), (Purpose::Gif, "a.gif"), (Purpose::Open, "letter.rle")]
    {
        player.with(|game| game.use_file(purpose, folder.path().join(name)));
        player.settle();
        assert!(folder.path().join(name).exists() && player.has_notice(name), "{name}");
    }
    assert_eq!(player.population(), 48);
    player.act(&[Action::Clear]);
    player
        .app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window: WINDOW, path_buf: folder.path().join("a.mc") });
    player.until(|game| game.simulation.status.population == 48);
}

#[test]
fn quitting_waits_for_every_kind_of_save_and_is_called_off_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    for (purpose, name) in [(Purpose::Save, "a.rle"), (Purpose::Picture, "a.png"), (Purpose::Gif, "a.gif")] {
        let (mut player, path) = (Player::new("--preset blinker --paused", None), folder.path().join(name));
        player.save_and_quit(purpose, &folder.path().join("no such folder").join(name));
        player.settle();
        assert!(player.has_notice("Cannot save") && !player.with(|game| game.agenda.quits), "{name}");
        player.save_and_quit(purpose, &path);
        player.until(|game| game.agenda.quits);
        assert!(path.exists(), "{name}");
    }
}

#[test]
fn drawings_and_settings_outlive_a_quit_and_damage_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, start) = (folder.path(), || Player::new("--preset block --paused", Some(folder.path())));
    let mut player = start();
    player.drag([5, 5], [7, 5]);
    player.act(&[Action::Grid, Action::Quit]);
    let mut player = start();
    player.click_on("Restore");
    assert_eq!((player.population(), player.with(|game| game.settings.saved.shows_grid)), (7, false));

    std::fs::write(folder.join("settings.toml"), "theme = [").unwrap();
    std::fs::write(folder.join("autosave-9-1.mc.gz"), b"\x1f\x8bbroken").unwrap();
    let mut player = start();
    player.click_on("Restore");
    assert!(player.has_notice("settings.toml.damaged") && player.has_notice("autosave-9-1.mc.gz.damaged"));
    assert_eq!(std::fs::read_to_string(folder.join("settings.toml.damaged")).unwrap(), "theme = [");
}

#[test]
fn version_1_settings_load_and_newer_ones_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let load = |text: &str| {
        std::fs::write(folder.path().join("settings.toml"), text).unwrap();
        Settings::load(Some(folder.path().into()))
    };
    let saved = load("\u{feff}version = 1\r\ntheme = \"colour-blind\"\r\ncolours = \"age\"\r\nrestart = \"when-dead\"\r\nrestart_seconds = 2\r\nbrush = 999").saved;
    assert_eq!(
        (saved.theme.label(), saved.restart, saved.restart_seconds, saved.brush),
        ("Colour-blind safe", Restart::WhenDead, 2.0, 64)
    );
    let mut newer = load("version = 2");
    newer.saved.brush = 3;
    newer.save_if_changed().unwrap();
    assert!(
        newer.problem.is_some()
            && std::fs::read_to_string(folder.path().join("settings.toml")).unwrap() == "version = 2"
    );
}
