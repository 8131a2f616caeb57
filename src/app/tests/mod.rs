//! The game and its panels in a headless Bevy app, driven by window events.

mod drawings;
mod exploring;
mod files;
mod player;
mod playing;
