//! The cells, as a resource.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::schedule::{self, FrameWanted, LifeSystems, Slot};
use crate::analysis::settling::Fate;
use crate::engine::clock::{Clock, SystemClock};
use crate::engine::{Blend, Cells, Config, Error, Pattern, Point, Raster, Rect, Universe};
use crate::format::ReadOptions;
use crate::history::{Draft, Edit};
use crate::picture::colouring::Picture;
use crate::picture::theme::Rgba;
use crate::session::protocol::{Answer, Command, Event, Landmarks, Overview, Reply, Setting, Status, Ticket};
use crate::session::{Host, RunningTask, Session, SessionOptions, TaskKind, Wake, Wire};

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
            (None, Some(wake)) => Host::on_thread(session(), clock, wake).expect("a thread can be started"),
            (None, None) => Host::inline(session(), clock),
        };
        app.add_plugins(schedule::plugin)
            .insert_resource(LifeBoard::new(host, self.options.config.clone()))
            .add_message::<BoardStarted>()
            .add_message::<BoardError>()
            .add_message::<Replied>()
            .add_message::<Revised>()
            .add_message::<Fated>()
            .add_message::<EditNotice>()
            .add_systems(FixedUpdate, receive.in_set(Slot::Work))
            .add_systems(Update, receive.in_set(LifeSystems::Receive))
            .add_systems(PostUpdate, want_time);
    }
}

/// A new board has replaced the old one.
#[derive(Message, Clone, Debug)]
pub struct BoardStarted {
    /// What to show first, unless the camera is to stay where it is.
    pub(crate) opening: Option<Opening>,
    /// What the reader should know about how a file was understood.
    pub(crate) notice: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub frame: Option<Rect>,
    pub is_soup: bool,
}

/// Something that was asked of the board could not be done. The cells are still whole.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct BoardError {
    /// Why. It is never [`Error::Cancelled`].
    pub error: Error,
    /// Whether it was stepping that failed, upon which the clock pauses.
    pub has_paused: bool,
}

/// The reply to a [command](LifeBoard::send). A failure is also told as a [`BoardError`].
#[derive(Message, Deref)]
pub(crate) struct Replied(Reply);

/// Where the reply to one command is put when it comes.
#[derive(Clone, Default)]
pub(crate) struct PendingReply(Arc<Mutex<Option<Result<Answer, Error>>>>);

impl PendingReply {
    pub fn take(&self) -> Option<Result<Answer, Error>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn put(&self, result: Result<Answer, Error>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    }
}

/// A board has been changed by hand, or replaced.
#[derive(Message, Deref)]
pub(crate) struct Revised(Draft);

/// A change has done more, or kept less, than the player may expect.
#[derive(Message, Deref)]
pub(crate) struct EditNotice(String);

/// A run until settled has ended.
#[derive(Message, Deref)]
pub(crate) struct Fated(Fate);

/// A picture, with a number that is raised for each new one.
#[derive(Default)]
pub(crate) struct Latest<T> {
    pub value: T,
    pub number: u64,
}

impl<T> Latest<T> {
    fn replace(&mut self, value: T) {
        *self = Self { value, number: self.number + 1 };
    }
}

/// The cells and their history. Changes are carried out in order, between generations.
#[derive(Resource)]
pub struct LifeBoard {
    host: Host,
    config: Config,
    status: Status,
    picture: Latest<Picture>,
    overview: Latest<Overview>,
    landmarks: Landmarks,
    answered: Ticket,
    pending: Vec<(Ticket, PendingReply)>,
    /// Of the last undo or redo.
    last_undo: Ticket,
    /// The starts that have not been answered, and whether each aims the camera.
    starts: Vec<(Ticket, bool)>,
    gestures: u64,
    /// The gesture of the cells that have been set since the last news.
    setting: Option<u64>,
    crash: Option<Error>,
}

