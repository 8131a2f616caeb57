//! Follows how a second board differs from a running one, without ever holding all of that second board.
//!
//! A difference spreads by at most a cell in a generation, and so does the error at the edge of a cut-out. So two
//! cut-outs that reach twice a stride beyond the difference give it exactly, a stride later.

use std::collections::BTreeSet;

use crate::engine::error::Result;
use crate::engine::{Blend, Cells, Control, Engine, Pattern, Point, Rect, Universe, block};

/// Which of the two boards is the one that runs in full.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Running {
    Edited,
    Untouched,
}

pub(crate) struct Difference {
    /// Those that are alive on one board and dead on the other.
    pub cells: Cells,
    pub generation: u128,
    running: Running,
}

/// The surroundings of a difference, on both boards.
pub(super) struct CutOuts {
    pub edited: Universe,
    pub untouched: Universe,
}

impl Difference {
    pub fn new(toggled: &Cells, universe: &Universe, running: Running) -> Self {
        Self { cells: universe.board().place(toggled), generation: universe.generation(), running }
    }

    /// They reach at least `margin` cells beyond the difference. `universe` must be at its generation.
    pub(super) fn cut_outs(&self, universe: &Universe, margin: i64) -> Result<CutOuts> {
        debug_assert_eq!(universe.generation(), self.generation);
        let (board, origin) = (universe.board(), self.cells.origin());
        let mut squares = BTreeSet::new();
        for (corner, _) in self.cells.blocks() {
            for (piece, by) in board.pieces(block::rect(corner).grown(margin)) {
                squares.extend(piece.shifted(by.x, by.y).in_squares(origin, block::SHIFT).points());
            }
        }
        let mut own = Cells::aligned_with(origin);
        for Point { x, y } in squares {
            let square = block::rect(origin.offset(x * block::SIDE, y * block::SIDE));
            own.blend(&universe.copy(square.intersection(board.rect()))?, Blend::Or);
        }
        let mut other = own.clone();
        other.blend(&self.cells, Blend::Xor);
        let config = universe.config().clone().with_engine(Engine::Tiles).with_threads(1);
        let start = |cells: Cells| {
            let pattern = Pattern { rule: universe.rule(), board, generation: self.generation, ..cells.into() };
            Universe::new(&pattern, &config, &Control::new())
        };
        let (edited, untouched) = if self.running == Running::Edited { (own, other) } else { (other, own) };
        Ok(CutOuts { edited: start(edited)?, untouched: start(untouched)? })
    }

    /// Gets ahead of `universe` by a stride. For each generation of it, returns how many more cells the edited board has.
    pub fn advance(&mut self, universe: &Universe, stride: u32) -> Result<Vec<i64>> {
        let CutOuts { mut edited, mut untouched } = self.cut_outs(universe, 2 * i64::from(stride))?;
        let step = |_| {
            let surplus = edited.population() as i64 - untouched.population() as i64;
            edited.step(1).and_then(|()| untouched.step(1)).map(|()| surplus)
        };
        let surpluses = (0..stride).map(step).collect::<Result<_>>()?;
        let whole = universe.board().rect().intersection(Rect::WORLD);
        let mut cells = edited.copy(whole)?;
        cells.blend(&untouched.copy(whole)?, Blend::Xor);
        (self.cells, self.generation) = (cells, edited.generation());
        Ok(surpluses)
    }
}
