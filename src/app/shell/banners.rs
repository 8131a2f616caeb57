//! What floats over the board. Questions and errors stay at its top, where dialogs make room for them.
//! Progress, messages and hints pass at its foot.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Query, Real, Res, ResMut, State, Time};
use bevy_egui::egui::{self, Align2};

use super::banner_stack::{LateClickGuard, Stack, wrapped};
use super::notices::{NoticeAnswer, Notices};
use super::panels::{Dialog, Layout, Panels};
use super::quit::QuitAnswer;
use crate::app::documents::autosave::{Autosave, AutosaveCommand, Autosaves};
use crate::app::documents::files::reloading::ReloadOffer;
use crate::app::documents::settings::Settings;
use crate::app::documents::tabs::reopening::TabsOffer;
use crate::app::edit::toolbar::RAIL_WIDTH;
use crate::app::explore::aiming::Aiming;
use crate::app::explore::landmarks::Explorer;
use crate::app::explore::outcome_banner::OutcomeBanners;
use crate::app::explore::replay::{ReplayCommand, Replayer};
use crate::app::frame::Lifecycle;
use crate::app::input::actions::{Action, Asked};
use crate::app::jobs::Progress;
use crate::app::learn::explanation;
use crate::app::learn::hints;
use crate::app::learn::opening_banner::OpeningBanner;
use crate::app::options::Options;
use crate::app::play::boards::WorldCommand;
use crate::app::play::restart::Countdown;
use crate::app::widgets::fonts::icon;
use crate::plugins::Ripples;
use crate::plugins::{BoardCamera, ClockCommand, Editor, EditorCommand, FrameWanted, LifeBoard, Playback};
use crate::session::{LONG_TASK, TaskKind};
use crate::words::{counted, grouped, sentence};

/// What the legend and the tools of a selection take of the board's foot.
const FOOT: f32 = 52.0;
const LOWEST_BOARD_FOR_HINTS: f32 = 360.0;
/// On a narrower one, a banner in the middle of the foot could reach the minimap.
const ROOMY_BOARD: f32 = 980.0;

/// The questions that can wait, and where their answers go.
#[derive(SystemParam)]
pub(crate) struct Offers<'w> {
    autosaves: Res<'w, Autosaves>,
    options: Res<'w, Options>,
    lifecycle: Res<'w, State<Lifecycle>>,
    asked: MessageWriter<'w, Asked>,
    drawings: MessageWriter<'w, AutosaveCommand>,
    quitting: MessageWriter<'w, QuitAnswer>,
    reload: ReloadOffer<'w>,
    tabs: TabsOffer<'w>,
}

