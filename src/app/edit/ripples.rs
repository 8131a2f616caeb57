//! Switches the ripples on and off, and says why if they cannot be had.

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::shell::notices::{Notice, Topic};
use crate::plugins::{BoardStarted, LifeBoard, Ripples};

/// The second board of a larger soup would be too slow in catching up to be run unasked.
const MOST_BYTES_UNASKED: u64 = 160 << 20;

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Commands, switch);
}

#[derive(Default)]
struct Switch {
    /// None until the player has said. Then they are on for a soup that has been edited.
    choice: Option<bool>,
    /// On this board.
    has_failed: bool,
    is_on: bool,
}

fn switch(
    (mut actions, mut starts): (MessageReader<Action>, MessageReader<BoardStarted>),
    mut board: ResMut<LifeBoard>,
    mut notices: MessageWriter<Notice>,
    mut switch: Local<Switch>,
) {
    let status = board.status();
    switch.has_failed &= starts.read().count() == 0;
    if let Ripples::Failed(error) = &status.ripples
        && switch.is_on
    {
        switch.has_failed = true;
        if switch.choice.take() == Some(true) {
            notices
                .write(Notice::warn(format!("Ripples need a second board, and are off: {error}")).about(Topic::Board));
        }
    }
    if actions.read().filter(|action| **action == Action::Ripples).count() % 2 == 1 {
        switch.choice = Some(!switch.is_on);
    }
    let is_soup = status.soup.is_some();
    let has_room = status.bytes <= MOST_BYTES_UNASKED.min(board.config().max_memory / 3) && !switch.has_failed;
    let is_wanted = switch.choice.unwrap_or(is_soup && !status.timeline.edits.is_empty() && has_room);
    if std::mem::replace(&mut switch.is_on, is_wanted) != is_wanted {
        board.show_ripples(is_wanted);
    }
}
