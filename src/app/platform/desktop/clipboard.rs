//! The desktop's clipboard, which answers at once.

use bevy::ecs::system::SystemParam;
use bevy::prelude::ResMut;
use bevy_egui::EguiClipboard;

#[derive(SystemParam)]
pub(crate) struct Clipboard<'w>(ResMut<'w, EguiClipboard>);

impl Clipboard<'_> {
    pub fn set(&mut self, text: &str) {
        self.0.set_text(text);
    }

    /// Empty if it holds no text. Never None here.
    pub fn get(&mut self) -> Option<String> {
        Some(self.0.get_text().unwrap_or_default())
    }
}
