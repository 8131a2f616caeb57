//! Finding things on a board: landmarks, their cards, the census, fires, the outcomes of edits, and the search.

pub(crate) mod aiming;
pub(crate) mod census;
pub(crate) mod census_panel;
mod collecting;
pub(crate) mod explosive;
pub(crate) mod field_guide;
pub(crate) mod finds_list;
pub(crate) mod fires;
pub(crate) mod go_to_dialog;
pub(crate) mod highlights;
pub(crate) mod inspector;
pub(crate) mod landmark_card;
pub(crate) mod landmark_pins;
pub(crate) mod landmarks;
pub(crate) mod outcome_banner;
pub(crate) mod outcomes;
pub(crate) mod replay;
mod revisiting;
pub(crate) mod search;
pub(crate) mod search_panel;
pub(crate) mod tracing;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        census::plugin,
        inspector::plugin,
        revisiting::plugin,
        outcomes::plugin,
        explosive::plugin,
        collecting::plugin,
        search::plugin,
        landmarks::plugin,
        tracing::plugin,
        replay::plugin,
        fires::plugin,
        aiming::plugin,
    ));
}
