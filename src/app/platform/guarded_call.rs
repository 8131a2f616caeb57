//! What a browser allows only within a click or a key.

#[derive(Clone, Copy)]
pub(crate) enum GuardedCall {
    Copy,
    Paste,
    PickFile,
    PickFolder,
    Fullscreen,
}
