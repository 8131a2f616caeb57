//! From the page's address to a running game.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::WindowResolution;
use wasm_bindgen::prelude::Closure;

use super::bridge::{self, Worker};
use super::page;
use crate::app::assembly::{Surroundings, assemble};
use crate::app::options::{FirstBoard, Options};
use crate::app::shell::notices::Notice;
use crate::app::shell::window;
use crate::engine::Config;
use crate::engine::clock::SystemClock;
use crate::history::Place;
use crate::places::link::Link;

/// Starts the game, which goes on after this returns.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| bridge::fail(panic.payload_as_str().unwrap_or("unknown cause"))));
    let config = Config::default().with_max_memory(bridge::memory_budget() as u64);
    let options = Options {
        is_bare: bridge::fragment().is_empty(),
        reload_note: bridge::reload_note(),
        ..Options::new(config, Default::default())
    };
    let (options, place, problem) =
        match Link::parse(&bridge::fragment()).and_then(|link| options.clone().with_link(&link)) {
            Ok((options, place)) => (options, place, None),
            // An empty board cannot be taken for the link's.
            Err(error) => (Options { is_paused: true, ..options }, Place::default(), Some(error)),
        };
    bridge::take_input(options.is_ambient);
    let canvas = Window {
        canvas: Some("#game".into()),
        resolution: WindowResolution::new(bridge::canvas_width(), bridge::canvas_height()),
        focused: !options.is_ambient,
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    let wake = window::open(&mut app, canvas);
    let theirs = wake.clone();
    bridge::on_news(Closure::<dyn Fn()>::new(move || theirs()).into_js_value());
    // Someone's background keeps nothing, and looks the same to all.
    let folder = (!options.is_ambient).then(|| PathBuf::from("lifescope"));
    let surroundings = Surroundings {
        settings_folder: folder.clone(),
        autosave_folder: folder,
        clock: Arc::new(SystemClock),
        wake,
        wire: Some(Arc::new(Worker::for_session())),
    };
    assemble(&mut app, options, FirstBoard::Ready(place, None), surroundings);
    let notice = problem.map(|error| Notice::warn(format!("this link cannot be opened: {error:#}")));
    app.world_mut().write_message_batch(notice);
    app.add_plugins((window::plugin, page::plugin)).run();
    ExitCode::SUCCESS
}
