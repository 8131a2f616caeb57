//! A desktop window's size, and the ways in which it is hidden or closed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowOccluded, WindowResolution};
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

use crate::app::frame::{AddToPhase, Lifecycle, Phase};
use crate::app::input::actions::{Action, Asked};
use crate::app::jobs::Waker;
use crate::app::shell::quit::QuitAnswer;
use crate::picture::photo::Photo;
use crate::plugins::ClockCommand;
use crate::signals::on_signal;

const SIZE: UVec2 = UVec2::new(1280, 720);
const SMALLEST_SIZE: Vec2 = Vec2::new(340.0, 420.0);
/// In points, for the window's frame and the desktop's own bars.
const ROOM_AROUND: Vec2 = Vec2::new(20.0, 80.0);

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
    app.insert_resource(signals)
        .add_systems(Startup, (set_icon, fit_to_screen).chain())
        .add_to_phase(Phase::Events, (hear_closing, suspend_when_hidden));
}

/// For X11 and Windows. Wayland takes it from the desktop entry.
fn set_icon(window: Single<Entity, With<PrimaryWindow>>, _main_thread: NonSendMarker) {
    let picture =
        Photo::from_png(include_bytes!("../../../../assets/icon.png"), usize::MAX).expect("the icon is whole");
    let rgba = picture.pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    let icon = Icon::from_rgba(rgba, picture.size[0] as u32, picture.size[1] as u32).ok();
    WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*window).map(|own| own.set_window_icon(icon)));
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
