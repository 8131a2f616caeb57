//! The cells, as a resource.

mod news;
mod pending;
mod resource;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::news::{BoardError, BoardNotice, BoardSettled, BoardStarted, BoardStepped};
pub(crate) use self::news::{EditFollowed, Opening, Revised, RunEnded, SoupSurveyed, UndoOrRedo};
pub use self::pending::Pending;
pub use self::resource::{Framing, LifeBoard};
use super::schedule::{self, FrameWanted, LifeSystems, Slot};
use crate::engine::Config;
use crate::engine::clock::{Clock, SystemClock};
use crate::engine::config::IS_WEB_PAGE;
use crate::format::ReadOptions;
use crate::session::{Host, Session, SessionOptions, Wake, Wire};

/// A game that sets cells in every tick should not pile up a gigabyte of undo.
const HISTORY_BYTES: u64 = 4 << 20;

/// Adds [`LifeBoard`], on an empty plane in Conway's Life.
///
/// By default the board steps within [`LifeSystems::Step`], so a system after that set sees the new
/// generation. It starts no further generation after 8 ms, and catches up in the same way within
/// [`LifeSystems::Receive`]. A generation, a command or a picture is never cut short, so a large
/// board is better off [on a thread](Self::on_thread).
#[derive(Clone)]
pub struct BoardPlugin {
    pub(crate) options: SessionOptions,
    pub(crate) clock: Arc<dyn Clock>,
    pub(crate) wake: Option<Wake>,
    /// To a worker, which then has the session.
    pub(crate) wire: Option<Arc<dyn Wire>>,
}

impl Default for BoardPlugin {
    fn default() -> Self {
        let options = SessionOptions { history_bytes: Some(HISTORY_BYTES), ..default() };
        Self { options, clock: Arc::new(SystemClock), wake: None, wire: None }
    }
}

impl BoardPlugin {
    /// Uses this engine, these threads and this memory budget.
    #[must_use]
    pub fn with_config(mut self, config: Config) -> Self {
        self.options.config = config;
        self
    }

    /// Reads pasted text in this way, such as with the rule tables of a folder.
    #[must_use]
    pub fn with_read_options(mut self, options: ReadOptions) -> Self {
        self.options.reading = options;
        self
    }

    /// Keeps up to this much for undo and for going back in time, instead of 4 MiB. It never takes
    /// more than an eighth of the memory budget, or 1 GiB.
    #[must_use]
    pub fn with_history(mut self, bytes: u64) -> Self {
        self.options.history_bytes = Some(bytes);
        self
    }

    /// Steps on a thread of its own, so that no board is too large for a smooth frame. That thread
    /// calls `wake` when it has news, for the sake of a game that draws on demand.
    #[must_use]
    pub fn on_thread(self, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Some(Arc::new(wake)), ..self }
    }
}

impl Plugin for BoardPlugin {
    fn build(&self, app: &mut App) {
        let (session, clock) =
            (|| Session::new(&self.options).expect("an empty board can be made"), self.clock.clone());
        let host = match (self.wire.clone(), self.wake.clone()) {
            (Some(wire), _) => Host::in_worker(wire, &self.options.config, clock),
            _ if IS_WEB_PAGE => unreachable!("the page's session is in a worker"),
            (None, Some(wake)) => Host::on_thread(session(), clock, wake).expect("a thread can be started"),
            (None, None) => Host::inline(session(), clock),
        };
        app.add_plugins(schedule::plugin)
            .insert_resource(LifeBoard::new(host, self.options.config.clone()))
            .add_message::<BoardStarted>()
            .add_message::<BoardError>()
            .add_message::<BoardStepped>()
            .add_message::<BoardSettled>()
            .add_message::<UndoOrRedo>()
            .add_message::<Revised>()
            .add_message::<RunEnded>()
            .add_message::<SoupSurveyed>()
            .add_message::<EditFollowed>()
            .add_message::<BoardNotice>()
            .add_systems(FixedUpdate, news::receive.in_set(Slot::Work))
            .add_systems(Update, news::receive.in_set(LifeSystems::Receive))
            .add_systems(PostUpdate, want_time);
    }
}

fn want_time(board: Res<LifeBoard>, mut frames: MessageWriter<FrameWanted>) {
    if board.host.wants_time() {
        frames.write(FrameWanted::NOW);
    }
}
