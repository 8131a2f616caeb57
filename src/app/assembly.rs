//! Puts the game together: all of it that needs no window and no GPU.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::documents::current_file::CurrentFile;
use super::documents::files::FileCommand;
use super::documents::open_board::{OpenBoard, Origin};
use super::documents::settings::Settings;
use super::edit::clipboard::{CopyText, PastedLink};
use super::input::actions::{Action, Asked};
use super::jobs::Waker;
use super::options::{FirstBoard, Options};
use super::shell::notices;
use super::{documents, edit, explore, frame, input, learn, library, play, screen, shell};
use crate::engine::clock::Clock;
use crate::history::Recipe;
use crate::plugins::{BoardPlugin, BoardView, ClockCommand, DrawOverlayPlugin, LifePlugins, Speed};
use crate::session::{SessionOptions, Wake, Wire};

const TICKS_PER_SECOND: f64 = 60.0;

/// What the game needs of the world around it.
pub(super) struct Surroundings {
    pub settings_folder: Option<PathBuf>,
    pub autosave_folder: Option<PathBuf>,
    pub clock: Arc<dyn Clock>,
    /// Asks for a frame, from any thread.
    pub wake: Wake,
    /// To the worker that is to have the session, where there are no threads.
    pub wire: Option<Arc<dyn Wire>>,
}

pub(super) fn assemble(app: &mut App, options: Options, first: FirstBoard, surroundings: Surroundings) {
    let Surroundings { settings_folder, autosave_folder, clock, wake, wire } = surroundings;
    let session = SessionOptions {
        config: options.config.clone(),
        reading: options.reading.clone(),
        history_bytes: None,
        sends_drafts: true,
    };
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .insert_resource(Waker(wake.clone()))
        .insert_resource(options.clone())
        .add_message::<CopyText>()
        .add_message::<PastedLink>()
        .add_plugins(
            LifePlugins
                .set(BoardPlugin { options: session, clock, wake: Some(wake), wire })
                .disable::<DrawOverlayPlugin>(),
        )
        .add_plugins((frame::plugin, notices::plugin))
        // Within a phase they run in this order. The tabs take up the boards that `play` has asked for in `Commands`.
        .add_plugins((input::plugin, edit::plugin, play::plugin, documents::tabs::plugin))
        .add_plugins((
            documents::plugin(settings_folder, autosave_folder.clone()),
            library::plugin(autosave_folder),
            explore::plugin,
            learn::plugin,
            shell::plugin,
            screen::plugin,
        ));
    app.world_mut().spawn(BoardView::new(Vec2::new(1280.0, 720.0)));
    begin(app.world_mut(), &options, first);
}

fn begin(world: &mut World, options: &Options, first: FirstBoard) {
    if options.is_bare && !world.resource::<Settings>().has_seen_opening {
        world.write_message(Asked(Action::Opening));
        return;
    }
    let is_small = |recipe: &Recipe| {
        recipe.changes.is_empty() && recipe.start.bounds().is_some_and(|bounds| bounds.area() < 10_000)
    };
    let (plays, mut speed) = (!options.is_paused, Speed::default());
    match first {
        FirstBoard::Ready(place, file) => {
            if is_small(&place.recipe) {
                speed = Speed::WATCHING;
            }
            world.write_message(match file {
                Some(path) => OpenBoard::of_file(place, CurrentFile::at(&path), plays),
                None => OpenBoard::at(place, Origin::KeptElsewhere, plays),
            });
        }
        FirstBoard::Unread(path, overrides, moment) => {
            world.write_message(FileCommand::Open { path, overrides, moment, plays });
        }
    }
    world.write_message(ClockCommand::SetSpeed(options.speed.unwrap_or(speed)));
}
