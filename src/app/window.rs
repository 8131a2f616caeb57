//! The window itself: its size, its title, and the ways in which it is hidden or closed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowMode, WindowOccluded, WindowResolution};
use bevy::winit::WINIT_WINDOWS;

use super::actions::{Action, Asked};
use super::frame::{Frame, Lifecycle};
use super::jobs::Waker;
use super::quit::QuitAnswer;
use super::settings::Settings;
use crate::plugins::{ClockCommand, FrameWanted, LifeBoard};
use crate::signals::on_signal;

const SIZE: UVec2 = UVec2::new(1280, 720);
const SMALLEST_SIZE: Vec2 = Vec2::new(340.0, 420.0);
/// In points, for the window's frame and the desktop's own bars.
const ROOM_AROUND: Vec2 = Vec2::new(20.0, 80.0);
const TITLE_REFRESH: Duration = Duration::from_millis(100);

/// It stays hidden until the screen's size is known.
pub(super) fn unopened() -> Window {
    Window {
        title: "Lifescope".into(),
        name: Some("lifescope".into()),
        resolution: WindowResolution::new(SIZE.x, SIZE.y),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST_SIZE.x,
            min_height: SMALLEST_SIZE.y,
            ..default()
        },
        visible: false,
        ..default()
    }
}

/// How often SIGINT or SIGTERM has come.
#[derive(Resource, Default)]
struct Signals(Arc<AtomicU32>);

pub(super) fn plugin(app: &mut App) {
    let signals = Signals::default();
    let (count, wake) = (signals.0.clone(), app.world().resource::<Waker>().0.clone());
    on_signal(move || {
        count.fetch_add(1, Relaxed);
        wake();
    });
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app.insert_resource(signals)
        .add_systems(Startup, fit_to_screen)
        .add_systems(Update, (hear_closing, suspend_when_hidden).chain().in_set(Frame::Window))
        .add_systems(Update, (toggle_fullscreen, set_title, set_backdrop).chain().in_set(Frame::Present));
}

fn fit_to_screen(window: Single<(Entity, &mut Window), With<PrimaryWindow>>, _main_thread: NonSendMarker) {
    let (entity, mut window) = window.into_inner();
    let screen = WINIT_WINDOWS.with_borrow(|windows| {
        let own = windows.get_window(entity)?;
        own.current_monitor().or_else(|| own.available_monitors().next())
    });
    if let Some(pixels) = screen.map(|screen| screen.size()).filter(|pixels| pixels.width > 0) {
        let room = UVec2::new(pixels.width, pixels.height).as_vec2() / window.scale_factor() - ROOM_AROUND;
        let size = SIZE.as_vec2().min(room).max(SMALLEST_SIZE);
        window.resolution.set(size.x, size.y);
    }
    window.visible = true;
}

fn hear_closing(
    mut closes: MessageReader<WindowCloseRequested>,
    (signals, mut heard): (Res<Signals>, Local<u32>),
    state: Res<State<Lifecycle>>,
    mut asked: MessageWriter<Asked>,
    mut answers: MessageWriter<QuitAnswer>,
) {
    let is_signalled = std::mem::replace(&mut *heard, signals.0.load(Relaxed)) != *heard;
    if is_signalled && *state == Lifecycle::Stuck {
        answers.write(QuitAnswer::QuitAnyway);
    } else if closes.read().count() > 0 || is_signalled {
        asked.write(Asked(Action::Quit));
    }
}

fn suspend_when_hidden(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut clock: MessageWriter<ClockCommand>,
    (mut is_occluded, mut was_hidden): (Local<bool>, Local<bool>),
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    *is_occluded = occlusions.read().last().map_or(*is_occluded, |event| event.occluded);
    let is_minimised = || {
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity).and_then(|window| window.is_minimized()))
            == Some(true)
    };
    let is_hidden = !window.focused && (*is_occluded || is_minimised());
    if std::mem::replace(&mut *was_hidden, is_hidden) != is_hidden {
        clock.write(ClockCommand::Suspend(is_hidden));
    }
}

fn toggle_fullscreen(mut actions: MessageReader<Action>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    for _ in actions.read().filter(|action| **action == Action::Fullscreen) {
        window.mode = match window.mode {
            WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
            _ => WindowMode::Windowed,
        };
    }
}

fn set_title(
    (board, time): (Res<LifeBoard>, Res<Time<Real>>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut frames: MessageWriter<FrameWanted>,
    mut next: Local<Duration>,
) {
    let title = format!("Lifescope - generation {} - population {}", board.generation(), board.population());
    if window.title != title && time.elapsed() >= *next {
        (window.title, *next) = (title, time.elapsed() + TITLE_REFRESH);
    } else if window.title != title {
        frames.write(FrameWanted(TITLE_REFRESH));
    }
}

/// It shows for the one frame that the board needs to grow into a new layout.
fn set_backdrop(settings: Res<Settings>, mut backdrop: ResMut<ClearColor>) {
    let [red, green, blue] = settings.look().palette().background;
    backdrop.0 = Color::srgb_u8(red, green, blue);
}
