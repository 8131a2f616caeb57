//! The panels. Each is a function of a `Ui` and the game, and draws from the game's state afresh.

mod census;
mod dialogs;
mod help;
mod library;
mod menu;
mod minimap;
mod new_board;
mod notices;
mod overlay;
mod sidebar;
mod timeline;
mod transport;
mod widgets;
mod world;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::prelude::{App, IntoScheduleConfigs, PostUpdate, Resource, Result};
use bevy_egui::egui::{self, Color32, LayerId, Ui, UiBuilder};
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass};

pub(super) use self::dialogs::Dialog;
pub(super) use self::notices::Offer;
use super::files::Purpose;
use super::game::Game;
use crate::picture::theme::{Palette, Theme};

/// In a narrower window, the sidebar would leave no room for the board.
const NARROWEST_WITH_SIDEBAR: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_on_window);
    // Otherwise a new texture reaches the GPU a frame late, and the minimap flickers.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// What the panels remember from frame to frame.
#[derive(Resource, Default)]
pub(super) struct Panels {
    pub are_hidden: bool,
    /// Oldest first.
    pub dialogs: Vec<Dialog>,
    pub offers: Vec<Offer>,
    pub notices: notices::Notices,
    pub census: census::CensusPanel,
    pub path_prompt: (Purpose, String),
    new_board: new_board::Form,
    world: world::Form,
    library: library::Library,
    minimap: minimap::Minimap,
    help_page: help::Page,
    generation_text: Option<String>,
    coordinates_text: String,
    /// Its first field takes the keyboard.
    just_opened: Option<Dialog>,
    styled_for: Option<Theme>,
    /// From the last frame: the context, and the part of the window that is left for the board.
    layout: Option<(egui::Context, egui::Rect)>,
}

impl Panels {
    pub fn is_over_board(&self, point: [f32; 2]) -> bool {
        self.layout.as_ref().is_some_and(|(context, board)| {
            board.contains(point.into())
                && context.layer_id_at(point.into()).is_none_or(|layer| layer.order == egui::Order::Background)
        })
    }

    /// A click beside an open menu only closes it.
    pub fn has_open_menu(&self) -> bool {
        self.layout.as_ref().is_some_and(|(context, _)| egui::Popup::is_any_open(context))
    }

    pub fn is_typing(&self) -> bool {
        self.layout.as_ref().is_some_and(|(context, _)| context.text_edit_focused())
    }
}

fn draw_on_window(mut contexts: EguiContexts, mut game: Game) -> Result {
    let (started, context) = (game.stats.stopwatch(), contexts.ctx_mut()?);
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    draw(&mut Ui::new(context.clone(), "window".into(), builder), &mut game);
    game.stats.add_to_frame(started);
    Ok(())
}

pub(super) fn draw(ui: &mut Ui, game: &mut Game) {
    let (settings, context) = (game.settings.saved.clone(), ui.ctx().clone());
    if game.panels.styled_for.replace(settings.theme) != Some(settings.theme) {
        apply_style(&context, settings.theme);
        game.agenda.frame_within(Duration::ZERO);
    }
    if !game.panels.are_hidden {
        egui::Panel::top("menu").resizable(false).show(ui, |ui| menu::show(ui, game));
        egui::Panel::bottom("status").resizable(false).show(ui, |ui| transport::status(ui, game));
        egui::Panel::bottom("transport").resizable(false).show(ui, |ui| {
            timeline::show(ui, game);
            transport::show(ui, game);
        });
        if ui.available_width() >= NARROWEST_WITH_SIDEBAR {
            egui::Panel::left("sidebar").resizable(false).exact_size(224.0).show(ui, |ui| sidebar::show(ui, game));
        }
    }
    let board = ui.available_rect_before_wrap();
    place_camera(game, board, context.pixels_per_point());
    overlay::show(&ui.painter_at(board), game);
    minimap::show(&context, board, game);
    dialogs::show(&context, board, game);
    notices::show(&context, board, game);
    game.panels.layout = Some((context, board));
    if game.settings.saved != settings {
        game.agenda.frame_within(Duration::ZERO);
    }
}

fn place_camera(game: &mut Game, board: egui::Rect, pixels_per_point: f32) {
    let pixels = |points: egui::Vec2| [points.x, points.y].map(|points| f64::from((points * pixels_per_point).round()));
    let place =
        (pixels(board.min.to_vec2()), pixels(board.size()).map(|side| side.max(1.0)), f64::from(pixels_per_point));
    let camera = &mut *game.camera;
    if place != (camera.corner, camera.view.size, camera.pixels_per_point) {
        (camera.corner, camera.view.size, camera.pixels_per_point) = place;
        game.agenda.frame_within(Duration::ZERO);
    }
}

fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn palette(game: &Game) -> Palette {
    game.settings.saved.theme.palette(game.settings.saved.colours)
}

fn apply_style(context: &egui::Context, theme: Theme) {
    let (is_light, palette) = (theme == Theme::Light, theme.palette(Default::default()));
    let mut visuals = if is_light { egui::Visuals::light() } else { egui::Visuals::dark() };
    let [panel, text] =
        if is_light { [[0xf0, 0xee, 0xe8], [0x28, 0x2c, 0x33]] } else { [[0x17, 0x1c, 0x24], [0xc5, 0xcc, 0xd6]] }
            .map(colour);
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, colour(palette.background));
    visuals.selection.bg_fill = panel.lerp_to_gamma(colour(palette.marker), 0.4);
    visuals.selection.stroke.color = visuals.strong_text_color();
    visuals.hyperlink_color = colour(palette.marker);
    let (widgets, button) = (&mut visuals.widgets, panel.lerp_to_gamma(text, 0.12));
    (
        widgets.noninteractive.fg_stroke.color,
        widgets.inactive.fg_stroke.color,
        widgets.noninteractive.bg_stroke.color,
    ) = (text, text, button);
    (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (button, button);
    (visuals.slider_trailing_fill, visuals.weak_text_color) = (true, Some(panel.lerp_to_gamma(text, 0.68)));
    context.set_theme(if is_light { egui::Theme::Light } else { egui::Theme::Dark });
    context.set_visuals(visuals);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        (style.spacing.button_padding, style.spacing.item_spacing) = (egui::vec2(8.0, 4.0), egui::vec2(6.0, 5.0));
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        // A blinking cursor would keep an idle window drawing.
        style.visuals.text_cursor.blink = false;
    });
}
