//! A row of a list of places to go: a picture, a title and a line of detail.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::{self, Align2, FontId, RichText, Ui};

use super::{photo, thumbnail};
use crate::format::apgcode;
use crate::picture::photo::Photo;
use crate::picture::thumbnail::Thumbnail;

pub(crate) const ROW_HEIGHT: f32 = 32.0;

/// The pictures of objects, by apgcode.
#[derive(Default)]
pub(crate) struct ObjectPictures(HashMap<String, Arc<Thumbnail>>);

impl ObjectPictures {
    pub fn of(&mut self, code: &str) -> Arc<Thumbnail> {
        // Each has a texture, and far fewer are ever in sight.
        if self.0.len() > 400 {
            self.0.clear();
        }
        let draw = || Thumbnail::of_whole(&apgcode::decode(&code.to_ascii_lowercase()).unwrap_or_default()).into();
        self.0.entry(code.into()).or_insert_with(draw).clone()
    }
}

#[derive(Default)]
pub(crate) enum RowPicture {
    #[default]
    None,
    Object(Arc<Thumbnail>),
    /// Only its outline.
    Missing(Arc<Thumbnail>),
    Place(Arc<Photo>),
}

#[derive(Default)]
pub(crate) struct ListRow<'a> {
    pub picture: RowPicture,
    pub title: &'a str,
    pub detail: &'a str,
    pub is_chosen: bool,
    pub is_new: bool,
    /// What the text leaves free at the right, for buttons.
    pub margin: f32,
}

impl ListRow<'_> {
    pub fn show(self, ui: &mut Ui) -> egui::Response {
        let is_missing = matches!(self.picture, RowPicture::Missing(_));
        let sense = if is_missing { egui::Sense::hover() } else { egui::Sense::click() };
        let (rect, response) = ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), sense);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, !is_missing, self.title));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let visuals = ui.visuals().clone();
        if self.is_chosen || (!is_missing && (response.hovered() || response.has_focus())) {
            let fill = if self.is_chosen { visuals.selection.bg_fill } else { visuals.widgets.inactive.bg_fill };
            ui.painter().rect_filled(rect, 4.0, fill);
        }
        let square = rect.with_max_x(rect.left() + ROW_HEIGHT);
        let mut tile = ui.new_child(egui::UiBuilder::new().max_rect(square));
        match &self.picture {
            RowPicture::None => {}
            RowPicture::Object(picture) => thumbnail::tile(&mut tile, picture, ROW_HEIGHT),
            RowPicture::Missing(picture) => thumbnail::outline(&tile, picture, square),
            RowPicture::Place(picture) => photo::paint(&tile, picture, square),
        }
        let left = if matches!(self.picture, RowPicture::None) { 4.0 } else { ROW_HEIGHT + 8.0 };
        let mut text = rect.with_min_x(rect.left() + left).with_max_x(rect.right() - self.margin);
        if self.is_new {
            let (corner, font) = (text.right_center() - egui::vec2(14.0, 0.0), FontId::proportional(11.0));
            let mark = ui.painter().text(corner, Align2::RIGHT_CENTER, "NEW", font, visuals.hyperlink_color);
            text = text.with_max_x(mark.left() - 6.0);
        }
        let (strong, weak) = (visuals.strong_text_color(), visuals.weak_text_color());
        let [title, detail] = [if is_missing { weak } else { strong }, if self.is_chosen { strong } else { weak }];
        paint_line(ui, text, Align2::LEFT_TOP, RichText::new(self.title).size(13.0).color(title));
        paint_line(ui, text, Align2::LEFT_BOTTOM, RichText::new(self.detail).size(11.0).color(detail));
        response
    }
}

/// In a corner of `room`. It ends in an ellipsis if it is too long.
pub(crate) fn paint_line(ui: &Ui, room: egui::Rect, corner: Align2, text: RichText) {
    let line = egui::WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        room.width(),
        egui::TextStyle::Body,
    );
    ui.painter().galley(corner.align_size_within_rect(line.size(), room).min, line, ui.visuals().text_color());
}
