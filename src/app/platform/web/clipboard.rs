//! The browser's clipboard, which must be asked first.

use bevy::ecs::system::{NonSendMarker, SystemParam};

use super::bridge;

#[derive(SystemParam)]
pub(crate) struct Clipboard(NonSendMarker);

impl Clipboard {
    pub fn set(&mut self, text: &str) {
        bridge::copy(text);
    }

    /// Empty if it holds no text. None if the browser has to be asked: its answer comes as another paste.
    pub fn get(&mut self) -> Option<String> {
        bridge::take_pasted()
    }
}
