//! A plain bitmap of one rectangle, for work that goes along whole rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::block::{self, Block, bits, span};
use super::geometry::{Point, Rect};
use super::kernel::Kernel;

/// Everything outside its rectangle is dead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    rect: Rect,
    words_across: usize,
    #[serde(with = "super::as_bytes")]
    words: Vec<u64>,
}

impl Sheet {
    /// An empty sheet that covers `rect`, with words that line up with the blocks through `origin`.
    pub fn covering(rect: Rect, origin: Point) -> Self {
        let blocks = rect.in_squares(origin, block::SHIFT);
        let column = |block: i64| origin.x + block * block::SIDE;
        let (rect, words_across) =
            (Rect { left: column(blocks.left), right: column(blocks.right), ..rect }, blocks.width() as usize);
        Self { rect, words_across, words: vec![0; words_across * rect.height() as usize] }
    }

    /// An empty one of the same shape, as the methods that take two sheets need.
    pub fn blank(&self) -> Self {
        Self::covering(self.rect, self.rect.corner())
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.words_across)
    }

    /// The block must line up with the words.
    pub fn add_block(&mut self, corner: Point, rows: &Block) {
        let part = block::rect(corner).intersection(self.rect);
        if !part.is_empty() {
            let first = self.index(part.corner());
            let rows = &rows[(part.top - corner.y) as usize..(part.bottom - corner.y) as usize];
            self.words[first..].iter_mut().step_by(self.words_across).zip(rows).for_each(|(word, row)| *word |= row);
        }
    }

    /// Adds the cells of `other` with their neighbours.
    pub fn add_with_neighbours(&mut self, other: &Self) {
        let (across, height) = (self.words_across, self.rect.height() as usize);
        for (y, row) in other.rows().enumerate() {
            for (x, &word) in row.iter().enumerate().filter(|&(_, &word)| word != 0) {
                for row in self.words[y.saturating_sub(1) * across..height.min(y + 2) * across].chunks_exact_mut(across)
                {
                    row[x] |= word << 1 | word | word >> 1;
                    row[x.saturating_sub(1)] |= if x > 0 { word << 63 } else { 0 };
                    row[(x + 1).min(across - 1)] |= if x + 1 < across { word >> 63 } else { 0 };
                }
            }
        }
    }

    /// Combines each word with that of a sheet of the same shape.
    pub fn with(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.words.iter_mut().zip(&other.words).for_each(|(word, &other)| *word = combine(*word, other));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The cells of `other`, moved, on a sheet of this one's shape.
    pub fn showing(&self, other: &Self, by: Point) -> Self {
        let (mut sheet, offset) = (self.blank(), self.rect.left - by.x - other.rect.left);
        for (y, row) in (self.rect.top - by.y..).zip(sheet.words.chunks_exact_mut(self.words_across)) {
            let Some(from) = usize::try_from(y - other.rect.top).ok().and_then(|y| other.rows().nth(y)) else {
                continue;
            };
            let word = |index: i64| u128::from(from.get(index as usize).copied().unwrap_or(0));
            for (index, to) in (offset >> 6..).zip(row) {
                *to = ((word(index) | word(index + 1) << 64) >> (offset & 63)) as u64;
            }
        }
        sheet
    }

    /// With every cell that is at most `REACH` cells from one of these.
    pub fn spread<const REACH: usize>(&self) -> Self {
        let (mut tall, across) = (self.clone(), self.words_across);
        for words in (1..=REACH).map(|rows| (rows * across).min(self.words.len())) {
            tall.words[words..].iter_mut().zip(&self.words).for_each(|(word, above)| *word |= above);
            tall.words.iter_mut().zip(&self.words[words..]).for_each(|(word, below)| *word |= below);
        }
        for row in tall.words.chunks_exact_mut(across) {
            let mut west = 0;
            for x in 0..across {
                let (own, east) = (row[x], row.get(x + 1).copied().unwrap_or(0));
                let beside = |by: usize| own << by | own >> by | west >> (64 - by) | east << (64 - by);
                (row[x], west) = ((1..=REACH).fold(own, |word, by| word | beside(by)), own);
            }
        }
        tall
    }

    /// The live cells, each as its place in the sheet's rows laid end to end.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |x| index * 64 + x))
    }

    pub fn clip(&mut self, keep: Rect) {
        let lefts = (self.rect.left..self.rect.right).step_by(64);
        let columns: Vec<u64> = lefts.map(|left| span(keep.left - left, keep.right - left)).collect();
        for (y, row) in (self.rect.top..).zip(self.words.chunks_exact_mut(self.words_across)) {
            match (keep.top..keep.bottom).contains(&y) {
                true => row.iter_mut().zip(&columns).for_each(|(word, columns)| *word &= columns),
                false => row.fill(0),
            }
        }
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y - self.rect.top) as usize * self.words_across + (cell.x - self.rect.left) as usize / 64
    }

    /// The 64 cells from `start` eastwards.
    #[inline]
    pub fn word_from(&self, start: Point) -> u64 {
        let word = |cell: Point| if self.rect.contains(cell) { self.words[self.index(cell)] } else { 0 };
        let both = u128::from(word(start)) | u128::from(word(start.offset(64, 0))) << 64;
        (both >> ((start.x - self.rect.left) & 63)) as u64
    }

    /// For each word of a stretch of row `y`: its index, its first cell, and the columns that count.
    #[inline]
    fn stretch(&self, y: i64, columns: Range<i64>) -> impl Iterator<Item = (usize, Point, u64)> + use<> {
        let (left, is_inside) = (self.rect.left, (self.rect.top..self.rect.bottom).contains(&y));
        let (from, to) = (columns.start.max(left) - left, columns.end.min(self.rect.right) - left);
        let row = if is_inside { self.index(Point::new(left, y)) } else { 0 };
        (from >> 6..if is_inside { (to + 63) >> 6 } else { 0 }).map(move |word| {
            (row + word as usize, Point::new(left + word * 64, y), span(from - word * 64, to - word * 64))
        })
    }

    /// The cells in some stretches of rows, unless there are more than `most`.
    pub fn count(&self, stretches: impl Iterator<Item = (i64, Range<i64>)>, most: u64, kernel: Kernel) -> Option<u64> {
        kernel.run(
            #[inline(always)]
            || {
                let mut count = 0;
                for (y, columns) in stretches {
                    for (index, _, mask) in self.stretch(y, columns) {
                        count += u64::from((self.words[index] & mask).count_ones());
                    }
                    if count > most {
                        return None;
                    }
                }
                Some(count)
            },
        )
    }

    #[inline]
    pub fn is_clear(&self, y: i64, columns: Range<i64>) -> bool {
        self.stretch(y, columns).all(|(index, _, mask)| self.words[index] & mask == 0)
    }

    pub fn cells(&self, y: i64, columns: Range<i64>) -> impl Iterator<Item = Point> {
        (self.stretch(y, columns))
            .flat_map(|(index, start, mask)| bits(self.words[index] & mask).map(move |x| start.offset(x as i64, 0)))
    }
}
