//! The timeline: the population over the board's whole past. Dragging it travels in time.

use bevy_egui::egui::{self, Align2, FontId, Stroke, Ui, pos2};

use crate::app::widgets::style::colour;
use crate::engine::LONGEST_BATCH;
use crate::picture::theme::Palette;
use crate::plugins::BoardStatus;
use crate::plugins::Timeline;
use crate::words::{counted, grouped, rounded};

pub(crate) const HEIGHT: f32 = 34.0;
/// On the left for the populations, and on the right for the last generation.
const GUTTERS: [f32; 2] = [40.0, 44.0];
/// Stepping is counted at least every 64th of the way, or after each batch. A gap wider than two of either is a leap.
const FEWEST_SAMPLES: u128 = 32;
const WIDEST_BATCHES: u128 = 2 * LONGEST_BATCH as u128 + 2;
const MOST_POINTS: usize = 600;
const MOST_EDIT_MARKS: usize = 100;

/// The samples, in runs with a leap between each two.
fn runs(timeline: &Timeline, span: u128) -> impl Iterator<Item = &[(u128, f64)]> {
    let widest = (span / FEWEST_SAMPLES).max(WIDEST_BATCHES);
    // A board that only repeats itself is not stepped, but nothing is missed.
    timeline.populations.chunk_by(move |&(from, before), &(to, after)| to.abs_diff(from) <= widest || before == after)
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
    let mut end = None;
    for run in runs(timeline, span) {
        let thinned = run.iter().step_by(timeline.populations.len() / MOST_POINTS + 1);
        let mut points: Vec<_> = thinned.chain(run.last()).map(point).collect();
        points.dedup();
        if let Some(before) = end.replace(points[points.len() - 1]) {
            painter.extend(egui::Shape::dashed_line(
                &[before, points[0]],
                Stroke::new(1.0, marker.gamma_multiply(0.6)),
                3.0,
                3.0,
            ));
        }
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
        response.on_hover_text_at_pointer(format!(
            "{words}\nThe population, on a logarithmic scale. Dashes are a leap. Drag to travel."
        ));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Config, Control, Engine, Pattern, Soup};
    use crate::history::History;

    #[test]
    fn only_a_leap_breaks_the_curve() {
        let lengths = |pattern: Pattern, engine: Engine, generations: u128| {
            let mut history = History::new(pattern, &Config::default().with_engine(engine), &Control::new()).unwrap();
            history.advance(generations, &Control::new()).unwrap();
            history.sample_population();
            runs(&history.timeline(), generations).map(<[_]>::len).collect::<Vec<_>>()
        };
        for (side, generations) in [(64, 100_000), (300, 9000), (3000, 500)] {
            assert!(
                matches!(lengths(Soup::new(side, side, 1).into(), Engine::Tiles, generations)[..], [samples] if samples >= 8),
                "{side}"
            );
        }
        assert!(lengths(Pattern::preset("gosper-glider-gun").unwrap(), Engine::Auto, 1_000_000_000).len() > 1);
    }
}
