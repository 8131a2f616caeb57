//! Runs a piece of a board ahead, to see where its cells are going.

use std::ops::ControlFlow;

use super::bit_tiles::Tiles;
use super::bit_tiles::journal::Journal;
use super::block::{self, Block};
use super::board::Board;
use super::cells::{Blend, Cells};
use super::config::Config;
use super::control::Control;
use super::error::Result;
use super::geometry::{Point, Rect};
use super::rule::Rule;
use super::sheet::Sheet;
use super::store::Store;

/// How many generations are run.
const HORIZON: u32 = 61;
/// The generation of [`NearFuture::soon`].
pub(crate) const SOON: u32 = 12;
/// A prediction depends on the cells up to this far outside its view.
pub(crate) const SIGHT: i64 = 64;

/// All four sheets show the view and have the same shape, with room for one more cell around the paths.
pub(crate) struct NearFuture {
    pub now: Sheet,
    pub soon: Sheet,
    /// The cells that are neither still nor of period 2, if there are any.
    pub changing: Option<Sheet>,
    /// Every cell that is alive at some time, or beside a changing one. A dying
    /// spark can be further from its parent than any cell's reach.
    pub paths: Sheet,
}

/// Keeps its memory from one prediction to the next.
pub(crate) struct Predictor {
    tiles: Tiles,
    board: Board,
    journal: Journal,
}

impl Predictor {
    /// A torus is looked at unrolled, as a plane on which it repeats.
    pub fn new(rule: &Rule, board: Board, config: &Config) -> Result<Self> {
        let board = if board.wraps { Board::INFINITE } else { board };
        Ok(Self { tiles: Tiles::new(config, rule, board, Point::default(), 0)?, board, journal: Journal::default() })
    }

    /// None if no cell can come into view.
    pub fn look(&mut self, cells: &Cells, parity: usize, view: Rect, control: &Control) -> Result<Option<NearFuture>> {
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        let view = view.intersection(self.board.rect()).intersection(bounds.grown(SIGHT));
        if view.is_empty() {
            return Ok(None);
        }
        self.tiles.start_again(self.board, cells.origin(), parity);
        self.tiles.blend(cells, Blend::Or, control)?;
        self.tiles.open_journal(&mut self.journal, view.grown(1));
        let blocks_after = |tiles: &Tiles, generations: u32| {
            let mut blocks = Vec::new();
            tiles.each_block(bounds.grown(generations.into()).intersection(view), &mut |corner, rows| {
                blocks.push((corner, *rows));
                ControlFlow::Continue(())
            });
            blocks
        };
        let now = blocks_after(&self.tiles, 0);
        self.tiles.step()?;
        let (next, mut soon) = (blocks_after(&self.tiles, 1), None);
        for generation in 2..=HORIZON {
            control.check()?;
            self.tiles.step_noting_changes(&mut self.journal)?;
            let is_over = generation % 2 == SOON % 2 && self.tiles.is_asleep();
            if is_over || generation == SOON {
                soon.get_or_insert_with(|| blocks_after(&self.tiles, generation));
            }
            if is_over {
                break;
            }
        }

        let changing = self.tiles.changes(&self.journal);
        let reach = changing.iter().fold(bounds, |reach, &(corner, _)| reach.union(block::rect(corner)));
        let rect = reach.grown(1).intersection(view);
        if rect.is_empty() {
            return Ok(None);
        }
        let add = |mut sheet: Sheet, blocks: &[(Point, Block)]| {
            blocks.iter().for_each(|(corner, rows)| sheet.add_block(*corner, rows));
            sheet
        };
        let mut now = add(Sheet::covering(rect.grown(1), self.tiles.origin()), &now);
        let mut paths = add(now.clone(), &next);
        let changing = (!changing.is_empty()).then(|| add(now.blank(), &changing));
        if let Some(changing) = &changing {
            paths.add_with_neighbours(changing);
        }
        paths.clip(rect);
        now.clip(rect);
        Ok(Some(NearFuture { soon: add(now.blank(), &soon.unwrap_or_default()), now, changing, paths }))
    }
}
