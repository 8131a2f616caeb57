//! Turns key presses into actions, in any keyboard layout.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::actions::{Action, Asked};
use super::frame::Frame;
use super::panels::Layout;
use crate::plugins::CameraCommand;

/// A tap on an arrow key that is over within a frame still moves this far.
const TAP_POINTS: f32 = 24.0;
const HELD_POINTS_PER_SECOND: f32 = 900.0;
const ARROWS: [(Key, Vec2); 4] =
    [(Key::ArrowLeft, Vec2::NEG_X), (Key::ArrowRight, Vec2::X), (Key::ArrowUp, Vec2::NEG_Y), (Key::ArrowDown, Vec2::Y)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read.in_set(Frame::Keys));
}

/// Followed event by event, since a quick chord can begin and end within one frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    pub ctrl: bool,
    pub shift: bool,
    alt: bool,
}

impl Modifiers {
    pub fn follow(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput(input) => match (&input.logical_key, input.key_code) {
                (Key::Control | Key::Super, _) | (_, KeyCode::ControlLeft | KeyCode::ControlRight) => {
                    self.ctrl = input.state.is_pressed()
                }
                (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => {
                    self.shift = input.state.is_pressed()
                }
                (Key::Alt, _) | (_, KeyCode::AltLeft) => self.alt = input.state.is_pressed(),
                _ => {}
            },
            WindowEvent::KeyboardFocusLost(_) => *self = Self::default(),
            _ => {}
        }
    }
}

/// What is printed on the key; on a layout without Latin letters, what a US keyboard has there.
fn name_of(input: &KeyboardInput) -> String {
    match (&input.logical_key, input.key_code) {
        (Key::Character(text), _) if text.bytes().all(|byte| byte.is_ascii_graphic()) => text.to_ascii_uppercase(),
        (Key::Character(_) | Key::Dead(_) | Key::Unidentified(_), code) => match code {
            KeyCode::Comma => ",".into(),
            KeyCode::Period => ".".into(),
            KeyCode::BracketLeft => "[".into(),
            KeyCode::BracketRight => "]".into(),
            _ => format!("{code:?}").trim_start_matches("Key").into(),
        },
        (named, _) => format!("{named:?}"),
    }
}

fn read(
    layout: Res<Layout>,
    mut asked: MessageWriter<Asked>,
    mut camera: MessageWriter<CameraCommand>,
    mut events: MessageReader<WindowEvent>,
    mut modifiers: Local<Modifiers>,
    mut arrows: Local<[bool; 4]>,
) {
    let (is_typing, were_held) = (layout.is_typing(), *arrows);
    for event in events.read() {
        modifiers.follow(event);
        let input = match event {
            WindowEvent::KeyboardInput(input) => input,
            WindowEvent::KeyboardFocusLost(_) => {
                *arrows = [false; 4];
                continue;
            }
            _ => continue,
        };
        let is_pressed = input.state.is_pressed();
        if let Some(arrow) = ARROWS.iter().position(|(key, _)| *key == input.logical_key) {
            arrows[arrow] = is_pressed && !is_typing;
            if arrows[arrow] && !input.repeat {
                camera.write(CameraCommand::Pan(ARROWS[arrow].1 * TAP_POINTS));
            }
        } else if is_pressed && !modifiers.alt {
            let name = name_of(input);
            // Whether a symbol needs Shift depends on the layout.
            let shift = modifiers.shift && name.starts_with(|first: char| first.is_ascii_alphabetic());
            let is_bound = |action: &Action| {
                action
                    .shortcuts()
                    .any(|shortcut| (shortcut.ctrl, shortcut.shift, shortcut.key) == (modifiers.ctrl, shift, &name))
            };
            let is_allowed =
                |&action: &Action| (!is_typing || action == Action::Quit) && (!input.repeat || action.repeats());
            asked.write_batch(Action::all().find(is_bound).filter(is_allowed).map(Asked));
        }
    }
    if *arrows != were_held {
        let direction: Vec2 = ARROWS.iter().zip(*arrows).filter(|(_, is_held)| *is_held).map(|((_, way), _)| way).sum();
        camera.write(CameraCommand::Drift(direction * HELD_POINTS_PER_SECOND));
    }
}
