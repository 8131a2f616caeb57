//! The panels. Each is a thin system around functions of a `Ui` and plain data. They change nothing
//! themselves: what the player asks for goes out as messages.

mod banners;
mod buttons;
mod canvas;
mod card;
mod census;
mod dialog;
mod drawings;
mod export;
mod finds;
mod fonts;
mod gallery;
mod help;
mod icons;
mod legend;
mod letters;
mod library;
mod menu;
mod minimap;
mod new_board;
mod overlay;
mod palette;
mod pins;
mod prompts;
mod sidebar;
mod status;
pub(super) mod style;
mod thumbnail;
mod timeline;
mod toolbar;
mod top_bar;
mod topology;
mod transport;
pub(super) mod typing;
mod widgets;
mod world;

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass};

pub(super) use self::canvas::draw;
use super::frame::{DrawPanels, Frame};
use super::panels::Panels;

/// All panels, within [`DrawPanels`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Drawing;

pub(super) fn plugin(app: &mut App) {
    let around_the_board = (top_bar::show, status::show, transport::show, sidebar::show);
    let dialogs = (
        new_board::show,
        library::show,
        drawings::show,
        world::show,
        census::show,
        help::show,
        export::picture,
        export::gif,
        palette::show,
        prompts::go_to,
        prompts::file_name,
    );
    let panels = (
        style::apply,
        around_the_board.chain().run_if(|panels: Res<Panels>| !panels.are_hidden()),
        canvas::measure,
        overlay::show,
        pins::show,
        card::show,
        minimap::show,
        legend::show,
        toolbar::show,
        banners::show,
        dialogs.chain(),
    );
    app.add_systems(Update, canvas::place_board.in_set(Frame::View))
        .add_systems(DrawPanels, panels.chain().in_set(Drawing));
}

/// Draws them in the real window.
pub(super) fn on_window(app: &mut App) {
    app.add_plugins(typing::plugin);
    app.add_systems(EguiPrimaryContextPass, |world: &mut World, contexts: &mut SystemState<EguiContexts>| -> Result {
        let context = contexts.get_mut(world)?.ctx_mut()?.clone();
        draw(world, &context);
        Ok(())
    });
    // Otherwise a new texture reaches the GPU a frame late, and the minimap flickers.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}
