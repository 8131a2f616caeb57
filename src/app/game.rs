//! The resources that actions and panels work on, and their way of getting work off the frame.

use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Frame;
use super::actions::Action;
use super::autosave::Autosave;
use super::camera::BoardCamera;
use super::editor::Editor;
use super::settings::Settings;
use super::simulation::Simulation;
use super::stats::Stats;
use super::ui::Panels;
use crate::engine::pattern::Content;
use crate::engine::{Board, Config, Control, Error, Pattern, Rule};
use crate::format::FormatError;
use crate::history::{Change, History};
use crate::session::{Activity, Job, Pace, Session, Turn};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Jobs>().init_resource::<Editor>().init_resource::<Panels>().init_resource::<Agenda>();
    app.add_systems(Update, finish_jobs.in_set(Frame::Receive).after(super::simulation::Receiving));
}

#[derive(SystemParam)]
pub(super) struct Game<'w> {
    pub simulation: ResMut<'w, Simulation>,
    pub camera: ResMut<'w, BoardCamera>,
    pub editor: ResMut<'w, Editor>,
    pub panels: ResMut<'w, Panels>,
    pub settings: ResMut<'w, Settings>,
    pub autosave: ResMut<'w, Autosave>,
    pub stats: ResMut<'w, Stats>,
    pub agenda: ResMut<'w, Agenda>,
    pub jobs: ResMut<'w, Jobs>,
    wake: Res<'w, Wake>,
}

/// Asks for a frame, from any thread.
#[derive(Resource, Clone)]
pub(super) struct Wake(Arc<dyn Fn() + Send + Sync>);

impl Wake {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn call(&self) {
        self.0();
    }
}

/// What is still to be done, by this frame or a later one.
#[derive(Resource, Default)]
pub(super) struct Agenda {
    pub actions: Vec<Action>,
    /// The task whose result the next actions may need.
    pub actions_wait_for: u64,
    /// Nothing needs a frame before this much time has passed, but for input and news.
    pub next_frame: Option<Duration>,
    pub for_clipboard: Option<String>,
    pub wants_clipboard: bool,
    pub toggles_fullscreen: bool,
    pub quits: bool,
}

impl Agenda {
    pub fn frame_within(&mut self, time: Duration) {
        self.next_frame = Some(self.next_frame.map_or(time, |sooner| sooner.min(time)));
    }
}

type Reply = Box<dyn FnOnce(&mut Game<'_>) + Send>;

type Writing = Box<dyn FnOnce() -> anyhow::Result<()> + Send>;

#[derive(Resource)]
pub(super) struct Jobs {
    pub running: Vec<(u64, Activity)>,
    pub quits_when_saved: bool,
    started: u64,
    replies: Arc<Mutex<Vec<Reply>>>,
    /// Settings and autosaves go through one thread, so that an older one never lands last.
    writer: mpsc::Sender<Box<dyn FnOnce() + Send>>,
    /// Every writing that is to come or under way holds a clone.
    writings: Arc<()>,
}

impl Default for Jobs {
    fn default() -> Self {
        let (writer, queue) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || queue.into_iter().for_each(|write| write()));
        Self {
            running: Vec::new(),
            quits_when_saved: false,
            started: 0,
            replies: Arc::default(),
            writer,
            writings: Arc::default(),
        }
    }
}

impl Jobs {
    pub fn of_kind(&self, job: Job) -> impl Iterator<Item = &Activity> {
        self.running.iter().map(|(_, activity)| activity).filter(move |activity| activity.job == job)
    }

    pub fn is_writer_idle(&self) -> bool {
        Arc::strong_count(&self.writings) == 1
    }
}

fn finish_jobs(mut game: Game) {
    let replies = std::mem::take(&mut *game.jobs.replies.lock().expect("nothing panics while holding the replies"));
    replies.into_iter().for_each(|reply| reply(&mut game));
    if game.jobs.quits_when_saved && game.jobs.of_kind(Job::Saving).next().is_none() {
        game.jobs.quits_when_saved = false;
        game.agenda.actions.push(Action::Quit);
    }
}

fn is_cancellation(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        matches!(cause.downcast_ref(), Some(Error::Cancelled))
            || matches!(cause.downcast_ref(), Some(FormatError::Engine(Error::Cancelled)))
    })
}

