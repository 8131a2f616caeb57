//! From the options to a running window, or to one line that says why there is none.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;

use super::screen;
use crate::app::assembly::{Surroundings, assemble};
use crate::app::options::{FirstBoard, Options};
use crate::app::shell::window;
use crate::engine::clock::SystemClock;
use crate::stderr;

const HEADLESS_ADVICE: &str = "`lifescope run` works without one";

pub(crate) fn run(options: Options, first: FirstBoard) -> Result<()> {
    let has_variable = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(has_variable) {
        bail!("there is no display to open a window on; {HEADLESS_ADVICE}");
    }
    explain_failures_to_open();

    let mut app = App::new();
    let filter = "wgpu_hal=off,bevy_egui=off,rfd=off,sctk_adwaita=off".into();
    app.add_plugins(LogPlugin { level: Level::ERROR, filter, ..default() });
    let wake = window::open(&mut app, screen::unopened());
    let folders = directories::ProjectDirs::from("", "", "lifescope");
    let surroundings = Surroundings {
        settings_folder: folders.as_ref().map(|folders| folders.config_dir().into()),
        autosave_folder: folders.as_ref().map(|folders| folders.data_local_dir().into()),
        clock: Arc::new(SystemClock),
        wake,
        wire: None,
    };
    assemble(&mut app, options, first, surroundings);
    app.add_plugins((window::plugin, screen::plugin)).add_systems(Last, || IS_OPEN.store(true, Relaxed));
    if app.run().is_error() {
        bail!("the window closed because of an error");
    }
    Ok(())
}

static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Bevy and its libraries panic when there is no display, adapter or system library.
fn explain_failures_to_open() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Relaxed) {
            return usual(panic);
        }
        let message = panic.payload_as_str().and_then(|message| message.lines().next()).unwrap_or_default();
        stderr::say_at_exit(format!("cannot open a window ({message}); {HEADLESS_ADVICE}"));
        std::process::exit(1);
    }));
}
