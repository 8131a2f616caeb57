//! Finding things on a board: landmarks, their cards, the census, the inspector and fires.

pub(crate) mod census;
pub(crate) mod census_panel;
pub(crate) mod finds_list;
pub(crate) mod fires;
pub(crate) mod go_to_dialog;
pub(crate) mod highlights;
pub(crate) mod inspector;
pub(crate) mod landmark_card;
pub(crate) mod landmark_pins;
pub(crate) mod landmarks;
pub(crate) mod replay;
pub(crate) mod tracing;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        census::plugin,
        inspector::plugin,
        landmarks::plugin,
        tracing::plugin,
        replay::plugin,
        fires::plugin,
    ));
}
