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

#[derive(Resource)]
pub(super) struct Stats {
    path: Option<PathBuf>,
    frame_began: Instant,
    /// Of each frame so far. Kept only if there is a file to write.
    frames: Vec<Duration>,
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
    systems_ms_max: f64,
}

impl Stats {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, frame_began: Instant::now(), frames: Vec::new(), running: Duration::ZERO }
    }

    pub fn add_to_frame(&mut self, time: Duration) {
        self.frames.last_mut().into_iter().for_each(|frame| *frame += time);
    }

    pub fn write(&mut self, generations: u128) -> anyhow::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        self.frames.sort_unstable();
        let percentile = |share: f64| {
            self.frames
                .get((self.frames.len().saturating_sub(1) as f64 * share) as usize)
                .map_or(0.0, |time| time.as_secs_f64() * 1e3)
        };
        let report = Report {
            frames: self.frames.len(),
            generations,
            running_seconds: self.running.as_secs_f64(),
            generations_per_second: generations as f64 / self.running.as_secs_f64().max(1e-9),
            systems_ms_p50: percentile(0.5),
            systems_ms_p99: percentile(0.99),
            systems_ms_max: percentile(1.0),
        };
        crate::format::write_atomically(path, |file| Ok(serde_json::to_writer_pretty(file, &report)?))
    }
}

fn begin_frame(mut stats: ResMut<Stats>, simulation: Res<Simulation>) {
    let since_last = std::mem::replace(&mut stats.frame_began, Instant::now()).elapsed();
    if simulation.is_running() {
        stats.running += since_last;
    }
}

fn end_update(mut stats: ResMut<Stats>) {
    if stats.path.is_some() {
        let time = stats.frame_began.elapsed();
        stats.frames.push(time);
    }
}
