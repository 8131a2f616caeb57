//! The game and its panels in a headless Bevy app, driven by window events.

mod building;
mod collecting;
mod current_file;
mod descriptions;
mod drawings;
mod exploring;
mod files;
mod learning;
mod library;
mod links;
mod looks;
mod moving;
mod outcomes;
mod panels;
mod places;
mod player;
mod playing;
mod released;
mod states;
mod tabs;
mod touch;
mod two_windows;
mod typing;