impl Game<'_> {
    /// A function for another thread to call with its result, which `then` gets in a later frame.
    fn reply<T: Send + 'static, F: FnOnce(&mut Game<'_>, T) + Send + 'static>(
        &self,
        running: Option<u64>,
        then: F,
    ) -> impl FnOnce(anyhow::Result<T>) + Send + use<T, F> {
        let (replies, wake) = (self.jobs.replies.clone(), self.wake.clone());
        move |result| {
            replies.lock().expect("nothing panics while holding the replies").push(Box::new(move |game| {
                game.jobs.running.retain(|(id, _)| Some(*id) != running);
                match result {
                    Ok(value) => then(game, value),
                    Err(error) if is_cancellation(&error) => {}
                    Err(error) => {
                        // A window that closed now would take the message with it.
                        game.jobs.quits_when_saved = false;
                        game.warn(format!("{error:#}"));
                    }
                }
            }));
            wake.call();
        }
    }

    /// Runs `work` on the board, between generations. Returns the task's number.
    pub fn ask<T: Send + 'static>(
        &mut self,
        job: Job,
        turn: Turn,
        work: impl FnOnce(&mut Session, &Control) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(&mut Game<'_>, T) + Send + 'static,
    ) -> u64 {
        let reply = self.reply(None, then);
        self.simulation
            .session
            .submit(job, turn, move |session, control| reply(work(session, control).map_err(Into::into)))
    }

    /// Runs `work` on a thread of its own. It shows progress and can be cancelled.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        job: Job,
        work: impl FnOnce(&Control) -> anyhow::Result<T> + Send + 'static,
        then: impl FnOnce(&mut Game<'_>, T) + Send + 'static,
    ) {
        self.jobs.started += 1;
        let (id, activity) = (self.jobs.started, Activity::new(job));
        let (control, reply) = (activity.control.clone(), self.reply(Some(id), then));
        self.jobs.running.push((id, activity));
        std::thread::spawn(move || reply(work(&control)));
    }

    /// A function that any thread can call to queue a writing.
    pub fn writer(&self) -> impl FnOnce(Writing) + Send + use<> {
        let (writer, token, reply) =
            (self.jobs.writer.clone(), self.jobs.writings.clone(), self.reply(None, |_, ()| {}));
        move |writing| {
            let job = move || {
                reply(writing());
                drop(token);
            };
            writer.send(Box::new(job)).expect("the writer outlives its senders");
        }
    }

    pub fn spawn_writer(&mut self, writing: impl FnOnce() -> anyhow::Result<()> + Send + 'static) {
        self.writer()(Box::new(writing));
    }

    /// Runs `work` on what `take` copies from the board, while the board itself goes on.
    /// The job counts as running from now, though the copy may have to wait its turn.
    pub fn with_snapshot<S: Send + 'static, T: Send + 'static>(
        &mut self,
        job: Job,
        take: impl FnOnce(&mut History) -> Result<S, Error> + Send + 'static,
        work: impl FnOnce(S, &Config, &Control) -> anyhow::Result<T> + Send + 'static,
        then: impl FnOnce(&mut Game<'_>, T) + Send + 'static,
    ) {
        let (config, (sender, taken)) = (self.simulation.config.clone(), mpsc::channel());
        let send = move |session: &mut Session, _: &Control| drop(sender.send(take(&mut session.history)));
        self.simulation.session.submit(Job::Unannounced, Turn::OnArrival, send);
        let work = move |control: &Control| {
            let snapshot = taken.recv()??;
            control.check()?;
            work(snapshot, &config, control)
        };
        self.spawn(job, work, then);
    }

    /// Stops a long step or load, leaving the board as it is.
    pub fn interrupt(&mut self) {
        self.simulation
            .session
            .activity()
            .filter(|activity| activity.job != Job::Editing)
            .iter()
            .for_each(|activity| activity.control.stop());
    }

    /// Replaces the board, and points the camera at it.
    pub fn start(&mut self, pattern: Pattern, plays: bool) {
        self.start_with(pattern, plays, true);
    }

    pub fn start_with(&mut self, pattern: Pattern, plays: bool, aims_camera: bool) {
        self.save_drawing_now();
        self.interrupt();
        self.simulation.set_pace(Pace::Paused);
        let (is_soup, notice) = (matches!(pattern.content, Content::Soup(_)), pattern.description.notice.clone());
        let is_first = self.simulation.session.tasks_posted() == 0;
        let begin = move |session: &mut Session, control: &Control| {
            let frame = pattern.board.finite_rect().filter(|board| board.area() < 1 << 18).or(pattern.bounds());
            session.change(Change::Start(pattern), None, control)?;
            if is_first {
                // The blank board that the session starts on is nothing to go back to.
                session.history.forget_undo();
            }
            Ok(frame)
        };
        self.ask(if is_soup { Job::MakingSoup } else { Job::Loading }, Turn::Redirect, begin, move |game, frame| {
            game.editor.forget_board();
            game.panels.census.forget();
            game.camera.follows = None;
            if aims_camera {
                game.camera.open_on(frame, is_soup);
            }
            notice.into_iter().for_each(|notice| game.tell(notice));
        });
        if plays {
            self.simulation.play();
        }
    }

    pub fn set_world(&mut self, rule: Rule, board: Board) {
        let change =
            move |session: &mut Session, control: &Control| session.change(Change::World(rule, board), None, control);
        self.ask(Job::ChangingWorld, Turn::OnArrival, change, |game, ()| game.autosave.note_change());
    }

    pub fn go_to(&mut self, turn: Turn, generation: impl FnOnce(u128) -> u128 + Send + 'static) {
        self.ask(
            Job::Travelling,
            turn,
            |session, control| session.go_to(generation(session.now()), control),
            |_, ()| {},
        );
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.panels.notices.add(text.into(), false, Instant::now());
    }

    /// Stays until it is dismissed.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.panels.notices.add(text.into(), true, Instant::now());
    }
}
