//! Plays the game without a window. Its frames take no time unless a test lets time pass.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;
use bevy_egui::egui;
use clap::Parser;
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};

use crate::app::assembly::{Surroundings, assemble};
use crate::app::documents::files::{FileCommand, Purpose};
use crate::app::documents::tabs::{ReloadNote, Tab, Tabs};
use crate::app::edit::clipboard::CopyText;
use crate::app::frame::DrawPanels;
use crate::app::input::actions::{Action, ActionQueue, Asked};
use crate::app::input::keys::Modifiers;
use crate::app::input::typing;
use crate::app::jobs::Progress;
use crate::app::options::Options;
use crate::app::shell::canvas;
use crate::app::shell::notices::Notices;
use crate::app::shell::panels::Layout;
use crate::cli::play::Play;
use crate::engine::clock::{Clock, SystemClock};
use crate::engine::{Point, Rect};
use crate::plugins::{BoardCamera, Editor, LifeBoard, LifeClock, Playback};
use crate::session::protocol::BoardStatus;

pub const WINDOW: Entity = Entity::PLACEHOLDER;
/// A board that never settles.
pub const RESTLESS: &str = "--soup 64x64 --seed 1 --rule B34/S34 --board torus:64x64 --paused";
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

/// The session's clock, which a test can put forward or break.
#[derive(Debug, Default)]
pub struct SessionClock {
    pub seconds_ahead: AtomicU32,
    pub panics: AtomicBool,
}

impl Clock for SessionClock {
    fn now(&self) -> Duration {
        assert!(!self.panics.load(Relaxed) || std::thread::current().name() != Some("session"), "the clock broke");
        SystemClock.now() + Duration::from_secs(self.seconds_ahead.load(Relaxed).into())
    }
}

#[derive(Resource, Default)]
pub struct Copied(pub String);

pub fn watch_clipboard(app: &mut App) {
    let keep = |mut texts: MessageReader<CopyText>, mut copied: ResMut<Copied>| {
        texts.read().for_each(|text| copied.0 = text.0.clone())
    };
    app.init_resource::<Copied>().add_systems(bevy::app::Last, keep);
}

pub struct Player {
    /// Draws the panels of the game that it holds.
    pub screen: Harness<'static, App>,
    pub clock: Arc<SessionClock>,
    modifiers: Modifiers,
    pointer: egui::Pos2,
    pub exit: Option<AppExit>,
}

impl Player {
    pub fn new(arguments: &str, folder: Option<&Path>) -> Self {
        Self::launch(arguments, folder, None)
    }

    /// As a page is, whose address says `link`.
    pub fn reloaded(self, link: &str, folder: &Path) -> Self {
        let mut player = self.at_first_frame_of_reload(link, folder);
        player.settle();
        player
    }

    pub fn at_first_frame_of_reload(self, link: &str, folder: &Path) -> Self {
        let note = self.reload_note();
        drop(self);
        Self::at_first_frame(link, Some(folder), Some(note))
    }

    pub fn reload_note(&self) -> String {
        ReloadNote::text_for(self.get::<Tabs>().front(), self.get())
    }

    pub fn launch(arguments: &str, folder: Option<&Path>, reload_note: Option<String>) -> Self {
        let mut player = Self::at_first_frame(arguments, folder, reload_note);
        player.settle();
        player
    }

