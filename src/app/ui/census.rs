//! The census panel.

use bevy_egui::egui::{self, Ui};

use super::widgets::{counted, grouped, sentence};
use crate::analysis::census::{Census, Tally};
use crate::analysis::survey::Surveyor;
use crate::app::game::Game;
use crate::app::thumbnail::Thumbnail;
use crate::engine::{Config, Control, Pattern, Point};
use crate::format::apgcode;
use crate::history::History;
use crate::session::{Job, Pace, Turn};

const ROW_HEIGHT: f32 = 40.0;

struct Row {
    title: String,
    detail: String,
    thumbnail: Option<Thumbnail>,
    tally: Tally,
}

#[derive(Default)]
pub(in crate::app) struct CensusPanel {
    /// Commonest first, then what is no object.
    rows: Vec<Row>,
    /// The generation that was counted, and whether only a selection.
    counted: Option<(u128, bool)>,
    rarest_first: bool,
    /// The row and the instance that the camera last flew to.
    visiting: Option<(usize, usize)>,
}

impl CensusPanel {
    pub fn forget(&mut self) {
        *self = Self { rarest_first: self.rarest_first, ..Self::default() };
    }

    pub fn visited(&self) -> Option<Point> {
        self.visiting.map(|(row, instance)| self.rows[row].tally.places[instance])
    }
}

fn rows_of(census: Census) -> Vec<Row> {
    let objects = census.objects.into_iter().map(|(object, tally)| Row {
        title: sentence(object.name.unwrap_or(object.kind())),
        detail: object.apgcode.clone(),
        thumbnail: apgcode::decode(&object.apgcode).ok().map(|cells| Thumbnail::of_whole(&cells)),
        tally,
    });
    let others = [("Active regions", census.active), ("Held by the edge", census.held_by_edge)]
        .into_iter()
        .filter(|(_, tally)| tally.count > 0);
    objects
        .chain(others.map(|(title, tally)| Row {
            title: title.into(),
            detail: counted(tally.cells, "cell"),
            thumbnail: None,
            tally,
        }))
        .collect()
}

impl Game<'_> {
    /// Counts the selection, or else the whole board.
    pub(super) fn take_census(&mut self) {
        self.jobs.of_kind(Job::Counting).for_each(|activity| activity.control.stop());
        let selection = self.editor.selection;
        // With a margin, what straddles the selection's edge is seen whole.
        let take = move |history: &mut History| match selection {
            Some(rect) => history.universe.excerpt(rect.grown(100)),
            None => Ok(history.universe.pattern()),
        };
        let count = move |pattern: Pattern, config: &Config, control: &Control| {
            let census = Census::take(&pattern, selection, &mut Surveyor::new(&pattern, config)?, control)?;
            Ok((census.generation, rows_of(census)))
        };
        self.with_snapshot(Job::Counting, take, count, move |game, (generation, rows)| {
            let panel = &mut game.panels.census;
            (panel.rows, panel.counted, panel.visiting) = (rows, Some((generation, selection.is_some())), None);
        });
    }
}

pub(super) fn show(ui: &mut Ui, game: &mut Game) {
    let is_counting = game.jobs.of_kind(Job::Counting).next().is_some();
    ui.horizontal(|ui| {
        if ui.button(if game.editor.selection.is_some() { "Count the selection" } else { "Count again" }).clicked() {
            game.take_census();
        }
        ui.checkbox(&mut game.panels.census.rarest_first, "Rarest first");
    });
    let panel = &mut game.panels.census;
    let Some((generation, is_selection)) = panel.counted else {
        ui.weak(if is_counting { "Counting…" } else { "Nothing has been counted yet." });
        return;
    };
    let objects: u64 = panel.rows.iter().filter(|row| row.thumbnail.is_some()).map(|row| row.tally.count).sum();
    ui.weak(format!(
        "{} {} at generation {}. Click a row to visit each in turn.",
        counted(objects, "object"),
        if is_selection { "in the selection" } else { "on the board" },
        grouped(generation)
    ));
    let (count, mut clicked) = (panel.rows.len(), None);
    egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
        for index in visible.map(|place| if panel.rarest_first { count - 1 - place } else { place }) {
            let instance = panel.visiting.filter(|(row, _)| *row == index).map(|(_, instance)| instance);
            if show_row(ui, &panel.rows[index], instance).clicked() {
                clicked =
                    Some((index, instance.map_or(0, |instance| (instance + 1) % panel.rows[index].tally.places.len())));
            }
        }
    });
    panel.visiting = clicked.or(panel.visiting);
    if let Some(place) = clicked.and(panel.visited()) {
        // Spaceships and fires are where they were only at the generation that was counted.
        if game.simulation.status.generation != generation || game.simulation.pace() != Pace::Paused {
            game.step_to(Turn::Redirect, move |_| generation);
        }
        game.camera.visit(place);
        game.agenda.frame_within(std::time::Duration::ZERO);
    }
}

fn show_row(ui: &mut Ui, row: &Row, instance: Option<usize>) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &row.title));
    let visuals = ui.visuals().clone();
    if instance.is_some() || response.hovered() {
        ui.painter().rect_filled(
            rect,
            3.0,
            if instance.is_some() { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill },
        );
    }
    row.thumbnail
        .iter()
        .for_each(|thumbnail| thumbnail.show(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), ROW_HEIGHT));
    let (words, font) = (ui.painter_at(rect.with_max_x(rect.right() - 84.0)), egui::FontId::proportional);
    words.text(
        rect.left_top() + egui::vec2(ROW_HEIGHT + 8.0, 4.0),
        egui::Align2::LEFT_TOP,
        &row.title,
        font(13.0),
        visuals.strong_text_color(),
    );
    words.text(
        rect.left_bottom() + egui::vec2(ROW_HEIGHT + 8.0, -4.0),
        egui::Align2::LEFT_BOTTOM,
        &row.detail,
        font(11.0),
        visuals.weak_text_color(),
    );
    let count = instance.map_or(String::new(), |instance| format!("{} of ", instance + 1)) + &grouped(row.tally.count);
    ui.painter().text(
        rect.right_center() - egui::vec2(14.0, 0.0),
        egui::Align2::RIGHT_CENTER,
        count,
        font(13.0),
        visuals.text_color(),
    );
    response
}
