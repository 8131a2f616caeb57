//! The window or the canvas, and all that needs one.

use std::sync::Arc;
use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::PrimaryWindow;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::EguiPlugin;

use super::pacing;
use crate::app::documents::settings::Settings;
use crate::app::edit::clipboard;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::platform::system;
use crate::app::screen;
use crate::plugins::{FrameWanted, LifeBoard};
use crate::session::Wake;

const TITLE_REFRESH: Duration = Duration::from_millis(100);

/// The rest of `DefaultPlugins` would cost time in every frame, and even if disabled, room in the download.
fn fewest_plugins(window: Window) -> PluginGroupBuilder {
    PluginGroupBuilder::start::<DefaultPlugins>()
        .add(TaskPoolPlugin::default())
        .add(bevy::diagnostic::FrameCountPlugin)
        .add(bevy::time::TimePlugin)
        .add(TransformPlugin)
        .add(bevy::input::InputPlugin)
        .add(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .add(bevy::a11y::AccessibilityPlugin)
        .add(AssetPlugin::default())
        .add(bevy::winit::WinitPlugin::default())
        // Frames are drawn on demand, so none may be skipped while a shader compiles.
        .add(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .add(ImagePlugin::default())
        .add(bevy::mesh::MeshPlugin)
        .add(bevy::camera::CameraPlugin)
        .add(bevy::core_pipeline::CorePipelinePlugin)
        .add(bevy::sprite_render::Mesh2dRenderPlugin)
}

/// Adds Bevy's and egui's plugins, and returns what asks for a frame.
pub(crate) fn open(app: &mut App, window: Window) -> Wake {
    app.add_plugins((fewest_plugins(window), EguiPlugin::default()));
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    // A closed event loop needs no waking.
    Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp))
}

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app.add_plugins((pacing::plugin, clipboard::plugin, screen::on_window))
        .add_to_phase(Phase::Present, (toggle_fullscreen, set_title, set_backdrop));
}

fn toggle_fullscreen(mut actions: MessageReader<Action>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    for _ in actions.read().filter(|action| **action == Action::Fullscreen) {
        system::toggle_fullscreen(&mut window);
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
        system::show_title(&title);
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