    pub fn at_first_frame(arguments: &str, folder: Option<&Path>, reload_note: Option<String>) -> Self {
        #[derive(Parser)]
        struct Arguments {
            #[command(flatten)]
            play: Play,
        }
        let (options, first) =
            Arguments::parse_from(format!("lifescope {arguments}").split(' ')).play.options().unwrap();
        let (mut app, clock, test) = (App::new(), Arc::<SessionClock>::default(), std::thread::current());
        app.add_plugins(MinimalPlugins).add_message::<WindowEvent>().add_message::<FileDragAndDrop>();
        let strict = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
        for label in [Update.intern(), FixedUpdate.intern(), DrawPanels.intern()] {
            app.edit_schedule(label, |schedule| _ = schedule.set_build_settings(strict.clone()));
        }
        let surroundings = Surroundings {
            settings_folder: folder.map(Into::into),
            autosave_folder: folder.map(Into::into),
            clock: clock.clone(),
            wake: Arc::new(move || test.unpark()),
            wire: None,
        };
        assemble(&mut app, Options { reload_note, ..options }, first, surroundings);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();
        let draw = |ui: &mut egui::Ui, app: &mut App| canvas::draw(app.world_mut(), ui.ctx());
        let screen = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.02).build_ui_state(draw, app);
        Self { screen, clock, modifiers: default(), pointer: default(), exit: None }
    }

    pub fn resize(&mut self, size: [f32; 2]) {
        self.screen.set_size(size.into());
        self.settle();
    }

    pub fn app(&mut self) -> &mut App {
        self.screen.state_mut()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.screen.state().world().resource()
    }

    pub fn status(&self) -> &BoardStatus {
        self.get::<LifeBoard>().status()
    }

    pub fn camera(&self) -> &BoardCamera {
        self.get()
    }

    pub fn playback(&self) -> Playback {
        self.get::<LifeClock>().playback()
    }

    pub fn population(&self) -> u128 {
        self.status().population
    }

    /// From left to right, each with its mark.
    pub fn tab_titles(&self) -> Vec<String> {
        self.get::<Tabs>().all().iter().map(Tab::marked_title).collect()
    }

    pub fn open(&mut self, path: &Path) {
        self.tell(FileCommand::new(Purpose::Open, path.into()));
    }

    /// Into the dialog that stands in for the system's.
    pub fn answer_with(&mut self, text: &str) {
        self.type_text(text);
        self.chord(&[Key::Enter]);
    }

    pub fn has_notice(&self, text: &str) -> bool {
        self.get::<Notices>().shown().any(|notice| notice.text.contains(text))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen.query_all(By::new().label_contains(text)).next().is_some()
    }

    /// The sizes of the pictures in the last frame.
    pub fn pictures(&self) -> Vec<egui::Vec2> {
        let pictures = self.screen.output().shapes.iter().filter(|clipped| clipped.shape.texture_id() != default());
        pictures.map(|clipped| clipped.shape.visual_bounding_rect().size()).collect()
    }

    /// All that was written in the last frame, whether or not a screen reader is told of it.
    pub fn painted_texts(&self) -> Vec<String> {
        fn texts(shape: &egui::Shape) -> Vec<String> {
            match shape {
                egui::Shape::Text(text) => vec![text.galley.text().into()],
                egui::Shape::Vec(shapes) => shapes.iter().flat_map(texts).collect(),
                _ => Vec::new(),
            }
        }
        self.screen.output().shapes.iter().flat_map(|clipped| texts(&clipped.shape)).collect()
    }

    /// The name of the widget that has the keyboard.
    pub fn focus(&self) -> Option<String> {
        self.screen.query_all(By::new().predicate(|node| node.is_focused())).last()?.accesskit_node().label()
    }

    pub fn frame(&mut self) {
        self.frame_after(Duration::ZERO);
    }

    pub fn frame_after(&mut self, time: Duration) {
        self.app().insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
        self.exit = self.exit.take().or(self.app().should_exit());
        self.screen.step();
    }

    #[track_caller]
    fn run(&mut self, frame: Duration, is_true: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_true(self) {
            assert!(started.elapsed() < Duration::from_secs(60), "timed out");
            // Other threads wake this one when they have news.
            std::thread::park_timeout(Duration::from_millis(1));
            self.frame_after(frame);
        }
    }

    /// Lets time pass.
    #[track_caller]
    pub fn until(&mut self, is_true: impl Fn(&Self) -> bool) {
        self.run(FRAME, is_true);
    }

    /// Waits for all that has been set going, and for what that sets going.
    #[track_caller]
    pub fn settle(&mut self) {
        let is_idle = |player: &Self| {
            let world = player.screen.state().world();
            let has_jobs = world.try_query::<&Progress>().is_some_and(|mut jobs| jobs.iter(world).next().is_some());
            player.get::<LifeBoard>().is_current() && player.get::<ActionQueue>().is_empty() && !has_jobs
        };
        for _ in 0..6 {
            self.frame();
            self.run(Duration::ZERO, is_idle);
        }
    }

    pub fn post(&mut self, message: impl Message) {
        self.app().world_mut().write_message(message);
    }

    pub fn tell(&mut self, message: impl Message) {
        self.post(message);
        self.settle();
    }

    pub fn act(&mut self, actions: &[Action]) {
        actions.iter().for_each(|&action| self.post(Asked(action)));
        self.settle();
    }

    pub fn bounds(&mut self) -> Option<Rect> {
        self.act(&[Action::SelectAll]);
        self.get::<Editor>().selection()
    }

    /// Sets out for a generation that will never be reached, and lets the journey grow long.
    pub fn set_out(&mut self) {
        self.post(crate::plugins::ClockCommand::GoTo(1_000_000_000_000));
        self.until(|player| {
            player.clock.seconds_ahead.fetch_add(1, Relaxed);
            player.get::<LifeBoard>().is_on_long_journey() && player.status().generation > 0
        });
    }

    pub fn send(&mut self, event: impl Into<WindowEvent>) {
        self.post(event.into());
    }

    pub fn point_at(&mut self, position: impl Into<egui::Pos2>) {
        self.pointer = position.into();
        let moved = egui::Event::PointerMoved(self.pointer);
        self.screen.input_mut().events.push(moved);
        self.send(CursorMoved { window: WINDOW, position: Vec2::new(self.pointer.x, self.pointer.y), delta: None });
    }

    pub fn point_at_cell(&mut self, x: i64, y: i64) {
        let point = self.camera().point_from_cell(Point::new(x, y)) + 2.0;
        self.point_at(self.get::<Layout>().board.min + egui::vec2(point.x, point.y));
    }

    pub fn button(&mut self, state: ButtonState) {
        let pos = self.pointer;
        self.screen.input_mut().events.push(egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed: state == Pressed,
            modifiers: default(),
        });
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: WINDOW });
    }

    pub fn click(&mut self) {
        self.button(Pressed);
        self.button(Released);
        self.settle();
    }

    pub fn drag(&mut self, from: [i64; 2], to: [i64; 2]) {
        self.point_at_cell(from[0], from[1]);
        self.button(Pressed);
        self.point_at_cell(to[0], to[1]);
        self.button(Released);
        self.settle();
    }

    #[track_caller]
    pub fn click_on(&mut self, label: &str) {
        let found = self.screen.get_all_by_label(label).last().unwrap().rect().center();
        self.point_at(found);
        self.frame();
        self.click();
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: WINDOW };
        self.modifiers.follow(&input.clone().into());
        let events = typing::events_of(&input, self.modifiers, || None);
        self.screen.input_mut().events.extend(events);
        self.send(input);
    }

    /// Presses the keys in order and lets go of them, all within one frame.
    pub fn chord(&mut self, keys: &[Key]) {
        for state in [Pressed, Released] {
            keys.iter().for_each(|key| self.key(KeyCode::Lang1, key.clone(), state));
        }
        self.settle();
    }

    /// Within this frame.
    pub fn tap_character(&mut self, character: char) {
        self.tap_key(if character == ' ' { Key::Space } else { Key::Character(character.to_string().into()) });
    }

    /// Within this frame.
    pub fn tap_key(&mut self, key: Key) {
        [Pressed, Released].into_iter().for_each(|state| self.key(KeyCode::Lang1, key.clone(), state));
    }

    /// Key by key, a frame apart.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.tap_character(character);
            self.frame();
        }
        self.settle();
    }

    pub fn scroll(&mut self, unit: MouseScrollUnit, y: f32) {
        self.send(MouseWheel { unit, x: 0.0, y, window: WINDOW, phase: TouchPhase::Moved });
    }
}
