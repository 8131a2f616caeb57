//! Keeps a texture for as long as the picture that it shows.

use std::sync::{Arc, Weak};

use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureOptions};

type Textures<T> = Vec<(Weak<T>, TextureHandle)>;

pub(super) fn texture_of<T: Send + Sync + 'static>(
    context: &egui::Context,
    picture: &Arc<T>,
    options: TextureOptions,
    image: impl FnOnce() -> ColorImage,
) -> egui::TextureId {
    let mut textures: Textures<T> = context.data_mut(|data| data.remove_temp(egui::Id::NULL)).unwrap_or_default();
    textures.retain(|(owner, _)| owner.strong_count() > 0);
    let known =
        textures.iter().find(|(owner, _)| owner.as_ptr() == Arc::as_ptr(picture)).map(|(_, texture)| texture.id());
    let id = known.unwrap_or_else(|| {
        textures.push_mut((Arc::downgrade(picture), context.load_texture("picture", image(), options))).1.id()
    });
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, textures));
    id
}
