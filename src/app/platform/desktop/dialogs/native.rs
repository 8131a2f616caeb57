//! Windows and macOS always have a file dialog.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use bevy::ecs::system::NonSendMarker;

pub(crate) fn choose(
    _: &NonSendMarker,
    folder: &Path,
    name: Option<&str>,
    extensions: &[&str],
) -> impl Future<Output = Option<Option<PathBuf>>> + use<> {
    let dialog = rfd::AsyncFileDialog::new().set_directory(folder);
    let filtered = dialog.clone().add_filter(extensions.join(", "), extensions);
    let chosen: Pin<Box<dyn Future<Output = _> + Send>> = match name {
        // macOS joins all filters into one, and has no wildcard.
        None if cfg!(target_os = "macos") => Box::pin(dialog.pick_file()),
        None => Box::pin(filtered.add_filter("All files", &["*"]).pick_file()),
        Some(name) => Box::pin(filtered.set_file_name(name).save_file()),
    };
    async move { Some(chosen.await.map(|file| file.path().to_owned())) }
}

pub(crate) fn choose_folder(_: &NonSendMarker) -> impl Future<Output = Option<Option<PathBuf>>> + use<> {
    let chosen = rfd::AsyncFileDialog::new().pick_folder();
    async move { Some(chosen.await.map(|folder| folder.path().to_owned())) }
}
