//! For someone who is new to the game: the opening, hints, and the explanation of each cell.

pub(crate) mod explanation;
pub(crate) mod hints;
pub(crate) mod opening;
pub(crate) mod opening_banner;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((opening::plugin, explanation::plugin, hints::plugin));
}
