//! Settings and autosaves in the browser's storage, where a path is only a key.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::JsValue;
use web_time::SystemTime;

use super::bridge;

/// A page can be gone at any moment.
pub(crate) const SETTINGS_DELAY: Duration = Duration::ZERO;
pub(crate) const IS_ROOMY: bool = false;
/// Packing more after every stroke would hold up the page, and it would not fit into local storage on its way.
pub(crate) const LARGEST_FILE: usize = 3_700_000;

/// Whether a write that seemed to work has failed since.
pub(crate) fn has_failed_writes() -> bool {
    bridge::has_failed_to_keep_files()
}

fn refusal(cause: JsValue) -> io::Error {
    io::Error::other(cause.as_string().unwrap_or_default())
}

fn get(path: &Path) -> io::Result<String> {
    bridge::get_item(&path.to_string_lossy()).map_err(refusal)?.ok_or(ErrorKind::NotFound.into())
}

fn set(path: &Path, value: Option<&str>) -> io::Result<()> {
    bridge::set_item(&path.to_string_lossy(), value).map_err(refusal)
}

/// A value is the time of writing in milliseconds, a comma, and the bytes in base64.
fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    set(path, Some(&format!("{now},{}", BASE64_STANDARD.encode(bytes))))
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let value = get(path)?;
    let bytes = BASE64_STANDARD.decode(value.rsplit(',').next().unwrap_or_default());
    bytes.map(Cursor::new).map_err(|error| io::Error::new(ErrorKind::InvalidData, error))
}

pub(crate) fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(store(path, &bytes)?)
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    let milliseconds = get(path).ok()?.split(',').next().and_then(|time| time.parse::<u64>().ok());
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(milliseconds.unwrap_or(0)))
}

pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    bridge::item_keys().into_iter().map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
}

pub(crate) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn remove(path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    set(path, None)
}

/// There may be no room for both at once. The database gets both changes in one transaction.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let value = get(from)?;
    remove(from)?;
    set(to, Some(&value)).inspect_err(|_| _ = set(from, Some(&value)))
}

/// A page reads, changes and writes within one frame of the player's own key or click, and those go to
/// one page at a time.
pub(crate) fn wait_for_turn(_: &Path) -> io::Result<impl Sized + use<>> {
    Ok(())
}

/// A Web Lock, which the browser lets go of however the page ends.
pub(crate) struct Lock;

impl Lock {
    pub fn take(path: &Path) -> io::Result<Self> {
        bridge::take_lock(&path.to_string_lossy());
        store(path, &[]).map(|()| Self)
    }

    pub fn is_held(path: &Path) -> bool {
        bridge::is_lock_held(&path.to_string_lossy())
    }
}
