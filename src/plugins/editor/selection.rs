//! Selections, the clipboard and stamps.

use super::command::EditorNews;
use super::state::{Awaited, Editor, Selected, SelectionMove};
use crate::engine::soup::random_seed;
use crate::engine::{Orientation, Point, Rect, Soup};
use crate::history::{Edit, Revision};
use crate::plugins::board::{LifeBoard, UndoOrRedo};
use crate::session::Stamp;
use crate::session::protocol::{Answer, Command, Evolution, Pivot};
use crate::session::questions::{Copied, CopyCells, NewStamp, Question, ReadStamp, StepStamp, TurnStamp};

/// Replaces `rect` with a soup.
pub(super) fn fill(rect: Rect, density: f64) -> Edit {
    // A side that does not fit is beyond any budget too, and is refused as such.
    let [width, height] = [rect.width(), rect.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    Edit::Fill(rect, Soup::new(width, height, random_seed()).with_density(density))
}

impl Editor {
    pub(super) fn pick_up(&mut self, question: impl Question<Answer = NewStamp>, board: &mut LifeBoard) {
        self.awaited.push_back(Awaited::NewStamp(board.ask(question)));
    }

    fn change_stamp(&mut self, question: impl Question<Answer = Stamp>, board: &mut LifeBoard) {
        self.awaited.push_back(Awaited::TurnedStamp(board.ask(question)));
    }

    pub(super) fn cut(&mut self, rect: Rect, board: &mut LifeBoard) {
        let ticket = self.flash.send(Command::Cut(rect), rect, board);
        self.awaited.push_back(Awaited::Copy(board.reply_to(ticket, Answer::into_answer_to::<CopyCells>), rect));
    }

    /// The board itself has told of a failure.
    pub(super) fn take_answer(&mut self, awaited: Awaited, board: &LifeBoard) -> Option<EditorNews> {
        match awaited {
            Awaited::Selection(extent) => {
                self.selection = extent.take()?.ok()?;
                return self.selection.is_none().then_some(EditorNews::NothingToSelect);
            }
            Awaited::NewStamp(stamp) => {
                let NewStamp { stamp, rule, notice } = stamp.take()?.ok()?;
                (self.stamp, self.nudged) = (Some(stamp), Point::default());
                return Some(EditorNews::PickedUp { rule, notice });
            }
            Awaited::TurnedStamp(stamp) => self.stamp = Some(stamp.take()?.ok()?),
            Awaited::Lifted(stamp) => self.lifted = stamp.take()?.ok().filter(|_| self.is_dragging()),
            Awaited::Copy(copied, rect) => {
                let Copied { stamp, text } = copied.take()?.ok()?;
                let is_whole = text.is_some();
                let text = text.unwrap_or_else(|| {
                    format!("#C A {}x{} selection, too large to leave Lifescope as text", rect.width(), rect.height())
                });
                self.copied = Some((text.clone(), stamp));
                return Some(EditorNews::Copied { text, is_whole });
            }
            Awaited::Move(moved, from) => match moved.take()? {
                Ok((revision, to)) => self.take_selection_along(revision, from, to, board),
                Err(_) => self.select(from),
            },
        }
        None
    }

    pub(super) fn paste(&mut self, text: Option<String>, board: &mut LifeBoard) -> Option<EditorNews> {
        match &self.copied {
            Some((copied, stamp)) if text.as_ref().is_none_or(|text| text == copied) => {
                (self.stamp, self.nudged) = (Some(stamp.clone()), Point::default());
                Some(EditorNews::PickedUp { rule: Some(stamp.rule), notice: None })
            }
            _ => {
                self.pick_up(ReadStamp { text: text.unwrap_or_default() }, board);
                None
            }
        }
    }

    pub(super) fn turn(&mut self, orientation: Orientation, board: &mut LifeBoard) -> Option<EditorNews> {
        match (self.stamp.clone(), self.selection) {
            (Some(stamp), _) => self.change_stamp(TurnStamp { stamp, orientation }, board),
            (None, Some(rect)) if board.status().rule.is_hexagonal() => {
                let pivot =
                    self.pivot.filter(|&(own, _)| own == rect).map_or(Pivot::in_middle_of(rect), |(_, pivot)| pivot);
                self.pivot = Some((rect, pivot));
                self.send_move(Command::TurnHexagons { rect, orientation, pivot }, rect, board);
                self.pivot = Some((rect, pivot.after_turning(rect, orientation)));
            }
            (None, Some(rect)) => {
                // Halving towards zero brings four quarter turns back to the start.
                let turned = orientation.apply_to_rect(rect);
                let corner =
                    rect.corner().offset((rect.width() - turned.width()) / 2, (rect.height() - turned.height()) / 2);
                self.move_selection(rect, Rect::at(corner, turned.width(), turned.height()), orientation, board);
            }
            (None, None) => return Some(EditorNews::NothingSelected),
        }
        None
    }

    pub(super) fn evolve(&mut self, evolution: Evolution, board: &mut LifeBoard) -> Option<EditorNews> {
        let is_phase = matches!(evolution, Evolution::NextPhase | Evolution::PreviousPhase);
        match (self.stamp.clone().filter(|_| is_phase), self.selection) {
            (Some(stamp), _) => {
                self.change_stamp(StepStamp { stamp, is_forwards: evolution == Evolution::NextPhase }, board)
            }
            (None, Some(rect)) => self.send_move(Command::Evolve(rect, evolution), rect, board),
            (None, None) => return Some(EditorNews::NothingSelected),
        }
        None
    }

    /// Replaces the cells in `from` with a moved or turned copy, which becomes the selection.
    pub(super) fn move_selection(&mut self, from: Rect, to: Rect, orientation: Orientation, board: &mut LifeBoard) {
        self.send_move(Command::Move { from, orientation, to: to.corner() }, to, board);
        (self.selection, self.pivot) = (board.status().board.carry_rect(to), None);
    }

    fn selected(&self) -> Selected {
        Selected { rect: self.selection, pivot: self.pivot }
    }

    fn select(&mut self, selected: Selected) {
        (self.selection, self.pivot) = (selected.rect, selected.pivot);
    }

    fn send_move(&mut self, command: Command, flashed: Rect, board: &mut LifeBoard) {
        let ticket = self.flash.send(command, flashed, board);
        self.awaited.push_back(Awaited::Move(board.reply_to(ticket, Answer::into_move), self.selected()));
    }

    fn take_selection_along(&mut self, revision: Revision, from: Selected, to: Rect, board: &LifeBoard) {
        self.selection = board.status().board.carry_rect(to);
        // Around a torus, the pivot goes the same laps as the selection.
        self.pivot =
            self.pivot.filter(|&(own, _)| Some(own) == from.rect).zip(self.selection).map(|((_, pivot), now)| {
                let (dx, dy) = if board.status().board.wraps { (now.left - to.left, now.top - to.top) } else { (0, 0) };
                (now, Pivot { about: pivot.about.offset(dx, dy), ..pivot })
            });
        self.selection_moves.push(SelectionMove { revision, from, to: self.selected() });
    }

    pub(super) fn restore_selection(&mut self, &UndoOrRedo { revision, is_undo }: &UndoOrRedo) {
        if let Some(moved) = self.selection_moves.iter().rfind(|moved| moved.revision == revision) {
            self.select(if is_undo { moved.from } else { moved.to });
        }
    }
}
