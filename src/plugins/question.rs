//! Asking the board something, and collecting its answer in a later frame.

use super::board::{LifeBoard, Pending};
use crate::engine::error::Result;
use crate::session::questions::Question;

/// At most one question of a kind, with a note of what it is for. To drop it is to forget the question.
pub(crate) struct OpenQuestion<Q: Question, Note = ()> {
    asked: Option<(Pending<Q::Answer>, Note)>,
}

impl<Q: Question, Note> Default for OpenQuestion<Q, Note> {
    fn default() -> Self {
        Self { asked: None }
    }
}

impl<Q: Question, Note> OpenQuestion<Q, Note> {
    /// Forgets any question before it.
    pub fn ask(&mut self, board: &mut LifeBoard, question: Q, note: Note) {
        self.asked = Some((board.ask(question), note));
    }

    pub fn is_open(&self) -> bool {
        self.asked.is_some()
    }

    /// Once, when it has come. The player has been told of a failure already.
    pub fn take_answer(&mut self) -> Option<(Result<Q::Answer>, Note)> {
        let answer = self.asked.as_ref()?.0.take()?;
        self.asked.take().map(|(_, note)| (answer, note))
    }

    /// Takes those that have been answered out of a list.
    pub fn take_answers(questions: &mut Vec<Self>) -> Vec<(Result<Q::Answer>, Note)> {
        let answers = questions.iter_mut().filter_map(Self::take_answer).collect();
        questions.retain(Self::is_open);
        answers
    }
}
