//! Gives the pointer to the board. Whatever starts on a panel stays there.

use bevy::prelude::*;

use super::actions::{Action, Asked};
use crate::app::documents::tabs::reopening::Reopening;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::options::Options;
use crate::app::shell::panels::{Layout, Panels};
use crate::plugins::{Editor, PointerControls, Screen, Tool};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Events, read);
}

struct GameScreen<'a> {
    layout: &'a Layout,
    /// As a screen saver does, where a click asks for a new soup.
    is_only_watched: bool,
    /// Each tab then comes to the front for a moment, so a press could edit the wrong one.
    is_reopening: bool,
}

impl Screen for GameScreen<'_> {
    fn point_at(&self, position: Vec2) -> Vec2 {
        self.layout.on_board(position)
    }

    fn is_over_board(&self, position: Vec2) -> bool {
        self.layout.is_over_board(position)
    }

    fn scale_factor(&self) -> f32 {
        self.layout.pixels_per_point
    }

    fn is_over_label(&self, position: Vec2) -> bool {
        self.layout.is_over_pin(position)
    }

    fn takes_presses(&self) -> bool {
        !self.layout.has_open_menu() && !self.is_reopening
    }

    fn uses_tools(&self) -> bool {
        !self.is_only_watched
    }
}

fn read(
    mut controls: PointerControls,
    (layout, panels, options, editor): (Res<Layout>, Res<Panels>, Res<Options>, Res<Editor>),
    reopening: Res<Reopening>,
    mut asked: MessageWriter<Asked>,
) {
    let is_only_watched = options.is_ambient && panels.are_hidden() && editor.tool() != Tool::Hand;
    if controls.read(&GameScreen { layout: &layout, is_only_watched, is_reopening: reopening.is_under_way() }) {
        asked.write(Asked(Action::Random));
    }
}
