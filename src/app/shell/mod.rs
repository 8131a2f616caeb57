//! What is always on the screen: the window, its layout, the menus, the palette, notices and help.

pub(crate) mod banner_stack;
pub(crate) mod banners;
pub(crate) mod canvas;
pub(crate) mod help;
pub(crate) mod legend;
pub(crate) mod menu;
pub(crate) mod minimap;
pub(crate) mod notices;
pub(crate) mod pacing;
pub(crate) mod palette;
pub(crate) mod panels;
pub(crate) mod quit;
pub(crate) mod sidebar;
pub(crate) mod stats;
pub(crate) mod status;
pub(crate) mod top_bar;
pub(crate) mod window;

use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((panels::plugin, quit::plugin, stats::plugin));
}
