//! What a page is free to do.

use bevy_egui::egui::{FontData, FontDefinitions, FontFamily};
use wasm_bindgen::prelude::Closure;

use super::bridge;
pub(crate) use super::bridge::{cores, has_only_touch, open_page, show_title, wants_less_motion};

pub(crate) const CAN_QUIT: bool = false;
pub(crate) const KNOWS_PATHS: bool = false;
/// A page only starts a download, and never hears whether it was cancelled.
pub(crate) const CONFIRMS_SAVES: bool = false;

/// All other chords are the browser's. `assets/web/input.js` keeps it from acting on these.
pub(crate) fn is_free(ctrl: bool, shift: bool, key: &str) -> bool {
    match key {
        "Z" | "Space" => true,
        "Y" | "X" | "C" | "V" | "A" | "Delete" => !(ctrl && shift),
        _ => !ctrl && !matches!(key, "F5" | "F11" | "F12"),
    }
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
