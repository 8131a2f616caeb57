//! Folders of patterns on the disk.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use walkdir::WalkDir;

pub(crate) use super::dialogs::choose_folder as choose;
use crate::format::GOLLY_FOLDERS;
use crate::words::grouped;

/// So that a whole disk, added by mistake, is given up within seconds.
const MOST_ENTRIES: usize = 200_000;

/// The patterns that an installed Golly came with.
pub(crate) fn of_golly() -> Option<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| GOLLY_FOLDERS.iter().map(|golly| Path::new(golly).join("Patterns")).find(|own| own.is_dir()));
    FOLDER.as_deref()
}

/// Only a browser hands over a folder by itself.
pub(crate) fn take_picked() -> Option<PathBuf> {
    None
}

/// With those in its folders, but not the hidden ones. Also tells why some are missing, if they are.
pub(crate) fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool, most: usize) -> (Vec<PathBuf>, Option<String>) {
    let (mut files, mut problem) = (Vec::new(), None);
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for (count, entry) in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown).enumerate() {
        let is_file = entry.as_ref().is_ok_and(|entry| entry.file_type().is_file() && is_wanted(entry.path()));
        if count == MOST_ENTRIES || (is_file && files.len() == most) {
            let text = format!("the folder is too large, so only {} of its patterns are listed", grouped(files.len()));
            return (files, Some(text));
        }
        match entry {
            Ok(entry) if is_file => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => _ = problem.get_or_insert(error.to_string()),
        }
    }
    (files, problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_says_why_it_is_short() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.rle", "b.rle", ".hidden.rle"] {
            std::fs::write(folder.path().join(name), "o!").unwrap();
        }
        let list = |path: &Path, most| {
            let (files, problem) = files_in(path, |_| true, most);
            (files.len(), problem.is_some())
        };
        assert_eq!([list(folder.path(), 2), list(folder.path(), 1)], [(2, false), (1, true)]);
        assert_eq!(list(&folder.path().join("gone"), 2), (0, true));
    }
}
