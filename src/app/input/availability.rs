//! Which actions can be used now, and which stand for something that is on.

use bevy::prelude::*;

use super::actions::{Action, TOOLS};
use crate::app::documents::settings::Settings;
use crate::app::documents::tabs::Tabs;
use crate::app::explore::landmarks::Explorer;
use crate::app::explore::outcomes::Outcomes;
use crate::app::explore::search::Searcher;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::shell::panels::{Layout, Panels};
use crate::plugins::{self, BoardCamera, Editor, Gait, LifeBoard, LifeClock, Playback};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Availability>().add_to_phase(Phase::Present, refresh);
}

#[derive(Resource, Default)]
pub(crate) struct Availability {
    on: Vec<Action>,
    unavailable: Vec<Action>,
}

impl Availability {
    pub fn is_on(&self, action: Action) -> bool {
        self.on.contains(&action)
    }

    pub fn is_available(&self, action: Action) -> bool {
        !self.unavailable.contains(&action)
    }
}

fn refresh(
    mut availability: ResMut<Availability>,
    (board, clock, camera): (Res<LifeBoard>, Res<LifeClock>, Res<BoardCamera>),
    (editor, settings, panels, layout): (Res<Editor>, Res<Settings>, Res<Panels>, Res<Layout>),
    (outcomes, searcher, explorer, tabs): (Res<Outcomes>, Res<Searcher>, Res<Explorer>, Res<Tabs>),
) {
    use Action::*;
    let (status, has_selection) = (board.status(), editor.selection().is_some());
    let is_on = |action: &Action| match action {
        AutoFit => camera.is_fitting(),
        Follow => camera.is_following(),
        Grid => settings.shows_grid,
        Minimap => settings.shows_minimap,
        Landmarks => settings.shows_landmarks,
        RunUntilSettled => clock.gait() == Gait::UntilSettled,
        FastForward => clock.gait() == Gait::Fast,
        Action::Ripples => status.ripples != plugins::Ripples::Off,
        Sidebar => panels.shows_sidebar(&layout),
        Legend => settings.shows_legend,
        Explain => settings.explains,
        LessMotion => settings.wants_less_motion(),
        Search => searcher.is_running,
        PlayBackwards => clock.playback() == Playback::Backwards,
        _ => TOOLS.contains(&(editor.tool(), *action)),
    };
    let is_available = |action: &Action| match action {
        LastEdit => !status.timeline.edits.is_empty(),
        ReplayEdit => outcomes.latest(status).is_some(),
        WatchItForm | CopyPredecessor | RecordBirth => explorer.card().is_some(),
        Reload => tabs.front().file().is_some(),
        NextTab | PreviousTab => tabs.all().len() > 1,
        Undo => status.can_undo,
        Redo => status.can_redo,
        StepBack | Reset | PlayBackwards => status.generation > status.timeline.first,
        Cut | Copy | ClearInside | ClearOutside | RandomFill | SaveSelection | KeepStamp | AdvanceInside
        | AdvanceOutside => has_selection,
        RotateClockwise | RotateAnticlockwise | FlipX | FlipY | NextPhase | PreviousPhase => {
            has_selection || editor.has_stamp()
        }
        _ => true,
    };
    availability.on = Action::all().filter(is_on).collect();
    availability.unavailable = Action::all().filter(|action| !is_available(action)).collect();
}
