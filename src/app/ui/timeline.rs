//! The timeline: the population over the board's whole past. Dragging it travels in time.

use bevy_egui::egui::{self, Align2, FontId, Ui};
use egui_plot::{Line, Plot, PlotBounds, VLine};

use super::style::colour;
use crate::app::words::{counted, grouped};
use crate::picture::theme::Palette;
use crate::session::protocol::Status;

const HEIGHT: f32 = 44.0;
const MOST_POINTS: usize = 400;
const MOST_EDIT_MARKS: usize = 100;

/// Returns the generation that it was dragged to.
pub(super) fn show(ui: &mut Ui, status: &Status, palette: &Palette) -> Option<u128> {
    let (timeline, marker) = (&status.timeline, colour(palette.marker));
    let (first, span) = (timeline.first, timeline.last.max(status.generation) - timeline.first);
    let x_of = |generation: u128| generation.saturating_sub(first) as f64;
    // A soup loses most of its cells at once: on a linear scale the rest would be flat.
    let samples = timeline
        .populations
        .iter()
        .step_by(timeline.populations.len() / MOST_POINTS + 1)
        .chain(timeline.populations.last());
    let points: Vec<[f64; 2]> =
        samples.map(|&(generation, population)| [x_of(generation), population.ln_1p()]).collect();
    let (low, high) =
        points.iter().fold((f64::MAX, 0.0f64), |(low, high), point| (low.min(point[1]), high.max(point[1])));
    let room = ((high - low) * 0.2).max(0.02);
    let (floor, width) = (low.min(high) - room, span.max(1) as f64);

    ui.add_space(3.0);
    let plot = Plot::new("timeline")
        .height(HEIGHT)
        .min_size(egui::Vec2::ZERO)
        .show_axes(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false);
    let plot = plot
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false);
    let shown = plot.sense(egui::Sense::click_and_drag()).show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([-0.004 * width, floor], [1.004 * width, high + room]));
        plot.line(Line::new("population", points).color(marker).fill(floor as f32).fill_alpha(0.15).allow_hover(false));
        for &edit in timeline.edits.iter().step_by(timeline.edits.len() / MOST_EDIT_MARKS + 1) {
            plot.vline(
                VLine::new("edit", x_of(edit)).color(colour(palette.hot).gamma_multiply(0.6)).allow_hover(false),
            );
        }
        plot.vline(
            VLine::new("now", x_of(status.generation)).color(colour(palette.cell)).width(2.5).allow_hover(false),
        );
    });
    let (response, now) = (shown.response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal), status.generation);
    response.widget_info(|| egui::WidgetInfo::slider(true, now as f64, "Timeline"));
    let caption = |corner: Align2, text: String| {
        let ink = ui.visuals().weak_text_color();
        let words = ui.painter().layout_no_wrap(text, FontId::proportional(10.5), ink);
        let rect = corner.align_size_within_rect(words.size(), response.rect.shrink2(egui::vec2(14.0, 3.0)));
        // Or the curve would strike the words out.
        ui.painter().rect_filled(rect.expand2(egui::vec2(3.0, 0.0)), 2.0, ui.visuals().extreme_bg_color);
        ui.painter().galley(rect.min, words, ink);
    };
    caption(Align2::CENTER_TOP, "Population over time. Drag to travel.".into());
    caption(Align2::LEFT_BOTTOM, grouped(first));
    caption(Align2::RIGHT_TOP, grouped(first + span));

    let generation_at = |position: egui::Pos2| {
        first + (shown.transform.value_from_position(position).x.round().max(0.0) as u128).min(span)
    };
    let is_moved = response.clicked() || response.drag_started() || response.drag_delta().x != 0.0;
    if let Some(generation) = response.interact_pointer_pos().filter(|_| is_moved).map(generation_at) {
        return Some(generation);
    } else if let Some(generation) = response.hover_pos().map(generation_at) {
        let sample = timeline.populations.iter().rfind(|(at, _)| *at <= generation);
        let population =
            sample.map(|(_, population)| format!(": about {}", counted(population, "cell"))).unwrap_or_default();
        response.on_hover_text_at_pointer(format!("Generation {}{population}", grouped(generation)));
    }
    None
}
