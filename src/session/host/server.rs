//! The worker's end: a session that is given mail and slices of time, on a thread with no other.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::mail::{ToPage, ToWorker, pack, unpack};
use super::runner::Runner;
use crate::engine::clock::Heartbeat;
use crate::history::Recipe;
use crate::session::protocol::{Answer, Event, Reply};
use crate::session::questions::AnyAnswer;
use crate::session::state::{Session, SessionOptions};

/// Mail waits this long, unless one generation is longer.
const SLICE: Duration = Duration::from_millis(12);
/// See [`Control::with_patience`](crate::Control::with_patience).
const PATIENCE: Duration = Duration::from_millis(60);
/// A draft is copied to the page after every edit. One with more cells would not fit into a browser's storage.
const MOST_DRAFT_BYTES: u64 = 8 << 20;

/// The other end of a [`Wire`](super::Wire).
pub(crate) trait Outlet: Send + Sync + 'static {
    fn post(&self, bytes: &[u8]);
    fn is_called_off(&self, task: u64) -> bool;
}

pub(crate) struct Server {
    outlet: Arc<dyn Outlet>,
    /// From the first mail on.
    runner: Option<Arc<Runner>>,
}

impl Server {
    pub fn new(outlet: Arc<dyn Outlet>) -> Self {
        Self { outlet, runner: None }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        match (unpack(bytes), &self.runner) {
            (ToWorker::Open(worker_config), _) => {
                self.open(&SessionOptions { config: worker_config.config(), sends_drafts: true, ..Default::default() })
            }
            (ToWorker::Request(request), Some(runner)) => runner.post(*request),
            (ToWorker::Stop(task), Some(runner)) => runner
                .running_tasks()
                .iter()
                .filter(|activity| activity.id == task)
                .for_each(|task| task.control.stop()),
            (_, None) => unreachable!("a page opens its session first"),
        }
    }

    fn open(&mut self, options: &SessionOptions) {
        let session = Session::new(options).expect("an empty board can be made");
        self.runner = Some(Arc::new_cyclic(|runner: &Weak<Runner>| {
            let (runner, outlet) = (runner.clone(), self.outlet.clone());
            let wake = {
                let (runner, outlet) = (runner.clone(), outlet.clone());
                move || {
                    if let Some(runner) = runner.upgrade() {
                        tell(&runner, &*outlet);
                    }
                }
            };
            let attend = move |_progress: f64| {
                let Some(runner) = runner.upgrade().filter(|runner| !runner.running_tasks().is_empty()) else {
                    return false;
                };
                tell(&runner, &*outlet);
                runner.command_under_way().is_some_and(|task| outlet.is_called_off(task))
            };
            Runner::new(session, Arc::new(Heartbeat::new(attend)), Arc::new(wake), PATIENCE)
        }));
    }

    /// Works for a slice. Returns whether there may be more to do.
    pub fn work(&self) -> bool {
        self.runner.as_ref().is_some_and(|runner| {
            runner.work_for(SLICE);
            runner.may_have_work()
        })
    }
}

fn tell(runner: &Runner, outlet: &dyn Outlet) {
    let mut events = runner.take_events();
    for event in &mut events {
        match event {
            Event::Draft(draft) => draft.recipe = draft.recipe.take().map(lightened),
            Event::Reply(Reply { result: Ok(Answer::ToQuestion(AnyAnswer::Past(recipe))), .. }) => {
                recipe.shortcut = None
            }
            _ => {}
        }
    }
    let tasks = runner.running_tasks().iter().map(|task| (task.id, task.kind, task.control.progress())).collect();
    outlet.post(&pack(&ToPage { events, tasks }));
}

/// Here "large" means that nothing else is left of it.
fn lightened(recipe: Recipe) -> Recipe {
    match recipe.bytes() > MOST_DRAFT_BYTES {
        true => Recipe { is_large: true, ..Recipe::default() },
        false => Recipe { is_large: false, shortcut: None, ..recipe },
    }
}
