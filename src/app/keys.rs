//! Turns key presses into actions, in any keyboard layout.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::actions::Action;
use super::game::Game;

/// A tap on an arrow key that is over within a frame still moves this far.
const TAP_POINTS: f64 = 24.0;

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

pub(super) fn read(
    mut game: Game,
    mut events: MessageReader<WindowEvent>,
    mut modifiers: Local<Modifiers>,
    mut arrows: Local<[bool; 4]>,
) {
    let is_typing = game.panels.is_typing();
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
        if let Some(arrow) = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown]
            .iter()
            .position(|key| *key == input.logical_key)
        {
            arrows[arrow] = is_pressed && !is_typing;
            if arrows[arrow] && !input.repeat {
                let pixels = TAP_POINTS * game.camera.pixels_per_point * if arrow % 2 == 0 { -1.0 } else { 1.0 };
                game.camera.pan(if arrow < 2 { [pixels, 0.0] } else { [0.0, pixels] });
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
            game.agenda.actions.extend(Action::all().find(is_bound).filter(is_allowed));
        }
    }
    let axis = |less: bool, more: bool| f64::from(i8::from(more) - i8::from(less));
    game.camera.drift = [axis(arrows[0], arrows[1]), axis(arrows[2], arrows[3])];
}
