//! Work outside the frame. Each job is an entity, so the panels can show all their progress.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, anyhow};
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Component, Entity, Query, Real, Res, Resource, Time};
use bevy::tasks::futures_lite::FutureExt;

use super::platform::jobs::{self, Runnable};
use crate::engine::{Config, Control, Error};
use crate::format::advice::engine_error_in;

use crate::session::Wake;

/// Asks for a frame, from any thread.
#[derive(Resource)]
pub(super) struct Waker(pub Wake);

/// On every job that is under way.
#[derive(Component)]
pub(super) struct Progress {
    /// None if the player need not know.
    pub label: Option<&'static str>,
    pub control: Control,
    pub since: Duration,
}

/// Not a `Task`: the result must be there before the frame that is woken for it.
#[derive(Component)]
pub(super) struct Delivery<T: Send + 'static>(Arc<Mutex<Option<Result<T>>>>);

/// The jobs that give a `T`.
#[derive(SystemParam)]
pub(super) struct Jobs<'w, 's, T: Send + 'static> {
    commands: Commands<'w, 's>,
    running: Query<'w, 's, (Entity, &'static Progress, &'static Delivery<T>)>,
    waker: Res<'w, Waker>,
    time: Res<'w, Time<Real>>,
}

impl<T: Send + 'static> Jobs<'_, '_, T> {
    /// For short work: in a browser, it holds up the page.
    pub fn start(&mut self, label: Option<&'static str>, work: impl FnOnce(&Control) -> Result<T> + Send + 'static) {
        let control = Control::new();
        self.spawn(label, control.clone(), async move { work(&control) });
    }

    /// For long work. `finish` adds what the job's output is for.
    pub fn send<J: Runnable>(
        &mut self,
        label: impl Into<Option<&'static str>>,
        job: J,
        config: &Config,
        finish: impl FnOnce(J::Output) -> T + Send + 'static,
    ) {
        let control = Control::new();
        let output = jobs::run(job, config.clone(), control.clone());
        self.spawn(label.into(), control, async { output.await.map(finish) });
    }

    pub fn wait_for(&mut self, future: impl Future<Output = T> + Send + 'static) {
        self.spawn(None, Control::new(), async { Ok(future.await) });
    }

    fn spawn(
        &mut self,
        label: Option<&'static str>,
        control: Control,
        job: impl Future<Output = Result<T>> + Send + 'static,
    ) {
        let (outcome, wake) = (Arc::new(Mutex::new(None)), self.waker.0.clone());
        self.commands.spawn((Progress { label, control, since: self.time.elapsed() }, Delivery(outcome.clone())));
        jobs::spawn(Box::pin(async move {
            // The panic itself has been printed already.
            let result = AssertUnwindSafe(job).catch_unwind().await;
            let result = result.unwrap_or_else(|_| Err(anyhow!("a job has failed on a bug")));
            *outcome.lock().expect("nothing panics while holding an outcome") = Some(result);
            wake();
        }));
    }

    /// Those that have begun in an earlier frame, and whose results have not been taken.
    pub fn count(&self) -> usize {
        self.running.iter().count()
    }

    /// Of the first that is under way, from 0 to 1.
    pub fn progress(&self) -> Option<f64> {
        self.running.iter().next().map(|(_, progress, _)| progress.control.progress())
    }

    /// Takes the results that are ready.
    pub fn finished(&mut self) -> Vec<Result<T>> {
        let ready = self.running.iter().filter_map(|(entity, _, outcome)| {
            let result = outcome.0.lock().expect("nothing panics while holding an outcome").take()?;
            self.commands.entity(entity).despawn();
            Some(result)
        });
        ready.collect()
    }

    /// Stops them all. Their results are never seen.
    pub fn abandon(&mut self) {
        for (entity, progress, _) in &self.running {
            progress.control.stop();
            self.commands.entity(entity).try_despawn();
        }
    }
}

pub(super) fn is_cancellation(error: &anyhow::Error) -> bool {
    engine_error_in(error) == Some(&Error::Cancelled)
}
