//! The letters of isotropic non-totalistic rules, in pictures.

use bevy_egui::egui::{self, Ui};

use crate::engine::Rule;
use crate::engine::rule::cell::CENTRE;
use crate::engine::rule::hensel::shapes;

const CELL: f32 = 8.0;

pub(crate) fn show(ui: &mut Ui, rule: Option<Rule>) {
    ui.label("Letters after a count say how those neighbours must lie, turned or mirrored in any way. So B2a is birth from just that pair, and B2-a from any other. Under each, B and S show what the rule above does.");
    for count in 1..=7 {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            shapes(count).for_each(|(letter, cells)| picture(ui, &format!("{count}{letter}"), cells, rule));
        });
    }
}

fn picture(ui: &mut Ui, name: &str, cells: usize, rule: Option<Rule>) {
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(3.0 * CELL + 4.0, 3.0 * CELL + 28.0), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, name));
    let (painter, visuals, font) = (ui.painter(), ui.visuals(), egui::FontId::proportional(11.0));
    painter.text(rect.center_top(), egui::Align2::CENTER_TOP, name, font.clone(), visuals.text_color());
    for index in 0..9 {
        let corner = rect.min + egui::vec2(2.0, 14.0) + egui::vec2((index % 3) as f32, (index / 3) as f32) * CELL;
        let square = egui::Rect::from_min_size(corner, egui::Vec2::splat(CELL - 1.0));
        match cells >> index & 1 {
            _ if 1 << index == CENTRE => painter.circle_filled(square.center(), 1.5, visuals.weak_text_color()),
            0 => painter.rect_filled(square, 0.0, visuals.widgets.inactive.bg_fill),
            _ => painter.rect_filled(square, 0.0, visuals.strong_text_color()),
        };
    }
    let lives = |(_, cells): &(char, usize)| rule.is_some_and(|rule| rule.lives(*cells));
    let effects: String =
        [('B', cells), ('S', cells | CENTRE)].into_iter().filter(lives).map(|(letter, _)| letter).collect();
    painter.text(rect.center_bottom(), egui::Align2::CENTER_BOTTOM, effects, font, visuals.hyperlink_color);
}
