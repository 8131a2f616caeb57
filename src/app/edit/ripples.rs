//! Switches the ripples on and off, and says why if they cannot be had.

use bevy::prelude::*;

use crate::app::frame::{AddToPhase, Phase};
use crate::app::input::actions::Action;
use crate::app::shell::notices::{Notice, Topic};
use crate::plugins::{LifeBoard, Ripples};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_phase(Phase::Commands, switch);
}

fn switch(
    mut actions: MessageReader<Action>,
    mut board: ResMut<LifeBoard>,
    mut notices: MessageWriter<Notice>,
    mut is_on: Local<bool>,
) {
    let mut wanted = *is_on ^ (actions.read().filter(|action| **action == Action::Ripples).count() % 2 == 1);
    if let Ripples::Failed(error) = &board.status().ripples
        && *is_on
    {
        notices.write(Notice::warn(format!("Ripples need a second board, and are off: {error}")).about(Topic::Board));
        wanted = false;
    }
    if std::mem::replace(&mut *is_on, wanted) != wanted {
        board.show_ripples(wanted);
    }
}
