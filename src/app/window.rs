//! The window itself: its title, its clipboard, and drawing frames only when they are needed.

use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowCloseRequested, WindowMode, WindowOccluded};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};
use bevy_egui::{EguiClipboard, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use super::Frame;
use super::actions::Action;
use super::game::Game;

const TITLE_REFRESH: Duration = Duration::from_millis(100);
const IDLE: Duration = Duration::from_secs(60);
/// The renderer sets itself up over the first few frames.
const WARM_UP_FRAMES: u32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (watch_window, exchange_clipboard, set_title).chain().in_set(Frame::Show))
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(PostUpdate, schedule_next_frame.after(EguiPostUpdateSet::EndPass));
}

/// `bevy_egui` reports the modifiers in every frame, and egui answers any event with another frame.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.0.events.retain(|event| match *event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *known, now) != now,
        _ => true,
    });
}

fn watch_window(
    mut game: Game,
    mut window: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut exit: MessageWriter<AppExit>,
    mut is_occluded: Local<bool>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = &mut *window;
    *is_occluded = occlusions.read().last().map_or(*is_occluded, |event| event.occluded);
    let is_minimised = || {
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*entity).and_then(|window| window.is_minimized()))
            == Some(true)
    };
    game.simulation.suspend(!window.focused && (*is_occluded || is_minimised()));
    if std::mem::take(&mut game.agenda.toggles_fullscreen) {
        window.mode = if window.mode == WindowMode::Windowed {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
    if closes.read().count() > 0 {
        game.agenda.actions.push(Action::Quit);
    }
    if game.agenda.quits {
        exit.write(AppExit::Success);
    }
}

fn exchange_clipboard(mut game: Game, mut clipboard: ResMut<EguiClipboard>) {
    if let Some(text) = game.agenda.for_clipboard.take() {
        clipboard.set_text(&text);
    }
    if std::mem::take(&mut game.agenda.wants_clipboard) {
        game.paste(clipboard.get_text().unwrap_or_default());
    }
}

fn set_title(
    mut game: Game,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut last_set: Local<Option<Instant>>,
) {
    let status = &game.simulation.status;
    let title = format!("Lifescope - generation {} - population {}", status.generation, status.population);
    if window.title != title && last_set.is_none_or(|time| time.elapsed() >= TITLE_REFRESH) {
        (window.title, *last_set) = (title, Some(Instant::now()));
    } else if window.title != title {
        game.agenda.frame_within(TITLE_REFRESH);
    }
}

fn schedule_next_frame(
    mut game: Game,
    mut winit: ResMut<WinitSettings>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames: Local<u32>,
) {
    *frames = frames.saturating_add(1);
    let wait = game.agenda.next_frame.take().unwrap_or(IDLE);
    if wait.is_zero() || *frames < WARM_UP_FRAMES || !game.agenda.actions.is_empty() {
        redraw.write(RequestRedraw);
    }
    let mode = UpdateMode::reactive_low_power(wait.max(Duration::from_millis(10)));
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
