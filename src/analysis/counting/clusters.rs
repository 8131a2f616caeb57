//! Groups the cells of a sheet that are near enough to share a neighbour.
//!
//! Each cell is *widened* to a square of 2x2, and then two cells belong together exactly if their
//! squares touch. So it is enough to join each run of a row with those that it touches in the row
//! above. Ash is random, so branches on it would be mispredicted: the runs above are found by counting
//! bits, and the common cases are told apart by selecting.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::analysis::objects::small::SMALL;
use crate::engine::sheet::Sheet;
use crate::engine::{Kernel, Point, Rect};

const NONE: u32 = u32::MAX;

/// A stretch of widened cells, counted from the sheet's corner.
#[derive(Clone, Copy)]
struct Run {
    y: u16,
    start: u16,
    end: u16,
    /// An earlier run of its cluster, or itself. In the end, the cluster.
    owner: u32,
    next_in_cluster: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    pub bounds: Rect,
    /// Its first cell in reading order.
    pub anchor: Point,
    first_run: u32,
}

impl Cluster {
    pub fn is_small(&self) -> bool {
        self.bounds.width().max(self.bounds.height()) <= SMALL
    }
}

#[derive(Default)]
pub(crate) struct Clusters {
    corner: Point,
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    row_starts: Vec<u32>,
    /// In the order of their anchors.
    pub all: Vec<Cluster>,
}

/// Where the runs of a row start and end.
struct Edges {
    /// A bit for each edge, and how many edges come before the word.
    words: Vec<(u64, u32)>,
    /// Room to spare, so that they can be written four at a time.
    columns: Vec<u16>,
    count: usize,
}

impl Edges {
    fn new(words: usize) -> Self {
        Self { words: vec![(0, 0); words + 1], columns: vec![0; words * 64 + 8], count: 0 }
    }

    #[inline(always)]
    fn find(&mut self, row: &[u64], above: &[u64]) {
        let (mut cell_before, mut widened_before, mut count) = (0, 0, 0);
        // One more word ends a run that reaches the sheet's side.
        let words = row.iter().zip(above).map(|(row, above)| row | above).chain([0]);
        for (index, (cells, word)) in words.zip(&mut self.words).enumerate() {
            let widened = cells | cells << 1 | cell_before;
            let mut edges = widened ^ (widened << 1 | widened_before);
            (cell_before, widened_before, *word) = (cells >> 63, widened >> 63, (edges, count as u32));
            let mut next = count;
            count += edges.count_ones() as usize;
            loop {
                for column in &mut self.columns[next..next + 4] {
                    *column = (index as u32 * 64 + edges.trailing_zeros()) as u16;
                    edges &= edges.wrapping_sub(1);
                }
                next += 4;
                if edges == 0 {
                    break;
                }
            }
        }
        self.count = count;
    }

    #[inline(always)]
    fn count_before(&self, column: u16) -> u32 {
        let (edges, before) = self.words[usize::from(column / 64)];
        before + (edges & !(!0 << (column % 64))).count_ones()
    }
}

impl Clusters {
    /// The sheet's last row and column must be empty.
    pub fn find(&mut self, sheet: &Sheet, kernel: Kernel) {
        kernel.run(
            #[inline(always)]
            || self.join_runs(sheet),
        );
        self.collect();
    }

    #[inline(always)]
    fn join_runs(&mut self, sheet: &Sheet) {
        let rect = sheet.rect();
        assert!(rect.width().max(rect.height()) < i64::from(u16::MAX));
        self.corner = rect.corner();
        self.runs.clear();
        self.row_starts.clear();
        let [mut edges, mut edges_above] = [(); 2].map(|()| Edges::new(rect.width() as usize / 64));
        for (y, (row, above)) in (0..).zip(sheet.rows().zip(sheet.rows().take(1).chain(sheet.rows()))) {
            edges.find(row, above);
            let first_above = self.row_starts.last().copied().unwrap_or(0);
            self.row_starts.push(self.runs.len() as u32);
            for &[start, end] in edges.columns[..edges.count].as_chunks().0 {
                let (first, last) =
                    (edges_above.count_before(start) / 2, edges_above.count_before(end + 1).div_ceil(2));
                self.add_run(y, start, end, first_above + first..first_above + last);
            }
            std::mem::swap(&mut edges, &mut edges_above);
        }
        self.row_starts.push(self.runs.len() as u32);
    }