impl Offers<'_> {
    fn show(&mut self, stack: &mut Stack<'_>) {
        if let Some(failure) = self.autosaves.failure().filter(|_| *self.lifecycle == Lifecycle::Stuck) {
            let text = format!("{}. Quitting now would lose a drawing.", sentence(failure));
            let [saves, quits, stays] = stack.question(&text, ["Save…", "Quit anyway", "Stay"]);
            if saves {
                self.asked.write(Asked(Action::Save));
            }
            if quits || stays {
                self.quitting.write(if quits { QuitAnswer::QuitAnyway } else { QuitAnswer::Stay });
            }
        }
        self.reload.show(stack, &mut self.asked);
        if self.tabs.show(stack) {
            return;
        }
        let offered: Vec<&Autosave> = self.autosaves.offered().filter(|_| !self.options.is_ambient).collect();
        let shows_all = match offered[..] {
            [] => false,
            [only] if only.is_discarded => {
                let [undoes, agrees] =
                    stack.question("The drawing from last time is discarded.", ["Undo discard", "OK"]);
                if undoes {
                    self.drawings.write(AutosaveCommand::UndoDiscard(only.path.clone()));
                }
                if agrees {
                    self.drawings.write(AutosaveCommand::NotNow);
                }
                false
            }
            [only] => {
                let [restores, discards, shows] =
                    stack.question("There is an unsaved drawing from last time.", ["Restore", "Discard", "Show…"]);
                if restores {
                    self.drawings.write(AutosaveCommand::Restore(only.path.clone()));
                }
                if discards {
                    self.drawings.write(AutosaveCommand::Discard(only.path.clone()));
                }
                shows
            }
            _ => {
                let text = format!("There are {} unsaved drawings from before.", offered.len());
                let [shows, declines] = stack.question(&text, ["Show…", "Not now"]);
                if declines {
                    self.drawings.write(AutosaveCommand::NotNow);
                }
                shows
            }
        };
        if shows_all {
            self.asked.write(Asked(Action::Drawings));
        }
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

pub(crate) fn show(
    (mut offers, mut outcomes, mut opening): (Offers, OutcomeBanners, OpeningBanner),
    (editor, settings, explorer, aiming): (Res<Editor>, Res<Settings>, Res<Explorer>, Res<Aiming>),
    (replayer, mut replays): (Res<Replayer>, MessageWriter<ReplayCommand>),
    (mut layout, panels, notices, countdown): (ResMut<Layout>, Res<Panels>, Res<Notices>, Res<Countdown>),
    (board, camera, time, jobs): (Res<LifeBoard>, Res<BoardCamera>, Res<Time<Real>>, Query<&Progress>),
    (mut answers, mut world, mut edits): (
        MessageWriter<NoticeAnswer>,
        MessageWriter<WorldCommand>,
        MessageWriter<EditorCommand>,
    ),
    (mut clock, mut frames): (MessageWriter<ClockCommand>, MessageWriter<FrameWanted>),
    mut guard: Local<LateClickGuard>,
) {
    let (context, whole) = (&layout.context.clone(), layout.board);
    // Below menus, but above a dialog, which takes the pointer from all that is below it.
    let order =
        if panels.newest_dialog().is_some_and(Dialog::is_modal) { egui::Order::Tooltip } else { egui::Order::Middle };
    let room = whole.shrink2(egui::vec2(if layout.is_narrow() { 6.0 } else { RAIL_WIDTH }, 8.0));
    let left_of = |other: Option<egui::Rect>| room.with_max_x(other.map_or(room.right(), |other| other.left() - 6.0));
    let (top, foot) = (left_of(layout.card), left_of(layout.minimap.filter(|_| whole.width() < ROOMY_BOARD)));
    let mut stack = Stack::new(context, top, Align2::CENTER_TOP, order);
    let is_opening = opening.show(&mut stack, layout.is_touched(), &mut offers.asked);
    if !is_opening {
        offers.show(&mut stack);
    }
    if let Some(rule) = notices.offered_rule() {
        let [accepts, declines] =
            stack.question(&format!("This pattern is for the rule {rule}."), ["Switch to it", "Keep my rule"]);
        if accepts {
            world.write(WorldCommand::RuleAndBoard(rule, board.status().board));
        }
        if declines {
            edits.write(EditorCommand::AdaptStamp);
        }
        if accepts || declines {
            answers.write(NoticeAnswer::RuleSettled);
        }
    }

    if let Some(replay) = replayer.showing() {
        let [returns, stays] = stack.question(&replay.words, ["Go back", "Stay here"]);
        if returns || stays {
            replays.write(if returns { ReplayCommand::Return } else { ReplayCommand::Stay });
        }
    } else if !panels.are_hidden() && !panels.newest_dialog().is_some_and(Dialog::is_modal) {
        outcomes.show(&mut stack, board.status(), &mut offers.asked);
    }
    for notice in notices.shown().filter(|notice| notice.is_error) {
        if stack.error(sentence(&notice.text)) {
            answers.write(NoticeAnswer::Dismiss(notice.clone()));
        }
    }
    layout.free = whole.with_min_y(stack.room.top() - 8.0);

    let taken = if editor.has_stamp() || editor.selection().is_some() { 1.6 * FOOT } else { FOOT };
    let mut stack = Stack::new(context, foot.with_max_y(whole.bottom() - taken), Align2::CENTER_BOTTOM, order);
    let tasks = board.running_tasks().into_iter().map(|task| (label_of(task.kind), task.control, task.is_long));
    let jobs =
        jobs.iter().filter_map(|job| Some((job.label?, job.control.clone(), time.elapsed() - job.since > LONG_TASK)));
    let all: Vec<_> = tasks.chain(jobs).collect();
    if !all.is_empty() {
        frames.write(FrameWanted(Duration::from_millis(100)));
    }
    let shown = all.iter().find(|(_, control, is_long)| *is_long && !control.is_stopped());
    if shown.is_some_and(|(label, control, _)| stack.progress(label, control)) {
        clock.write(ClockCommand::Set(Playback::Paused));
    }

    if guard.follow(context, Some(stack.newest).filter(egui::Rect::is_positive), time.elapsed()) {
        frames.write(FrameWanted(Duration::from_millis(200)));
    }
    // Below a task's progress there is room for one more: the first of these that has anything to say.
    let is_free = !panels.are_hidden() && !panels.newest_dialog().is_some_and(Dialog::is_modal) && !is_opening;
    let messages: Vec<String> =
        notices.shown().filter(|notice| !notice.is_error).map(|notice| sentence(&notice.text)).collect();
    if !messages.is_empty() {
        stack.text(messages.join("\n"));
    } else if let Some(due) = **countdown {
        let cause = if board.population() == 0 { "All cells have died" } else { "The board has settled" };
        stack.text(format!("{cause}. A new soup in {} s.", due.saturating_sub(time.elapsed()).as_secs_f32().ceil()));
    } else if let Some(words) = aiming.words().filter(|_| is_free) {
        stack.text(words);
    } else if is_free && settings.explains {
        stack.text(explanation::words(&board, &camera, &editor, layout.is_touched()));
    } else if let Some(words) = ripple_words(&board.status().ripples).filter(|_| is_free) {
        let width = stack.text_width(0) - 40.0;
        stack.framed(None, true, |ui| {
            wrapped(ui, words, ui.visuals().text_color(), width);
            let is_edited = !board.status().timeline.edits.is_empty();
            let goes_back =
                is_edited && ui.button(icon::CLOCK_COUNTER_CLOCKWISE).on_hover_text(Action::LastEdit.label()).clicked();
            if goes_back {
                offers.asked.write(Asked(Action::LastEdit));
            }
        });
    } else if let Some(hint) = hints::next(&settings, &board, editor.tool(), layout.is_touched())
        .filter(|_| is_free && explorer.card().is_none() && whole.height() >= LOWEST_BOARD_FOR_HINTS)
    {
        stack.text(hint);
    }
}

fn ripple_words(ripples: &Ripples) -> Option<String> {
    Some(match ripples {
        Ripples::Off | Ripples::Failed(_) => return None,
        Ripples::CatchingUp => "Ripples: running the unedited board…".into(),
        Ripples::Known(_, None) => "Ripples: no cell differs from the unedited board".into(),
        Ripples::Known(count, Some(reach)) => {
            format!(
                "Ripples: {} across {} × {}",
                counted(count, "cell"),
                grouped(reach.width()),
                grouped(reach.height())
            )
        }
    })
}
