//! What a desktop program is free to do.

use bevy::window::{MonitorSelection, Window, WindowMode};
use bevy_egui::egui::{FontDefinitions, Rect};

use crate::app::platform::GuardedCall;

pub(crate) const CAN_QUIT: bool = true;
pub(crate) const KNOWS_PATHS: bool = true;
/// Whether a save that has ended is known to be in a file.
pub(crate) const CONFIRMS_SAVES: bool = true;

/// Whether this key is the game's to use.
pub(crate) fn is_free(_ctrl: bool, _shift: bool, _key: &str) -> bool {
    true
}

pub(crate) fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

pub(crate) fn can_fill_screen() -> bool {
    true
}

pub(crate) fn toggle_fullscreen(window: &mut Window) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

/// A desktop program may make these calls at any time.
pub(crate) fn note_button(_: GuardedCall, _button: Rect, _has_keyboard: bool) {}

/// For where there is an [`address`].
pub(crate) fn show_fragment(_: &str, _is_running: bool) {}

/// Likewise.
pub(crate) fn note_for_reload(_: &str, _is_urgent: bool) {}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The window's libraries do not tell, so the player has to.
pub(crate) fn wants_less_motion() -> bool {
    false
}

/// As far as is known before the first touch.
pub(crate) fn has_only_touch() -> bool {
    false
}

/// Of the page that the game is on.
pub(crate) fn address() -> Option<String> {
    None
}

/// Shows it in the player's browser. Returns whether one could be started.
pub(crate) fn open_page(address: &str) -> bool {
    open::that_detached(address).is_ok()
}

/// For where a window's title does not show by itself.
pub(crate) fn show_title(_: &str) {}

/// For where the program can end without dropping anything.
pub(crate) fn before_leaving(_: impl Fn() + 'static) {}

pub(crate) fn text_fonts() -> FontDefinitions {
    FontDefinitions::default()
}
