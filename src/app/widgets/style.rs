//! The panels' colours and spacing in each theme.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, Color32};

use super::fonts::fonts;
use crate::app::documents::settings::Settings;
use crate::app::shell::canvas::Canvas;
use crate::picture::light::rgb;
use crate::picture::theme::Theme;
use crate::plugins::FrameWanted;

pub(crate) fn apply(
    canvas: Res<Canvas>,
    settings: Res<Settings>,
    mut applied: Local<Option<Theme>>,
    mut frames: MessageWriter<FrameWanted>,
) {
    let before = applied.replace(settings.theme);
    if before.is_none() {
        canvas.ctx().set_fonts(fonts());
    }
    if before != Some(settings.theme) {
        set_style(canvas.ctx(), settings.theme);
        frames.write(FrameWanted::NOW);
    }
}

/// The fill and the text of an error's banner, in every theme.
pub(crate) const ALARM: [Color32; 2] = [Color32::from_rgb(0xa3, 0x1d, 0x25), Color32::WHITE];

pub(crate) fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn visuals(theme: Theme) -> egui::Visuals {
    let (is_light, palette) = (theme == Theme::Light, theme.palette(Default::default()));
    let mut visuals = if is_light { egui::Visuals::light() } else { egui::Visuals::dark() };
    let [panel, weak, text, strong, error, link] = match theme {
        Theme::Light => [0xf3f1ec, 0x4c525b, 0x262a31, 0x0c0e12, 0xa3161e, 0x08604d],
        Theme::Dark => [0x14181f, 0xa3adba, 0xd0d6df, 0xffffff, 0xffa49c, 0x5fd6b6],
        Theme::ColourBlind => [0x161616, 0xb0b0b0, 0xd8d8d8, 0xffffff, 0xffc266, 0x8fd3ff],
    }
    .map(rgb)
    .map(colour);
    let raised = |share: f32| panel.lerp_to_gamma(text, share);
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, colour(palette.background));
    (visuals.selection.bg_fill, visuals.selection.stroke.color) =
        (panel.lerp_to_gamma(colour(palette.marker), 0.36), strong);
    (visuals.hyperlink_color, visuals.error_fg_color, visuals.weak_text_color) = (link, error, Some(weak));
    (visuals.slider_trailing_fill, visuals.window_stroke.color) = (true, raised(0.2));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (8.into(), 8.into());
    visuals.popup_shadow = egui::Shadow { offset: [0, 2], blur: 8, spread: 0, color: Color32::from_black_alpha(50) };
    visuals.window_shadow = egui::Shadow { offset: [0, 6], blur: 24, ..visuals.popup_shadow };
    let egui::style::Widgets { noninteractive, inactive, hovered, active, open } = &mut visuals.widgets;
    (noninteractive.fg_stroke.color, noninteractive.bg_stroke.color) = (text, raised(0.12));
    for (widget, ink, share) in
        [(inactive, text, 0.09), (hovered, strong, 0.16), (active, strong, 0.2), (open, strong, 0.09)]
    {
        (widget.fg_stroke.color, widget.weak_bg_fill, widget.bg_fill) = (ink, raised(share), raised(share + 0.06));
        (widget.corner_radius, widget.expansion, widget.bg_stroke.color) = (5.into(), 0.0, Color32::TRANSPARENT);
    }
    // This is also what has the keyboard.
    visuals.widgets.active.bg_stroke.color = link;
    // Bevy blends in linear light, in which dark letters come out thin.
    if is_light {
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.45);
    }
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals
}

fn set_style(context: &egui::Context, theme: Theme) {
    context.set_theme(if theme == Theme::Light { egui::Theme::Light } else { egui::Theme::Dark });
    context.set_visuals(visuals(theme));
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        (style.spacing.button_padding, style.spacing.item_spacing) = (egui::vec2(8.0, 4.0), egui::vec2(6.0, 5.0));
        (style.spacing.interact_size.y, style.spacing.window_margin) = (22.0, 12.into());
        (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.25);
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::light::light_of;

    fn contrast(colours: [Color32; 2]) -> f32 {
        let [a, b] = colours
            .map(|colour| light_of([colour.r(), colour.g(), colour.b()]))
            .map(|[red, green, blue]| 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn text_meets_wcag_aa_on_all_that_it_can_stand_on() {
        assert!(contrast(ALARM) >= 4.5);
        for theme in Theme::ALL {
            let visuals = visuals(theme);
            let egui::style::Widgets { inactive, hovered, active, .. } = visuals.widgets;
            let plain = [visuals.text_color(), visuals.strong_text_color()];
            let others = [visuals.weak_text_color(), visuals.error_fg_color, visuals.hyperlink_color];
            let grounds = [
                visuals.panel_fill,
                visuals.extreme_bg_color,
                inactive.weak_bg_fill,
                inactive.bg_fill,
                hovered.weak_bg_fill,
            ];
            let pairs = plain.iter().chain(&others).flat_map(|&ink| grounds.map(|ground| [ink, ground]));
            for pair in pairs
                .chain(plain.iter().flat_map(|&ink| [[ink, visuals.selection.bg_fill], [ink, active.weak_bg_fill]]))
            {
                assert!(contrast(pair) >= 4.5, "{theme:?}: {pair:?} has {}", contrast(pair));
            }
        }
    }
}
