//! What a desktop program is free to do.

use bevy_egui::egui::FontDefinitions;

pub(crate) const CAN_QUIT: bool = true;
pub(crate) const KNOWS_PATHS: bool = true;
/// Whether a save that has ended is known to be in a file.
pub(crate) const CONFIRMS_SAVES: bool = true;

/// Whether this key is the game's to use.
pub(crate) fn is_free(_ctrl: bool, _shift: bool, _key: &str) -> bool {
    true
}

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
