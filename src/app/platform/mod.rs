//! All that differs between the desktop and a browser. Both sides have the same modules:
//!
//! | module | job |
//! |---|---|
//! | `clipboard` | the system's |
//! | `dialogs` | choosing a file |
//! | `folders` | choosing a folder of patterns, and listing it |
//! | `jobs` | long work off the frame |
//! | `launch` | opening the window |
//! | `storage` | settings and autosaves |
//! | `system` | the address, the title, the fonts, fullscreen, and which keys are ours |

#[cfg(not(target_family = "wasm"))]
mod desktop;
mod guarded_call;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub(crate) use self::desktop::{clipboard, dialogs, folders, jobs, launch, storage, system};
pub(crate) use self::guarded_call::GuardedCall;
#[cfg(target_family = "wasm")]
pub(crate) use self::web::{clipboard, dialogs, folders, jobs, launch, storage, system};
