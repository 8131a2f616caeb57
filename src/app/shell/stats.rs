//! `--stats`: how long our own systems take, apart from Bevy's and the renderer's work.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde::Serialize;

use crate::app::frame::{DrawPanels, Phase};
use crate::app::options::Options;
use crate::app::screen::Drawing;
use crate::plugins::{LifeBoard, LifeClock, LifeSystems};
use crate::stderr;

pub(crate) fn plugin(app: &mut App) {
    if let Some(path) = app.world().resource::<Options>().stats.clone() {
        app.insert_resource(Stats::new(path))
            .add_systems(Update, (begin_frame.before(LifeSystems::Receive), stop_watch.after(Phase::Present)))
            .add_systems(DrawPanels, (start_watch.before(Drawing), stop_watch.after(Drawing)));
    }
}

/// Times a stretch of one thread. A software renderer can take its core away meanwhile, so on Linux
/// the time spent waiting for a core is told apart.
#[derive(Clone, Copy)]
struct Stopwatch {
    started: Instant,
    waited: Duration,
}

impl Stopwatch {
    fn start() -> Self {
        let counters = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        let nanoseconds = counters.split(' ').nth(1).and_then(|nanoseconds| nanoseconds.parse().ok());
        Self { started: Instant::now(), waited: Duration::from_nanos(nanoseconds.unwrap_or(0)) }
    }
}

#[derive(Resource)]
struct Stats {
    path: PathBuf,
    frame_began: Instant,
    watch: Stopwatch,
    /// Of each frame so far.
    frames: Vec<Duration>,
    /// The same with the waits for a core.
    wall_frames: Vec<Duration>,
    running: Duration,
    generations: u128,
    longest_wait: Duration,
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
    fn new(path: PathBuf) -> Self {
        Self {
            path,
            frame_began: Instant::now(),
            watch: Stopwatch::start(),
            frames: Vec::new(),
            wall_frames: Vec::new(),
            running: Duration::ZERO,
            generations: 0,
            longest_wait: Duration::ZERO,
        }
    }

    fn write(&mut self) -> anyhow::Result<()> {
        self.frames.sort_unstable();
        self.wall_frames.sort_unstable();
        let percentile = |frames: &[Duration], share: f64| {
            frames
                .get((frames.len().saturating_sub(1) as f64 * share) as usize)
                .map_or(0.0, |time| time.as_secs_f64() * 1e3)
        };
        let generations = self.generations;
        let report = Report {
            frames: self.frames.len(),
            generations,
            running_seconds: self.running.as_secs_f64(),
            generations_per_second: generations as f64 / self.running.as_secs_f64().max(1e-9),
            systems_ms_p50: percentile(&self.frames, 0.5),
            systems_ms_p99: percentile(&self.frames, 0.99),
            systems_wall_ms_p99: percentile(&self.wall_frames, 0.99),
            systems_ms_max: percentile(&self.frames, 1.0),
            step_wait_ms_max: self.longest_wait.as_secs_f64() * 1e3,
        };
        crate::format::write_atomically(&self.path, |file| Ok(serde_json::to_writer_pretty(file, &report)?))
    }
}

/// However the program ends: the system can close it without asking our systems.
impl Drop for Stats {
    fn drop(&mut self) {
        if let Err(error) = self.write() {
            stderr::say_at_exit(format!("cannot write {}: {error:#}", self.path.display()));
        }
    }
}

fn begin_frame(mut stats: ResMut<Stats>, clock: Res<LifeClock>, board: Res<LifeBoard>) {
    let since_last = std::mem::replace(&mut stats.frame_began, Instant::now()).elapsed();
    if clock.is_running() {
        stats.running += since_last;
    }
    (stats.generations, stats.longest_wait) = (board.status().generations_stepped, board.longest_wait());
    stats.frames.push(Duration::ZERO);
    stats.wall_frames.push(Duration::ZERO);
    stats.watch = Stopwatch::start();
}

fn start_watch(mut stats: ResMut<Stats>) {
    stats.watch = Stopwatch::start();
}

fn stop_watch(stats: ResMut<Stats>) {
    let Stats { watch, frames, wall_frames, .. } = stats.into_inner();
    let waited = Stopwatch::start().waited.saturating_sub(watch.waited);
    if let (Some(own), Some(wall)) = (frames.last_mut(), wall_frames.last_mut()) {
        *own += watch.started.elapsed().saturating_sub(waited);
        *wall += watch.started.elapsed();
    }
}
