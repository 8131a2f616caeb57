//! On Linux and the BSDs, the desktop portal shows the file dialog. A bare window manager has none.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use bevy::ecs::system::NonSendMarker;

use ashpd::desktop::file_chooser::{FileFilter, SelectedFiles};

pub(crate) fn choose(
    _: &NonSendMarker,
    folder: &Path,
    name: Option<&str>,
    extensions: &[&str],
) -> impl Future<Output = Option<Option<PathBuf>>> + use<> {
    let mut filter = FileFilter::new(&extensions.join(", "));
    for extension in extensions {
        filter = filter.glob(&format!("*.{extension}")).glob(&format!("*.{}", extension.to_uppercase()));
    }
    let (folder, name) = (folder.to_owned(), name.map(str::to_owned));
    async move { chosen_in(ask(folder, name, filter).await) }
}

pub(crate) fn choose_folder(_: &NonSendMarker) -> impl Future<Output = Option<Option<PathBuf>>> + use<> {
    let request = SelectedFiles::open_file().title("Add a folder").directory(true).send();
    async move { chosen_in(request.await.and_then(|request| request.response())) }
}

fn chosen_in(response: ashpd::Result<SelectedFiles>) -> Option<Option<PathBuf>> {
    match response {
        Ok(files) => files.uris().first().and_then(|uri| path_of(uri.as_str())).map(Some),
        // Not only "cancelled": some portals answer "other" when the dialog's window is closed.
        Err(ashpd::Error::Response(_)) => Some(None),
        Err(_) => None,
    }
}

async fn ask(folder: PathBuf, name: Option<String>, filter: FileFilter) -> ashpd::Result<SelectedFiles> {
    let request = match name {
        Some(name) => {
            let dialog = SelectedFiles::save_file().title("Save").current_name(name.as_str()).filter(filter);
            dialog.current_folder(folder)?.send().await?
        }
        None => {
            let dialog =
                SelectedFiles::open_file().title("Open").filters([filter, FileFilter::new("All files").glob("*")]);
            dialog.current_folder(folder)?.send().await?
        }
    };
    request.response()
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let bytes = percent_encoding::percent_decode_str(uri.strip_prefix("file://")?);
    Some(OsString::from_vec(bytes.collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chosen_file_keeps_every_byte_of_its_name() {
        assert_eq!(path_of("file:///a%20b/caf%C3%A9%25.rle"), Some("/a b/café%.rle".into()));
        assert_eq!(path_of("file:///%FF").unwrap().into_os_string().into_vec(), b"/\xFF");
        assert_eq!(path_of("sftp://host/a.rle"), None);
    }
}
