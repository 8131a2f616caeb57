//! The grid's resource, and the clock that steps it from `FixedUpdate`.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Frame;
use super::game::{Game, Wake};
use crate::engine::{Config, Error, Point, Raster, Soup};
use crate::session::{Overview, Pace, SessionHandle, Status};

const TICKS_PER_SECOND: f64 = 60.0;
/// Above this, generations are handed out in pairs, so that blinkers hold still.
const FASTEST_SINGLE_STEPS: f64 = 30.0;
/// Frames may be this far apart before generations are dropped.
const LONGEST_DEBT_SECONDS: f64 = 0.25;

/// Takes in the news from the session.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Receiving;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .add_systems(FixedUpdate, owe_generations)
        .add_systems(Update, receive.in_set(Receiving).in_set(Frame::Receive));
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Speed {
    /// Generations a second.
    Rate(f64),
    Unlimited,
    /// Steps of two to this power, one a tick at most.
    Leap(u32),
}

impl Default for Speed {
    fn default() -> Self {
        Self::Rate(60.0)
    }
}

impl Speed {
    /// Slow enough to follow a small pattern by eye.
    pub const WATCHING: Self = Self::Rate(15.0);

    /// The stops of the speed control, in order.
    pub fn stops() -> Vec<Self> {
        let rates = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000].map(|rate| Self::Rate(rate.into()));
        rates
            .into_iter()
            .chain([Self::Unlimited])
            .chain([12, 14, 16, 18, 20, 24, 28, 32, 40, 48].map(Self::Leap))
            .collect()
    }

    pub fn stop_index(self) -> usize {
        Self::stops().iter().rposition(|&stop| stop <= self).unwrap_or(0)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.strip_prefix("2^").map(str::parse), text.parse::<f64>()) {
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Unlimited),
            (Some(Ok(exponent @ 0..=100)), _) => Ok(Self::Leap(exponent)),
            (_, Ok(rate)) if rate > 0.0 && rate <= 1e30 => Ok(Self::Rate(rate)),
            _ => Err("expected a positive number of generations a second, max, or 2^K".into()),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate(rate) => write!(out, "{rate} gen/s"),
            Self::Unlimited => out.write_str("Unlimited"),
            Self::Leap(exponent) => write!(out, "2^{exponent} a step"),
        }
    }
}

/// Holds the grid, through the thread that steps it, and the latest that is known of it.
#[derive(Resource)]
pub(super) struct Simulation {
    pub session: SessionHandle,
    pub config: Config,
    pub status: Status,
    pub picture: Raster,
    pub overview: Overview,
    /// Raised with each new picture and overview.
    pub pictures_received: u64,
    pub overviews_received: u64,
    /// The recipe for the next random soup.
    pub soup: Soup,
    pub is_ambient: bool,
    pub restarts_at: Option<Instant>,
    speed: Speed,
    pace: Pace,
    is_suspended: bool,
    fraction_owed: f64,
    /// The generations stepped so far, at moments during the last second or two.
    odometer: VecDeque<(Instant, u128)>,
}

