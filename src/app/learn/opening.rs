//! The first half minute: three cells, a glider, and from there in one move to the whole soup that sent it.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::documents::open_board::{OpenBoard, Origin};
use crate::app::documents::settings::{Preference, Settings};
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::{Action, Asked};
use crate::app::shell::panels::DialogCommand;
use crate::engine::soup::random_seed;
use crate::engine::{Pattern, Point, Rect, Soup};
use crate::plugins::{
    BoardCamera, BoardStarted, CameraCommand, ClockCommand, Course, EditorCommand, FrameWanted, LifeBoard, LifeClock,
    Place, Playback, Speed, Tool,
};

pub(crate) const THREE_CELLS: Rect = Rect::centred(3, 1);
const SOUP_SIDE: u32 = 2048;
/// By [`GLIDER_GENERATION`] this soup has sent a glider into [`GLIDER_VIEW`], and has made a very rare object.
const SEED: u64 = 39;
const GLIDER_GENERATION: u128 = 1000;
pub(crate) const GLIDER_VIEW: Rect = GLIDER.grown(7);
const GLIDER: Rect = Rect::at(Point::new(90, -1213), 3, 3);
const GLIDER_VELOCITY: [f64; 2] = [-0.25; 2];
const SLOWLY: Speed = Speed::Rate(5.0);
pub(super) const STEPS: u128 = 2;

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
    /// The generation at which the three cells were there.
    drawn_at: u128,
    /// The boards that it has asked for, and that have yet to open.
    awaited: usize,
}

impl Opening {
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    /// Since the three cells were drawn.
    pub(super) fn steps(&self, board: &LifeBoard) -> u128 {
        board.generation().saturating_sub(self.drawn_at)
    }

    pub fn explains(&self) -> bool {
        self.stage == Some(Stage::Step)
    }
}

impl Stage {
    /// The next, and how many seconds this one stays once it has what it waits for. The last stays until it is ended.
    fn sequel(self) -> Option<(Self, u64)> {
        match self {
            Self::Toggle => Some((Self::Step, 0)),
            Self::Step => Some((Self::Glider, 3)),
            Self::Glider => Some((Self::PullBack, 5)),
            Self::PullBack => Some((Self::Soup, 0)),
            Self::Soup => Some((Self::Landmark, 6)),
            Self::Landmark => None,
        }
    }
}

fn steer(
    mut opening: ResMut<Opening>,
    (mut actions, mut commands, mut opened): (
        MessageReader<Action>,
        MessageReader<OpeningCommand>,
        MessageReader<BoardStarted>,
    ),
    (mut board, camera, settings, time): (ResMut<LifeBoard>, Res<BoardCamera>, Res<Settings>, Res<Time<Real>>),
    (speed, mut clock): (Res<LifeClock>, MessageWriter<ClockCommand>),
    (mut moves, mut frames): (MessageWriter<CameraCommand>, MessageWriter<FrameWanted>),
) {
    let (mut command, opened) = (commands.read().last().copied(), opened.read().count());
    for action in actions.read() {
        match (action, opening.stage) {
            (Action::Opening, _) => *opening = Opening { stage: Some(Stage::Toggle), ..default() },
            (Action::Step, Some(Stage::Toggle)) | (Action::Help, Some(Stage::Landmark)) => {
                command = Some(OpeningCommand::Next)
            }
            _ => {}
        }
    }
    let Some(stage) = opening.stage.filter(|_| opening.stage == opening.entered) else { return };
    frames.write(FrameWanted(Duration::from_millis(200)));
    // Any other board is one that the player has asked for.
    let Some(awaited) = opening.awaited.checked_sub(opened) else {
        if speed.speed() == SLOWLY {
            clock.write(ClockCommand::SetSpeed(Speed::default()));
        }
        *opening = Opening::default();
        return;
    };
    opening.awaited = awaited;
    let has_its_wish = match stage {
        Stage::Toggle => THREE_CELLS.points().all(|cell| board.shown(cell) == Some(1)),
        Stage::Step => opening.steps(&board) >= STEPS,
        Stage::Glider => board.generation() >= GLIDER_GENERATION,
        Stage::PullBack | Stage::Soup | Stage::Landmark => !camera.is_moving(),
    };
    let is_fulfilled = has_its_wish && awaited == 0 && board.is_current();
    let has_lingered = is_fulfilled && stage.sequel().is_some_and(|(_, seconds)| opening.lingered.as_secs() >= seconds);
    if is_fulfilled && stage == Stage::Glider && opening.lingered.is_zero() {
        moves.write(CameraCommand::Follow(Some(Course::new(GLIDER, GLIDER_GENERATION, GLIDER_VELOCITY))));
    }
    if is_fulfilled {
        opening.lingered += time.delta();
    }
    if stage == Stage::Toggle {
        opening.drawn_at = board.generation();
    }
    let (next, waits_for_player) =
        (stage.sequel().map(|(next, _)| next), settings.wants_less_motion() && stage != Stage::Toggle);
    match (command, stage) {
        (Some(OpeningCommand::Skip), _) => opening.stage = None,
        (Some(OpeningCommand::Next), Stage::Toggle) => board.set_all(THREE_CELLS.points(), true),
        (Some(OpeningCommand::Next), Stage::Step) if !is_fulfilled => _ = clock.write(ClockCommand::Step),
        (Some(OpeningCommand::Next), _) => opening.stage = next,
        (None, _) if has_lingered && !waits_for_player => opening.stage = next,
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
    let place = |pattern: Pattern, generation: u128, view: Rect| Place::from(pattern).after(generation).with_view(view);
    match stage {
        Some(Stage::Toggle) => {
            preferences.write(Preference::HasSeenOpening);
            dialogs.write(DialogCommand::CloseAll);
            editor.write_batch([EditorCommand::Cancel, EditorCommand::SetTool(Tool::Draw)]);
            clock.write(ClockCommand::SetSpeed(SLOWLY));
            boards.write(OpenBoard::at(place(Pattern::default(), 0, Rect::centred(9, 9)), Origin::Practice, false));
            opening.awaited += 1;
        }
        Some(Stage::Glider) => {
            boards.write(OpenBoard::at(place(soup.into(), GLIDER_GENERATION, GLIDER_VIEW), Origin::New, true));
            opening.awaited += 1;
        }
        Some(Stage::PullBack) => {
            camera.write(CameraCommand::Roam(soup.rect()));
            if settings.wants_less_motion() {
                clock.write(ClockCommand::Set(Playback::Paused));
            }
        }
        Some(Stage::Landmark) => _ = asked.write(Asked(Action::NextLandmark)),
        Some(Stage::Soup) | None => {
            clock.write(ClockCommand::SetSpeed(Speed::default()));
            if left < Some(Stage::PullBack) {
                boards
                    .write(OpenBoard::new(Soup { seed: random_seed(), ..soup }.into(), !settings.wants_less_motion()));
            }
        }
        Some(Stage::Step) => {}
    }
}
