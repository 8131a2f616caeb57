//! Runs each job in a worker of its own. To cancel it is to end the worker.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Mutex, PoisonError};
use std::task::{Poll, Waker};

use anyhow::{Result, anyhow};
use bevy::tasks::AsyncComputeTaskPool;

use super::bridge::Worker;
use crate::engine::{Config, Control, Error};
/// A worker can run only the jobs that it knows.
pub(crate) use crate::jobs::transport::Portable as Runnable;
use crate::jobs::transport::{AnyJob, AnyOutput, Report};
use crate::session::Wire;
use crate::session::host::mail::{WorkerConfig, pack, unpack};

static WAITING: Mutex<Vec<Waker>> = Mutex::new(Vec::new());

/// Mail from a worker brings a frame, and so does a click on Cancel.
pub(super) fn look_for_mail() {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner).drain(..).for_each(Waker::wake);
}

/// It runs on the page's own thread, between frames.
pub(crate) fn spawn(job: Pin<Box<dyn Future<Output = ()> + Send>>) {
    AsyncComputeTaskPool::get().spawn(job).detach();
}

pub(crate) async fn run<J: Runnable>(job: J, config: Config, control: Control) -> Result<J::Output> {
    let output = run_any(job.into_any(), config, control).await?;
    Ok(J::output_in(output).expect("a job gives its own kind of output"))
}

async fn run_any(job: AnyJob, config: Config, control: Control) -> Result<AnyOutput> {
    let files = match &job {
        AnyJob::Open(open) => std::slice::from_ref(&open.path),
        AnyJob::ReadCollection(read) => std::slice::from_ref(&read.path),
        AnyJob::Summarise(job) => &job.paths,
        _ => &[],
    };
    let worker = Worker::for_job(files);
    let font = matches!(job, AnyJob::Clip(_)).then_some(epaint_default_fonts::UBUNTU_LIGHT);
    worker.send(&pack(&(WorkerConfig::of(&config), job, font)));
    poll_fn(|context| {
        while let Some(mail) = worker.receive() {
            match mail.map(|bytes| unpack(&bytes)) {
                Ok(Report::Progress(progress)) => control.report(progress, 1.0),
                Ok(Report::Done(result)) => return Poll::Ready(result.map_err(|cause| anyhow!(cause))),
                Err(cause) => return Poll::Ready(Err(anyhow!("the browser could not finish this ({cause})"))),
            }
        }
        if control.is_stopped() {
            return Poll::Ready(Err(Error::Cancelled.into()));
        }
        WAITING.lock().unwrap_or_else(PoisonError::into_inner).push(context.waker().clone());
        Poll::Pending
    })
    .await
}
