//! What a new player is told to try on a soup, one thing at a time. A hint that has been followed is gone for good.

use bevy::prelude::*;

use crate::app::documents::settings::{Preference, Settings};
use crate::app::explore::landmarks::Explorer;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::learn::opening::Opening;
use crate::plugins::{CameraCommand, LifeBoard, Tool};

/// Their names are stored in the settings.
const ZOOM: &str = "zoom";
const PAN: &str = "pan";
const TOGGLE: &str = "toggle";
const LANDMARK: &str = "landmark";

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Notices, notice_followed);
}

fn notice_followed(
    mut moves: MessageReader<CameraCommand>,
    (board, explorer, settings, opening): (Res<LifeBoard>, Res<Explorer>, Res<Settings>, Res<Opening>),
    mut had_card: Local<bool>,
    mut preferences: MessageWriter<Preference>,
) {
    let by_moving = moves.read().filter_map(|command| match command {
        CameraCommand::Zoom(..) | CameraCommand::Fit | CameraCommand::FitEverything => Some(ZOOM),
        CameraCommand::Pan(_) => Some(PAN),
        _ => None,
    });
    // The opening's own card is not the player's doing.
    let has_opened_card =
        !std::mem::replace(&mut *had_card, explorer.card().is_some()) && *had_card && opening.stage().is_none();
    let has_toggled = board.status().soup.is_some() && !board.status().timeline.edits.is_empty();
    let others = [has_toggled.then_some(TOGGLE), has_opened_card.then_some(LANDMARK)].into_iter().flatten();
    let new = by_moving.chain(others).filter(|name| !settings.followed_hints.contains(*name));
    preferences.write_batch(new.map(Preference::HasFollowedHint));
}

/// The first that has not been followed, and can be now.
pub(crate) fn next(settings: &Settings, board: &LifeBoard, tool: Tool, is_touched: bool) -> Option<String> {
    let (fit, landmark) = (Action::Fit.keys(), Action::NextLandmark.keys());
    let hints = [
        (
            ZOOM,
            "Pinch to zoom, out to the whole soup.",
            format!("Scroll to zoom, or press {fit} to see the whole soup."),
        ),
        (
            PAN,
            "Drag with two fingers to move about.",
            "Drag with the right button, or use the arrow keys, to move about.".into(),
        ),
        (
            TOGGLE,
            "Tap a cell to toggle it, and see what comes of that.",
            "Click a cell to toggle it, and see what comes of that.".into(),
        ),
        (
            LANDMARK,
            "Tap a name to see that object's card.",
            format!("Press {landmark} to fly to the rarest object so far."),
        ),
    ];
    let is_possible = |name: &str| match name {
        _ if board.status().soup.is_none() => false,
        TOGGLE => tool == Tool::Draw,
        LANDMARK => !board.landmarks().in_view.is_empty(),
        _ => true,
    };
    let (_, touch, keys) =
        hints.into_iter().find(|(name, ..)| !settings.followed_hints.contains(*name) && is_possible(name))?;
    Some(if is_touched { touch.into() } else { keys })
}
