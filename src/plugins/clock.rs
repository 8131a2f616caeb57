//! The board's own time. Pausing it or changing its speed leaves the rest of the game alone.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

use super::board::{BoardError, LifeBoard, RunEnded};
use super::schedule::{FrameWanted, Slot};
use super::speed::Speed;
use crate::session::protocol::{Command, Destination, Pace, Setting};

/// Above this, generations are handed out in pairs, so that blinkers hold still.
const FASTEST_SINGLE_STEPS: f64 = 30.0;
const FAST_FORWARD: f64 = 8.0;
/// Frames may be this far apart before generations are dropped.
const LONGEST_DEBT_SECONDS: f64 = 0.25;
/// Going back is a replay, which has no unlimited speed.
const FASTEST_BACKWARDS: f64 = 10_000.0;
/// At unlimited speed, a board that only repeats itself moves on this often.
const DOZE: Duration = Duration::from_secs(1);

/// Adds [`LifeClock`], which steps the board from `FixedUpdate` and obeys [`ClockCommand`].
/// It starts paused.
pub struct ClockPlugin;

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        app.init_resource::<LifeClock>()
            .register_type::<LifeClock>()
            .init_state::<Playback>()
            .add_message::<ClockCommand>()
            .add_systems(FixedUpdate, owe_generations.in_set(Slot::Tick))
            .add_systems(Update, (obey, keep_up).chain().in_set(Slot::Clock));
    }
}

/// Which way the board's time goes. As a Bevy state it follows [`LifeClock::playback`] by a frame;
/// change it with a [`ClockCommand`].
#[derive(States, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Playback {
    /// It stands still.
    #[default]
    Paused,
    /// It runs.
    Forwards,
    /// It retraces its past, and pauses at its start.
    Backwards,
}

/// Moves the board through time.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClockCommand {
    /// Plays, pauses or plays backwards.
    Set(Playback),
    /// Plays this way if it does not yet, and pauses otherwise. During a long journey it ends that.
    Toggle(Playback),
    /// Plays eight times as fast, until the next change of playback or speed.
    FastForward,
    /// Plays at full speed, and pauses once the population only repeats itself or grows steadily.
    RunUntilSettled,
    /// Pauses, and gives up a journey or a load that is under way.
    Halt,
    /// Changes the speed, without starting or stopping.
    SetSpeed(Speed),
    /// Pauses, and goes a generation ahead, or a leap at such a speed.
    Step,
    /// Pauses, and goes as far back.
    StepBack,
    /// Goes this many generations ahead, without pausing.
    Skip(u128),
    /// Pauses, and goes to a generation, earlier or later.
    GoTo(u128),
    /// The same for a slider: of several in a row, only the last is sure to be visited.
    Scrub(u128),
    /// Pauses, and goes to the moment before the last change.
    Undo,
    /// Pauses, and makes the last undone change again.
    Redo,
    /// Holds the clock without pausing it, such as while nobody can see the board.
    Suspend(bool),
}

/// How the board goes forwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum Gait {
    /// At its speed.
    #[default]
    Usual,
    /// After [`ClockCommand::FastForward`].
    Fast,
    /// After [`ClockCommand::RunUntilSettled`].
    UntilSettled,
}

/// The board's speed and direction.
#[derive(Resource, Debug, Default, Reflect)]
#[reflect(Resource)]
pub struct LifeClock {
    speed: Speed,
    playback: Playback,
    is_suspended: bool,
    gait: Gait,
    fraction_owed: f64,
    dozes_until: Duration,
    /// The generations stepped so far, at moments during the last second or two.
    odometer: VecDeque<(Duration, u128)>,
}

impl LifeClock {
    /// The speed that was asked for.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Which way time goes.
    pub fn playback(&self) -> Playback {
        self.playback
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

    /// Whether it plays, either way, and is not suspended.
    pub fn is_running(&self) -> bool {
        self.pace() != Pace::Paused
    }

    fn pace(&self) -> Pace {
        match (self.playback, self.speed) {
            _ if self.is_suspended => Pace::Paused,
            (Playback::Paused, _) => Pace::Paused,
            (Playback::Backwards, _) => Pace::Backwards,
            (Playback::Forwards, _) if self.gait == Gait::UntilSettled => Pace::UntilSettled,
            (Playback::Forwards, Speed::Unlimited) => Pace::Unlimited,
            (Playback::Forwards, _) => Pace::Forwards,
        }
    }

    /// How it goes forwards.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    fn set(&mut self, playback: Playback, board: &mut LifeBoard) {
        (self.playback, self.gait) = (playback, Gait::Usual);
        self.set_pace(board);
    }

    fn set_pace(&mut self, board: &mut LifeBoard) {
        self.fraction_owed = 0.0;
        self.odometer.clear();
        board.adjust(Setting::Pace(self.pace()));
    }

    fn travel(&mut self, command: Command, board: &mut LifeBoard) {
        self.set(Playback::Paused, board);
        board.send(command);
    }

