//! The first half minute: three cells, a glider, and from there in one move to the whole soup that sent it.

use std::time::Duration;

use bevy::prelude::*;

use super::boards::{BoardOpened, OpenBoard, Origin};
use crate::app::documents::settings::{Preference, Settings};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::panels::DialogCommand;
use crate::engine::soup::random_seed;
use crate::engine::{Pattern, Point, Rect, Soup};
use crate::history::{Place, Recipe};
use crate::plugins::{
    BoardCamera, CameraCommand, ClockCommand, EditorCommand, FrameWanted, LifeBoard, Playback, Speed, Tool,
};

pub(crate) const THREE_CELLS: Rect = Rect::centred(3, 1);
const SOUP_SIDE: u32 = 2048;
/// By [`GLIDER_GENERATION`] this soup has sent a glider into [`GLIDER_VIEW`], and has made a very rare object.
const SEED: u64 = 39;
const GLIDER_GENERATION: u128 = 1000;
pub(crate) const GLIDER_VIEW: Rect = Rect::at(Point::new(80, -1223), 16, 16);
const STEPS: u128 = 2;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Opening>().add_message::<OpeningCommand>().add_to_phase(Phase::Features, (steer, enter));
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Stage {
    Toggle,
    Step,
    Glider,
    PullBack,
    Soup,
    Landmark,
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(crate) enum OpeningCommand {
    /// Does what the player is asked to, or ends the wait.
    Next,
    Skip,
}

#[derive(Resource, Default)]
pub(crate) struct Opening {
    stage: Option<Stage>,
    /// The stage that the board, the clock and the camera have been set up for.
    entered: Option<Stage>,
    /// How long the stage has had what it waits for.
    lingered: Duration,
    /// The boards that it has asked for, and that have yet to open.
    awaited: usize,
}

impl Opening {
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    pub fn explains(&self) -> bool {
        self.stage == Some(Stage::Step)
    }
}

impl Stage {
    fn next(self) -> Option<Self> {
        [Self::Step, Self::Glider, Self::PullBack, Self::Soup, Self::Landmark].get(self as usize).copied()
    }

    /// None for the last, which stays until the player goes on.
    fn lingers(self) -> Option<Duration> {
        [0.0, 2.0, 6.0, 0.0, 6.0].get(self as usize).copied().map(Duration::from_secs_f32)
    }

    fn is_fulfilled(self, board: &LifeBoard, camera: &BoardCamera) -> bool {
        match self {
            Self::Toggle => THREE_CELLS.points().all(|cell| board.shown(cell) == Some(1)),
            Self::Step => board.generation() >= STEPS,
            Self::Glider => board.generation() >= GLIDER_GENERATION,
            Self::PullBack | Self::Soup | Self::Landmark => !camera.is_moving(),
        }
    }
}

fn steer(
    mut opening: ResMut<Opening>,
    (mut actions, mut commands, mut opened): (
        MessageReader<Action>,
        MessageReader<OpeningCommand>,
        MessageReader<BoardOpened>,
    ),
    (mut board, camera, settings, time): (ResMut<LifeBoard>, Res<BoardCamera>, Res<Settings>, Res<Time<Real>>),
    (mut clock, mut frames): (MessageWriter<ClockCommand>, MessageWriter<FrameWanted>),
) {
    let (command, opened) = (commands.read().last().copied(), opened.read().count());
    let mut goes_on = false;
    for action in actions.read() {
        match action {
            Action::Opening => *opening = Opening { stage: Some(Stage::Toggle), ..default() },
            Action::NextLandmark | Action::Help => goes_on = true,
            _ => {}
        }
    }
    let Some(stage) = opening.stage.filter(|_| opening.stage == opening.entered) else { return };
    frames.write(FrameWanted(Duration::from_millis(200)));
    // Any other board is one that the player has asked for.
    let Some(awaited) = opening.awaited.checked_sub(opened) else {
        *opening = Opening::default();
        return;
    };
    opening.awaited = awaited;
    let is_fulfilled = awaited == 0 && board.is_current() && stage.is_fulfilled(&board, &camera);
    let has_lingered = is_fulfilled && stage.lingers().is_some_and(|time| opening.lingered >= time);
    if is_fulfilled {
        opening.lingered += time.delta();
    }
    let waits_for_player = settings.wants_less_motion() && !matches!(stage, Stage::Toggle | Stage::PullBack);
    match (command, stage) {
        (Some(OpeningCommand::Skip), _) => opening.stage = None,
        (Some(OpeningCommand::Next), Stage::Toggle) => board.set_all(THREE_CELLS.points(), true),
        (Some(OpeningCommand::Next), Stage::Step) if !is_fulfilled => _ = clock.write(ClockCommand::Step),
        (Some(OpeningCommand::Next), _) => opening.stage = stage.next(),
        (None, Stage::Landmark) if goes_on && !opening.lingered.is_zero() => opening.stage = None,
        (None, _) if has_lingered && !waits_for_player => opening.stage = stage.next(),
        (None, _) => {}
    }
}

fn enter(
    mut opening: ResMut<Opening>,
    (settings, mut preferences): (Res<Settings>, MessageWriter<Preference>),
    (mut boards, mut asked): (MessageWriter<OpenBoard>, MessageWriter<Asked>),
    (mut clock, mut camera): (MessageWriter<ClockCommand>, MessageWriter<CameraCommand>),
    (mut editor, mut dialogs): (MessageWriter<EditorCommand>, MessageWriter<DialogCommand>),
    mut frames: MessageWriter<FrameWanted>,
) {
    let (stage, soup) = (opening.stage, Soup::new(SOUP_SIDE, SOUP_SIDE, SEED));
    let left = std::mem::replace(&mut opening.entered, stage);
    if left == stage {
        return;
    }
    frames.write(FrameWanted::NOW);
    opening.lingered = Duration::ZERO;
    let place =
        |pattern: Pattern, generation: u128, view: Rect| Place::at(Recipe::of(pattern.into()), generation, view);
    match stage {
        Some(Stage::Toggle) => {
            preferences.write(Preference::HasSeenOpening);
            dialogs.write(DialogCommand::CloseAll);
            editor.write_batch([EditorCommand::Cancel, EditorCommand::SetTool(Tool::Draw)]);
            clock.write(ClockCommand::SetSpeed(Speed::Rate(4.0)));
            boards.write(OpenBoard::at(place(Pattern::default(), 0, Rect::centred(9, 9)), Origin::Practice, false));
            opening.awaited += 1;
        }
        Some(Stage::Glider) => {
            boards.write(OpenBoard::at(place(soup.into(), GLIDER_GENERATION, GLIDER_VIEW), Origin::New, true));
            opening.awaited += 1;
        }
        Some(Stage::PullBack) => {
            camera.write(CameraCommand::Roam(soup.rect()));
            clock.write(ClockCommand::SetSpeed(Speed::default()));
            clock.write_batch(settings.wants_less_motion().then_some(ClockCommand::Set(Playback::Paused)));
        }
        Some(Stage::Landmark) => _ = asked.write(Asked(Action::NextLandmark)),
        None if left < Some(Stage::PullBack) => {
            clock.write(ClockCommand::SetSpeed(Speed::default()));
            boards.write(OpenBoard::new(Soup { seed: random_seed(), ..soup }.into(), !settings.wants_less_motion()));
        }
        Some(Stage::Step | Stage::Soup) | None => {}
    }
}
