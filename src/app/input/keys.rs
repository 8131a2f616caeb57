//! Turns key presses into actions, in any keyboard layout.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::actions::{Action, ActionQueue, Asked};
use super::cursor::Arrow;
use crate::app::frame::{AddToPhase, Phase};
use crate::app::shell::panels::{Dialog, Layout, Panels};

const ARROWS: [(Key, IVec2); 4] = [
    (Key::ArrowLeft, IVec2::NEG_X),
    (Key::ArrowRight, IVec2::X),
    (Key::ArrowUp, IVec2::NEG_Y),
    (Key::ArrowDown, IVec2::Y),
];

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Events, read);
}

/// Followed event by event, since a quick chord can begin and end within one frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Modifiers {
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
}

impl Modifiers {
    pub fn follow(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput(input) => match (&input.logical_key, input.key_code) {
                // In a browser on Windows, a Ctrl that nobody has pressed comes first.
                (Key::AltGraph, _) => self.ctrl = false,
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

fn action_of(input: &KeyboardInput, modifiers: Modifiers) -> Option<Action> {
    let name = name_of(input);
    // Whether a symbol needs Shift, or Option on a Mac, depends on the layout.
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_typed_symbol = !is_word && matches!(&input.logical_key, Key::Character(text) if *text == name);
    let wanted = (modifiers.ctrl, modifiers.shift && is_word, name.as_str());
    let is_bound =
        |action: &Action| action.shortcuts().any(|shortcut| (shortcut.ctrl, shortcut.shift, shortcut.key) == wanted);
    Action::all()
        .find(is_bound)
        .filter(|action| (!modifiers.alt || is_typed_symbol) && (!input.repeat || action.repeats()))
}

fn read(
    (layout, panels, queue): (Res<Layout>, Res<Panels>, Res<ActionQueue>),
    (mut asked, mut arrows): (MessageWriter<Asked>, MessageWriter<Arrow>),
    mut events: MessageReader<WindowEvent>,
    mut modifiers: Local<Modifiers>,
    mut held: Local<[bool; 4]>,
) {
    // A quick typist does not wait for a dialog to show, or for its field to take the keyboard.
    let mut dialog = queue.iter().rev().find_map(|&action| Dialog::of(action)).or(panels.newest_dialog());
    let (is_typing, mut has_focus, were_held) = (layout.is_typing(), layout.has_focus(), *held);
    for event in events.read() {
        modifiers.follow(event);
        let input = match event {
            WindowEvent::KeyboardInput(input) => input,
            WindowEvent::KeyboardFocusLost(_) => {
                *held = [false; 4];
                continue;
            }
            _ => continue,
        };
        let (is_pressed, Modifiers { ctrl, shift, .. }) = (input.state.is_pressed(), *modifiers);
        let is_modal = dialog.is_some_and(Dialog::is_modal);
        let is_text = matches!(input.logical_key, Key::Character(_)) && !ctrl;
        has_focus |= is_pressed && input.logical_key == Key::Tab && !ctrl;
        if let Some(arrow) = ARROWS.iter().position(|(key, _)| *key == input.logical_key) {
            held[arrow] = is_pressed && !has_focus && !is_modal;
            if held[arrow] {
                arrows.write(Arrow::Pressed { way: ARROWS[arrow].1, is_repeat: input.repeat, shift, ctrl });
            }
        } else if let Some(action) = action_of(input, *modifiers).filter(|_| is_pressed) {
            let is_allowed = match action {
                _ if is_text && (is_typing || dialog.is_some_and(Dialog::is_typed_into)) => false,
                Action::Quit | Action::Palette => true,
                Action::Cancel => is_modal || !has_focus,
                _ if is_typing => false,
                _ if is_modal => Dialog::of(action).is_some(),
                // These press the button that has the focus.
                _ => !(has_focus && matches!(input.logical_key, Key::Space | Key::Enter)),
            };
            if is_allowed {
                asked.write(Asked(action));
                dialog = Dialog::of(action).or(dialog);
            }
        }
    }
    if *held != were_held {
        arrows.write(Arrow::Held(
            ARROWS.iter().zip(*held).filter(|(_, is_held)| *is_held).map(|((_, way), _)| way).sum(),
        ));
    }
}