    fn obey(&mut self, command: ClockCommand, board: &mut LifeBoard) {
        match command {
            ClockCommand::Set(playback) => self.set(playback, board),
            ClockCommand::Toggle(_) if board.is_on_long_journey() => self.obey(ClockCommand::Halt, board),
            ClockCommand::FastForward | ClockCommand::RunUntilSettled => {
                self.gait = if command == ClockCommand::FastForward { Gait::Fast } else { Gait::UntilSettled };
                self.playback = Playback::Forwards;
                self.set_pace(board);
            }
            ClockCommand::Halt => {
                board.interrupt();
                self.set(Playback::Paused, board);
            }
            ClockCommand::Toggle(way) => {
                let stops = self.playback == way || self.playback == Playback::Backwards;
                self.set(if stops { Playback::Paused } else { way }, board);
            }
            ClockCommand::SetSpeed(speed) => {
                self.speed = speed;
                self.set(self.playback, board);
            }
            ClockCommand::Step => self.travel(Command::GoTo(Destination::Ahead(self.speed.stride())), board),
            ClockCommand::StepBack => self.travel(Command::GoTo(Destination::Back(self.speed.stride())), board),
            ClockCommand::Skip(generations) => _ = board.send(Command::GoTo(Destination::Ahead(generations))),
            ClockCommand::GoTo(generation) => self.travel(Command::GoTo(Destination::Generation(generation)), board),
            ClockCommand::Scrub(generation) => self.travel(Command::GoTo(Destination::Scrub(generation)), board),
            ClockCommand::Undo => self.travel(Command::Undo, board),
            ClockCommand::Redo => self.travel(Command::Redo, board),
            ClockCommand::Suspend(is_suspended) => {
                self.is_suspended = is_suspended;
                self.set_pace(board);
            }
        }
    }
}

fn owe_generations(mut clock: ResMut<LifeClock>, mut board: ResMut<LifeBoard>, tick: Res<Time>, real: Res<Time<Real>>) {
    // The time that a board takes to load is not its to catch up on.
    if !clock.is_running() || board.is_starting() || clock.gait == Gait::UntilSettled {
        return;
    }
    let rate = match clock.speed {
        Speed::Unlimited if clock.pace() == Pace::Unlimited => {
            if board.status().is_asleep && real.elapsed() >= clock.dozes_until {
                clock.dozes_until = real.elapsed() + DOZE;
                board.adjust(Setting::Owe { generations: 1, most: 1 });
            }
            return;
        }
        Speed::Leap(_) => {
            return board.adjust(Setting::Owe { generations: clock.speed.stride(), most: clock.speed.stride() });
        }
        Speed::Unlimited => FASTEST_BACKWARDS,
        Speed::Rate(rate) if clock.gait == Gait::Fast => rate * FAST_FORWARD,
        Speed::Rate(rate) => rate,
    };
    let unit = if rate > FASTEST_SINGLE_STEPS { 2.0 } else { 1.0 };
    // A tick is rounded to nanoseconds, which must not delay a generation to the next one.
    clock.fraction_owed += rate * (tick.delta_secs_f64() + 1e-9);
    let due = (clock.fraction_owed / unit).floor() * unit;
    clock.fraction_owed -= due;
    if due > 0.0 {
        let most = ((rate * LONGEST_DEBT_SECONDS / unit).ceil() * unit).max(due);
        board.adjust(Setting::Owe { generations: due as u128, most: most as u128 });
    }
}

fn obey(
    mut clock: ResMut<LifeClock>,
    mut board: ResMut<LifeBoard>,
    mut commands: MessageReader<ClockCommand>,
    (mut errors, mut fates): (MessageReader<BoardError>, MessageReader<RunEnded>),
) {
    let is_stalled = errors.read().filter(|error| error.has_paused).count() > 0;
    let is_at_start = board.is_current() && board.generation() == board.status().timeline.first;
    let has_settled = fates.read().count() > 0 && clock.gait == Gait::UntilSettled;
    if is_stalled || has_settled || (clock.playback == Playback::Backwards && is_at_start) {
        clock.set(Playback::Paused, &mut board);
    }
    for &command in commands.read() {
        clock.obey(command, &mut board);
    }
}

fn keep_up(
    mut clock: ResMut<LifeClock>,
    board: Res<LifeBoard>,
    (real, fixed): (Res<Time<Real>>, Res<Time<Fixed>>),
    (state, mut next_state): (Res<State<Playback>>, ResMut<NextState<Playback>>),
    mut frames: MessageWriter<FrameWanted>,
) {
    if *state.get() != clock.playback {
        next_state.set(clock.playback);
        frames.write(FrameWanted::NOW);
    }
    if !clock.is_running() {
        return;
    }
    let (now, stepped) = (real.elapsed(), board.status().generations_stepped);
    if clock.odometer.back().is_none_or(|&(_, before)| before != stepped) {
        clock.odometer.push_back((now, stepped));
        while clock.odometer.len() > 3 && now - clock.odometer[1].0 > Duration::from_secs(1) {
            clock.odometer.pop_front();
        }
    }
    frames.write(FrameWanted(match clock.speed {
        // There is no time to keep: each new picture asks for its own frame.
        _ if matches!(clock.pace(), Pace::Unlimited | Pace::UntilSettled) => DOZE,
        Speed::Rate(rate) if rate > 0.0 => Duration::from_secs_f64((0.5 / rate).min(0.1)).max(fixed.timestep()),
        _ => fixed.timestep(),
    }));
}
