//! The font of a clip's pins and caption.

use std::sync::OnceLock;

use ab_glyph::FontRef;

static FONT: OnceLock<FontRef<'static>> = OnceLock::new();

/// A worker is handed the page's font, so that it is downloaded only once.
#[cfg(all(target_family = "wasm", not(feature = "gui")))]
pub(crate) fn set(file: &'static [u8]) {
    FONT.get_or_init(|| FontRef::try_from_slice(file).expect("the page's font is whole"));
}

pub(super) fn get() -> &'static FontRef<'static> {
    cfg_select! {
        target_family = "wasm" => FONT.get().expect("a clip's job comes with the font"),
        _ => FONT.get_or_init(|| FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("it is built in")),
    }
}
