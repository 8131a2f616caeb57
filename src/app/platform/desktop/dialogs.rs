//! The system's file dialogs.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

/// Nobody dismisses a dialog this fast, so there was none to show.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

/// A file to open, or else where to save one with this name. The outer None means that there was no dialog.
pub(crate) fn choose(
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
    let started = Instant::now();
    async move {
        let chosen = chosen.await.map(|file| file.path().to_owned());
        (chosen.is_some() || started.elapsed() >= NO_DIALOG_WITHIN).then_some(chosen)
    }
}
