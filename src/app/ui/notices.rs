//! What floats at the top of the board: offers, progress, messages and hints.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Align2, Ui};

use super::widgets::sentence;
use crate::app::actions::Action;
use crate::app::game::Game;
use crate::engine::Rule;
use crate::session::{Activity, Pace};

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MOST_NOTICES: usize = 4;

/// A question that can wait.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::app) enum Offer {
    Recover(PathBuf),
    Rule(Rule),
}

pub(in crate::app) struct Notice {
    pub text: String,
    pub is_error: bool,
    since: Instant,
}

#[derive(Default)]
pub(in crate::app) struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn add(&mut self, text: String, is_error: bool, since: Instant) {
        let text = sentence(&text);
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_error, since });
        self.0.drain(..self.0.len().saturating_sub(MOST_NOTICES));
    }
}

/// Adds banners below each other. Those without buttons let clicks through to the board.
struct Stack<'a> {
    context: &'a egui::Context,
    board: egui::Rect,
    top: f32,
    count: usize,
}

impl Stack<'_> {
    fn banner(&mut self, has_buttons: bool, content: impl FnOnce(&mut Ui)) {
        self.count += 1;
        let area = egui::Area::new(egui::Id::new(("banner", self.count)))
            .order(egui::Order::Foreground)
            .interactable(has_buttons)
            .fade_in(false);
        let shown =
            area.pivot(Align2::CENTER_TOP).fixed_pos([self.board.center().x, self.top]).show(self.context, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                egui::Frame::popup(ui.style())
                    .inner_margin(egui::Margin::symmetric(12, 6))
                    .show(ui, |ui| ui.horizontal(content));
            });
        self.top = shown.response.rect.bottom() + 6.0;
    }

    fn text(&mut self, text: impl Into<egui::WidgetText>) {
        self.banner(false, |ui| drop(ui.label(text)));
    }
}

pub(super) fn show(context: &egui::Context, board: egui::Rect, game: &mut Game) {
    let mut stack = Stack { context, board, top: board.top() + 10.0, count: 0 };
    for offer in game.panels.offers.clone() {
        stack.banner(true, |ui| ask(ui, game, offer));
    }
    let activities: Vec<Activity> = game
        .simulation
        .session
        .activity()
        .into_iter()
        .chain(game.jobs.running.iter().map(|(_, job)| job.clone()))
        .collect();
    for (label, activity) in activities.iter().filter_map(|activity| Some((activity.job.label()?, activity))) {
        game.agenda.frame_within(Duration::from_millis(100));
        if activity.is_long() {
            stack.banner(true, |ui| progress(ui, game, label, activity));
        }
    }
    game.panels.notices.0.retain(|notice| {
        let mut stays = notice.is_error || notice.since.elapsed() < SHOWN_FOR;
        if stays {
            stack.banner(notice.is_error, |ui| {
                let colour = if notice.is_error { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
                ui.label(ui.painter().layout(
                    notice.text.clone(),
                    egui::TextStyle::Body.resolve(ui.style()),
                    colour,
                    (board.width() - 140.0).clamp(200.0, 620.0),
                ));
                stays = !(notice.is_error && ui.button("Dismiss").clicked());
            });
        }
        stays
    });
    if game.panels.notices.0.iter().any(|notice| !notice.is_error) {
        game.agenda.frame_within(SHOWN_FOR / 4);
    }
    if let Some(time) = game.simulation.restarts_at {
        let seconds = time.saturating_duration_since(Instant::now()).as_secs_f32().ceil();
        stack.text(format!(
            "{}. A new soup in {seconds} s.",
            if game.simulation.status.population == 0 { "All cells have died" } else { "The board has settled" }
        ));
    }
    if game.camera.shows_hint && !game.panels.are_hidden && game.panels.dialogs.is_empty() {
        stack.text(format!("This is a small part of the soup. Scroll to zoom out, or press {} to see it all. Click a cell to toggle it.", Action::Fit.keys()));
    }
}

fn progress(ui: &mut Ui, game: &mut Game, label: &str, activity: &Activity) {
    ui.label(format!("{label}…"));
    ui.add(egui::ProgressBar::new(activity.control.progress() as f32).desired_width(200.0).desired_height(10.0));
    if ui.button("Cancel").clicked() {
        activity.control.stop();
        game.simulation.set_pace(Pace::Paused);
    }
}

fn ask(ui: &mut Ui, game: &mut Game, offer: Offer) {
    let (question, yes, no) = match &offer {
        Offer::Recover(_) => ("There is an unsaved drawing from last time.".to_owned(), "Restore", "Discard"),
        Offer::Rule(rule) => (format!("This pattern is for the rule {rule}."), "Switch to it", "Keep my rule"),
    };
    ui.label(question);
    let (accepts, declines) = (ui.button(yes).clicked(), ui.button(no).clicked());
    game.panels.offers.retain(|other| *other != offer || !(accepts || declines));
    match offer {
        Offer::Recover(path) if accepts => game.recover(path),
        Offer::Recover(path) if declines => game.discard_autosave(path),
        Offer::Rule(rule) if accepts => game.set_world(rule, game.simulation.status.board),
        _ => {}
    }
}
