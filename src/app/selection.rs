//! Selections, the clipboard and stamps. All of it works on whole words of cells.

use std::sync::Arc;

use super::game::Game;
use super::thumbnail::Thumbnail;
use super::ui::Offer;
use crate::engine::soup::random_seed;
use crate::engine::{Blend, Cells, Control, Error, Orientation, Pattern, Point, Rect, Soup};
use crate::format::Format;
use crate::history::Edit;
use crate::session::{Job, Session, Turn};

/// A larger copy stays inside the program: as text it would run to hundreds of megabytes.
const MOST_BYTES_AS_TEXT: u64 = 12 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum PasteMode {
    #[default]
    Or,
    Copy,
    Xor,
}

/// Cells in a frame whose corner is (0, 0).
#[derive(Clone)]
pub(super) struct Stamp {
    cells: Arc<Cells>,
    frame: Rect,
    pub thumbnail: Arc<Thumbnail>,
}

impl Stamp {
    pub fn new(cells: Cells, frame: Rect) -> Self {
        let (cells, frame) = (cells.shifted(-frame.left, -frame.top), frame.shifted(-frame.left, -frame.top));
        Self { thumbnail: Arc::new(Thumbnail::new(&cells, frame)), cells: Arc::new(cells), frame }
    }

    /// Where it lands with the pointer on `cell`.
    pub fn rect_at(&self, cell: Point) -> Rect {
        Rect::centred(self.frame.width(), self.frame.height()).shifted(cell.x, cell.y)
    }
}

