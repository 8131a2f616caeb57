//! Replaces a file in one step.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that `path` leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// A failure or a crash leaves the old file whole. On Linux the new one has no name until it is
/// complete, so not even a kill leaves anything behind.
pub(crate) fn write_atomically<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    match path.metadata() {
        // A device or a pipe must be written to, not replaced.
        Ok(old) if !old.is_file() => return write(&mut File::create(path)?),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only").into());
        }
        // Renaming asks only the folder's permission, so the file's own is asked here.
        Ok(_) => _ = File::options().append(true).open(path)?,
        Err(_) => {}
    }
    // A link stays a link.
    let path = behind_links(path)?;
    cfg_select! {
        target_family = "wasm" => write(&mut File::create(&path)?),
        _ => {
            let mut file = atomic_write_file::AtomicWriteFile::open(&path)?;
            write(file.as_file_mut())?;
            Ok(file.commit()?)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.rle");
        std::fs::write(&path, "old").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        let error = write_atomically(&path, |file| file.write_all(b"new")).unwrap_err();
        assert_eq!(error.to_string(), "the file is read-only");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link_even_if_its_file_is_not_there_yet() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for (link, target) in [("a", "b"), ("b", "file"), ("circle", "circle"), ("lost", "nowhere/file")] {
            symlink(target, path(link)).unwrap();
        }
        for text in ["new", "newer"] {
            write_atomically(&path("a"), |file| file.write_all(text.as_bytes())).unwrap();
            assert_eq!(std::fs::read_to_string(path("file")).unwrap(), text);
        }
        assert_eq!(path("file").metadata().unwrap().permissions().mode() & 0o111, 0);
        for name in ["circle", "lost"] {
            assert!(write_atomically(&path(name), |file| file.write_all(b"new")).is_err());
        }
        assert!(["a", "b", "circle", "lost"].iter().all(|name| path(name).is_symlink()));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_kill_in_the_middle_would_leave_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let files = || folder.path().read_dir().unwrap().count();
        let written = write_atomically(&folder.path().join("a.rle"), |file| {
            file.write_all(b"half").inspect(|()| assert_eq!(files(), 0))
        });
        assert!(written.is_ok() && files() == 1);
    }
}