impl LifeBoard {
    fn new(host: Host, config: Config) -> Self {
        Self {
            host,
            config,
            status: default(),
            picture: default(),
            overview: default(),
            landmarks: default(),
            answered: default(),
            pending: Vec::new(),
            last_undo: default(),
            starts: Vec::new(),
            gestures: 0,
            setting: None,
            crash: None,
        }
    }

    /// Whether a cell is alive. See [`Self::read`].
    pub fn get(&self, cell: Point) -> bool {
        self.read(|universe| universe.get(cell))
    }

    /// Looks at the cells as they are now, with the changes made so far. Only a change that waits
    /// for the end of a journey through time is missing. If the board has a thread, this waits for
    /// the step in progress.
    ///
    /// # Panics
    ///
    /// If `look` calls this or [`Self::get`], which would wait for ever. Ask the universe instead.
    pub fn read<T>(&self, look: impl FnOnce(&Universe) -> T) -> T {
        self.host.read(look)
    }

    /// Sets a cell. On a torus the position wraps; beyond a dead edge nothing happens.
    pub fn set(&mut self, cell: Point, alive: bool) {
        self.set_all([cell], alive);
    }

    /// Sets many cells. Those beyond the coordinate limit are left out.
    pub fn set_all(&mut self, cells: impl IntoIterator<Item = Point>, alive: bool) {
        let cells: Cells = cells.into_iter().filter(|&cell| Rect::WORLD.contains(cell)).collect();
        self.setting = self.setting.or_else(|| Some(self.new_gesture()));
        let edit = Edit::Blend(cells, if alive { Blend::Or } else { Blend::Erase });
        self.send(Command::Edit { edit, gesture: self.setting });
    }

    /// Replaces the board, its rule and its shape, and points the camera at it. It can be undone.
    pub fn start(&mut self, pattern: Pattern) {
        self.replace(Command::Start(pattern.into()), true);
    }

    /// As of the latest news.
    pub fn generation(&self) -> u128 {
        self.status.generation
    }

    /// As of the latest news.
    pub fn population(&self) -> u128 {
        self.status.population
    }

    /// Whether the latest news includes every change that was asked for.
    pub fn is_current(&self) -> bool {
        self.crash.is_some() || self.status.done == self.host.last_ticket()
    }

    /// Sends a command that is answered with [`Answer::Started`].
    pub(crate) fn replace(&mut self, command: Command, aims_camera: bool) -> Ticket {
        self.host.interrupt();
        let ticket = self.send(command);
        self.starts.push((ticket, aims_camera));
        ticket
    }

    pub(crate) fn send(&mut self, command: Command) -> Ticket {
        let is_undo = matches!(command, Command::Undo | Command::Redo);
        let ticket = self.host.send(command);
        if is_undo {
            self.last_undo = ticket;
        }
        ticket
    }

    pub(crate) fn send_for_reply(&mut self, command: Command) -> PendingReply {
        let ticket = self.send(command);
        self.reply_to(ticket)
    }

    /// For a command that has been sent in this very system.
    pub(crate) fn reply_to(&mut self, ticket: Ticket) -> PendingReply {
        self.pending.push_mut((ticket, PendingReply::default())).1.clone()
    }

    /// Whether an undo or a redo has yet to be answered.
    pub(crate) fn is_undoing(&self) -> bool {
        self.answered < self.last_undo
    }

    pub(crate) fn adjust(&mut self, setting: Setting) {
        self.host.set(setting);
    }

    pub(crate) fn interrupt(&mut self) {
        self.host.interrupt();
    }