impl Simulation {
    pub fn new(config: &Config, wake: &Wake, is_ambient: bool) -> Result<Self, Error> {
        let wake = wake.clone();
        Ok(Self {
            session: SessionHandle::spawn(config, move || wake.call())?,
            config: config.clone(),
            status: Status::default(),
            picture: Raster::default(),
            overview: Overview::default(),
            pictures_received: 0,
            overviews_received: 0,
            soup: Soup::new(512, 512, 0),
            is_ambient,
            restarts_at: None,
            speed: Speed::default(),
            pace: Pace::Paused,
            is_suspended: false,
            fraction_owed: 0.0,
            odometer: VecDeque::new(),
        })
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn is_running(&self) -> bool {
        self.pace != Pace::Paused && !self.is_suspended
    }

    pub fn set_pace(&mut self, pace: Pace) {
        (self.pace, self.fraction_owed) = (pace, 0.0);
        self.odometer.clear();
        self.session.set_pace(if self.is_suspended { Pace::Paused } else { pace });
    }

    pub fn play(&mut self) {
        self.set_pace(if self.speed == Speed::Unlimited { Pace::Unlimited } else { Pace::Forwards });
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if matches!(self.pace, Pace::Forwards | Pace::Unlimited) {
            self.play();
        }
    }

    /// Holds the clock while nobody can see the window.
    pub fn suspend(&mut self, is_suspended: bool) {
        if std::mem::replace(&mut self.is_suspended, is_suspended) != is_suspended {
            self.set_pace(self.pace);
        }
    }

    /// Whether the status includes everything that was asked for.
    pub fn is_current(&self) -> bool {
        self.status.tasks_done == self.session.tasks_posted()
    }

    /// The generations a second that are really achieved.
    pub fn rate(&self) -> f64 {
        match (self.odometer.front(), self.odometer.back()) {
            (Some(&(then, before)), Some(&(now, after))) if now > then => {
                (after - before) as f64 / (now - then).as_secs_f64()
            }
            _ => 0.0,
        }
    }

    /// A cell's state as the player sees it, if the picture is fine enough to tell.
    pub fn shown(&self, cell: Point) -> Option<bool> {
        self.picture.index(cell).filter(|_| self.picture.shift == 0).map(|index| self.picture.texels[index][0] != 0)
    }
}

fn owe_generations(mut simulation: ResMut<Simulation>) {
    if !simulation.is_running() {
        return;
    }
    let rate = match (simulation.speed, simulation.pace) {
        (_, Pace::Unlimited) => return,
        (Speed::Leap(exponent), _) => return simulation.session.owe(1 << exponent, 1 << exponent),
        (Speed::Unlimited, _) => 10_000.0,
        (Speed::Rate(rate), _) => rate,
    };
    let unit = if rate > FASTEST_SINGLE_STEPS { 2.0 } else { 1.0 };
    // The small excess keeps rounding from delaying a generation by a tick.
    simulation.fraction_owed += rate / TICKS_PER_SECOND + 1e-9;
    let due = (simulation.fraction_owed / unit).floor() * unit;
    simulation.fraction_owed -= due;
    if due > 0.0 {
        simulation.session.owe(due as u128, ((rate * LONGEST_DEBT_SECONDS / unit).ceil() * unit) as u128);
    }
}

fn receive(mut game: Game) {
    let simulation = &mut *game.simulation;
    let news = simulation.session.take_news();
    if let Some(picture) = news.picture {
        (simulation.picture, simulation.pictures_received) = (picture, simulation.pictures_received + 1);
    }
    if let Some(overview) = news.overview {
        (simulation.overview, simulation.overviews_received) = (overview, simulation.overviews_received + 1);
    }
    if let Some(status) = news.status {
        if simulation.is_running()
            && simulation.odometer.back().is_none_or(|&(_, stepped)| stepped != status.generations_stepped)
        {
            simulation.odometer.push_back((Instant::now(), status.generations_stepped));
            while simulation.odometer.len() > 3 && simulation.odometer[1].0.elapsed() > Duration::from_secs(1) {
                simulation.odometer.pop_front();
            }
        }
        if simulation.pace == Pace::Backwards && status.generation == status.timeline.first {
            simulation.set_pace(Pace::Paused);
        }
        simulation.soup = status.soup.unwrap_or(simulation.soup);
        game.editor.pending.retain(|stroke| stroke.task > status.tasks_done);
        game.simulation.status = status;
    }
    if let Some(error) = news.error {
        game.simulation.set_pace(Pace::Paused);
        game.warn(format!("Paused: {error}"));
    }
    if game.simulation.is_running() {
        let seconds = if let Speed::Rate(rate) = game.simulation.speed {
            (0.5 / rate).clamp(1.0 / TICKS_PER_SECOND, 0.1)
        } else {
            1.0 / TICKS_PER_SECOND
        };
        // At unlimited speed there is no clock to keep: each new picture asks for its own frame.
        let is_free_running = game.simulation.pace == Pace::Unlimited;
        game.agenda.frame_within(Duration::from_secs_f64(if is_free_running { 0.25 } else { seconds }));
    }
}