impl Game<'_> {
    fn selection_or_advice(&mut self) -> Option<Rect> {
        if self.editor.selection.is_none() {
            self.tell("Select something first: press S and drag, or Ctrl+A.");
        }
        self.editor.selection
    }

    fn stamp_of(&mut self, rect: Rect, then: impl FnOnce(&mut Game<'_>, Stamp) + Send + 'static) {
        self.ask(
            Job::Editing,
            Turn::OnArrival,
            move |session, _| Ok(Stamp::new(session.history.universe.copy(rect)?, rect)),
            then,
        );
    }

    pub fn select_all(&mut self) {
        let task = self.ask(
            Job::Selecting,
            Turn::OnArrival,
            |session, _| Ok(session.history.universe.bounds()),
            |game, bounds| {
                game.editor.selection = bounds;
                if bounds.is_none() {
                    game.tell("There is nothing to select.");
                }
            },
        );
        self.agenda.actions_wait_for = task;
    }

    pub fn copy(&mut self, cuts: bool) {
        let Some(rect) = self.selection_or_advice() else { return };
        let (rule, config) = (self.simulation.status.rule, self.simulation.config.clone());
        let copy = move |session: &mut Session, control: &Control| {
            let stamp = Stamp::new(session.history.universe.copy(rect)?, rect);
            let mut text = Vec::new();
            if stamp.cells.bytes() <= MOST_BYTES_AS_TEXT {
                let pattern = Pattern::from((*stamp.cells).clone()).with_rule(rule);
                pattern
                    .write(Format::Rle, &mut text, &config, control)
                    .map_err(|error| Error::Invalid(error.to_string()))?;
            }
            // The first line is the position, which means nothing to a paste.
            let text = String::from_utf8_lossy(&text).split_once('\n').map(|(_, rle)| rle.to_owned());
            if cuts {
                session.change(crate::history::Change::Edit(Edit::Replace(rect, Cells::default())), None, control)?;
            }
            Ok((text, stamp))
        };
        self.agenda.actions_wait_for = self.ask(Job::Editing, Turn::OnArrival, copy, move |game, (text, stamp)| {
            game.tell(if text.is_some() {
                "Copied as RLE."
            } else {
                "Copied. It is too large for other programs, but can be pasted here."
            });
            let text = text.unwrap_or_else(|| {
                format!("#C A {}x{} selection, too large to leave Lifescope as text", rect.width(), rect.height())
            });
            (game.agenda.for_clipboard, game.editor.copied) = (Some(text.clone()), Some((text, stamp)));
            if cuts {
                game.autosave.note_change();
            }
        });
    }

    /// Picks up the pattern in `text` as a stamp.
    pub fn paste(&mut self, text: String) {
        // Without a system clipboard, our own copy is all there is.
        if let Some((_, stamp)) = self.editor.copied.as_ref().filter(|(copied, _)| *copied == text || text.is_empty()) {
            self.editor.stamp = Some(stamp.clone());
            return;
        }
        let config = self.simulation.config.clone();
        let read = move |control: &Control| {
            let pattern = Pattern::read(text.as_bytes(), &config, control)
                .map_err(|error| anyhow::anyhow!(error).context("cannot paste"))?;
            let stamp = Stamp::new(
                pattern.cells(&config, control)?.into_owned(),
                pattern.bounds().ok_or_else(|| anyhow::anyhow!("cannot paste: the pattern is empty"))?,
            );
            Ok((
                stamp,
                text.to_ascii_lowercase()
                    .contains("rule")
                    .then_some(pattern.rule)
                    .or((!pattern.rule.is_conway()).then_some(pattern.rule)),
                pattern.description.notice,
            ))
        };
        self.spawn(Job::Pasting, read, |game, (stamp, rule, notice)| {
            game.editor.stamp = Some(stamp);
            notice.into_iter().for_each(|notice| game.tell(notice));
            game.offer_rule(rule);
        });
    }

    pub fn offer_rule(&mut self, rule: Option<crate::engine::Rule>) {
        self.panels.offers.retain(|offer| !matches!(offer, Offer::Rule(_)));
        let other = rule.filter(|&rule| rule != self.simulation.status.rule);
        self.panels.offers.extend(other.map(Offer::Rule));
    }

    pub fn place_stamp(&mut self, cell: Point) {
        let Some(stamp) = self.editor.stamp.take() else { return };
        let (rect, mode) = (stamp.rect_at(cell), self.editor.paste_mode);
        self.edit_with(false, move |_| {
            let cells = Arc::unwrap_or_clone(stamp.cells).shifted(rect.left, rect.top);
            Ok(match mode {
                PasteMode::Or => Edit::Blend(cells, Blend::Or),
                PasteMode::Xor => Edit::Blend(cells, Blend::Xor),
                PasteMode::Copy => Edit::Replace(rect, cells),
            })
        });
    }

    pub fn lift_selection(&mut self) {
        if let Some(rect) = self.editor.selection {
            self.stamp_of(rect, |game, stamp| game.editor.lifted = game.editor.gesture.map(|_| stamp));
        }
    }

    /// Replaces the selection's cells with a moved or turned copy, which becomes the selection.
    fn rework_selection(&mut self, rect: Rect, to: Rect, orientation: Orientation) {
        let turned = orientation.apply_to_rect(rect);
        self.edit_with(false, move |session| {
            Ok(Edit::Replace(
                rect,
                session
                    .history
                    .universe
                    .copy(rect)?
                    .oriented(orientation)
                    .shifted(to.left - turned.left, to.top - turned.top),
            ))
        });
        let board = self.simulation.status.board;
        let on_board = if board.wraps {
            Rect::at(board.wrap(to.corner()), to.width(), to.height())
        } else {
            to.intersection(board.rect())
        };
        self.editor.selection = Some(on_board).filter(|rect| !rect.is_empty());
    }

    pub fn move_selection(&mut self, dx: i64, dy: i64) {
        if let Some(rect) = self.editor.selection {
            self.rework_selection(rect, rect.shifted(dx, dy), Orientation::IDENTITY);
        }
    }

    /// Turns the stamp if there is one, else the selection.
    pub fn turn(&mut self, orientation: Orientation) {
        if let Some(stamp) = self.editor.stamp.clone() {
            let turn = move |_: &mut Session, _: &Control| {
                Ok(Stamp::new(stamp.cells.oriented(orientation), orientation.apply_to_rect(stamp.frame)))
            };
            self.agenda.actions_wait_for = self.ask(Job::Turning, Turn::Redirect, turn, |game, turned| {
                game.editor.stamp = game.editor.stamp.take().and(Some(turned))
            });
        } else if let Some(rect) = self.selection_or_advice() {
            // Halving towards zero brings four quarter turns back to the start.
            let (size, turned) = ((rect.width(), rect.height()), orientation.apply_to_rect(rect));
            let corner = rect.corner().offset((size.0 - turned.width()) / 2, (size.1 - turned.height()) / 2);
            self.rework_selection(rect, Rect::at(corner, turned.width(), turned.height()), orientation);
        }
    }

    pub fn clear_selection(&mut self, inside: bool) {
        if let Some(rect) = self.selection_or_advice() {
            self.edit_with(false, move |_| {
                Ok(if inside { Edit::Replace(rect, Cells::default()) } else { Edit::ClearOutside(rect) })
            });
        }
    }

    pub fn fill_selection(&mut self) {
        if let Some(rect) = self.selection_or_advice() {
            // A side that does not fit is beyond any budget too, and is refused as such.
            let [width, height] = [rect.width(), rect.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
            let soup = Soup::new(width, height, random_seed())
                .with_density(f64::from(self.settings.saved.fill_percent) / 100.0);
            self.edit_with(false, move |_| Ok(Edit::Fill(rect, soup)));
        }
    }
}
