//! What a page is free to do.

use std::sync::LazyLock;

use bevy::prelude::Window;
use bevy_egui::egui::{FontData, FontDefinitions, FontFamily, Rect};
use wasm_bindgen::prelude::Closure;

use super::bridge;
pub(crate) use super::bridge::{
    can_fill_screen, cores, has_only_touch, note_for_reload, open_page, show_fragment, show_title, wants_less_motion,
};
use crate::app::platform::GuardedCall;

pub(crate) const CAN_QUIT: bool = false;
pub(crate) const KNOWS_PATHS: bool = false;
/// A page only starts a download, and never hears whether it was cancelled.
pub(crate) const CONFIRMS_SAVES: bool = false;

/// All other chords are the browser's. `assets/web/keys.js` keeps it from acting on these.
pub(crate) fn is_free(ctrl: bool, shift: bool, key: &str) -> bool {
    match key {
        "Z" | "Space" => true,
        "Y" | "X" | "C" | "V" | "A" | "Delete" => !(ctrl && shift),
        _ => !ctrl && !matches!(key, "F5" | "F11" | "F12"),
    }
}

pub(crate) fn is_mac() -> bool {
    static IS_MAC: LazyLock<bool> = LazyLock::new(bridge::is_mac);
    *IS_MAC
}

/// The browser knows whether it is on, since Escape also ends it.
pub(crate) fn toggle_fullscreen(_: &mut Window) {
    bridge::toggle_fullscreen();
}

/// Lets the page begin the call within a click on `button`, or within Enter if that would press it.
pub(crate) fn note_button(call: GuardedCall, button: Rect, has_keyboard: bool) {
    let name = match call {
        GuardedCall::Copy => "copy",
        GuardedCall::Paste => "paste",
        GuardedCall::PickFile => "file",
        GuardedCall::PickFolder => "folder",
        GuardedCall::Fullscreen => "fullscreen",
    };
    bridge::note_button(name, has_keyboard, button.left(), button.top(), button.right(), button.bottom());
}

pub(crate) fn address() -> Option<String> {
    Some(bridge::address())
}

pub(crate) fn before_leaving(flush: impl Fn() + 'static) {
    bridge::before_leaving(Closure::<dyn Fn()>::new(flush).into_js_value());
}

/// egui's two fonts of emoji would be a fifteenth of the download.
pub(crate) fn text_fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("text".into(), FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT).into());
    fonts.font_data.insert("fixed".into(), FontData::from_static(epaint_default_fonts::HACK_REGULAR).into());
    fonts.families.insert(FontFamily::Proportional, vec!["text".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["fixed".into(), "text".into()]);
    fonts
}