    #[inline(always)]
    fn add_run(&mut self, y: u16, start: u16, end: u16, touching: Range<u32>) {
        let owner = select_unpredictable(touching.is_empty(), self.runs.len() as u32, touching.start);
        self.runs.push(Run { y, start, end, owner, next_in_cluster: NONE });
        for other in touching.start + 1..touching.end {
            let (a, b) = (self.root(owner), self.root(other));
            self.runs[a.max(b) as usize].owner = a.min(b);
        }
    }

    #[inline]
    fn root(&mut self, mut run: u32) -> u32 {
        loop {
            let owner = self.runs[run as usize].owner;
            let above = self.runs[owner as usize].owner;
            if above == owner {
                return owner;
            }
            (self.runs[run as usize].owner, run) = (above, above);
        }
    }

    fn collect(&mut self) {
        let mut count = 0;
        for index in 0..self.runs.len() {
            let owner = self.runs[index].owner as usize;
            self.runs[index].owner = select_unpredictable(owner == index, count, self.runs[owner].owner);
            count += u32::from(owner == index);
        }
        // Each cluster's first run so far, with the cluster's left, right and bottom.
        let mut summaries = vec![(NONE, u16::MAX, 0, 0); count as usize];
        for (index, run) in self.runs.iter_mut().enumerate().rev() {
            let (first, left, right, bottom) = &mut summaries[run.owner as usize];
            run.next_in_cluster = std::mem::replace(first, index as u32);
            (*left, *right, *bottom) = (run.start.min(*left), run.end.max(*right), run.y.max(*bottom));
        }
        self.all.clear();
        self.all.extend(summaries.into_iter().map(|(first_run, left, right, bottom)| {
            let (Run { y, start, .. }, corner) = (self.runs[first_run as usize], self.corner);
            // Widening has added a column and a row.
            let bounds = Rect { left: left.into(), top: y.into(), right: i64::from(right) - 1, bottom: bottom.into() };
            Cluster {
                bounds: bounds.shifted(corner.x, corner.y),
                anchor: corner.offset(start.into(), y.into()),
                first_run,
            }
        }));
    }

    /// The rows and columns of a cluster's widened cells, which hold no other cluster's cells.
    #[inline]
    pub fn runs(&self, cluster: &Cluster) -> impl Iterator<Item = (i64, Range<i64>)> {
        let Point { x, y } = self.corner;
        std::iter::successors(self.runs.get(cluster.first_run as usize), |run| {
            self.runs.get(run.next_in_cluster as usize)
        })
        .map(move |run| (y + i64::from(run.y), x + i64::from(run.start)..x + i64::from(run.end)))
    }

    /// The same, as far as they are in `rect`.
    pub fn runs_in(&self, cluster: &Cluster, rect: Rect) -> impl Iterator<Item = (i64, Range<i64>)> {
        (self.runs(cluster).filter(move |(y, _)| (rect.top..rect.bottom).contains(y)))
            .map(move |(y, columns)| (y, columns.start.max(rect.left)..columns.end.min(rect.right)))
            .filter(|(_, columns)| !columns.is_empty())
    }

    /// The cells of `sheet` within a small cluster, as rows from the corner of its bounds.
    #[inline]
    pub fn rows<'a>(&self, cluster: &Cluster, sheet: &Sheet, buffer: &'a mut [u64; 64]) -> &'a [u64] {
        let (bounds, height) = (cluster.bounds, cluster.bounds.height() as usize);
        buffer[..height].fill(0);
        for (y, columns) in self.runs(cluster).take_while(|&(y, _)| y < bounds.bottom) {
            let cells = sheet.word_from(Point::new(columns.start, y)) & !(!0 << (columns.end - columns.start));
            buffer[(y - bounds.top) as usize] |= cells << (columns.start - bounds.left);
        }
        &buffer[..height]
    }

    /// The index of the cluster whose widened cells include `cell`.
    pub fn at(&self, cell: Point) -> Option<usize> {
        let (x, y) = (cell.x - self.corner.x, usize::try_from(cell.y - self.corner.y).ok()?);
        let row = &self.runs[*self.row_starts.get(y)? as usize..*self.row_starts.get(y + 1)? as usize];
        let run = row.get(row.partition_point(|run| i64::from(run.end) <= x))?;
        (i64::from(run.start) <= x).then_some(run.owner as usize)
    }
}
