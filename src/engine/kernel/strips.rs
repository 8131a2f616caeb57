//! Steps a small board four generations at a time, in windows that go where the changes are.
//!
//! A window is 32x32 cells, which fit in four vectors, and its middle 24x24 are still right four
//! generations later. The board is cut into *strips* of 24 columns, and those into *bands* of four
//! rows. A window can start at any band, so a small fire takes few of them.

use std::ops::Range;

use super::circuit::Logic;
use super::leaf::step_square;
use super::vector::{LeafVector, Squares};
use crate::engine::block::bits;

/// The generations of a *round*, and so the width of a window's rim and the height of a band.
pub(crate) const ROUND: usize = 4;
pub(crate) const STRIP_WIDTH: usize = 32 - 2 * ROUND;
pub(crate) const STRIPS: usize = 25;
pub(crate) const BANDS: usize = u128::BITS as usize;
/// Cells are counted in groups of this many bands.
pub(crate) const GROUP: usize = 8;

/// The outermost strips and bands stay empty.
pub(crate) const INNER_STRIPS: u64 = (1 << (STRIPS - 1)) - 2;
pub(crate) const INNER_BANDS: u128 = !0 >> 2 << 1;

const WINDOW_BANDS: usize = 8 - 2;
const OWN_COLUMNS: u32 = ((1 << STRIP_WIDTH) - 1) << ROUND;

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Strip {
    /// By row within the band, then by band. Each word has room for the neighbours' columns at both ends.
    pub rows: [[u32; BANDS + 8]; ROUND],
    /// The bands that may change in the next round.
    pub awake: u128,
    /// The bands that have changed since they were counted.
    uncounted: u128,
    /// By group.
    pub populations: [u16; BANDS / GROUP],
}

#[derive(Clone, Copy, Default)]
struct Window {
    strip: u8,
    first_band: u8,
    /// The bands that changed, in a byte each: near the western side, anywhere, and near the eastern side.
    changed: u32,
}

/// So many windows cover the board, and one more may make up a pair.
const MOST_WINDOWS: usize = STRIPS * BANDS.div_ceil(WINDOW_BANDS) + 1;

/// The windows of a round, and their new cells, which are kept aside until all have read the old ones.
#[repr(align(64))]
struct Round {
    rows: [[[u32; 8]; ROUND]; MOST_WINDOWS],
    windows: [Window; MOST_WINDOWS],
}

pub(crate) struct Strips {
    pub strips: Box<[Strip; STRIPS]>,
    /// The strips that have awake bands.
    pub awake: u64,
    /// Whether an outermost strip or band is awake, so that no further round can be run.
    pub is_at_rim: bool,
    pub population: u32,
    round: Box<Round>,
}

impl Strips {
    pub fn new() -> Self {
        let strip = Strip { rows: [[0; _]; _], awake: 0, uncounted: 0, populations: [0; _] };
        let strips = Box::new(std::array::from_fn(|_| strip.clone()));
        let round = Box::new(Round { rows: [[[0; _]; _]; _], windows: [Window::default(); _] });
        Self { strips, awake: 0, is_at_rim: false, population: 0, round }
    }
}

/// Returns how many rounds were run: fewer only at the rim. Of a round's `generations`, at
/// most [`ROUND`], only the parities matter. They must leave the sleeping bands as they are.
#[inline(always)]
pub(super) fn step_rounds<V: LeafVector, S: Squares<V>>(
    logic: &[impl Logic; 2],
    board: &mut Strips,
    rounds: u32,
    generations: Range<usize>,
) -> u32 {
    let (mut done, mut touched) = (0, 0);
    while done < rounds && !board.is_at_rim {
        touched |= board.awake;
        let count = place_windows(board);
        let Round { rows, windows } = &mut *board.round;
        for first in (0..count).step_by(S::COUNT) {
            let pair = [windows[first], windows[(first + 1).min(count - 1)]];
            let stepped = step_windows::<V, S>(logic, &board.strips, pair, generations.clone());
            for (index, (cells, changed)) in stepped.into_iter().enumerate().take(S::COUNT) {
                (rows[first + index], windows[first + index].changed) = (cells, changed);
            }
        }
        write_back(board, count);
        done += 1;
    }
    recount(board, touched);
    done
}

