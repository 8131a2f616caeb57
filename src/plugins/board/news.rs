//! What the board tells: the session's events, as messages.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::resource::{Framing, LifeBoard};
use crate::analysis::ripples::outcome::Outcome;
use crate::analysis::settling::Fate;
use crate::engine::{Error, Rect};
use crate::history::{Draft, Revision, TabId};
use crate::session::protocol::{Answer, BoardStatus, Event, Reply, SoupFinds, Ticket};

/// A new board has replaced the old one.
#[derive(Message, Clone, Debug)]
pub struct BoardStarted {
    /// What to show first, unless the camera is to stay where it is.
    pub(crate) opening: Option<Opening>,
    /// The view of the place that was opened. If there is one, it is shown instead.
    pub(crate) view: Option<Rect>,
    /// What the reader should know about how a file was understood.
    pub(crate) notice: Option<String>,
    /// None if the board is in the same tab as the one before.
    pub(crate) tab_change: Option<TabChange>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TabChange {
    pub from: TabId,
    pub to: TabId,
    /// Whether that tab was open already.
    pub is_return: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub frame: Option<Rect>,
    pub is_soup: bool,
}

/// The board has run on. One message may stand for many generations.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardStepped {
    /// Where it is now.
    pub generation: u128,
    /// Its live cells now.
    pub population: u128,
}

/// The board has run on, and is known to have settled: its population only repeats itself. This is told once, until
/// the board is edited or stirs again.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardSettled {
    /// Where it is now, which is some time after it settled.
    pub generation: u128,
}

/// Something that was asked of the board could not be done. The cells are still whole.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct BoardError {
    /// Why. It is never [`Error::Cancelled`].
    pub error: Error,
    /// Whether it was stepping that failed, upon which the clock pauses.
    pub has_paused: bool,
}

/// A revision has been taken back, or is there again.
#[derive(Message)]
pub(crate) struct UndoOrRedo {
    pub revision: Revision,
    pub is_undo: bool,
}

/// A board has been changed by hand, or replaced.
#[derive(Message, Deref)]
pub(crate) struct Revised(Draft);

/// A sentence for the player, about a change that did more or kept less than they may expect: cells were cut off at an
/// edge, say.
#[derive(Message, Clone, Debug, Deref)]
pub struct BoardNotice(String);

/// The edit that made a revision has died down, or has flared up again.
#[derive(Message)]
pub(crate) struct EditFollowed {
    pub revision: Revision,
    pub outcome: Option<Outcome>,
}

#[derive(Message, Deref)]
pub(crate) struct SoupSurveyed(SoupFinds);

/// A run until settled has ended.
#[derive(Message, Deref)]
pub(crate) struct RunEnded(Fate);

#[derive(SystemParam)]
pub(super) struct News<'w> {
    starts: MessageWriter<'w, BoardStarted>,
    steps: MessageWriter<'w, BoardStepped>,
    settlings: MessageWriter<'w, BoardSettled>,
    errors: MessageWriter<'w, BoardError>,
    undos: MessageWriter<'w, UndoOrRedo>,
    revisions: MessageWriter<'w, Revised>,
    notices: MessageWriter<'w, BoardNotice>,
    fates: MessageWriter<'w, RunEnded>,
    finds: MessageWriter<'w, SoupSurveyed>,
    outcomes: MessageWriter<'w, EditFollowed>,
}

impl News<'_> {
    fn reply(&mut self, Reply { ticket, result }: Reply, board: &mut LifeBoard) {
        board.answered = ticket;
        match (board.starts.pop_front_if(|start| start.ticket == ticket), &result) {
            (Some(start), &Ok(Answer::Started { revision, frame, is_soup, ref notice })) => {
                let opening = (start.framing == Framing::Fit).then_some(Opening { frame, is_soup });
                let (to, is_return) = (revision.board.tab(), start.is_return);
                let from = std::mem::replace(&mut board.front_tab, to);
                self.starts.write(BoardStarted {
                    opening,
                    view: start.view,
                    notice: notice.clone().filter(|_| !is_return),
                    tab_change: (from != to).then_some(TabChange { from, to, is_return }),
                });
            }
            (_, &Ok(Answer::Undone(revision))) => _ = self.undos.write(UndoOrRedo { revision, is_undo: true }),
            (_, &Ok(Answer::Redone(revision))) => _ = self.undos.write(UndoOrRedo { revision, is_undo: false }),
            (_, Ok(_) | Err(Error::Cancelled)) => {}
            (_, Err(error)) => _ = self.errors.write(BoardError { error: error.clone(), has_paused: false }),
        }
        if let Some((_, deliver)) = board.deliveries.pop_front_if(|(awaited, _)| *awaited == ticket) {
            deliver(result);
        }
    }

    fn status(&mut self, status: BoardStatus, board: &mut LifeBoard) {
        let BoardStatus { generation, population, .. } = status;
        board.has_told_of_settling &= status.has_settled && status.revision == board.status.revision;
        if status.generations_stepped != board.status.generations_stepped {
            self.steps.write(BoardStepped { generation, population });
            if status.has_settled && !std::mem::replace(&mut board.has_told_of_settling, true) {
                self.settlings.write(BoardSettled { generation });
            }
        }
        board.status = status;
    }
}

pub(super) fn receive(mut board: ResMut<LifeBoard>, mut news: News) {
    board.open_gesture = None;
    board.host.give_time();
    for event in board.host.take_events() {
        match event {
            Event::Reply(reply) => news.reply(reply, &mut board),
            Event::Draft(draft) => _ = news.revisions.write(Revised(draft)),
            Event::Status(status) => news.status(*status, &mut board),
            Event::Picture(picture) => board.picture.replace(picture),
            Event::Overview(overview) => board.overview.replace(overview),
            Event::Landmarks(landmarks) => board.landmarks = landmarks,
            Event::Notice(text) => _ = news.notices.write(BoardNotice(text)),
            Event::Outcome(revision, outcome) => _ = news.outcomes.write(EditFollowed { revision, outcome }),
            Event::Finds(finds) => _ = news.finds.write(SoupSurveyed(finds)),
            Event::Fate(fate) => _ = news.fates.write(RunEnded(fate)),
            Event::Stalled(error) => _ = news.errors.write(BoardError { error, has_paused: true }),
            Event::Crashed(cause) => {
                let error = Error::Invalid(format!("the engine has failed ({cause}), and needs a restart"));
                news.errors.write(BoardError { error: board.crash.insert(error).clone(), has_paused: true });
            }
        }
    }
    // Nobody may be left waiting for a session that will never answer.
    while let Some(error) = board.crash.clone().filter(|_| !board.has_answered_all()) {
        news.reply(Reply { ticket: Ticket(board.answered.0 + 1), result: Err(error) }, &mut board);
    }
}
