//! `--stats`: how long our own systems take, apart from Bevy's and the renderer's work.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use serde::Serialize;

use super::Frame;
use super::simulation::Simulation;

pub(super) fn plugin(app: &mut App) {
    // Our systems form one chain, so other threads would only add hand-overs.
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    app.add_systems(Update, (begin_frame.before(Frame::Receive), end_update.after(Frame::Show)));
}

/// Times a stretch of one thread. A software renderer can take its core away meanwhile, so on Linux
/// the time spent waiting for a core is told apart.
#[derive(Clone, Copy)]
pub(super) struct Stopwatch {
    started: Instant,
    waited: Duration,
}

fn time_waited_for_a_core() -> Duration {
    let counters = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(counters.split(' ').nth(1).and_then(|nanoseconds| nanoseconds.parse().ok()).unwrap_or(0))
}

#[derive(Resource)]
pub(super) struct Stats {
    path: Option<PathBuf>,
    frame_began: Stopwatch,
    /// Of each frame so far. Kept only if there is a file to write.
    frames: Vec<Duration>,
    /// The same with the waits for a core.
    wall_frames: Vec<Duration>,
    running: Duration,
}

#[derive(Serialize)]
struct Report {
    frames: usize,
    generations: u128,
    running_seconds: f64,
    generations_per_second: f64,
    systems_ms_p50: f64,
    systems_ms_p99: f64,
    systems_wall_ms_p99: f64,
    systems_ms_max: f64,
    step_wait_ms_max: f64,
}

impl Stats {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            path,
            frame_began: Stopwatch { started: Instant::now(), waited: Duration::ZERO },
            frames: Vec::new(),
            wall_frames: Vec::new(),
            running: Duration::ZERO,
        }
    }

    pub fn stopwatch(&self) -> Stopwatch {
        Stopwatch {
            started: Instant::now(),
            waited: self.path.as_ref().map_or(Duration::ZERO, |_| time_waited_for_a_core()),
        }
    }

    pub fn add_to_frame(&mut self, since: Stopwatch) {
        let waited = self.stopwatch().waited.saturating_sub(since.waited);
        if let (Some(own), Some(wall)) = (self.frames.last_mut(), self.wall_frames.last_mut()) {
            *own += since.started.elapsed().saturating_sub(waited);
            *wall += since.started.elapsed();
        }
    }

    pub fn write(&mut self, simulation: &Simulation) -> anyhow::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        self.frames.sort_unstable();
        self.wall_frames.sort_unstable();
        let percentile = |frames: &[Duration], share: f64| {
            frames
                .get((frames.len().saturating_sub(1) as f64 * share) as usize)
                .map_or(0.0, |time| time.as_secs_f64() * 1e3)
        };
        let generations = simulation.status.generations_stepped;
        let report = Report {
            frames: self.frames.len(),
            generations,
            running_seconds: self.running.as_secs_f64(),
            generations_per_second: generations as f64 / self.running.as_secs_f64().max(1e-9),
            systems_ms_p50: percentile(&self.frames, 0.5),
            systems_ms_p99: percentile(&self.frames, 0.99),
            systems_wall_ms_p99: percentile(&self.wall_frames, 0.99),
            systems_ms_max: percentile(&self.frames, 1.0),
            step_wait_ms_max: simulation.session.longest_step_wait().as_secs_f64() * 1e3,
        };
        crate::format::write_atomically(path, |file| Ok(serde_json::to_writer_pretty(file, &report)?))
    }
}

fn begin_frame(mut stats: ResMut<Stats>, simulation: Res<Simulation>) {
    let now = stats.stopwatch();
    let since_last = std::mem::replace(&mut stats.frame_began, now).started.elapsed();
    if simulation.is_running() {
        stats.running += since_last;
    }
}

fn end_update(mut stats: ResMut<Stats>) {
    if stats.path.is_some() {
        let began = stats.frame_began;
        stats.frames.push(Duration::ZERO);
        stats.wall_frames.push(Duration::ZERO);
        stats.add_to_frame(began);
    }
}
