//! Asking the board something, and collecting its answer in a later frame.

use std::marker::PhantomData;

use super::board::{LifeBoard, PendingReply};
use crate::engine::error::Result;
use crate::session::protocol::Command;
use crate::session::questions::Question;

/// At most one question of a kind, with a note of what it is for. To drop it is to forget the question.
pub(crate) struct OpenQuestion<Q, Note = ()> {
    asked: Option<(PendingReply, Note)>,
    kind: PhantomData<fn(Q)>,
}

impl<Q, Note> Default for OpenQuestion<Q, Note> {
    fn default() -> Self {
        Self { asked: None, kind: PhantomData }
    }
}

impl<Q: Question, Note> OpenQuestion<Q, Note> {
    /// Forgets any question before it.
    pub fn ask(&mut self, board: &mut LifeBoard, question: Q, note: Note) {
        self.asked = Some((board.send_for_reply(Command::Ask(question.into())), note));
    }

    pub fn is_open(&self) -> bool {
        self.asked.is_some()
    }

    /// Once, when it has come. The player has been told of a failure already.
    pub fn take_answer(&mut self) -> Option<(Result<Q::Answer>, Note)> {
        let reply = self.asked.as_ref()?.0.take()?;
        let (_, note) = self.asked.take()?;
        Some((reply.map(|answer| answer.into_answer_to::<Q>()), note))
    }

    /// Takes those that have been answered out of a list.
    pub fn take_answers(questions: &mut Vec<Self>) -> Vec<(Result<Q::Answer>, Note)> {
        let answers = questions.iter_mut().filter_map(Self::take_answer).collect();
        questions.retain(Self::is_open);
        answers
    }
}
