//! Passes keys on to egui. `bevy_egui` would give each the modifiers that are down at the frame's end,
//! which turns a quick Ctrl+A into an "a".

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiGlobalSettings, EguiInputSet, PrimaryEguiContext, egui};

use super::keys::Modifiers;
use crate::app::platform::clipboard::Clipboard;
use crate::app::platform::system;

pub(crate) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.add_systems(PreUpdate, pass_on.in_set(EguiInputSet::ReadBevyMessages));
}

pub(crate) fn events_of(
    input: &KeyboardInput,
    held: Modifiers,
    paste: impl FnOnce() -> Option<String>,
) -> Vec<egui::Event> {
    let (pressed, is_mac) = (input.state.is_pressed(), system::is_mac());
    let modifiers = egui::Modifiers {
        alt: held.alt,
        ctrl: held.ctrl && !is_mac,
        shift: held.shift,
        mac_cmd: held.ctrl && is_mac,
        command: held.ctrl,
    };
    let physical_key = bevy_to_egui_physical_key(&input.key_code);
    let key = bevy_to_egui_key(&input.logical_key).or(physical_key);
    let effect = match (&input.logical_key, key) {
        _ if !pressed => None,
        // Ctrl and Alt together are AltGr.
        (Key::Character(text), _) if !held.ctrl || held.alt => Some(egui::Event::Text(text.to_string())),
        (Key::Space, _) if !held.ctrl => Some(egui::Event::Text(" ".into())),
        (_, Some(egui::Key::C)) if held.ctrl => Some(egui::Event::Copy),
        (_, Some(egui::Key::X)) if held.ctrl => Some(egui::Event::Cut),
        (_, Some(egui::Key::V)) if held.ctrl => paste().map(egui::Event::Paste),
        _ => None,
    };
    key.map(|key| egui::Event::Key { key, physical_key, pressed, repeat: input.repeat, modifiers })
        .into_iter()
        .chain(effect)
        .collect()
}

fn pass_on(
    mut events: MessageReader<WindowEvent>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut clipboard: Clipboard,
    mut passed: MessageWriter<EguiInputEvent>,
    mut modifiers: Local<Modifiers>,
) {
    for event in events.read() {
        modifiers.follow(event);
        if let WindowEvent::KeyboardInput(input) = event {
            let events = events_of(input, *modifiers, || clipboard.get());
            passed.write_batch(events.into_iter().map(|event| EguiInputEvent { context: *context, event }));
        }
    }
}
