//! The thread's loop: a task if there is one, else a slice of stepping, and pictures in between.

use std::sync::PoisonError;
use std::time::Duration;

use super::publish::Publisher;
use super::{Activity, Job, Pace, Shared, Task, Turn};
use crate::engine::error::Result;
use crate::engine::{Control, Error};
use crate::history::{Change, History};

/// How long stepping goes on without a look at the mailbox, unless one generation is longer.
const SLICE: Duration = Duration::from_millis(20);
/// Keeps HashLife at unlimited speed from racing to the coordinate limit. Leaps go further.
const UNLIMITED_STRIDE: u128 = 4096;

/// A generation that the board is on its way to.
struct Goal {
    from: u128,
    to: u128,
    activity: Activity,
    /// The pace that set it, unless the user asked for it.
    pace_change: Option<u64>,
}

/// What tasks work on.
pub(crate) struct Session {
    pub history: History,
    goal: Option<Goal>,
}

impl Session {
    /// The generation that the user is at, or has asked to go to.
    pub fn now(&self) -> u128 {
        self.goal
            .as_ref()
            .filter(|goal| goal.pace_change.is_none())
            .map_or(self.history.universe.generation(), |goal| goal.to)
    }

    fn head_for(&mut self, to: u128, pace_change: Option<u64>) {
        let from = self.history.universe.generation();
        // Ordinary running is no task to wait for, but a leap is.
        let job = if pace_change.is_none() {
            Job::Travelling
        } else if to - from > UNLIMITED_STRIDE {
            Job::Leaping
        } else {
            Job::Unannounced
        };
        self.goal = Some(Goal { from, to, activity: Activity::new(job), pace_change });
    }

    pub fn go_to(&mut self, generation: u128, control: &Control) -> Result<()> {
        self.history.seek(generation, control).map(|to| self.head_for(to, None))
    }

    pub fn undo(&mut self, control: &Control) -> Result<()> {
        self.history.undo(self.now(), control).map(|to| self.head_for(to, None))
    }

    pub fn redo(&mut self, control: &Control) -> Result<()> {
        self.history.redo(self.now(), control).map(|to| self.head_for(to, None))
    }

    pub fn change(&mut self, change: Change, gesture: Option<u64>, control: &Control) -> Result<()> {
        self.history.change(change, gesture, control).map(|()| self.goal = None)
    }

    fn is_travelling(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.pace_change.is_none())
    }

    /// Returns the number of generations stepped.
    fn step_a_slice(&mut self) -> Result<u128> {
        let Some(goal) = self.goal.take() else { return Ok(0) };
        let now = self.history.universe.generation();
        if goal.activity.control.is_stopped() {
            // The changes made at this very generation belong to it.
            return self.history.advance(now, &Control::new()).map(|_| 0);
        }
        let control = goal.activity.control.part(
            now.saturating_sub(goal.from) as f64,
            goal.to.saturating_sub(now) as f64,
            goal.to.saturating_sub(goal.from).max(1) as f64,
        );
        if !self.history.advance(goal.to, &control.for_at_most(SLICE))? {
            self.goal = Some(goal);
        }
        Ok(self.history.universe.generation() - now)
    }

    /// Turns the generations owed into a goal.
    fn keep_pace(&mut self, pace: Pace, owed: u128, pace_change: u64) -> Result<()> {
        let now = self.history.universe.generation();
        let to = match pace {
            Pace::Backwards => self.history.seek(now.saturating_sub(owed), &Control::new())?,
            Pace::Unlimited => now.checked_add(UNLIMITED_STRIDE).ok_or(Error::GenerationLimit)? & !1,
            _ => now.checked_add(owed).ok_or(Error::GenerationLimit)?,
        };
        // Going back is a replay from further back, which a pause must not cut short.
        self.head_for(to, (pace != Pace::Backwards).then_some(pace_change));
        Ok(())
    }
}

enum Work {
    Task(Task, Control),
    KeepPace(Pace, u128, u64),
    Step,
    Publish,
}

pub(super) fn run(history: History, shared: &Shared, wake: impl Fn()) {
    let (mut session, mut publisher) = (Session { history, goal: None }, Publisher::new());
    let mut has_stepped = false;
    while let Some(work) = wait_for_work(&mut session, &publisher, shared, has_stepped) {
        has_stepped = matches!(work, Work::Step);
        let outcome = match work {
            Work::Task(task, control) => {
                wake();
                (task.work)(&mut session, &control);
                publisher.after_task();
                Ok(())
            }
            Work::KeepPace(pace, owed, change) => session.keep_pace(pace, owed, change),
            Work::Step => session.step_a_slice().map(|generations| publisher.after_stepping(generations)),
            Work::Publish => Ok(()),
        };
        let mut mailbox = shared.lock();
        mailbox.activity = session.goal.as_ref().map(|goal| goal.activity.clone());
        if let Err(error) = outcome {
            (mailbox.pace, mailbox.owed, mailbox.news.error) = (Pace::Paused, 0, Some(error));
            publisher.after_stepping(0);
        }
        // The steps of a short replay would only be a flicker.
        let is_in_transit =
            session.is_travelling() && mailbox.activity.as_ref().is_some_and(|activity| !activity.is_long());
        let is_busy =
            session.goal.is_some() || mailbox.pace == Pace::Unlimited || mailbox.owed > 0 || !mailbox.tasks.is_empty();
        let in_pairs = mailbox.pace == Pace::Unlimited
            || session.goal.as_ref().is_some_and(|goal| goal.to - goal.from.min(goal.to) > 1);
        let is_mid_pair = in_pairs
            && (session.history.universe.generation() ^ session.goal.as_ref().map_or(0, |goal| goal.to)) & 1 == 1;
        if !is_in_transit && publisher.is_due(&mailbox, is_busy, is_mid_pair) {
            let (view, watches) = (mailbox.view, mailbox.watches_for_settling);
            drop(mailbox);
            let news = publisher.publish(&mut session.history, view, watches, is_busy);
            let old = &mut shared.lock().news;
            (old.status, old.picture, old.overview) =
                (news.status, news.picture.or(old.picture.take()), news.overview.or(old.overview.take()));
            wake();
        }
    }
}

fn wait_for_work(session: &mut Session, publisher: &Publisher, shared: &Shared, has_stepped: bool) -> Option<Work> {
    let mut mailbox = shared.lock();
    if let Some(posted) = mailbox.unseen_since.filter(|_| has_stepped) {
        mailbox.longest_step_wait = mailbox.longest_step_wait.max(posted.elapsed());
    }
    while !mailbox.is_closed {
        mailbox.unseen_since = None;
        session.goal.take_if(|goal| goal.pace_change.is_some_and(|change| change != mailbox.pace_changes));
        if let Some(task) = mailbox.tasks.pop_front_if(|task| task.turn != Turn::OnArrival || !session.is_travelling())
        {
            let activity = mailbox.activity.insert(Activity::new(task.job));
            return Some(Work::Task(task, activity.control.clone()));
        } else if session.goal.is_some() {
            return Some(Work::Step);
        } else if mailbox.pace == Pace::Unlimited || (mailbox.pace != Pace::Paused && mailbox.owed > 0) {
            return Some(Work::KeepPace(mailbox.pace, std::mem::take(&mut mailbox.owed), mailbox.pace_changes));
        } else if publisher.is_due(&mailbox, false, false) {
            return Some(Work::Publish);
        }
        mailbox.activity = None;
        mailbox = shared.posted.wait(mailbox).unwrap_or_else(PoisonError::into_inner);
    }
    None
}
