//! The census panel.

use bevy::prelude::{Local, MessageWriter, Res};
use bevy_egui::egui::{self, RichText, Ui};

use super::census::{CensusCommand, Counter};
use crate::app::shell::panels::Dialog;
use crate::app::widgets::list_row::paint_line;
use crate::app::widgets::side_panel::SidePanel;
use crate::app::widgets::thumbnail;
use crate::jobs::count::{Count, Row};
use crate::plugins::Editor;
use crate::words::{counted, grouped, sentence};

const ROW_HEIGHT: f32 = 40.0;

pub(crate) fn show(
    mut panel: SidePanel,
    (counter, editor): (Res<Counter>, Res<Editor>),
    mut rarest_first: Local<bool>,
    mut commands: MessageWriter<CensusCommand>,
) {
    panel.show(Dialog::Census, "Census", |ui, _| {
        ui.horizontal(|ui| {
            if ui.button(if editor.selection().is_some() { "Count the selection" } else { "Count again" }).clicked() {
                commands.write(CensusCommand::Count);
            }
            ui.checkbox(&mut rarest_first, "Rarest first").on_hover_text(
                "In Life, by how often ten million random soups made each object. In other rules, by the counts here.",
            );
        });
        match counter.count() {
            Some(count) => {
                if let Some(row) = table(ui, count, *rarest_first) {
                    commands.write(CensusCommand::Visit(row));
                }
            }
            None => _ = ui.weak(if counter.is_counting() { "Counting…" } else { "Nothing has been counted yet." }),
        }
    });
}

/// Returns the row that was clicked.
fn table(ui: &mut Ui, count: &Count, rarest_first: bool) -> Option<usize> {
    let objects: u64 = count.rows.iter().filter(|row| row.object.is_some()).map(|row| row.tally.count).sum();
    ui.weak(format!(
        "{} {} at generation {}. Click a row to visit each in turn.",
        counted(objects, "object"),
        if count.is_of_selection { "in the selection" } else { "on the board" },
        grouped(count.generation)
    ));
    let (rows, mut clicked) = (count.rows.len(), None);
    egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, rows, |ui, visible| {
        for index in visible.map(|place| if rarest_first { count.by_rarity[place] } else { place }) {
            let instance = count.visiting.filter(|(row, _)| *row == index).map(|(_, instance)| instance);
            if show_row(ui, &count.rows[index], instance).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

fn show_row(ui: &mut Ui, row: &Row, instance: Option<usize>) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::click());
    let title = sentence(&row.title);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &title));
    let visuals = ui.visuals().clone();
    if instance.is_some() || response.hovered() {
        ui.painter().rect_filled(
            rect,
            3.0,
            if instance.is_some() { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill },
        );
    }
    if let Some((_, picture)) = &row.object {
        thumbnail::tile(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), picture, ROW_HEIGHT);
    }
    let (rarity, font) = (row.rarity.map(|rarity| rarity.to_string()).unwrap_or_default(), egui::FontId::proportional);
    let corner = rect.right_bottom() + egui::vec2(-14.0, -4.0);
    let rarity = ui.painter().text(corner, egui::Align2::RIGHT_BOTTOM, rarity, font(11.0), visuals.weak_text_color());
    let text = rect.shrink2(egui::vec2(0.0, 4.0)).with_min_x(rect.left() + ROW_HEIGHT + 8.0);
    let code = row.object.as_ref().map_or_else(|| counted(row.tally.cells, "cell"), |(apgcode, _)| apgcode.clone());
    paint_line(
        ui,
        text.with_max_x(rect.right() - 84.0),
        egui::Align2::LEFT_TOP,
        RichText::new(&title).size(13.0).strong(),
    );
    paint_line(
        ui,
        text.with_max_x(rarity.left() - 10.0),
        egui::Align2::LEFT_BOTTOM,
        RichText::new(code).size(11.0).weak(),
    );
    let count = instance.map_or(String::new(), |instance| format!("{} of ", instance + 1)) + &grouped(row.tally.count);
    ui.painter().text(
        rect.right_top() + egui::vec2(-14.0, 4.0),
        egui::Align2::RIGHT_TOP,
        count,
        font(13.0),
        visuals.text_color(),
    );
    response
}
