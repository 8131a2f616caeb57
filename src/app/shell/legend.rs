//! Says what the colours mean, in the board's corner.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, RichText};

use super::panels::{Layout, Panels};
use crate::app::documents::settings::Settings;
use crate::app::widgets::style::colour;
use crate::engine::rule::BOUNDARY;
use crate::picture::ColourMode;
use crate::picture::light::Rgb;
use crate::picture::rest;
use crate::picture::theme::Look;
use crate::plugins::Ripples;
use crate::plugins::{BoardCamera, Editor, LifeBoard};

/// On a narrower board it would run into the minimap.
const NARROWEST_BOARD: f32 = 620.0;

fn entries(look: Look, is_near: bool) -> Vec<(Vec<Rgb>, &'static str)> {
    let palette = look.palette();
    let plain = |entries: &[(Rgb, &'static str)]| entries.iter().map(|&(colour, name)| (vec![colour], name)).collect();
    match (look.colours, is_near) {
        (ColourMode::Plain, _) => Vec::new(),
        (ColourMode::Envelope, _) => plain(&[(palette.cell, "alive"), (palette.trail, "has been alive")]),
        (ColourMode::Rest, _) => vec![(rest::colours(look.theme).into(), "came to rest, early to late")],
        (ColourMode::Night, true) => vec![
            (vec![palette.cell], "ash"),
            (vec![palette.bright, palette.hot], "fire"),
            (vec![palette.trail], "about to catch fire"),
            (vec![palette.ship], "spaceship"),
        ],
        (ColourMode::Night, false) => vec![
            (vec![palette.by_night(0.6, 0.0)], "ash"),
            ([0.15, 0.3, 0.45, 0.65, 0.9].map(|flame| palette.by_night(0.0, flame)).into(), "fire, faint to fierce"),
            (vec![palette.ship], "spaceship"),
        ],
        (ColourMode::Age, true) => {
            plain(&[(palette.hot, "young"), (palette.cell, "old"), (palette.trail, "just died")])
        }
        (ColourMode::Age | ColourMode::Activity, _) => plain(&[(palette.cell, "ash"), (palette.hot, "fire")]),
    }
}

pub(crate) fn show(
    layout: Res<Layout>,
    panels: Res<Panels>,
    settings: Res<Settings>,
    camera: Res<BoardCamera>,
    (board, editor): (Res<LifeBoard>, Res<Editor>),
) {
    let rule = board.status().rule;
    let mut entries = match settings.state_colours(rule) {
        Some(colours) if rule.has_markings() => (1..=BOUNDARY)
            .filter_map(|state| Some((vec![colours[usize::from(state)]], rule.name_of_state(state)?)))
            .collect(),
        Some(colours) if colours.len() > 2 => {
            vec![(colours[1..].iter().copied().step_by(colours.len().div_ceil(26)).collect(), "states, from 1 on")]
        }
        Some(_) => Vec::new(),
        None => entries(settings.look(), camera.view().shift() == 0),
    };
    if board.status().ripples != Ripples::Off {
        let [made, lost] = settings.look().palette().ripple;
        entries.extend([(vec![made], "made by you"), (vec![lost], "lost")]);
    }
    // Their tools are in its place.
    let is_covered = editor.has_stamp() || editor.selection().is_some();
    if entries.is_empty()
        || is_covered
        || !settings.shows_legend
        || panels.are_hidden()
        || layout.board.width() < NARROWEST_BOARD
    {
        return;
    }
    let area = egui::Area::new("legend".into()).pivot(Align2::LEFT_BOTTOM).interactable(false).fade_in(false);
    area.fixed_pos(layout.board.left_bottom() + egui::vec2(10.0, -10.0)).show(&layout.context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (0.0, 14.0);
        let frame = egui::Frame::new().fill(ui.visuals().panel_fill).corner_radius(4);
        frame.inner_margin(egui::Margin::symmetric(4, 4)).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (colours, name) in entries {
                    ui.add_space(4.0);
                    for swatch in colours {
                        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(9.0), egui::Sense::hover());
                        ui.painter().rect_filled(rect, 0.0, colour(swatch));
                    }
                    ui.add_space(5.0);
                    ui.label(RichText::new(name).size(11.0));
                    ui.add_space(6.0);
                }
            });
        });
    });
}
