//! Puts the game together: all of it that needs no window and no GPU.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::documents::autosave::AutosaveCommand;
use super::documents::files::FileCommand;
use super::documents::{autosave, bookmarks, export, files, settings, share};
use super::edit::clipboard::CopyText;
use super::edit::ripples;
use super::explore::{census, fires, inspector, landmarks, tracing};
use super::input::{actions, availability, controls, cursor, keys, pointer};
use super::jobs::Waker;
use super::options::{FirstBoard, Options};
use super::play::boards::OpenBoard;
use super::play::{boards, first_view, restart};
use super::shell::{notices, panels, quit, stats};
use super::{frame, screen};
use crate::engine::clock::Clock;
use crate::plugins::{BoardPlugin, BoardView, ClockCommand, LifeBoard, LifePlugins, Playback, Speed};
use crate::session::protocol::Command;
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
    let session = SessionOptions { config: options.config.clone(), history_bytes: None, sends_drafts: true };
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .insert_resource(Waker(wake.clone()))
        .insert_resource(options.clone())
        .add_message::<CopyText>()
        .add_plugins(LifePlugins.set(BoardPlugin { options: session, clock, wake: Some(wake), wire }))
        .add_plugins((frame::plugin, notices::plugin, actions::plugin, panels::plugin, keys::plugin, pointer::plugin))
        .add_plugins((controls::plugin, boards::plugin, restart::plugin, files::plugin, census::plugin))
        .add_plugins((settings::plugin(settings_folder), autosave::plugin(autosave_folder), inspector::plugin))
        .add_plugins((landmarks::plugin, tracing::plugin, fires::plugin, bookmarks::plugin))
        .add_plugins((cursor::plugin, ripples::plugin, export::plugin, share::plugin))
        .add_plugins((first_view::plugin, quit::plugin, availability::plugin, stats::plugin, screen::plugin));
    app.world_mut().spawn(BoardView::new(Vec2::new(1280.0, 720.0)));
    begin(app.world_mut(), &options, first);
}

fn begin(world: &mut World, options: &Options, first: FirstBoard) {
    let plays = !options.is_paused && options.generations == 0;
    let is_small = matches!(&first, FirstBoard::Ready(pattern, _) if pattern.bounds().is_some_and(|bounds| bounds.area() < 10_000));
    world.write_message(ClockCommand::SetSpeed(
        options.speed.or(is_small.then_some(Speed::WATCHING)).unwrap_or_default(),
    ));
    match first {
        FirstBoard::Ready(pattern, None) => _ = world.write_message(OpenBoard::new(pattern, plays)),
        FirstBoard::Ready(pattern, Some(path)) => {
            _ = world.write_message(OpenBoard::from_file(pattern.named_after(&path).into(), path, plays))
        }
        FirstBoard::File(path, overrides) => _ = world.write_message(FileCommand::Open { path, overrides, plays }),
        FirstBoard::Drawing(recipe) => {
            let ticket = world.resource_mut::<LifeBoard>().replace(Command::Restore(recipe), true);
            world.write_message(AutosaveCommand::Borrowed(ticket));
            world.write_message_batch(plays.then_some(ClockCommand::Set(Playback::Forwards)));
        }
    }
}