/// Covers the awake bands, and puts them to sleep. Returns how many windows that takes.
#[inline(always)]
fn place_windows(board: &mut Strips) -> usize {
    let mut count = 0;
    for strip in bits(std::mem::take(&mut board.awake)) {
        let mut bands = std::mem::take(&mut board.strips[strip].awake);
        board.strips[strip].uncounted |= bands;
        while bands != 0 {
            board.round.windows[count] =
                Window { strip: strip as u8, first_band: bands.trailing_zeros() as u8, changed: 0 };
            // All bits from the window's end on.
            bands &= (bands | bands.wrapping_neg()) << WINDOW_BANDS;
            count += 1;
        }
    }
    count
}

#[inline(always)]
fn load<V: LeafVector>(strips: &[Strip; STRIPS], window: Window) -> [V; ROUND] {
    let (strip, first_band) = (usize::from(window.strip), usize::from(window.first_band));
    assert!((1..STRIPS - 1).contains(&strip) && (1..BANDS).contains(&first_band));
    let mut cells = [V::splat(0); ROUND];
    for (row, cells) in cells.iter_mut().enumerate() {
        let words = |strip: usize| *strips[strip].rows[row][first_band - 1..].first_chunk().unwrap_or(&[0; 8]);
        let (west, east) = (V::from_rows(words(strip - 1)), V::from_rows(words(strip + 1)));
        *cells = V::from_rows(words(strip)).or(V::beside(west, east, STRIP_WIDTH as u32));
    }
    cells
}

/// The new cells and the changed bands of the first `S::COUNT` windows.
#[inline(always)]
fn step_windows<V: LeafVector, S: Squares<V>>(
    logic: &[impl Logic; 2],
    strips: &[Strip; STRIPS],
    windows: [Window; 2],
    generations: Range<usize>,
) -> [([[u32; 8]; ROUND], u32); 2] {
    let (first, second) = (load::<V>(strips, windows[0]), load::<V>(strips, windows[S::COUNT - 1]));
    let mut before = [S::splat(0); ROUND];
    for row in 0..ROUND {
        before[row] = S::of([first[row], second[row]]);
    }
    let mut cells = before;
    for generation in generations {
        cells = step_square(&logic[generation % 2], cells);
    }
    let mut changes = S::splat(0);
    for row in 0..ROUND {
        changes = changes.or(cells[row].xor(before[row]));
    }
    let (mut stepped, side) = ([([[0; 8]; ROUND], 0); 2], (1 << ROUND) - 1);
    for (index, (rows, changed)) in stepped.iter_mut().enumerate().take(S::COUNT) {
        for row in 0..ROUND {
            rows[row] = cells[row].and(S::splat(OWN_COLUMNS)).square(index).rows();
        }
        for (byte, columns) in [side << ROUND, OWN_COLUMNS, side << STRIP_WIDTH].into_iter().enumerate() {
            *changed |= changes.square(index).and(V::splat(columns)).rows_with_cells() << (8 * byte);
        }
    }
    stepped
}

#[inline(always)]
fn write_back(board: &mut Strips, count: usize) {
    let mut all_woken = 0;
    for (window, rows) in board.round.windows[..count].iter().zip(&board.round.rows) {
        let (middle, first_band) = (usize::from(window.strip), usize::from(window.first_band));
        for (to, from) in board.strips[middle].rows.iter_mut().zip(rows) {
            to[first_band..][..WINDOW_BANDS].copy_from_slice(&from[1..=WINDOW_BANDS]);
        }
        // A window's first and last band are its rim.
        let changed = window.changed & 0x7e_7e7e;
        for (strip, bands) in (middle - 1..).zip((changed << 1 | changed | changed >> 1).to_le_bytes()).take(3) {
            let woken = u128::from(bands) << (first_band - 1);
            board.strips[strip].awake |= woken;
            board.awake |= u64::from(bands != 0) << strip;
            all_woken |= woken;
        }
    }
    board.is_at_rim = all_woken & !INNER_BANDS != 0 || board.awake & !INNER_STRIPS != 0;
}

#[inline(always)]
fn recount(board: &mut Strips, strips: u64) {
    for strip in bits(strips) {
        let strip = &mut board.strips[strip];
        while strip.uncounted != 0 {
            let group = strip.uncounted.trailing_zeros() as usize / GROUP;
            strip.uncounted &= !(((1 << GROUP) - 1) << (group * GROUP));
            let mut population = 0;
            for row in &strip.rows {
                for word in bytemuck::cast::<_, [u64; GROUP / 2]>(row.as_chunks::<GROUP>().0[group]) {
                    population += word.count_ones();
                }
            }
            board.population += population;
            board.population -= u32::from(std::mem::replace(&mut strip.populations[group], population as u16));
        }
    }
}
