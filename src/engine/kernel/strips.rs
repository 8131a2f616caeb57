//! Steps a small board four generations at a time, in windows that go where the changes are.
//!
//! A window is 32x32 cells, which fit in four vectors, and its middle 24x24 are still right four
//! generations later. The board is cut into *strips* of 24 columns, and those into *bands* of four
//! rows. A window can start at any band, so a small fire takes few of them.

use std::ops::Range;

use super::circuit::Logic;
use super::leaf::step_square;
use super::vector::LeafVector;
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

/// The new cells of a window, kept aside until all others have read the old ones.
struct Stepped {
    rows: [[u32; 8]; ROUND],
    strip: usize,
    first_band: usize,
    /// The bands that changed: near the western side, anywhere, and near the eastern side.
    changed: [u32; 3],
}

pub(crate) struct Strips {
    pub strips: Box<[Strip; STRIPS]>,
    /// The strips that have awake bands.
    pub awake: u64,
    /// Whether an outermost strip or band is awake, so that no further round can be run.
    pub is_at_rim: bool,
    pub population: u32,
    stepped: Vec<Stepped>,
}

impl Strips {
    pub fn new() -> Self {
        let strip = Strip { rows: [[0; _]; _], awake: 0, uncounted: 0, populations: [0; _] };
        let strips = Box::new(std::array::from_fn(|_| strip.clone()));
        Self { strips, awake: 0, is_at_rim: false, population: 0, stepped: Vec::new() }
    }
}

/// Returns how many rounds were run: fewer only at the rim. Of a round's `generations`, at
/// most [`ROUND`], only the parities matter. They must leave the sleeping bands as they are.
#[inline(always)]
pub(super) fn step_rounds<V: LeafVector>(
    logic: &[impl Logic; 2],
    board: &mut Strips,
    rounds: u32,
    generations: Range<usize>,
) -> u32 {
    let (mut done, mut touched) = (0, 0);
    while done < rounds && !board.is_at_rim {
        touched |= board.awake;
        for strip in bits(std::mem::take(&mut board.awake)) {
            let mut bands = std::mem::take(&mut board.strips[strip].awake);
            board.strips[strip].uncounted |= bands;
            while bands != 0 {
                let first_band = bands.trailing_zeros() as usize;
                bands &= !(((1 << WINDOW_BANDS) - 1) << first_band);
                board.stepped.push(step_window::<V>(logic, &board.strips, strip, first_band, generations.clone()));
            }
        }
        write_back(board);
        done += 1;
    }
    recount(board, touched);
    done
}

#[inline(always)]
fn step_window<V: LeafVector>(
    logic: &[impl Logic; 2],
    strips: &[Strip; STRIPS],
    strip: usize,
    first_band: usize,
    generations: Range<usize>,
) -> Stepped {
    assert!((1..STRIPS - 1).contains(&strip) && (1..BANDS).contains(&first_band));
    let mut before = [V::splat(0); ROUND];
    for (row, cells) in before.iter_mut().enumerate() {
        let words = |strip: usize| *strips[strip].rows[row][first_band - 1..].first_chunk().unwrap_or(&[0; 8]);
        let (west, east) = (V::from_rows(words(strip - 1)), V::from_rows(words(strip + 1)));
        *cells = V::from_rows(words(strip)).or(V::beside(west, east, STRIP_WIDTH as u32));
    }
    let mut cells = before;
    for generation in generations {
        cells = step_square(&logic[generation % 2], cells);
    }
    let (mut rows, mut changes, own) = ([[0; 8]; ROUND], V::splat(0), V::splat(OWN_COLUMNS));
    for row in 0..ROUND {
        rows[row] = cells[row].and(own).rows();
        changes = changes.or(cells[row].xor(before[row]));
    }
    let (mut changed, side) = ([0; 3], (1 << ROUND) - 1);
    for (bands, columns) in changed.iter_mut().zip([side << ROUND, OWN_COLUMNS, side << STRIP_WIDTH]) {
        *bands = changes.and(V::splat(columns)).rows_with_cells() & 0b0111_1110;
    }
    Stepped { rows, strip, first_band, changed }
}

#[inline(always)]
fn write_back(board: &mut Strips) {
    let mut all_woken = 0;
    for window in &board.stepped {
        for (to, from) in board.strips[window.strip].rows.iter_mut().zip(&window.rows) {
            to[window.first_band..][..WINDOW_BANDS].copy_from_slice(&from[1..=WINDOW_BANDS]);
        }
        for (strip, bands) in (window.strip - 1..).zip(window.changed) {
            let woken = u128::from(bands << 1 | bands | bands >> 1) << (window.first_band - 1);
            board.strips[strip].awake |= woken;
            board.awake |= u64::from(bands != 0) << strip;
            all_woken |= woken;
        }
    }
    board.stepped.clear();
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
