//! Finds out which place the player is looking at.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::engine::{Config, Rect};
use crate::history::{Place, Recipe};
use crate::plugins::question::OpenQuestion;
use crate::plugins::{BoardCamera, FrameWanted, LifeBoard};
use crate::session::questions::Past;

/// Only the session knows the board's edits, so the answer comes in a later frame, with a note of what it is for.
#[derive(SystemParam)]
pub(super) struct Here<'w, 's, Note: Send + Sync + 'static> {
    board: ResMut<'w, LifeBoard>,
    camera: Res<'w, BoardCamera>,
    frames: MessageWriter<'w, FrameWanted>,
    questions: Local<'s, Vec<OpenQuestion<Past, (u128, Rect, Note)>>>,
}

pub(super) struct Whereabouts {
    /// Of the board on the screen, with all its edits, later ones too.
    pub recipe: Recipe,
    /// As the player saw it when asking.
    pub place: Place,
}

impl<Note: Send + Sync + 'static> Here<'_, '_, Note> {
    pub fn ask(&mut self, note: Note) {
        let note = (self.board.generation(), self.camera.framed(), note);
        self.questions.push_mut(OpenQuestion::default()).ask(&mut self.board, Past {}, note);
    }

    pub fn take_answers(&mut self) -> Vec<(Whereabouts, Note)> {
        let mut answers = Vec::new();
        for (answer, (generation, view, note)) in OpenQuestion::take_answers(&mut self.questions) {
            if let Ok(recipe) = answer {
                answers.push((Whereabouts { place: Place::at(recipe.clone(), generation, view), recipe }, note));
                self.frames.write(FrameWanted::NOW);
            }
        }

        answers
    }

    pub fn board(&self) -> &LifeBoard {
        &self.board
    }

    pub fn camera(&self) -> &BoardCamera {
        &self.camera
    }

    pub fn config(&self) -> &Config {
        self.board.config()
    }
}
