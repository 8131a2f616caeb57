//! The system's file dialogs.
//!
//! `choose` asks for a file to open, or, given a name, for where to save one. It returns None if the system has no
//! dialog, and `Some(None)` if the player has closed it. `choose_folder` answers in the same way.
//!
//! macOS makes a dialog only on the main thread, and another thread would wait for that one in the middle of its frame.
//! So both take a marker that only a system on the main thread has.

#[cfg(any(windows, target_os = "macos"))]
mod native;
#[cfg(not(any(windows, target_os = "macos")))]
mod portal;

#[cfg(any(windows, target_os = "macos"))]
pub(crate) use self::native::{choose, choose_folder};
#[cfg(not(any(windows, target_os = "macos")))]
pub(crate) use self::portal::{choose, choose_folder};
