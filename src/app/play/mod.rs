//! Running a board: the transport, the timeline, new boards and rules.

pub(crate) mod boards;

pub(crate) mod new_board;
pub(crate) mod restart;
pub(crate) mod rule_dialog;
pub(crate) mod rule_gallery;
pub(crate) mod rule_letters;
pub(crate) mod timeline;
pub(crate) mod topology;
pub(crate) mod transport;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((restart::plugin, boards::plugin));
}
