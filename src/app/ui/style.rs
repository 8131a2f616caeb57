//! The panels' colours and spacing in each theme.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Color32};

use super::canvas::Canvas;
use crate::app::settings::Settings;
use crate::picture::theme::Theme;
use crate::plugins::FrameWanted;

pub(super) fn apply(
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    mut applied: Local<Option<Theme>>,
    mut frames: MessageWriter<FrameWanted>,
) {
    if applied.replace(settings.theme) != Some(settings.theme) {
        set_style(canvas.ctx(), settings.theme);
        frames.write(FrameWanted::NOW);
    }
}

pub(super) fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn set_style(context: &egui::Context, theme: Theme) {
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
