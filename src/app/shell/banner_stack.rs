//! Lays out banners, one after the other.

use std::time::Duration;

use bevy_egui::egui::{self, Align2, Ui};

use crate::app::widgets::basics::named;
use crate::app::widgets::fonts::icon;
use crate::app::widgets::style::ALARM;
use crate::engine::Control;

/// Banners without buttons let clicks through to the board.
pub(crate) struct Stack<'a> {
    context: &'a egui::Context,
    /// What is left. Banners take from its side at `corner`.
    pub room: egui::Rect,
    corner: Align2,
    order: egui::Order,
    count: usize,
    /// Where the newest banner is.
    pub newest: egui::Rect,
}

impl<'a> Stack<'a> {
    pub fn new(context: &'a egui::Context, room: egui::Rect, corner: Align2, order: egui::Order) -> Self {
        Self { context, room, corner, order, count: 0, newest: egui::Rect::NOTHING }
    }

    pub fn framed(&mut self, fill: Option<egui::Color32>, has_buttons: bool, content: impl FnOnce(&mut Ui)) {
        self.count += 1;
        let area = egui::Area::new(egui::Id::new(("banner", self.corner, self.count))).order(self.order);
        let area = area
            .interactable(has_buttons)
            .fade_in(false)
            .pivot(self.corner)
            .fixed_pos(self.corner.pos_in_rect(&self.room));
        let shown = area.show(self.context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let frame = egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(12, 6));
            frame.fill(fill.unwrap_or(frame.fill)).show(ui, |ui| ui.horizontal(content));
        });
        self.newest = shown.response.rect;
        let taken = self.newest.height() + 6.0;
        self.room = match self.corner {
            Align2::CENTER_TOP => self.room.with_min_y(self.room.top() + taken),
            _ => self.room.with_max_y(self.room.bottom() - taken),
        };
    }

    /// The width of a banner's text, beside so many buttons.
    pub fn text_width(&self, buttons: usize) -> f32 {
        (self.room.width() - 30.0 - 80.0 * buttons as f32).clamp(100.0, 620.0)
    }

    pub fn text(&mut self, text: String) {
        let width = self.text_width(0);
        self.framed(None, false, |ui| wrapped(ui, text, ui.visuals().text_color(), width));
    }

    /// Returns whether it was dismissed.
    pub fn error(&mut self, text: String) -> bool {
        let ([fill, ink], width, mut is_dismissed) = (ALARM, self.text_width(1), false);
        self.framed(Some(fill), true, |ui| {
            ui.label(egui::RichText::new(icon::WARNING_CIRCLE).size(18.0).color(ink));
            wrapped(ui, text, ink, width);
            let button = egui::Button::new(egui::RichText::new(icon::X).size(15.0).color(ink)).fill(fill);
            is_dismissed = named(ui.add(button), "Dismiss").clicked();
        });
        is_dismissed
    }

    /// Returns which of the answers was clicked.
    pub fn question<const N: usize>(&mut self, text: &str, answers: [&str; N]) -> [bool; N] {
        let (mut clicked, is_narrow) = ([false; N], self.text_width(N) < 200.0);
        let width = self.text_width(if is_narrow { 0 } else { N });
        self.framed(None, true, |ui| {
            let content = |ui: &mut Ui| {
                wrapped(ui, text.into(), ui.visuals().text_color(), width);
                clicked = ui.horizontal(|ui| answers.map(|answer| ui.button(answer).clicked())).inner;
            };
            if is_narrow {
                ui.vertical(content)
            } else {
                ui.horizontal(content)
            };
        });
        clicked
    }

    /// Returns whether it was cancelled.
    pub fn progress(&mut self, label: &str, control: &Control) -> bool {
        let width = (self.text_width(1) - 120.0).clamp(40.0, 200.0);
        self.framed(None, true, |ui| {
            ui.label(format!("{label}…"));
            ui.add(egui::ProgressBar::new(control.progress() as f32).desired_width(width).desired_height(10.0));
            if ui.button("Cancel").clicked() {
                control.stop();
            }
        });
        control.is_stopped()
    }
}

/// Keeps a click that comes too late for a vanished button from drawing on the board.
#[derive(Default)]
pub(crate) struct LateClickGuard(Option<(egui::Rect, Duration)>);

impl LateClickGuard {
    const LASTS: Duration = Duration::from_millis(800);

    /// `banner` is where the button's banner is, while it is there. Returns whether it is guarding.
    pub fn follow(&mut self, context: &egui::Context, banner: Option<egui::Rect>, now: Duration) -> bool {
        self.0 = banner.map(|banner| (banner, now)).or(self.0.filter(|(_, seen)| now - *seen < Self::LASTS));
        let Some((rect, _)) = self.0.filter(|_| banner.is_none()) else { return false };
        let area = egui::Area::new("late click".into()).fixed_pos(rect.min).default_size(rect.size());
        area.show(context, |ui| ui.allocate_space(rect.size()));
        true
    }
}

pub(crate) fn wrapped(ui: &mut Ui, text: String, colour: egui::Color32, width: f32) {
    ui.label(ui.painter().layout(text, egui::TextStyle::Body.resolve(ui.style()), colour, width));
}
