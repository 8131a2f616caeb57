//! The order in which the panels are drawn. Each is a thin system around functions of a `Ui` and plain
//! data. They change nothing themselves: what the player asks for goes out as messages.

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass};

use super::documents::{autosave_dialog, clip_dialog, description_dialog, export_dialog, files, tabs};
use super::edit::{overlay, toolbar};
use super::explore::{
    aiming, census_panel, field_guide, go_to_dialog, highlights, landmark_card, landmark_pins, search_panel,
};
use super::frame::{AddToPhase, DrawPanels, Phase};
use super::input::typing;
use super::learn::{explanation, opening_banner};
use super::library;
use super::play::{new_board, rule_dialog, transport};
use super::shell::panels::Panels;
use super::shell::{banners, canvas, help, legend, minimap, palette, sidebar, status, top_bar};
use super::widgets::style;

/// All panels, within [`DrawPanels`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Drawing;

pub(super) fn plugin(app: &mut App) {
    let are_shown = |panels: Res<Panels>| !panels.are_hidden();
    let around_the_board = (
        (top_bar::show, tabs::bar::show, status::show, transport::show).chain().run_if(are_shown),
        (sidebar::show.run_if(are_shown), census_panel::show, search_panel::show, files::picture_panel::show)
            .chain()
            .run_if(landmark_card::leaves_room),
        landmark_card::show,
    );
    let dialogs = (
        new_board::show,
        (library::dialog::show, library::folder_dialog::show, library::stamp_dialog::show).chain(),
        autosave_dialog::show,
        rule_dialog::show,
        field_guide::show,
        clip_dialog::show,
        help::show,
        export_dialog::picture,
        export_dialog::gif,
        palette::show,
        go_to_dialog::show,
        files::name_dialog::show,
        files::replacing::show,
        tabs::close_dialog::show,
        description_dialog::show,
    );
    let panels = (
        style::apply,
        around_the_board.chain(),
        canvas::measure,
        (explanation::show, opening_banner::outline_cells, aiming::show, overlay::show, highlights::show).chain(),
        landmark_pins::show,
        minimap::show,
        legend::show,
        toolbar::show,
        banners::show,
        dialogs.chain(),
    );
    app.add_to_phase(Phase::Commands, canvas::place_board).add_systems(DrawPanels, panels.chain().in_set(Drawing));
}

/// Draws them in the real window.
pub(super) fn on_window(app: &mut App) {
    app.add_plugins(typing::plugin);
    app.add_systems(EguiPrimaryContextPass, |world: &mut World, contexts: &mut SystemState<EguiContexts>| -> Result {
        let context = contexts.get_mut(world)?.ctx_mut()?.clone();
        canvas::draw(world, &context);
        Ok(())
    });
    // Otherwise a new texture reaches the GPU a frame late, and the minimap flickers.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}
