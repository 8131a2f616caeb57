//! From the command line to a running window, or to one line that says why there is none.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowResizeConstraints, WindowResolution};
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::EguiPlugin;

use super::autosave::Autosave;
use super::game::{Game, Wake};
use super::settings::Settings;
use super::simulation::{Simulation, Speed};
use super::stats::Stats;
use super::{board_view, game_plugin, ui, window};
use crate::cli::source::Source;
use crate::engine::error::afford;
use crate::engine::pattern::Content;
use crate::engine::{Config, Control, Pattern, soup_bytes};
use crate::session::Job;

const DEFAULT_SOUP_SIDE: u32 = 2048;
/// A larger file is read once the window is there to show the progress.
const QUICK_FILE_BYTES: u64 = 4 << 20;
const HEADLESS_ADVICE: &str = "`lifescope run` works without one";

#[derive(clap::Args, Clone, Default)]
pub(crate) struct Play {
    /// Start paused
    #[arg(long)]
    pub(super) paused: bool,
    /// Generations a second, max, or 2^K for leaps of that many
    #[arg(long, value_name = "GENS_PER_S|max")]
    pub(super) speed: Option<Speed>,
    /// No panels; a new soup when the board has settled or is clicked
    #[arg(long)]
    pub(super) ambient: bool,
    /// On exit, write frame and speed statistics as JSON
    #[arg(long, value_name = "FILE")]
    pub(super) stats: Option<PathBuf>,
    #[command(flatten)]
    pub(super) source: Source,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let config = self.source.config()?;
        self.stats.as_deref().map_or(Ok(()), crate::cli::output::check_folder_exists)?;
        let first = self.first_pattern(&config)?;
        let has_variable = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(has_variable)
        {
            bail!("there is no display to open a window on; {HEADLESS_ADVICE}");
        }
        explain_failures_to_open();

        let window = Window {
            title: "Lifescope".into(),
            name: Some("lifescope".into()),
            resolution: WindowResolution::new(1280, 720),
            resize_constraints: WindowResizeConstraints { min_width: 480.0, min_height: 360.0, ..default() },
            ..default()
        };
        let plugins = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            // Frames are drawn on demand, so none may be skipped while a shader compiles.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin {
                level: Level::ERROR,
                filter: "wgpu_hal=off,bevy_egui=off,rfd=off,sctk_adwaita=off".into(),
                ..default()
            });
        let mut app = App::new();
        app.add_plugins((plugins, EguiPlugin::default()));
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        let folders = directories::ProjectDirs::from("", "", "lifescope")
            .map(|folders| [folders.config_dir().into(), folders.data_local_dir().into()]);
        // A closed event loop needs no waking.
        self.install(
            &mut app,
            first,
            &config,
            folders,
            Wake::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp)),
        )?;
        app.add_plugins((board_view::plugin, ui::plugin, window::plugin))
            .add_systems(Last, || IS_OPEN.store(true, Relaxed));
        if app.run().is_error() {
            bail!("the window closed because of an error");
        }
        Ok(())
    }

    /// What the window starts with, unless that is a large file. Mistakes are reported up front.
    pub(super) fn first_pattern(&self, config: &Config) -> Result<Option<Pattern>> {
        let source = &self.source;
        if source.file.as_ref().and_then(|path| path.metadata().ok()).is_some_and(|file| file.len() > QUICK_FILE_BYTES)
        {
            return Ok(None);
        }
        let pattern = if source.is_given() {
            source.pattern(config, &Control::new())?
        } else {
            let board = source.board().unwrap_or_default();
            let side = |side: u32| if side == 0 { DEFAULT_SOUP_SIDE } else { side };
            source.in_world(source.soup_of_size((side(board.width), side(board.height)))?.into())?
        };
        if let Content::Soup(soup) = &pattern.content {
            afford(soup_bytes(soup.width, soup.height), config.max_memory)?;
        }
        Ok(Some(pattern))
    }

    /// Adds the game to an app. `folders` are for the settings and for autosaves.
    pub(super) fn install(
        self,
        app: &mut App,
        mut first: Option<Pattern>,
        config: &Config,
        folders: Option<[PathBuf; 2]>,
        wake: Wake,
    ) -> Result<()> {
        let [settings_folder, autosave_folder] = folders.map_or([None, None], |folders| folders.map(Some));
        app.insert_resource(Simulation::new(config, &wake, self.ambient)?)
            .insert_resource(Settings::load(settings_folder))
            .insert_resource(Autosave::new(autosave_folder))
            .insert_resource(Stats::new(self.stats.clone()))
            .insert_resource(wake)
            .add_plugins(game_plugin)
            .add_systems(Startup, move |mut game: Game| self.begin(&mut game, first.take()));
        Ok(())
    }

    fn begin(&self, game: &mut Game, first: Option<Pattern>) {
        let file = self.source.file.clone().filter(|path| path.is_file());
        game.panels.are_hidden = self.ambient;
        if let Some(problem) = game.settings.problem.take() {
            game.warn(problem);
        }
        let is_small = first.as_ref().and_then(Pattern::bounds).is_some_and(|bounds| bounds.area() < 10_000);
        game.simulation.set_speed(self.speed.or(is_small.then_some(Speed::WATCHING)).unwrap_or_default());
        let (source, config, plays) = (self.source.clone(), game.simulation.config.clone(), !self.paused);
        let start = move |game: &mut Game<'_>, pattern: Pattern| match file {
            Some(path) => game.start_from_file(pattern, &path, plays),
            None => game.start(pattern, plays),
        };
        match first {
            Some(pattern) => start(game, pattern),
            None => game.spawn(Job::Opening, move |control| source.pattern(&config, control), start),
        }
    }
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
        let cause = match message {
            _ if message.contains("GPU") => "there is no usable graphics adapter".to_owned(),
            _ if message.contains("event loop") => "the display cannot be opened".to_owned(),
            _ => format!("cannot open a window ({message})"),
        };
        eprintln!("lifescope: {cause}; {HEADLESS_ADVICE}");
        std::process::exit(1);
    }));
}
