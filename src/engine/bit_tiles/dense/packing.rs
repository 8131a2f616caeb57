//! Cuts a region into strips that are as wide as a dense row.
//!
//! What is left beside the last whole strip is narrow and tall. It is cut into pieces that lie side by side in one
//! strip, so that few slots stay empty.

use crate::engine::geometry::Rect;
use crate::engine::kernel::dense::SLOTS;

/// More pieces in a strip would be mostly margins.
const MOST_PIECES: i64 = 16;
/// What a strip costs beside its own block rows, for the margins above and below it.
const MARGIN_ROWS: i64 = 1;

/// Blocks with a margin of one block all around.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub blocks: Rect,
    /// Of its western margin.
    pub first_slot: usize,
}

#[derive(Debug)]
pub(super) struct Strip {
    pub pieces: Vec<Piece>,
}

impl Strip {
    /// In blocks, without margins.
    pub fn height(&self) -> i64 {
        self.pieces.iter().map(|piece| piece.blocks.height()).max().unwrap_or(0)
    }

    /// As a mask, the slots of a row that have one of `blocks`. Rows count from the upper margin.
    pub fn slots_within(&self, blocks: Rect, row: usize) -> u64 {
        let of_piece = |piece: &Piece| {
            let top = piece.blocks.top - 1 + row as i64;
            let line = Rect { top, bottom: top + 1, ..piece.blocks }.intersection(piece.blocks).intersection(blocks);
            let first = piece.first_slot as i64 + 1 + line.left - piece.blocks.left;
            if line.is_empty() { 0 } else { ((1 << line.width()) - 1) << first }
        };
        self.pieces.iter().map(of_piece).sum()
    }

    /// `blocks` as so many pieces, from the top down.
    fn folded(blocks: Rect, pieces: i64) -> Self {
        let height = rows_when_folded(blocks.height(), pieces);
        let piece = |(index, top): (usize, i64)| Piece {
            blocks: Rect { top, bottom: blocks.bottom.min(top + height), ..blocks },
            first_slot: index * (blocks.width() as usize + 2),
        };
        Self { pieces: (blocks.top..blocks.bottom).step_by(height as usize).enumerate().map(piece).collect() }
    }

    /// Keeps so many block rows, and returns the rest.
    fn split_off(&mut self, rows: i64) -> Self {
        let mut rest = self.pieces.clone();
        for (kept, rest) in self.pieces.iter_mut().zip(&mut rest) {
            kept.blocks.bottom = kept.blocks.bottom.min(kept.blocks.top + rows);
            rest.blocks.top = kept.blocks.bottom;
        }
        rest.retain(|piece| !piece.blocks.is_empty());
        Self { pieces: rest }
    }
}

fn rows_when_folded(height: i64, pieces: i64) -> i64 {
    (height + pieces - 1) / pieces
}

/// Of each of so many pieces in a strip.
const fn widest(pieces: i64) -> i64 {
    SLOTS as i64 / pieces - 2
}

/// In block rows.
pub(super) fn cost(strips: &[Strip]) -> i64 {
    strips.iter().map(|strip| strip.height() + MARGIN_ROWS).sum()
}

pub(super) fn pack(mut blocks: Rect) -> Vec<Strip> {
    // By width: the least cost, and the pieces in the first strip of that packing.
    let mut best = vec![(0, 0)];
    for width in 1..=blocks.width().min(widest(1)) {
        let cost_of_rest = |pieces: i64| best[(width - widest(pieces)).max(0) as usize].0;
        let cost = |pieces: i64| rows_when_folded(blocks.height(), pieces) + MARGIN_ROWS + cost_of_rest(pieces);
        best.extend((1..=MOST_PIECES).map(|pieces| (cost(pieces), pieces)).min());
    }
    let mut strips = Vec::new();
    while !blocks.is_empty() {
        let pieces = best.get(blocks.width() as usize).map_or(1, |&(_, pieces)| pieces);
        let right = blocks.right.min(blocks.left + widest(pieces));
        strips.push(Strip::folded(Rect { right, ..blocks }, pieces));
        blocks.left = right;
    }
    strips
}

/// Cuts the strips into at most `count` lists of about the same cost.
pub(super) fn share_out(strips: Vec<Strip>, count: usize) -> Vec<Vec<Strip>> {
    let share = (cost(&strips) - MARGIN_ROWS) / count as i64 + 2 * MARGIN_ROWS;
    let (mut shares, mut room): (Vec<Vec<Strip>>, i64) = (Vec::new(), 0);
    for mut strip in strips {
        while !strip.pieces.is_empty() {
            if room <= MARGIN_ROWS {
                shares.push(Vec::new());
                room = if shares.len() == count { i64::MAX / 2 } else { share.max(MARGIN_ROWS + 1) };
            }
            let rest = strip.split_off(room - MARGIN_ROWS);
            room -= strip.height() + MARGIN_ROWS;
            let last = shares.len() - 1;
            shares[last].push(std::mem::replace(&mut strip, rest));
        }
    }
    shares
}