    pub(crate) fn new_gesture(&mut self) -> u64 {
        self.gestures += 1;
        self.gestures
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn status(&self) -> &Status {
        &self.status
    }

    pub(crate) fn picture(&self) -> &Latest<Picture> {
        &self.picture
    }

    /// Takes the colours out of the picture: a copy would be a large part of a frame's time.
    pub(super) fn take_colours(&mut self) -> Raster<Rgba> {
        let texels = std::mem::take(&mut self.picture.value.raster.texels);
        self.picture.value.raster.with_texels(texels)
    }

    pub(crate) fn overview(&self) -> &Latest<Overview> {
        &self.overview
    }

    pub(crate) fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    /// A cell's state as the player sees it, if the picture is fine enough to tell.
    pub(crate) fn shown(&self, cell: Point) -> Option<u8> {
        self.picture.value.state(cell)
    }

    pub(crate) fn running_tasks(&self) -> Vec<RunningTask> {
        self.host.running_tasks()
    }

    pub(crate) fn is_on_long_journey(&self) -> bool {
        self.running_tasks().iter().any(|task| task.kind == TaskKind::Travelling && task.is_long)
    }

    pub(crate) fn has_answered_all(&self) -> bool {
        self.answered == self.host.last_ticket()
    }

    pub(crate) fn is_starting(&self) -> bool {
        !self.starts.is_empty()
    }

    pub(crate) fn has_crashed(&self) -> bool {
        self.crash.is_some()
    }

    pub(crate) fn longest_wait(&self) -> Duration {
        self.host.longest_wait()
    }
}

#[derive(SystemParam)]
struct News<'w> {
    replies: MessageWriter<'w, Replied>,
    revisions: MessageWriter<'w, Revised>,
    fates: MessageWriter<'w, Fated>,
    notices: MessageWriter<'w, EditNotice>,
    starts: MessageWriter<'w, BoardStarted>,
    errors: MessageWriter<'w, BoardError>,
}

impl News<'_> {
    fn reply(&mut self, reply: Reply, board: &mut LifeBoard) {
        let aims_camera = board.starts.contains(&(reply.ticket, true));
        board.starts.retain(|(ticket, _)| *ticket != reply.ticket);
        board.answered = reply.ticket;
        for (_, pending) in board.pending.extract_if(.., |(ticket, _)| *ticket == reply.ticket) {
            pending.put(reply.result.clone());
        }
        match reply.result.clone() {
            Ok(Answer::Started { frame, is_soup, notice, .. }) => {
                self.starts.write(BoardStarted { opening: aims_camera.then_some(Opening { frame, is_soup }), notice });
            }
            Ok(_) | Err(Error::Cancelled) => {}
            Err(error) => _ = self.errors.write(BoardError { error, has_paused: false }),
        }
        self.replies.write(Replied(reply));
    }
}

fn receive(mut board: ResMut<LifeBoard>, mut news: News) {
    board.setting = None;
    board.host.give_time();
    for event in board.host.take_events() {
        match event {
            Event::Reply(reply) => news.reply(reply, &mut board),
            Event::Draft(draft) => _ = news.revisions.write(Revised(draft)),
            Event::Status(status) => board.status = *status,
            Event::Picture(picture) => board.picture.replace(picture),
            Event::Overview(overview) => board.overview.replace(overview),
            Event::Landmarks(landmarks) => board.landmarks = landmarks,
            Event::Notice(text) => _ = news.notices.write(EditNotice(text)),
            Event::Fate(fate) => _ = news.fates.write(Fated(fate)),
            Event::Stalled(error) => _ = news.errors.write(BoardError { error, has_paused: true }),
            Event::Crashed(cause) => {
                let error = Error::Invalid(format!("the engine has failed ({cause}), and needs a restart"));
                news.errors.write(BoardError { error: board.crash.insert(error).clone(), has_paused: true });
            }
        }
    }
    // Nobody may be left waiting for a session that will never answer.
    while let Some(error) = board.crash.clone().filter(|_| board.answered < board.host.last_ticket()) {
        news.reply(Reply { ticket: Ticket(board.answered.0 + 1), result: Err(error) }, &mut board);
    }
}

fn want_time(board: Res<LifeBoard>, mut frames: MessageWriter<FrameWanted>) {
    if board.host.wants_time() {
        frames.write(FrameWanted::NOW);
    }
}
