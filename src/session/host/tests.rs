//! A session behind a wire, as in a browser.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::server::{Outlet, Server};
use super::{Host, Wire};
use crate::engine::clock::SystemClock;
use crate::engine::{Blend, Config, Error, Pattern, Soup};
use crate::history::Edit;
use crate::history::Recipe;
use crate::session::protocol::{Command, Destination, Event};
use crate::testing::{R_PENTOMINO, cells_of, pattern};

#[derive(Default)]
struct Post {
    to_worker: Mutex<VecDeque<Vec<u8>>>,
    to_page: Mutex<VecDeque<Vec<u8>>>,
    calls_off: AtomicBool,
}

impl Wire for Post {
    fn send(&self, bytes: &[u8]) {
        self.to_worker.lock().unwrap().push_back(bytes.into());
    }

    fn receive(&self) -> Option<Result<Vec<u8>, String>> {
        self.to_page.lock().unwrap().pop_front().map(Ok)
    }

    fn call_off(&self, _: u64) {}
}

impl Outlet for Post {
    fn post(&self, bytes: &[u8]) {
        self.to_page.lock().unwrap().push_back(bytes.into());
    }

    fn is_called_off(&self, _: u64) -> bool {
        self.calls_off.load(Relaxed)
    }
}

struct Browser(Host, Server, Arc<Post>);

impl Browser {
    fn new() -> Self {
        let post = Arc::<Post>::default();
        Self(Host::in_worker(post.clone(), &Config::default(), Arc::new(SystemClock)), Server::new(post.clone()), post)
    }

    fn work(&mut self, most_slices: usize) -> Vec<Event> {
        let mut events = self.0.take_events();
        self.2.to_worker.lock().unwrap().drain(..).for_each(|bytes| self.1.receive(&bytes));
        (0..most_slices).take_while(|_| self.1.work()).for_each(drop);
        events.extend(self.0.take_events());
        events
    }
}

#[test]
fn a_worker_steps_and_sends_its_status_and_drafts() {
    let mut browser = Browser::new();
    browser.0.send(Command::Edit { edit: Edit::Blend(cells_of(&pattern(R_PENTOMINO)), Blend::Or), gesture: None });
    browser.0.send(Command::GoTo(Destination::Generation(1103)));
    let events = browser.work(usize::MAX);
    assert!(
        matches!(events.last(), Some(Event::Status(status)) if (status.generation, status.population) == (1103, 116))
    );
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Draft(draft) if draft.recipe.as_ref().unwrap().changes.len() == 1))
    );
    assert!(browser.0.running_tasks().is_empty());
}

#[test]
fn a_journey_is_stopped_by_mail_and_a_command_without_it() {
    let mut browser = Browser::new();
    let restless = Pattern::from(Soup::new(64, 64, 1))
        .with_rule("B34/S34".parse().unwrap())
        .with_board("torus:64x64".parse().unwrap());
    browser.0.send(Command::Start(Recipe::of(restless.into()), 0));
    browser.0.send(Command::GoTo(Destination::Generation(1 << 60)));
    browser.work(2);
    assert_eq!(browser.0.running_tasks().len(), 1);
    browser.0.interrupt();
    browser.work(usize::MAX);
    assert!(browser.0.running_tasks().is_empty());

    let mut browser = Browser::new();
    browser.2.calls_off.store(true, Relaxed);
    browser.0.send(Command::Start(Recipe::of(Pattern::from(Soup::new(4096, 4096, 1)).into()), 0));
    assert!(
        matches!(&browser.work(usize::MAX)[0], Event::Reply(reply) if matches!(reply.result, Err(Error::Cancelled)))
    );
}
