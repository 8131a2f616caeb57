//! The timeline: the population over the board's whole past. Dragging it travels in time.

use bevy_egui::egui::{self, Align2, FontId, Stroke, Ui, pos2};

use crate::app::widgets::style::colour;
use crate::picture::theme::Palette;
use crate::plugins::BoardStatus;
use crate::plugins::Timeline;
use crate::words::{counted, grouped, rounded};

pub(crate) const HEIGHT: f32 = 34.0;
/// On the left for the populations, and on the right for the last generation.
const GUTTERS: [f32; 2] = [40.0, 44.0];
/// Samples are joined by a line if they are no further apart than this share of the whole.
const WIDEST_JOIN: f64 = 0.012;
const MOST_POINTS: usize = 600;
const MOST_EDIT_MARKS: usize = 100;

/// The samples, in runs of those between which nothing could have been missed that would show.
fn runs(timeline: &Timeline, span: u128) -> impl Iterator<Item = &[(u128, f64)]> {
    // A fast board is counted at every second generation.
    let widest = ((span as f64 * WIDEST_JOIN) as u128).max(2);
    let edits_until = |generation: u128| timeline.edits.partition_point(|&edit| edit <= generation);
    timeline
        .populations
        .chunk_by(move |&(from, _), &(to, _)| to.abs_diff(from) <= widest && edits_until(from) == edits_until(to))
}

/// Returns the generation that it was dragged to.
pub(crate) fn show(ui: &mut Ui, status: &BoardStatus, palette: &Palette) -> Option<u128> {
    let (whole, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), HEIGHT), egui::Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::slider(true, status.generation as f64, "Timeline"));
    let frame = whole.with_min_x(whole.left() + GUTTERS[0]).with_max_x(whole.right() - GUTTERS[1]);
    let (timeline, plot, painter, marker) = (&status.timeline, frame.shrink(4.0), ui.painter(), colour(palette.marker));
    let (first, span) = (timeline.first, timeline.last.max(status.generation) - timeline.first);
    let populations = || timeline.populations.iter().map(|&(_, population)| population);
    let [low, high] = [f64::min, f64::max].map(|pick| populations().reduce(pick).unwrap_or(status.population as f64));
    let x_of = |generation: u128| {
        egui::lerp(plot.x_range(), (generation.saturating_sub(first) as f64 / span.max(1) as f64) as f32)
    };
    // A soup loses most of its cells at once: on a linear scale the rest would be flat.
    let share_of = |population: f64| {
        if high > low { (population.ln_1p() - low.ln_1p()) / (high.ln_1p() - low.ln_1p()) } else { 0.5 }
    };
    let point = |&(generation, population): &(u128, f64)| {
        pos2(x_of(generation), egui::lerp(plot.bottom_up_range(), share_of(population) as f32))
    };

    painter.rect_filled(frame, 5.0, ui.visuals().extreme_bg_color);
    for &edit in timeline.edits.iter().step_by(timeline.edits.len() / MOST_EDIT_MARKS + 1) {
        painter.vline(x_of(edit), frame.y_range(), Stroke::new(1.0, colour(palette.hot)));
    }
    for run in runs(timeline, span) {
        let points: Vec<_> = run.iter().step_by(timeline.populations.len() / MOST_POINTS + 1).map(point).collect();
        match points[..] {
            [first, .., last] if last.x - first.x > 2.0 => painter.line(points, Stroke::new(1.5, marker)),
            _ => painter.circle_filled(points[0], 1.6, marker),
        };
    }
    painter.vline(x_of(status.generation), frame.y_range(), Stroke::new(2.0, ui.visuals().strong_text_color()));
    let label = |at: egui::Pos2, corner: Align2, number: f64| {
        painter.text(at, corner, rounded(number), FontId::proportional(11.0), ui.visuals().weak_text_color())
    };
    let gap = egui::vec2(5.0, 0.0);
    if high > low {
        label(frame.left_top() - gap, Align2::RIGHT_TOP, high);
        label(frame.left_bottom() - gap, Align2::RIGHT_BOTTOM, low);
    } else {
        label(frame.left_center() - gap, Align2::RIGHT_CENTER, high);
    }
    label(frame.right_bottom() + gap, Align2::LEFT_BOTTOM, (first + span) as f64);
    painter.text(
        frame.right_top() + gap,
        Align2::LEFT_TOP,
        "gen.",
        FontId::proportional(11.0),
        ui.visuals().weak_text_color(),
    );

    let generation_at = |at: egui::Pos2| {
        first + ((f64::from((at.x - plot.left()) / plot.width()) * span as f64).round() as u128).min(span)
    };
    let is_moved = response.clicked() || response.drag_started() || response.drag_delta().x != 0.0;
    if let Some(generation) = response.interact_pointer_pos().filter(|_| is_moved).map(generation_at) {
        return Some(generation);
    } else if let Some(at) = response.hover_pos() {
        let sample = timeline.populations.iter().min_by_key(|(then, _)| then.abs_diff(generation_at(at)));
        let words = match sample.filter(|(then, _)| (x_of(*then) - at.x).abs() < 4.0) {
            Some((then, population)) => format!("Generation {}: {}", grouped(then), counted(population, "cell")),
            None => format!("Generation {}", grouped(generation_at(at))),
        };
        let response = response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        response.on_hover_text_at_pointer(format!("{words}\nThe population, on a logarithmic scale. Drag to travel."));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_crosses_a_jump_or_an_edit() {
        let populations = [0, 1, 2, 1002, 1003, 1004, 1006].map(|generation| (generation, 48.0)).into();
        let timeline = Timeline { first: 0, last: 1006, populations, edits: vec![1004] };
        assert_eq!(runs(&timeline, 1006).map(<[_]>::len).collect::<Vec<_>>(), [3, 2, 2]);
    }
}
