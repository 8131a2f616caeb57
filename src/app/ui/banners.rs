//! What floats at the top of the board: offers, progress, messages and hints.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Query, Real, Res, State, Time};
use bevy_egui::egui::{self, Align2, Ui};

use crate::app::actions::{Action, Asked};
use crate::app::autosave::{Autosave, AutosaveCommand, Autosaves};
use crate::app::boards::WorldCommand;
use crate::app::frame::Lifecycle;
use crate::app::jobs::Progress;
use crate::app::notices::{NoticeAnswer, Notices};
use crate::app::options::Options;
use crate::app::panels::{Layout, Panels};
use crate::app::quit::QuitAnswer;
use crate::app::restart::Countdown;
use crate::app::words::sentence;
use crate::engine::Control;
use crate::plugins::{BoardCamera, ClockCommand, FrameWanted, LifeBoard, Playback};
use crate::session::{LONG_TASK, TaskKind};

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

    /// Returns which of the answers was clicked.
    fn question<const N: usize>(&mut self, text: &str, answers: [&str; N]) -> [bool; N] {
        let (mut clicked, width) = ([false; N], (self.board.width() - 60.0 - 80.0 * N as f32).clamp(160.0, 620.0));
        self.banner(true, |ui| {
            let font = egui::TextStyle::Body.resolve(ui.style());
            ui.label(ui.painter().layout(text.into(), font, ui.visuals().text_color(), width));
            clicked = answers.map(|answer| ui.button(answer).clicked());
        });
        clicked
    }

    /// Returns whether it was cancelled.
    fn progress(&mut self, label: &str, control: &Control) -> bool {
        self.banner(true, |ui| {
            ui.label(format!("{label}…"));
            ui.add(egui::ProgressBar::new(control.progress() as f32).desired_width(200.0).desired_height(10.0));
            if ui.button("Cancel").clicked() {
                control.stop();
            }
        });
        control.is_stopped()
    }
}

/// The questions that can wait, and where their answers go.
#[derive(SystemParam)]
pub(super) struct Offers<'w> {
    autosaves: Res<'w, Autosaves>,
    options: Res<'w, Options>,
    lifecycle: Res<'w, State<Lifecycle>>,
    asked: MessageWriter<'w, Asked>,
    drawings: MessageWriter<'w, AutosaveCommand>,
    quitting: MessageWriter<'w, QuitAnswer>,
}

impl Offers<'_> {
    fn show(&mut self, stack: &mut Stack<'_>) {
        if let Some(failure) = self.autosaves.failure().filter(|_| *self.lifecycle == Lifecycle::Stuck) {
            let text = format!("{}. Quitting now would lose a drawing.", sentence(failure));
            let [saves, quits, stays] = stack.question(&text, ["Save…", "Quit anyway", "Stay"]);
            self.asked.write_batch(saves.then_some(Asked(Action::Save)));
            self.quitting.write_batch(quits.then_some(QuitAnswer::QuitAnyway).or(stays.then_some(QuitAnswer::Stay)));
        }
        let offered: Vec<&Autosave> = self.autosaves.offered().filter(|_| !self.options.is_ambient).collect();
        let shows_all = match offered[..] {
            [] => false,
            [only] => {
                let [restores, discards, shows] =
                    stack.question("There is an unsaved drawing from last time.", ["Restore", "Discard", "Show…"]);
                self.drawings.write_batch(restores.then(|| AutosaveCommand::Restore(only.path.clone())));
                self.drawings.write_batch(discards.then(|| AutosaveCommand::Discard(only.path.clone())));
                shows
            }
            _ => {
                let text = format!("There are {} unsaved drawings from before.", offered.len());
                let [shows, declines] = stack.question(&text, ["Show…", "Not now"]);
                self.drawings.write_batch(declines.then_some(AutosaveCommand::NotNow));
                shows
            }
        };
        self.asked.write_batch(shows_all.then_some(Asked(Action::Drawings)));
    }
}

fn label_of(task: TaskKind) -> &'static str {
    match task {
        TaskKind::Travelling => "Travelling",
        TaskKind::Leaping => "Leaping",
        TaskKind::Editing => "Editing",
        TaskKind::Loading => "Loading",
        TaskKind::MakingSoup => "Making a soup",
        TaskKind::ChangingEngine => "Changing the engine",
        TaskKind::Pasting => "Pasting",
        TaskKind::Looking => "Looking at the board",
    }
}

pub(super) fn show(
    mut offers: Offers,
    (layout, panels, notices, countdown): (Res<Layout>, Res<Panels>, Res<Notices>, Res<Countdown>),
    (board, camera, time, jobs): (Res<LifeBoard>, Res<BoardCamera>, Res<Time<Real>>, Query<&Progress>),
    (mut answers, mut world): (MessageWriter<NoticeAnswer>, MessageWriter<WorldCommand>),
    (mut clock, mut frames): (MessageWriter<ClockCommand>, MessageWriter<FrameWanted>),
) {
    let mut stack = Stack { context: &layout.context, board: layout.board, top: layout.board.top() + 10.0, count: 0 };
    offers.show(&mut stack);
    if let Some(rule) = notices.offered_rule() {
        let [accepts, declines] =
            stack.question(&format!("This pattern is for the rule {rule}."), ["Switch to it", "Keep my rule"]);
        world.write_batch(accepts.then_some(WorldCommand::World(rule, board.status().board)));
        answers.write_batch((accepts || declines).then_some(NoticeAnswer::RuleSettled));
    }

    let tasks = board.activities().into_iter().map(|task| (label_of(task.kind), task.control, task.is_long));
    let jobs =
        jobs.iter().filter_map(|job| Some((job.label?, job.control.clone(), time.elapsed() - job.since > LONG_TASK)));
    for (label, control, is_long) in tasks.chain(jobs) {
        frames.write(FrameWanted(Duration::from_millis(100)));
        if is_long && !control.is_stopped() && stack.progress(label, &control) {
            clock.write(ClockCommand::Set(Playback::Paused));
        }
    }

    for notice in notices.shown() {
        stack.banner(notice.is_error, |ui| {
            let colour = if notice.is_error { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
            let (font, width) =
                (egui::TextStyle::Body.resolve(ui.style()), (layout.board.width() - 140.0).clamp(200.0, 620.0));
            ui.label(ui.painter().layout(sentence(&notice.text), font, colour, width));
            if notice.is_error && ui.button("Dismiss").clicked() {
                answers.write(NoticeAnswer::Dismiss(notice.clone()));
            }
        });
    }
    if let Some(due) = **countdown {
        let cause = if board.population() == 0 { "All cells have died" } else { "The board has settled" };
        stack.text(format!("{cause}. A new soup in {} s.", due.saturating_sub(time.elapsed()).as_secs_f32().ceil()));
    }
    if camera.shows_a_part() && !panels.are_hidden() && panels.newest_dialog().is_none() {
        let fit = Action::Fit.keys();
        stack.text(format!(
            "This is a small part of the soup. Scroll to zoom out, or press {fit} to see it all. Click a cell to toggle it."
        ));
    }
}
